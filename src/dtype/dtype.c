#include "dtype/dtype.h"

#include "base/sort.h"

#define AS_TYPE_INFO(id, name, kind, letter, bits, part) \
  {name, KIND_##kind, letter, TYPE_##part, bits},
const TypeInfo TYPE_INFO[TYPE_COUNT] = {TYPES(AS_TYPE_INFO)};

Dtype simple_dtype(Type type) {
  return (Dtype){.type = type,
                 .item_size = type_size(type),
                 .multiple = 1,
                 .has_objects = type == TYPE_OBJECT};
}

void set_big_endian(Dtype *dtype, bool big_endian) {
  dtype->big_endian = big_endian && type_size(TYPE_INFO[dtype->type].part) > 1;
}

u64 field_bytes(const Field *field) { return shape_bytes(field->shape, field->dtype.item_size); }

Dtype record_dtype(const Field *fields, u32 count, u64 item_size) {
  if (item_size > MAX_ITEM_SIZE)
    fail(ERROR_FORMAT, "a record of %llu bytes is too large", item_size);
  Dtype dtype = {
      .type = TYPE_RECORD, .item_size = item_size, .field_count = count, .fields = fields};
  Text *names = NEW_ARRAY(Text, 2ULL * count);
  size_t name_count = 0;
  for (u32 i = 0; i < count; i++) {
    const Field *field = &fields[i];
    if (field->offset + field_bytes(field) > item_size)
      fail(ERROR_FORMAT, "field %s reaches past the end of its record", quoted(field->name));
    dtype.has_objects |= field->dtype.has_objects;
    names[name_count++] = field->name;
    if (field->title.data) names[name_count++] = field->title;
  }
  check_distinct("field name", names, name_count);
  return dtype;
}

void append_time_unit(Buffer *out, const Dtype *dtype) {
  if (dtype->unit == UNIT_GENERIC) return;
  append_byte(out, '[');
  if (dtype->multiple != 1) append_format(out, "%llu", (u64)dtype->multiple);
  append_format(out, "%s]", word_at(TIME_UNITS, dtype->unit));
}
