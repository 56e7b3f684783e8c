#include "formats/pickle/pickle.h"

void spend_values(Budget *budget, u64 count) {
  budget->values += count;
  check_limit("the number of values in the pickle", budget->values, budget->max_values, "values");
}

void spend_bytes(Budget *budget, u64 size) {
  if (size > budget->copyable_bytes)
    fail(ERROR_LIMIT, "the pickle reuses its data to describe far more than it holds");
  budget->copyable_bytes -= size;
}

void descend(Budget *budget) {
  check_limit("the pickle's nesting", ++budget->depth, budget->max_depth, "depth");
}

u64 little_endian(Bytes bytes) {
  u64 value = 0;
  while (bytes.size) value = value << 8 | bytes.data[--bytes.size];
  return value;
}

i64 signed_little_endian(Bytes bytes) {
  u32 unused = bytes.size ? 64 - 8 * bytes.size : 0;
  return (i64)(little_endian(bytes) << unused) >> unused;
}

Value *new_value(Budget *budget, ValueKind kind) {
  spend_values(budget, 1);
  Value *value = scratch(sizeof(Value));
  *value = (Value){.kind = kind, .items = {}};
  return value;
}

void add_item(Buffer *items, const Value *item) {
  *(const Value **)extend(items, sizeof(Value *)) = item;
}

bool read_integer(const Value *value, i64 *integer) {
  if (value->kind == VALUE_INTEGER)
    *integer = (i64)value->number;
  else if (value->kind == VALUE_BIG_INTEGER && value->bytes.size <= 8)
    *integer = signed_little_endian(value->bytes);
  else
    return false;
  return true;
}

Text string_text(const Value *string) {
  return string->kind == VALUE_PY2_STRING ? text_from_latin1(string->bytes) : string->bytes;
}

int find_global(const Value *value, const char *modules, const char *names) {
  if (!value || value->kind != VALUE_GLOBAL || find_word(items_of(value)[0]->bytes, modules) < 0)
    return -1;
  return find_word(items_of(value)[1]->bytes, names);
}

[[noreturn]] void malformed_pickle(const char *how) {
  fail(ERROR_FORMAT, "the pickle is malformed: %s", how);
}
