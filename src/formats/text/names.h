/* Column names and strings, to and from cells.
 *
 * An apostrophe goes before text that a spreadsheet would run as a formula, and before a name that
 * would make the header read as a row. Reading takes it off a name again. */
#pragma once

#include "formats/text/cells.h"

Text name_of(Cell cell);
void append_name(Buffer *out, Text name);

/* A string below the header, in a table with this delimiter. */
void append_string(Buffer *out, Text text, u8 delimiter);

/* Whether a cell is a name with such an apostrophe. */
bool is_guarded(Text cell);
