/* What the text of one cell means. */
#pragma once

#include "base/text.h"

/* Whether all of `text` is a number. Its exponent may follow Fortran's D. */
[[nodiscard]] bool read_double(Text text, u8 decimal, double *value);

/* "nan" for a word such as NA, "1" for True and "0" for False. nullptr for any other text. */
const char *number_for_word(Text text);

/* Whether `text` is a complex number as np.savetxt writes it: (1+2j). */
[[nodiscard]] bool read_complex(Text text, double *real, double *imaginary);

/* Whether `text` is a number with thousands separators, such as 1,234.5 or 1 234,5 (by `decimal`).
 * If so, and `plain` is given, it gets the number without them. */
bool is_grouped(Text text, u8 decimal, Buffer *plain);

/* Whether `text` is a number with either decimal mark, grouped or not, or a complex one. */
bool is_numeral(Text text);

/* Whether `text` stands where a number should: 12kg, $5, (3.5), NA, #DIV/0!. */
bool resembles_number(Text text);

/* Whether `text` has no letter, as Fortran's overflow ****, or encloses a number, as the reprs
 * np.float64(1.5), tensor([2.]) and b'2' do. With `splits_at_spaces`, so does "about 2.5". */
bool may_be_damaged_number(Text text, bool splits_at_spaces);

/* Whether a number other than 0 is written as an integer, and float64 would round it. */
bool is_inexact_integer(Text number);

typedef enum { WHOLE, WHOLE_TOO_LARGE, NOT_WHOLE } Wholeness;

/* Reads the magnitude of a number such as -12 or 1.20e+01, without rounding. Not for NaN. */
Wholeness read_magnitude(Text number, u64 *magnitude);
