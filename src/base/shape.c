#include "base/shape.h"

#include "base/message.h"

[[noreturn]] static void overflow() {
  fail(ERROR_FORMAT, "the shape overflows: it describes more than 2^53 elements or bytes");
}

Shape new_shape(u64 rank) {
  if (rank > MAX_RANK) fail(ERROR_LIMIT, "the shape has %llu dimensions; the limit is 64", rank);
  return (Shape){rank, scratch(rank * sizeof(u64))};
}

Shape concatenate_shapes(Shape outer, Shape inner) {
  Shape shape = new_shape(outer.rank + inner.rank);
  for (u32 axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = axis < outer.rank ? outer.dims[axis] : inner.dims[axis - outer.rank];
  return shape;
}

u64 checked_dimension(u64 magnitude, bool negative) {
  if (negative) fail(ERROR_FORMAT, "the shape has a negative dimension, -%llu", magnitude);
  if (magnitude > MAX_SAFE_INTEGER) overflow();
  return magnitude;
}

u64 shape_bytes(Shape shape, u64 item_size) {
  u64 product = MAX(item_size, 1);
  bool empty = false;
  for (u32 axis = 0; axis < shape.rank; axis++) {
    u64 length = shape.dims[axis];
    empty |= length == 0;
    if ((length | product) >> 31 && length > INT64_MAX / product) overflow();
    product *= MAX(length, 1);
  }
  if (!empty && product > MAX_SAFE_INTEGER) overflow();
  return empty || item_size == 0 ? 0 : product;
}

bool order_matters(Shape shape) {
  u32 long_axes = 0;
  for (u32 axis = 0; axis < shape.rank; axis++) {
    if (shape.dims[axis] == 0) return false;
    long_axes += shape.dims[axis] > 1;
  }
  return long_axes > 1;
}

Shape take_shape() {
  Shape shape = new_shape(take_size());
  for (u32 axis = 0; axis < shape.rank; axis++) shape.dims[axis] = take_size();
  return shape;
}

void put_shape(Shape shape) {
  put_size(shape.rank);
  for (u32 axis = 0; axis < shape.rank; axis++) put_size(shape.dims[axis]);
}
