/* NumPy's float128 on x86: a 64-bit mantissa with an explicit leading bit, a sign and a 15-bit
 * exponent, then six bytes of arbitrary padding. On ARM the same dtype is IEEE quad. */
#include "kernels/kernels.h"

constexpr int BIAS = 16383;
constexpr int MAX_BIASED = 0x7FFF;
constexpr int SIZE = 16;
constexpr int ORDINARY_EXPONENT = 1100; /* covers the range of float64 */

static const u64 TOP_BIT = 1ULL << 63;
static const u64 F64_INFINITY = 0x7FFULL << 52;

typedef struct {
  u64 mantissa;
  i32 exponent;
  bool negative;
} X87;

static bool is_near_one(u32 biased, u32 distance) {
  return (biased & MAX_BIASED) - (BIAS - distance) <= 2 * distance;
}

static X87 decode(const u8 *bytes) {
  u32 top = load_u16(bytes + 8);
  return (X87){load_u64(bytes), (i32)(top & MAX_BIASED) - BIAS, top >> 15};
}

/* The leading bit must be set unless the exponent is zero. Beyond that, a round quad such as 1.0
 * would pass for an x87 zero with odd padding, so it needs a neighbour that is plainly x87. */
static void check_block(const u8 *block) {
  bool is_valid = true, has_quad = false, has_x87 = false;
  for (const u8 *item = block; item < block + (size_t)SIZE * BLOCK; item += SIZE) {
    u32 biased = load_u16(item + 8) & MAX_BIASED;
    bool is_ordinary = is_near_one(biased, ORDINARY_EXPONENT);
    is_valid &= (biased != 0) == (load_u64(item) >= TOP_BIT);
    has_x87 |= is_ordinary;
    u32 quad_top = load_u16(item + 14);
    has_quad |= !is_ordinary && biased != MAX_BIASED &&
                (is_near_one(quad_top, ORDINARY_EXPONENT) || quad_top == MAX_BIASED);
  }
  if (!is_valid || (has_quad && !has_x87))
    fail(ERROR_UNSUPPORTED, "the float128 data is not x87 extended precision; it may be IEEE quad, "
                            "as saved on ARM. Convert it with NumPy on that kind of machine");
}

static u64 rounded_magnitude(X87 x, bool round_to_odd) {
  i32 biased = MAX(x.exponent + 1023, 1);
  i32 shift = 11 + biased - (x.exponent + 1023);
  u64 kept = shift < 64 ? x.mantissa >> shift : 0;
  u64 dropped = shift <= 64 ? x.mantissa << (64 - shift) : x.mantissa != 0;
  if (round_to_odd)
    kept |= dropped != 0;
  else
    kept += dropped > TOP_BIT || (dropped == TOP_BIT && (kept & 1));
  return biased >= 0x7FF ? F64_INFINITY : ((u64)(biased - 1) << 52) + kept;
}

bool x87_to_float64(void *to, const void *from, bool round_to_odd) {
  bool fits = true;
  check_block(from);
  for (size_t i = 0; i < BLOCK; i++) {
    X87 x = decode((const u8 *)from + SIZE * i);
    u64 bits = rounded_magnitude(x, round_to_odd);
    if (x.exponent == MAX_BIASED - BIAS) {
      if (x.mantissa != TOP_BIT) bits |= 1ULL << 51 | x.mantissa << 1 >> 12;
    } else if (bits == F64_INFINITY) {
      bits--;
      fits = false;
    }
    bits |= x.negative ? TOP_BIT : 0;
    memcpy((u8 *)to + 8 * i, &bits, 8);
  }
  return fits;
}

bool x87_to_integer64(void *to, const void *from, bool is_signed) {
  bool fits = true;
  check_block(from);
  for (size_t i = 0; i < BLOCK; i++) {
    X87 x = decode((const u8 *)from + SIZE * i);
    u64 largest = is_signed ? TOP_BIT - !x.negative : x.negative ? 0 : UINT64_MAX;
    u64 value = x.exponent < 0 || x.exponent > 63 ? 0 : x.mantissa >> (63 - x.exponent);
    if (x.exponent > 63 || value > largest) {
      bool is_nan = x.exponent == MAX_BIASED - BIAS && x.mantissa != TOP_BIT;
      value = is_nan ? 0 : largest;
      fits = false;
    }
    if (x.negative) value = -value;
    memcpy((u8 *)to + 8 * i, &value, 8);
  }
  return fits;
}
