#include "formats/pickle/classify.h"

#include "formats/pickle/file.h"

/* A list or dict of this many values is data, and too much to spell out as metadata. */
constexpr int LONG_CONTAINER = 1000;

/* In a container with more lists than this, the short ones are values and not an array each. */
constexpr int MAX_LIST_COUNT = 10'000;

static bool is_pickled_time(const Value *value) {
  return value->kind == VALUE_CALL && !value->call->tensor &&
         read_pickled_time(value->call, &(PickledTime){0});
}

bool is_plain_scalar(const Tensor *tensor) {
  const Dtype *dtype = &tensor->layout.dtype;
  return tensor->numpy && tensor->numpy->is_scalar && kind_of(dtype) <= KIND_UNICODE &&
         TYPE_INFO[dtype->type].part != TYPE_FLOAT128;
}

bool is_plain(Budget *budget, Value *value) {
  if (is_string(value) || value->kind == VALUE_BIG_INTEGER) spend_text(budget, value->bytes.size);
  if (value->kind == VALUE_GLOBAL)
    return is_plain(budget, items_of(value)[0]) && is_plain(budget, items_of(value)[1]);
  if (value->kind == VALUE_CALL) {
    const Tensor *tensor = tensor_of(budget, value);
    if (tensor) spend_text(budget, tensor->numpy ? tensor->layout.dtype.item_size / 4 : 0);
    return tensor ? is_plain_scalar(tensor) : is_pickled_time(value);
  }
  if (!is_container(value)) return value->kind != VALUE_BYTES && value->kind != VALUE_PAYLOAD;
  if (value->kind == VALUE_DICT || value->marks & ON_PATH) return false;
  descend(budget);
  value->marks |= ON_PATH;
  size_t plain = 0;
  while (plain < item_count(value) && is_plain(budget, items_of(value)[plain])) plain++;
  spend_values(budget, plain);
  value->marks &= ~ON_PATH;
  budget->depth--;
  return plain == item_count(value);
}

bool is_long(const Value *value) {
  return is_container(value) && item_count(value) >> (value->kind == VALUE_DICT) >= LONG_CONTAINER;
}

bool is_array_like(const Classifier *c, const Value *value) {
  if (c->dialect != DIALECT_PICKLE) return c->dialect == DIALECT_NPY;
  return value->kind == VALUE_LIST || (value->kind == VALUE_TUPLE && is_long(value));
}

bool is_large_table(const Value *value) {
  u64 count = 1;
  for (int axis = 0; axis < MAX_RANK && is_list_or_tuple(value) && item_count(value); axis++) {
    count *= item_count(value);
    if (count >= LONG_CONTAINER) return true;
    value = items_of(value)[0];
  }
  return false;
}

static u32 count_lists(Classifier *c, Value *value);

bool contains_arrays_or_lists(Classifier *c, Value *value) {
  return (!c->skips_short_lists && count_lists(c, value)) || contains_arrays(c, value);
}

void expand_bytes(Classifier *c, Value *value) {
  if ((value->kind != VALUE_BYTES && value->kind != VALUE_PY2_STRING) ||
      value->marks & NOT_A_TENSOR)
    return;
  value->marks |= NOT_A_TENSOR;
  descend(c->budget);
  Value *content = read_serialized_value(c->budget, value->bytes);
  if (contains_arrays(c, content) || count_lists(c, content)) *value = *content;
  c->budget->depth--;
}

bool contains_arrays(Classifier *c, Value *value) {
  if (!value) return false;
  expand_bytes(c, value);
  if (!is_container(value) && value->kind != VALUE_CALL) return false;
  if (value->marks & SEARCHED) return value->marks & CONTAINS_ARRAYS;
  const Tensor *tensor = tensor_of(c->budget, value);
  if (tensor) return !is_plain_scalar(tensor);
  value->marks |= SEARCHED;
  descend(c->budget);
  bool is_call = value->kind == VALUE_CALL, is_found = false;
  Value **children = is_call ? value->call->parts : items_of(value);
  for (size_t i = 0; !is_found && i < (is_call ? PART_COUNT : item_count(value)); i++)
    is_found = contains_arrays(c, children[i]);
  c->budget->depth--;
  if (is_found) value->marks |= CONTAINS_ARRAYS;
  return is_found;
}

/* The check allocates nothing and tabulate() pays for it again, so its cost is refunded. Refunds
 * total at most what running the pickle cost, which bounds the time for shared lists. */
static bool is_listed_as_array(Classifier *c, Value *value) {
  u64 previous_values = c->budget->values;
  bool result = is_list_or_tuple(value) && is_array_like(c, value) && is_regular(c->budget, value);
  u64 refund = MIN(c->budget->values - previous_values, c->refundable_values);
  c->budget->values -= refund;
  c->refundable_values -= refund;
  return result;
}

/* How many lists in the value the dialect lists as arrays. Over MAX_LIST_COUNT, it marks the value
 * HAS_TOO_MANY_LISTS and returns 0, so that the lists beside that value are still arrays. */
static u32 count_lists(Classifier *c, Value *value) {
  if (!value || c->dialect == DIALECT_TORCH) return 0;
  expand_bytes(c, value);
  if (value->marks & LISTS_COUNTED) return value->list_count;
  bool is_call = value->kind == VALUE_CALL;
  if (is_call ? tensor_of(c->budget, value) != nullptr : !is_container(value)) return 0;
  value->marks |= LISTS_COUNTED;
  if (is_listed_as_array(c, value)) return value->list_count = 1;
  descend(c->budget);
  u64 count = 0;
  Value **children = is_call ? value->call->parts : items_of(value);
  for (size_t i = 0; i < (is_call ? PART_COUNT : item_count(value)); i++)
    count += count_lists(c, children[i]);
  c->budget->depth--;
  if (count <= MAX_LIST_COUNT) return value->list_count = count;
  value->marks |= HAS_TOO_MANY_LISTS;
  return 0;
}

bool has_too_many_lists(Classifier *c, Value *value) {
  return c->dialect == DIALECT_PICKLE && !count_lists(c, value) &&
         value->marks & HAS_TOO_MANY_LISTS;
}
