/* What the text of one cell means. */
#include "formats/text/numbers.h"

#include "formats/text/cells.h"
#include "formats/text/libraries.h"

constexpr int MAX_FORTRAN_BYTES = 64;

bool read_double(Text text, u8 decimal, double *value) {
  const u8 *end = text.data + text.size;
  const u8 *stop = text.size ? parse_double(text.data, end, decimal, value) : nullptr;
  if (!stop || stop == end) return stop;
  /* fast_float's own Fortran mode would also read 2024-01 as 202.4. */
  u8 copy[MAX_FORTRAN_BYTES];
  if ((*stop | 0x20) != 'd' || text.size > sizeof copy) return false;
  memcpy(copy, text.data, text.size);
  copy[stop - text.data] = 'e';
  return parse_double(copy, copy + text.size, decimal, value) == copy + text.size;
}

const char *number_for_word(Text text) {
  if (find_word(text, "NA\0N/A\0n/a\0#N/A\0<NA>\0NULL\0null\0") >= 0) return "nan";
  if (find_word(text, "True\0TRUE\0true\0") >= 0) return "1";
  return find_word(text, "False\0FALSE\0false\0") >= 0 ? "0" : nullptr;
}

bool read_complex(Text text, double *real, double *imaginary) {
  if (!starts_with(text, BYTES("("))) return false;
  const u8 *end = text.data + text.size, *at = parse_double(text.data + 1, end, '.', real);
  if (!at || at == end || !is_among(*at, "+-")) return false;
  /* np.loadtxt takes (1+-2j) too. */
  at = parse_double(at + starts_with((Bytes){at, end - at}, BYTES("+-")), end, '.', imaginary);
  return at && bytes_equal((Bytes){at, end - at}, BYTES("j)"));
}

static Text without_sign(Text text) {
  return bytes_from(text, text.size && (*text.data == '-' || *text.data == '+'));
}

static size_t count_digits(Text text) {
  size_t count = 0;
  while (count < text.size && is_digit(text.data[count])) count++;
  return count;
}

/* The size of the thousands separator that starts `text`, or 0. */
static size_t separator_size(Text text, u8 decimal) {
  if (text.size && *text.data != decimal && is_among(*text.data, ",.' ")) return 1;
  if (starts_with(text, BYTES("\u00a0"))) return 2;
  return starts_with(text, BYTES("\u202f")) || starts_with(text, BYTES("\u2019")) ? 3 : 0;
}

bool is_grouped(Text text, u8 decimal, Buffer *plain) {
  Text digits = without_sign(text);
  size_t leading = count_digits(digits);
  if (leading < 1 || leading > 3 || *digits.data == '0') return false;
  Text rest = bytes_from(digits, leading);
  Bytes separator = {rest.data, separator_size(rest, decimal)};
  if (!separator.size) return false;
  if (plain) append(plain, (Bytes){text.data, rest.data - text.data});
  for (; starts_with(rest, separator); rest = bytes_from(rest, 3)) {
    rest = bytes_from(rest, separator.size);
    if (count_digits(rest) != 3) return false;
    if (plain) append(plain, (Bytes){rest.data, 3});
  }
  if (plain) append(plain, rest);
  return !rest.size ||
         (*rest.data == decimal && count_digits(bytes_from(rest, 1)) == rest.size - 1);
}

bool is_numeral(Text text) {
  double value;
  return read_double(text, '.', &value) || read_complex(text, &value, &value) ||
         is_grouped(text, '.', nullptr) || is_grouped(text, ',', nullptr) ||
         (read_double(text, ',', &value) && is_digit(text.data[text.size - 1]));
}

/* Past ASCII: Latin-1's signs, and punctuation, currency and mathematical symbols. */
static bool is_non_letter(u32 code) {
  return code < 0x80 ? !is_letter((int)code) : code < 0xB5 || code >> 10 == 0x2000 >> 10;
}

bool resembles_number(Text text) {
  const char *missing =
      "NA\0na\0N/A\0N/a\0n/a\0N.A.\0n.a.\0<NA>\0NaT\0\\N\0null\0Null\0NULL\0None\0none\0"
      ".\0?\0-\0--\0---\0\u2013\0\u2014\0\u221e\0-\u221e\0";
  if (find_word(text, missing) >= 0) return true;
  if (text.size > 1 && *text.data == '#') return true;
  while (text.size) {
    u32 code = next_code_point(&text);
    bool is_fullwidth_digit = code >= 0xFF10 && code <= 0xFF19;
    if (is_fullwidth_digit || is_digit((int)code)) return true;
    if (!is_non_letter(code)) return false;
  }
  return false;
}

static bool has_letter(Text text) {
  while (text.size) {
    if (!is_non_letter(next_code_point(&text))) return true;
  }
  return false;
}

bool may_be_damaged_number(Text text, bool splits_at_spaces) {
  const char *separators = splits_at_spaces ? " ()]'=:" : "()]'=:";
  for (size_t start = 0, end = 0; start < text.size; start = ++end) {
    /* A bracket after a letter is a subscript, as in pos[0]. */
    while (end < text.size && text.data[end] == '[') start = ++end;
    while (end < text.size && !is_among(text.data[end], separators)) end++;
    if (end > start && is_numeral((Text){text.data + start, end - start})) return true;
  }
  return text.size && !has_letter(text);
}

bool is_inexact_integer(Text number) {
  Text digits = without_sign(number);
  if (count_digits(digits) < digits.size) return false;
  u32 limbs[1024 / 32] = {}, used = 1;
  for (size_t i = 0; i < digits.size; i++) {
    u64 carry = digits.data[i] - '0';
    for (u32 limb = 0; limb < used; limb++, carry >>= 32)
      limbs[limb] = (u32)(carry += 10ULL * limbs[limb]);
    if (carry && used == COUNT_OF(limbs)) return true;
    if (carry) limbs[used++] = (u32)carry;
  }
  u32 lowest = 0;
  while (!limbs[lowest]) lowest++;
  return 32 * (used - lowest) - __builtin_clz(limbs[used - 1]) - __builtin_ctz(limbs[lowest]) > 53;
}

Wholeness read_magnitude(Text number, u64 *magnitude) {
  Text digits = without_sign(number);
  if (is_letter(*digits.data)) return WHOLE_TOO_LARGE; /* infinity */
  size_t size = 0;
  while (size < digits.size && !is_letter(digits.data[size])) size++;

  /* How many digits stand before the point, once the exponent has moved it. */
  i64 places = (i64)count_digits(digits);
  if (size < digits.size) {
    Text exponent = without_sign(bytes_from(digits, size + 1));
    u64 shift;
    next_decimal(&exponent, &shift);
    places += (i64)MIN(shift, 1ULL << 40) * (digits.data[size + 1] == '-' ? -1 : 1);
  }

  u64 value = 0;
  for (size_t i = 0; i < size || (places > 0 && value); i++) {
    int digit = i < size ? digits.data[i] : '0';
    if (!is_digit(digit)) continue;
    if (places-- <= 0) {
      if (digit != '0') return NOT_WHOLE;
    } else if (value > UINT64_MAX / 10 || ckd_add(&value, value * 10, digit - '0')) {
      return WHOLE_TOO_LARGE;
    }
  }
  *magnitude = value;
  return WHOLE;
}
