/* Members with a chunk index, for js/formats/zip/chunks-wasm.js. */
#include "base/message.h"
#include "codecs/inflate.h"
#include "formats/zip/chunk_index.h"

/* Puts nothing if there is no usable index, or else the chunk size and each chunk. */
ENTRY(read_chunk_index) {
  Bytes following = take_bytes();
  ChunkIndex index = {.size = take_size()};
  index.stored_size = take_size();
  if (!parse_chunk_index(following, take_size(), &index)) return;
  put_size(index.chunk_size);
  for (size_t i = 0; i < chunk_count(&index); i++) {
    put_size(index.chunks[i].start);
    put_size(index.chunks[i].crc);
  }
}

/* Puts a chunk's content from some offset on, or nothing if it is not as described. A whole member
 * is a last chunk. */
ENTRY(inflate_chunk) {
  Bytes input = take_bytes();
  size_t size = take_size();
  i64 crc = (i64)take_number();
  Bytes content;
  if (inflate_chunk(input, size, crc, take_flag(), &content))
    put_bytes(bytes_from(content, take_size()));
}
