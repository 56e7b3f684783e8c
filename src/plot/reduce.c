/* Makes fewer numbers of many: cells, parts of complex numbers, and ranges. */
#include <math.h>

#include "base/memory.h"
#include "plot/plot.h"

typedef struct {
  double mean, low, high;
} Cell;

static size_t pool_size(PooledAxis axis, size_t first) {
  return MIN(axis.pool, axis.count - first);
}

static Cell pool_cell(const double *corner, size_t rows, size_t row_stride, size_t columns,
                      size_t column_stride) {
  Cell cell = {0, INFINITY, -INFINITY};
  /* Weighting each value keeps a sum of large ones finite. */
  double weight = 1 / ((double)rows * (double)columns), non_finite = 0;
  size_t hidden = 0;
  for (size_t row = 0; row < rows; row++) {
    for (size_t column = 0; column < columns; column++) {
      double value = corner[row * row_stride + column * column_stride];
      if (isfinite(value)) {
        cell.mean += weight * value;
        cell.low = MIN(cell.low, value);
        cell.high = MAX(cell.high, value);
      } else if (is_hidden(value)) {
        hidden++;
      } else if (!isnan(non_finite)) {
        non_finite = value;
      }
    }
  }
  if (cell.low > cell.high) return (Cell){non_finite != 0 ? non_finite : *corner, NAN, NAN};
  if (hidden) cell.mean /= 1 - weight * (double)hidden;
  cell.mean = non_finite != 0 ? non_finite : MAX(cell.low, MIN(cell.mean, cell.high));
  return cell;
}

void pool_cells(const double *values, const PooledAxis axes[GRID_RANK], double *mean, double *low,
                double *high) {
  PooledAxis images = axes[0], rows = axes[1], columns = axes[2], channels = axes[3];
  for (size_t image = 0; image < images.count; image++) {
    for (size_t row = 0; row < rows.count; row += rows.pool) {
      const double *line = values + image * images.stride + row * rows.stride;
      for (size_t column = 0; column < columns.count; column += columns.pool) {
        for (size_t channel = 0; channel < channels.count; channel++) {
          Cell cell = pool_cell(line + column * columns.stride + channel * channels.stride,
                                pool_size(rows, row), rows.stride, pool_size(columns, column),
                                columns.stride);
          *mean++ = cell.mean;
          *low++ = cell.low;
          *high++ = cell.high;
        }
      }
    }
  }
}

void take_part(Doubles pairs, ComplexPart part, double *to) {
  for (size_t i = 0; i < pairs.count / 2; i++) {
    double re = pairs.at[2 * i], im = pairs.at[2 * i + 1];
    to[i] = part == PART_MAGNITUDE ? hypot(re, im)
            : part == PART_PHASE   ? atan2(im, re)
            : part == PART_REAL    ? re
                                   : im;
  }
}

/* The value that would be at `rank` if they were sorted. Reorders them. The pivots are scattered,
 * so that ordered data takes linear time too. */
static double select_rank(double *values, size_t count, ptrdiff_t rank) {
  u32 seed = 1;
  for (ptrdiff_t first = 0, last = (ptrdiff_t)count - 1; first < last;) {
    seed = seed * 1664525 + 1013904223;
    double pivot = values[first + (ptrdiff_t)((u64)seed * (last - first + 1) >> 32)];
    ptrdiff_t up = first, down = last;
    while (up <= down) {
      while (values[up] < pivot) up++;
      while (values[down] > pivot) down--;
      if (up > down) break;
      double held = values[up];
      values[up++] = values[down];
      values[down--] = held;
    }
    if (down < rank) first = up;
    if (rank < up) last = down;
  }
  return values[rank];
}

Extent find_extent(Doubles values, double trim) {
  Extent extent = {.min = INFINITY, .max = -INFINITY, .min_positive = INFINITY};
  double *finite = scratch(sizeof(double) * (u64)values.count);
  size_t count = 0;
  for (size_t i = 0; i < values.count; i++) {
    double value = values.at[i];
    if (!isfinite(value)) {
      extent.has_non_finite |= !is_hidden(value);
      continue;
    }
    finite[count++] = value;
    extent.min = MIN(extent.min, value);
    extent.max = MAX(extent.max, value);
    if (value > 0) extent.min_positive = MIN(extent.min_positive, value);
  }
  ptrdiff_t cut = (ptrdiff_t)ceil(trim * (double)count);
  bool trims = cut > 0 && 2 * (size_t)cut < count;
  extent.trimmed_min = trims ? select_rank(finite, count, cut) : extent.min;
  extent.trimmed_max = trims ? select_rank(finite, count, (ptrdiff_t)count - 1 - cut) : extent.max;
  return extent;
}
