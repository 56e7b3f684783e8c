/* Dtypes across the JS boundary; js/wasm/dtype.js is the other half. A key packs everything but
 * a record's fields into one number, which JS caches by and hands back. */
#include "base/message.h"
#include "dtype/dtype.h"

constexpr int ENDIAN_SHIFT = 6;
constexpr int UNIT_SHIFT = 7;
constexpr int LENGTH_SHIFT = 11;
static_assert(TYPE_COUNT <= 1 << ENDIAN_SHIFT,
              "a Type must fit the bits of a key below ENDIAN_SHIFT");

static u64 key_of(const Dtype *dtype) {
  u64 length = TYPE_INFO[dtype->type].bits ? dtype->multiple : dtype->item_size;
  return dtype->type | dtype->big_endian << ENDIAN_SHIFT | dtype->unit << UNIT_SHIFT |
         length << LENGTH_SHIFT;
}

Type type_of_key(u64 key) { return key % (1 << ENDIAN_SHIFT); }

Dtype dtype_of_key(u64 key) {
  Dtype dtype = simple_dtype(type_of_key(key));
  dtype.big_endian = key >> ENDIAN_SHIFT & 1;
  dtype.unit = key >> UNIT_SHIFT & 15;
  *(TYPE_INFO[dtype.type].bits ? &dtype.multiple : &dtype.item_size) = key >> LENGTH_SHIFT;
  return dtype;
}

Dtype take_dtype() {
  Dtype dtype = dtype_of_key(take_size());
  if (dtype.type != TYPE_RECORD) return dtype;

  u64 item_size = take_size();
  u32 count = take_size();
  Field *fields = NEW_ARRAY(Field, count);
  for (Field *field = fields; field < fields + count; field++) {
    field->name = take_text();
    if (take_flag()) field->title = take_text();
    field->offset = take_size();
    field->shape = take_shape();
    field->dtype = take_dtype();
  }
  return record_dtype(fields, count, item_size);
}

static Text name_of(const Dtype *dtype) {
  const TypeInfo *info = &TYPE_INFO[dtype->type];
  if (info->bits && dtype->unit == UNIT_GENERIC) return text_of(info->name);
  Buffer name = {};
  append(&name, text_of(info->name));
  if (!info->bits && info->letter)
    append_format(&name, "%llu", (u64)dtype->item_size / type_size(info->part));
  append_time_unit(&name, dtype);
  return contents(&name);
}

void put_dtype(const Dtype *dtype) {
  const TypeInfo *info = &TYPE_INFO[dtype->type];
  put_size(key_of(dtype));
  /* As bytes, which cost nothing to put when JS knows the key already. */
  put_bytes(name_of(dtype));
  put_number(info->kind);
  put_number(info->part);
  put_number(info->bits ? info->bits / 8.0 : dtype->item_size);
  put_number(dtype->big_endian);
  if (dtype->type != TYPE_RECORD) return;

  put_number(dtype->has_objects);
  put_size(dtype->field_count);
  for (u32 i = 0; i < dtype->field_count; i++) {
    const Field *field = &dtype->fields[i];
    put_text(field->name);
    put_number(field->title.data != nullptr);
    if (field->title.data) put_text(field->title);
    put_size(field->offset);
    put_shape(field->shape);
    put_dtype(&field->dtype);
  }
}
