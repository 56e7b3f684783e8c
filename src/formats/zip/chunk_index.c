#include "formats/zip/chunk_index.h"

#include "codecs/crc32.h"
#include "formats/zip/zip.h"

constexpr int VERSION = 1;
constexpr int HEADER_SIZE = 32;
constexpr int MAX_DESCRIPTOR_SIZE = 24;
/* A reader holds a few chunks, and a number or two for each of the others. */
constexpr int MIN_CHUNK = 32 << 10;
constexpr int MAX_CHUNK = 4 << 20;

#define CRC_TABLE_TAG BYTES("CRC1")

Bytes format_chunk_index(const ChunkIndex *index) {
  size_t count = chunk_count(index);
  Buffer out = {};
  append_integer(&out, VERSION, 4);
  append_integer(&out, CRC_TABLE_TAG.size + sizeof(u32) * count, 4);
  append_integer(&out, index->chunk_size, 4);
  append_integer(&out, sizeof(u64), 4);
  append_integer(&out, index->size, 8);
  append_integer(&out, index->stored_size, 8);
  append(&out, CRC_TABLE_TAG);
  for (size_t i = 0; i < count; i++) append_integer(&out, index->chunks[i].crc, 4);
  for (size_t i = 1; i < count; i++) append_integer(&out, index->chunks[i].start, 8);
  return contents(&out);
}

/* What follows the local header of the next file, which may come after a data descriptor. */
static Bytes next_file(Bytes bytes) {
  for (size_t at = 0; at <= MAX_DESCRIPTOR_SIZE && at + ZIP_LOCAL_SIZE <= bytes.size; at += 4) {
    const u8 *header = bytes.data + at;
    size_t start = at + ZIP_LOCAL_SIZE + load_u16(header + 26) + load_u16(header + 28);
    if (load_u32(header) == ZIP_LOCAL_SIGNATURE && start <= bytes.size)
      return bytes_from(bytes, start);
  }
  return BYTES("");
}

bool parse_chunk_index(Bytes following, u32 member_crc, ChunkIndex *index) {
  Bytes file = next_file(following);
  if (file.size < HEADER_SIZE || load_u32(file.data) != VERSION) return false;
  index->chunk_size = load_u32(file.data + 8);
  if (index->chunk_size < MIN_CHUNK || index->chunk_size > MAX_CHUNK) return false;
  u64 count = chunk_count(index), table_size = CRC_TABLE_TAG.size + sizeof(u32) * count;
  if (!count || load_u32(file.data + 4) != table_size || load_u32(file.data + 12) != sizeof(u64) ||
      load_u64(file.data + 16) != index->size || load_u64(file.data + 24) != index->stored_size ||
      file.size < HEADER_SIZE + table_size + sizeof(u64) * (count - 1) ||
      !starts_with(bytes_from(file, HEADER_SIZE), CRC_TABLE_TAG))
    return false;

  const u8 *crcs = file.data + HEADER_SIZE + CRC_TABLE_TAG.size,
           *starts = crcs + sizeof(u32) * count;
  index->chunks = NEW_ARRAY(Chunk, count);
  u32 crc = 0;
  u64 start = 0;
  for (size_t i = 0; i < count; i++) {
    u64 end = i + 1 < count ? load_u64(starts + sizeof(u64) * i) : index->stored_size;
    if (end <= start || end - start >= 2 * index->chunk_size) return false;
    index->chunks[i] = (Chunk){start, load_u32(crcs + sizeof(u32) * i)};
    crc = combine_crc32(crc, index->chunks[i].crc,
                        MIN(index->chunk_size, index->size - i * index->chunk_size));
    start = end;
  }
  return crc == member_crc;
}
