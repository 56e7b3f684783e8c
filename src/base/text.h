/* Text is UTF-8 that may also hold lone surrogates, as Python and JS strings may. */
#pragma once

#include "base/memory.h"

#include <stdarg.h>

typedef Bytes Text;

constexpr u32 MAX_CODE_POINT = 0x10FFFF;
constexpr u32 BAD_CODE_POINT = MAX_CODE_POINT + 1;

static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }
static inline bool is_surrogate(u32 code) { return code >> 11 == 0xD800 >> 11; }
static inline Text text_of(const char *string) {
  return (Text){(const u8 *)string, strlen(string)};
}

bool text_is(Text text, const char *string);
/* The position of `text` among NUL-separated `words`, which end with an empty word; or -1. */
int find_word(Text text, const char *words);
const char *word_at(const char *words, int index);

/* Removes `prefix`, if the text starts with it. */
bool skip_prefix(Text *text, const char *prefix);
/* Removes the first code point from non-empty text. Malformed UTF-8 gives BAD_CODE_POINT. */
u32 next_code_point(Text *text);
/* Removes leading decimal digits. Returns false if there are none; saturates at UINT64_MAX. */
bool next_decimal(Text *text, u64 *value);
/* Whether the bytes are UTF-8 in the strict sense, with no surrogates. */
bool is_utf8(Bytes bytes);

/* Each stores one code point and returns the end of it. */
u8 *encode_utf8(u8 *to, u32 code);
static inline u16 *encode_utf16(u16 *to, u32 code) {
  if (code > 0xFFFF) {
    *to++ = (u16)(0xD7C0 + (code >> 10));
    code = 0xDC00 | (code & 0x3FF);
  }
  *to++ = (u16)code;
  return to;
}
/* Reads one code point at `*from`, joining a surrogate pair that ends by `end`. */
static inline u32 decode_utf16(const u16 **from, const u16 *end) {
  u32 code = *(*from)++;
  if (code >> 10 != 0xD800 >> 10 || *from == end || **from >> 10 != 0xDC00 >> 10) return code;
  return ((code - 0xD7C0) << 10) | (*(*from)++ & 0x3FF);
}

void append_code_point(Buffer *buffer, u32 code);
void append_hex(Buffer *buffer, u32 value, int digits);
/* Formats know %s, %llu and %lld. */
void append_vformat(Buffer *buffer, const char *format, va_list values);
void append_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

Text text_from_latin1(Bytes bytes);
/* Returns false if a code point is over 255. */
[[nodiscard]] bool text_to_latin1(Text text, Bytes *latin1);

/* For messages: in quotes, cut short, and with nothing that a terminal would act on. */
const char *quoted(Text text);
