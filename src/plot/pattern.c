/* Where a sparse matrix's stored entries are, and which of them a window holds. */
#include <math.h>

#include "plot/plot.h"

void expand_pointers(Doubles pointers, double major, double first, size_t count, double *to) {
  for (size_t entry = 0, passed = 0; entry < count; entry++) {
    while (passed < pointers.count && pointers.at[passed] <= first + (double)entry) passed++;
    to[entry] = major + (double)passed - 1;
  }
}

void place_blocks(Entries blocks, size_t height, size_t width, size_t skipped, Entries to) {
  for (size_t i = 0; i < to.count; i++) {
    size_t line = (skipped + i) / width, block = line / height;
    to.rows[i] = blocks.rows[block] * (double)height + (double)(line % height);
    to.columns[i] = blocks.columns[block] * (double)width + (double)((skipped + i) % width);
  }
}

void place_diagonals(Doubles offsets, u64 length, u64 first, Entries to) {
  for (size_t i = 0; i < to.count; i++) {
    to.columns[i] = (double)((first + i) % length);
    to.rows[i] = to.columns[i] - offsets.at[(first + i) / length];
  }
}

static bool is_inside(WindowAxis axis, double index) {
  return index >= axis.start && index < axis.start + axis.length;
}

static size_t cell_of(WindowAxis axis, double index) {
  return MIN((size_t)((index - axis.start) / axis.cell_size), axis.cells - 1);
}

void count_entries(Window window, Entries entries, double *counts) {
  for (size_t i = 0; i < entries.count; i++) {
    double row = entries.rows[i], column = entries.columns[i];
    if (is_inside(window.rows, row) && is_inside(window.columns, column))
      counts[cell_of(window.rows, row) * window.columns.cells + cell_of(window.columns, column)]++;
  }
}

size_t select_entries(Window window, Entries entries, u8 *items, size_t item_size) {
  size_t count = 0;
  for (size_t i = 0; i < entries.count; i++) {
    double row = entries.rows[i], column = entries.columns[i];
    if (!is_inside(window.rows, row) || !is_inside(window.columns, column)) continue;
    row = (row - window.rows.start) / window.rows.cell_size;
    column = (column - window.columns.start) / window.columns.cell_size;
    if (row != floor(row) || column != floor(column)) continue;
    entries.rows[count] = row;
    entries.columns[count] = column;
    memmove(items + count++ * item_size, items + i * item_size, item_size);
  }
  return count;
}
