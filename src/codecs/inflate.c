#include "codecs/inflate.h"

#include "base/memory.h"
#include "codecs/crc32.h"
#include "codecs/gzip.h"

#include <libdeflate.h>
#include <stdlib.h>

constexpr int HISTORY_BYTES = 32 << 10;
/* libdeflate pauses unless it has room for the longest match. One more byte shows a stream that
 * is longer than stated. */
constexpr int SLACK = 259;
/* Output is held until there is this much, since the CRC is fastest on long runs. */
constexpr int OUTPUT_BYTES = HISTORY_BYTES + 4 * WINDOW_BYTES;
constexpr int MAX_BLOCK_HEADER = 600;
constexpr int MIN_TO_GO_ON = 32;
constexpr int MAX_GZIP_HEADER = 1 << 20;
constexpr int FIRST_FEED = 32 << 10;
constexpr int PEEK_FEED = 1 << 10;
constexpr int STEADY_FEED = 256 << 10;
/* Output in one call, so that JS can yield during a long skip. */
constexpr int MAX_STEP = 4 << 20;

typedef struct libdeflate_cursor Place;
typedef struct libdeflate_decompressor Codes;
typedef enum { AT_HEADER, IN_BLOCKS, AT_TRAILER, FINISHED } Phase;

struct Inflater {
  InflateMode mode;
  Phase phase;
  bool input_ended;
  u32 crc;
  i64 recorded_crc;
  u64 size;
  u64 output_offset; /* the stream position of output[0] */
  u8 *input, *output;
  size_t input_size, output_capacity;
  size_t checked; /* how much of `output` the CRC covers */
  size_t needed;  /* the input to have at hand for a step */
  size_t feed;
  Place at;
  u64 codes[]; /* libdeflate's tables, and then the output */
};

static bool is_between_blocks(const Place *at) { return !at->in_symbols && !at->stored_left; }

/* Reads a block's header, or some of its content. Returns false if the input is bad or used up. */
static bool step(Codes *codes, Bytes input, u8 *output, size_t capacity, Place *at) {
  if (!at->stored_left)
    return !libdeflate_deflate_decompress_step(codes, input.data, input.size, output, capacity, at);
  size_t count = MIN(at->stored_left, MIN(input.size - at->in_bits / 8, capacity - at->out_nbytes));
  memcpy(output + at->out_nbytes, input.data + at->in_bits / 8, count);
  at->in_bits += 8 * count;
  at->out_nbytes += count;
  at->stored_left -= count;
  return count;
}

Inflater *open_inflater(InflateMode mode, u64 size, i64 crc) {
  size_t codes_size = libdeflate_decompressor_size(), capacity = MIN(size, OUTPUT_BYTES) + SLACK;
  Inflater *z = allocate(sizeof(Inflater) + codes_size + capacity);
  *z = (Inflater){.mode = mode,
                  .phase = mode == INFLATE_GZIP ? AT_HEADER : IN_BLOCKS,
                  .recorded_crc = crc,
                  .size = size,
                  .output = (u8 *)z->codes + codes_size,
                  .output_capacity = capacity,
                  .needed = MAX_BLOCK_HEADER,
                  .feed = mode == INFLATE_PEEK ? PEEK_FEED : FIRST_FEED};
  memset(z->codes, 0, codes_size);
  return z;
}

void close_inflater(Inflater *z) {
  free(z->input);
  free(z);
}

static size_t input_left(const Inflater *z) { return z->input_size - z->at.in_bits / 8; }
static u64 produced(const Inflater *z) { return z->output_offset + z->at.out_nbytes; }

void feed_inflater(Inflater *z, Bytes input, bool is_last) {
  size_t left = input_left(z);
  u8 *joined = allocate(left + input.size);
  if (left) memcpy(joined, z->input + z->at.in_bits / 8, left);
  memcpy(joined + left, input.data, input.size);
  free(z->input);
  z->input = joined;
  z->input_size = left + input.size;
  z->at.in_bits %= 8;
  z->input_ended = is_last;
}

static void catch_up_crc(Inflater *z) {
  if (z->recorded_crc != NO_CRC || z->mode == INFLATE_GZIP)
    z->crc = update_crc32(z->crc, (Bytes){z->output + z->checked, z->at.out_nbytes - z->checked});
  z->checked = z->at.out_nbytes;
}

/* Drops the output before `position`, but for the history that matches may refer to. */
static void discard_output(Inflater *z, u64 position) {
  size_t held = z->at.out_nbytes;
  if (held <= OUTPUT_BYTES - WINDOW_BYTES || z->size <= OUTPUT_BYTES) return;
  size_t drop = MIN(position - z->output_offset, held - HISTORY_BYTES);
  catch_up_crc(z);
  memmove(z->output, z->output + drop, held - drop);
  z->output_offset += drop;
  z->checked = z->at.out_nbytes -= drop;
}

[[noreturn]] static void truncated(const Inflater *z) {
  fail(ERROR_TRUNCATED, "the compressed data is truncated after giving %llu bytes", produced(z));
}

/* Steps over a gzip trailer, or padding, or the header that must follow if anything does. */
static void step_wrapper(Inflater *z) {
  z->at.in_bits += -z->at.in_bits % 8;
  Bytes rest = {z->input + z->at.in_bits / 8, input_left(z)};
  size_t size = z->phase == AT_HEADER ? gzip_padding_size(rest) : GZIP_TRAILER_SIZE;
  Phase next = AT_HEADER;
  if (!size) {
    next = rest.size ? IN_BLOCKS : FINISHED;
    if (rest.size) size = gzip_header_size(rest);
  }
  if (size > rest.size) {
    if (z->input_ended || rest.size >= MAX_GZIP_HEADER) truncated(z);
    z->needed = MAX(z->needed, 2 * size);
    return;
  }
  if (z->phase == AT_TRAILER) check_crc32(z->crc, load_u32(rest.data));
  z->at.in_bits += 8 * size;
  z->at.is_final = false;
  z->needed = MAX_BLOCK_HEADER;
  z->crc = 0;
  z->phase = next;
}

