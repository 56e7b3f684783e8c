#include "formats/pickle/machine.h"

constexpr int HIGHEST_PROTOCOL = 5;

Bytes next_input(Machine *m, u64 size) {
  m->ran_out |= size > m->input.size - m->position;
  if (m->ran_out) return BYTES("");
  m->position += size;
  return (Bytes){m->input.data + m->position - size, size};
}

u64 next_operand(Machine *m, size_t width) { return little_endian(next_input(m, width)); }
static Bytes next_sized(Machine *m, size_t width) { return next_input(m, next_operand(m, width)); }

Text next_input_line(Machine *m) {
  size_t end = m->position;
  while (end < m->input.size && m->input.data[end] != '\n') end++;
  Text line = next_input(m, end - m->position);
  next_input(m, 1);
  return line;
}

static void push_existing(Machine *m, const Value *value) {
  spend_values(m->budget, 1);
  add_item(&m->stack.items, value);
}

Value *push(Machine *m, ValueKind kind) {
  Value *value = new_value(m->budget, kind);
  add_item(&m->stack.items, value);
  return value;
}

Value *top(const Machine *m) {
  size_t count = item_count(&m->stack);
  if (!count || !items_of(&m->stack)[count - 1]) malformed_pickle("its stack underflows");
  return items_of(&m->stack)[count - 1];
}

Value *pop(Machine *m) {
  Value *value = top(m);
  m->stack.items.size -= sizeof(Value *);
  return value;
}

Bytes pop_items(Machine *m, size_t count) {
  for (size_t i = 0; i < count; i++) pop(m);
  return (Bytes){m->stack.items.data + m->stack.items.size, count * sizeof(Value *)};
}

Bytes pop_to_mark(Machine *m) {
  size_t end = item_count(&m->stack), start = end;
  while (start > 0 && items_of(&m->stack)[start - 1]) start--;
  if (!start) malformed_pickle("a mark is missing");
  Bytes items = pop_items(m, end - start);
  m->stack.items.size -= sizeof(Value *);
  return items;
}

static Value *new_container(Machine *m, ValueKind kind, Bytes items) {
  Value *container = new_value(m->budget, kind);
  if (items.size) append(&container->items, items);
  return container;
}

void push_container(Machine *m, ValueKind kind, Bytes items) {
  add_item(&m->stack.items, new_container(m, kind, items));
}

void push_integer(Machine *m, Bytes bytes) {
  if (bytes.size <= 8) {
    i64 value = signed_little_endian(bytes);
    if ((u64)value + MAX_SAFE_INTEGER <= 2 * MAX_SAFE_INTEGER) {
      push(m, VALUE_INTEGER)->number = (double)value;
      return;
    }
  }
  push(m, VALUE_BIG_INTEGER)->bytes = bytes;
}

/* Python 2 spells an int that is over 32 bits in decimal. */
static void push_decimal(Machine *m) {
  Text line = next_input_line(m);
  bool negative = starts_with(line, BYTES("-"));
  Text digits = bytes_from(line, negative);
  u64 *value = NEW(u64);
  if ((!next_decimal(&digits, value) || digits.size || *value > (u64)INT64_MAX + negative) &&
      !m->ran_out)
    malformed_pickle("an integer is not a number");
  if (negative) *value = -*value;
  push_integer(m, (Bytes){(const u8 *)value, sizeof *value});
}

/* Adds to the container on top. An object of an unknown class keeps them in one of its parts. */
static void add_to_top(Machine *m, ValueKind kind, Bytes items) {
  Value *target = top(m);
  if (target->kind == VALUE_CALL && kind != VALUE_SET) {
    Value **part = &target->call->parts[kind == VALUE_DICT ? PART_ENTRIES : PART_ITEMS];
    if (!*part) *part = new_value(m->budget, kind);
    target = *part;
  }
  if (target->kind != kind || (kind == VALUE_DICT && items.size % (2 * sizeof(Value *))))
    malformed_pickle("it adds items to something that cannot hold them");
  append(&target->items, items);
}

void push_call(Machine *m, Value *callable, Value *args, Value *kwargs) {
  if (args->kind != VALUE_TUPLE) malformed_pickle("a call's arguments are not a tuple");
  Value *value = reduce_builtin(m->budget, callable, args);
  if (!value) {
    value = new_value(m->budget, VALUE_CALL);
    value->call = NEW(Call);
    *value->call =
        (Call){.parts = {[PART_CLASS] = callable, [PART_ARGS] = args, [PART_KWARGS] = kwargs}};
  }
  add_item(&m->stack.items, value);
}

static void reduce(Machine *m, bool has_kwargs) {
  Value *kwargs = has_kwargs ? pop(m) : nullptr;
  Value *args = pop(m);
  push_call(m, pop(m), args, kwargs);
}

/* An instance of one of Python 2's old-style classes. */
static void push_old_instance(Machine *m) {
  Bytes items = pop_to_mark(m);
  if (!items.size) malformed_pickle("an instance has no class");
  push_call(m, *(Value *const *)items.data,
            new_container(m, VALUE_TUPLE, bytes_from(items, sizeof(Value *))), nullptr);
}

static void push_global(Machine *m) {
  push_container(m, VALUE_GLOBAL, pop_items(m, 2));
  Value **parts = items_of(top(m));
  if (parts[0]->kind != VALUE_STRING || parts[1]->kind != VALUE_STRING)
    malformed_pickle("a class's name is not a string");
  if (find_global(top(m), "pandas\0pandas._libs.missing\0", "NA\0") == 0) top(m)->kind = VALUE_NONE;
}

