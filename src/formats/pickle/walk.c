#include "formats/pickle/walk.h"

#include "base/message.h"
#include "formats/pickle/keys.h"

/* What JS keeps for an entry, in values, besides its name and value. */
constexpr int ENTRY_COST = 8;

typedef struct {
  Emitter emitter;
  Walk walk;
  Budget *budget;
  Classifier classifier;
  Buffer path;
  u64 entries, members, cycles;
  u32 last_storage_id;
  const Value *listed; /* the array that is being put as an entry */
  bool is_in_module;
} Walker;

static void visit(Walker *w, Value *value);

static Tensor *new_byte_tensor(Budget *budget, Storage *storage) {
  Layout layout = {.dtype = simple_dtype(TYPE_UINT8), .shape = new_shape(1)};
  layout.shape.dims[0] = storage->size;
  return stored_tensor(budget, layout, storage);
}

/* Puts a tensor as a description, unless JS needs the values now. */
static bool emit_tensor(Emitter *e, Value *value) {
  Walker *w = (Walker *)e;
  const Tensor *tensor = value->kind == VALUE_PAYLOAD ? new_byte_tensor(w->budget, value->payload)
                                                      : tensor_of(w->budget, value);
  if (!tensor) return false;
  const PickledArray *numpy = tensor->numpy;
  if (value != w->listed && numpy && (numpy->objects || numpy->mask || numpy->is_scalar)) {
    /* A number is put by changing its value, which the walk may come to again. */
    Value copy = *value;
    emit_pickled_array(e, numpy->is_scalar ? &copy : value, numpy);
    if (numpy->is_scalar) value->id = copy.id;
    return true;
  }
  if (value != w->listed && tensor->encoding == ENCODING_UNREADABLE) return false;
  emit_tag(e, value, TAG_TENSOR);
  spend_values(w->budget, tensor->layout.shape.rank + 16ULL * tensor->layout.dtype.field_count);
  put_tensor(tensor, &w->last_storage_id);
  return true;
}

/* Returns whether the value is to follow. */
static bool begin_entry(Walker *w, EntryKind kind, bool is_wanted) {
  w->entries++;
  spend_values(w->budget, ENTRY_COST);
  spend_text(w->budget, w->path.size);
  put_number(kind);
  put_text(contents(&w->path));
  if (!is_wanted) put_number(TAG_NULL);
  return is_wanted;
}

static void put_metadata(Walker *w, EntryKind kind, Value *value) {
  if (begin_entry(w, kind, w->walk.purpose == PUT_LISTING)) emit(&w->emitter, value);
}

static void put_array(Walker *w, Tensor *tensor) {
  check_limit("the number of arrays", ++w->members, w->walk.max_members, "members");
  if (tensor->note && tensor->encoding == ENCODING_PLAIN && tensor->layout.dtype.type == TYPE_VOID)
    tensor = new_unreadable_tensor(w->budget, TYPE_VOID, tensor->layout.shape, "%s", tensor->note);
  Purpose purpose = w->walk.purpose;
  bool has_objects = tensor->encoding == ENCODING_OBJECTS;
  if (purpose == PUT_TYPED_ARRAYS && has_objects)
    tensor = tabulate_objects(w->budget, tensor->numpy);
  if (!begin_entry(w, ENTRY_VALUE, tensor && (purpose == PUT_LISTING || has_objects))) return;
  /* A value of its own, since the same array may also be put in full, inside another. */
  Value *value = tensor_value(w->budget, tensor);
  w->listed = purpose == PUT_OBJECT_ARRAYS ? nullptr : value;
  emit(&w->emitter, value);
}

static void append_class(Buffer *out, const Value *class) {
  if (class->kind != VALUE_GLOBAL) {
    append(out, BYTES("object"));
    return;
  }
  append(out, items_of(class)[0]->bytes);
  append_byte(out, '.');
  append(out, items_of(class)[1]->bytes);
}

/* Lists a value that metadata cannot hold by what it is, such as <12 bytes>. */
static void put_description(Walker *w, EntryKind kind, const Value *value) {
  Buffer text = {};
  append_byte(&text, '<');
  if (value->marks & (ON_PATH | LISTED_ONCE))
    append(&text, BYTES("listed above"));
  else if (value->kind == VALUE_CALL)
    append_class(&text, value->call->parts[PART_CLASS]);
  else if (value->kind == VALUE_BYTES)
    append_format(&text, "%llu bytes", (u64)value->bytes.size);
  else if (value->kind == VALUE_DICT)
    append_format(&text, "dict of %llu", (u64)item_count(value) / 2);
  else if (value->kind == VALUE_PAYLOAD)
    append_format(&text, "%llu bytes", value->payload->size);
  else
    append_format(&text, "list of %llu", (u64)item_count(value));
  append_byte(&text, '>');
  Value *description = new_value(w->budget, VALUE_STRING);
  description->bytes = contents(&text);
  put_metadata(w, kind, description);
}

