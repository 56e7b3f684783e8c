/* Writes numbers, strings and times as the cells of a table. */
#include "formats/text/write.h"

#include "formats/text/libraries.h"
#include "formats/text/names.h"
#include "kernels/strings.h"
#include "values/calendar.h"

#include <math.h>

/* The longest number is -1.2345678901234567e-308, and comes with two more characters at most.
 * Copies have a fixed size, which makes them single instructions, so they may run on by up to SLACK
 * bytes. */
constexpr int MAX_NUMBER_BYTES = 26;
constexpr int SLACK = 32;

/* The digits of a value below 10^8, one a byte and the first lowest. Each step halves the lanes. */
ALWAYS_INLINE u64 spread_digits(u32 value) {
  u64 fours = value / 10000 | (u64)(value % 10000) << 32;
  u64 hundreds = (fours * 10486 >> 20) & 0x7F0000007F;
  u64 twos = hundreds | (fours - hundreds * 100) << 16;
  u64 tens = (twos * 103 >> 10) & 0xF000F000F000F;
  return tens | (twos - tens * 10) << 8;
}

/* Writes a value below 10^8, with leading zeros if `is_padded`. */
ALWAYS_INLINE u8 *write_group(u8 *to, u32 value, bool is_padded) {
  u64 digits = spread_digits(value);
  int zeros = is_padded ? 0 : __builtin_ctzll(digits | 1ULL << 56) / 8;
  digits = (digits | 0x3030303030303030) >> 8 * zeros;
  memcpy(to, &digits, sizeof digits);
  return to + 8 - zeros;
}

static u8 *write_unsigned(u8 *to, u64 value) {
  const u64 group = 100000000;
  if (value < group) return write_group(to, value, false);
  return write_group(write_unsigned(to, value / group), value % group, true);
}

ALWAYS_INLINE void copy_digits(u8 *to, const u8 *from) {
  memcpy(to, from, 16);
  to[16] = from[16];
}

/* In the notation of Python's repr, but with ".0" only if `keeps_point`. */
static u8 *write_double(u8 *to, double value, u8 delimiter, bool keeps_point) {
  if (isnan(value)) return (u8 *)memcpy(to, "nan", 4) + 3;
  *to = '-';
  to += signbit(value) != 0;
  value = fabs(value);
  if (isinf(value)) return (u8 *)memcpy(to, "inf", 4) + 3;
  if (value < 1e16 && value == trunc(value))
    return (u8 *)memcpy(write_unsigned(to, (u64)value), ".0", 2) + (keeps_point ? 2 : 0);

  int exponent;
  u8 digits[48] = {};
  int count = (int)(write_unsigned(digits, shortest_digits(value, &exponent)) - digits);
  int point = count + exponent;
  if (point > -4 && point <= 0) {
    memcpy(to, "0.000000", 8);
    copy_digits(to + 2 - point, digits);
    return to + 2 - point + count;
  }
  bool is_fixed = point > 0 && exponent < 0;
  int leading = is_fixed ? point : 1;
  copy_digits(to, digits);
  to[leading] = '.';
  copy_digits(to + leading + 1, digits + leading);
  to += count + (count > leading);
  /* Between semicolons, 1.234 would be taken for a number that may have a thousands separator. */
  if (is_fixed && delimiter == ';' && exponent == -3 && point <= 3) *to++ = '0';
  if (is_fixed) return to;

  int power = point > 0 ? point - 1 : 1 - point;
  *to++ = 'e';
  *to++ = point > 0 ? '+' : '-';
  if (power < 10) *to++ = '0';
  return write_unsigned(to, power);
}

static u8 *write_complex(u8 *to, double real, double imaginary) {
  *to++ = '(';
  to = write_double(to, real, 0, false);
  if (isnan(imaginary) || !signbit(imaginary)) *to++ = '+';
  return (u8 *)memcpy(write_double(to, imaginary, 0, false), "j)", 2) + 2;
}

/* Moves on to the next cell, and returns what ends this one. */
ALWAYS_INLINE u8 end_cell(Sheet *sheet) {
  if (++sheet->column < sheet->width) return sheet->delimiter;
  sheet->column = 0;
  sheet->row++;
  return '\n';
}

