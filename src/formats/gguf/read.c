/* Reads a GGUF header. It does not state its size, so a first pass measures and checks it, and
 * only a header that is all there is read for its content. */
#include "base/message.h"
#include "base/sort.h"
#include "formats/gguf/gguf.h"

typedef enum {
  VALUE_U8,
  VALUE_I8,
  VALUE_U16,
  VALUE_I16,
  VALUE_U32,
  VALUE_I32,
  VALUE_F32,
  VALUE_BOOL,
  VALUE_STRING,
  VALUE_ARRAY,
  VALUE_U64,
  VALUE_I64,
  VALUE_F64,
  VALUE_TYPE_COUNT
} ValueType;

/* For a string or an array, the least. */
static const u8 VALUE_BYTES[VALUE_TYPE_COUNT] = {1, 1, 2, 2, 4, 4, 4, 1, 8, 12, 8, 8, 8};

/* In the order of READERS in js/formats/gguf/wasm.js. */
typedef enum { AS_NUMBER, AS_BOOLEAN, AS_STRING, AS_LIST, AS_HALVES } JsForm;

constexpr int FIRST_ENTRY = 24;
constexpr int MIN_ENTRY_BYTES = 13;
constexpr int MIN_TENSOR_BYTES = 24;
constexpr int DEFAULT_ALIGNMENT = 32;
constexpr int VALUES_IN_AN_ENTRY = 8;
constexpr int VALUES_IN_A_TENSOR = 16;

typedef struct {
  Bytes bytes;
  bool big_endian;
  u64 at, file_size;
  u64 needed; /* once `bytes` have run out, after which every read gives 0 */
  u64 values;
  GgufLimits limits;
} Reader;

/* Whether `count` items of `size` bytes follow. */
static bool has(Reader *r, u64 count, u64 size) {
  if (r->needed) return false;
  if (count > (r->file_size - r->at) / size)
    fail(ERROR_TRUNCATED, "truncated: from byte %llu, the header needs more than the file's %llu",
         r->at, r->file_size);
  u64 end = r->at + count * size;
  if (end <= r->bytes.size) return true;
  check_limit("the header's size", end, r->limits.directory_bytes, "directoryBytes");
  r->needed = end;
  return false;
}

static u64 read_integer(Reader *r, u32 width) {
  if (!has(r, width, 1)) return 0;
  u64 value = 0;
  memcpy(&value, r->bytes.data + r->at, width);
  r->at += width;
  return r->big_endian ? __builtin_bswap64(value) >> (64 - 8 * width) : value;
}

static Bytes read_string(Reader *r) {
  u64 size = read_integer(r, 8);
  if (!has(r, size, 1)) return BYTES("");
  r->at += size;
  return (Bytes){r->bytes.data + r->at - size, size};
}

static ValueType read_value_type(Reader *r) {
  u64 type = read_integer(r, 4);
  if (type >= VALUE_TYPE_COUNT)
    fail(ERROR_FORMAT, "the metadata has the unknown type %llu at byte %llu", type, r->at - 4);
  return type;
}

static void charge(Reader *r, u64 values) {
  check_limit("the number of JS values", r->values += values, r->limits.values, "values");
}

static void skip_values(Reader *r, ValueType type, u64 count, u32 depth) {
  if (!has(r, count, VALUE_BYTES[type])) return;
  bool is_plain = type != VALUE_STRING && type != VALUE_ARRAY;
  charge(r, is_plain ? count : 2 * count);
  if (is_plain) r->at += count * VALUE_BYTES[type];
  for (; !is_plain && count > 0 && has(r, count, VALUE_BYTES[type]); count--) {
    if (type == VALUE_STRING) {
      read_string(r);
      continue;
    }
    check_limit("the metadata's nesting", depth + 1, r->limits.depth, "depth");
    ValueType item_type = read_value_type(r);
    skip_values(r, item_type, read_integer(r, 8), depth + 1);
  }
}