/* Adds a step to the path, and returns the size that takes it away again. Without a key, or with
 * one that cannot be spelled, the step is `index`. */
static size_t step(Walker *w, Value *key, u64 index) {
  size_t size = w->path.size;
  spend_values(w->budget, 1);
  if (size) append_byte(&w->path, '.');
  size_t start = w->path.size;
  if (key && append_key(w->budget, &w->path, key, false)) return size;
  w->path.size = start;
  append_format(&w->path, key ? "#%llu" : "%llu", index);
  return size;
}

static size_t step_to_word(Walker *w, const char *word) {
  return step(w, &(Value){.kind = VALUE_STRING, .bytes = text_of(word)}, 0);
}

static void visit_child(Walker *w, Value *key, u64 index, Value *child) {
  size_t size = step(w, key, index);
  visit(w, child);
  w->path.size = size;
}

static void visit_items(Walker *w, Value *container) {
  if (!container || !is_container(container)) return;
  Value **items = items_of(container);
  bool is_dict = container->kind == VALUE_DICT,
       skipped_short_lists = w->classifier.skips_short_lists;
  w->classifier.skips_short_lists =
      skipped_short_lists || has_too_many_lists(&w->classifier, container);
  for (size_t i = 0; i < item_count(container) >> is_dict; i++)
    visit_child(w, is_dict ? items[2 * i] : nullptr, i, items[is_dict ? 2 * i + 1 : i]);
  w->classifier.skips_short_lists = skipped_short_lists;
}

static bool has_string(Budget *budget, const Value *set, const Value *string) {
  for (size_t i = 0; set && is_container(set) && i < item_count(set); i++) {
    const Value *item = items_of(set)[i];
    spend_text(budget, 1 + string->bytes.size);
    spend_values(budget, i % 8 == 7);
    if (is_string(item) && bytes_equal(item->bytes, string->bytes)) return true;
  }
  return false;
}

static void put_unsaved_placeholder(Walker *w, EntryKind kind) {
  Value *description = new_value(w->budget, VALUE_STRING);
  description->bytes = BYTES("<not in state_dict>");
  put_metadata(w, kind, description);
}

/* Lists a module's buffer or attribute that holds arrays and is not in its state_dict(). */
static void put_unsaved_attribute(Walker *w, Value *key, u64 index) {
  size_t size = step(w, key, index);
  put_unsaved_placeholder(w, ENTRY_PLACEHOLDER);
  w->path.size = size;
}

/* Lists a torch.nn.Module as its state_dict() does. Returns false if the state is not a module's.
 */
static bool visit_module(Walker *w, const Value *state) {
  const Value *groups[] = {find_entry(state, "_parameters"), find_entry(state, "_buffers"),
                           find_entry(state, "_modules")};
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    if (!groups[i] || groups[i]->kind != VALUE_DICT) return false;
  const Value *unsaved = find_entry(state, "_non_persistent_buffers_set");
  spend_values(w->budget, item_count(state) / 8);
  bool was_in_module = w->is_in_module;
  w->is_in_module = true;
  for (size_t group = 0; group < COUNT_OF(groups); group++) {
    spend_values(w->budget, item_count(groups[group]));
    for (size_t i = 0; i < item_count(groups[group]); i += 2) {
      Value *key = items_of(groups[group])[i], *child = items_of(groups[group])[i + 1];
      if (child->kind == VALUE_NONE) continue;
      if (is_string(key) && has_string(w->budget, unsaved, key))
        put_unsaved_attribute(w, key, i / 2);
      else
        visit_child(w, key, i / 2, child);
    }
  }
  /* A quantised layer keeps its weights in these attributes, and adds them to its state_dict. */
  const char *saved_names = find_entry(state, "_packed_params")
                                ? "scale\0zero_point\0_packed_params\0_packed_weight\0"
                                : "_packed_weight\0";
  for (const char *name = saved_names; *name; name = word_at(name, 1)) {
    Value *child = find_entry(state, name);
    if (!child) continue;
    size_t size = step_to_word(w, name);
    visit(w, child);
    w->path.size = size;
  }
  for (size_t i = 0; i < item_count(state); i += 2) {
    Value *key = items_of(state)[i], *child = items_of(state)[i + 1];
    bool is_listed = child == groups[0] || child == groups[1] || child == groups[2] ||
                     (is_string(key) && find_word(key->bytes, saved_names) >= 0);
    if (!is_listed && contains_arrays(&w->classifier, child)) put_unsaved_attribute(w, key, i / 2);
  }
  w->is_in_module = was_in_module;
  return true;
}

