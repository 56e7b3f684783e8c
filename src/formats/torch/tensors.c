/* What torch.save writes for storages and tensors: see _rebuild_tensor and the like in
 * torch/_utils.py. */
#include "formats/torch/torch.h"

typedef struct {
  const char *name, *storage; /* as torch.NAME, and as the class torch.STORAGE if there is one */
  u8 type;
  u8 code_bits; /* if it is quantised */
} TorchType;

static const TorchType TORCH_TYPES[] = {
    {"float32", "FloatStorage", TYPE_FLOAT32, 0},
    {"float16", "HalfStorage", TYPE_FLOAT16, 0},
    {"bfloat16", "BFloat16Storage", TYPE_BFLOAT16, 0},
    {"float64", "DoubleStorage", TYPE_FLOAT64, 0},
    {"int64", "LongStorage", TYPE_INT64, 0},
    {"int32", "IntStorage", TYPE_INT32, 0},
    {"int16", "ShortStorage", TYPE_INT16, 0},
    {"int8", "CharStorage", TYPE_INT8, 0},
    {"uint8", "ByteStorage", TYPE_UINT8, 0},
    {"uint8", "UntypedStorage", TYPE_UINT8, 0},
    {"uint8", "_UntypedStorage", TYPE_UINT8, 0},
    {"bool", "BoolStorage", TYPE_BOOL, 0},
    {"complex64", "ComplexFloatStorage", TYPE_COMPLEX64, 0},
    {"complex128", "ComplexDoubleStorage", TYPE_COMPLEX128, 0},
    {"qint8", "QInt8Storage", TYPE_INT8, 8},
    {"quint8", "QUInt8Storage", TYPE_UINT8, 8},
    {"qint32", "QInt32Storage", TYPE_INT32, 32},
    {"quint4x2", "QUInt4x2Storage", TYPE_UINT8, 4},
    {"quint2x4", "QUInt2x4Storage", TYPE_UINT8, 2},
    {"uint16", nullptr, TYPE_UINT16, 0},
    {"uint32", nullptr, TYPE_UINT32, 0},
    {"uint64", nullptr, TYPE_UINT64, 0},
    {"float8_e4m3fn", nullptr, TYPE_FLOAT8_E4M3FN, 0},
    {"float8_e5m2", nullptr, TYPE_FLOAT8_E5M2, 0},
    {"float8_e4m3fnuz", nullptr, TYPE_FLOAT8_E4M3FNUZ, 0},
    {"float8_e5m2fnuz", nullptr, TYPE_FLOAT8_E5M2FNUZ, 0},
    {"float8_e8m0fnu", nullptr, TYPE_FLOAT8_E8M0FNU, 0},
    {"float4_e2m1fn_x2", nullptr, TYPE_FLOAT4_E2M1FN, 0},
};

static const char MODULES[] =
    "torch._utils\0torch._tensor\0torch.tensor\0torch.nn.parameter\0torch.autograd.variable\0";

enum {
  V1,
  V2,
  V3,
  QUANTIZED,
  SPARSE,
  SPARSE_CSR,
  META,
  FROM_TYPE,
  FROM_TYPE_V2,
  WRAPPER_SUBCLASS,
  NESTED,
  PARAMETER,
  PARAMETER_WITH_STATE
};
static const char FUNCTIONS[] =
    "_rebuild_tensor\0_rebuild_tensor_v2\0_rebuild_tensor_v3\0_rebuild_qtensor\0"
    "_rebuild_sparse_tensor\0_rebuild_sparse_csr_tensor\0_rebuild_meta_tensor_no_storage\0"
    "_rebuild_from_type\0_rebuild_from_type_v2\0_rebuild_wrapper_subclass\0_rebuild_nested_tensor\0"
    /* These take the tensor first. */
    "_rebuild_parameter\0_rebuild_parameter_with_state\0_rebuild_device_tensor_from_numpy\0"
    "_rebuild_device_tensor_from_cpu_tensor\0Parameter\0Variable\0";

/* The arguments that every strided tensor starts with. */
enum { STORAGE, OFFSET, SHAPE, STRIDES, QUANTIZER, V2_FLAGS = 6, V3_DTYPE = 6, V3_FLAGS };

static void require(bool condition) {
  if (!condition) malformed_pickle("a PyTorch tensor has an unexpected form");
}

static Value *item_at(const Value *sequence, size_t index) {
  require(is_list_or_tuple(sequence) && index < item_count(sequence));
  return items_of(sequence)[index];
}

