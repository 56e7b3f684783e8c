/* Deflate blocks (RFC 1951) that hold only literals: stored, or with a Huffman code. */
#include "base/sort.h"
#include "codecs/deflate.h"

constexpr int END_OF_BLOCK = 256;
constexpr int SYMBOLS = 257;
/* Four codes and seven leftover bits fit one 64-bit store. */
constexpr int MAX_LENGTH = 14;
/* The block type, three counts, 19 precode lengths, then 4 bits for each code length. */
constexpr int HEADER_BITS = 3 + 14 + 19 * 3 + 4 * (SYMBOLS + 2);
constexpr int EMPTY_BLOCK_BYTES = 5;

u8 *write_stored_blocks(u8 *to, Bytes input, bool is_last) {
  do {
    size_t size = MIN(input.size, UINT16_MAX);
    u16 lengths[2] = {size, ~size};
    *to = is_last && size == input.size;
    memcpy(to + 1, lengths, sizeof lengths);
    memcpy(to + EMPTY_BLOCK_BYTES, input.data, size);
    to += EMPTY_BLOCK_BYTES + size;
    input = bytes_from(input, size);
  } while (input.size);
  return to;
}

/* A table for each byte of a word, so that repeated bytes do not wait on one counter. */
static void count_bytes(Bytes input, u32 *counts) {
  u32 tables[4][256] = {};
  size_t i = 0;
  for (; i + 8 <= input.size; i += 8) {
#pragma unroll
    for (size_t k = 0; k < 8; k++) tables[k % 4][input.data[i + k]]++;
  }
  for (; i < input.size; i++) tables[0][input.data[i]]++;
  for (size_t byte = 0; byte < 256; byte++)
    counts[byte] = tables[0][byte] + tables[1][byte] + tables[2][byte] + tables[3][byte];
}

static bool is_rarer(const void *a, const void *b) { return *(const u32 *)a < *(const u32 *)b; }

/* Huffman's algorithm with two queues, on `count` weights in ascending order. Turns the start of
 * `weights`, which has room for the inner nodes too, into the leaves' depths. */
static void weights_to_depths(u32 *weights, size_t count) {
  u16 parents[2 * SYMBOLS];
  size_t root = 2 * count - 2;
  for (size_t node = count, leaf = 0, inner = count; node <= root; node++) {
    weights[node] = 0;
    for (int side = 0; side < 2; side++) {
      size_t child =
          leaf < count && (inner == node || weights[leaf] <= weights[inner]) ? leaf++ : inner++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  }
  weights[root] = 0;
  for (size_t node = root; node-- > 0;) weights[node] = weights[parents[node]] + 1;
}

LiteralCode plan_literals(Bytes input) {
  u32 counts[SYMBOLS] = {[END_OF_BLOCK] = 1}, depths[2 * SYMBOLS] = {};
  count_bytes(input, counts);
  const u32 **order = (const u32 **)sorted(counts, SYMBOLS, sizeof(u32), is_rarer);
  size_t used = SYMBOLS;
  for (; **order == 0; used--) order++;

  /* Raising the rarest weights flattens the tree until it is shallow enough. */
  for (u32 least = input.size >> MAX_LENGTH; !depths[0] || depths[0] > MAX_LENGTH;
       least = 2 * least + 1) {
    for (size_t i = 0; i < used; i++) depths[i] = MAX(*order[i], least);
    weights_to_depths(depths, used);
  }

  LiteralCode code = {};
  size_t bits = HEADER_BITS;
  for (size_t i = 0; i < used; i++) {
    code.lengths[order[i] - counts] = depths[i];
    bits += (size_t)*order[i] * depths[i];
  }
  code.block_size = (bits + 7) / 8 + EMPTY_BLOCK_BYTES;
  return code;
}

typedef struct {
  u8 *to;
  u64 bits, count;
} BitWriter;

ALWAYS_INLINE void write_bits(BitWriter *w, u64 bits, u64 count) {
  w->bits |= bits << w->count;
  w->count += count;
  memcpy(w->to, &w->bits, 8);
  w->to += w->count / 8;
  w->bits >>= w->count & ~7;
  w->count &= 7;
}

/* Deflate packs Huffman codes from their most significant bit. */
static u32 reverse_bits(u32 code, u32 length) {
  code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
  code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
  code = (code & 0x0F0F) << 4 | (code >> 4 & 0x0F0F);
  return __builtin_bswap16(code) >> (16 - length);
}

static void assign_codes(const u8 *lengths, u16 *codes) {
  u32 next[MAX_LENGTH + 2] = {};
  for (size_t symbol = 0; symbol < SYMBOLS; symbol++) next[lengths[symbol] + 1]++;
  next[1] = 0;
  for (size_t length = 2; length <= MAX_LENGTH; length++)
    next[length] = (next[length - 1] + next[length]) << 1;
  for (size_t symbol = 0; symbol < SYMBOLS; symbol++)
    codes[symbol] = reverse_bits(next[lengths[symbol]]++, lengths[symbol]);
}

/* The code lengths are sent plainly: the precode gives 0 to 15 four bits each, and repeats none. */
static void write_header(BitWriter *w, const u8 *lengths, bool is_last) {
  constexpr int DYNAMIC = 2;
  constexpr int DISTANCE_CODES = 2;
  constexpr int PRECODE_SYMBOLS = 19;
  constexpr int REPEAT_SYMBOLS = 3;
  write_bits(w, is_last | DYNAMIC << 1, 3);
  write_bits(w, (SYMBOLS - 257) | (DISTANCE_CODES - 1) << 5 | (PRECODE_SYMBOLS - 4) << 10, 14);
  for (int i = 0; i < PRECODE_SYMBOLS; i++) write_bits(w, i < REPEAT_SYMBOLS ? 0 : 4, 3);
  for (int i = 0; i < SYMBOLS + DISTANCE_CODES; i++)
    write_bits(w, reverse_bits(i < SYMBOLS ? lengths[i] : 1, 4), 4);
}

u8 *write_literal_block(u8 *to, Bytes input, const LiteralCode *code, bool is_last) {
  /* Static, so that a lookup needs no base register. */
  static u16 codes[SYMBOLS];
  static u8 lengths[SYMBOLS];
  memcpy(lengths, code->lengths, SYMBOLS);
  assign_codes(lengths, codes);
  BitWriter start = {to, 0, 0};
  write_header(&start, lengths, is_last);

  BitWriter w = start;
  const u8 *at = input.data, *end = at + input.size;
  for (; end - at >= 4; at += 4) {
    u32 low = codes[at[0]] | (u32)codes[at[1]] << lengths[at[0]],
        low_count = lengths[at[0]] + lengths[at[1]];
    u32 high = codes[at[2]] | (u32)codes[at[3]] << lengths[at[2]],
        high_count = lengths[at[2]] + lengths[at[3]];
    write_bits(&w, low | (u64)high << low_count, low_count + high_count);
  }
  for (; at < end; at++) write_bits(&w, codes[*at], lengths[*at]);
  write_bits(&w, codes[END_OF_BLOCK], lengths[END_OF_BLOCK]);

  /* An empty stored block brings the stream to a byte boundary. */
  if (!is_last) write_bits(&w, 0, 3);
  write_bits(&w, 0, -w.count & 7);
  if (!is_last) write_bits(&w, 0xFFFF0000, 32);
  return w.to;
}