/* Lists one of Python's own values as an array. Returns false if it is not one. */
static bool put_as_array(Walker *w, Value *value) {
  if (!is_array_like(&w->classifier, value) ||
      (w->classifier.skips_short_lists && !is_large_table(value)))
    return false;
  Tensor *table = tabulate(w->budget, value);
  if (table) put_array(w, table);
  return table;
}

static void visit_instance(Walker *w, Value *instance) {
  Value **parts = instance->call->parts, *state = parts[PART_STATE];
  if (visit_module(w, state)) return;
  u64 entries = w->entries;
  visit_items(w, parts[PART_ENTRIES]);
  if (parts[PART_ITEMS] && !put_as_array(w, parts[PART_ITEMS])) visit_items(w, parts[PART_ITEMS]);
  /* A class with __slots__ has the state (attributes or None, slots). */
  if (is_tuple(state, 2) && item_count(state) == 2 && items_of(state)[1]->kind == VALUE_DICT &&
      (items_of(state)[0]->kind == VALUE_DICT || items_of(state)[0]->kind == VALUE_NONE)) {
    visit_items(w, items_of(state)[0]);
    visit_items(w, items_of(state)[1]);
  } else if (state && is_container(state)) {
    visit_items(w, state);
  } else if (state) {
    visit(w, state);
  }
  size_t size = w->entries > entries ? step_to_word(w, "args") : w->path.size;
  visit_items(w, parts[PART_ARGS]);
  visit_items(w, parts[PART_KWARGS]);
  w->path.size = size;
  if (w->entries > entries) return;
  instance->marks &= ~ON_PATH;
  put_description(w, ENTRY_PLACEHOLDER, instance);
}

/* Whether an object array is a collection of arrays, and not a column of values. */
static bool is_collection(Walker *w, const PickledArray *array) {
  if (array->layout.dtype.type == TYPE_RECORD) return false;
  if (!array->layout.shape.rank) return true;
  spend_values(w->budget, item_count(array->objects) / 8);
  for (size_t i = 0; i < item_count(array->objects); i++) {
    Value *item = items_of(array->objects)[i];
    if (w->walk.dialect == DIALECT_NPY && is_container(item)) return true;
    if (contains_arrays(&w->classifier, item)) return true;
  }
  return false;
}

static void visit_collection(Walker *w, const PickledArray *array, u32 axis, size_t first) {
  Shape shape = array->layout.shape;
  if (axis == shape.rank) {
    visit(w, items_of(array->objects)[first]);
    return;
  }
  descend(w->budget);
  for (u64 i = 0; i < shape.dims[axis]; i++) {
    size_t size = step(w, nullptr, i);
    visit_collection(w, array, axis + 1, first * shape.dims[axis] + i);
    w->path.size = size;
  }
  w->budget->depth--;
}

static void visit_masked(Walker *w, Value *value, const PickledArray *array) {
  spend_values(w->budget, array->data.size / VALUE_COST);
  visit(w, blank_hidden(w->budget, value));
  Layout layout = {.dtype = simple_dtype(TYPE_BOOL), .shape = array->layout.shape};
  Storage *mask = held_storage((Bytes){array->mask, shape_bytes(layout.shape, 1)});
  size_t size = step_to_word(w, "mask");
  put_array(w, stored_tensor(w->budget, layout, mask));
  w->path.size = size;
}

/* Only an attribute that is itself an array is listed as one, since any other may lead to the rest
 * of the file. In a module, whose names are those of its state_dict(), none is. */
static void visit_attribute(Walker *w, Value *key, u64 index, Value *value) {
  size_t size = step(w, key, index);
  if (is_plain(w->budget, value))
    put_metadata(w, ENTRY_ATTRIBUTE, value);
  else if (!tensor_of(w->budget, value))
    put_description(w, ENTRY_ATTRIBUTE_PLACEHOLDER, value);
  else if (w->is_in_module)
    put_unsaved_placeholder(w, ENTRY_ATTRIBUTE_PLACEHOLDER);
  else
    visit(w, value);
  w->path.size = size;
}

