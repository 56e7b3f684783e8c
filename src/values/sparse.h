/* Checks SciPy's sparse layouts, and finds where their entries go in the dense array. */
#pragma once

#include "dtype/dtype.h"

typedef enum { SPARSE_CSR, SPARSE_CSC, SPARSE_BSR, SPARSE_COO, SPARSE_DIA } SparseFormat;

/* One of the arrays that a matrix is made of. */
typedef struct {
  Dtype dtype;
  Shape shape;
} SparsePart;

typedef struct {
  SparseFormat format;
  Shape shape;
  SparsePart data;
  /* indices and indptr; or the coordinates on each axis; or the offsets of the diagonals */
  const SparsePart *indices;
  size_t index_count;
} Sparse;

/* The values of an index array, which are int32 or int64. */
typedef struct {
  const u8 *data;
  bool is_wide;
} Indices;

SparseFormat sparse_format(Text name);

/* Fails unless the arrays' types and shapes agree. */
void check_sparse(const Sparse *sparse);

/* Gives the row-major position of each item in `count` entries, from entry `first`. An entry is one
 * step along the data's first axis: an item, a block or a diagonal. An item that is only padding
 * gets -1. `values` are those entries' part of each index array, but all of an indptr. The matrix
 * must have been checked. Fails on an index that is out of bounds. */
void place_entries(const Sparse *sparse, const Indices *values, u64 first, size_t count,
                   double *positions);