static u64 read_count(const Value *value) {
  require(value->kind == VALUE_INTEGER && value->number >= 0);
  return (u64)value->number;
}

static Shape read_counts(Budget *budget, const Value *sequence) {
  require(is_list_or_tuple(sequence));
  Shape counts = new_shape(item_count(sequence));
  spend_values(budget, counts.rank);
  for (u32 i = 0; i < counts.rank; i++) counts.dims[i] = read_count(items_of(sequence)[i]);
  return counts;
}

/* By its name or its storage's. nullptr if we have no such type. */
static const TorchType *find_type(const Value *global) {
  require(global->kind == VALUE_GLOBAL);
  Text name = items_of(global)[1]->bytes;
  for (const TorchType *type = TORCH_TYPES; type < TORCH_TYPES + COUNT_OF(TORCH_TYPES); type++)
    if (text_is(name, type->name) || (type->storage && text_is(name, type->storage))) return type;
  return nullptr;
}

/* Keys are strings, but for some in the oldest files. */
Text storage_key(const Value *key) {
  if (is_string(key)) return string_text(key);
  Buffer text = {};
  append_format(&text, "%llu", read_count(key));
  return contents(&text);
}

/* ('storage', class, key, device, count), and in legacy files None or (key, offset, count). */
Tensor *read_storage_id(Budget *budget, const Value *id) {
  if (!is_tuple(id, 5) || !is_word(items_of(id)[0], "storage")) return nullptr;
  const Value *class = items_of(id)[1], *key = items_of(id)[2];
  const TorchType *type = find_type(class);
  if (!type)
    fail(ERROR_UNSUPPORTED, "the storage class %s is unknown", quoted(items_of(class)[1]->bytes));
  if (is_string(key)) spend_text(budget, key->bytes.size);
  u32 item_size = type_size(type->type);
  Storage *storage = NEW(Storage);
  *storage =
      (Storage){.place = IN_ZIP, .key = storage_key(key), .count = read_count(items_of(id)[4])};
  storage->size = shape_bytes((Shape){1, &storage->count}, item_size);

  Layout layout = {.dtype = simple_dtype(type->type), .shape = new_shape(1)};
  layout.shape.dims[0] = storage->count;
  if (is_tuple(id, 6) && items_of(id)[5]->kind != VALUE_NONE) {
    layout.offset = read_count(item_at(items_of(id)[5], 1)) * item_size;
    layout.shape.dims[0] = read_count(item_at(items_of(id)[5], 2));
  }
  Tensor *tensor = stored_tensor(budget, layout, storage);
  tensor->options[0] = type->code_bits;
  tensor->note = type->code_bits ? type->name : nullptr;
  return tensor;
}

/* A tensor whose values are worked out from those of `input`. */
static Tensor *encoded(Budget *budget, Encoding encoding, Type type, Shape shape,
                       const Tensor *input) {
  Tensor *tensor =
      new_tensor(budget, encoding, (Layout){.dtype = simple_dtype(type), .shape = shape});
  tensor->inputs[0] = input;
  return tensor;
}

static const Tensor *plain_tensor(Budget *budget, Value *value) {
  const Tensor *tensor = tensor_of(budget, value);
  require(tensor && tensor->encoding == ENCODING_PLAIN &&
          kind_of(&tensor->layout.dtype) <= KIND_COMPLEX);
  return tensor;
}

/* Offsets and strides count the tensor's own items, whatever the storage's are. */
static Tensor *strided(Budget *budget, const Value *args, Type type) {
  const Tensor *storage = plain_tensor(budget, item_at(args, STORAGE));
  Layout layout = {.dtype = simple_dtype(type), .shape = read_counts(budget, item_at(args, SHAPE))};
  Shape strides = read_counts(budget, item_at(args, STRIDES));
  require(strides.rank == layout.shape.rank);
  for (u32 axis = 0; axis < strides.rank; axis++) strides.dims[axis] *= layout.dtype.item_size;
  layout.strides = strides.dims;
  layout.offset = read_count(item_at(args, OFFSET)) * layout.dtype.item_size;
  bound_layout(&layout, storage->layout.size);
  layout.offset += storage->layout.offset;
  return stored_tensor(budget, layout, storage->storage);
}

static bool is_set(const Value *flags, const char *name) {
  const Value *flag = find_entry(flags, name);
  return flag && flag->kind == VALUE_BOOL && flag->number;
}

