/* Sparse matrices, for js/wasm/sparse.js. */
#include "values/sparse.h"

#include "base/message.h"

static SparsePart take_part() {
  Dtype dtype = dtype_of_key(take_size());
  return (SparsePart){dtype, take_shape()};
}

static Sparse take_sparse() {
  Sparse sparse = {.format = sparse_format(take_text())};
  sparse.shape = take_shape();
  sparse.data = take_part();
  sparse.index_count = take_size();
  SparsePart *indices = NEW_ARRAY(SparsePart, sparse.index_count);
  for (size_t i = 0; i < sparse.index_count; i++) indices[i] = take_part();
  sparse.indices = indices;
  check_sparse(&sparse);
  return sparse;
}

ENTRY(check_sparse) { take_sparse(); }

ENTRY(place_entries) {
  Sparse sparse = take_sparse();
  u64 first = take_size(), count = take_size();
  Indices *values = NEW_ARRAY(Indices, sparse.index_count);
  for (size_t i = 0; i < sparse.index_count; i++)
    values[i] = (Indices){take_bytes().data, sparse.indices[i].dtype.item_size == 8};
  Shape entry = {sparse.data.shape.rank - 1, sparse.data.shape.dims + 1};
  u64 size = count * shape_bytes(entry, sizeof(double));
  double *positions = scratch(size);
  place_entries(&sparse, values, first, count, positions);
  put_bytes((Bytes){(const u8 *)positions, size});
}
