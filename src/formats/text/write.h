/* Writes values as cells. A number is the shortest text that reads back as the same value. */
#pragma once

#include "dtype/dtype.h"

/* Neighbouring cells of one type: float64, complex128, int64, uint64, a string or a time. */
typedef struct {
  Dtype dtype;
  u64 count;       /* in each turn */
  const u8 *items; /* little-endian, and end to end for all the turns */
} Run;

/* A table that is being written. */
typedef struct {
  u8 delimiter;
  bool keeps_points;    /* 3.0 and not 3, so that pandas can tell floats from integers */
  bool may_seem_header; /* whether the next cell is the file's first */
  bool is_csv;          /* if not, a reader takes the integers 0 1 2 for a row */
  u64 width;
  u64 row, column; /* of the next cell */
} Sheet;

/* Writes the cells of each run in order, `turns` times. A line ends after every `width` cells. */
Bytes format_cells(Sheet *sheet, Run *runs, u32 run_count, u64 turns);
