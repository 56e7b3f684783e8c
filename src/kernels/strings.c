#include "kernels/strings.h"

#include "base/message.h"

void put_ucs4(Bytes item) {
  item = trim_nuls(item, 4);
  u16 *to = begin_units(item.size / 2);
  for (const u8 *from = item.data; from < item.data + item.size; from += 4) {
    u32 code = load_u32(from);
    if (code > MAX_CODE_POINT)
      fail(ERROR_FORMAT, "a string holds %llu, which is not a Unicode code point", (u64)code);
    to = encode_utf16(to, code);
  }
  put_units(to);
}
