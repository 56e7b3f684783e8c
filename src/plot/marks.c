/* Values that have no place on a scale: NaN, Inf, and those that a mask hides. */
#include "plot/plot.h"

void hide_values(double *values, Bytes mask) {
  const u64 hidden = HIDDEN_BITS;
  for (size_t i = 0; i < mask.size; i++)
    if (mask.data[i]) memcpy(values + i, &hidden, sizeof hidden);
}

size_t find_marks(Doubles values, Mark mark, size_t limit, double *positions) {
  size_t count = 0;
  for (size_t i = 0; i < values.count && count < limit; i++)
    if (mark_of(values.at[i]) == mark) positions[count++] = (double)i;
  return count;
}
