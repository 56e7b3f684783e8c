#include "values/sparse.h"

#define NOT_SPARSE "not a sparse matrix as SciPy saves it: "

SparseFormat sparse_format(Text name) {
  int format = find_word(name, "csr\0csc\0bsr\0coo\0dia\0");
  if (format < 0) fail(ERROR_FORMAT, NOT_SPARSE "the format %s is unknown", quoted(name));
  return format;
}

/* A vector is one row. */
static u64 rows_of(const Sparse *s) { return s->shape.rank > 1 ? s->shape.dims[0] : 1; }
static u64 columns_of(const Sparse *s) { return s->shape.dims[s->shape.rank - 1]; }

/* CSR is BSR with blocks of one item, and CSC is CSR with the axes exchanged. */
static u64 block_length(const Sparse *s, u32 axis) {
  return s->format == SPARSE_BSR ? s->data.shape.dims[1 + axis] : 1;
}

static void check_index_array(const SparsePart *part, u64 length) {
  if (kind_of(&part->dtype) != KIND_INTEGER || part->shape.rank != 1 ||
      part->shape.dims[0] != length)
    fail(ERROR_FORMAT, NOT_SPARSE "an index array should hold %llu integers", length);
}

void check_sparse(const Sparse *s) {
  bool is_coo = s->format == SPARSE_COO, is_dia = s->format == SPARSE_DIA;
  u64 rank = s->shape.rank, data_rank = s->format == SPARSE_BSR ? 3 : is_dia ? 2 : 1;
  if (rank < (is_coo || s->format == SPARSE_CSR ? 1 : 2) || (rank > 2 && !is_coo))
    fail(ERROR_FORMAT, NOT_SPARSE "its shape has %llu dimensions", rank);
  if (s->data.shape.rank != data_rank || kind_of(&s->data.dtype) > KIND_COMPLEX)
    fail(ERROR_FORMAT, NOT_SPARSE "its data should be numbers in %llu dimensions", data_rank);
  if (is_coo && s->index_count != rank)
    fail(ERROR_FORMAT, NOT_SPARSE "it should have coords for %llu axes", rank);

  for (size_t i = 0; i < (is_coo ? rank : 1); i++)
    check_index_array(&s->indices[i], s->data.shape.dims[0]);
  if (is_coo || is_dia) return;
  u64 height = block_length(s, 0), width = block_length(s, 1);
  if (!height || !width || rows_of(s) % height || columns_of(s) % width)
    fail(ERROR_FORMAT, NOT_SPARSE "its blocks do not divide its shape");
  check_index_array(&s->indices[1],
                    (s->format == SPARSE_CSC ? columns_of(s) : rows_of(s) / height) + 1);
}

static i64 index_at(Indices indices, u64 i) {
  return indices.is_wide ? (i64)load_u64(indices.data + 8 * i)
                         : (i32)load_u32(indices.data + 4 * i);
}

static u64 checked_index(i64 index, u64 length) {
  if ((u64)index >= length)
    fail(ERROR_FORMAT, "the sparse index %lld is out of bounds for a length of %llu", index,
         length);
  return index;
}

static void place_compressed(const Sparse *s, Indices minors, Indices pointers, u64 first,
                             size_t count, double *positions) {
  bool by_column = s->format == SPARSE_CSC;
  u64 height = block_length(s, 0), width = block_length(s, 1), columns = columns_of(s);
  u64 minor_count = by_column ? rows_of(s) : columns / width;
  double *limit = positions + count * height * width;
  if (index_at(pointers, 0))
    fail(ERROR_FORMAT, "the sparse indptr starts at %lld, not 0", index_at(pointers, 0));
  for (u64 major = 0; major + 1 < s->indices[1].shape.dims[0]; major++) {
    u64 end = checked_index(index_at(pointers, major + 1), s->data.shape.dims[0] + 1);
    u64 start = checked_index(index_at(pointers, major), end + 1);
    for (u64 block = MAX(start, first); block < MIN(end, first + count); block++) {
      u64 minor = checked_index(index_at(minors, block - first), minor_count);
      u64 corner = by_column ? minor * columns + major : major * height * columns + minor * width;
      for (u64 row = 0; row < height; row++)
        for (u64 column = 0; column < width; column++)
          *positions++ = (double)(i64)(corner + row * columns + column);
    }
  }
  /* SciPy may keep spare room after the last entry. */
  while (positions < limit) *positions++ = -1;
}

static void place_coordinates(Shape shape, const Indices *coords, size_t count, double *positions) {
  for (size_t entry = 0; entry < count; entry++) {
    u64 position = 0;
    for (u32 axis = 0; axis < shape.rank; axis++)
      position = position * shape.dims[axis] +
                 checked_index(index_at(coords[axis], entry), shape.dims[axis]);
    positions[entry] = (double)(i64)position;
  }
}

/* Item j of a diagonal is in column j. Those that fall outside the matrix are padding. */
static void place_diagonals(const Sparse *s, Indices offsets, size_t count, double *positions) {
  for (size_t diagonal = 0; diagonal < count; diagonal++) {
    for (u64 column = 0; column < s->data.shape.dims[1]; column++) {
      u64 row = column - index_at(offsets, diagonal);
      bool is_inside = row < rows_of(s) && column < columns_of(s);
      *positions++ = is_inside ? (double)(row * columns_of(s) + column) : -1;
    }
  }
}

void place_entries(const Sparse *sparse, const Indices *values, u64 first, size_t count,
                   double *positions) {
  if (sparse->format == SPARSE_COO)
    place_coordinates(sparse->shape, values, count, positions);
  else if (sparse->format == SPARSE_DIA)
    place_diagonals(sparse, values[0], count, positions);
  else
    place_compressed(sparse, values[0], values[1], first, count, positions);
}
