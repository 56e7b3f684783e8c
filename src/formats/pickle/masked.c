/* Makes an ordinary array of a masked one, for readers that know nothing of masks. */
#include "formats/pickle/tensor.h"
#include "kernels/convert.h"
#include "values/calendar.h"

static Value *blank_objects(Budget *budget, Value *masked, const PickledArray *array) {
  Value *items = new_value(budget, VALUE_LIST), *none = new_value(budget, VALUE_NONE);
  spend_values(budget, item_count(array->objects));
  for (size_t i = 0; i < item_count(array->objects); i++)
    add_item(&items->items, array->mask[i] ? none : items_of(array->objects)[i]);
  PickledArray *blanked = NEW(PickledArray);
  *blanked = *array;
  blanked->objects = items, blanked->mask = nullptr;
  Tensor *tensor = new_tensor(budget, ENCODING_OBJECTS, masked->call->tensor->layout);
  tensor->numpy = blanked;
  return tensor_value(budget, tensor);
}

static Form form_of(const Dtype *dtype) { return stored_form(*dtype); }

/* One item that stands for a missing value. */
static const u8 *blank_of(const Dtype *dtype) {
  Kind kind = kind_of(dtype);
  u8 *blank = scratch_zeroed(dtype->item_size);
  if (kind == KIND_FLOAT || kind == KIND_COMPLEX)
    convert_items(&(Conversion){plain_form(TYPE_FLOAT64), form_of(dtype), true}, blank,
                  (const u8 *)&(double){__builtin_nan("")}, 1);
  if (kind == KIND_DATETIME || kind == KIND_TIMEDELTA) memcpy(blank, &NOT_A_TIME, 8);
  return blank;
}

/* The type that holds both the values and a blank. */
static Dtype widened(Dtype dtype) {
  bool is_long_double = TYPE_INFO[dtype.type].part == TYPE_FLOAT128;
  if (kind_of(&dtype) == KIND_COMPLEX && is_long_double) return simple_dtype(TYPE_COMPLEX128);
  if (kind_of(&dtype) <= KIND_INTEGER || is_long_double) return simple_dtype(TYPE_FLOAT64);
  dtype.big_endian = false;
  return dtype;
}

Value *blank_hidden(Budget *budget, Value *masked) {
  const PickledArray *array = masked->call->tensor->numpy;
  if (array->objects) return blank_objects(budget, masked, array);
  Layout layout = array->layout;
  size_t count = shape_bytes(layout.shape, 1);
  if (!memchr(array->mask, 1, count))
    return tensor_value(budget, stored_tensor(budget, layout, held_storage(array->data)));

  if (kind_of(&layout.dtype) == KIND_RECORD || kind_of(&layout.dtype) == KIND_VOID) {
    Tensor *tensor = new_tensor(budget, ENCODING_UNREADABLE, layout);
    tensor->note = "a record cannot be left blank, so only the whole object has these masked ones";
    return tensor_value(budget, tensor);
  }

  layout.dtype = widened(layout.dtype);
  size_t size = layout.dtype.item_size;
  u8 *items = scratch((u64)count * size);
  convert_items(&(Conversion){form_of(&array->layout.dtype), form_of(&layout.dtype), true}, items,
                array->data.data, count);
  Tensor *tensor = stored_tensor(budget, layout, held_storage((Bytes){items, count * size}));
  const u8 *blank = blank_of(&layout.dtype);
  for (size_t i = 0; i < count; i++) {
    u8 *item = items + size * (layout.fortran_order ? fortran_index(layout.shape, i) : i);
    if (array->mask[i]) {
      memcpy(item, blank, size);
    } else if (kind_of(&array->layout.dtype) == KIND_INTEGER &&
               __builtin_fabs(load_double(item)) > MAX_SAFE_INTEGER) {
      tensor->encoding = ENCODING_UNREADABLE;
      tensor->note = "float64 cannot hold these masked integers, so only the whole object has them";
    }
  }
  return tensor_value(budget, tensor);
}
