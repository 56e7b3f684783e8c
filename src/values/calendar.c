#include "values/calendar.h"

#include <math.h>

/* Holds any tick count times any multiple, and a day in attoseconds. */
typedef __int128 Wide;

constexpr int MILLISECONDS_PER_DAY = 86400000;

static const char UNIT_NAMES[] =
    "generic time units\0years\0months\0weeks\0days\0hours\0minutes\0seconds\0"
    "milliseconds\0microseconds\0nanoseconds\0picoseconds\0femtoseconds\0attoseconds\0";

typedef struct {
  Wide year;
  int month, day; /* from 0 */
} Date;

static Wide floor_divide(Wide a, Wide b) { return a / b - (a % b < 0); }

/* Whole eras are set aside, which leaves counts that fit 64 bits. */
static Date date_of(Wide days) {
  Wide era = floor_divide(days, DAYS_PER_ERA);
  i64 day = (i64)(days - era * DAYS_PER_ERA), month = month_of(day);
  return (Date){1970 + era * 400 + month / 12, (int)(month % 12), (int)(day - first_day_of(month))};
}

static Wide days_to_month(Wide months) {
  return months / MONTHS_PER_ERA * DAYS_PER_ERA + first_day_of((i64)(months % MONTHS_PER_ERA));
}

/* 1 for a day and anything longer. */
static Wide units_per_day(TimeUnit unit) {
  Wide count = 1;
  for (TimeUnit step = UNIT_HOUR; step <= unit; step++)
    count *= step == UNIT_HOUR ? 24 : step <= UNIT_SECOND ? 60 : 1000;
  return count;
}

static Wide days_of(TimeUnit unit, Wide units) {
  if (unit == UNIT_GENERIC) fail(ERROR_FORMAT, "a datetime64 with no unit can only be NaT");
  if (unit <= UNIT_MONTH) return days_to_month(unit == UNIT_YEAR ? units * 12 : units);
  return unit == UNIT_WEEK ? units * 7 : floor_divide(units, units_per_day(unit));
}

static void append_digits(Buffer *out, Wide value, int min_digits) {
  if (value < 0) {
    append_byte(out, '-');
    append_digits(out, -value, min_digits - 1);
    return;
  }
  if (value >= 10 || min_digits > 1) append_digits(out, value / 10, min_digits - 1);
  append_byte(out, '0' + (int)(value % 10));
}

static void append_part(Buffer *out, char separator, u64 value, int digits) {
  u8 *part = extend(out, 1 + digits);
  *part = separator;
  for (; digits > 0; digits--, value /= 10) part[digits] = '0' + value % 10;
}

void append_datetime(Buffer *out, const Dtype *dtype, i64 ticks) {
  if (ticks == NOT_A_TIME) {
    append(out, BYTES("NaT"));
    return;
  }
  TimeUnit unit = dtype->unit;
  Wide units = (Wide)ticks * dtype->multiple, days = days_of(unit, units);
  Date date = date_of(days);
  append_digits(out, date.year, 4);
  if (unit >= UNIT_MONTH) append_part(out, '-', date.month + 1, 2);
  if (unit >= UNIT_WEEK) append_part(out, '-', date.day + 1, 2);

  Wide rest = units - days * units_per_day(unit);
  for (TimeUnit part = UNIT_HOUR; part <= unit && part <= UNIT_SECOND; part++) {
    Wide size = units_per_day(unit) / units_per_day(part);
    append_part(out, part == UNIT_HOUR ? 'T' : ':', rest / size, 2);
    rest %= size;
  }
  if (unit > UNIT_SECOND) append_part(out, '.', rest, 3 * (int)(unit - UNIT_SECOND));
}

void append_timedelta(Buffer *out, const Dtype *dtype, i64 ticks) {
  if (ticks == NOT_A_TIME) {
    append(out, BYTES("NaT"));
    return;
  }
  append_digits(out, (Wide)ticks * dtype->multiple, 1);
  append_format(out, " %s", word_at(UNIT_NAMES, dtype->unit));
}

double milliseconds_of(const Dtype *dtype, i64 ticks) {
  if (ticks == NOT_A_TIME) return NAN;
  TimeUnit unit = dtype->unit;
  Wide units = (Wide)ticks * dtype->multiple;
  bool is_date = dtype->type == TYPE_DATETIME;
  if (unit > UNIT_MILLISECOND) {
    Wide per_millisecond = units_per_day(unit) / MILLISECONDS_PER_DAY;
    return is_date ? (double)floor_divide(units, per_millisecond)
                   : (double)units / (double)per_millisecond;
  }
  if (!is_date && unit <= UNIT_MONTH)
    fail(ERROR_UNSUPPORTED, "%s have no fixed length in milliseconds", word_at(UNIT_NAMES, unit));
  if (unit < UNIT_DAY) units = days_of(unit, units);
  Wide unit_length = MILLISECONDS_PER_DAY / units_per_day(unit);
  return (double)units * (double)unit_length;
}
