#include "formats/pickle/tensor.h"

#include "base/message.h"
#include "formats/torch/torch.h"

Value *find_entry(const Value *dict, const char *key) {
  for (size_t i = 0; dict && dict->kind == VALUE_DICT && i < item_count(dict); i += 2)
    if (is_word(items_of(dict)[i], key)) return items_of(dict)[i + 1];
  return nullptr;
}

Storage *held_storage(Bytes bytes) {
  Storage *storage = NEW(Storage);
  *storage = (Storage){.place = IN_MEMORY, .held = bytes, .size = bytes.size};
  return storage;
}

Tensor *new_tensor(Budget *budget, Encoding encoding, Layout layout) {
  spend_values(budget, (sizeof(Tensor) + sizeof(Storage)) / VALUE_COST);
  Tensor *tensor = NEW(Tensor);
  *tensor = (Tensor){.encoding = encoding, .layout = layout};
  tensor->layout.size = shape_bytes(layout.shape, layout.dtype.item_size);
  return tensor;
}

Tensor *stored_tensor(Budget *budget, Layout layout, Storage *storage) {
  Tensor *tensor = new_tensor(budget, ENCODING_PLAIN, layout);
  tensor->storage = storage;
  bound_layout(&tensor->layout, storage->size);
  return tensor;
}

Tensor *new_unreadable_tensor(Budget *budget, Type type, Shape shape, const char *format, ...) {
  Buffer note = {};
  va_list values;
  va_start(values, format);
  append_vformat(&note, format, values);
  va_end(values);
  append_byte(&note, 0);
  spend_text(budget, note.size);
  Tensor *tensor = new_tensor(budget, ENCODING_UNREADABLE,
                              (Layout){.dtype = simple_dtype(type), .shape = shape});
  tensor->note = (const char *)note.data;
  return tensor;
}

const char *quote_class_name(const Value *class) {
  return class && class->kind == VALUE_GLOBAL ? quoted(items_of(class)[1]->bytes) : "(unnamed)";
}

void note_extension_dtype(Budget *budget, Tensor *tensor, const Call *dtype) {
  if (tensor->layout.dtype.type != TYPE_VOID) return;
  const Value *class = items_of(dtype->parts[PART_ARGS])[0];
  if (class->kind != VALUE_GLOBAL) return;
  tensor->note = new_unreadable_tensor(budget, TYPE_VOID, (Shape){},
                                       "the dtype %s of %s, with %llu-byte items, is not decoded; "
                                       "the whole object has the items as bytes",
                                       quote_class_name(class), quoted(items_of(class)[0]->bytes),
                                       (u64)tensor->layout.dtype.item_size)
                     ->note;
}

Value *tensor_value(Budget *budget, Tensor *tensor) {
  Value *value = new_value(budget, VALUE_CALL);
  value->call = NEW(Call);
  value->call->tensor = tensor;
  return value;
}

/* The layout of a row-major array, with its axes in another order. */
static Layout permuted(Layout stored, Shape order) {
  u64 dense[MAX_RANK], stride = stored.dtype.item_size, *strides = NEW_ARRAY(u64, order.rank);
  for (u32 axis = order.rank; axis-- > 0; stride *= stored.shape.dims[axis]) dense[axis] = stride;
  Shape shape = new_shape(order.rank);
  for (u32 axis = 0; axis < order.rank; axis++) {
    shape.dims[axis] = stored.shape.dims[order.dims[axis]];
    strides[axis] = dense[order.dims[axis]];
  }
  return (Layout){.dtype = stored.dtype, .shape = shape, .strides = strides};
}

/* A subclass of ndarray may add to the five items of its state, or put them in a tuple first. */
static bool read_subclass(Budget *budget, Call call, PickledArray *array) {
  const Value *state = call.parts[PART_STATE];
  if (is_tuple(state, 1) && is_tuple(items_of(state)[0], 5)) state = items_of(state)[0];
  if (!is_tuple(state, 5)) return false;
  Value base = *state;
  base.items.size = 5 * sizeof(Value *);
  call.parts[PART_STATE] = &base;
  return read_pickled_array(budget, &call, array);
}

Tensor *new_array_tensor(Budget *budget, PickledArray array) {
  Layout layout = array.axis_order.rank ? permuted(array.layout, array.axis_order) : array.layout;
  if (array.payload && array.payload->size != array.layout.size)
    malformed_pickle("a NumPy array's bytes do not match its shape");
  Tensor *tensor =
      array.objects
          ? new_tensor(budget, ENCODING_OBJECTS, layout)
          : stored_tensor(budget, layout, array.payload ? array.payload : held_storage(array.data));
  tensor->numpy = memcpy(NEW(PickledArray), &array, sizeof array);
  note_extension_dtype(budget, tensor, array.dtype_call);
  return tensor;
}

