/* Some readers take a header apart at fixed offsets, so these are exactly np.save's bytes. */
#include "formats/npy/npy.h"

constexpr int DATA_ALIGNMENT = 64;
constexpr int USUAL_SIZE = 128;
constexpr int GROWTH_AXIS_DIGITS = 21;

static bool contains(Text text, u32 code) {
  while (text.size)
    if (next_code_point(&text) == code) return true;
  return false;
}

/* Python's repr of a str. */
static void append_repr(Buffer *out, Text text, Text unprintable) {
  u32 quote = contains(text, '\'') && !contains(text, '"') ? '"' : '\'';
  append_byte(out, quote);
  while (text.size) {
    u32 code = next_code_point(&text);
    if (code == quote || code == '\\') {
      append_byte(out, '\\');
      append_byte(out, code);
    } else if (code == '\t' || code == '\n' || code == '\r') {
      append(out, text_of(code == '\t' ? "\\t" : code == '\n' ? "\\n" : "\\r"));
    } else if (code < ' ' || code == 0x7F || is_surrogate(code) || contains(unprintable, code)) {
      append(out, text_of(code <= 0xFF ? "\\x" : code <= 0xFFFF ? "\\u" : "\\U"));
      append_hex(out, code, code <= 0xFF ? 2 : code <= 0xFFFF ? 4 : 8);
    } else {
      append_code_point(out, code);
    }
  }
  append_byte(out, quote);
}

static void append_shape(Buffer *out, Shape shape) {
  append_byte(out, '(');
  for (u32 axis = 0; axis < shape.rank; axis++)
    append_format(out, "%s%llu", axis ? ", " : "", shape.dims[axis]);
  append(out, shape.rank == 1 ? BYTES(",)") : BYTES(")"));
}

static void append_type_string(Buffer *out, const Dtype *dtype) {
  const TypeInfo *info = &TYPE_INFO[dtype->type];
  if (dtype->has_objects) fail(ERROR_UNSUPPORTED, "object arrays cannot be written");
  if (info->kind == KIND_OPAQUE)
    fail(ERROR_UNSUPPORTED, "NumPy's formats cannot name %s; use safetensors", info->name);
  bool has_byte_order = type_size(info->part) > 1 || info->kind == KIND_FLOAT;
  append_byte(out, '\'');
  append_byte(out, dtype->big_endian ? '>' : has_byte_order ? '<' : '|');
  append_byte(out, info->letter);
  append_format(out, "%llu", (u64)dtype->item_size / (dtype->type == TYPE_UNICODE ? 4 : 1));
  append_time_unit(out, dtype);
  append_byte(out, '\'');
}

static void begin_list_item(Buffer *out) {
  append(out, out->data[out->size - 1] == '[' ? BYTES("(") : BYTES(", ("));
}

static void append_padding(Buffer *out, u64 size) {
  if (!size) return;
  begin_list_item(out);
  append_format(out, "'', '|V%llu')", size);
}

static void append_descr(Buffer *out, const Dtype *dtype, Text unprintable) {
  if (dtype->type != TYPE_RECORD) {
    append_type_string(out, dtype);
    return;
  }
  append_byte(out, '[');
  u64 offset = 0;
  for (const Field *field = dtype->fields; field < dtype->fields + dtype->field_count; field++) {
    if (field->offset < offset)
      fail(ERROR_ARGUMENT, "field %s overlaps or precedes the one before it", quoted(field->name));
    append_padding(out, field->offset - offset);
    offset = field->offset + field_bytes(field);

    begin_list_item(out);
    if (field->title.data) {
      append_byte(out, '(');
      append_repr(out, field->title, unprintable);
      append(out, BYTES(", "));
    }
    append_repr(out, field->name, unprintable);
    append(out, field->title.data ? BYTES("), ") : BYTES(", "));
    append_descr(out, &field->dtype, unprintable);
    if (field->shape.rank) {
      append(out, BYTES(", "));
      append_shape(out, field->shape);
    }
    append_byte(out, ')');
  }
  append_padding(out, dtype->item_size - offset);
  append_byte(out, ']');
}

static size_t growth_room(Shape shape, bool fortran_order) {
  if (!shape.rank) return 0;
  size_t room = GROWTH_AXIS_DIGITS - 1;
  for (u64 length = shape.dims[fortran_order ? shape.rank - 1 : 0]; length >= 10; length /= 10)
    room--;
  return room;
}

/* NumPy pads with 1 to 64 spaces, never none. */
static u64 aligned_size(u64 unpadded) { return (unpadded / DATA_ALIGNMENT + 1) * DATA_ALIGNMENT; }

Bytes format_npy_header(const Layout *layout, Text unprintable, u64 exact_size) {
  bool fortran_order = layout->fortran_order && order_matters(layout->shape);
  Buffer dict = buffer_for(USUAL_SIZE);
  append(&dict, BYTES("{'descr': "));
  append_descr(&dict, &layout->dtype, unprintable);
  append(&dict, BYTES(", 'fortran_order': "));
  append(&dict, fortran_order ? BYTES("True") : BYTES("False"));
  append(&dict, BYTES(", 'shape': "));
  append_shape(&dict, layout->shape);
  append(&dict, BYTES(", }"));

  /* The oldest version that fits: 1 has a 16-bit length, 2 a 32-bit one, and 3 is UTF-8. */
  Bytes text = contents(&dict);
  bool is_latin1 = text_to_latin1(text, &text);
  u64 wanted = text.size + growth_room(layout->shape, fortran_order) + strlen("\n");
  u64 size = exact_size ? exact_size : aligned_size(10 + wanted);
  int version = !is_latin1 ? 3 : size - 10 > UINT16_MAX ? 2 : 1;
  size_t prefix_size = version == 1 ? 10 : 12;
  if (!exact_size) size = aligned_size(prefix_size + wanted);
  if (prefix_size + text.size >= size) return BYTES("");

  Buffer out = buffer_for(size);
  append(&out, NPY_MAGIC);
  append_integer(&out, version, 2);
  append_integer(&out, size - prefix_size, prefix_size - out.size);
  append(&out, text);
  append_repeated(&out, ' ', size - out.size - 1);
  append_byte(&out, '\n');
  return contents(&out);
}
