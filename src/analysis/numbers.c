#include "analysis/numbers.h"

#include <math.h>

void load_numbers(double *to, bool as_complex, const Dtype *dtype, const u8 *items, size_t count) {
  static u8 padded[2 * BLOCK * 16];
  size_t parts = 1 + is_complex_type(dtype->type), size = dtype->item_size / parts;
  Type type = parts == 2 ? TYPE_INFO[dtype->type].part : dtype->type;
  if (count < BLOCK || dtype->big_endian) {
    memcpy(padded, items, count * dtype->item_size);
    memset(padded + count * dtype->item_size, 0, (BLOCK - count) * dtype->item_size);
    if (dtype->big_endian) swap_bytes(padded, padded, (size_t)BLOCK * dtype->item_size, size);
    items = padded;
  }
  for (size_t part = 0; part < parts; part++)
    if (!cast_to_float64(type, to + part * BLOCK, items + part * BLOCK * size))
      fail(ERROR_RANGE, "a float128 value is beyond the range of float64");
  for (size_t i = count; as_complex && parts == 1 && i--;) {
    to[2 * i] = to[i];
    to[2 * i + 1] = 0;
  }
}

/* `value - (double)value`, exactly. */
static double rest_of(u64 value) {
  return rounding_of_sum((double)(value >> 32) * 0x1p32, (double)(u32)value);
}

static double integer_rest(const u8 *item, bool big_endian, bool is_signed) {
  u64 bits = load_word(item, big_endian);
  return is_signed && (i64)bits < 0 ? -rest_of(-bits) : rest_of(bits);
}

/* The layout is described in kernels/x87.c. */
static double x87_rest(const u8 *item, bool big_endian) {
  constexpr int BIAS = 16383;
  constexpr int MAX_BIASED = 0x7FFF;
  constexpr int MIN_DOUBLE_EXPONENT = -1074;
  u64 mantissa = load_word(item + (big_endian ? 8 : 0), big_endian);
  u64 top = load_word(item + (big_endian ? 0 : 8), big_endian);
  int biased = (int)(top & MAX_BIASED), exponent = biased - BIAS - 63;
  if (!mantissa || biased == MAX_BIASED) return 0;
  if (exponent + __builtin_ctzll(mantissa) < MIN_DOUBLE_EXPONENT)
    fail(ERROR_RANGE, "a float128 value is beyond the range of float64");
  return ldexp(top >> 15 & 1 ? -rest_of(mantissa) : rest_of(mantissa), exponent);
}

bool load_rests(double *to, bool as_complex, const Dtype *dtype, const u8 *items, size_t count) {
  memset(to, 0, count * (1 + as_complex) * sizeof *to);
  bool is_x87 = TYPE_INFO[dtype->type].part == TYPE_FLOAT128, any = false;
  if (!is_x87 && !is_wide_integer(dtype->type)) return false;
  size_t parts = 1 + is_complex_type(dtype->type), step = (1 + as_complex) / parts;
  for (size_t i = 0; i < count * parts; i++) {
    to[i * step] = is_x87
                       ? x87_rest(items + 16 * i, dtype->big_endian)
                       : integer_rest(items + 8 * i, dtype->big_endian, dtype->type == TYPE_INT64);
    any |= to[i * step] != 0;
  }
  return any;
}

double magnitude(double re, double im) {
  double square = re * re + im * im;
  return square > 0x1p-900 && square < 0x1p900 ? sqrt(square) : hypot(re, im);
}
