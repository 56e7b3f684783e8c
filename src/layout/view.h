/* A view picks items out of stored bytes, as a NumPy view does out of memory. A slice, a batch,
 * Fortran order and a record's field are all views, so one mechanism reads them all:
 *
 *   1. gather.c visits the items in the order they are stored, which suits a stream.
 *   2. tile.c rearranges them, if that is not the order of the result. */
#pragma once

#include "base/shape.h"
#include "base/text.h"

typedef struct {
  u64 offset;
  Shape shape;
  i64 *strides; /* in bytes */
} View;

View new_view(u64 offset, u32 rank);
View take_view();
void put_view(const View *view);

/* Applies NumPy's basic indexing, such as "10:20, ::2, -1". */
View slice_view(const View *view, Text slice);

/* The axes longer than 1, from the largest stride to the smallest. Returns their number. */
u32 axes_by_stride(const View *view, u8 axes[MAX_RANK]);

/* The same items of a non-empty view in the order they are stored, on as few axes as possible. */
View ascending_view(const View *view);

/* The view that takes the packed items of ascending_view() to the order of `view`. */
View packed_view(const View *view, u64 item_size);

/* The offset of item number `index`, counting in row-major order. */
u64 item_offset(const View *view, u64 index);

/* The next bytes to read for an ascending view. */
typedef struct {
  u64 start, end;
  u64 count;       /* of the items in them */
  u64 stretch_end; /* where reading will next skip more than the allowed gap */
} Span;

/* Covers at least one and at most `max_count` items, from item `first`, in about WINDOW_BYTES. */
Span next_span(const View *view, u64 item_size, u64 first, u64 max_count, u64 max_gap);

/* Packs `count` items of an ascending view. `from` starts at item `first`. */
void gather_span(const View *view, size_t item_size, u64 first, size_t count, u8 *to,
                 const u8 *from);
