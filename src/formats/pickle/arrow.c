/* pyarrow's arrays, chunked arrays and tables. An array is pickled as the tuple (type, length, null
 * count, offset, buffers, children, dictionary), whose buffers follow Arrow's columnar format. */
#include "formats/pickle/tensor.h"

enum {
  RESTORE_ARRAY,
  CHUNKED_ARRAY,
  TABLE,
  RECORD_BATCH,
  PY_BUFFER,
  TYPE_FOR_ALIAS,
  TIMESTAMP,
  LIST_TYPE,
  TENSOR_TYPE,
  DICTIONARY_TYPE,
  FIELD,
  SCHEMA,
};
static const char NAMES[] =
    "_restore_array\0chunked_array\0_reconstruct_table\0_reconstruct_record_batch\0py_buffer\0"
    "type_for_alias\0timestamp\0list_\0fixed_shape_tensor\0dictionary\0field\0schema\0";

enum { DATA_TYPE, DATA_LENGTH, DATA_OFFSET = 3, DATA_BUFFERS, DATA_CHILDREN, DATA_DICTIONARY };

/* How a type's values are stored. */
typedef enum : u8 {
  ARROW_FIXED_WIDTH,
  ARROW_BITS,
  ARROW_DATE32,
  ARROW_STRING,
  ARROW_BINARY,
  ARROW_NULL,
  ARROW_FIXED_SIZE_LIST,
  ARROW_DICTIONARY,
} ArrowLayout;

static const struct {
  const char *alias, *dtype;
  ArrowLayout layout;
  u8 width;
} ALIASES[] = {
    {"int8", "i1", ARROW_FIXED_WIDTH, 1},
    {"int16", "i2", ARROW_FIXED_WIDTH, 2},
    {"int32", "i4", ARROW_FIXED_WIDTH, 4},
    {"int64", "i8", ARROW_FIXED_WIDTH, 8},
    {"uint8", "u1", ARROW_FIXED_WIDTH, 1},
    {"uint16", "u2", ARROW_FIXED_WIDTH, 2},
    {"uint32", "u4", ARROW_FIXED_WIDTH, 4},
    {"uint64", "u8", ARROW_FIXED_WIDTH, 8},
    {"halffloat", "f2", ARROW_FIXED_WIDTH, 2},
    {"float", "f4", ARROW_FIXED_WIDTH, 4},
    {"double", "f8", ARROW_FIXED_WIDTH, 8},
    {"date64[ms]", "M8[ms]", ARROW_FIXED_WIDTH, 8},
    {"duration[s]", "m8[s]", ARROW_FIXED_WIDTH, 8},
    {"duration[ms]", "m8[ms]", ARROW_FIXED_WIDTH, 8},
    {"duration[us]", "m8[us]", ARROW_FIXED_WIDTH, 8},
    {"duration[ns]", "m8[ns]", ARROW_FIXED_WIDTH, 8},
    {"date32[day]", "M8[D]", ARROW_DATE32, 4},
    {"bool", "b1", ARROW_BITS, 1},
    {"string", "O", ARROW_STRING, 4},
    {"large_string", "O", ARROW_STRING, 8},
    {"binary", "O", ARROW_BINARY, 4},
    {"large_binary", "O", ARROW_BINARY, 8},
    {"null", "O", ARROW_NULL, 0},
};

typedef struct ArrowType {
  ArrowLayout layout;
  u32 width;   /* in bytes, of a stored value, offset or dictionary index */
  Dtype dtype; /* of the result */
  Shape shape; /* that one value has in the result */
  u64 list_size;
  const struct ArrowType *child; /* of a list's or a dictionary's values */
} ArrowType;

static bool has_child(const ArrowType *type) { return type->layout >= ARROW_FIXED_SIZE_LIST; }

typedef struct ArrowData {
  u64 length, offset;
  Bytes validity, values, characters; /* empty where absent */
  const struct ArrowData *child;
} ArrowData;

/* The result, while it is being filled in row-major order. */
typedef struct {
  Budget *budget;
  u64 next_index;
  u8 *items, *mask;
  Value *objects, *none; /* in place of `items` and `mask` */
  bool has_nulls;
} ArrayBuilder;

