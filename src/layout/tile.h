/* Rearranges a box of items between two large buffers that stay in JS, one tile at a
 * time. A tile is shaped so that it is made of long runs of bytes on both sides. */
#pragma once

#include "layout/view.h"

typedef struct {
  View from; /* a packed_view(), so its axes are stored in their own order or the reverse */
  View to;   /* the same shape, in a row-major buffer */
  size_t from_size, to_size; /* of an item */
} Rearrangement;

/* The bytes of a tile on one side: `count` runs of `size`, which the tile holds end to end. */
typedef struct {
  const u64 *offsets;
  size_t count, size;
} Runs;

/* Narrows a rearrangement to its tile number `index`. Returns false if there are no more. */
bool select_tile(Rearrangement *rearrangement, u64 index);

Runs view_runs(const View *view, size_t item_size);

/* Takes a tile's input runs to row-major order. Items keep their size. */
void rearrange_tile(const Rearrangement *tile, u8 *to, const u8 *from);
