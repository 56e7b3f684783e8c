/* Dates and durations as text, and as the milliseconds that JS counts. */
#pragma once

#include "kernels/times.h"

/* ISO 8601 to the dtype's precision, as np.datetime_as_string gives it. */
void append_datetime(Buffer *out, const Dtype *dtype, i64 ticks);
/* '90 seconds', as str() gives it. */
void append_timedelta(Buffer *out, const Dtype *dtype, i64 ticks);

/* A date rounds down, and a duration keeps its fraction. NaT gives NaN. */
double milliseconds_of(const Dtype *dtype, i64 ticks);
