/* Recognises the arrays that need no decoding: NumPy's, MLX's and those of the array module. */
#include "formats/pickle/tensor.h"

/* The state is an ndarray, or (ndarray, type code). bfloat16 is stored as uint16. */
static bool read_mlx_array(Budget *budget, const Value *state, PickledArray *array) {
  constexpr int MLX_UINT16 = 2;
  bool has_code = is_tuple(state, 2);
  const Value *stored = has_code ? items_of(state)[0] : state;
  if (!stored || stored->kind != VALUE_CALL) return false;
  descend(budget);
  bool is_array = read_pickled_array(budget, stored->call, array);
  budget->depth--;
  i64 code;
  if (is_array && has_code && array->layout.dtype.type == TYPE_UINT16 &&
      read_integer(items_of(state)[1], &code) && code != MLX_UINT16) {
    array->layout.dtype.type = TYPE_BFLOAT16;
    array->dtype_call = NEW(Call);
  }
  return is_array;
}

/* (class, type code, machine format, bytes), from protocol 3. The formats are those of
 * machine_format_code in CPython's arraymodule.c: two 8-bit types, then a little-endian and a
 * big-endian variant of each other type. */
static bool read_stdlib_array(Budget *budget, Value **args, PickledArray *array) {
  static const u8 TYPES_BY_FORMAT_PAIR[] = {TYPE_UINT8,   TYPE_UINT16, TYPE_INT16,  TYPE_UINT32,
                                            TYPE_INT32,   TYPE_UINT64, TYPE_INT64,  TYPE_FLOAT32,
                                            TYPE_FLOAT64, TYPE_VOID,   TYPE_UNICODE};
  i64 format;
  if (!read_integer(args[2], &format) || (u64)format / 2 >= COUNT_OF(TYPES_BY_FORMAT_PAIR))
    return false;
  Dtype dtype = simple_dtype(format == 1 ? TYPE_INT8 : TYPES_BY_FORMAT_PAIR[format / 2]);
  if (dtype.type == TYPE_VOID) return false; /* UTF-16 */
  if (dtype.type == TYPE_UNICODE) dtype.item_size = 4;
  set_big_endian(&dtype, format & 1);
  const Value *items = args[3];
  Shape shape = new_shape(1);
  shape.dims[0] =
      (items->kind == VALUE_PAYLOAD ? items->payload->size : items->bytes.size) / dtype.item_size;
  *array = (PickledArray){.layout = {.dtype = dtype, .shape = shape}, .dtype_call = NEW(Call)};
  read_array_items(budget, array, items);
  return true;
}

bool read_pickled_array(Budget *budget, const Call *call, PickledArray *array) {
  const Value *class = call->parts[PART_CLASS], *args = call->parts[PART_ARGS];
  if (find_global(class, "mlx.core\0", "array\0") == 0)
    return read_mlx_array(budget, call->parts[PART_STATE], array);
  if (is_array_reconstructor(class) && is_tuple(args, 4))
    return read_stdlib_array(budget, items_of(args), array);
  return read_numpy_array(budget, call, array);
}
