/* The floats of 16 bits and fewer differ mostly in the numbers of one small table, so one widening
 * and one narrowing kernel serve them all. */
#include "base/simd.h"
#include "kernels/kernels.h"

/* What a type has besides finite numbers. */
typedef enum {
  INFINITY_AND_NAN, /* as in IEEE 754: infinity follows the largest pattern, and then NaNs */
  TOP_NAN,          /* one NaN follows the largest pattern */
  ZERO_NAN,         /* one NaN stands where -0 would */
  ONLY_FINITE,
} Specials;

typedef struct {
  u8 bits, mantissa_bits, bias, specials;
  u16 largest; /* the pattern of the largest finite value */
} Minifloat;

static const Minifloat FLOAT16 = {16, 10, 15, INFINITY_AND_NAN, 0x7BFF};
static const Minifloat BFLOAT16 = {16, 7, 127, INFINITY_AND_NAN, 0x7F7F};

static Minifloat one_byte_float(Type type) {
  /* In the order of TYPES. E8M0 is only an exponent, so its sign would be a ninth bit. */
  static const Minifloat ROWS[] = {
      {8, 3, 7, TOP_NAN, 0x7E},   {8, 2, 15, INFINITY_AND_NAN, 0x7B}, {8, 3, 8, ZERO_NAN, 0x7F},
      {8, 2, 16, ZERO_NAN, 0x7F}, {9, 0, 127, TOP_NAN, 0xFE},         {4, 1, 1, ONLY_FINITE, 0x7},
  };
  return ROWS[type - TYPE_FLOAT8_E4M3FN];
}

constexpr int F32_MANTISSA_BITS = 23;
constexpr int F32_BIAS = 127;
constexpr int F32_INFINITY = 0x7F800000;
constexpr int F32_NAN = 0x7FC00000;
constexpr int F32_HALF_MIN = 1 << 22; /* 2^-127, the smallest E8M0 */

ALWAYS_INLINE i32 dropped_bits(Minifloat f) { return F32_MANTISSA_BITS - f.mantissa_bits; }
ALWAYS_INLINE i32 rebias(Minifloat f) { return (F32_BIAS - f.bias) << F32_MANTISSA_BITS; }
ALWAYS_INLINE i32 power_of_two(i32 exponent) { return (F32_BIAS + exponent) << F32_MANTISSA_BITS; }

/* V8 rebuilds a vector constant wherever it is used, on every turn of a loop. One that it cannot
 * see through stays in a register. `zero` is read from here once for each block. */
static volatile i32 hidden_zero;
#define HELD(constant) splat((constant) ^ zero)

/* Every pattern past the largest is widened as in IEEE 754, payload and all. */
ALWAYS_INLINE i32x4 widen(Minifloat f, i32x4 pattern, i32 zero) {
  i32x4 aligned = (i32x4)((u32x4)pattern << (32 - f.bits));
  if (f.bias == F32_BIAS) return aligned;
  i32x4 magnitude = pattern & HELD((1 << (f.bits - 1)) - 1);
  i32x4 normal = (magnitude << dropped_bits(f)) + HELD(rebias(f));
  f32x4 subnormal = __builtin_convertvector(magnitude, f32x4) *
                    (f32x4)HELD(power_of_two(1 - f.bias - f.mantissa_bits));
  i32x4 result = choose(magnitude < HELD(1 << f.mantissa_bits), (i32x4)subnormal, normal);
  i32x4 is_special = magnitude > HELD(f.largest);
  return result | (is_special & HELD(F32_INFINITY)) | (aligned & HELD(INT32_MIN));
}

typedef u16 u16x4 __attribute__((vector_size(8), aligned(1), may_alias));

static void widen_float16(i32x4 *to, const u16x4 *from) {
  i32 zero = hidden_zero;
#pragma clang loop unroll_count(2)
  for (size_t i = 0; i < BLOCK / 4; i++)
    to[i] = widen(FLOAT16, __builtin_convertvector(from[i], i32x4), zero);
}