/* Returns the alignment of the data. Of repeated keys the first counts, as in the gguf package. */
static u64 skip_metadata(Reader *r, u64 count) {
  u64 alignment = 0;
  for (; count > 0 && has(r, count, MIN_ENTRY_BYTES); count--) {
    charge(r, VALUES_IN_AN_ENTRY);
    Bytes key = read_string(r);
    ValueType type = read_value_type(r);
    if (alignment || !text_is(key, "general.alignment")) {
      skip_values(r, type, 1, 0);
      continue;
    }
    alignment = read_integer(r, 4);
    if (!r->needed && (type != VALUE_U32 || __builtin_popcountll(alignment) != 1))
      fail(ERROR_FORMAT, "general.alignment is not a uint32 and a power of two");
  }
  return alignment ? alignment : DEFAULT_ALIGNMENT;
}

static void skip_tensors(Reader *r, u64 count) {
  for (; count > 0 && has(r, count, MIN_TENSOR_BYTES); count--) {
    charge(r, VALUES_IN_A_TENSOR);
    read_string(r);
    skip_values(r, VALUE_U64, read_integer(r, 4), 0);
    read_integer(r, 4);
    read_integer(r, 8);
  }
}

static GgufTensor read_tensor(Reader *r, u64 data_start) {
  GgufTensor tensor = {.name = read_string(r)};
  Shape shape = new_shape(read_integer(r, 4));
  /* ggml lists the axis that varies fastest first. */
  for (u32 axis = shape.rank; axis-- > 0;)
    shape.dims[axis] = checked_dimension(read_integer(r, 8), false);
  tensor.type_id = read_integer(r, 4);
  const GgmlType *type = tensor.type = ggml_type_with_id(tensor.type_id);
  u64 offset = read_integer(r, 8);
  if (!type) return tensor;

  u64 row = shape.rank ? shape.dims[shape.rank - 1] : 1;
  if (row % type->block_items)
    fail(ERROR_FORMAT, "tensor %s has rows of %llu values, which are not whole %s blocks of %llu",
         quoted(tensor.name), row, type->name, (u64)type->block_items);
  Dtype dtype = simple_dtype(type->type);
  set_big_endian(&dtype, r->big_endian);
  u64 size = shape_bytes(shape, dtype.item_size);
  tensor.stored_size = size / dtype.item_size / type->block_items * type->block_bytes;
  offset = size ? data_start + MIN(offset, MAX_SAFE_INTEGER) : 0;
  if (offset + tensor.stored_size > r->file_size)
    fail(ERROR_TRUNCATED, "truncated: tensor %s ends at byte %llu, and the file has %llu",
         quoted(tensor.name), offset + tensor.stored_size, r->file_size);
  tensor.layout = (Layout){.dtype = dtype, .shape = shape, .offset = offset, .size = size};
  return tensor;
}

static bool is_stored_before(const void *a, const void *b) {
  return ((const GgufTensor *)a)->layout.offset < ((const GgufTensor *)b)->layout.offset;
}

static const GgufTensor *read_tensors(Reader *r, size_t count, u64 data_start) {
  GgufTensor *tensors = NEW_ARRAY(GgufTensor, count);
  Text *names = NEW_ARRAY(Text, count);
  for (size_t i = 0; i < count; i++) names[i] = (tensors[i] = read_tensor(r, data_start)).name;
  check_distinct("tensor name", names, count);

  const void **in_order = sorted(tensors, count, sizeof(GgufTensor), is_stored_before);
  for (size_t i = 1; i < count; i++) {
    const GgufTensor *before = in_order[i - 1], *after = in_order[i];
    if (after->layout.offset < before->layout.offset + before->stored_size)
      fail(ERROR_FORMAT, "tensor %s overlaps tensor %s", quoted(after->name), quoted(before->name));
  }
  return tensors;
}

