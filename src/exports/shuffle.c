/* The order of shuffled batches, for js/wasm/shuffle.js. */
#include "layout/shuffle.h"

#include "base/message.h"

ENTRY(shuffle) {
  u64 length = take_size(), seed = take_size(), place = take_size(), end = take_size();
  while (place < end) put_size(shuffled_row(place++, length, seed));
}
