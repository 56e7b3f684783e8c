/* Shapes, with the checks that keep their arithmetic from overflowing. */
#pragma once

#include "base/memory.h"

/* NumPy's own limit. */
constexpr int MAX_RANK = 64;

typedef struct {
  u32 rank;
  u64 *dims;
} Shape;

/* Room for `rank` dimensions, in scratch. Fails over MAX_RANK. */
Shape new_shape(u64 rank);
Shape concatenate_shapes(Shape outer, Shape inner);
/* Checks one dimension from a file. */
u64 checked_dimension(u64 magnitude, bool negative);
/* The bytes in an array of this shape. Fails where NumPy would overflow, or JS lose count. */
u64 shape_bytes(Shape shape, u64 item_size);
/* Whether row-major and column-major order would lay this shape out differently. */
bool order_matters(Shape shape);

Shape take_shape();
void put_shape(Shape shape);
