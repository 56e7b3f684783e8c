/* Guesses the delimiter and the decimal mark, or fails if the text could mean two things. */
#pragma once

#include "formats/text/samples.h"

int guess_delimiter(Bytes head, const TextOptions *options);

/* `is_skipped` tells, for each column, whether it will not be read. */
u8 guess_decimal(Samples rows, const bool *is_skipped, const Dialect *dialect);

/* For two comma-separated columns with no header. `may_have_name`: one cell stands just above. */
void check_comma_pairs(Samples rows, bool may_have_name);