/* Of the builtins, only an OrderedDict with attributes, such as PyTorch's, is given a state. */
static void build(Machine *m) {
  Value *state = pop(m);
  if (top(m)->kind == VALUE_CALL)
    top(m)->call->parts[PART_STATE] = state;
  else if (top(m)->kind != VALUE_DICT)
    malformed_pickle("it sets the state of a plain value");
}

/* Picklers number their memo in order, so an index never passes the bytes read so far. */
void memo_put(Machine *m, u64 index) {
  if (index > m->position) malformed_pickle("a memo index is out of range");
  if (index > item_count(&m->memo)) spend_values(m->budget, index - item_count(&m->memo));
  while (item_count(&m->memo) <= index) add_item(&m->memo.items, nullptr);
  items_of(&m->memo)[index] = top(m);
}

void memo_get(Machine *m, u64 index) {
  if (m->ran_out) return;
  if (index >= item_count(&m->memo) || !items_of(&m->memo)[index])
    malformed_pickle("it refers to a value that it never stored");
  push_existing(m, items_of(&m->memo)[index]);
}

static void push_sized(Machine *m, ValueKind kind, size_t width) {
  push(m, kind)->bytes = next_sized(m, width);
}

void execute_opcode(Machine *m, u8 opcode) {
  switch (opcode) {
    case PROTO:
      if (next_operand(m, 1) > HIGHEST_PROTOCOL)
        fail(ERROR_UNSUPPORTED, "the pickle's protocol is newer than 5");
      break;
    case FRAME: next_input(m, 8); break;
    case MARK: push_existing(m, nullptr); break;
    case POP: pop(m); break;
    case POP_MARK: pop_to_mark(m); break;
    case DUP: push_existing(m, top(m)); break;

    case NONE: push(m, VALUE_NONE); break;
    case NEWTRUE:
    case NEWFALSE: push(m, VALUE_BOOL)->number = opcode == NEWTRUE; break;
    case BININT1:
    case BININT2:
      push(m, VALUE_INTEGER)->number = (double)next_operand(m, opcode == BININT1 ? 1 : 2);
      break;
    case BININT: push_integer(m, next_input(m, 4)); break;
    case LONG1:
    case LONG4: push_integer(m, next_sized(m, opcode == LONG1 ? 1 : 4)); break;
    case INT: push_decimal(m); break;
    case BINFLOAT:
      push(m, VALUE_FLOAT)->number = load_double(&(u64){__builtin_bswap64(next_operand(m, 8))});
      break;

    case SHORT_BINUNICODE: push_sized(m, VALUE_STRING, 1); break;
    case BINUNICODE: push_sized(m, VALUE_STRING, 4); break;
    case BINUNICODE8: push_sized(m, VALUE_STRING, 8); break;
    case SHORT_BINSTRING: push_sized(m, VALUE_PY2_STRING, 1); break;
    case BINSTRING: push_sized(m, VALUE_PY2_STRING, 4); break;
    case SHORT_BINBYTES: push_sized(m, VALUE_BYTES, 1); break;
    case BINBYTES: push_sized(m, VALUE_BYTES, 4); break;
    case BINBYTES8:
    case BYTEARRAY8: push_sized(m, VALUE_BYTES, 8); break;

    case EMPTY_TUPLE: push(m, VALUE_TUPLE); break;
    case EMPTY_LIST: push(m, VALUE_LIST); break;
    case EMPTY_SET: push(m, VALUE_SET); break;
    case EMPTY_DICT: push(m, VALUE_DICT); break;
    case TUPLE1:
    case TUPLE2:
    case TUPLE3: push_container(m, VALUE_TUPLE, pop_items(m, opcode - TUPLE1 + 1)); break;
    case TUPLE: push_container(m, VALUE_TUPLE, pop_to_mark(m)); break;
    case FROZENSET: push_container(m, VALUE_SET, pop_to_mark(m)); break;
    case APPEND: add_to_top(m, VALUE_LIST, pop_items(m, 1)); break;
    case APPENDS: add_to_top(m, VALUE_LIST, pop_to_mark(m)); break;
    case ADDITEMS: add_to_top(m, VALUE_SET, pop_to_mark(m)); break;
    case SETITEM: add_to_top(m, VALUE_DICT, pop_items(m, 2)); break;
    case SETITEMS: add_to_top(m, VALUE_DICT, pop_to_mark(m)); break;

    case GLOBAL:
      push(m, VALUE_STRING)->bytes = next_input_line(m);
      push(m, VALUE_STRING)->bytes = next_input_line(m);
      push_global(m);
      break;
    case STACK_GLOBAL: push_global(m); break;
    case REDUCE:
    case NEWOBJ:
    case NEWOBJ_EX: reduce(m, opcode == NEWOBJ_EX); break;
    case OBJ: push_old_instance(m); break;
    case BUILD: build(m); break;

    case MEMOIZE: memo_put(m, item_count(&m->memo)); break;
    case BINPUT:
    case LONG_BINPUT: memo_put(m, next_operand(m, opcode == BINPUT ? 1 : 4)); break;
    case BINGET:
    case LONG_BINGET: memo_get(m, next_operand(m, opcode == BINGET ? 1 : 4)); break;
    default:
      fail(ERROR_UNSUPPORTED, "the pickle has opcode %llu at byte %llu, which np.save never writes",
           (u64)opcode, (u64)m->position - 1);
  }
}

Value *run_pickle(Machine *m) {
  Value outer_stack = m->stack, outer_memo = m->memo;
  m->stack.items = m->memo.items = (Buffer){0};
  u8 opcode;
  while (opcode = next_operand(m, 1), !m->ran_out && opcode != STOP)
    (m->execute ? m->execute : execute_opcode)(m, opcode);
  Value *root = m->ran_out ? nullptr : top(m);
  m->stack = outer_stack, m->memo = outer_memo;
  return root;
}
