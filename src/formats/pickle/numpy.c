/* What ndarray.__reduce__, generic.__reduce__ and dtype.__reduce__ write. */
#include "formats/pickle/pickle.h"

static const char MODULES[] =
    "numpy\0numpy.core.multiarray\0numpy._core.multiarray\0numpy.core.numeric\0"
    "numpy._core.numeric\0numpy.core._internal\0numpy._core._internal\0numpy.ma.core\0";

enum { RECONSTRUCT, MASKED, FROM_BUFFER, SCALAR, DTYPE, STRING_DTYPE };
static const char NAMES[] =
    "_reconstruct\0_mareconstruct\0_frombuffer\0scalar\0dtype\0_convert_to_stringdtype_kwargs\0";

/* A dtype's state tuple. */
enum { BYTE_ORDER = 1, SUBARRAY, FIELD_NAMES, FIELDS, ITEM_SIZE, METADATA = 8 };

/* What a field costs, in values: shared dtypes can nest to any size. */
constexpr int FIELD_COST = 64;

static int numpy_callable(const Call *call) {
  return find_global(call->parts[PART_CLASS], MODULES, NAMES);
}

bool is_ndarray_reconstructor(const Value *value) {
  return find_global(value, MODULES, NAMES) == RECONSTRUCT;
}

static bool is_dtype(const Value *value) {
  return value->kind == VALUE_CALL && numpy_callable(value->call) >= DTYPE;
}

static void require(bool condition) {
  if (!condition) malformed_pickle("a NumPy array or dtype has an unexpected form");
}

static u64 read_size(const Value *value) {
  require(value->kind == VALUE_INTEGER && value->number >= 0);
  return (u64)value->number;
}

Shape read_pickled_shape(Budget *budget, const Value *tuple) {
  require(is_tuple(tuple, 0));
  Shape shape = new_shape(item_count(tuple));
  spend_values(budget, shape.rank);
  for (u32 axis = 0; axis < shape.rank; axis++) shape.dims[axis] = read_size(items_of(tuple)[axis]);
  return shape;
}

static Text read_text(Budget *budget, const Value *value) {
  require(is_string(value) || value->kind == VALUE_BYTES);
  spend_values(budget, value->bytes.size);
  return string_text(value);
}

static Dtype read_dtype(Budget *budget, const Value *value, Shape *subarray);

/* `fields` maps each name, then its title if it has one, to (dtype, offset[, title]). */
static Dtype read_record(Budget *budget, const Value *names, const Value *fields, u64 item_size) {
  require(is_tuple(names, 0) && fields->kind == VALUE_DICT);
  size_t count = item_count(names), entries = item_count(fields) / 2, at = 0;
  spend_values(budget, (u64)FIELD_COST * count);
  Field *result = NEW_ARRAY(Field, count);
  for (size_t i = 0; i < count; i++) {
    Field *field = &result[i];
    field->name = read_text(budget, items_of(names)[i]);
    /* Python 2 dicts have no order, so the search wraps around. */
    for (size_t tried = 0;; tried++, at = at + 1 < entries ? at + 1 : 0) {
      require(tried < entries);
      spend_values(budget, 1);
      if (bytes_equal(read_text(budget, items_of(fields)[2 * at]), field->name)) break;
    }
    const Value *entry = items_of(fields)[2 * at + 1];
    require(is_tuple(entry, 2) && read_size(items_of(entry)[1]) <= item_size);
    field->dtype = read_dtype(budget, items_of(entry)[0], &field->shape);
    field->offset = read_size(items_of(entry)[1]);
    if (is_tuple(entry, 3) && is_string(items_of(entry)[2]))
      field->title = read_text(budget, items_of(entry)[2]);
  }
  return record_dtype(result, count, item_size);
}