static void require(bool condition) {
  if (!condition) malformed_pickle("a pyarrow array's buffers do not match its type and length");
}

/* The index in NAMES of the function that the value calls, or -1. */
static int find_function(const Value *value) {
  if (value->kind != VALUE_CALL) return -1;
  return find_global(value->call->parts[PART_CLASS], "pyarrow.lib\0", NAMES);
}

static Value *get_item(const Value *sequence, size_t index) {
  require(is_list_or_tuple(sequence) && index < item_count(sequence));
  return items_of(sequence)[index];
}

static Value *get_argument(const Value *call, size_t index) {
  return get_item(call->call->parts[PART_ARGS], index);
}

static u64 read_count(const Value *value) {
  require(value->kind == VALUE_INTEGER && value->number >= 0 && value->number <= INT32_MAX);
  return (u64)value->number;
}

static bool read_alias(const Value *alias, ArrowType *type) {
  for (size_t i = 0; i < COUNT_OF(ALIASES); i++) {
    if (!is_word(alias, ALIASES[i].alias)) continue;
    type->layout = ALIASES[i].layout, type->width = ALIASES[i].width;
    type->dtype = parse_type_string(text_of(ALIASES[i].dtype));
    return true;
  }
  return false;
}

/* The values are in UTC, whatever the time zone. */
static void read_timestamp(const Value *unit, ArrowType *type) {
  int index = is_string(unit) ? find_word(unit->bytes, "s\0ms\0us\0ns\0") : -1;
  require(index >= 0);
  type->width = 8;
  type->dtype = parse_type_string(text_of(word_at("M8[s]\0M8[ms]\0M8[us]\0M8[ns]\0", index)));
}

/* The shape of list_(type, size) or fixed_shape_tensor(type, shape, names, permutation). Returns
 * false for a list of variable size, or a tensor with permuted axes. */
static bool read_list_shape(const Value *value, Shape *shape) {
  if (!is_tuple(value->call->parts[PART_ARGS], 2)) return false;
  const Value *sizes = get_argument(value, 1);
  if (find_function(value) == LIST_TYPE) {
    *shape = new_shape(1);
    shape->dims[0] = read_count(sizes);
    return true;
  }
  require(is_list_or_tuple(sizes));
  const Value *permutation = get_argument(value, 3);
  *shape = new_shape(item_count(sizes));
  for (u32 axis = 0; axis < shape->rank; axis++) {
    shape->dims[axis] = read_count(get_item(sizes, axis));
    if (permutation->kind != VALUE_NONE && read_count(get_item(permutation, axis)) != axis)
      return false;
  }
  return true;
}

/* On failure, returns nullptr and sets `*unsupported` to the innermost type that is not decoded. */
static const ArrowType *read_type(Budget *budget, const Value *value, const Value **unsupported) {
  if (find_function(value) == FIELD) value = get_argument(value, 1);
  *unsupported = value;
  spend_values(budget, 1 + sizeof(ArrowType) / VALUE_COST);
  ArrowType *type = NEW(ArrowType);
  const Value *child;
  switch (find_function(value)) {
    case TYPE_FOR_ALIAS: return read_alias(get_argument(value, 0), type) ? type : nullptr;
    case TIMESTAMP: read_timestamp(get_argument(value, 0), type); return type;
    case LIST_TYPE:
    case TENSOR_TYPE:
      if (!read_list_shape(value, &type->shape)) return nullptr;
      type->layout = ARROW_FIXED_SIZE_LIST, type->list_size = shape_bytes(type->shape, 1);
      require(type->list_size <= INT32_MAX);
      child = get_argument(value, 0);
      break;
    case DICTIONARY_TYPE:
      child = get_argument(value, 0);
      require(find_function(child) == TYPE_FOR_ALIAS && read_alias(get_argument(child, 0), type) &&
              kind_of(&type->dtype) == KIND_INTEGER);
      type->layout = ARROW_DICTIONARY;
      child = get_argument(value, 1);
      break;
    default: return nullptr;
  }
  descend(budget);
  type->child = read_type(budget, child, unsupported);
  budget->depth--;
  if (!type->child) return nullptr;
  type->dtype = type->child->dtype;
  type->shape = concatenate_shapes(type->shape, type->child->shape);
  spend_values(budget, type->shape.rank);
  return type;
}

