/* From values to pixels. Everything here takes doubles, and keeps nothing between calls. */
#pragma once

#include "base/base.h"

typedef struct {
  const double *at;
  size_t count;
} Doubles;

/* Stands for a masked value, which is neither drawn nor counted. It is a NaN with a payload that
 * no arithmetic makes. */
constexpr u64 HIDDEN_BITS = 0x7FFC6D61736B6564;

static inline bool is_hidden(double value) {
  u64 bits;
  memcpy(&bits, &value, sizeof bits);
  return bits == HIDDEN_BITS;
}

/* In the order of MARKERS in js/viewer/scales.js. */
typedef enum { MARK_NAN, MARK_PLUS_INF, MARK_MINUS_INF, MARK_NONE } Mark;

static inline Mark mark_of(double value) {
  if (__builtin_isfinite(value) || is_hidden(value)) return MARK_NONE;
  return __builtin_isnan(value) ? MARK_NAN : value > 0 ? MARK_PLUS_INF : MARK_MINUS_INF;
}

/* marks.c */

/* Hides each value whose byte in `mask` is not zero. */
void hide_values(double *values, Bytes mask);

/* Writes the positions of the first values that have the mark, `limit` at most, and counts them. */
size_t find_marks(Doubles values, Mark mark, size_t limit, double *positions);

/* reduce.c */

/* Image, row, column and channel. */
constexpr int GRID_RANK = 4;

/* `count` values, `stride` apart, of which each `pool` make one cell. */
typedef struct {
  size_t count, stride, pool;
} PooledAxis;

static inline size_t cell_count(PooledAxis axis) {
  return (axis.count + axis.pool - 1) / axis.pool;
}

/* Fills row-major planes with a figure for each cell. `low` and `high` are of its finite values,
 * or NaN if it has none. `mean` is not finite if any value is not, so that none is missed. It is
 * hidden if every value is. */
void pool_cells(const double *values, const PooledAxis axes[GRID_RANK], double *mean, double *low,
                double *high);

/* In the order of PARTS in js/viewer/wasm.js. */
typedef enum { PART_MAGNITUDE, PART_PHASE, PART_REAL, PART_IMAGINARY } ComplexPart;

void take_part(Doubles pairs, ComplexPart part, double *to);

/* Of the finite values. With none, the lower ends are +Inf and the upper ends -Inf. */
typedef struct {
  double min, max, min_positive, trimmed_min, trimmed_max;
  bool has_non_finite;
} Extent;

/* The trimmed ends leave out the fraction `trim` of the values on each side. */
Extent find_extent(Doubles values, double trim);

/* bins.c. The ascending `edges` divide the numbers into edges.count + 1 bins, and each edge belongs
 * to the bin above it. That serves any scale. */

/* Adds each finite value to its bin's count. */
void count_bins(Doubles values, Doubles edges, double *counts);

/* `palette` has a colour for each bin, and then for NaN, +Inf and -Inf. Values of one channel take
 * their bin's colour. With 3 or 4 channels, the numbers of 256 bins are red, green, blue, alpha.
 * A hidden value is transparent. */
void paint_pixels(Doubles values, size_t channels, Doubles edges, const u32 *palette, u32 *pixels);

/* pattern.c. A sparse matrix's entries are numbered as its data is. */

/* The row and column of each of `count` entries. */
typedef struct {
  double *rows, *columns;
  size_t count;
} Entries;

/* The row or column of `count` entries from number `first`, given `pointers` that start at `major`.
 */
void expand_pointers(Doubles pointers, double major, double first, size_t count, double *to);

/* Places the entries of blocks of height by width, but for the first `skipped`. The blocks'
 * positions are counted in blocks. */
void place_blocks(Entries blocks, size_t height, size_t width, size_t skipped, Entries to);

/* Places the entries from number `first` of diagonals that are stored from column 0 to `length`.
 * Some may lie outside the matrix. */
void place_diagonals(Doubles offsets, u64 length, u64 first, Entries to);

/* A window of `length` indices from `start`, in `cells` cells of `cell_size` indices. */
typedef struct {
  double start, length, cell_size;
  size_t cells;
} WindowAxis;

typedef struct {
  WindowAxis rows, columns;
} Window;

/* Adds one to the count of the cell that each entry is in. */
void count_entries(Window window, Entries entries, double *counts);

/* Moves the entries that are at the first index of a cell to the front, with their items, and
 * returns how many there are. Their positions become those of their cells. */
size_t select_entries(Window window, Entries entries, u8 *items, size_t item_size);
