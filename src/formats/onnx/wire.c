/* Protobuf's wire format. */
#include "formats/onnx/wire.h"

[[noreturn]] void bad_protobuf(const char *what) {
  fail(ERROR_FORMAT, "this is not an ONNX model, or it is damaged: %s", what);
}

bool read_field_head(Bytes *bytes, FieldHead *head) {
  Bytes rest = *bytes;
  u64 tag;
  if (!read_varint(&rest, &tag)) return false;
  Wire wire = tag & 7;
  *head = (FieldHead){.number = tag >> 3, .wire = wire, .size = fixed_size(wire)};
  bool has_varint = wire == WIRE_VARINT || wire == WIRE_LENGTH;
  if (!head->number || !(has_varint || head->size)) bad_protobuf("a field has an impossible tag");
  if (has_varint && !read_varint(&rest, wire == WIRE_VARINT ? &head->varint : &head->size))
    return false;
  *bytes = rest;
  return true;
}

void append_varint(Buffer *buffer, u64 value) {
  for (; value > 0x7F; value >>= 7) append_byte(buffer, value | 0x80);
  append_byte(buffer, value);
}
