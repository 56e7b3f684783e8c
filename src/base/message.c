#include "base/message.h"

#include <stdlib.h>

static Mailbox mailbox;
static size_t word_capacity, unit_capacity;
static const u8 *next_argument;

/* Small replies, errors among them, need no allocation. */
static double first_words[256];
static u16 first_units[MAX_ERROR_BYTES];

EXPORT(reserve_request) Mailbox *reserve_request(size_t size) {
  static size_t capacity;
  if (size <= capacity) return &mailbox;
  u8 *grown = allocate(size);
  if (capacity) memcpy(grown, mailbox.request, capacity);
  free(mailbox.request);
  mailbox.request = grown;
  capacity = size;
  return &mailbox;
}

void clear_reply() {
  mailbox = (Mailbox){mailbox.request, first_words, first_units, 0, 0};
  word_capacity = COUNT_OF(first_words);
  unit_capacity = COUNT_OF(first_units);
}

void begin_call() {
  release_scratch();
  clear_reply();
  next_argument = mailbox.request;
}

double take_number() {
  next_argument += sizeof(double);
  return load_double(next_argument - sizeof(double));
}

u64 take_size() {
  double value = take_number();
  return value < 0x1p63 ? (u64)(i64)value : UNKNOWN_SIZE;
}

bool take_flag() { return take_number() != 0; }

// NOLINTNEXTLINE(performance-no-int-to-ptr): JS can hold an address only as a number
void *take_handle() { return (void *)(uintptr_t)take_size(); }

Bytes take_bytes() {
  size_t size = take_size();
  Bytes bytes = {next_argument, size};
  next_argument += (size + 7) / 8 * 8;
  return bytes;
}

Text take_text() {
  Bytes bytes = take_bytes();
  const u16 *from = (const u16 *)bytes.data;
  const u16 *end = from + bytes.size / 2;
  u8 *text = scratch(bytes.size / 2 * 3ULL);
  u8 *to = text;
  while (from < end) to = encode_utf8(to, decode_utf16(&from, end));
  return (Text){text, to - text};
}

static void grow_words() {
  size_t size = word_capacity * sizeof(double);
  mailbox.words = memcpy(scratch(2ULL * size), mailbox.words, size);
  word_capacity *= 2;
}

ALWAYS_INLINE void put_word(double value) {
  mailbox.words[mailbox.word_count++] = value;
  if (mailbox.word_count == word_capacity) grow_words();
}

void put_number(double value) { put_word(value); }
void put_size(u64 value) { put_word((double)value); }

void put_bytes(Bytes bytes) {
  put_size((uintptr_t)bytes.data);
  put_size(bytes.size);
}

u16 *begin_units(size_t capacity) {
  if (capacity > unit_capacity - mailbox.unit_count) {
    u64 grown = MAX((u64)mailbox.unit_count + capacity, 2ULL * unit_capacity);
    mailbox.units = memcpy(scratch(grown * 2), mailbox.units, mailbox.unit_count * 2);
    unit_capacity = grown;
  }
  return mailbox.units + mailbox.unit_count;
}

void put_units(const u16 *end) {
  size_t start = mailbox.unit_count;
  mailbox.unit_count = end - mailbox.units;
  put_size(start);
  put_size(mailbox.unit_count - start);
}

void put_text(Text text) {
  u16 *to = begin_units(text.size);
  while (text.size) {
    u32 code = *text.data;
    if (code < 0x80)
      text = bytes_from(text, 1);
    else
      code = next_code_point(&text);
    if (code == BAD_CODE_POINT) fail(ERROR_FORMAT, "a name or string is not valid UTF-8");
    to = encode_utf16(to, code);
  }
  put_units(to);
}