/* `attributes` is a result of find_tensor_attributes(). */
static void visit_attributes(Walker *w, Value *attributes) {
  if (!attributes) return;
  bool has_parts = attributes->kind == VALUE_TUPLE;
  for (size_t index = 0; index < (has_parts ? item_count(attributes) : 1); index++) {
    Value *part = has_parts ? items_of(attributes)[index] : attributes;
    spend_values(w->budget, 1);
    if (part->kind == VALUE_DICT) {
      for (size_t i = 0; i + 1 < item_count(part); i += 2)
        visit_attribute(w, items_of(part)[i], i / 2, items_of(part)[i + 1]);
    } else if (part->kind != VALUE_NONE) {
      visit_attribute(w, nullptr, index, part);
    }
  }
}

static void visit_tensor(Walker *w, Value *value, Tensor *tensor) {
  const PickledArray *numpy = tensor->numpy;
  Value *attributes = find_tensor_attributes(w->budget, value->call);
  if (numpy && numpy->mask) {
    visit_masked(w, value, numpy);
  } else if (numpy && numpy->objects && is_collection(w, numpy)) {
    bool skipped_short_lists = w->classifier.skips_short_lists;
    w->classifier.skips_short_lists =
        skipped_short_lists || has_too_many_lists(&w->classifier, (Value *)numpy->objects);
    visit_collection(w, numpy, 0, 0);
    w->classifier.skips_short_lists = skipped_short_lists;
  } else if (is_plain_scalar(tensor) && w->walk.dialect != DIALECT_NPY) {
    put_metadata(w, ENTRY_VALUE, value);
  } else {
    put_array(w, tensor);
  }
  visit_attributes(w, attributes);
}

static bool has_item(const Value *value, bool (*matches)(const Value *)) {
  for (size_t i = 0; is_container(value) && i < item_count(value); i++)
    if (matches(items_of(value)[i])) return true;
  return false;
}

/* Lists one of Python's own values as one entry. Returns false if it should be taken apart. */
static bool put_whole(Walker *w, Value *value) {
  if (put_as_array(w, value)) return true;
  bool is_npy = w->walk.dialect == DIALECT_NPY;
  if (has_item(value, is_container) && (is_npy || contains_arrays_or_lists(&w->classifier, value)))
    return false;
  if (w->walk.dialect == DIALECT_PICKLE && !is_long(value) && has_item(value, is_large_table))
    return false;
  if (is_plain(w->budget, value)) {
    put_metadata(w, ENTRY_VALUE, value);
    return true;
  }
  bool has_parts = is_long(value) ? is_npy || contains_arrays_or_lists(&w->classifier, value)
                                  : is_container(value) || value->kind == VALUE_CALL;
  if (!has_parts) put_description(w, ENTRY_PLACEHOLDER, value);
  return !has_parts;
}

/* A shared value is listed under each of its names. One that leads to a cycle is listed under only
 * the first, since the paths through a web of objects are too many to count. */
static void visit(Walker *w, Value *value) {
  expand_bytes(&w->classifier, value);
  if (value->marks & (ON_PATH | LISTED_ONCE)) {
    w->cycles++;
    put_description(w, ENTRY_PLACEHOLDER, value);
    return;
  }
  Tensor *tensor = tensor_of(w->budget, value);
  if (!tensor && put_whole(w, value)) return;
  u64 cycles = w->cycles;
  descend(w->budget);
  value->marks |= ON_PATH;
  if (tensor)
    visit_tensor(w, value, tensor);
  else if (value->kind == VALUE_CALL)
    visit_instance(w, value);
  else
    visit_items(w, value);
  value->marks &= ~ON_PATH;
  if (w->cycles > cycles) value->marks |= LISTED_ONCE;
  w->budget->depth--;
}

void put_walk(Budget *budget, Value *root, Walk walk) {
  Walker w = {.emitter = {.budget = budget, .emit_own = emit_tensor},
              .walk = walk,
              .budget = budget,
              .classifier = {
                  .budget = budget, .dialect = walk.dialect, .refundable_values = budget->values}};
  append(&w.path, walk.prefix);
  if (walk.purpose != PUT_WHOLE)
    visit(&w, root);
  else if (begin_entry(&w, ENTRY_VALUE, true))
    emit(&w.emitter, root);
  put_number(ENTRY_END);
}
