/* Numbers of every type as doubles, a block at a time. */
#pragma once

#include "base/simd.h"
#include "kernels/kernels.h"

DEFINE_VECTOR(f64x2, double);
DEFINE_VECTOR(i64x2, i64);

static inline bool is_complex_type(Type type) { return TYPE_INFO[type].kind == KIND_COMPLEX; }
static inline bool is_wide_integer(Type type) { return type == TYPE_INT64 || type == TYPE_UINT64; }

/* Rounds up to BLOCK items to doubles, or to pairs of doubles if `as_complex`. Fails on a float128
 * that is too large. `to` has room for a whole block. */
void load_numbers(double *to, bool as_complex, const Dtype *dtype, const u8 *items, size_t count);

/* What load_numbers rounds away from 64-bit integers and float128, in the same layout. Returns
 * whether any of it is not 0. Fails on a float128 that is too small to be split in this way. */
bool load_rests(double *to, bool as_complex, const Dtype *dtype, const u8 *items, size_t count);

static inline u64 load_word(const u8 *from, bool big_endian) {
  return big_endian ? __builtin_bswap64(load_u64(from)) : load_u64(from);
}

/* What `a + b` rounds away, exactly. */
static inline double rounding_of_sum(double a, double b) {
  double sum = a + b, added = sum - a;
  return (a - (sum - added)) + (b - added);
}

/* |re + im j|, with no overflow or underflow on the way. */
double magnitude(double re, double im);
