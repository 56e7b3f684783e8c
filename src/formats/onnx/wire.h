/* Protobuf's wire format. A reader that runs out of bytes returns false, and consumes nothing. */
#pragma once

#include "base/text.h"

typedef enum { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_LENGTH = 2, WIRE_FIXED32 = 5 } Wire;

constexpr int MAX_VARINT_BYTES = 10;

/* The start of a field. Its body of `size` bytes follows, unless it is a varint. */
typedef struct {
  u64 number;
  Wire wire;
  u64 varint, size;
} FieldHead;

[[noreturn]] void bad_protobuf(const char *what);

ALWAYS_INLINE bool read_varint(Bytes *bytes, u64 *value) {
  u64 sum = 0;
  for (size_t i = 0; i < bytes->size; i++) {
    if (i == MAX_VARINT_BYTES) bad_protobuf("a number is longer than ten bytes");
    sum |= (u64)(bytes->data[i] & 0x7F) << (7 * i);
    if (bytes->data[i] & 0x80) continue;
    *bytes = bytes_from(*bytes, i + 1);
    *value = sum;
    return true;
  }
  return false;
}

static inline u32 fixed_size(Wire wire) {
  return wire == WIRE_FIXED64 ? 8 : wire == WIRE_FIXED32 ? 4 : 0;
}

[[nodiscard]] bool read_field_head(Bytes *bytes, FieldHead *head);
void append_varint(Buffer *buffer, u64 value);
