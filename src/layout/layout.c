#include "layout/layout.h"

#include "base/message.h"

/* The bytes from the first item to the end of the furthest, saturating at UINT64_MAX. */
static u64 reach_of(const Layout *layout) {
  u64 dense = shape_bytes(layout->shape, layout->dtype.item_size);
  if (!dense || !layout->strides) return dense;
  u64 reach = layout->dtype.item_size;
  for (u32 axis = 0; axis < layout->shape.rank; axis++) {
    u64 span;
    if (ckd_mul(&span, layout->shape.dims[axis] - 1, layout->strides[axis]) ||
        ckd_add(&reach, reach, span))
      return UINT64_MAX;
  }
  return reach;
}

void bound_layout(Layout *layout, u64 available) {
  layout->size = reach_of(layout);
  if (!layout->size) layout->offset = MIN(layout->offset, available);
  if (layout->offset > available || layout->size > available - layout->offset)
    fail(ERROR_FORMAT,
         "the shape and strides need %llu bytes from byte %llu, and the data ends at %llu",
         layout->size, layout->offset, available);
}

static void put_strides(const Layout *layout) {
  const Shape shape = layout->shape;
  u32 bits = TYPE_INFO[layout->dtype.type].bits;
  double strides[MAX_RANK], dense = bits ? bits / 8.0 : layout->dtype.item_size;
  for (u32 i = 0; i < shape.rank; i++) {
    u32 axis = layout->fortran_order ? i : shape.rank - 1 - i;
    /* The stride of an axis of one item, or of an empty array, was not bounded and means nothing.
     */
    bool is_given = layout->strides && layout->size && shape.dims[axis] > 1;
    strides[axis] = is_given ? (double)layout->strides[axis] : dense;
    dense *= (double)shape.dims[axis];
  }
  put_size(shape.rank);
  for (u32 axis = 0; axis < shape.rank; axis++) put_number(strides[axis]);
}

void put_layout(const Layout *layout) {
  put_dtype(&layout->dtype);
  put_shape(layout->shape);
  put_strides(layout);
  put_size(layout->offset);
  put_size(layout->size);
}
