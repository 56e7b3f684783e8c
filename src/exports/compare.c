/* Comparisons, for js/wasm/compare.js. */
#include "analysis/compare.h"

#include "base/message.h"

ENTRY(comparable) {
  Dtype a = with_sorted_fields(take_dtype()), b = with_sorted_fields(take_dtype());
  put_number(are_comparable(&a, &b));
}

static Items take_items(Dtype *dtype) {
  *dtype = with_sorted_fields(take_dtype());
  return (Items){dtype, take_bytes().data, dtype->item_size};
}

static void put_place(Place place) {
  put_size(place.at);
  put_size(place.rank);
}

ENTRY(compare) {
  Dtype dtypes[2];
  Items a = take_items(&dtypes[0]), b = take_items(&dtypes[1]);
  u64 start = take_size(), count = take_size();
  Shape fortran_shape = take_shape();
  double relative = take_number(), absolute = take_number();
  Tolerance tolerance = {relative, absolute, take_flag()};
  Comparison result = compare_items(a, b, count, tolerance, fortran_shape, start);
  put_size(result.mismatches);
  put_place(result.first);
  put_place(result.largest);
  put_number(result.max_absolute);
  put_number(result.max_relative);
  put_number(result.is_unbounded);
}