/* A bfloat16 is the high half of a float32. */
static void widen_bfloat16(u16x8 *to, const u16x8 *from) {
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < BLOCK / 8; i++) {
    u16x8 high = from[i], low = {};
    to[2 * i] = SHUFFLE(low, high, 0, 8, 1, 9, 2, 10, 3, 11);
    to[2 * i + 1] = SHUFFLE(low, high, 4, 12, 5, 13, 6, 14, 7, 15);
  }
}

[[clang::minsize]] const u32 *get_widening_table(Type type) {
  static u32 table[256];
  static Type tabled;
  Minifloat f = one_byte_float(type);
  for (i32 pattern = 0; tabled != type && pattern < 256; pattern++) {
    u32 bits = widen(f, splat(pattern), 0)[0], sign = bits & INT32_MIN;
    if (f.specials == TOP_NAN && (bits ^ sign) >= F32_INFINITY) bits = sign | F32_NAN;
    if (f.specials == ZERO_NAN && pattern == 0x80) bits |= F32_NAN;
    if (type == TYPE_FLOAT8_E8M0FNU && !pattern) bits = F32_HALF_MIN;
    table[pattern] = bits;
  }
  tabled = type;
  return table;
}

void widen_minifloats(Type type, void *to, const void *from) {
  if (type == TYPE_FLOAT16) {
    widen_float16(to, from);
  } else if (type == TYPE_BFLOAT16) {
    widen_bfloat16(to, from);
  } else {
    const u32 *table = get_widening_table(type);
    for (size_t i = 0; i < BLOCK; i++) memcpy((u8 *)to + 4 * i, table + ((const u8 *)from)[i], 4);
  }
}

/* Rounds to nearest, ties to even. Lanes that pass the largest finite value are marked in
 * `special`. */
ALWAYS_INLINE i32x4 narrow(Minifloat f, i32x4 bits, i32x4 *special, i32 zero) {
  i32 shift = dropped_bits(f);
  i32x4 magnitude = bits & HELD(INT32_MAX);
  i32x4 half = (magnitude >> shift & HELD(1)) + HELD((1 << (shift - 1)) - 1 - rebias(f));
  i32x4 result = (i32x4)(((u32x4)magnitude + (u32x4)half) >> shift);
  /* Adding a float whose last place is the smallest subnormal has the hardware do the rounding. */
  i32x4 offset = HELD(power_of_two(1 - f.bias + shift));
  i32x4 subnormal = (i32x4)((f32x4)magnitude + (f32x4)offset) - offset;
  result = choose(magnitude < HELD(power_of_two(1 - f.bias)), subnormal, result);
  *special |= result > HELD(f.largest);
  return result | (i32x4)((u32x4)(bits ^ magnitude) >> (32 - f.bits));
}

typedef u8 u8x8 __attribute__((vector_size(8), aligned(1), may_alias));

