/* Formats a dict's key as one step of a dotted name. */
#pragma once

#include "formats/pickle/pickle.h"

/* Returns false for a key that has no short text, and may then have appended part of it.
 * `is_nested` is for an item of a tuple, which cannot itself be one. */
bool append_key(Budget *budget, Buffer *path, Value *key, bool is_nested);
