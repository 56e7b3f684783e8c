#include "base/sort.h"

const void **sorted(const void *items, size_t count, size_t item_size, IsBefore *is_before) {
  const void **from = NEW_ARRAY(const void *, count);
  const void **to = NEW_ARRAY(const void *, count);
  bool in_order = true;
  for (size_t i = 0; i < count; i++) {
    from[i] = (const u8 *)items + i * item_size;
    in_order = in_order && (i == 0 || !is_before(from[i], from[i - 1]));
  }
  for (size_t run = 1; run < count && !in_order; run *= 2) {
    for (size_t start = 0; start < count; start += 2 * run) {
      size_t middle = MIN(start + run, count), end = MIN(middle + run, count);
      for (size_t i = start, left = start, right = middle; i < end; i++) {
        bool take_right = left == middle || (right < end && is_before(from[right], from[left]));
        to[i] = from[take_right ? right++ : left++];
      }
    }
    const void **merged = to;
    to = from;
    from = merged;
  }
  return from;
}

bool text_is_before(const void *a, const void *b) {
  const Text *x = a, *y = b;
  int order = memcmp(x->data, y->data, MIN(x->size, y->size));
  return order ? order < 0 : x->size < y->size;
}

void check_distinct(const char *what, const Text *texts, size_t count) {
  const void **order = sorted(texts, count, sizeof(Text), text_is_before);
  for (size_t i = 1; i < count; i++)
    if (!text_is_before(order[i - 1], order[i]))
      fail(ERROR_FORMAT, "the %s %s occurs twice", what, quoted(*(const Text *)order[i]));
}
