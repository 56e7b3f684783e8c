/* For js/wasm/codecs.js. An inflater's handle is its address. */
#include "base/message.h"
#include "codecs/crc32.h"
#include "codecs/inflate.h"

/* Takes the recorded CRC with the last bytes, and otherwise NO_CRC. */
ENTRY(crc) {
  Bytes bytes = take_bytes();
  u32 crc = update_crc32(take_size(), bytes);
  check_crc32(crc, (i64)take_number());
  put_size(crc);
}

ENTRY(inflater_open) {
  InflateMode mode = take_size();
  u64 size = take_size();
  put_size((uintptr_t)open_inflater(mode, size, (i64)take_number()));
}

ENTRY(inflater_feed) {
  Inflater *inflater = take_handle();
  Bytes input = take_bytes();
  feed_inflater(inflater, input, take_flag());
}

/* Puts whether it is ready, then the bytes or how much input it wants. */
ENTRY(inflater_read) {
  Inflater *inflater = take_handle();
  u64 position = take_size();
  Bytes bytes;
  size_t wanted = 0;
  bool ready = read_inflated(inflater, position, take_size(), &bytes, &wanted);
  put_number(ready);
  if (ready)
    put_bytes(bytes);
  else
    put_size(wanted);
}

ENTRY(inflater_close) { close_inflater(take_handle()); }

ENTRY(inflater_mark) {
  InflateMark mark = mark_inflater(take_handle());
  put_size(mark.position);
  put_size(mark.unused);
  put_bytes(mark.state);
}

ENTRY(inflater_resume) {
  Inflater *inflater = take_handle();
  u64 position = take_size();
  resume_inflater(inflater, position, take_bytes());
}
