/* Decides whether a table's first line is a header or a row. */
#pragma once

#include "formats/text/samples.h"

/* Whether the first of `lines` is a header. Fails if it could be either. */
bool guess_is_header(Samples lines, const TextOptions *options);

/* Whether a name in the first of `lines` is above a number in a later one. */
bool has_name_above_number(Samples lines);
