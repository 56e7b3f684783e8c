#include "kernels/times.h"

#include <math.h>

#include "kernels/kernels.h"

typedef struct {
  u64 times, over;
} Ratio;

static i64 floor_divide(i64 a, i64 b) { return a / b - (a % b < 0); }

/* Multiplies one side of a ratio, and keeps it in lowest terms. UINT64_MAX stands for too much. */
static void grow(u64 *side, u64 *other, u64 factor) {
  u64 common = factor;
  for (u64 rest = *other, next; rest; common = rest, rest = next) next = common % rest;
  if (*other != UINT64_MAX) *other /= common, factor /= common;
  *side = *side > INT64_MAX / factor ? UINT64_MAX : *side * factor;
}

/* Years and months have their average lengths, as in NumPy's durations. */
static Ratio ratio_of(Tick from, Tick to) {
  static const u32 SECONDS[] = {1, 31556952, 2629746, 604800, 86400, 3600, 60, 1};
  Ratio ratio = {1, 1};
  if (from.unit == UNIT_GENERIC) return ratio;
  grow(&ratio.times, &ratio.over, (u64)SECONDS[MIN(from.unit, UNIT_SECOND)] * from.multiple);
  grow(&ratio.over, &ratio.times, (u64)SECONDS[MIN(to.unit, UNIT_SECOND)] * to.multiple);
  for (u32 unit = UNIT_MILLISECOND; unit <= MAX(from.unit, to.unit); unit++) {
    if (unit > from.unit) grow(&ratio.times, &ratio.over, 1000);
    if (unit > to.unit) grow(&ratio.over, &ratio.times, 1000);
  }
  return ratio;
}

i64 first_day_of(i64 month) {
  /* Years that start in March end with their leap day, and their months repeat every 153 days. */
  constexpr int MONTHS_TO_1970 = 1970 * 12 - 2;
  constexpr int DAYS_TO_1970 = 719468;
  i64 era = floor_divide(month + MONTHS_TO_1970, MONTHS_PER_ERA);
  u32 rest = month + MONTHS_TO_1970 - era * MONTHS_PER_ERA, year = rest / 12;
  u32 day = year * 365 + year / 4 - year / 100 + (rest % 12 * 153 + 2) / 5;
  return era * DAYS_PER_ERA + day - DAYS_TO_1970;
}

i64 month_of(i64 day) {
  i64 month =
      day / DAYS_PER_ERA * MONTHS_PER_ERA + day % DAYS_PER_ERA * MONTHS_PER_ERA / DAYS_PER_ERA;
  for (month++; first_day_of(month) > day;) month--;
  return month;
}

/* Scales a block in place, and then applies `finish`, if any. */
static bool rescale(u8 *block, Tick from, Tick to, i64 (*finish)(i64)) {
  Ratio ratio = ratio_of(from, to);
  /* The margin keeps the calendar's own arithmetic in range. */
  i64 most = (i64)((INT64_MAX >> (finish ? 6 : 0)) / MAX(ratio.times, 1));
  bool fits = true;
  for (u8 *item = block; item < block + 8UL * BLOCK; item += 8) {
    i64 count = (i64)load_u64(item);
    if (count == NOT_A_TIME) continue;
    if (count > most || count < -most) {
      fits = false;
      count = count < 0 ? -INT64_MAX : INT64_MAX;
    } else {
      count = floor_divide(count * (i64)ratio.times, (i64)MIN(ratio.over, INT64_MAX));
      if (finish) count = finish(count);
    }
    memcpy(item, &count, 8);
  }
  return fits;
}

bool cast_times(bool are_dates, void *to, Tick to_tick, const void *from, Tick from_tick) {
  const Tick months = {UNIT_MONTH, 1}, days = {UNIT_DAY, 1};
  bool to_months = to_tick.unit <= UNIT_MONTH, fits = true;
  memcpy(to, from, 8UL * BLOCK);
  if (are_dates && from_tick.unit != UNIT_GENERIC && (from_tick.unit <= UNIT_MONTH) != to_months) {
    fits = rescale(to, from_tick, to_months ? days : months, to_months ? month_of : first_day_of);
    from_tick = to_months ? months : days;
  }
  return rescale(to, from_tick, to_tick, nullptr) && fits;
}

void ticks_to_float64(double *to, const void *from) {
  for (size_t i = 0; i < BLOCK; i++) {
    i64 ticks = (i64)load_u64((const u8 *)from + 8 * i);
    to[i] = ticks == NOT_A_TIME ? NAN : (double)ticks;
  }
}
