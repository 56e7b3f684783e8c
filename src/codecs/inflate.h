/* Inflates a stream of any size in fixed memory, front to back, with libdeflate. */
#pragma once

#include "base/base.h"

typedef struct Inflater Inflater;

/* In the order of MODES in js/wasm/codecs.js. */
typedef enum {
  INFLATE_MEMBER, /* raw deflate; size may be UNKNOWN_SIZE */
  INFLATE_PEEK,   /* a member's first bytes, from as little input as possible */
  INFLATE_GZIP,   /* size is UNKNOWN_SIZE */
} InflateMode;

/* Reading up to `size` checks `crc`, unless that is NO_CRC. */
Inflater *open_inflater(InflateMode mode, u64 size, i64 crc);
/* Also after a failure, which is final. */
void close_inflater(Inflater *inflater);

/* Gives the next input, which must be no more than was asked for. */
void feed_inflater(Inflater *inflater, Bytes input, bool is_last);

/* Gets up to WINDOW_BYTES at `position`, which must not move backwards. They are fewer only at the
 * end of a gzip stream, and last until the next use of the inflater.
 * Returns false if it should be called again, after feeding it `*wanted` bytes (perhaps none). */
[[nodiscard]] bool read_inflated(Inflater *inflater, u64 position, size_t length, Bytes *bytes,
                                 size_t *wanted);

/* What it takes to go on from where a member's inflater is. */
typedef struct {
  u64 position;
  size_t unused; /* bytes of the input so far, which must be fed again */
  Bytes state;   /* in scratch */
} InflateMark;

InflateMark mark_inflater(Inflater *inflater);
/* For a new inflater of the same member. `state` must be aligned. */
void resume_inflater(Inflater *inflater, u64 position, Bytes state);

/* Inflates into scratch blocks that refer to nothing before them. Returns whether they are all of
 * `input`, give `size` bytes with that CRC (unless it is NO_CRC), and end the stream just if
 * `is_last`. */
[[nodiscard]] bool inflate_chunk(Bytes input, size_t size, i64 crc, bool is_last, Bytes *content);

/* All of a member that is small enough to hold, in scratch. */
Bytes inflate_whole(Bytes input, size_t size, i64 crc);
