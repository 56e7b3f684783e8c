/* Sorts values into bins, to count them or to colour them. */
#include <math.h>

#include "plot/plot.h"

/* How many edges are at or below the value. Noisy data would defeat a search with branches. */
ALWAYS_INLINE size_t bin_of(double value, Doubles edges) {
  size_t first = 0;
  for (size_t bins = edges.count + 1; bins > 1; bins -= bins / 2)
    first += (edges.at[first + bins / 2 - 1] <= value) * (bins / 2);
  return first;
}

void count_bins(Doubles values, Doubles edges, double *counts) {
  for (size_t i = 0; i < values.count; i++)
    if (isfinite(values.at[i])) counts[bin_of(values.at[i], edges)]++;
}

static u32 colour_of(const double *values, size_t channels, Doubles edges, const u32 *palette) {
  u32 colour = channels == 3 ? 0xFF000000 : 0;
  for (size_t channel = 0; channel < channels; channel++) {
    double value = values[channel];
    if (!isfinite(value)) return is_hidden(value) ? 0 : palette[edges.count + 1 + mark_of(value)];
    colour |= (u32)bin_of(value, edges) << 8 * channel;
  }
  return channels == 1 ? palette[colour] : colour;
}

void paint_pixels(Doubles values, size_t channels, Doubles edges, const u32 *palette, u32 *pixels) {
  for (size_t i = 0; i < values.count; i += channels)
    *pixels++ = colour_of(values.at + i, channels, edges, palette);
}
