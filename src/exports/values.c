/* Byte strings and times as JS values, for js/wasm/values.js. */
#include "base/message.h"
#include "kernels/strings.h"
#include "values/calendar.h"

ENTRY(trimmed_lengths) {
  size_t size = take_size();
  for (Bytes items = take_bytes(); items.size; items = bytes_from(items, size))
    put_size(trim_nuls((Bytes){items.data, size}, 1).size);
}

ENTRY(format_times) {
  Dtype dtype = take_dtype();
  Buffer text = {};
  for (Bytes items = take_bytes(); items.size; items = bytes_from(items, 8), text.size = 0) {
    (dtype.type == TYPE_DATETIME ? append_datetime : append_timedelta)(&text, &dtype,
                                                                       (i64)load_u64(items.data));
    put_text(contents(&text));
  }
}

ENTRY(to_milliseconds) {
  Dtype dtype = take_dtype();
  Bytes items = take_bytes();
  double *times = scratch(items.size);
  for (size_t i = 0; i < items.size / 8; i++)
    times[i] = milliseconds_of(&dtype, (i64)load_u64(items.data + 8 * i));
  put_bytes((Bytes){(const u8 *)times, items.size});
}
