#include "layout/tile.h"

#include "kernels/copy.h"

#include <stdlib.h>

/* Larger than the L2 cache, since JS copies each run by itself and long runs matter more. */
constexpr int TILE_BYTES = 2400 << 10;

/* The run length of a tile along `axes`, and the axis that would lengthen it (or -1). */
static u64 run_length(const u8 *axes, u32 count, const u64 *extents, const u64 *dims,
                      int *next_axis) {
  u64 length = 1;
  for (*next_axis = -1; count-- > 0 && *next_axis < 0;) {
    length *= extents[axes[count]];
    if (extents[axes[count]] < dims[axes[count]]) *next_axis = axes[count];
  }
  return length;
}

/* Keeps doubling the shorter of the input and output runs. */
static void choose_extents(const Rearrangement *r, u64 *extents) {
  const Shape shape = r->from.shape;
  u8 from_axes[MAX_RANK], to_axes[MAX_RANK];
  u32 count = axes_by_stride(&r->from, from_axes);
  axes_by_stride(&r->to, to_axes);
  for (u32 axis = 0; axis < shape.rank; axis++) extents[axis] = 1;

  for (u64 bytes = MAX(r->from_size, r->to_size); 2 * bytes <= TILE_BYTES;) {
    int from_axis = 0, to_axis = 0;
    u64 from_run = run_length(from_axes, count, extents, shape.dims, &from_axis);
    u64 to_run = run_length(to_axes, count, extents, shape.dims, &to_axis);
    int axis = from_run < to_run ? from_axis : to_axis;
    if (axis < 0) return;
    /* Starting from 17 avoids power-of-two strides, whose rows fight over the same cache sets. */
    u64 grown = MIN(extents[axis] == 8 ? 17 : 2 * extents[axis], shape.dims[axis]);
    bytes = bytes / extents[axis] * grown;
    extents[axis] = grown;
  }
}

bool select_tile(Rearrangement *r, u64 index) {
  u64 extents[MAX_RANK];
  choose_extents(r, extents);
  Shape whole = r->from.shape, tile = new_shape(whole.rank);
  for (u32 axis = whole.rank; axis-- > 0;) {
    u64 tiles = (whole.dims[axis] + extents[axis] - 1) / extents[axis];
    u64 start = index % tiles * extents[axis];
    index /= tiles;
    tile.dims[axis] = MIN(extents[axis], whole.dims[axis] - start);
    r->from.offset += start * r->from.strides[axis];
    r->to.offset += start * r->to.strides[axis];
  }
  r->from.shape = r->to.shape = tile;
  return index == 0;
}

/* Every offset of a view, in row-major order. */
static u64 *list_offsets(const View *view, size_t *count) {
  u64 *offsets = scratch(shape_bytes(view->shape, sizeof(u64)));
  offsets[0] = view->offset;
  *count = 1;
  for (u32 axis = view->shape.rank; axis-- > 0;) {
    size_t inner = *count;
    *count *= view->shape.dims[axis];
    for (size_t i = inner; i < *count; i++) offsets[i] = offsets[i - inner] + view->strides[axis];
  }
  return offsets;
}

Runs view_runs(const View *view, size_t item_size) {
  View starts = ascending_view(view);
  Runs runs = {.size = item_size};
  if (starts.shape.rank && starts.strides[starts.shape.rank - 1] == (i64)item_size)
    runs.size *= starts.shape.dims[--starts.shape.rank];
  runs.offsets = list_offsets(&starts, &runs.count);
  return runs;
}

void rearrange_tile(const Rearrangement *tile, u8 *to, const u8 *from) {
  View source = packed_view(&tile->from, tile->from_size);
  u32 rank = source.shape.rank;
  u64 total = shape_bytes(source.shape, 1);

  /* The kernel's rows are the leading axes that are stored innermost: enough to make it square. */
  u32 split = 0;
  for (u64 rows = 1; split < rank; rows *= source.shape.dims[split++]) {
    u64 length = source.shape.dims[split];
    bool is_next_in_storage = (u64)llabs(source.strides[split]) == rows * tile->from_size;
    if (length > 1 && (!is_next_in_storage || rows * rows * length > total)) break;
  }

  /* Rows are listed as they are stored: the first axis fastest, and reversed axes backwards. */
  View rows = new_view(0, split);
  i64 stride = (i64)(total * tile->from_size);
  for (u32 axis = 0; axis < split; axis++) {
    i64 length = (i64)source.shape.dims[axis];
    bool reversed = source.strides[axis] < 0;
    stride /= length;
    if (reversed) rows.offset += stride * (length - 1);
    if (reversed) source.offset += source.strides[axis] * (length - 1);
    rows.shape.dims[split - 1 - axis] = length;
    rows.strides[split - 1 - axis] = reversed ? -stride : stride;
  }
  View columns = {source.offset, {rank - split, source.shape.dims + split}, source.strides + split};

  Transposition transposition = {.size = tile->from_size};
  transposition.rows = list_offsets(&rows, &transposition.row_count);
  transposition.columns = list_offsets(&columns, &transposition.column_count);
  transpose_items(&transposition, to, from);
}
