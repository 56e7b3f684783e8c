/* A stable sort. */
#pragma once

#include "base/text.h"

typedef bool IsBefore(const void *a, const void *b);

/* Returns pointers to the items in stable sorted order, in scratch. O(n log n) on any input. */
const void **sorted(const void *items, size_t count, size_t item_size, IsBefore *is_before);

/* Orders two Texts by code point. */
IsBefore text_is_before;

/* Fails if a text occurs twice. `what` names them in the message. */
void check_distinct(const char *what, const Text *texts, size_t count);
