#include "formats/pickle/emit.h"

#include "base/message.h"
#include "kernels/convert.h"
#include "kernels/strings.h"

/* What each costs in V8, in values, beyond the one that the machine paid. */
static const u8 COSTS[TAG_TENSOR + 1] = {[TAG_BYTES] = 6,  [TAG_COMPLEX] = 1, [TAG_LIST] = 1,
                                         [TAG_SET] = 5,    [TAG_DICT] = 6,    [TAG_INSTANCE] = 1,
                                         [TAG_ARRAY] = 24, [TAG_TIME] = 8,    [TAG_TENSOR] = 24};

void emit_tag(Emitter *e, Value *value, Tag tag) {
  spend_values(e->budget, COSTS[tag]);
  put_number(tag);
  if (tag > TAG_REFERENCE) value->id = ++e->last_id;
}

static void emit_items(Emitter *e, const Value *container) {
  spend_bytes(e->budget, item_count(container));
  put_size(item_count(container));
  for (size_t i = 0; i < item_count(container); i++) emit(e, items_of(container)[i]);
}

/* Hexadecimal two's complement, which BigInt reads in linear time. */
static void emit_big_integer(Emitter *e, Value *value, Bytes bytes) {
  spend_text(e->budget, 4ULL * bytes.size);
  Buffer hex = buffer_for(2 * bytes.size);
  while (bytes.size) append_hex(&hex, bytes.data[--bytes.size], 2);
  emit_tag(e, value, TAG_BIG_INTEGER);
  put_text(contents(&hex));
}

static void emit_numeric_scalar(Emitter *e, Value *value, const PickledArray *scalar) {
  const Dtype *dtype = &scalar->layout.dtype;
  Kind kind = kind_of(dtype);
  Conversion conversion = {stored_form(*dtype), plain_form(TYPE_COMPLEX128), false};
  double parts[2];
  convert_items(&conversion, (u8 *)parts, scalar->data.data, 1);
  if (kind == KIND_INTEGER && __builtin_fabs(parts[0]) > MAX_SAFE_INTEGER) {
    u8 bytes[9] = {[8] = parts[0] < 0 ? 0xFF : 0};
    conversion.to = plain_form(dtype->type);
    convert_items(&conversion, bytes, scalar->data.data, 1);
    emit_big_integer(e, value, (Bytes){bytes, sizeof bytes});
    return;
  }
  if (kind == KIND_COMPLEX) {
    emit_tag(e, value, TAG_COMPLEX);
    put_number(parts[0]);
    put_number(parts[1]);
    return;
  }
  /* In place, so that the next reference to it finds a plain number. */
  value->kind = kind == KIND_BOOL ? VALUE_BOOL : kind == KIND_INTEGER ? VALUE_INTEGER : VALUE_FLOAT;
  value->number = parts[0];
  emit(e, value);
}

/* A NumPy scalar becomes a plain value if JS has one that is exact, and otherwise a 0-d array. */
static bool emit_scalar(Emitter *e, Value *value, const PickledArray *scalar) {
  const Dtype *dtype = &scalar->layout.dtype;
  if (kind_of(dtype) <= KIND_COMPLEX && TYPE_INFO[dtype->type].part != TYPE_FLOAT128) {
    emit_numeric_scalar(e, value, scalar);
  } else if (dtype->type == TYPE_UNICODE && !dtype->big_endian) {
    emit_tag(e, value, TAG_STRING);
    spend_text(e->budget, scalar->data.size / 4);
    put_ucs4(scalar->data);
  } else if (dtype->type == TYPE_BYTES) {
    emit_tag(e, value, TAG_BYTES);
    put_bytes(trim_nuls(scalar->data, 1));
  } else {
    return false;
  }
  return true;
}

