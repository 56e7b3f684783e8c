/* Compression, for js/formats/zip/deflate-wasm.js. */
#include "codecs/deflate.h"

#include "base/message.h"
#include "codecs/crc32.h"
#include "formats/zip/chunk_index.h"

/* Puts the input's CRC, whether the part needs no history, and its compressed bytes. */
ENTRY(deflate) {
  Bytes input = take_bytes();
  size_t history = take_size();
  int level = (int)take_number();
  DeflatedPart part = deflate_part(input, history, level, take_flag());
  put_size(update_crc32(0, bytes_from(input, history)));
  put_number(part.stands_alone);
  put_bytes(part.bytes);
}

ENTRY(stored_blocks) {
  Bytes input = take_bytes();
  u8 *blocks = scratch(input.size + input.size / 1024 + 8ULL);
  put_bytes((Bytes){blocks, write_stored_blocks(blocks, input, false) - blocks});
}

ENTRY(chunk_index) {
  ChunkIndex index = {.chunk_size = take_size()};
  index.size = take_size();
  index.stored_size = take_size();
  index.chunks = NEW_ARRAY(Chunk, chunk_count(&index));
  for (size_t i = 0; i < chunk_count(&index); i++) {
    index.chunks[i].start = take_size();
    index.chunks[i].crc = take_size();
  }
  put_bytes(format_chunk_index(&index));
}
