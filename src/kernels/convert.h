/* Turns items from one form into another: byte order, type and width in one pass. */
#pragma once

#include "kernels/times.h"

typedef struct {
  Type type;
  u32 size; /* of an item in this form */
  bool big_endian;
  bool widened; /* a minifloat that is held as a float32 */
  Tick tick;    /* of a date or duration */
} Form;

/* What becomes of a value that the new type cannot hold. */
typedef enum {
  FIT_ROUND,    /* it is rounded or truncated, and does not fit if it is out of range */
  FIT_SATURATE, /* it is also clamped */
  FIT_EXACT,    /* it does not fit, unless both types are floats and it is only rounded */
} Fit;

typedef struct {
  Form from, to;
  Fit fit;
} Conversion;

/* Returns the index of the first item that does not fit, or `count` if all do or it saturates.
 * Which casts exist is decided in js/arrays/item-form.js. */
size_t convert_items(const Conversion *conversion, u8 *to, const u8 *from, size_t count);

static inline Form plain_form(Type type) { return (Form){.type = type, .size = type_size(type)}; }

/* Items as `dtype` stores them. */
static inline Form stored_form(Dtype dtype) {
  return (Form){dtype.type, dtype.item_size, dtype.big_endian, false, {dtype.unit, dtype.multiple}};
}

static inline bool changes_values(const Conversion *c) {
  return c->from.type != c->to.type ||
         (is_time(c->to.type) && memcmp(&c->from.tick, &c->to.tick, sizeof(Tick)) != 0);
}

static inline bool is_identity(const Conversion *c) {
  return !changes_values(c) && c->from.big_endian == c->to.big_endian && c->from.size == c->to.size;
}
