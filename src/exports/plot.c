/* The viewer's loops, for js/viewer/wasm.js. */
#include "plot/plot.h"

#include "base/memory.h"
#include "base/message.h"
#include "codecs/crc32.h"

static Doubles take_doubles() {
  Bytes bytes = take_bytes();
  return (Doubles){(const double *)bytes.data, bytes.size / sizeof(double)};
}

/* Zeroed room for a result, which is put already. */
static void *put_room(size_t count, size_t item_size) {
  u8 *room = scratch_zeroed((u64)count * item_size);
  put_bytes((Bytes){room, count * item_size});
  return room;
}

static double *put_doubles(size_t count) { return put_room(count, sizeof(double)); }

ENTRY(pool) {
  Doubles values = take_doubles();
  PooledAxis axes[GRID_RANK];
  size_t cells = 1;
  for (PooledAxis *axis = axes; axis < axes + GRID_RANK; axis++) {
    axis->count = take_size();
    axis->stride = take_size();
    axis->pool = take_size();
    cells *= cell_count(*axis);
  }
  double *mean = put_doubles(cells), *low = put_doubles(cells), *high = put_doubles(cells);
  pool_cells(values.at, axes, mean, low, high);
}

ENTRY(complex_part) {
  Doubles pairs = take_doubles();
  take_part(pairs, take_size(), put_doubles(pairs.count / 2));
}

ENTRY(extent) {
  Doubles values = take_doubles();
  Extent extent = find_extent(values, take_number());
  put_number(extent.min);
  put_number(extent.max);
  put_number(extent.min_positive);
  put_number(extent.trimmed_min);
  put_number(extent.trimmed_max);
  put_number(extent.has_non_finite);
}

/* Takes numbers, and puts a copy of them that is still to be changed. */
static double *pass_doubles() {
  Doubles taken = take_doubles();
  return memcpy(put_doubles(taken.count), taken.at, taken.count * sizeof(double));
}

ENTRY(histogram) {
  Doubles values = take_doubles(), edges = take_doubles();
  count_bins(values, edges, pass_doubles());
}

ENTRY(paint) {
  Doubles values = take_doubles(), edges = take_doubles();
  const u32 *palette = (const u32 *)take_bytes().data;
  size_t channels = take_size();
  paint_pixels(values, channels, edges, palette, put_room(values.count / channels, sizeof(u32)));
}

ENTRY(hide) {
  double *values = pass_doubles();
  hide_values(values, take_bytes());
}

ENTRY(marks) {
  Doubles values = take_doubles();
  Mark mark = take_size();
  size_t limit = take_size();
  double *positions = scratch(sizeof(double) * (u64)limit);
  put_bytes((Bytes){(u8 *)positions, sizeof(double) * find_marks(values, mark, limit, positions)});
}

static WindowAxis take_window_axis() {
  WindowAxis axis;
  axis.start = take_number();
  axis.length = take_number();
  axis.cell_size = take_number();
  axis.cells = take_size();
  return axis;
}

static Window take_window() {
  WindowAxis rows = take_window_axis();
  return (Window){rows, take_window_axis()};
}

static Entries take_entries() {
  Doubles rows = take_doubles(), columns = take_doubles();
  return (Entries){(double *)rows.at, (double *)columns.at, rows.count};
}

static Entries put_entries(size_t count) {
  double *rows = put_doubles(count);
  return (Entries){rows, put_doubles(count), count};
}

ENTRY(blocks) {
  Entries blocks = take_entries();
  size_t height = take_size(), width = take_size(), skipped = take_size();
  place_blocks(blocks, height, width, skipped, put_entries(take_size()));
}

ENTRY(diagonals) {
  Doubles offsets = take_doubles();
  u64 length = (u64)take_number(), first = (u64)take_number();
  place_diagonals(offsets, length, first, put_entries(take_size()));
}

ENTRY(pattern) {
  Window window = take_window();
  Entries entries = take_entries();
  count_entries(window, entries, pass_doubles());
}

ENTRY(entries) {
  Window window = take_window();
  Entries entries = take_entries();
  Bytes items = take_bytes();
  size_t item_size = items.size / MAX(entries.count, 1);
  size_t count = select_entries(window, entries, (u8 *)items.data, item_size);
  put_bytes((Bytes){(u8 *)entries.rows, count * sizeof(double)});
  put_bytes((Bytes){(u8 *)entries.columns, count * sizeof(double)});
  put_bytes((Bytes){items.data, count * item_size});
}

ENTRY(majors) {
  Doubles pointers = take_doubles();
  double major = take_number(), first = take_number();
  size_t count = take_size();
  expand_pointers(pointers, major, first, count, put_doubles(count));
}

ENTRY(checksum) { put_number(update_crc32(0, take_bytes())); }