static Bytes read_buffer(const Value *buffers, size_t index) {
  require(is_list_or_tuple(buffers));
  if (index >= item_count(buffers) || items_of(buffers)[index]->kind == VALUE_NONE)
    return BYTES("");
  require(find_function(items_of(buffers)[index]) == PY_BUFFER);
  const Value *bytes = get_argument(items_of(buffers)[index], 0);
  require(bytes->kind == VALUE_BYTES || bytes->kind == VALUE_PY2_STRING);
  return bytes->bytes;
}

static const ArrowData *read_data(Budget *budget, const Value *tuple, const ArrowType *type) {
  spend_values(budget, 1 + sizeof(ArrowData) / VALUE_COST);
  const Value *buffers = get_item(tuple, DATA_BUFFERS);
  ArrowData *data = NEW(ArrowData);
  *data = (ArrowData){.length = read_count(get_item(tuple, DATA_LENGTH)),
                      .offset = read_count(get_item(tuple, DATA_OFFSET)),
                      .validity = read_buffer(buffers, 0),
                      .values = read_buffer(buffers, 1),
                      .characters = read_buffer(buffers, 2)};
  if (type->layout == ARROW_DICTIONARY)
    data->child = read_data(budget, get_item(tuple, DATA_DICTIONARY), type->child);
  if (type->layout == ARROW_FIXED_SIZE_LIST)
    data->child = read_data(budget, get_item(get_item(tuple, DATA_CHILDREN), 0), type->child);
  return data;
}

static Bytes slice_buffer(Bytes buffer, u64 start, u64 end) {
  require(start <= end && end <= buffer.size);
  return (Bytes){buffer.data + start, end - start};
}

static bool get_bit(Bytes bitmap, u64 index) {
  return *slice_buffer(bitmap, index / 8, index / 8 + 1).data >> index % 8 & 1;
}

static Bytes get_stored_value(const ArrowType *type, const ArrowData *data, u64 index) {
  return slice_buffer(data->values, index * type->width, (index + 1) * type->width);
}

static void append_nulls(ArrayBuilder *builder, u64 count) {
  builder->has_nulls = true;
  for (; count; count--) {
    if (builder->objects)
      add_item(&builder->objects->items, builder->none);
    else
      builder->mask[builder->next_index++] = 1;
  }
}

static void append_item(ArrayBuilder *builder, const void *item, size_t size) {
  memcpy(builder->items + builder->next_index++ * size, item, size);
}

static void append_values(ArrayBuilder *builder, const ArrowType *type, const ArrowData *data,
                          u64 first, u64 count);

/* Appends a value that is not null. `index` includes the array's offset. */
static void append_value(ArrayBuilder *builder, const ArrowType *type, const ArrowData *data,
                         u64 index) {
  switch (type->layout) {
    case ARROW_FIXED_WIDTH:
      append_item(builder, get_stored_value(type, data, index).data, type->width);
      break;
    case ARROW_BITS: append_item(builder, &(u8){get_bit(data->values, index)}, 1); break;
    case ARROW_DATE32:
      append_item(builder, &(i64){signed_little_endian(get_stored_value(type, data, index))}, 8);
      break;
    case ARROW_STRING:
    case ARROW_BINARY: {
      Value *value =
          new_value(builder->budget, type->layout == ARROW_STRING ? VALUE_STRING : VALUE_BYTES);
      value->bytes =
          slice_buffer(data->characters, little_endian(get_stored_value(type, data, index)),
                       little_endian(get_stored_value(type, data, index + 1)));
      add_item(&builder->objects->items, value);
      break;
    }
    case ARROW_NULL: append_nulls(builder, 1); break;
    case ARROW_FIXED_SIZE_LIST:
      append_values(builder, type->child, data->child, index * type->list_size, type->list_size);
      break;
    case ARROW_DICTIONARY:
      append_values(builder, type->child, data->child,
                    little_endian(get_stored_value(type, data, index)), 1);
      break;
  }
}

