#include "codecs/matches.h"

#include <libdeflate.h>
#include <zlib.h>

constexpr int FAIR_DEPTH = 52;
constexpr int DEEP_DEPTH = 112;

/* libdeflate's bound is above zlib's. A part that is not the last ends with an empty block. */
static size_t bound_of(size_t size) {
  return libdeflate_deflate_compress_bound(nullptr, size) + 16;
}

/* With a margin for the blocks that begin where the input changes its character. */
u8 *deflate_scratch(size_t size) { return scratch(bound_of(size) + size / 1024 + 32); }

static struct libdeflate_compressor *new_compressor(int level) {
  struct libdeflate_compressor *c = libdeflate_alloc_compressor(level > MAX_LEVEL ? 7 : level);
  if (!c) out_of_memory();
  if (level > MAX_LEVEL)
    libdeflate_set_search_depth(c, level == LEVEL_FAIR ? FAIR_DEPTH : DEEP_DEPTH);
  return c;
}

static size_t run_libdeflate(u8 *to, Bytes input, size_t history, int level, bool is_last) {
  static struct libdeflate_compressor *compressors[LEVEL_ZLIB];
  if (!compressors[level]) compressors[level] = new_compressor(level);
  libdeflate_set_part(compressors[level], history, !is_last);
  return libdeflate_deflate_compress(compressors[level], input.data, input.size, to,
                                     bound_of(input.size));
}

static size_t run_zlib(u8 *to, Bytes input, size_t history, int level, bool is_last) {
  constexpr int DEFAULT_MEM_LEVEL = 8;
  static z_stream streams[2];
  bool only_runs = level == LEVEL_RUNS;
  z_stream *stream = &streams[only_runs];
  if (deflateReset(stream) != Z_OK &&
      deflateInit2(stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, DEFAULT_MEM_LEVEL,
                   only_runs ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK)
    out_of_memory();
  if (!only_runs) deflateSetDictionary(stream, input.data - history, history);
  stream->next_in = (u8 *)input.data;
  stream->avail_in = input.size;
  stream->next_out = to;
  stream->avail_out = bound_of(input.size);
  deflate(stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  return stream->next_out - to;
}

u8 *write_matches(u8 *to, Bytes input, const u8 *earliest, int level, bool is_last) {
  size_t history = MIN(input.data - earliest, DEFLATE_HISTORY);
  return to + (level >= LEVEL_ZLIB ? run_zlib : run_libdeflate)(to, input, history, level, is_last);
}

size_t deflated_size(Bytes input, const u8 *earliest, int level) {
  u8 *out = deflate_scratch(input.size);
  return write_matches(out, input, earliest, level, true) - out;
}

constexpr int SAMPLE_BYTES = 8 << 10;

/* What a level makes of samples from the start, the middle and the end. */
static size_t trial_size(Bytes input, const u8 *earliest, int level) {
  size_t size = 0;
  for (size_t half = 0; half <= 2; half++) {
    Bytes sample = {input.data + (input.size - SAMPLE_BYTES) / 2 * half, SAMPLE_BYTES};
    size += deflated_size(sample, earliest, level);
  }
  return size;
}

/* How deep a search must go depends on the data: token ids do as well at level 3 as zlib does,
 * while a map of labels is twice as large there. So the levels are tried, fastest first. */
int choose_level(Bytes input, const u8 *earliest) {
  /* A shorter result is mostly its headers, and says little. */
  constexpr int MIN_TO_JUDGE = 512;
  static const u8 LEVELS[] = {LEVEL_RUNS, 3, 5, LEVEL_FAIR, LEVEL_DEEP};

  size_t reference = input.size / 8 < SAMPLE_BYTES ? 0 : trial_size(input, earliest, LEVEL_ZLIB);
  if (reference < MIN_TO_JUDGE) return LEVEL_DEEP;
  for (const u8 *level = LEVELS; level < LEVELS + COUNT_OF(LEVELS); level++)
    if (trial_size(input, earliest, *level) <= reference + reference / 100) return *level;
  return LEVEL_ZLIB;
}
