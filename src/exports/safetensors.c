/* safetensors headers, for js/formats/safetensors/wasm.js. */
#include "formats/safetensors/safetensors.h"

#include "base/message.h"

/* Puts the header's size and, if the bytes hold it all, the metadata and the tensors. */
ENTRY(safetensors_header) {
  Bytes prefix = take_bytes();
  u64 file_size = take_size(), max_size = take_size();
  u64 size = safetensors_header_size(prefix, file_size);
  check_limit("the header's size", size, max_size, "directoryBytes");
  put_size(size);
  if (size > prefix.size) return;

  Safetensors file =
      parse_safetensors_header((Bytes){prefix.data, size}, file_size, take_json_limits());
  put_size(file.count);
  put_size(file.metadata_count / 2);
  for (size_t i = 0; i < file.metadata_count; i++) put_text(file.metadata[i]);
  for (size_t i = 0; i < file.count; i++) {
    put_text(file.tensors[i]->name);
    put_layout(&file.tensors[i]->layout);
  }
}
