/* Reads the numbers that fill most tables, such as 255 and -12.3456, with no branch on their
 * length. Their digits and their power of ten are both exact in a double, so one division rounds
 * them correctly. Anything longer is for parse_double. */
#pragma once

#include "base/base.h"

/* How much must be readable: a sign, a decimal mark and two words. */
constexpr int SHORT_NUMBER_REACH = 18;
constexpr int MAX_EXACT_DIGITS = 15;
constexpr int NO_FRACTION = 256;

typedef struct {
  u64 digits;
  u32 divisor;
  bool is_negative;
} ShortNumber;

/* Reads up to 8 digits at once, and returns how many. */
ALWAYS_INLINE u32 read_digits(const u8 *at, u64 *value) {
  const u64 ones = 0x0101010101010101;
  u64 digits = load_u64(at) ^ '0' * ones;
  u64 others = (digits | (digits + (0x80 - 10) * ones)) & 0x80 * ones;
  u32 count = others ? __builtin_ctzll(others) / 8 : 8;
  /* In two steps, since it may be by all 64 bits. Then neighbouring lanes merge, three times. */
  digits = digits << 4 * (8 - count) << 4 * (8 - count);
  digits = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
  digits = (digits * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
  *value = digits * (10000ULL << 32 | 1) >> 32;
  return count;
}

/* Returns where it stopped, or nullptr. The caller must check that the cell ends there. */
ALWAYS_INLINE const u8 *parse_short_number(const u8 *at, int decimal, ShortNumber *number) {
  static const u32 POWERS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
  number->is_negative = *at == '-';
  number->divisor = 1;
  at += number->is_negative;
  u32 count = read_digits(at, &number->digits);
  if (!count) return nullptr;
  at += count;
  bool has_fraction = *at == decimal;
  if (!has_fraction && count < 8) return at;

  u64 rest;
  u32 more = read_digits(at += has_fraction, &rest);
  number->digits = number->digits * POWERS[more] + rest;
  if (has_fraction) number->divisor = POWERS[more];
  return count + more <= MAX_EXACT_DIGITS ? at + more : nullptr;
}
