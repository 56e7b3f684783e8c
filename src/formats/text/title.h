/* Passes over the title and export details above a table. */
#pragma once

#include "formats/text/samples.h"

/* The table's first line, which is a header or a row. `model` is the sample that is most like a
 * row, and `header_option` is true, false or GUESS. */
const Sample *find_first_line(Samples samples, const Sample *model, int header_option);