/* Conjugation and negation may be pending: flags in place of changed values. */
static Tensor *with_signs(Budget *budget, Tensor *stored, const Value *args, size_t flags_at) {
  const Value *flags = is_tuple(args, flags_at + 1) ? items_of(args)[flags_at] : nullptr;
  if (flags && flags->kind == VALUE_DICT) spend_values(budget, item_count(flags));
  u32 signs = is_set(flags, "conj") * SIGN_CONJUGATE | is_set(flags, "neg") * SIGN_NEGATE;
  if (!signs) return stored;
  Tensor *tensor =
      encoded(budget, ENCODING_SIGNS, stored->layout.dtype.type, stored->layout.shape, stored);
  tensor->options[0] = signs;
  return tensor;
}

static Tensor *typed_tensor(Budget *budget, const Value *args) {
  const TorchType *type = find_type(item_at(args, V3_DTYPE));
  Shape shape = read_counts(budget, item_at(args, SHAPE));
  if (!type)
    return new_unreadable_tensor(budget, TYPE_VOID, shape, "PyTorch's dtype %s is not read",
                                 quote_class_name(item_at(args, V3_DTYPE)));
  if (type->type != TYPE_FLOAT4_E2M1FN)
    return with_signs(budget, strided(budget, args, type->type), args, V3_FLAGS);
  /* Each item is a pair of values, so the last axis doubles, as it does in safetensors. */
  if (!shape.rank) shape = new_shape(1), shape.dims[0] = 1;
  shape.dims[shape.rank - 1] *= 2;
  return encoded(budget, ENCODING_NIBBLES, type->type, shape, strided(budget, args, TYPE_UINT8));
}

/* Scales or zero points: a number, a list in early files, or a tensor. */
static const Tensor *parameters(Budget *budget, Value *value, u64 channels) {
  const Tensor *tensor =
      value->kind == VALUE_CALL ? plain_tensor(budget, value) : tabulate(budget, value);
  require(tensor && kind_of(&tensor->layout.dtype) <= KIND_FLOAT &&
          shape_bytes(tensor->layout.shape, 1) == channels);
  return tensor;
}

/* Codes that are narrower than a byte lie end to end, whatever the strides say. */
static Tensor *packed_codes(Budget *budget, const Value *args, u64 count, u32 bits) {
  const Tensor *storage = plain_tensor(budget, item_at(args, STORAGE));
  require(read_count(item_at(args, OFFSET)) == 0);
  Layout layout = {
      .dtype = storage->layout.dtype, .shape = new_shape(1), .offset = storage->layout.offset};
  layout.shape.dims[0] = (count * bits + 7) / 8;
  return stored_tensor(budget, layout, storage->storage);
}

/* The quantizer is (scheme, scale, zero point), with an axis if those are for each channel. */
static Tensor *quantized_tensor(Budget *budget, const Value *args) {
  const Tensor *storage = plain_tensor(budget, item_at(args, STORAGE));
  const Value *quantizer = item_at(args, QUANTIZER);
  Shape shape = read_counts(budget, item_at(args, SHAPE));
  u64 bits = storage->options[0], count = shape_bytes(shape, 1), channels = 1, run = count;
  require(bits);
  if (is_tuple(quantizer, 4)) {
    u64 axis = read_count(item_at(quantizer, 3));
    require(axis < shape.rank);
    channels = shape.dims[axis];
    run = shape_bytes((Shape){shape.rank - axis - 1, shape.dims + axis + 1}, 1);
  }
  Tensor *tensor = encoded(budget, ENCODING_QUANTIZED, TYPE_FLOAT32, shape,
                           bits < 8 ? packed_codes(budget, args, count, bits)
                                    : strided(budget, args, storage->layout.dtype.type));
  tensor->inputs[1] = parameters(budget, item_at(quantizer, 1), channels);
  tensor->inputs[2] = parameters(budget, item_at(quantizer, 2), channels);
  tensor->options[0] = bits, tensor->options[1] = run;
  tensor->note = storage->note;
  return tensor;
}

