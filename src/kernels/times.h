/* Casts of dates and durations, a block at a time. datetime64 counts ticks from 1970-01-01, in the
 * proleptic Gregorian calendar with no leap seconds. */
#pragma once

#include "dtype/dtype.h"

static const i64 NOT_A_TIME = INT64_MIN;

/* The calendar repeats every 400 years. */
constexpr int DAYS_PER_ERA = 146097;
constexpr int MONTHS_PER_ERA = 4800;

/* A length of time, such as 15 minutes. */
typedef struct {
  u32 unit, multiple;
} Tick;

static inline bool is_time(Type type) { return type == TYPE_DATETIME || type == TYPE_TIMEDELTA; }

/* Counts in another tick, rounding down as NumPy does. A count that does not fit becomes the
 * nearest that does, and the result is then false. */
[[nodiscard]] bool cast_times(bool are_dates, void *to, Tick to_tick, const void *from,
                              Tick from_tick);

/* NaT becomes NaN. */
void ticks_to_float64(double *to, const void *from);

/* Both count from January 1970. */
i64 first_day_of(i64 month);
i64 month_of(i64 day);
