/* Compares two runs of items, as np.isclose does but with no rounding of either side. */
#pragma once

#include "dtype/dtype.h"

typedef struct {
  double relative, absolute;
  bool equal_nan;
} Tolerance;

typedef struct {
  const Dtype *dtype;
  const u8 *data;
  size_t stride;
} Items;

/* An item, by its place in the run and its place in the array's row-major order. */
typedef struct {
  size_t at;
  u64 rank;
} Place;

typedef struct {
  u64 mismatches;
  Place first;                       /* if there are mismatches */
  Place largest;                     /* if max_absolute is not 0 */
  double max_absolute, max_relative; /* of finite numbers */
  bool is_unbounded;                 /* a mismatch is not between two finite numbers */
} Comparison;

/* Puts fields in order of name, at every depth. The functions below take dtypes in this form. */
Dtype with_sorted_fields(Dtype dtype);

/* Any two numeric types are, and strings of any widths, and records with comparable fields of the
 * same names. Other types must be the same. */
bool are_comparable(const Dtype *a, const Dtype *b);

/* The runs begin at item `start` of an array that comes in row-major order, or in column-major
 * order if `fortran_shape` has any dimensions. */
Comparison compare_items(Items a, Items b, size_t count, Tolerance tolerance, Shape fortran_shape,
                         u64 start);
