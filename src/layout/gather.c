/* Visits a view's items in the order that they are stored. */
#include "kernels/copy.h"
#include "layout/view.h"

u64 item_offset(const View *view, u64 index) {
  u64 offset = view->offset;
  for (u32 axis = view->shape.rank; axis-- > 0; index /= view->shape.dims[axis])
    offset += index % view->shape.dims[axis] * view->strides[axis];
  return offset;
}

/* The innermost axes of a view, as far out as no gap within them is over some limit. */
typedef struct {
  u32 rank;          /* how many axes lie outside them */
  u64 count, extent; /* their items, and the bytes from the first to the end of the furthest */
} Block;

static bool can_grow(const View *view, Block block, u64 max_gap) {
  return block.rank && (u64)view->strides[block.rank - 1] <= block.extent + max_gap;
}

/* `length` blocks along the next axis. Strides may be 0 or overlap, and are never negative. */
static Block grown(const View *view, Block block, u64 length) {
  u32 axis = block.rank - 1;
  return (Block){axis, block.count * length, block.extent + (length - 1) * view->strides[axis]};
}

static u64 stretch_end(const View *view, u64 item_size, u64 first, u64 max_gap) {
  Block block = {view->shape.rank, 1, item_size};
  while (can_grow(view, block, max_gap))
    block = grown(view, block, view->shape.dims[block.rank - 1]);
  return item_offset(view, first - first % block.count) + block.extent;
}

/* A span is a box of items, so its first item is its lowest and its last its furthest. */
Span next_span(const View *view, u64 item_size, u64 first, u64 max_count, u64 max_gap) {
  Block block = {view->shape.rank, 1, item_size};
  for (bool is_whole = true; is_whole && can_grow(view, block, max_gap);) {
    u64 whole = view->shape.dims[block.rank - 1], stride = view->strides[block.rank - 1];
    u64 length = MIN(whole - first / block.count % whole, max_count / block.count);
    u64 room = WINDOW_BYTES - MIN(block.extent, WINDOW_BYTES);
    if (stride) length = MIN(length, 1 + room / stride);
    block = grown(view, block, length);
    is_whole = length == whole;
  }
  u64 start = item_offset(view, first);
  return (Span){start, start + block.extent, block.count,
                stretch_end(view, item_size, first, max_gap)};
}

void gather_span(const View *view, size_t item_size, u64 first, size_t count, u8 *to,
                 const u8 *from) {
  u32 rank = view->shape.rank;
  if (count == 1 || rank == 0) {
    memcpy(to, from, item_size);
    return;
  }
  const u64 *dims = view->shape.dims;
  u64 index[MAX_RANK] = {};
  for (u32 axis = rank; axis-- > 0; first /= dims[axis]) index[axis] = first % dims[axis];

  for (u64 offset = 0; count > 0;) {
    u32 axis = rank - 1;
    size_t run = MIN(count, dims[axis] - index[axis]);
    gather_items(to, from + offset, run, view->strides[axis], item_size);
    to += run * item_size;
    count -= run;
    for (u64 step = run;; axis--, step = 1) {
      index[axis] += step;
      offset += step * view->strides[axis];
      if (index[axis] < dims[axis] || axis == 0) break;
      offset -= dims[axis] * view->strides[axis];
      index[axis] = 0;
    }
  }
}
