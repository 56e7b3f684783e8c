/* Works out from the top of a table how it is written, and where its rows begin. */
#pragma once

#include "formats/text/options.h"

typedef struct {
  Dialect dialect;
  size_t start; /* of the first row */
  bool is_complex;
  Text *names;   /* of every column, or nullptr */
  bool *is_text; /* whether each column has more than numbers in the first rows */
} Heading;

/* `head` is whole lines. Returns false if it is not the `whole` text, and ends too soon to tell. */
[[nodiscard]] bool guess_heading(Bytes head, bool is_whole, const TextOptions *options,
                                 Heading *heading);
