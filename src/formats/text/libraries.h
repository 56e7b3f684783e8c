/* Decimal to binary by fast_float, and binary to decimal by Dragonbox. Both are C++. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Reads the longest number at `from`, correctly rounded, and returns its end: nullptr if there is
 * none. As in Python, nan, inf and infinity are numbers, and too large an exponent gives infinity.
 */
const uint8_t *parse_double(const uint8_t *from, const uint8_t *end, uint8_t decimal,
                            double *value);

/* The fewest digits that, times 10^exponent, round to a finite `value` other than 0. No sign. */
uint64_t shortest_digits(double value, int *exponent);

#ifdef __cplusplus
}
#endif