/* Returns whether any value was NaN, infinite or too large. */
ALWAYS_INLINE bool narrow_block(Minifloat f, int bits, void *to, const i32x4 *from) {
  i32x4 special = {};
  i32 zero = hidden_zero;
  for (size_t i = 0; i < BLOCK / 8; i++) {
    u16x8 low = (u16x8)narrow(f, from[2 * i], &special, zero);
    u16x8 high = (u16x8)narrow(f, from[2 * i + 1], &special, zero);
    u16x8 packed = SHUFFLE(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
    if (bits == 8) packed &= ~(u16x8)(packed == (u16)(f.specials == ZERO_NAN ? 0x80 : 0));
    if (bits == 16)
      ((u16x8 *)to)[i] = packed;
    else
      ((u8x8 *)to)[i] = __builtin_convertvector(packed, u8x8);
  }
  return any_lane(special);
}

/* The same for bfloat16, where the low half only decides whether the high half rounds up. */
static bool narrow_bfloat16(u16x8 *to, const u16x8 *from) {
  u16x8 zero = (u16x8)splat(hidden_zero), one = zero + 1, tie = zero + 0x8000;
  u16x8 largest = zero + (u16)(BFLOAT16.largest << 1), special = {};
#pragma clang loop unroll_count(2)
  for (size_t i = 0; i < BLOCK / 8; i++) {
    u16x8 low = SHUFFLE(from[2 * i], from[2 * i + 1], 0, 2, 4, 6, 8, 10, 12, 14);
    u16x8 high = SHUFFLE(from[2 * i], from[2 * i + 1], 1, 3, 5, 7, 9, 11, 13, 15);
    to[i] = high - (u16x8)((low | (high & one)) > tie);
    special |= (u16x8)(high + high >= largest);
  }
  return any_lane((i32x4)special);
}

static u32 narrow_nan(Minifloat f, u32 magnitude, bool keep_payload) {
  u32 next = f.largest + 1;
  if (f.specials != INFINITY_AND_NAN) return next;
  u32 payload = (magnitude - F32_INFINITY) >> dropped_bits(f);
  return next | (keep_payload ? MAX(payload, 1) : 1U << (f.mantissa_bits - 1));
}

/* Redoes the lanes that the vector loop marked. */
static bool narrow_specials(Minifloat f, u8 *to, const u8 *from, bool keep_payload) {
  /* Halfway to the next value rounds up, unless the largest pattern is even. */
  u32 too_large =
      (f.largest << dropped_bits(f)) + rebias(f) + (1 << (dropped_bits(f) - 1)) + !(f.largest & 1);
  bool fits = true;
  for (size_t i = 0; i < BLOCK; i++) {
    u32 bits = load_u32(from + 4 * i), magnitude = bits & INT32_MAX;
    u32 sign = bits >> 31 << (f.bits - 1), pattern = sign | f.largest;
    if (magnitude < too_large) continue;
    if (magnitude == F32_INFINITY && f.specials == INFINITY_AND_NAN) {
      pattern++;
    } else if (magnitude > F32_INFINITY && f.specials != ONLY_FINITE) {
      pattern = sign | narrow_nan(f, magnitude, keep_payload);
    } else {
      fits = false;
      if (magnitude > F32_INFINITY) pattern = 0;
    }
    if (f.bits == 16)
      memcpy(to + 2 * i, &pattern, 2);
    else
      to[i] = pattern;
  }
  return fits;
}

/* E8M0 holds positive powers of two. With no mantissa to be even, a tie rounds up. */
static bool narrow_to_exponents(u8 *to, const u8 *from) {
  enum { LARGEST = 0xFE, NOT_A_NUMBER };
  bool fits = true;
  RARELY for (size_t i = 0; i < BLOCK; i++) {
    i32 bits = (i32)load_u32(from + 4 * i);
    u32 pattern = bits > F32_HALF_MIN ? ((u32)bits + F32_HALF_MIN) >> F32_MANTISSA_BITS : 0;
    bool is_nan = (bits & INT32_MAX) > F32_INFINITY;
    fits &= is_nan | ((bits > 0) & (pattern <= LARGEST));
    to[i] = is_nan ? NOT_A_NUMBER : MIN(pattern, LARGEST);
  }
  return fits;
}

bool narrow_minifloats(Type type, void *to, const void *from, bool keep_payload) {
  if (type == TYPE_FLOAT8_E8M0FNU) return narrow_to_exponents(to, from);
  Minifloat f = type == TYPE_FLOAT16    ? FLOAT16
                : type == TYPE_BFLOAT16 ? BFLOAT16
                                        : one_byte_float(type);
  bool any_special = type == TYPE_FLOAT16    ? narrow_block(FLOAT16, 16, to, from)
                     : type == TYPE_BFLOAT16 ? narrow_bfloat16(to, from)
                                             : narrow_block(f, 8, to, from);
  return !any_special || narrow_specials(f, to, from, keep_payload);
}