static void read_version(Reader *r) {
  if (!has(r, 8, 1)) return;
  if (!starts_with(r->bytes, BYTES("GGUF"))) fail(ERROR_FORMAT, "this is not a GGUF file");
  r->at = 4;
  r->big_endian = load_u16(r->bytes.data + 4) == 0;
  u64 version = read_integer(r, 4);
  if (version != 2 && version != 3)
    fail(ERROR_UNSUPPORTED, "this is GGUF version %llu; versions 2 and 3 are read", version);
}

u64 parse_gguf(Bytes prefix, u64 file_size, GgufLimits limits, Gguf *file) {
  Reader r = {.bytes = prefix, .file_size = file_size, .limits = limits};
  read_version(&r);
  u64 tensor_count = read_integer(&r, 8), entry_count = read_integer(&r, 8);
  check_limit("the number of tensors", tensor_count, limits.members, "members");
  u64 alignment = skip_metadata(&r, entry_count);
  u64 first_tensor = r.at;
  skip_tensors(&r, tensor_count);
  if (r.needed) return r.needed;

  u64 size = r.at;
  check_limit("the header's size", size, limits.directory_bytes, "directoryBytes");
  r.at = first_tensor;
  const GgufTensor *tensors =
      read_tensors(&r, tensor_count, (size + alignment - 1) / alignment * alignment);
  *file = (Gguf){{prefix.data, size}, r.big_endian, entry_count, tensor_count, r.values, tensors};
  return 0;
}

/* Some vocabularies hold bytes that are not UTF-8. Each becomes U+DC00 plus the byte, as with
 * Python's surrogateescape, so that none is lost. */
static void put_string(Bytes bytes) {
  u16 *to = begin_units(bytes.size);
  while (bytes.size) {
    Bytes rest = bytes;
    u32 code = next_code_point(&rest);
    bool is_valid = code != BAD_CODE_POINT && !is_surrogate(code);
    to = encode_utf16(to, is_valid ? code : 0xDC00U + *bytes.data);
    bytes = is_valid ? rest : bytes_from(bytes, 1);
  }
  put_units(to);
}

static void put_scalar(ValueType type, u64 bits) {
  union {
    u64 bits;
    float f32;
    double f64;
  } value = {bits};
  switch (type) {
    case VALUE_I8: put_number((i8)bits); break;
    case VALUE_I16: put_number((i16)bits); break;
    case VALUE_I32: put_number((i32)bits); break;
    case VALUE_F32: put_number(value.f32); break;
    case VALUE_F64: put_number(value.f64); break;
    case VALUE_U64:
    case VALUE_I64:
      put_number(type == VALUE_I64 ? (double)(i32)(bits >> 32) : (double)(bits >> 32));
      put_size((u32)bits);
      break;
    default: put_size(bits);
  }
}

static JsForm form_of(ValueType type) {
  if (type == VALUE_U64 || type == VALUE_I64) return AS_HALVES;
  if (type == VALUE_BOOL) return AS_BOOLEAN;
  if (type == VALUE_STRING) return AS_STRING;
  return type == VALUE_ARRAY ? AS_LIST : AS_NUMBER;
}

static void put_value(Reader *r, ValueType type) {
  if (type == VALUE_STRING) {
    put_string(read_string(r));
  } else if (type == VALUE_ARRAY) {
    ValueType item_type = read_value_type(r);
    u64 count = read_integer(r, 8);
    put_number(form_of(item_type));
    put_size(count);
    for (; count > 0; count--) put_value(r, item_type);
  } else {
    put_scalar(type, read_integer(r, VALUE_BYTES[type]));
  }
}

void put_gguf_metadata(const Gguf *file) {
  Reader r = {.bytes = file->header,
              .big_endian = file->big_endian,
              .at = FIRST_ENTRY,
              .file_size = file->header.size};
  put_size(file->entry_count);
  for (u64 i = 0; i < file->entry_count; i++) {
    put_size(r.at);
    put_string(read_string(&r));
    ValueType type = read_value_type(&r);
    put_number(form_of(type));
    put_value(&r, type);
  }
}
