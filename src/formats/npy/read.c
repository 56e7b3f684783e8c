/* Parses a .npy header. */
#include "formats/npy/npy.h"

constexpr int VERSION_OFFSET = 6;
constexpr int LENGTH_OFFSET = 8;

static size_t text_offset(Bytes header) { return header.data[VERSION_OFFSET] == 1 ? 10 : 12; }

u64 npy_header_size(Bytes prefix) {
  if (prefix.size < LENGTH_OFFSET || prefix.size < text_offset(prefix))
    fail(ERROR_TRUNCATED, "truncated inside the header, after %llu bytes", (u64)prefix.size);
  u64 major = prefix.data[VERSION_OFFSET], minor = prefix.data[VERSION_OFFSET + 1];
  if (major < 1 || major > 3 || minor != 0)
    fail(ERROR_UNSUPPORTED, ".npy version %llu.%llu is unknown; expected 1.0, 2.0 or 3.0", major,
         minor);
  const u8 *length = prefix.data + LENGTH_OFFSET;
  return (u64)text_offset(prefix) + (major == 1 ? load_u16(length) : load_u32(length));
}

static const Literal *required(const Literal *header, const char *key) {
  const Literal *value = dict_value(header, key);
  if (!value) fail(ERROR_FORMAT, "the header has no '%s'", key);
  return value;
}

static Layout parse_dict(Text text, bool is_latin1, u32 max_depth) {
  if (is_latin1)
    text = text_from_latin1(text);
  else if (!is_utf8(text))
    fail(ERROR_FORMAT, "the version 3 header is not valid UTF-8");

  const Literal *header = parse_python(text, max_depth);
  if (header->kind != LITERAL_DICT) fail(ERROR_FORMAT, "the header is not a dict");
  const Literal *descr = required(header, "descr");
  const Literal *order = required(header, "fortran_order");
  const Literal *shape = required(header, "shape");
  /* An unknown key might change what the data means. */
  for (const Literal *key = header->first; key && header->count > 6; key = key->next->next)
    if (key->kind != LITERAL_STRING || find_word(key->text, "descr\0fortran_order\0shape\0") < 0)
      fail(ERROR_FORMAT, "the header has a key other than descr, fortran_order and shape");
  if (order->kind != LITERAL_BOOL) fail(ERROR_FORMAT, "fortran_order is neither True nor False");

  return (Layout){
      .dtype = parse_descr(descr), .shape = parse_shape(shape), .fortran_order = order->magnitude};
}

Layout parse_npy_header(Bytes bytes, u32 max_depth) {
  Text text = bytes_from(bytes, text_offset(bytes));
  Layout layout = parse_dict(text, bytes.data[VERSION_OFFSET] < 3, max_depth);
  layout.offset = bytes.size;
  layout.size = shape_bytes(layout.shape, layout.dtype.item_size);
  return layout;
}
