/* The loops that convert.c strings together. Each handles exactly BLOCK scalars, so none has a
 * remainder loop, and a block stays in the L1 cache from one to the next. Pointers may be
 * unaligned. */
#pragma once

#include "dtype/dtype.h"

constexpr int BLOCK = 256;

/* Keeps a loop small that seldom runs, or that vectors would not speed up. */
#define RARELY _Pragma("clang loop vectorize(disable)")

/* Reverses each `width` bytes (2, 4, 8 or 16) of `size`, which is a multiple of 16. May be in
 * place. */
void swap_bytes(void *to, const void *from, size_t size, u32 width);

typedef struct {
  Type from, to;
} Cast;

/* Casts real numbers as NumPy and ml_dtypes do. A value that does not fit becomes the nearest that
 * does (NaN becomes 0), and the result is then false. */
bool cast_block(Cast cast, void *to, const void *from);
/* The same for one target, at half the cost in code. */
bool cast_to_float64(Type type, double *to, const void *from);

/* The floats of 16 bits and fewer, to and from float32. Widening keeps NaN payloads. */
static inline bool is_minifloat(Type type) {
  return TYPE_INFO[type].kind == KIND_FLOAT && type_size(type) <= 2;
}
void widen_minifloats(Type type, void *to, const void *from);
/* The float32 bits of each pattern of a one-byte float, as ml_dtypes gives them. The 256 entries
 * are valid until the next call. */
const u32 *get_widening_table(Type type);
[[nodiscard]] bool narrow_minifloats(Type type, void *to, const void *from, bool keep_payload);

/* x87 extended precision. Both fail on bits that cannot be x87.
 * Rounding to odd lets a later rounding to a narrower type act as the only one. */
[[nodiscard]] bool x87_to_float64(void *to, const void *from, bool round_to_odd);
[[nodiscard]] bool x87_to_integer64(void *to, const void *from, bool is_signed);