/* The metadata is (dict, (unit, multiple, ...)). */
static Dtype read_time_dtype(Budget *budget, const Dtype *generic, const Value *metadata) {
  require(is_tuple(metadata, 2) && is_tuple(items_of(metadata)[1], 2));
  Value **unit = items_of(items_of(metadata)[1]);
  Buffer name = {};
  append_format(&name, "%s[%llu", TYPE_INFO[generic->type].name, read_size(unit[1]));
  append(&name, read_text(budget, unit[0]));
  append_byte(&name, ']');
  return parse_type_string(contents(&name));
}

/* An extension type, such as those of ml_dtypes, is pickled as its class, whose module varies. One
 * that has no Type is void, of the pickled size. */
static Dtype read_extension_dtype(const Value *class, const Value *item_size) {
  for (Type type = TYPE_BFLOAT16; type < TYPE_FLOAT128; type++)
    if (text_is(items_of(class)[1]->bytes, TYPE_INFO[type].name)) return simple_dtype(type);
  Dtype dtype = simple_dtype(TYPE_VOID);
  require(item_size->kind == VALUE_INTEGER && item_size->number <= MAX_ITEM_SIZE);
  dtype.item_size = (u32)MAX(item_size->number, 1);
  return dtype;
}

static Dtype read_dtype(Budget *budget, const Value *value, Shape *subarray) {
  require(is_dtype(value));
  if (numpy_callable(value->call) == STRING_DTYPE) return simple_dtype(TYPE_OBJECT);
  Value *const *parts = value->call->parts;
  require(is_tuple(parts[PART_ARGS], 1) && is_tuple(parts[PART_STATE], ITEM_SIZE + 1));
  const Value *name = items_of(parts[PART_ARGS])[0];
  Value **state = items_of(parts[PART_STATE]);

  Dtype dtype;
  descend(budget);
  if (state[SUBARRAY]->kind != VALUE_NONE) {
    require(subarray && is_tuple(state[SUBARRAY], 2));
    *subarray =
        concatenate_shapes(*subarray, read_pickled_shape(budget, items_of(state[SUBARRAY])[1]));
    dtype = read_dtype(budget, items_of(state[SUBARRAY])[0], subarray);
  } else if (state[FIELD_NAMES]->kind != VALUE_NONE &&
             (!is_string(name) || starts_with(name->bytes, BYTES("V")))) {
    /* Fields on any other type make a union, whose values are those of that type. */
    dtype = read_record(budget, state[FIELD_NAMES], state[FIELDS], read_size(state[ITEM_SIZE]));
  } else {
    dtype = name->kind == VALUE_GLOBAL ? read_extension_dtype(name, state[ITEM_SIZE])
                                       : parse_type_string(read_text(budget, name));
    if (dtype.type == TYPE_DATETIME || dtype.type == TYPE_TIMEDELTA) {
      require(is_tuple(parts[PART_STATE], METADATA + 1));
      dtype = read_time_dtype(budget, &dtype, state[METADATA]);
    }
    require(kind_of(&dtype) != KIND_OPAQUE);
    set_big_endian(&dtype, text_is(read_text(budget, state[BYTE_ORDER]), ">"));
  }
  budget->depth--;
  return dtype;
}

const Dtype *read_pickled_dtype(Budget *budget, const Value *value) {
  require(is_dtype(value));
  if (!value->call->dtype) {
    Dtype *parsed = NEW(Dtype);
    *parsed = read_dtype(budget, value, nullptr);
    value->call->dtype = parsed;
  }
  return value->call->dtype;
}

static Bytes read_bytes(Budget *budget, const Value *value) {
  require(value->kind == VALUE_BYTES || is_string(value));
  Bytes bytes = value->bytes;
  spend_bytes(budget, bytes.size);
  if (value->kind == VALUE_STRING) require(text_to_latin1(value->bytes, &bytes));
  return bytes;
}

u64 fortran_index(Shape shape, u64 index) {
  u64 stored = 0;
  for (u32 axis = shape.rank; axis-- > 0; index /= shape.dims[axis])
    stored = stored * shape.dims[axis] + index % shape.dims[axis];
  return stored;
}

