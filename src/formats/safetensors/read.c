/* Reads a safetensors header, and checks that its tensors cover the data exactly. */
#include "base/sort.h"
#include "formats/safetensors/safetensors.h"

/* A tensor is a dozen nodes. */
constexpr int VALUES_IN_A_NODE = 2;

u64 safetensors_header_size(Bytes prefix, u64 file_size) {
  u64 size = load_u64(prefix.data);
  if (size > SAFETENSORS_MAX_HEADER)
    fail(ERROR_LIMIT, "the header has %llu bytes; safetensors allows 100000000", size);
  if (8 + size > file_size)
    fail(ERROR_TRUNCATED, "truncated: the header needs %llu bytes, and the file has %llu", 8 + size,
         file_size);
  return 8 + size;
}

static bool is_size(const Literal *literal) {
  return literal->kind == LITERAL_INTEGER && !literal->negative &&
         literal->magnitude <= MAX_SAFE_INTEGER;
}

/* A key that occurs twice would mean different things to different readers. */
static const Literal *only_value(Text name, const Literal *entry, const char *key,
                                 LiteralKind kind) {
  const Literal *value = entry->kind == LITERAL_DICT ? dict_value(entry, key) : nullptr;
  bool is_valid = value && value->kind == kind;
  for (const Literal *other = is_valid ? entry->first : nullptr; other; other = other->next->next)
    is_valid &= other->next == value || !text_is(other->text, key);
  if (!is_valid) fail(ERROR_FORMAT, "tensor %s needs exactly one valid \"%s\"", quoted(name), key);
  return value;
}

static Tensor parse_tensor(Text name, const Literal *entry, u64 data_offset) {
  Text type_name = only_value(name, entry, "dtype", LITERAL_STRING)->text;
  int type = find_word(type_name, SAFETENSORS_TYPE_NAMES);
  if (type < 0)
    fail(ERROR_UNSUPPORTED, "tensor %s has the unknown dtype %s", quoted(name), quoted(type_name));
  Tensor tensor = {name,
                   {.dtype = simple_dtype(SAFETENSORS_TYPES[type]),
                    .shape = parse_shape(only_value(name, entry, "shape", LITERAL_LIST))}};
  tensor.layout.size = tensor_bytes(&tensor);

  const Literal *offsets = only_value(name, entry, "data_offsets", LITERAL_LIST);
  const Literal *start = offsets->first;
  if (offsets->count != 2 || !is_size(start) || !is_size(start->next) ||
      start->magnitude + tensor.layout.size != start->next->magnitude)
    fail(ERROR_FORMAT,
         "the data_offsets of tensor %s do not span the %llu bytes of its shape and dtype",
         quoted(name), tensor.layout.size);
  tensor.layout.offset = data_offset + start->magnitude;
  return tensor;
}

static void parse_metadata(const Literal *dict, Safetensors *file) {
  if (dict->kind == LITERAL_NONE) return;
  if (dict->kind != LITERAL_DICT) fail(ERROR_FORMAT, "__metadata__ is not an object");
  Text *texts = NEW_ARRAY(Text, dict->count);
  file->metadata = texts;
  file->metadata_count = dict->count;
  FOR_EACH_CHILD (child, dict) {
    if (child->kind != LITERAL_STRING)
      fail(ERROR_FORMAT, "__metadata__ has a value that is not a string");
    *texts++ = child->text;
  }
}

static bool is_stored_before(const void *a, const void *b) {
  const Layout *x = &((const Tensor *)a)->layout, *y = &((const Tensor *)b)->layout;
  return x->offset != y->offset ? x->offset < y->offset : x->size < y->size;
}

static void check_coverage(const Safetensors *file, u64 end, u64 file_size) {
  for (size_t i = 0; i < file->count; i++) {
    const Tensor *tensor = file->tensors[i];
    if (tensor->layout.offset != end)
      fail(ERROR_FORMAT, "tensor %s %s the data before it", quoted(tensor->name),
           tensor->layout.offset < end ? "overlaps" : "leaves a gap after");
    end += tensor->layout.size;
  }
  if (end == file_size || file_size == UNKNOWN_SIZE) return;
  fail(end > file_size ? ERROR_TRUNCATED : ERROR_FORMAT,
       "%s: the tensors end at byte %llu, and the file has %llu",
       end > file_size ? "truncated" : "trailing bytes", end, file_size);
}

Safetensors parse_safetensors_header(Bytes header, u64 file_size, JsonLimits limits) {
  Text json = bytes_from(header, 8);
  if (!is_utf8(json)) fail(ERROR_FORMAT, "the header is not valid UTF-8");
  const Literal *root = parse_json(json, limits, VALUES_IN_A_NODE);
  if (root->kind != LITERAL_DICT) fail(ERROR_FORMAT, "the header is not a JSON object");
  bool has_metadata = dict_value(root, SAFETENSORS_METADATA_KEY) != nullptr;
  check_limit("the number of tensors", root->count / 2 - has_metadata, limits.members, "members");

  Safetensors file = {};
  Tensor *tensors = NEW_ARRAY(Tensor, root->count / 2);
  Text *names = NEW_ARRAY(Text, root->count / 2);
  size_t name_count = 0;
  for (const Literal *key = root->first; key; key = key->next->next) {
    names[name_count++] = key->text;
    if (text_is(key->text, SAFETENSORS_METADATA_KEY))
      parse_metadata(key->next, &file);
    else
      tensors[file.count++] = parse_tensor(key->text, key->next, header.size);
  }
  check_distinct("tensor name", names, name_count);
  file.tensors = (const Tensor **)sorted(tensors, file.count, sizeof(Tensor), is_stored_before);
  check_coverage(&file, header.size, file_size);
  return file;
}
