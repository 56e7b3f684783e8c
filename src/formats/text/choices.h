/* Finds the columns that a caller asks for. */
#pragma once

#include "base/text.h"

/* A column, by name if `name.data` is set. */
typedef struct {
  Text name;
  i64 position;
} Choice;

/* The position of each choice among `width` columns. `names` is nullptr if there is no header. */
u32 *find_columns(const Choice *choices, u32 count, const Text *names, u32 width);
