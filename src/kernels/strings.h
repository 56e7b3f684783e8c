/* NumPy's fixed-width strings: U holds little-endian code points, S bytes, and both pad with NULs.
 */
#pragma once

#include "base/text.h"

/* Drops trailing characters of `width` bytes that are zero. Inner NULs belong to the string. */
static inline Bytes trim_nuls(Bytes item, size_t width) {
  while (item.size &&
         !(width == 4 ? load_u32(item.data + item.size - 4) : item.data[item.size - 1]))
    item.size -= width;
  return item;
}

/* Puts one U item in the reply, as text. */
void put_ucs4(Bytes item);
