#include "codecs/crc32.h"
#include "codecs/inflate.h"
#include "formats/zip/chunk_index.h"
#include "fuzz.h"

constexpr int READ_SIZE = 700;

/* Three bytes give a size, and the rest is tried as a chunk index and as a deflate stream. A sound
 * stream must give the same bytes to a chain of inflaters, each resumed from the last one's mark.
 */
static void fuzz(Bytes input) {
  static Inflater *inflater;
  if (input.size < 4) return;
  size_t size = load_u32(input.data) % (1 << 17), fed = 0, wanted = 0;
  input = bytes_from(input, 3);
  (void)parse_chunk_index(input, 0, &(ChunkIndex){.size = size, .stored_size = input.size});
  Bytes content;
  bool is_sound = inflate_chunk(input, size, NO_CRC, true, &content);
  i64 crc = is_sound ? (i64)update_crc32(0, content) : NO_CRC;

  if (inflater) close_inflater(inflater);
  inflater = open_inflater(INFLATE_MEMBER, size, crc);
  for (size_t position = 0; position < size;) {
    Bytes bytes;
    if (read_inflated(inflater, position, MIN(READ_SIZE, size - position), &bytes, &wanted)) {
      expect(!is_sound || starts_with(bytes_from(content, position), bytes));
      InflateMark mark = mark_inflater(inflater);
      expect(bytes.size && mark.unused <= fed);
      position = mark.position;
      fed -= mark.unused;
      close_inflater(inflater);
      inflater = open_inflater(INFLATE_MEMBER, size, crc);
      resume_inflater(inflater, mark.position, mark.state);
    } else if (wanted) {
      wanted = MIN(MIN(wanted, 1 + size % 900), input.size - fed);
      feed_inflater(inflater, (Bytes){input.data + fed, wanted}, fed + wanted == input.size);
      fed += wanted;
    }
  }
}
