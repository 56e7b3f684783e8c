/* Noisy numbers hold almost no repeats, so searching for matches in them is wasted: Huffman coding
 * alone gives the same size many times faster. Each segment goes to whichever suits it. */
#include "codecs/deflate.h"

#include "codecs/matches.h"

#include <math.h>

constexpr int SEGMENT_BYTES = 64 << 10;

static u8 *write_literals(u8 *to, Bytes input, bool is_last) {
  LiteralCode code = plan_literals(input);
  return code.block_size < input.size ? write_literal_block(to, input, &code, is_last)
                                      : write_stored_blocks(to, input, is_last);
}

/* The shares of a segment's samples that occurred before, and that are in a run. */
typedef struct {
  float repeats, runs;
} Character;

/* Remembers every aligned word and looks up at each alignment in turn, so a long repeat is seen at
 * any distance. Three-byte matches pay only close by, as between the top bytes of smooth floats. */
static Character character_of(Bytes segment) {
  constexpr int TABLE_BITS = 13;
  constexpr int STEP = 16;
  static u32 seen[1 << TABLE_BITS];
  memset(seen, 0, sizeof seen);
#define SLOT(word) seen[(word) * 0x9E3779B1U >> (32 - TABLE_BITS)]
  size_t samples = segment.size / STEP, repeats = 0, runs = 0;
  for (size_t i = 1; i < samples; i++) {
    const u8 *step = segment.data + i * STEP, *at = step + i % 8;
    u32 word = load_u32(at);
    bool is_near = MIN((word ^ load_u32(at - 4)) << 8, (word ^ load_u32(at - 8)) << 8) == 0;
    repeats += is_near || SLOT(word) == word;
    runs += load_u64(step) == load_u64(step + 8);
#pragma unroll
    for (size_t k = 0; k < STEP; k += 4) SLOT(load_u32(step + k)) = load_u32(step + k);
  }
  return (Character){(float)repeats / (float)samples, (float)runs / (float)samples};
}

static bool has_matches(Character c) { return c.repeats > 1.0F / 128; }

static bool are_alike(Character a, Character b) {
  return MAX(fabsf(a.repeats - b.repeats), fabsf(a.runs - b.runs)) < 1.0F / 3;
}

static Bytes next_segment(Bytes input) {
  return (Bytes){input.data, input.size / 2 < SEGMENT_BYTES ? input.size : SEGMENT_BYTES};
}

static u8 *write_at_chosen_level(u8 *to, Bytes input, const u8 *earliest, bool is_last) {
  return write_matches(to, input, earliest, choose_level(input, earliest), is_last);
}

static u8 *write_automatically(u8 *to, Bytes input, const u8 *earliest, bool is_last) {
  /* Below this a sample says little, and the plain header of a literal block costs too much. */
  constexpr int MIN_SAMPLED = 16 << 10;
  if (input.size < MIN_SAMPLED) return write_at_chosen_level(to, input, earliest, is_last);

  /* Segments that wait for a search, which does best with as many at once as possible. They are
   * alike, so that a sample of them speaks for all. */
  Bytes waiting = {input.data, 0};
  Character first = {};
  while (input.size) {
    Bytes segment = next_segment(input);
    input = bytes_from(input, segment.size);
    Character character = character_of(segment);
    if (waiting.size && !(has_matches(character) && are_alike(character, first))) {
      to = write_at_chosen_level(to, waiting, earliest, false);
      waiting = (Bytes){segment.data, 0};
    }
    if (!waiting.size) first = character;
    if (has_matches(character)) {
      waiting.size += segment.size;
    } else {
      to = write_literals(to, segment, is_last && !input.size);
      waiting.data = input.data;
    }
  }
  return waiting.size ? write_at_chosen_level(to, waiting, earliest, is_last) : to;
}

static Bytes deflate_from(Bytes input, const u8 *earliest, int level, bool is_last) {
  /* What zlib's two flushes put at the end of a chunk, where SOZip's readers look for it. */
  const Bytes flushes = BYTES("\0\0\0\xff\xff\0\0\0\xff\xff");
  u8 *start = deflate_scratch(input.size + flushes.size);
  u8 *end = level == LEVEL_AUTOMATIC ? write_automatically(start, input, earliest, is_last)
                                     : write_matches(start, input, earliest, level, is_last);
  if (!is_last) end = (u8 *)memcpy(end, flushes.data, flushes.size) + flushes.size;
  return (Bytes){start, end - start};
}

/* The bytes that history saves, all of which are within a match's reach of the start. */
static i64 worth_of_history(Bytes input, const u8 *earliest) {
  constexpr int QUICK_LEVEL = 2;
  Bytes start = {input.data, MIN(input.size, DEFLATE_HISTORY)};
  return (i64)deflated_size(start, input.data, QUICK_LEVEL) -
         (i64)deflated_size(start, earliest, QUICK_LEVEL);
}

DeflatedPart deflate_part(Bytes input, size_t history, int level, bool is_last) {
  constexpr int WHOLE_PART = 1 << 20;
  constexpr int NEGLIGIBLE = 64;
  constexpr int MAX_LOSS_DIVISOR = 40;
  const u8 *earliest = input.data;
  input = bytes_from(input, history);
  Bytes alone = deflate_from(input, input.data, level, is_last);
  /* Numbers that barely compress have no repeats to lose. */
  bool may_lose = history && alone.size < input.size / 2;
  /* A last part may be short, so the loss is set against what a whole part would come to. */
  if (!may_lose ||
      worth_of_history(input, earliest) <=
          (i64)alone.size * WHOLE_PART / (i64)input.size / MAX_LOSS_DIVISOR + NEGLIGIBLE)
    return (DeflatedPart){alone, true};
  return (DeflatedPart){deflate_from(input, earliest, level, is_last), false};
}
