#include "codecs/gzip.h"

constexpr int FIXED_SIZE = 10;
constexpr int HAS_CRC = 2;
constexpr int HAS_EXTRA = 4;
constexpr int HAS_NAME = 8;
constexpr int HAS_COMMENT = 16;

size_t gzip_padding_size(Bytes bytes) {
  size_t size = 0;
  while (size < bytes.size && bytes.data[size] <= '\r') size++;
  return size;
}

size_t gzip_header_size(Bytes bytes) {
  size_t size = FIXED_SIZE;
  u8 flags = bytes.size > 3 ? bytes.data[3] : 0;
  if (!starts_with(GZIP_MAGIC, (Bytes){bytes.data, MIN(bytes.size, 3)}) || flags >= 2 * HAS_COMMENT)
    fail(ERROR_FORMAT, "the compressed data is corrupt: %s", "invalid gzip header");
  if (bytes.size < size + 2) return size + 2;
  if (flags & HAS_EXTRA) size += 2 + load_u16(bytes.data + size);
  for (int string = HAS_NAME; string <= HAS_COMMENT; string *= 2) {
    if (!(flags & string)) continue;
    while (size < bytes.size && bytes.data[size]) size++;
    size++;
  }
  return flags & HAS_CRC ? size + 2 : size;
}
