/* Statistics, for js/wasm/summary.js. JS keeps the state between calls, as bytes,
 * so any number of jobs can be under way and there is nothing to free. */
#include <math.h>

#include "analysis/numbers.h"
#include "analysis/summary.h"
#include "base/message.h"

static Summary *take_summaries(size_t *count) {
  Bytes bytes = take_bytes();
  *count = bytes.size / sizeof(Summary);
  return memcpy(scratch(bytes.size), bytes.data, bytes.size);
}

ENTRY(summary_size) { put_size(sizeof(Summary)); }

/* Takes as many runs of items as summaries. */
ENTRY(summarize) {
  size_t count;
  Summary *summaries = take_summaries(&count);
  Dtype dtype = take_dtype();
  Bytes items = take_bytes(), hidden = take_bytes();
  add_runs(summaries, items.size / dtype.item_size / count, &dtype, items,
           hidden.size ? hidden.data : nullptr);
  put_bytes((Bytes){(const u8 *)summaries, count * sizeof *summaries});
}

/* In the order of FIGURES in js/wasm/summary.js. */
typedef struct {
  double count, finite, nan, inf, zeros;
  union {
    double rounded;
    u64 exact; /* for a 64-bit integer */
  } min, max;
  double mean, std;
} Figures;

static Figures figures_of(const Summary *s, Type type) {
  Figures figures = {(double)(s->finite + s->nan + s->inf),
                     (double)s->finite,
                     (double)s->nan,
                     (double)s->inf,
                     (double)s->zeros,
                     {s->finite ? s->min : NAN},
                     {s->finite ? s->max : NAN},
                     s->finite ? mean_of(s) : NAN,
                     s->finite ? deviation_of(s) : NAN};
  if (is_wide_integer(type)) {
    figures.min.exact = s->finite ? flip_key(type, s->min_key) : 0;
    figures.max.exact = s->finite ? flip_key(type, s->max_key) : 0;
  }
  return figures;
}

ENTRY(summary_figures) {
  size_t count;
  const Summary *summaries = take_summaries(&count);
  Type type = take_dtype().type;
  Figures *figures = NEW_ARRAY(Figures, count);
  for (size_t i = 0; i < count; i++) figures[i] = figures_of(&summaries[i], type);
  put_bytes((Bytes){(const u8 *)figures, count * sizeof *figures});
}
