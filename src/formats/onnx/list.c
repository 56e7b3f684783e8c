/* Finds the initialisers and the Constant nodes in an outline that scan.c wrote. */
#include "formats/onnx/onnx.h"

typedef struct {
  Bytes rest;
  Listener listener;
} Outline;

/* One field. If it is a message, its own fields come next. */
typedef struct {
  FieldId id;
  Text text;
  u64 number;
  Place place;
} Item;

static u64 next_number(Outline *outline) {
  u64 number = 0;
  read_varint(&outline->rest, &number);
  return number;
}

/* False at the end of the message. */
static bool next_item(Outline *outline, Item *item) {
  *item = (Item){.id = next_number(outline)};
  if (item->id == FIELD_END) return false;
  Keep keep = FIELD_INFO[item->id].keep;
  if (keep == KEEP_NUMBER) {
    item->number = next_number(outline);
  } else if (keep == KEEP_TEXT) {
    size_t size = next_number(outline);
    item->text = (Text){outline->rest.data, size};
    outline->rest = bytes_from(outline->rest, size);
  } else if (keep == KEEP_PLACE) {
    Place *place = &item->place;
    u64 *numbers[] = {&place->start, &place->end, &place->last_body, &place->occurrences,
                      &place->entries};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) *numbers[i] = next_number(outline);
  }
  return true;
}

static void skip_message(Outline *outline) {
  for (Item item; next_item(outline, &item);)
    if (FIELD_INFO[item.id].keep == KEEP_MESSAGE) skip_message(outline);
}

static void read_property(Outline *outline, Text *key, Text *value) {
  *key = *value = BYTES("");
  for (Item item; next_item(outline, &item);) *(item.id == PROPERTY_KEY ? key : value) = item.text;
}

static void read_external_entry(Outline *outline, TensorFields *tensor) {
  Text key, value;
  read_property(outline, &key, &value);
  if (text_is(key, "location")) tensor->location = value;
  if (text_is(key, "offset")) tensor->offset = value;
  if (text_is(key, "length")) tensor->length = value;
}

static Stored read_tensor(Outline *outline, Text *name) {
  TensorFields tensor = {.name = BYTES("")};
  for (Item item; next_item(outline, &item);) {
    if (item.id == TENSOR_NAME) tensor.name = item.text;
    if (item.id == TENSOR_TYPE) tensor.type = item.number;
    if (item.id == TENSOR_DIMENSION) append_integer(&tensor.dims, item.number, sizeof(u64));
    if (item.id == TENSOR_LOCATION) tensor.is_external = item.number == 1;
    if (item.id == TENSOR_EXTERNAL) read_external_entry(outline, &tensor);
    if (item.place.occurrences) join_places(&tensor.places[item.id], item.place);
  }
  *name = tensor.name;
  return describe_tensor(&tensor);
}

static void read_sparse(Outline *outline, OnnxTensor *tensor) {
  Buffer dims = {};
  Text unused;
  for (Item item; next_item(outline, &item);) {
    if (item.id == SPARSE_VALUES) tensor->values = read_tensor(outline, &tensor->name);
    if (item.id == SPARSE_INDICES) tensor->indices = read_tensor(outline, &unused);
    if (item.id == SPARSE_DIMENSION) append_integer(&dims, item.number, sizeof(u64));
  }
  tensor->whole = describe_sparse(&tensor->values, &tensor->indices, shape_from_dims(dims));
  tensor->is_sparse = tensor->whole.storage != STORED_BADLY;
}

/* In the order of their fields, from ATTRIBUTE_FLOAT. */
#define PLAIN_ATTRIBUTES \
  "value_float\0value_int\0value_string\0value_floats\0value_ints\0value_strings\0"