static void append_numbers(Buffer *out, Sheet *shared, const Run *run) {
  /* A copy can stay in registers, which a store of a byte might otherwise change. */
  Sheet sheet = *shared;
  Type type = run->dtype.type;
  u64 size = run->count * run->dtype.item_size;
  u8 *to = extend(out, size / 8 * MAX_NUMBER_BYTES + SLACK);
  for (const u8 *from = run->items, *end = from + size; from < end; from += 8) {
    if (type == TYPE_FLOAT64) {
      to = write_double(to, load_double(from), sheet.delimiter, sheet.keeps_points);
    } else if (type == TYPE_COMPLEX128) {
      to = write_complex(to, load_double(from), load_double(from + 8));
      from += 8;
    } else {
      u64 value = load_u64(from);
      bool is_negative = type == TYPE_INT64 && value >> 63;
      *to = '-';
      to = write_unsigned(to + is_negative, is_negative ? -value : value);
    }
    *to++ = end_cell(&sheet);
  }
  out->size = to - out->data;
  *shared = sheet;
}

/* The UTF-8 of a U or S item. It may be in `spare`. */
static Text text_of_string(Bytes item, Type type, const Sheet *sheet, Buffer *spare) {
  Text text = trim_nuls(item, type == TYPE_UNICODE ? 4 : 1);
  u32 seen = type == TYPE_UNICODE ? 0 : BAD_CODE_POINT;
  if (type == TYPE_UNICODE) {
    u8 *start = extend(spare, text.size), *to = start;
    for (size_t at = 0; at < text.size; at += 4) {
      u32 code = load_u32(text.data + at);
      seen |= code;
      /* A surrogate stands in for what is no code point, and is refused below. */
      to = encode_utf8(to, code > MAX_CODE_POINT ? 0xD800 : code);
    }
    text = (Text){start, to - start};
  }
  /* pandas would cut a cell short at a NUL. */
  if ((seen >= 0xD800 && !is_utf8(text)) || memchr(text.data, 0, text.size))
    fail(ERROR_RANGE, "the string %s in row %llu has a NUL or is not valid UTF-8", quoted(text),
         sheet->row);
  return text;
}

/* As '90 seconds'. pandas has no word for weeks, so those become days. */
static void append_duration(Buffer *out, Dtype dtype, i64 ticks, u8 delimiter) {
  if (dtype.unit == UNIT_WEEK && dtype.multiple <= UINT32_MAX / 7) {
    dtype.unit = UNIT_DAY;
    dtype.multiple *= 7;
  }
  if (delimiter == ' ') append_byte(out, '"');
  append_timedelta(out, &dtype, ticks);
  if (delimiter == ' ') append_byte(out, '"');
}

static void append_texts(Buffer *out, Sheet *sheet, const Run *run, Buffer *spare) {
  const Dtype *dtype = &run->dtype;
  for (u64 i = 0; i < run->count; i++) {
    Bytes item = {run->items + i * dtype->item_size, dtype->item_size};
    spare->size = 0;
    if (dtype->type == TYPE_DATETIME)
      append_datetime(out, dtype, (i64)load_u64(item.data));
    else if (dtype->type == TYPE_TIMEDELTA)
      append_duration(out, *dtype, (i64)load_u64(item.data), sheet->delimiter);
    else
      append_string(out, text_of_string(item, dtype->type, sheet, spare), sheet->delimiter);
    append_byte(out, end_cell(sheet));
  }
}

/* Whether a reader could take the first row for pandas' header 0,1,2. See header.c. */
static bool seems_header(const Sheet *sheet, const Run *run) {
  Kind kind = kind_of(&run->dtype);
  if (kind != KIND_FLOAT && (kind != KIND_INTEGER || !sheet->is_csv)) return false;
  u64 count = 0;
  for (; count < MIN(sheet->width, run->count); count++) {
    double real = (double)count;
    if (load_u64(run->items + 8 * count) != (kind == KIND_FLOAT ? load_u64(&real) : count)) break;
  }
  return count == MIN(sheet->width, run->count);
}

Bytes format_cells(Sheet *sheet, Run *runs, u32 run_count, u64 turns) {
  Buffer out = {}, spare = {};
  /* The first cell becomes 0.0, or 00 where np.loadtxt may be asked for integers. */
  if (sheet->may_seem_header && seems_header(sheet, runs))
    append(&out, runs->dtype.type == TYPE_FLOAT64 ? BYTES("0.") : BYTES("0"));
  for (; turns > 0; turns--) {
    for (Run *run = runs; run < runs + run_count; run++) {
      if (kind_of(&run->dtype) <= KIND_COMPLEX)
        append_numbers(&out, sheet, run);
      else
        append_texts(&out, sheet, run, &spare);
      run->items += run->count * run->dtype.item_size;
    }
  }
  return contents(&out);
}
