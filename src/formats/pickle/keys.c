#include "formats/pickle/keys.h"

#include "formats/pickle/classify.h"
#include "kernels/convert.h"

/* As Python prints the floats that people use as keys, such as 0.5. */
static bool append_float(Buffer *out, double number) {
  double magnitude = __builtin_fabs(number);
  for (u64 scale = 10; magnitude * (double)scale < 1e15 && scale < (u64)1e15; scale *= 10) {
    u64 digits = (u64)(magnitude * (double)scale + 0.5);
    if ((double)digits / (double)scale != magnitude) continue;
    append_format(out, "%s%llu.", number < 0 ? "-" : "", digits / scale);
    while (scale /= 10) append_byte(out, '0' + digits / scale % 10);
    return true;
  }
  return false;
}

/* A key that came out of an array, such as a label from np.unique. */
static bool append_scalar(Budget *budget, Buffer *path, const PickledArray *scalar) {
  const Dtype *dtype = &scalar->layout.dtype;
  spend_text(budget, scalar->data.size);
  if (dtype->type == TYPE_UNICODE && !dtype->big_endian) {
    for (size_t at = 0; at < scalar->data.size; at += 4)
      append_code_point(path, MIN(load_u32(scalar->data.data + at), MAX_CODE_POINT));
    return true;
  }
  if (kind_of(dtype) > KIND_FLOAT) return false;
  double number;
  convert_items(&(Conversion){stored_form(*dtype), plain_form(TYPE_FLOAT64), false}, (u8 *)&number,
                scalar->data.data, 1);
  if (kind_of(dtype) == KIND_FLOAT) return append_float(path, number);
  if (__builtin_fabs(number) > MAX_SAFE_INTEGER) return false;
  append_format(path, "%lld", (i64)number);
  return true;
}

bool append_key(Budget *budget, Buffer *path, Value *key, bool is_nested) {
  i64 integer;
  const Tensor *tensor = tensor_of(budget, key);
  if (tensor && is_plain_scalar(tensor)) return append_scalar(budget, path, tensor->numpy);
  if (is_string(key) || key->kind == VALUE_BYTES) {
    spend_text(budget, key->bytes.size);
    append(path, key->kind == VALUE_STRING ? key->bytes : text_from_latin1(key->bytes));
  } else if (read_integer(key, &integer)) {
    append_format(path, "%lld", integer);
  } else if (key->kind == VALUE_BOOL || key->kind == VALUE_NONE) {
    append(path, text_of(key->kind == VALUE_NONE ? "None" : key->number ? "True" : "False"));
  } else if (key->kind == VALUE_TUPLE && !is_nested) {
    spend_values(budget, item_count(key));
    for (size_t i = 0; i < item_count(key); i++) {
      if (i) append_byte(path, ',');
      if (!append_key(budget, path, items_of(key)[i], true)) return false;
    }
  } else {
    return key->kind == VALUE_FLOAT && append_float(path, key->number);
  }
  return true;
}
