// Gives fast_float and Dragonbox a C interface.
#include "formats/text/libraries.h"

#include <dragonbox/dragonbox.h>
#include <fast_float/fast_float.h>

__attribute__((flatten)) const uint8_t *parse_double(const uint8_t *from, const uint8_t *end,
                                                     uint8_t decimal, double *value) {
  using fast_float::chars_format;
  fast_float::parse_options options(chars_format::general | chars_format::allow_leading_plus,
                                    static_cast<char>(decimal));
  auto result = fast_float::from_chars_advanced(
      reinterpret_cast<const char *>(from), reinterpret_cast<const char *>(end), *value, options);
  if (result.ec == std::errc::invalid_argument) return nullptr;
  return reinterpret_cast<const uint8_t *>(result.ptr);
}

uint64_t shortest_digits(double value, int *exponent) {
  namespace dragonbox = jkj::dragonbox;
  auto decimal = dragonbox::to_decimal(value, dragonbox::policy::sign::ignore);
  *exponent = decimal.exponent;
  return decimal.significand;
}