/* A record has a flag for each of its fields, and is hidden if any of them is. */
static const u8 *read_mask(Bytes flags, const Layout *layout) {
  u64 count = shape_bytes(layout->shape, 1);
  require(count <= flags.size);
  u8 *mask = scratch_zeroed(count);
  for (size_t i = 0; i < count; i++) {
    size_t width = flags.size / count;
    size_t first = width * (layout->fortran_order ? fortran_index(layout->shape, i) : i);
    while (width--) mask[i] |= flags.data[first + width] != 0;
  }
  return mask;
}

void read_array_items(Budget *budget, PickledArray *array, const Value *items) {
  Layout *layout = &array->layout;
  if (layout->dtype.has_objects) {
    require(items->kind == VALUE_LIST && item_count(items) == shape_bytes(layout->shape, 1));
    array->objects = items;
    layout->fortran_order = false;
    return;
  }
  layout->size = shape_bytes(layout->shape, layout->dtype.item_size);
  if (items->kind == VALUE_PAYLOAD && !array->mask && !array->is_scalar) {
    array->payload = items->payload;
    return;
  }
  array->data = read_bytes(budget, items);
  /* An empty string scalar has a NUL for its data. */
  require(array->data.size == layout->size || (array->is_scalar && !layout->size));
  array->data.size = layout->size;
}

bool read_numpy_array(Budget *budget, const Call *call, PickledArray *array) {
  const Value *args = call->parts[PART_ARGS], *state = call->parts[PART_STATE];
  const Value *dtype = nullptr, *shape = nullptr, *items = nullptr, *mask = nullptr;
  *array = (PickledArray){0};
  int callable = numpy_callable(call);
  /* JAX and dill pass the three parts of ndarray.__reduce__() to a function of their own. */
  if (is_tuple(args, 3) && is_ndarray_reconstructor(items_of(args)[0]))
    callable = RECONSTRUCT, state = items_of(args)[2];
  bool is_masked = callable == MASKED && is_tuple(state, 7);
  if (is_masked || (callable == RECONSTRUCT && is_tuple(state, 4) && item_count(state) <= 5)) {
    /* ([version,] shape, dtype, is_fortran, items), and if it is masked, (mask, fill_value) */
    Value **last_four = items_of(state) + (is_masked ? 1 : item_count(state) - 4);
    if (is_masked) mask = last_four[4];
    shape = last_four[0], dtype = last_four[1], items = last_four[3];
    ValueKind flag = last_four[2]->kind;
    array->layout.fortran_order =
        (flag == VALUE_BOOL || flag == VALUE_INTEGER) && last_four[2]->number != 0;
  } else if (callable == FROM_BUFFER && is_tuple(args, 4)) {
    /* (items, dtype, shape, order[, axis_order]) */
    items = items_of(args)[0], dtype = items_of(args)[1], shape = items_of(args)[2];
    array->layout.fortran_order = text_is(read_text(budget, items_of(args)[3]), "F");
    if (is_tuple(args, 5) && is_tuple(items_of(args)[4], 1))
      array->axis_order = read_pickled_shape(budget, items_of(args)[4]);
  } else if (callable == SCALAR && is_tuple(args, 2)) {
    dtype = items_of(args)[0], items = items_of(args)[1];
    array->is_scalar = true;
  }
  if (!dtype || !is_dtype(dtype)) return false;

  array->dtype_call = dtype->call;
  array->layout.dtype = *read_pickled_dtype(budget, dtype);
  if (array->is_scalar && array->layout.dtype.has_objects) return false;
  if (shape) array->layout.shape = read_pickled_shape(budget, shape);
  if (mask) array->mask = read_mask(read_bytes(budget, mask), &array->layout);
  read_array_items(budget, array, items);

  u64 seen = 0;
  for (u32 i = 0; i < array->axis_order.rank; i++) {
    u64 axis = array->axis_order.dims[i];
    require(array->axis_order.rank == array->layout.shape.rank && axis < array->axis_order.rank &&
            !(seen >> axis & 1));
    seen |= 1ULL << axis;
  }
  return true;
}
