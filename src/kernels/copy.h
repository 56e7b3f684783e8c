/* Moves items of any size without looking at them. */
#pragma once

#include "base/base.h"

/* Packs `count` items that are `stride` bytes apart. */
void gather_items(u8 *to, const u8 *from, size_t count, size_t stride, size_t size);
/* The reverse: spreads packed items `stride` bytes apart. */
void scatter_items(u8 *to, const u8 *from, size_t count, size_t stride, size_t size);

/* A transposition in which each row and column may stand for several axes, in either direction.
 * The item at from[columns[j] + i * size] goes to to[rows[i] + j * size]. */
typedef struct {
  const u64 *rows, *columns;
  size_t row_count, column_count, size;
} Transposition;

void transpose_items(const Transposition *transposition, u8 *to, const u8 *from);
