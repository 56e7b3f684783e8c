/* Each block gets two passes while it is in the cache, and blocks are merged by the pairwise update
 * of Chan, Golub and LeVeque. */
#include "analysis/summary.h"

#include <math.h>

#include "analysis/numbers.h"

/* Magnitudes from 2^-SAFE_EXPONENT to 2^SAFE_EXPONENT need no scaling. */
constexpr int SAFE_EXPONENT = 400;

typedef struct {
  double min, max, sum;
  u64 zeros;
} Extent;

ALWAYS_INLINE f64x2 lesser(f64x2 a, f64x2 b) {
  return (f64x2)choose((i32x4)(b < a), (i32x4)b, (i32x4)a);
}

ALWAYS_INLINE f64x2 greater(f64x2 a, f64x2 b) {
  return (f64x2)choose((i32x4)(a < b), (i32x4)b, (i32x4)a);
}

/* If any value is not finite, neither is the sum. */
static Extent measure(const double *values, size_t count) {
  f64x2 min = {INFINITY, INFINITY}, max = -min, sum = {0, 0};
  i64x2 zeros = {0, 0};
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    f64x2 a = *(const f64x2 *)(values + i), b = *(const f64x2 *)(values + i + 2);
    min = lesser(min, lesser(a, b));
    max = greater(max, greater(a, b));
    sum += a + b;
    zeros -= (i64x2)(a == 0) + (i64x2)(b == 0);
  }
  Extent extent = {MIN(min[0], min[1]), MAX(max[0], max[1]), sum[0] + sum[1], zeros[0] + zeros[1]};
  for (; i < count; i++) {
    extent = (Extent){MIN(extent.min, values[i]), MAX(extent.max, values[i]),
                      extent.sum + values[i], extent.zeros + (values[i] == 0)};
  }
  return extent;
}

/* Keeps what each addition rounds away. */
static void add_to_sum(Summary *s, double term) {
  s->sum_error += rounding_of_sum(s->sum, term);
  s->sum += term;
}

static void add_spread(Summary *s, const double *values, size_t count, double sum) {
  double n = (double)count, before = (double)s->finite, centre = sum / n;
  f64x2 firsts = {0, 0}, seconds = {0, 0};
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    f64x2 a = *(const f64x2 *)(values + i) - centre, b = *(const f64x2 *)(values + i + 2) - centre;
    firsts += a + b;
    seconds += a * a + b * b;
  }
  double first = firsts[0] + firsts[1], second = seconds[0] + seconds[1];
  for (; i < count; i++) {
    first += values[i] - centre;
    second += (values[i] - centre) * (values[i] - centre);
  }
  /* `first` corrects for the rounding of `centre`. */
  double step = (centre - s->origin) + first / n - s->offset;
  s->finite += count;
  double share = n / (double)s->finite;
  s->offset += step * share;
  s->squares += MAX(0, second - first * first / n) + step * step * before * share;
}

/* Moves the finite values to the front, and returns how many there are. */
static size_t keep_finite(Summary *s, double *values, size_t count) {
  size_t kept = 0, nan = 0;
  for (size_t i = 0; i < count; i++) {
    double value = values[kept] = values[i];
    kept += fabs(value) < INFINITY;
    nan += isnan(value) != 0;
  }
  s->nan += nan;
  s->inf += count - kept - nan;
  return kept;
}

/* Chooses the unit to suit the extremes. */
static void rescale(Summary *s) {
  int exponent;
  frexp(MAX(-s->min, s->max), &exponent);
  if (exponent > -SAFE_EXPONENT && exponent < SAFE_EXPONENT) exponent = 0;
  int shift = s->exponent - exponent;
  if (!shift) return;
  s->exponent = exponent;
  s->sum = ldexp(s->sum, shift);
  s->sum_error = ldexp(s->sum_error, shift);
  s->origin = ldexp(s->origin, shift);
  s->offset = ldexp(s->offset, shift);
  s->squares = ldexp(s->squares, 2 * shift);
}

