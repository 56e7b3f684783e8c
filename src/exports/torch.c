/* The encodings of PyTorch's tensors, for js/formats/torch/encodings.js. */
#include "formats/torch/torch.h"

#include "base/message.h"

ENTRY(apply_signs) {
  Type type = type_of_key(take_size());
  u32 signs = take_size();
  Bytes stored = take_bytes();
  u8 *items = memcpy(scratch(stored.size), stored.data, stored.size);
  apply_signs(type, signs, items, stored.size / type_size(type));
  put_bytes((Bytes){items, stored.size});
}

ENTRY(dequantize) {
  Quantized quantized = {.type = type_of_key(take_size())};
  quantized.bits = take_size();
  quantized.codes = take_bytes();
  quantized.skipped = take_size();
  Bytes parameters = take_bytes();
  quantized.parameters = (const double *)parameters.data;
  quantized.channels = parameters.size / (2 * sizeof(double));
  quantized.run = take_size();
  quantized.done = take_size();
  size_t count = take_size();
  float *values = scratch((u64)count * sizeof(float));
  dequantize_codes(&quantized, values, count);
  put_bytes((Bytes){(const u8 *)values, count * sizeof(float)});
}

static SparsePart take_part() {
  Shape shape = take_shape();
  return (SparsePart){shape, take_bytes()};
}

/* Puts the positions of the entries, as doubles, and then their items. */
ENTRY(sparse_entries) {
  SparseTensor sparse = {.layout = take_size()};
  sparse.shape = take_shape();
  sparse.type = type_of_key(take_size());
  sparse.values = take_part();
  sparse.indices[0] = take_part();
  if (sparse.layout != SPARSE_LAYOUT_COO) sparse.indices[1] = take_part();
  Entries entries = sparse_entries(&sparse);
  put_bytes((Bytes){(const u8 *)entries.positions, entries.count * sizeof(double)});
  put_bytes((Bytes){entries.items, entries.count * type_size(sparse.type)});
}

/* Puts a window of the dense tensor, from the entries that lie in it. */
ENTRY(scatter_entries) {
  Bytes positions = take_bytes(), items = take_bytes();
  u64 first = take_size();
  size_t count = take_size(), size = take_size();
  u8 *window = scratch_zeroed((u64)count * size);
  for (size_t i = 0; i < items.size / size; i++) {
    u64 position = (u64)load_double(positions.data + i * sizeof(double));
    memcpy(window + (position - first) * size, items.data + i * size, size);
  }
  put_bytes((Bytes){window, count * size});
}
