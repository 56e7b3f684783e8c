/* The index of a deflated member that is cut into independent chunks, by the SOZip convention: a
 * stored file that follows the member, and is not in the directory.
 *
 * SOZip gives only where each chunk starts, so a wrong index could give the wrong chunk. In the
 * room that it leaves for extensions we put each chunk's CRC. Together those must come to the
 * member's own CRC, which ties each chunk to its place. An index without them is not used. */
#pragma once

#include "base/memory.h"

typedef struct {
  u64 start; /* in the member's stored bytes */
  u32 crc;   /* of its inflated bytes */
} Chunk;

typedef struct {
  u64 chunk_size, size, stored_size;
  Chunk *chunks;
} ChunkIndex;

static inline u64 chunk_count(const ChunkIndex *index) {
  return (index->size + index->chunk_size - 1) / index->chunk_size;
}

/* The index file's content. */
Bytes format_chunk_index(const ChunkIndex *index);

/* Looks in the bytes that follow a member's data, whose sizes `index` has already. Returns false
 * if there is no index there, or one that does not fit the member. */
[[nodiscard]] bool parse_chunk_index(Bytes following, u32 member_crc, ChunkIndex *index);
