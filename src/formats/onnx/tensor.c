/* Works out from a tensor's fields what its items are, and where and how they are stored. */
#include "formats/onnx/onnx.h"

typedef struct {
  u8 type;
  u8 field;       /* that holds it, if it is not raw */
  u8 packed_bits; /* if it is narrower than a byte */
  CodeType code_type;
} OnnxType;

/* By TensorProto.DataType, from 1. Narrow types that have no dtype are widened. */
static const OnnxType ONNX_TYPES[] = {
    {TYPE_FLOAT32, TENSOR_FLOATS, 0, 0},
    {TYPE_UINT8, TENSOR_INT32S, 0, 0},
    {TYPE_INT8, TENSOR_INT32S, 0, 0},
    {TYPE_UINT16, TENSOR_INT32S, 0, 0},
    {TYPE_INT16, TENSOR_INT32S, 0, 0},
    {TYPE_INT32, TENSOR_INT32S, 0, 0},
    {TYPE_INT64, TENSOR_INT64S, 0, 0},
    {TYPE_OBJECT, TENSOR_STRINGS, 0, 0},
    {TYPE_BOOL, TENSOR_INT32S, 0, 0},
    {TYPE_FLOAT16, TENSOR_INT32S, 0, 0},
    {TYPE_FLOAT64, TENSOR_DOUBLES, 0, 0},
    {TYPE_UINT32, TENSOR_UINT64S, 0, 0},
    {TYPE_UINT64, TENSOR_UINT64S, 0, 0},
    {TYPE_COMPLEX64, TENSOR_FLOATS, 0, 0},
    {TYPE_COMPLEX128, TENSOR_DOUBLES, 0, 0},
    {TYPE_BFLOAT16, TENSOR_INT32S, 0, 0},
    {TYPE_FLOAT8_E4M3FN, TENSOR_INT32S, 0, 0},
    {TYPE_FLOAT8_E4M3FNUZ, TENSOR_INT32S, 0, 0},
    {TYPE_FLOAT8_E5M2, TENSOR_INT32S, 0, 0},
    {TYPE_FLOAT8_E5M2FNUZ, TENSOR_INT32S, 0, 0},
    {TYPE_UINT8, TENSOR_INT32S, 4, CODE_UNSIGNED},
    {TYPE_INT8, TENSOR_INT32S, 4, CODE_SIGNED},
    {TYPE_FLOAT4_E2M1FN, TENSOR_INT32S, 4, CODE_UNSIGNED},
    {TYPE_FLOAT8_E8M0FNU, TENSOR_INT32S, 0, 0},
    {TYPE_UINT8, TENSOR_INT32S, 2, CODE_UNSIGNED},
    {TYPE_INT8, TENSOR_INT32S, 2, CODE_SIGNED},
    {TYPE_FLOAT8_E4M3FN, TENSOR_INT32S, 6, CODE_FLOAT6_E2M3},
    {TYPE_FLOAT8_E4M3FN, TENSOR_INT32S, 6, CODE_FLOAT6_E3M2},
};

__attribute__((format(printf, 2, 3))) static Stored fault(ErrorCode code, const char *format, ...) {
  Buffer text = {};
  va_list values;
  va_start(values, format);
  append_vformat(&text, format, values);
  va_end(values);
  return (Stored){.storage = STORED_BADLY, .code = code, .text = contents(&text)};
}

Shape shape_from_dims(Buffer dims) {
  Shape shape = new_shape(dims.size / sizeof(u64));
  for (u32 axis = 0; axis < shape.rank; axis++) {
    u64 length = load_u64(dims.data + axis * sizeof(u64));
    bool negative = length >> 63;
    shape.dims[axis] = checked_dimension(negative ? -length : length, negative);
  }
  return shape;
}

static Stored unplaced(OnnxType type, Shape shape) {
  Dtype dtype = simple_dtype(type.type);
  u64 size = shape_bytes(shape, dtype.item_size);
  Stored stored = {.storage = STORED_NOWHERE,
                   .layout = {.dtype = dtype, .shape = shape, .size = size},
                   .size = type.packed_bits ? (size * type.packed_bits + 7) / 8 : size,
                   .field = type.field,
                   .packed_bits = type.packed_bits,
                   .code_type = type.code_type};
  u32 fixed = fixed_size(FIELD_INFO[type.field].type);
  stored.entry_size = fixed ? fixed : dtype.item_size;
  return stored;
}

