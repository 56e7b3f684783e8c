/* Turns ONNX's other ways to store a tensor into plain items. */
#include "formats/onnx/onnx.h"

ALWAYS_INLINE bool read_entry(Bytes *bytes, Wire wire, u64 *value) {
  if (wire == WIRE_VARINT) return read_varint(bytes, value);
  u32 size = fixed_size(wire);
  if (bytes->size < size) return false;
  *value = size == 4 ? load_u32(bytes->data) : load_u64(bytes->data);
  *bytes = bytes_from(*bytes, size);
  return true;
}

/* Each entry is stored as eight bytes, of which the next overwrites the excess. */
static size_t decode_run(Bytes run, Wire wire, u32 entry_size, Buffer *out) {
  Bytes rest = run;
  u8 *to = out->data + out->size;
  for (u64 value; read_entry(&rest, wire, &value); to += entry_size)
    memcpy(to, &value, sizeof value);
  out->size = to - out->data;
  return run.size - rest.size;
}

Bytes decode_entries(EntryReader *reader, Bytes window, FieldId field, u32 entry_size) {
  const FieldInfo *info = &FIELD_INFO[field];
  u64 start = reader->position, window_end = start + window.size;
  Buffer out = buffer_for(window.size * entry_size + sizeof(u64));
  while (reader->position < window_end) {
    Bytes bytes = bytes_from(window, reader->position - start);
    if (reader->position < reader->packed_end) {
      bytes.size = MIN(bytes.size, reader->packed_end - reader->position);
      reader->position += decode_run(bytes, info->type, entry_size, &out);
      if (reader->position == reader->packed_end) continue;
      if (reader->packed_end > window_end) break;
      bad_protobuf("packed numbers end within a number");
    }
    Bytes body = bytes;
    FieldHead head;
    if (!read_field_head(&body, &head)) break;
    u64 body_start = window_end - body.size;
    if (head.size > reader->end - body_start)
      bad_protobuf("a field reaches past the end of its message");
    bool is_wanted = head.number == info->number;
    if (is_wanted && head.wire == WIRE_VARINT && info->type == WIRE_VARINT)
      append_integer(&out, head.varint, entry_size);
    /* A lone float is read as a packed run of one. */
    if (is_wanted && (head.wire == WIRE_LENGTH || head.wire == info->type))
      reader->packed_end = body_start + head.size;
    reader->position = reader->packed_end > body_start ? body_start : body_start + head.size;
  }
  if (reader->position == start && window.size) bad_protobuf("a field is cut short");
  return contents(&out);
}

bool next_string(Bytes *bytes, FieldId field, Text *string) {
  for (FieldHead head; read_field_head(bytes, &head) && head.size <= bytes->size;) {
    *string = (Text){bytes->data, head.size};
    *bytes = bytes_from(*bytes, head.size);
    if (head.number == FIELD_INFO[field].number && head.wire == WIRE_LENGTH) return true;
  }
  return false;
}

ALWAYS_INLINE void unpack_with(Bytes packed, u32 bits, u8 sign, u8 *restrict to) {
  for (size_t i = 0; i < packed.size; i++)
    for (u32 shift = 0; shift < 8; shift += bits)
      *to++ = (((packed.data[i] >> shift) & ((1 << bits) - 1)) ^ sign) - sign;
}

/* The float8_e4m3fn with the value of a 6-bit float. Every non-zero result is normal. */
static u8 widen_float6(u32 code, CodeType code_type) {
  constexpr int MANTISSA_BITS = 3;
  constexpr int BIAS = 7;
  constexpr int IMPLICIT_BIT = 1 << MANTISSA_BITS;
  bool is_e2m3 = code_type == CODE_FLOAT6_E2M3;
  int sign = code & 32 ? 0x80 : 0, magnitude = (int)(code & 31) << !is_e2m3;
  int rebias = BIAS - (is_e2m3 ? 1 : 3);
  if (!magnitude) return sign;
  for (; magnitude < IMPLICIT_BIT; magnitude *= 2) rebias--;
  return sign | (magnitude + (rebias << MANTISSA_BITS));
}

static void unpack_float6(Bytes packed, u32 bits, CodeType code_type, u8 *restrict to) {
  u8 table[64];
  for (u32 code = 0; code < sizeof table; code++) table[code] = widen_float6(code, code_type);
  u32 pending = 0, pending_bits = 0;
  for (size_t i = 0; i < packed.size; i++) {
    pending |= (u32)packed.data[i] << pending_bits;
    for (pending_bits += 8; pending_bits >= bits; pending_bits -= bits, pending >>= bits)
      *to++ = table[pending % sizeof table];
  }
}

Bytes unpack_bits(Bytes packed, u32 bits, CodeType code_type) {
  size_t size = packed.size * 8ULL / bits;
  u8 *items = scratch(size), sign = (code_type == CODE_SIGNED) << (bits - 1);
  /* With a constant width the loop is vectorised. */
  if (bits == 4)
    unpack_with(packed, 4, sign, items);
  else if (bits == 2)
    unpack_with(packed, 2, sign, items);
  else
    unpack_float6(packed, bits, code_type, items);
  return (Bytes){items, size};
}

Bytes scatter(Bytes values, Bytes indices, Shape shape, u32 item_size) {
  u64 size = shape_bytes(shape, item_size), total = size / item_size;
  u8 *dense = scratch_zeroed(size);
  size_t count = values.size / item_size;
  if (indices.size == count * sizeof(u64)) shape = (Shape){1, &total};
  const u8 *next = indices.data;
  for (size_t i = 0; i < count; i++) {
    u64 flat = 0;
    for (u32 axis = 0; axis < shape.rank; axis++, next += sizeof(u64)) {
      u64 index = load_u64(next);
      if (index >= shape.dims[axis])
        fail(ERROR_FORMAT, "the sparse index %lld is outside the tensor", (i64)index);
      flat = flat * shape.dims[axis] + index;
    }
    memcpy(dense + flat * item_size, values.data + i * item_size, item_size);
  }
  return (Bytes){dense, size};
}