/* Whether the next block has the type that deflate does not use. */
static bool is_reserved_type(const Inflater *z) {
  return is_between_blocks(&z->at) && input_left(z) > 1 &&
         (load_u16(z->input + z->at.in_bits / 8) >> z->at.in_bits % 8 & 6) == 6;
}

static void step_blocks(Inflater *z, u64 goal) {
  size_t left = input_left(z);
  bool is_at_end = z->input_ended && left < (z->at.in_symbols ? MIN_TO_GO_ON : MAX_BLOCK_HEADER);
  z->at.more_input = !is_at_end;
  size_t capacity = MIN(z->output_capacity, MAX(goal, produced(z)) - z->output_offset + SLACK);
  if (!step((Codes *)z->codes, (Bytes){z->input, z->input_size}, z->output, capacity, &z->at)) {
    if (is_at_end && !is_reserved_type(z)) truncated(z);
    fail(ERROR_FORMAT, "the compressed data is corrupt after giving %llu bytes", produced(z));
  }
  if (produced(z) > z->size)
    fail(ERROR_FORMAT, "the member inflates to more than its stated %llu bytes", z->size);
  if (!z->at.is_final || !is_between_blocks(&z->at)) return;

  catch_up_crc(z);
  z->phase = z->mode == INFLATE_GZIP ? AT_TRAILER : FINISHED;
  if (z->phase == FINISHED && produced(z) < z->size && z->size != UNKNOWN_SIZE) truncated(z);
  check_crc32(z->crc, z->recorded_crc);
}

bool read_inflated(Inflater *z, u64 position, size_t length, Bytes *bytes, size_t *wanted) {
  u64 goal = position + length, pause = produced(z) + MAX_STEP;
  bool to_the_end = goal >= z->size && z->mode == INFLATE_MEMBER;
  *wanted = 0;
  while (z->phase != FINISHED && (produced(z) < goal || to_the_end)) {
    if (input_left(z) < z->needed && !z->input_ended) {
      *wanted = MAX(z->feed, z->needed);
      z->feed = MIN(2 * z->feed, STEADY_FEED);
      return false;
    }
    if (produced(z) > pause) return false;
    discard_output(z, position);
    if (z->phase == IN_BLOCKS)
      step_blocks(z, goal);
    else
      step_wrapper(z);
  }
  u64 start = MIN(position, produced(z));
  *bytes = (Bytes){z->output + (start - z->output_offset), MIN(length, produced(z) - start)};
  return true;
}

/* The start of a mark's state. libdeflate's tables and the history follow it. */
typedef struct {
  Phase phase;
  u32 crc;
  Place at;
} Marked;

InflateMark mark_inflater(Inflater *z) {
  catch_up_crc(z);
  Marked marked = {z->phase, z->crc, z->at};
  marked.at.in_bits %= 8;
  marked.at.out_nbytes = MIN(z->at.out_nbytes, HISTORY_BYTES);
  Buffer state = {};
  append(&state, (Bytes){(const u8 *)&marked, sizeof marked});
  append(&state, (Bytes){(const u8 *)z->codes, libdeflate_decompressor_size()});
  append(&state,
         bytes_from((Bytes){z->output, z->at.out_nbytes}, z->at.out_nbytes - marked.at.out_nbytes));
  return (InflateMark){produced(z), input_left(z), contents(&state)};
}

void resume_inflater(Inflater *z, u64 position, Bytes state) {
  const Marked *marked = (const Marked *)state.data;
  memcpy(z->codes, marked + 1, state.size - sizeof(Marked));
  z->phase = marked->phase;
  z->crc = marked->crc;
  z->at = marked->at;
  z->checked = z->at.out_nbytes;
  z->output_offset = position - z->at.out_nbytes;
}

bool inflate_chunk(Bytes input, size_t size, i64 crc, bool is_last, Bytes *content) {
  Codes *codes = scratch_zeroed(libdeflate_decompressor_size());
  u8 *output = scratch((u64)size + SLACK);
  Place at = {};
  while (!is_between_blocks(&at) || (!at.is_final && at.in_bits < 8 * input.size))
    if (!step(codes, input, output, size + SLACK, &at) || at.out_nbytes > size) return false;
  *content = (Bytes){output, size};
  return at.is_final == is_last && at.out_nbytes == size &&
         (crc == NO_CRC || update_crc32(0, *content) == crc);
}

Bytes inflate_whole(Bytes input, size_t size, i64 crc) {
  static Inflater *z; /* a call that fails leaves it for the next to free */
  if (z) close_inflater(z);
  z = nullptr;
  z = open_inflater(INFLATE_MEMBER, size, crc);
  Buffer output = buffer_for(size);
  for (size_t wanted = 0; z->phase != FINISHED || output.size < size;) {
    Bytes bytes;
    if (read_inflated(z, output.size, MIN(size - output.size, WINDOW_BYTES), &bytes, &wanted)) {
      append(&output, bytes);
    } else if (wanted) {
      wanted = MIN(wanted, input.size);
      feed_inflater(z, (Bytes){input.data, wanted}, wanted == input.size);
      input = bytes_from(input, wanted);
    }
  }
  return contents(&output);
}
