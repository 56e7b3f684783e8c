#include "layout/view.h"

#include "base/message.h"

#include <stdlib.h>

View new_view(u64 offset, u32 rank) {
  return (View){offset, new_shape(rank), NEW_ARRAY(i64, rank)};
}

View take_view() {
  View view = {.offset = take_size()};
  view.shape = take_shape();
  view.strides = NEW_ARRAY(i64, take_size());
  for (u32 axis = 0; axis < view.shape.rank; axis++) view.strides[axis] = (i64)take_number();
  return view;
}

void put_view(const View *view) {
  put_size(view->offset);
  put_shape(view->shape);
  put_size(view->shape.rank);
  for (u32 axis = 0; axis < view->shape.rank; axis++) put_number((double)view->strides[axis]);
}

u32 axes_by_stride(const View *view, u8 axes[MAX_RANK]) {
  u32 count = 0;
  for (u32 axis = 0; axis < view->shape.rank; axis++) {
    if (view->shape.dims[axis] == 1) continue;
    u32 at = count++;
    for (; at > 0 && llabs(view->strides[axes[at - 1]]) < llabs(view->strides[axis]); at--)
      axes[at] = axes[at - 1];
    axes[at] = axis;
  }
  return count;
}

View ascending_view(const View *view) {
  u8 axes[MAX_RANK];
  u32 count = axes_by_stride(view, axes), rank = 0;
  View result = new_view(view->offset, count);
  for (u32 i = 0; i < count; i++) {
    i64 length = (i64)view->shape.dims[axes[i]], stride = view->strides[axes[i]];
    if (stride < 0) result.offset += stride * (length - 1);
    stride = llabs(stride);
    if (rank && result.strides[rank - 1] == stride * length)
      length *= (i64)result.shape.dims[--rank];
    result.shape.dims[rank] = length;
    result.strides[rank++] = stride;
  }
  result.shape.rank = rank;
  return result;
}

View packed_view(const View *view, u64 item_size) {
  u8 axes[MAX_RANK];
  View result = {0, view->shape, NEW_ARRAY(i64, view->shape.rank)};
  i64 stride = (i64)item_size;
  for (u32 i = axes_by_stride(view, axes); i-- > 0;) {
    i64 length = (i64)view->shape.dims[axes[i]];
    bool reversed = view->strides[axes[i]] < 0;
    if (reversed) result.offset += stride * (length - 1);
    result.strides[axes[i]] = reversed ? -stride : stride;
    stride *= length;
  }
  return result;
}