static void add_doubles(Summary *s, double *values, size_t count) {
  Extent extent = measure(values, count);
  if (!isfinite(extent.sum)) {
    count = keep_finite(s, values, count);
    if (!count) return;
    extent = measure(values, count);
  }
  s->zeros += extent.zeros;
  s->min = s->finite ? MIN(s->min, extent.min) : extent.min;
  s->max = s->finite ? MAX(s->max, extent.max) : extent.max;
  rescale(s);
  if (s->exponent) {
    for (size_t i = 0; i < count; i++) values[i] = ldexp(values[i], -s->exponent);
    extent = measure(values, count);
  }
  if (!s->finite) s->origin = values[0];
  add_to_sum(s, extent.sum);
  add_spread(s, values, count, extent.sum);
}

/* Subtracts the origin before rounding, so that large values that are close keep their spread. */
static void add_wide_integers(Summary *s, Type type, const u8 *items, size_t count) {
  if (!s->finite) s->min_key = s->max_key = s->origin_key = flip_key(type, load_u64(items));
  double offsets[BLOCK], sum = 0;
  u64 min = s->min_key, max = s->max_key, origin = s->origin_key, zeros = 0, high = 0, low = 0;
  for (size_t i = 0; i < count; i++) {
    u64 bits = load_u64(items + 8 * i), key = flip_key(type, bits);
    min = MIN(min, key);
    max = MAX(max, key);
    zeros += !bits;
    high += key >> 32;
    low += (u32)key;
    i64 offset = (i64)(key - origin);
    bool wrapped = (offset < 0) != (key < origin);
    sum += offsets[i] = wrapped ? (double)key - (double)origin : (double)offset;
  }
  s->min_key = min;
  s->max_key = max;
  s->zeros += zeros;
  s->min = type == TYPE_INT64 ? (double)(i64)flip_key(type, min) : (double)min;
  s->max = type == TYPE_INT64 ? (double)(i64)flip_key(type, max) : (double)max;
  add_to_sum(s, (double)(i64)(high - count * (flip_key(type, 0) >> 32)) * 0x1p32);
  add_to_sum(s, (double)low);
  add_spread(s, offsets, count, sum);
}

/* Moves the items that are not hidden to the front, and returns how many there are. */
static size_t keep_visible(u8 *items, const u8 *hidden, size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    memmove(items + 8 * kept, items + 8 * i, 8);
    kept += !hidden[i];
  }
  return kept;
}

void add_runs(Summary *summaries, size_t run_length, const Dtype *dtype, Bytes items,
              const u8 *hidden) {
  bool is_complex = is_complex_type(dtype->type), is_wide = is_wide_integer(dtype->type);
  size_t total = items.size / dtype->item_size;
  double values[2 * BLOCK];
  for (size_t first = 0; first < total; first += BLOCK) {
    size_t count = MIN(BLOCK, total - first);
    const u8 *block = items.data + first * dtype->item_size;
    if (is_wide)
      memcpy(values, block, 8 * count);
    else
      load_numbers(values, is_complex, dtype, block, count);
    for (size_t i = 0; is_complex && i < count; i++)
      values[i] = magnitude(values[2 * i], values[2 * i + 1]);

    for (size_t i = 0, length; i < count; i += length) {
      Summary *summary = &summaries[(first + i) / run_length];
      length = MIN(count - i, run_length - (first + i) % run_length);
      size_t kept = hidden ? keep_visible((u8 *)(values + i), hidden + first + i, length) : length;
      if (!kept) continue;
      if (is_wide)
        add_wide_integers(summary, dtype->type, (const u8 *)(values + i), kept);
      else
        add_doubles(summary, values + i, kept);
    }
  }
}

double mean_of(const Summary *s) {
  double mean = ldexp((s->sum + s->sum_error) / (double)s->finite, s->exponent);
  return MIN(MAX(mean, s->min), s->max);
}

double deviation_of(const Summary *s) {
  if (s->min == s->max && s->min_key == s->max_key) return 0;
  return ldexp(sqrt(s->squares / (double)s->finite), s->exponent);
}