/* (_get_layout(name), (one or two tensors of indices, values, shape, ...)) */
static Tensor *sparse_tensor(Budget *budget, const Value *args) {
  const Value *getter = item_at(args, 0), *parts = item_at(args, 1);
  require(getter->kind == VALUE_CALL);
  const Value *name = item_at(getter->call->parts[PART_ARGS], 0);
  require(is_string(name));
  int layout = find_word(name->bytes, "torch.sparse_coo\0torch.sparse_csr\0torch.sparse_csc\0"
                                      "torch.sparse_bsr\0torch.sparse_bsc\0");
  require(layout >= 0);
  size_t index_count = layout == SPARSE_LAYOUT_COO ? 1 : 2;
  Shape shape = read_counts(budget, item_at(parts, index_count + 1));
  Tensor *values = tensor_of(budget, item_at(parts, index_count));
  if (values && values->encoding != ENCODING_PLAIN)
    return new_unreadable_tensor(budget, values->layout.dtype.type, shape, "%s",
                                 values->encoding == ENCODING_UNREADABLE
                                     ? values->note
                                     : "a sparse tensor of encoded values is not read");
  require(values && kind_of(&values->layout.dtype) <= KIND_COMPLEX && !values->numpy);
  Tensor *tensor = encoded(budget, ENCODING_SPARSE, values->layout.dtype.type, shape, values);
  for (size_t i = 0; i < index_count; i++) {
    tensor->inputs[1 + i] = plain_tensor(budget, item_at(parts, i));
    require(kind_of(&tensor->inputs[1 + i]->layout.dtype) == KIND_INTEGER);
  }
  tensor->options[0] = layout;
  return tensor;
}

static Tensor *meta_tensor(Budget *budget, const Value *args) {
  const TorchType *type = find_type(item_at(args, 0));
  return new_unreadable_tensor(
      budget, type ? type->type : TYPE_VOID, read_counts(budget, item_at(args, 1)),
      "this tensor was on PyTorch's meta device, so the file has no values for it");
}

static const char *format_shape(Shape shape) {
  Buffer text = {};
  append_byte(&text, '(');
  for (u32 axis = 0; axis < shape.rank; axis++)
    append_format(&text, "%s%llu", axis ? ", " : "", shape.dims[axis]);
  append(&text, shape.rank == 1 ? BYTES(",)\0") : BYTES(")\0"));
  return (const char *)text.data;
}

/* An instance's attribute, from a state that is a dict or (dict or None, slots). */
static Value *find_attribute(Budget *budget, const Value *state, const char *name) {
  bool has_slots = is_tuple(state, 2);
  for (int i = 0; i <= has_slots; i++) {
    const Value *attributes = has_slots ? items_of(state)[i] : state;
    if (attributes && attributes->kind == VALUE_DICT) spend_values(budget, item_count(attributes));
    Value *value = find_entry(attributes, name);
    if (value) return value;
  }
  return nullptr;
}

static bool has_class_name(const Value *class, const char *names) {
  return class && class->kind == VALUE_GLOBAL && find_word(items_of(class)[1]->bytes, names) >= 0;
}

/* Whether a DTensor's local values are final. With a Partial placement they await a reduction. */
static bool is_reduced(Budget *budget, const Value *spec) {
  if (!spec || spec->kind != VALUE_CALL) return false;
  const Value *placements = find_attribute(budget, spec->call->parts[PART_STATE], "placements");
  if (!placements || !is_list_or_tuple(placements)) return false;
  spend_values(budget, item_count(placements));
  for (size_t i = 0; i < item_count(placements); i++) {
    const Value *placement = items_of(placements)[i];
    if (placement->kind != VALUE_CALL ||
        !has_class_name(placement->call->parts[PART_CLASS], "Replicate\0Shard\0"))
      return false;
  }
  return true;
}

/* A DTensor is its local tensor if that is complete, as when it is replicated or has one rank. */
static Tensor *read_distributed_tensor(Budget *budget, Type type, Shape shape, const Value *state) {
  Value *local_value = find_attribute(budget, state, "_local_tensor");
  Tensor *local = local_value ? tensor_of(budget, local_value) : nullptr;
  require(local);
  Shape local_shape = local->layout.shape;
  bool has_global_shape =
      local_shape.rank == shape.rank &&
      (!shape.rank || !memcmp(local_shape.dims, shape.dims, shape.rank * sizeof(u64)));
  if (has_global_shape && is_reduced(budget, find_attribute(budget, state, "_spec"))) return local;
  return new_unreadable_tensor(budget, type, shape,
                               "this DTensor holds one rank's part of a %s tensor: %s of shape %s; "
                               "save the result of full_tensor()",
                               format_shape(shape),
                               has_global_shape ? "unreduced values" : "a shard",
                               format_shape(local_shape));
}

/* (class, dtype, shape, ...): a tensor with no storage, whose class computes its values from the
 * attributes in `state`. */