/* Returns whether the attribute gives a Constant node its value. */
static bool read_constant(Outline *outline, OnnxTensor *tensor) {
  Place places[FIELD_END] = {};
  Text name = BYTES("");
  bool has_tensor = false, is_reference = false;
  for (Item item; next_item(outline, &item);) {
    has_tensor |= item.id == ATTRIBUTE_TENSOR || item.id == ATTRIBUTE_SPARSE;
    is_reference |= item.id == ATTRIBUTE_REFERENCE && item.text.size;
    if (item.id == ATTRIBUTE_NAME) name = item.text;
    if (item.id == ATTRIBUTE_TENSOR) {
      *tensor = (OnnxTensor){0};
      tensor->whole = read_tensor(outline, &tensor->name);
    }
    if (item.id == ATTRIBUTE_SPARSE) read_sparse(outline, tensor);
    if (item.id == ATTRIBUTE_GRAPH || item.id == ATTRIBUTE_GRAPHS) skip_message(outline);
    if (item.place.occurrences) join_places(&places[item.id], item.place);
  }
  int plain = find_word(name, PLAIN_ATTRIBUTES);
  /* In a function, a constant may take its value from the call. */
  if (has_tensor || is_reference || plain < 0) return has_tensor;
  FieldId field = ATTRIBUTE_FLOAT + plain;
  tensor->whole = describe_attribute(field, places[field]);
  return true;
}

/* `attribute` is a copy, so that the node's outline can be read on from where it was. */
[[gnu::noinline]] static void list_constant(Outline attribute, Text name, bool is_inner) {
  OnnxTensor tensor = {};
  if (!read_constant(&attribute, &tensor)) return;
  tensor.name = name;
  tensor.is_inner = is_inner;
  attribute.listener.on_tensor(&tensor);
}

[[gnu::noinline]] static void list_initializer(Outline *outline, FieldId id, bool is_inner) {
  OnnxTensor tensor = {.name = BYTES(""), .is_inner = is_inner};
  if (id == GRAPH_SPARSE)
    read_sparse(outline, &tensor);
  else
    tensor.whole = read_tensor(outline, &tensor.name);
  outline->listener.on_tensor(&tensor);
}

static void list_graph(Outline *outline, bool is_inner);

static void list_subgraphs(Outline *outline) {
  for (Item item; next_item(outline, &item);) {
    if (item.id == ATTRIBUTE_GRAPH || item.id == ATTRIBUTE_GRAPHS)
      list_graph(outline, true);
    else if (FIELD_INFO[item.id].keep == KEEP_MESSAGE)
      skip_message(outline);
  }
}

/* Fields come in any order, so only a node's end tells whether it is a Constant. That has exactly
 * one attribute. */
static void list_node(Outline *outline, bool is_inner) {
  Text output = BYTES("");
  Outline attribute = {};
  bool is_constant = false, is_standard = true;
  for (Item item; next_item(outline, &item);) {
    if (item.id == NODE_OUTPUT && !output.size) output = item.text;
    if (item.id == NODE_OPERATOR) is_constant = text_is(item.text, "Constant");
    if (item.id == NODE_DOMAIN) is_standard = !item.text.size || text_is(item.text, "ai.onnx");
    if (item.id != NODE_ATTRIBUTE) continue;
    if (!attribute.rest.size) attribute = *outline;
    list_subgraphs(outline);
  }
  if (is_constant && is_standard && attribute.rest.size) list_constant(attribute, output, is_inner);
}

/* Also a function, which has only nodes. */
static void list_graph(Outline *outline, bool is_inner) {
  for (Item item; next_item(outline, &item);) {
    if (item.id == GRAPH_NODE || item.id == FUNCTION_NODE)
      list_node(outline, is_inner);
    else
      list_initializer(outline, item.id, is_inner);
  }
}

void list_tensors(Bytes bytes, Listener listener) {
  Outline outline = {bytes, listener};
  bool has_graph = false;
  for (Item item; next_item(&outline, &item);) {
    has_graph |= item.id == MODEL_GRAPH;
    if (item.id != MODEL_PROPERTY) {
      list_graph(&outline, item.id == MODEL_FUNCTION);
      continue;
    }
    Text key, value;
    read_property(&outline, &key, &value);
    listener.on_property(key, value);
  }
  if (!has_graph) bad_protobuf("it has no graph");
}
