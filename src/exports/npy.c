/* .npy headers, for js/formats/npy/wasm.js. */
#include "formats/npy/npy.h"

#include "base/message.h"

/* Puts 0 if the bytes are not .npy, or else the header's size and, if they hold it all, a layout.
 */
ENTRY(npy_header) {
  Bytes prefix = take_bytes();
  u64 available = take_size(), max_size = take_size(), max_depth = take_size();
  u64 size = starts_with(prefix, NPY_MAGIC) ? npy_header_size(prefix) : 0;
  if (size > available)
    fail(ERROR_TRUNCATED, "truncated: the header needs %llu bytes, and there are %llu", size,
         available);
  check_limit("the header's size", size, max_size, "headerBytes");
  put_size(size);
  if (!size || size > prefix.size) return;

  Layout layout = parse_npy_header((Bytes){prefix.data, size}, max_depth);
  if (!layout.dtype.has_objects && layout.size > available - size)
    fail_with_hint(ERROR_TRUNCATED, "use `recover: true` to take the whole rows that are there",
                   "truncated: the shape needs %llu bytes of data, and there are %llu", layout.size,
                   available - size);
  put_layout(&layout);
}
