#include "formats/pickle/file.h"

#include "formats/torch/torch.h"

/* A smaller array stays in the outline, which spares it a read of its own. */
constexpr int MIN_PAYLOAD = 256;

static void keep_input(PickleFile *file, size_t end) {
  if (end <= file->kept) return;
  *(Bytes *)extend(&file->additions, sizeof(Bytes)) =
      (Bytes){file->machine.input.data + file->kept, end - file->kept};
  file->kept = end;
}

Storage *pass_payload(PickleFile *file, u64 size, size_t head) {
  Machine *m = &file->machine;
  u64 position = file_position(file);
  if (size > file->file_size - position)
    fail(ERROR_TRUNCATED, "truncated: an array needs %llu bytes from byte %llu, and there are %llu",
         size, position, file->file_size - position);
  Bytes held = next_input(m, file->is_in_memory || size < MAX(MIN_PAYLOAD, head) ? size : head);
  if (m->ran_out) return nullptr;
  Storage *storage = held_storage(held);
  if (held.size == size) return storage;

  storage->place = IN_FILE, storage->position = position, storage->size = size;
  u64 at_hand = 0;
  if (m->position > file->outline_size) {
    keep_input(file, m->position);
    at_hand = MIN(size - held.size, m->input.size - m->position);
    file->kept = m->position += at_hand;
  }
  file->absent += size - held.size - at_hand;
  return storage;
}

/* The value that is `depth` below the top of the stack. nullptr for a mark. */
static const Value *peek(const Machine *m, size_t depth) {
  size_t count = item_count(&m->stack);
  return depth < count ? items_of(&m->stack)[count - 1 - depth] : nullptr;
}

/* Whether bytes that come now are an array's items. */
static bool expects_items(const Machine *m) {
  /* _frombuffer, mark */
  if (!peek(m, 0))
    return find_global(peek(m, 1), "numpy.core.numeric\0numpy._core.numeric\0", "_frombuffer\0") ==
           0;
  /* _array_reconstructor, mark, class, type code, machine format */
  if (!peek(m, 3)) return is_array_reconstructor(peek(m, 4));
  /* _reconstruct(), mark, version, shape, dtype, is_fortran. In the pickles of JAX and dill,
   * _reconstruct and its arguments are in place of the call. */
  const Value *call = peek(m, 5);
  return call && !peek(m, 4) &&
         is_ndarray_reconstructor(call->kind == VALUE_CALL ? call->call->parts[PART_CLASS]
                                                           : peek(m, 6));
}

/* Returns false if the bytes are an ordinary value. */
static bool push_payload(PickleFile *file, size_t width) {
  Machine *m = &file->machine;
  bool is_legacy_file = peek(m, 0) && is_embedding(peek(m, 0));
  if (file->is_in_memory || (!is_legacy_file && !expects_items(m))) return false;
  size_t start = m->position;
  u64 size = next_operand(m, width);
  /* Python shares the shortest bytes objects between arrays and other values. */
  if (!m->ran_out && size < MIN_PAYLOAD) {
    m->position = start;
    return false;
  }
  if (!m->ran_out)
    push(m, VALUE_PAYLOAD)->payload = pass_payload(file, size, is_legacy_file ? EMBEDDED_HEAD : 0);
  return true;
}

/* A persistent id that is not PyTorch's stays inert, as a call of pickle.persistent_id. */
static void push_persistent(PickleFile *file) {
  Machine *m = &file->machine;
  Value *id = top(m);
  if (is_tuple(id, 3) && is_word(items_of(id)[0], "module")) {
    /* ('module', class, file, source) */
    items_of(&m->stack)[item_count(&m->stack) - 1] = items_of(id)[1];
    return;
  }
  push_container(m, VALUE_TUPLE, pop_items(m, 1));
  Value *args = pop(m);
  push(m, VALUE_STRING)->bytes = BYTES("pickle");
  push(m, VALUE_STRING)->bytes = BYTES("persistent_id");
  execute_opcode(m, STACK_GLOBAL);
  push_call(m, pop(m), args, nullptr);
  Tensor *tensor = read_storage_id(m->budget, id);
  top(m)->call->tensor = tensor;
  if (tensor) *(Storage **)extend(&file->storages, sizeof(Storage *)) = tensor->storage;
}

/* Protocols 0 and 1 make an instance with copyreg._reconstructor(class, base, base's value). */
static void restore_instance(Budget *budget, Call *call) {
  Value *args = call->parts[PART_ARGS], *value = items_of(args)[2];
  call->parts[PART_CLASS] = items_of(args)[0];
  call->parts[PART_ARGS] = new_value(budget, VALUE_TUPLE);
  if (value->kind == VALUE_DICT)
    call->parts[PART_ENTRIES] = value;
  else if (value->kind == VALUE_LIST)
    call->parts[PART_ITEMS] = value;
  else if (value->kind == VALUE_TUPLE)
    call->parts[PART_ARGS] = value;
  else if (value->kind != VALUE_NONE)
    add_item(&call->parts[PART_ARGS]->items, value);
}

static Value *new_global(Budget *budget, Text module, Text name) {
  Value *global = new_value(budget, VALUE_GLOBAL);
  add_item(&global->items, new_value(budget, VALUE_STRING));
  add_item(&global->items, new_value(budget, VALUE_STRING));
  items_of(global)[0]->bytes = module, items_of(global)[1]->bytes = name;
  return global;
}