void emit_pickled_array(Emitter *e, Value *value, const PickledArray *array) {
  if (array->is_scalar && emit_scalar(e, value, array)) return;
  emit_tag(e, value, TAG_ARRAY);
  put_size(array->dtype_call->dtype_id);
  if (!array->dtype_call->dtype_id) {
    array->dtype_call->dtype_id = ++e->last_dtype_id;
    put_dtype(&array->layout.dtype);
  }
  put_shape(array->layout.shape);
  put_number(array->layout.fortran_order);
  put_shape(array->axis_order);
  put_number(array->mask != nullptr);
  if (array->mask) put_bytes((Bytes){array->mask, shape_bytes(array->layout.shape, 1)});
  put_number(array->objects != nullptr);
  if (array->objects)
    emit_items(e, array->objects);
  else
    put_bytes(array->data);
}

static void emit_optional(Emitter *e, Value *value) {
  if (value)
    emit(e, value);
  else
    put_number(TAG_NULL);
}

static void emit_time(Emitter *e, Value *value, const PickledTime *time) {
  emit_tag(e, value, TAG_TIME);
  put_dtype(&time->dtype);
  put_number((i32)(time->ticks >> 32));
  put_number((u32)time->ticks);
  put_number(time->fold);
  emit_optional(e, time->zone);
}

static void emit_call(Emitter *e, Value *value) {
  PickledArray array;
  PickledTime time;
  if (e->emit_own && e->emit_own(e, value)) return;
  if (read_pickled_time(value->call, &time)) {
    emit_time(e, value, &time);
    return;
  }
  if (read_pickled_array(e->budget, value->call, &array)) {
    emit_pickled_array(e, value, &array);
    return;
  }
  emit_tag(e, value, TAG_INSTANCE);
  for (int part = 0; part < PART_COUNT; part++) emit_optional(e, value->call->parts[part]);
}

void emit(Emitter *e, Value *value) {
  static const u8 TAGS[] = {
      [VALUE_NONE] = TAG_NULL,    [VALUE_BOOL] = TAG_BOOL,     [VALUE_INTEGER] = TAG_NUMBER,
      [VALUE_FLOAT] = TAG_NUMBER, [VALUE_STRING] = TAG_STRING, [VALUE_PY2_STRING] = TAG_STRING,
      [VALUE_BYTES] = TAG_BYTES,  [VALUE_TUPLE] = TAG_LIST,    [VALUE_LIST] = TAG_LIST,
      [VALUE_SET] = TAG_SET,      [VALUE_DICT] = TAG_DICT,     [VALUE_COMPLEX] = TAG_COMPLEX,
      [VALUE_GLOBAL] = TAG_GLOBAL};
  if (value->id) {
    put_number(TAG_REFERENCE);
    put_size(value->id);
    return;
  }
  descend(e->budget);
  if (value->kind < VALUE_CALL && value->kind != VALUE_BIG_INTEGER)
    emit_tag(e, value, TAGS[value->kind]);
  switch (value->kind) {
    case VALUE_NONE: break;
    case VALUE_BOOL:
    case VALUE_INTEGER:
    case VALUE_FLOAT: put_number(value->number); break;
    case VALUE_BIG_INTEGER: emit_big_integer(e, value, value->bytes); break;
    case VALUE_STRING:
    case VALUE_PY2_STRING:
      spend_text(e->budget, value->bytes.size);
      put_text(string_text(value));
      break;
    case VALUE_BYTES:
      spend_bytes(e->budget, value->bytes.size);
      put_bytes(value->bytes);
      break;
    case VALUE_COMPLEX:
      put_number(items_of(value)[0]->number);
      put_number(items_of(value)[1]->number);
      break;
    case VALUE_PAYLOAD:
    case VALUE_CALL: emit_call(e, value); break;
    case VALUE_GLOBAL:
      /* JS joins the two names, which many globals may share, in a new string. */
      spend_text(e->budget, (u64)items_of(value)[0]->bytes.size + items_of(value)[1]->bytes.size);
      emit_items(e, value);
      break;
    case VALUE_SET: spend_values(e->budget, item_count(value)); /* fall through */
    default: emit_items(e, value);
  }
  e->budget->depth--;
}
