#include "codecs/crc32.h"
#include "codecs/inflate.h"
#include "fuzz.h"

constexpr int MAX_INFLATED = 1 << 20;
constexpr int READ_SIZE = 5000;

/* The input's length sets the size of the pieces that it is fed in. */
static void fuzz(Bytes input) {
  static Inflater *inflater;
  if (inflater) close_inflater(inflater);
  inflater = open_inflater(INFLATE_GZIP, UNKNOWN_SIZE, NO_CRC);
  size_t piece = 1 + input.size % 97, wanted = 0;
  for (u64 position = 0; position < MAX_INFLATED;) {
    Bytes bytes;
    if (read_inflated(inflater, position, READ_SIZE, &bytes, &wanted)) {
      update_crc32(0, bytes);
      if (bytes.size < READ_SIZE) return;
      position += READ_SIZE * piece;
    } else if (wanted) {
      wanted = MIN(MIN(wanted, piece), input.size);
      feed_inflater(inflater, (Bytes){input.data, wanted}, wanted == input.size);
      input = bytes_from(input, wanted);
    }
  }
}
