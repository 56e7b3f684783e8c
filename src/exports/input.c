/* Packs the JS values that a caller passes in, for js/wasm/input.js. */
#include "base/message.h"
#include "kernels/copy.h"
#include "kernels/nibbles.h"

/* Stores as much of a string as fits `size` bytes, and returns the bytes that all of it needs. */
static size_t pack_string(u8 *to, size_t size, Text text, bool is_unicode) {
  if (!is_unicode) {
    if (!is_utf8(text))
      fail(ERROR_ARGUMENT, "%s has a lone surrogate, which UTF-8 cannot hold", quoted(text));
    memcpy(to, text.data, MIN(size, text.size));
    return text.size;
  }
  size_t needed = 0;
  for (; text.size; needed += 4) {
    u32 code = next_code_point(&text);
    if (needed < size) memcpy(to + needed, &code, 4);
  }
  return needed;
}

/* Puts the size that the longest string needs, its number, and the items. */
ENTRY(pack_strings) {
  bool is_unicode = take_flag();
  size_t size = take_size(), count = take_size(), longest = 0, longest_at = 0;
  u8 *items = scratch_zeroed((u64)size * count);
  for (size_t i = 0; i < count; i++) {
    size_t needed = pack_string(items + i * size, size, take_text(), is_unicode);
    if (needed > longest) longest = needed, longest_at = i;
  }
  put_size(longest);
  put_size(longest_at);
  put_bytes((Bytes){items, size * count});
}

ENTRY(pack_nibbles) {
  Bytes codes = take_bytes();
  u8 *packed = scratch(codes.size / 2);
  pack_nibbles(packed, codes.data, codes.size / 2);
  put_bytes((Bytes){packed, codes.size / 2});
}

/* Lays columns side by side as records, each at its offset. */
ENTRY(interleave) {
  size_t count = take_size(), record_size = take_size();
  u8 *records = scratch_zeroed((u64)count * record_size);
  for (size_t columns = take_size(); columns; columns--) {
    size_t offset = take_size();
    Bytes column = take_bytes();
    if (column.size)
      scatter_items(records + offset, column.data, count, record_size, column.size / count);
  }
  put_bytes((Bytes){records, count * record_size});
}