static Tensor *read_wrapper_subclass(Budget *budget, const Value *args, const Value *state) {
  const Value *class = item_at(args, 0);
  const TorchType *torch_type = find_type(item_at(args, 1));
  Type type = torch_type ? torch_type->type : TYPE_VOID;
  Shape shape = read_counts(budget, item_at(args, 2));
  if (has_class_name(class, "DTensor\0"))
    return read_distributed_tensor(budget, type, shape, state);
  if (has_class_name(class, "ShardedTensor\0"))
    return new_unreadable_tensor(
        budget, type, shape,
        "this ShardedTensor holds one rank's part of a %s tensor; save the result of gather()",
        format_shape(shape));
  return new_unreadable_tensor(budget, type, shape,
                               "this tensor has the subclass %s, whose code computes its values; "
                               "object() has the tensors that it wraps",
                               quote_class_name(class));
}

static Tensor *reject_nested_tensor(Budget *budget) {
  return new_unreadable_tensor(budget, TYPE_VOID, (Shape){},
                               "this is a nested tensor, whose components have no common shape; "
                               "save the result of unbind()");
}

/* (function, class, arguments, attributes) */
static Tensor *subclass_tensor(Budget *budget, const Value *args) {
  Value *function = item_at(args, 0), *class = item_at(args, 1), *inner_args = item_at(args, 2);
  require(is_tuple(inner_args, 0));
  if (find_global(function, MODULES, FUNCTIONS) == WRAPPER_SUBCLASS)
    return read_wrapper_subclass(budget, inner_args, item_at(args, 3));
  if (has_class_name(class, "NestedTensor\0")) return reject_nested_tensor(budget);
  Call inner = {.parts = {[PART_CLASS] = function, [PART_ARGS] = inner_args}};
  Tensor *tensor = tensor_of(budget, &(Value){.kind = VALUE_CALL, .call = &inner});
  if (tensor) return tensor;
  return new_unreadable_tensor(budget, TYPE_VOID, (Shape){},
                               "this tensor of class %s is rebuilt by %s, which is not decoded",
                               quote_class_name(class), quote_class_name(function));
}

void reject_distributed_metadata(const Value *root) {
  if (root->kind == VALUE_CALL && find_global(root->call->parts[PART_CLASS],
                                              "torch.distributed.checkpoint.metadata\0"
                                              "torch.distributed._shard.checkpoint.metadata\0",
                                              "Metadata\0") == 0)
    fail_with_hint(
        ERROR_UNSUPPORTED,
        "join its directory with torch.distributed.checkpoint.format_utils.dcp_to_torch_save",
        "this is the .metadata file of a PyTorch distributed checkpoint, which is not read");
}

Tensor *torch_tensor(Budget *budget, const Call *call) {
  const Value *args = call->parts[PART_ARGS], *state = call->parts[PART_STATE];
  if (is_embedding(call->parts[PART_CLASS])) return read_embedded(budget, item_at(args, 0));
  int function = find_global(call->parts[PART_CLASS], MODULES, FUNCTIONS);
  switch (function) {
    case -1: return nullptr;
    case V1:
    case V2: {
      Type type = plain_tensor(budget, item_at(args, STORAGE))->layout.dtype.type;
      return with_signs(budget, strided(budget, args, type), args, V2_FLAGS);
    }
    case V3: return typed_tensor(budget, args);
    case QUANTIZED: return quantized_tensor(budget, args);
    case SPARSE:
    case SPARSE_CSR: return sparse_tensor(budget, args);
    case META: return meta_tensor(budget, args);
    case FROM_TYPE:
    case FROM_TYPE_V2: return subclass_tensor(budget, args);
    case WRAPPER_SUBCLASS: return read_wrapper_subclass(budget, args, state);
    case NESTED: return reject_nested_tensor(budget);
    default:
      /* The oldest files put the tensor first in the state. */
      if (is_tuple(state, 1)) args = state;
      return is_tuple(args, 1) ? tensor_of(budget, items_of(args)[0]) : nullptr;
  }
}

Value *find_torch_attributes(const Call *call) {
  const Value *args = call->parts[PART_ARGS];
  int function = find_global(call->parts[PART_CLASS], MODULES, FUNCTIONS);
  if (!is_tuple(args, 4)) return nullptr;
  /* A wrapper subclass's attributes are its values. */
  bool has_attributes = function == PARAMETER_WITH_STATE ||
                        ((function == FROM_TYPE || function == FROM_TYPE_V2) &&
                         find_global(items_of(args)[0], MODULES, FUNCTIONS) != WRAPPER_SUBCLASS);
  return has_attributes ? items_of(args)[3] : nullptr;
}

bool wraps_container(const Value *callable) {
  return find_global(callable, "torch\0torch.jit._pickle\0",
                     "Size\0build_intlist\0build_doublelist\0build_boollist\0build_tensorlist\0"
                     "restore_type_tag\0") >= 0;
}