/* An array that is recognised by its class and cannot be decoded, or nullptr. */
static Tensor *reject_array(Budget *budget, const Call *call) {
  const Value *class = call->parts[PART_CLASS], *args = call->parts[PART_ARGS];
  if (is_ndarray_reconstructor(class) && is_tuple(args, 1) && is_tuple(call->parts[PART_STATE], 0))
    return new_unreadable_tensor(
        budget, TYPE_VOID, (Shape){},
        "this NumPy array, of class %s, has a state that only its class can decode; "
        "save the result of np.asarray()",
        quote_class_name(items_of(args)[0]));
  if (is_array_reconstructor(class))
    return new_unreadable_tensor(
        budget, TYPE_VOID, (Shape){},
        "this array.array has UTF-16 items or an unknown machine format, which is not decoded");
  if (find_global(class, "polars.series.series\0polars.dataframe.frame\0", "Series\0DataFrame\0") >=
      0)
    return new_unreadable_tensor(
        budget, TYPE_VOID, (Shape){},
        "this is a Polars %s, which is not decoded; save the result of to_numpy()",
        quote_class_name(class));
  return nullptr;
}

static Tensor *read_tensor(Budget *budget, Value *value) {
  const Call *call = value->call;
  const Value *args = call->parts[PART_ARGS];
  PickledArray array;
  if (read_pickled_array(budget, call, &array) || read_subclass(budget, *call, &array))
    return new_array_tensor(budget, array);
  if (find_global(call->parts[PART_CLASS], "array\0", "array\0") == 0 && is_tuple(args, 2))
    return read_stdlib_list(budget, items_of(args)[0], items_of(args)[1]);
  Tensor *tensor = torch_tensor(budget, call);
  if (!tensor) tensor = read_arrow_array(budget, value);
  return tensor ? tensor : reject_array(budget, call);
}

Tensor *tensor_of(Budget *budget, Value *value) {
  if (value->kind != VALUE_CALL || value->marks & NOT_A_TENSOR) return nullptr;
  Call *call = value->call;
  descend(budget);
  if (!call->tensor) call->tensor = read_tensor(budget, value);
  budget->depth--;
  if (!call->tensor) value->marks |= NOT_A_TENSOR;
  return call->tensor;
}

Value *find_tensor_attributes(Budget *budget, const Call *call) {
  const Value *class = call->parts[PART_CLASS], *args = call->parts[PART_ARGS];
  const Value *state = call->parts[PART_STATE];
  if (call->tensor->encoding == ENCODING_UNREADABLE) return nullptr;
  if (find_global(class, "dill._dill\0dill.dill\0", "_create_array\0") == 0 && is_tuple(args, 4))
    return items_of(args)[3];
  if (!is_ndarray_reconstructor(class) || !is_tuple(state, 1)) return find_torch_attributes(call);
  /* The items of the state that read_subclass() omits. */
  size_t first = is_tuple(items_of(state)[0], 5) ? 1 : 5;
  if (item_count(state) <= first) return nullptr;
  Value *extra_items = new_value(budget, VALUE_TUPLE);
  spend_values(budget, item_count(state));
  append(&extra_items->items, bytes_from(contents(&state->items), first * sizeof(Value *)));
  return extra_items;
}

static void put_storage(Storage *storage, u32 *last_id) {
  put_size(storage->id);
  if (storage->id) return;
  storage->id = ++*last_id;
  put_number(storage->place);
  put_size(storage->size);
  if (storage->place == IN_MEMORY) put_bytes(storage->held);
  if (storage->place == IN_ZIP) put_text(storage->key);
  if (storage->place != IN_FILE) return;
  put_size(storage->position);
  put_number(storage->is_counted ? (double)storage->count : -1);
}

void put_tensor(const Tensor *tensor, u32 *last_storage_id) {
  put_number(tensor->encoding);
  put_layout(&tensor->layout);
  put_text(text_of(tensor->note ? tensor->note : ""));
  if (tensor->encoding == ENCODING_PLAIN) {
    put_storage(tensor->storage, last_storage_id);
    return;
  }
  put_size(tensor->options[0]);
  put_size(tensor->options[1]);
  size_t count = 0;
  while (count < COUNT_OF(tensor->inputs) && tensor->inputs[count]) count++;
  put_size(count);
  for (size_t i = 0; i < count; i++) put_tensor(tensor->inputs[i], last_storage_id);
}
