/* Byte for byte what the reference writer gives, with metadata in the caller's order. */
#include "base/sort.h"
#include "formats/safetensors/safetensors.h"

static int type_rank(const Tensor *tensor) {
  const u8 *found =
      memchr(SAFETENSORS_TYPES, (int)tensor->layout.dtype.type, SAFETENSORS_TYPE_COUNT);
  if (!found)
    fail_with_hint(ERROR_UNSUPPORTED, "use npz, or leave it out",
                   "safetensors cannot hold %s, whose dtype is %s", quoted(tensor->name),
                   TYPE_INFO[tensor->layout.dtype.type].name);
  return (int)(found - SAFETENSORS_TYPES);
}

/* Widest first, which keeps every tensor aligned. */
static bool is_written_before(const void *a, const void *b) {
  const Tensor *x = a, *y = b;
  return type_rank(x) != type_rank(y) ? type_rank(x) > type_rank(y)
                                      : text_is_before(&x->name, &y->name);
}

static void append_json_string(Buffer *out, Text text) {
  static const char SPECIAL[] = "\"\\\b\f\n\r\t", ESCAPED[] = "\"\\bfnrt";
  if (!is_utf8(text))
    fail(ERROR_ARGUMENT, "%s has a lone surrogate, which safetensors cannot hold", quoted(text));
  append_byte(out, '"');
  for (const u8 *c = text.data; c < text.data + text.size; c++) {
    const char *special = memchr(SPECIAL, *c, strlen(SPECIAL));
    if (special) {
      append_byte(out, '\\');
      append_byte(out, ESCAPED[special - SPECIAL]);
    } else if (*c < ' ') {
      append(out, BYTES("\\u"));
      append_hex(out, *c, 4);
    } else {
      append_byte(out, *c);
    }
  }
  append_byte(out, '"');
}

static void append_metadata(Buffer *out, const Safetensors *file) {
  append(out, BYTES("\"" SAFETENSORS_METADATA_KEY "\":{"));
  for (size_t i = 0; i < file->metadata_count; i++) {
    if (i) append_byte(out, i % 2 ? ':' : ',');
    append_json_string(out, file->metadata[i]);
  }
  append_byte(out, '}');
}

static void append_tensor(Buffer *out, const Tensor *tensor, u64 *offset) {
  if (text_is(tensor->name, SAFETENSORS_METADATA_KEY))
    fail(ERROR_ARGUMENT, "safetensors reserves the name __metadata__");
  append_json_string(out, tensor->name);
  append_format(out, ":{\"dtype\":\"%s\",\"shape\":[",
                word_at(SAFETENSORS_TYPE_NAMES, type_rank(tensor)));
  for (u32 axis = 0; axis < tensor->layout.shape.rank; axis++)
    append_format(out, "%s%llu", axis ? "," : "", tensor->layout.shape.dims[axis]);
  u64 end = *offset + tensor_bytes(tensor);
  append_format(out, "],\"data_offsets\":[%llu,%llu]}", *offset, end);
  *offset = end;
}

Bytes format_safetensors_header(Safetensors *file, const Tensor *tensors) {
  file->tensors = (const Tensor **)sorted(tensors, file->count, sizeof(Tensor), is_written_before);
  Buffer out = {};
  append_integer(&out, 0, 8);
  append_byte(&out, '{');
  if (file->metadata) append_metadata(&out, file);
  u64 offset = 0;
  for (size_t i = 0; i < file->count; i++) {
    if (i || file->metadata) append_byte(&out, ',');
    append_tensor(&out, file->tensors[i], &offset);
  }
  append_byte(&out, '}');
  append_repeated(&out, ' ', -out.size % 8);

  u64 size = out.size - 8;
  if (size > SAFETENSORS_MAX_HEADER)
    fail(ERROR_LIMIT, "the header would have %llu bytes; safetensors allows 100000000", size);
  memcpy(out.data, &size, 8);
  return contents(&out);
}