/* dill pickles a builtin class as _load_type(name). nullptr if `name` is not a string. */
static Value *new_builtin_class(Budget *budget, const Value *name) {
  return name->kind == VALUE_STRING ? new_global(budget, BYTES("builtins"), name->bytes) : nullptr;
}

/* Before a BUILD: a dict has no state, so an OrderedDict with attributes becomes an instance. The
 * `_metadata` of a state_dict(), which has only the modules' versions, does not count. */
static void keep_dict_attributes(Machine *m) {
  const Value *state = peek(m, 0);
  Value *dict = (Value *)peek(m, 1);
  if (!state || !dict || dict->kind != VALUE_DICT || state->kind != VALUE_DICT) return;
  if (!item_count(state) || (item_count(state) == 2 && find_entry(state, "_metadata"))) return;
  Value *entries = new_value(m->budget, VALUE_DICT);
  entries->items = dict->items;
  *dict = (Value){.kind = VALUE_CALL, .call = NEW(Call)};
  Value **parts = dict->call->parts;
  parts[PART_CLASS] = new_global(m->budget, BYTES("collections"), BYTES("OrderedDict"));
  parts[PART_ARGS] = new_value(m->budget, VALUE_TUPLE);
  parts[PART_ENTRIES] = entries;
}

/* After a REDUCE: takes away a helper that only stands between the pickle and a value. */
static void unwrap_call(Machine *m) {
  if (top(m)->kind != VALUE_CALL) return;
  Call *call = top(m)->call;
  const Value *callable = call->parts[PART_CLASS], *args = call->parts[PART_ARGS];
  Value *unwrapped = nullptr;
  if (is_tuple(args, 3) && find_global(callable, "copyreg\0copy_reg\0", "_reconstructor\0") == 0)
    restore_instance(m->budget, call);
  else if (is_tuple(args, 1) && wraps_container(callable))
    unwrapped = items_of(args)[0];
  else if (is_tuple(args, 1) &&
           find_global(callable, "dill._dill\0dill.dill\0", "_load_type\0") == 0)
    unwrapped = new_builtin_class(m->budget, items_of(args)[0]);
  else
    unwrapped = read_arrow_table(m->budget, top(m));
  if (unwrapped) items_of(&m->stack)[item_count(&m->stack) - 1] = unwrapped;
}

static void execute_in_file(Machine *m, u8 opcode) {
  PickleFile *file = (PickleFile *)m;
  switch (opcode) {
    case BINSTRING:
    case BINBYTES:
      if (push_payload(file, 4)) return;
      break;
    case BINBYTES8:
    case BYTEARRAY8:
      if (push_payload(file, 8)) return;
      break;
    case PERSID: push(m, VALUE_PY2_STRING)->bytes = next_input_line(m); /* fall through */
    case BINPERSID: push_persistent(file); return;
    case BUILD: keep_dict_attributes(m); break;
    case NEXT_BUFFER:
      fail(ERROR_UNSUPPORTED, "the pickle's buffers were saved apart from it, by buffer_callback");
    default:
      if (execute_old_opcode(m, opcode)) return;
  }
  execute_opcode(m, opcode);
  if (opcode == REDUCE) unwrap_call(m);
  if (opcode == BUILD) read_joblib_array(file);
}

void begin_pickle_file(PickleFile *file, Bytes input, size_t outline_size, u64 file_size,
                       Budget *budget) {
  *file = (PickleFile){.machine = {.input = input, .budget = budget, .execute = execute_in_file},
                       .outline_size = outline_size,
                       .kept = outline_size,
                       .file_size = file_size};
}

/* Protocols 0 and 1 have no header, so any opcode that can be their first counts. */
static bool another_follows(PickleFile *file) {
  static const char FIRST_OPCODES[] = {
      MARK,     EMPTY_DICT, EMPTY_LIST, EMPTY_TUPLE,     GLOBAL,  NONE,
      INT,      BININT,     BININT1,    BININT2,         LONG,    FLOAT,
      BINFLOAT, STRING,     BINSTRING,  SHORT_BINSTRING, UNICODE, BINUNICODE};
  Machine *m = &file->machine;
  if (file->file_size - file_position(file) < 2) return false;
  Bytes start = next_input(m, 2);
  if (m->ran_out) return false;
  m->position -= 2;
  return starts_with_protocol(start) || memchr(FIRST_OPCODES, *start.data, sizeof FIRST_OPCODES);
}

/* What one call of pickle.dump or torch.save wrote. nullptr if the input ends first. */
static Value *read_saved_value(PickleFile *file) {
  Value *value = run_pickle(&file->machine);
  if (!value) return nullptr;
  reject_distributed_metadata(value);
  if (!is_legacy_magic(value)) return value;
  u64 storage_bytes;
  value = read_legacy(file, &storage_bytes);
  return value && pass_payload(file, storage_bytes, 0) ? value : nullptr;
}

Value *read_pickles(PickleFile *file, bool takes_all) {
  Machine *m = &file->machine;
  Value *all = new_value(m->budget, VALUE_TUPLE);
  do add_item(&all->items, read_saved_value(file));
  while (takes_all && !m->ran_out && another_follows(file));
  if (m->ran_out) return nullptr;
  return item_count(all) > 1 ? all : items_of(all)[0];
}

u64 end_pickle_file(PickleFile *file) {
  Machine *m = &file->machine;
  if (m->ran_out) m->position = m->input.size;
  keep_input(file, m->position);
  return file_position(file);
}
