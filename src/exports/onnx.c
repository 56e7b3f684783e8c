/* ONNX models, for js/formats/onnx/wasm.js. */
#include "formats/onnx/onnx.h"

#include "base/message.h"

/* JS holds the frames between calls, as a list of numbers. The first call has none. */
ENTRY(onnx_scan) {
  Bytes window = take_bytes();
  Scan scan = {.position = take_size()};
  u64 file_size = take_size();
  scan.max_depth = take_size();
  scan.frames = NEW_ARRAY(Frame, scan.max_depth + 1);
  scan.frames[0] = (Frame){file_size, MODEL};
  scan.depth = 1 + take_size() / 2;
  for (u32 i = 1; i < scan.depth; i++) {
    scan.frames[i].end = take_size();
    scan.frames[i].message = take_size();
  }
  scan_window(&scan, window);
  put_bytes(contents(&scan.outline));
  put_size(scan.values);
  put_size(scan.longest_field);
  if (!scan.depth) return;
  put_size(scan.position);
  put_size(scan.needed);
  put_size(2ULL * (scan.depth - 1));
  for (u32 i = 1; i < scan.depth; i++) {
    put_size(scan.frames[i].end);
    put_size(scan.frames[i].message);
  }
}

static void put_stored(const Stored *stored) {
  put_number(stored->storage);
  put_text(stored->text);
  if (stored->storage == STORED_BADLY) {
    put_number(stored->code == ERROR_UNSUPPORTED);
    return;
  }
  put_layout(&stored->layout);
  put_size(stored->start);
  put_size(stored->end);
  put_size(stored->size);
  put_number(stored->field);
  put_size(stored->entry_size);
  put_size(stored->packed_bits);
  put_number(stored->code_type);
}

static void put_tensor(const OnnxTensor *tensor) {
  put_number(true);
  put_text(tensor->name);
  put_number(tensor->is_inner);
  put_stored(&tensor->whole);
  put_number(tensor->is_sparse);
  if (!tensor->is_sparse) return;
  put_stored(&tensor->values);
  put_stored(&tensor->indices);
}

static void put_property(Text key, Text value) {
  put_number(false);
  put_text(key);
  put_text(value);
}

ENTRY(onnx_list) { list_tensors(take_bytes(), (Listener){put_tensor, put_property}); }

ENTRY(onnx_entries) {
  Bytes window = take_bytes();
  EntryReader reader = {.position = take_size()};
  reader.packed_end = take_size();
  reader.end = take_size();
  FieldId field = take_size();
  put_bytes(decode_entries(&reader, window, field, take_size()));
  put_size(reader.position);
  put_size(reader.packed_end);
}

ENTRY(onnx_strings) {
  Bytes bytes = take_bytes();
  FieldId field = take_size();
  for (Text string; next_string(&bytes, field, &string);) put_text(string);
}

ENTRY(onnx_unpack) {
  Bytes packed = take_bytes();
  u32 bits = take_size();
  put_bytes(unpack_bits(packed, bits, take_size()));
}

ENTRY(onnx_scatter) {
  Bytes values = take_bytes(), indices = take_bytes();
  Shape shape = take_shape();
  put_bytes(scatter(values, indices, shape, take_size()));
}
