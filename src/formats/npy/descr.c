/* The 'descr' and 'shape' values of a .npy header. */
#include "formats/npy/npy.h"

static u64 parse_dimension(const Literal *literal) {
  if (literal->kind != LITERAL_INTEGER) fail(ERROR_FORMAT, "the shape is not a tuple of integers");
  return checked_dimension(literal->magnitude, literal->negative);
}

Shape parse_shape(const Literal *literal) {
  Shape shape = new_shape(is_sequence(literal) ? literal->count : 1);
  const Literal *dimension = is_sequence(literal) ? literal->first : literal;
  for (u32 axis = 0; axis < shape.rank; axis++, dimension = dimension->next)
    shape.dims[axis] = parse_dimension(dimension);
  return shape;
}

static bool is_pair(const Literal *literal) {
  return literal->kind == LITERAL_TUPLE && literal->count == 2;
}

/* Reads (name, descr) or (name, descr, shape), where name may be (title, name). */
static Field parse_field(const Literal *entry) {
  if (!is_sequence(entry) || entry->count < 2 || entry->count > 3)
    fail(ERROR_FORMAT, "a field is not (name, type) or (name, type, shape)");
  const Literal *name = entry->first, *descr = name->next;
  Field field = {};
  if (descr->next) field.shape = parse_shape(descr->next);

  if (is_pair(name)) {
    if (name->first->kind != LITERAL_STRING)
      fail(ERROR_UNSUPPORTED, "a field's title is not a string");
    field.title = name->first->text;
    name = name->first->next;
  }
  if (name->kind != LITERAL_STRING) fail(ERROR_FORMAT, "a field's name is not a string");
  field.name = name->text;

  /* (descr, shape) is a subarray. Old NumPy also wrote (descr, metadata). */
  for (; is_pair(descr); descr = descr->first)
    if (descr->first->next->kind != LITERAL_DICT)
      field.shape = concatenate_shapes(field.shape, parse_shape(descr->first->next));
  field.dtype = parse_descr(descr);
  return field;
}

static bool is_padding(const Field *field) {
  return !field->name.size && !field->title.data && TYPE_INFO[field->dtype.type].letter == 'V';
}

Dtype parse_descr(const Literal *descr) {
  if (descr->kind == LITERAL_STRING) {
    Dtype dtype = parse_type_string(descr->text);
    if (kind_of(&dtype) != KIND_OPAQUE) return dtype;
  }
  if (descr->kind != LITERAL_LIST)
    fail(ERROR_FORMAT, "descr is not a NumPy type or a list of fields");

  Field *fields = NEW_ARRAY(Field, descr->count);
  u32 count = 0;
  u64 offset = 0;
  FOR_EACH_CHILD (entry, descr) {
    Field field = parse_field(entry);
    field.offset = offset;
    offset += field_bytes(&field);
    if (offset > MAX_ITEM_SIZE) break;
    if (!is_padding(&field)) fields[count++] = field;
  }
  return record_dtype(fields, count, offset);
}
