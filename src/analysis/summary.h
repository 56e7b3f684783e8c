/* Counts, extremes, mean and standard deviation of numbers that arrive in pieces. */
#pragma once

#include "dtype/dtype.h"

/* A zeroed Summary is empty. Everything after the counts is of the finite values. */
typedef struct {
  u64 finite, nan, inf, zeros;
  double min, max;
  /* For 64-bit integers: the extremes and the first value, as keys that order as unsigned. */
  u64 min_key, max_key, origin_key;
  /* The fields below are in units of 2^exponent, so that no square overflows or underflows. */
  i32 exponent;
  double sum, sum_error;
  /* The mean, measured from an origin among the values, and the sum of squares about the mean. */
  double origin, offset, squares;
} Summary;

/* Adds each run of little-endian numbers to the next summary. A complex one counts as its
 * magnitude. `hidden`, unless it is nullptr, has a byte for each item, which is not 0 if the item
 * is to be skipped. */
void add_runs(Summary *summaries, size_t run_length, const Dtype *dtype, Bytes items,
              const u8 *hidden);

/* Both need at least one finite value. */
double mean_of(const Summary *summary);
double deviation_of(const Summary *summary);

/* Turns a 64-bit integer into its key, and back. */
static inline u64 flip_key(Type type, u64 bits) { return bits ^ (u64)(type == TYPE_INT64) << 63; }
