/* Older protocols have no opcode for some plain values, and spell them as calls. */
#include "formats/pickle/pickle.h"

enum { BYTES_CLASS, BYTEARRAY_CLASS, SET_CLASS, FROZENSET_CLASS, COMPLEX_CLASS };

static Value *new_bytes(Budget *budget, Bytes bytes) {
  Value *value = new_value(budget, VALUE_BYTES);
  value->bytes = bytes;
  return value;
}

static Value *copy_items(Budget *budget, ValueKind kind, const Value *from) {
  spend_bytes(budget, item_count(from));
  spend_values(budget, item_count(from));
  Value *value = new_value(budget, kind);
  append(&value->items, contents(&from->items));
  return value;
}

/* (text, 'latin1') */
static Value *encode_latin1(Budget *budget, const Value *args) {
  Value **arg = items_of(args);
  Bytes bytes;
  if (item_count(args) != 2 || arg[0]->kind != VALUE_STRING || !is_string(arg[1]) ||
      find_word(arg[1]->bytes, "latin1\0latin-1\0") < 0)
    return nullptr;
  spend_bytes(budget, arg[0]->bytes.size);
  return text_to_latin1(arg[0]->bytes, &bytes) ? new_bytes(budget, bytes) : nullptr;
}

/* Python 2 passes an OrderedDict its items, as a list of pairs. */
static Value *ordered_dict(Budget *budget, const Value *args) {
  Value *dict = new_value(budget, VALUE_DICT);
  if (!item_count(args)) return dict;
  const Value *pairs = items_of(args)[0];
  if (pairs->kind != VALUE_LIST) return nullptr;
  for (size_t i = 0; i < item_count(pairs); i++) {
    const Value *pair = items_of(pairs)[i];
    spend_bytes(budget, 2);
    spend_values(budget, 2);
    if ((pair->kind != VALUE_LIST && pair->kind != VALUE_TUPLE) || item_count(pair) != 2)
      return nullptr;
    append(&dict->items, contents(&pair->items));
  }
  return dict;
}

Value *reduce_builtin(Budget *budget, const Value *callable, const Value *args) {
  if (find_global(callable, "_codecs\0", "encode\0") == 0) return encode_latin1(budget, args);
  if (find_global(callable, "collections\0", "OrderedDict\0") == 0)
    return ordered_dict(budget, args);
  if (find_global(callable, "collections\0", "defaultdict\0") == 0)
    return new_value(budget, VALUE_DICT);
  if (find_global(callable, "numpy.ma.core\0", "MaskedConstant\0") == 0)
    return new_value(budget, VALUE_NONE);

  size_t count = item_count(args);
  Value **arg = items_of(args);
  switch (find_global(callable, "builtins\0__builtin__\0",
                      "bytes\0bytearray\0set\0frozenset\0complex\0")) {
    case BYTES_CLASS:
    case BYTEARRAY_CLASS:
      if (count == 0) return new_bytes(budget, BYTES(""));
      if (count == 1 && arg[0]->kind == VALUE_BYTES) return new_bytes(budget, arg[0]->bytes);
      return encode_latin1(budget, args);
    case SET_CLASS:
    case FROZENSET_CLASS:
      return count == 1 && arg[0]->kind == VALUE_LIST ? copy_items(budget, VALUE_SET, arg[0])
                                                      : nullptr;
    case COMPLEX_CLASS:
      if (count != 2 || arg[0]->kind != VALUE_FLOAT || arg[1]->kind != VALUE_FLOAT) return nullptr;
      return copy_items(budget, VALUE_COMPLEX, args);
    default: return nullptr;
  }
}
