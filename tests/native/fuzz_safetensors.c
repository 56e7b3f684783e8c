#include "formats/safetensors/safetensors.h"
#include "fuzz.h"

static void fuzz(Bytes input) {
  if (input.size < 9) return;
  Bytes header = {input.data, safetensors_header_size(input, input.size)};
  Safetensors file = parse_safetensors_header(header, input.size % 2 ? UNKNOWN_SIZE : input.size,
                                              (JsonLimits){FUZZ_DEPTH, 1000, 100});
  for (size_t i = 0; i < file.metadata_count; i++) put_text(file.metadata[i]);
  for (size_t i = 0; i < file.count; i++) {
    const Layout *layout = &file.tensors[i]->layout;
    expect(input.size % 2 || layout->offset + layout->size <= input.size);
    put_text(file.tensors[i]->name);
    put_layout(layout);
  }
}
