/* What the dates and durations of Python's datetime module and of pandas pickle as. */
#include "formats/pickle/pickle.h"
#include "values/calendar.h"

static const char MODULES[] =
    "datetime\0pandas._libs.tslibs.timestamps\0pandas._libs.tslibs.timedeltas\0"
    "pandas._libs.tslibs.nattype\0";

enum { DATE, DATETIME, TIMEDELTA, PANDAS_TIMESTAMP, PANDAS_TIMEDELTA, PANDAS_NAT, OLD_PANDAS_NAT };
static const char NAMES[] =
    "date\0datetime\0timedelta\0_unpickle_timestamp\0_timedelta_unpickle\0_nat_unpickle\0"
    "__nat_unpickle\0";

constexpr u8 FOLD_BIT = 0x80;

/* The year is counted from March, which puts the leap day last. */
static int days_since_1970(int year, int month, int day) {
  if (month < 3) year--, month += 12;
  return year * 365 + year / 4 - year / 100 + year / 400 + (153 * month - 457) / 5 + day - 719469;
}

/* Big-endian: year (2 bytes), month and day; then hour, minute, second and microsecond (3). */
static bool read_calendar(const Value *args, bool has_clock, PickledTime *time) {
  const Value *state = items_of(args)[0];
  if (state->kind != VALUE_BYTES && state->kind != VALUE_PY2_STRING) return false;
  if (state->bytes.size != (has_clock ? 10 : 4)) return false;
  const u8 *at = state->bytes.data;
  time->ticks = days_since_1970(at[0] << 8 | at[1], at[2] & ~FOLD_BIT, at[3]);
  if (!has_clock) {
    time->dtype.unit = UNIT_DAY;
    return true;
  }
  i64 seconds = ((time->ticks * 24 + at[4]) * 60 + at[5]) * 60 + at[6];
  time->ticks = seconds * 1000000 + (at[7] << 16 | at[8] << 8 | at[9]);
  time->fold = at[2] & FOLD_BIT;
  if (is_tuple(args, 2)) time->zone = items_of(args)[1];
  return true;
}

/* (days, seconds, microseconds). The longest do not fit NumPy's type, and so stay as they are. */
static bool read_duration(const Value *args, PickledTime *time) {
  static const int RATIOS[] = {0, 86400, 1000000};
  static const i64 MAX_SECONDS = INT64_MAX / 1000000 - 86400LL * 1000;
  for (int i = 0; i < 3; i++) {
    i64 part;
    if (!is_tuple(args, 3) || !read_integer(items_of(args)[i], &part) || part != (i32)part ||
        time->ticks > MAX_SECONDS || time->ticks < -MAX_SECONDS)
      return false;
    time->ticks = time->ticks * RATIOS[i] + part;
  }
  return true;
}

/* (ticks, ..., unit). The ticks of a timestamp are in UTC, and pandas numbers units as we do. */
static bool read_pandas_time(const Value *args, size_t count, PickledTime *time) {
  i64 unit = UNIT_NANOSECOND;
  if (is_tuple(args, count)) (void)read_integer(items_of(args)[count - 1], &unit);
  time->dtype.unit = unit;
  return unit >= UNIT_SECOND && unit <= UNIT_NANOSECOND &&
         read_integer(items_of(args)[0], &time->ticks);
}

bool read_pickled_time(const Call *call, PickledTime *time) {
  const Value *args = call->parts[PART_ARGS];
  int class = find_global(call->parts[PART_CLASS], MODULES, NAMES);
  if (class < 0 || !is_tuple(args, 1)) return false;
  bool is_duration = class == TIMEDELTA || class == PANDAS_TIMEDELTA;
  *time = (PickledTime){.dtype = simple_dtype(is_duration ? TYPE_TIMEDELTA : TYPE_DATETIME)};
  time->dtype.unit = UNIT_MICROSECOND;
  if (class <= DATETIME) return read_calendar(args, class == DATETIME, time);
  if (class == TIMEDELTA) return read_duration(args, time);
  if (class < PANDAS_NAT) return read_pandas_time(args, is_duration ? 2 : 4, time);
  time->ticks = NOT_A_TIME;
  return true;
}
