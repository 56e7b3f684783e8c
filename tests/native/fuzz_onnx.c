#include "formats/onnx/onnx.h"
#include "fuzz.h"

constexpr int SMALL_WINDOW = 32;
constexpr int MAX_DENSE = 1 << 16;

/* A copy, so that AddressSanitizer guards its end. */
static Bytes window_at(u64 position, u64 size, u64 end) {
  expect(position <= end && end <= fuzz_input.size);
  size = MIN(size, end - position);
  return (Bytes){memcpy(scratch(size), fuzz_input.data + position, size), size};
}

/* Its data is nullptr if the tensor has no plain items here, or the wrong number. */
static Bytes items_of(const Stored *stored) {
  Buffer items = buffer_for(0);
  if (stored->storage == STORED_RAW) {
    append(&items, window_at(stored->start, stored->size, stored->end));
    expect(items.size == stored->size);
  } else if (stored->storage != STORED_ENTRIES) {
    return (Bytes){0};
  } else if (stored->layout.dtype.has_objects) {
    Bytes bytes = window_at(stored->start, UNKNOWN_SIZE, stored->end);
    u64 count = 0;
    for (Text string; next_string(&bytes, stored->field, &string);) count++;
    expect(count == shape_bytes(stored->layout.shape, 1));
    return (Bytes){0};
  } else {
    for (EntryReader reader = {stored->start, stored->end, 0}; reader.position < reader.end;) {
      Bytes window = window_at(reader.position, SMALL_WINDOW, reader.end);
      append(&items, decode_entries(&reader, window, stored->field, stored->entry_size));
    }
    if (items.size != stored->size) return (Bytes){0};
  }
  Bytes bytes = contents(&items);
  if (stored->packed_bits) bytes = unpack_bits(bytes, stored->packed_bits, stored->code_type);
  expect(bytes.size >= stored->layout.size);
  return (Bytes){bytes.data, stored->layout.size};
}

static void on_tensor(const OnnxTensor *tensor) {
  const Layout *layout = &tensor->whole.layout;
  put_text(tensor->name);
  put_text(tensor->whole.text);
  if (tensor->whole.storage != STORED_BADLY) put_layout(layout);
  items_of(&tensor->whole);
  if (!tensor->is_sparse || layout->size > MAX_DENSE) return;
  Bytes values = items_of(&tensor->values), indices = items_of(&tensor->indices);
  if (values.data && indices.data) scatter(values, indices, layout->shape, layout->dtype.item_size);
}

static void on_property(Text key, Text value) {
  put_text(key);
  put_text(value);
}

static void fuzz(Bytes input) {
  Scan scan = {.depth = 1, .max_depth = FUZZ_DEPTH, .frames = NEW_ARRAY(Frame, FUZZ_DEPTH + 1)};
  scan.frames[0] = (Frame){input.size, MODEL};
  u64 window_size = input.size % 2 ? input.size : 1 + input.size % SMALL_WINDOW;
  while (scan.depth)
    scan_window(&scan, window_at(scan.position, MAX(scan.needed, window_size), input.size));
  list_tensors(contents(&scan.outline), (Listener){on_tensor, on_property});
}
