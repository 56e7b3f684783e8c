/* A deflate stream is written in parts that end on byte boundaries and depend only on the input.
 * So memory is bounded, and parts can be made in any order or on any thread. */
#pragma once

#include "base/memory.h"

/* Lets the data decide how it is compressed. Levels 1 to 12 are libdeflate's. */
constexpr int LEVEL_AUTOMATIC = -1;

typedef struct {
  Bytes bytes;
  bool stands_alone; /* whether it can be inflated without the part before */
} DeflatedPart;

/* The first `history` bytes of the input are the end of the part before. Matches refer to them
 * only if the part would otherwise be much larger, as when the data repeats every few kilobytes. */
DeflatedPart deflate_part(Bytes input, size_t history, int level, bool is_last);

/* Uncompressed blocks, which can be overwritten in place later. Returns the end of the output. */
u8 *write_stored_blocks(u8 *to, Bytes input, bool is_last);

/* A Huffman code for one block of literals with no matches. */
typedef struct {
  u8 lengths[257];
  size_t block_size; /* in bytes, rounded up */
} LiteralCode;

LiteralCode plan_literals(Bytes input);
/* Returns the end of the output, and may scribble on the 8 bytes after it. */
u8 *write_literal_block(u8 *to, Bytes input, const LiteralCode *code, bool is_last);
