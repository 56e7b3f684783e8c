#include "formats/gguf/gguf.h"
#include "fuzz.h"

static void fuzz(Bytes input) {
  GgufLimits limits = {1 << 20, 1000, FUZZ_DEPTH, 100000};
  Gguf file;
  Bytes half = {input.data, input.size / 2};
  u64 needed = parse_gguf(half, input.size, limits, &file);
  expect(!needed || (needed > half.size && needed <= input.size));
  expect(parse_gguf(input, input.size, limits, &file) == 0);
  expect(needed <= file.header.size);
  put_gguf_metadata(&file);
  for (const GgufTensor *tensor = file.tensors; tensor < file.tensors + file.tensor_count;
       tensor++) {
    if (!tensor->type) continue;
    expect(tensor->layout.offset + tensor->stored_size <= input.size);
    put_layout(&tensor->layout);
    if (!tensor->type->dequantize || !tensor->stored_size) continue;
    u8 *blocks = scratch(tensor->stored_size);
    memcpy(blocks, input.data + tensor->layout.offset, tensor->stored_size);
    u64 item_count = shape_bytes(tensor->layout.shape, 1);
    Scales scales = {item_count, item_count / 2, {input.data, 2 * sizeof(float)}};
    Bytes items = dequantize_blocks(tensor->type, (Bytes){blocks, tensor->stored_size}, scales);
    expect(items.size == item_count * sizeof(float));
  }
}
