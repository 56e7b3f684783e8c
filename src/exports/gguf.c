/* GGUF headers and blocks, for js/formats/gguf/wasm.js. */
#include "formats/gguf/gguf.h"

#include "base/message.h"

static void put_tensor(const GgufTensor *tensor) {
  const GgmlType *type = tensor->type;
  put_text(tensor->name);
  put_number(tensor->type_id);
  put_text(text_of(get_ggml_type_name(tensor->type_id)));
  put_size(tensor->stored_size);
  bool is_plain = type && type->block_items == 1, has_blocks = type && type->dequantize;
  put_number(is_plain);
  if (is_plain) put_layout(&tensor->layout);
  put_number(has_blocks);
  if (!has_blocks) return;
  Layout decoded = tensor->layout;
  if (is_plain) decoded.dtype = simple_dtype(TYPE_FLOAT32);
  decoded.size = shape_bytes(decoded.shape, sizeof(float));
  put_layout(&decoded);
  put_size(type->block_bytes);
  put_size(type->block_items * sizeof(float));
  put_number(type->has_scale);
}

/* Puts a size that the header at least has, or else 0, the metadata and the tensors. */
ENTRY(gguf_header) {
  Bytes prefix = take_bytes();
  u64 file_size = take_size();
  GgufLimits limits;
  limits.directory_bytes = take_size();
  limits.members = take_size();
  limits.depth = take_size();
  limits.values = take_size();
  Gguf file;
  u64 needed = parse_gguf(prefix, file_size, limits, &file);
  put_size(needed);
  if (needed) return;
  put_size(file.value_count);
  put_gguf_metadata(&file);
  for (size_t i = 0; i < file.tensor_count; i++) put_tensor(&file.tensors[i]);
}

ENTRY(gguf_dequantize) {
  const GgmlType *type = ggml_type_with_id(take_size());
  Bytes blocks = take_bytes();
  Scales scales = {.item_count = take_size()};
  if (scales.item_count) {
    scales.skipped_count = take_size();
    scales.factors = take_bytes();
  }
  put_bytes(dequantize_blocks(type, blocks, scales));
}