static Stored as_raw(Stored stored, Place place) {
  u64 size = place.end - place.last_body;
  if (size != stored.size)
    return fault(ERROR_FORMAT, "its shape and type need %llu bytes, and it has %llu", stored.size,
                 size);
  stored.storage = STORED_RAW;
  stored.start = place.last_body;
  stored.end = place.end;
  return stored;
}

static Stored as_entries(Stored stored, Place place) {
  u64 needed = stored.size / stored.entry_size;
  Wire wire = FIELD_INFO[stored.field].type;
  bool is_counted = wire != WIRE_VARINT || !needed;
  if (is_counted ? place.entries != needed : place.entries < needed)
    return fault(ERROR_FORMAT, "its shape and type need %llu values, and it has %s%llu", needed,
                 is_counted ? "" : "at most ", place.entries);
  if (fixed_size(wire) && place.occurrences == 1) return as_raw(stored, place);
  stored.storage = STORED_ENTRIES;
  stored.start = place.start;
  stored.end = place.end;
  return stored;
}

/* An absent number is 0. */
static bool parse_size(Text text, u64 *size) {
  *size = 0;
  return !text.size || (next_decimal(&text, size) && !text.size && *size <= MAX_SAFE_INTEGER / 2);
}

static Stored as_external(Stored stored, const TensorFields *tensor) {
  u64 length;
  if (!tensor->location.size || !is_utf8(tensor->location) ||
      !parse_size(tensor->offset, &stored.start) || !parse_size(tensor->length, &length))
    return fault(ERROR_FORMAT, "its external data has no valid location, offset and length");
  if (length && length != stored.size)
    return fault(ERROR_FORMAT, "its shape and type need %llu bytes, and its external data has %llu",
                 stored.size, length);
  stored.storage = STORED_OUTSIDE;
  stored.text = tensor->location;
  stored.end = stored.start + stored.size;
  return stored;
}

Stored describe_tensor(const TensorFields *tensor) {
  if (tensor->type < 1 || tensor->type > COUNT_OF(ONNX_TYPES))
    return fault(ERROR_UNSUPPORTED, "it has the unknown ONNX type %lld", (i64)tensor->type);
  if (tensor->places[TENSOR_SEGMENT].occurrences)
    return fault(ERROR_UNSUPPORTED, "it is a segment of a larger tensor");
  Stored stored = unplaced(ONNX_TYPES[tensor->type - 1], shape_from_dims(tensor->dims));
  Place raw = tensor->places[TENSOR_RAW];
  if (stored.field != TENSOR_STRINGS && tensor->is_external) return as_external(stored, tensor);
  if (stored.field != TENSOR_STRINGS && raw.occurrences) return as_raw(stored, raw);
  /* An entry holds a byte of 2-bit or 4-bit codes, but only one 6-bit code. */
  if (stored.packed_bits == 6) {
    stored.packed_bits = 8;
    stored.size = stored.layout.size;
  }
  return as_entries(stored, tensor->places[stored.field]);
}

Stored describe_attribute(FieldId field, Place place) {
  Wire wire = FIELD_INFO[field].type;
  Type type = wire == WIRE_FIXED32 ? TYPE_FLOAT32 : wire == WIRE_VARINT ? TYPE_INT64 : TYPE_OBJECT;
  Shape shape = new_shape(field >= ATTRIBUTE_FLOATS);
  if (shape.rank) shape.dims[0] = place.entries;
  Stored stored = unplaced((OnnxType){type, field, 0, 0}, shape);
  /* A proto3 writer leaves out a zero or an empty string. */
  return place.occurrences ? as_entries(stored, place) : stored;
}

Stored describe_sparse(const Stored *values, const Stored *indices, Shape shape) {
  if (values->storage == STORED_BADLY && values->text.size) return *values;
  if (indices->storage == STORED_BADLY && indices->text.size) return *indices;
  Shape list = values->layout.shape, table = indices->layout.shape;
  bool has_rows = table.rank == 1 || (table.rank == 2 && table.dims[1] == shape.rank);
  if (list.rank != 1 || !has_rows || table.dims[0] != list.dims[0] ||
      indices->layout.dtype.type != TYPE_INT64)
    return fault(ERROR_FORMAT, "it is sparse, and lacks an int64 index for each of its values");
  if (values->layout.dtype.has_objects)
    return fault(ERROR_UNSUPPORTED, "it is a sparse tensor of strings");
  return unplaced((OnnxType){values->layout.dtype.type, values->field, 0, 0}, shape);
}
