/* The one description of a stored array, whatever file it is in. */
#pragma once

#include "dtype/dtype.h"

typedef struct {
  Dtype dtype;
  Shape shape;
  /* In bytes, and never negative. They may be 0, or make items overlap. If nullptr, the items lie
   * end to end, in the order that `fortran_order` gives. */
  const u64 *strides;
  bool fortran_order;
  u64 offset, size; /* `size` reaches the end of the furthest item; a pickle's is not known */
} Layout;

/* Sets `size`, and fails unless every item lies within the first `available` bytes. */
void bound_layout(Layout *layout, u64 available);

/* For takeLayout() in js/wasm/dtype.js, which always gets strides. */
void put_layout(const Layout *layout);