static void append_values(ArrayBuilder *builder, const ArrowType *type, const ArrowData *data,
                          u64 first, u64 count) {
  require(first <= data->length && count <= data->length - first);
  /* Each level of nesting costs time for each value. */
  if (has_child(type))
    spend_values(builder->budget, has_child(type->child) ? count : count / VALUE_COST);
  for (u64 index = data->offset + first; count; count--, index++) {
    if (data->validity.size && !get_bit(data->validity, index))
      append_nulls(builder, shape_bytes(type->shape, 1));
    else
      append_value(builder, type, data, index);
  }
}

static Tensor *reject_type(Budget *budget, const Value *type) {
  const Value *name = type->kind == VALUE_CALL ? type->call->parts[PART_CLASS] : nullptr;
  if (find_function(type) == TYPE_FOR_ALIAS) name = get_argument(type, 0);
  return new_unreadable_tensor(
      budget, TYPE_VOID, (Shape){},
      "this pyarrow array has the type %s, which is not decoded; save the result of to_numpy()",
      name && is_string(name) ? quoted(name->bytes) : quote_class_name(name));
}

/* `chunks` are calls of _restore_array. Nulls give a masked array, or None among objects. */
static Tensor *join_chunks(Budget *budget, const Value *type_value, Value **chunks, size_t count) {
  const Value *unsupported;
  const ArrowType *type = read_type(budget, type_value, &unsupported);
  if (!type) return reject_type(budget, unsupported);
  const ArrowData **data = NEW_ARRAY(const ArrowData *, count);
  u64 length = 0;
  for (size_t i = 0; i < count; i++) {
    require(find_function(chunks[i]) == RESTORE_ARRAY);
    data[i] = read_data(budget, get_argument(chunks[i], 0), type);
    length += data[i]->length;
  }

  Layout layout = {.dtype = type->dtype,
                   .shape = concatenate_shapes((Shape){1, &length}, type->shape)};
  u64 element_count = shape_bytes(layout.shape, 1);
  u64 size = shape_bytes(layout.shape, layout.dtype.item_size);
  spend_values(budget, (size + element_count) / VALUE_COST);
  ArrayBuilder builder = {.budget = budget};
  if (layout.dtype.has_objects) {
    builder.objects = new_value(budget, VALUE_LIST), builder.none = new_value(budget, VALUE_NONE);
    spend_values(budget, element_count);
  } else {
    builder.items = scratch_zeroed(size), builder.mask = scratch_zeroed(element_count);
  }
  for (size_t i = 0; element_count && i < count; i++)
    append_values(&builder, type, data[i], 0, data[i]->length);
  return new_array_tensor(budget,
                          (PickledArray){.layout = layout,
                                         .dtype_call = NEW(Call),
                                         .objects = builder.objects,
                                         .data = {builder.items, size},
                                         .mask = builder.has_nulls ? builder.mask : nullptr});
}

Tensor *read_arrow_array(Budget *budget, Value *value) {
  int function = find_function(value);
  if (function == RESTORE_ARRAY)
    return join_chunks(budget, get_item(get_argument(value, 0), DATA_TYPE), &value, 1);
  if (function != CHUNKED_ARRAY) return nullptr;
  const Value *chunks = get_argument(value, 0);
  require(is_list_or_tuple(chunks));
  return join_chunks(budget, get_argument(value, 1), items_of(chunks), item_count(chunks));
}

/* (columns, schema(fields, metadata)) */
Value *read_arrow_table(Budget *budget, const Value *value) {
  int function = find_function(value);
  if (function != TABLE && function != RECORD_BATCH) return nullptr;
  const Value *columns = get_argument(value, 0), *schema = get_argument(value, 1);
  require(is_list_or_tuple(columns) && find_function(schema) == SCHEMA);
  spend_values(budget, 2ULL * item_count(columns));
  Value *table = new_value(budget, VALUE_DICT);
  for (size_t i = 0; i < item_count(columns); i++) {
    const Value *field = get_item(get_argument(schema, 0), i);
    require(find_function(field) == FIELD);
    add_item(&table->items, get_argument(field, 0));
    add_item(&table->items, items_of(columns)[i]);
  }
  return table;
}
