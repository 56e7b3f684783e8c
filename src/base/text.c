#include "base/text.h"

bool text_is(Text text, const char *string) { return skip_prefix(&text, string) && !text.size; }

int find_word(Text text, const char *words) {
  for (int index = 0; *words; index++, words = word_at(words, 1))
    if (text_is(text, words)) return index;
  return -1;
}

const char *word_at(const char *words, int index) {
  while (index > 0) index -= !*words++;
  return words;
}

bool skip_prefix(Text *text, const char *prefix) {
  Text rest = *text;
  for (; *prefix; prefix++, rest = bytes_from(rest, 1))
    if (!rest.size || *rest.data != (u8)*prefix) return false;
  *text = rest;
  return true;
}

u32 next_code_point(Text *text) {
  static const u32 smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const u8 *bytes = text->data;
  size_t available = text->size;
  *text = bytes_from(*text, 1);
  if (bytes[0] < 0x80) return bytes[0];

  size_t length = __builtin_clz(~((u32)bytes[0] << 24));
  if (length < 2 || length > 4 || length > available) return BAD_CODE_POINT;
  u32 code = bytes[0] & (0x7F >> length);
  for (size_t i = 1; i < length; i++) {
    if (bytes[i] >> 6 != 2) return BAD_CODE_POINT;
    code = code << 6 | (bytes[i] & 0x3F);
  }
  *text = bytes_from(*text, length - 1);
  return code < smallest[length] || code > MAX_CODE_POINT ? BAD_CODE_POINT : code;
}

bool next_decimal(Text *text, u64 *value) {
  size_t length = 0;
  u64 sum = 0;
  for (; length < text->size && is_digit(text->data[length]); length++)
    sum = sum >= UINT64_MAX / 10 ? UINT64_MAX : sum * 10 + (text->data[length] - '0');
  *text = bytes_from(*text, length);
  *value = sum;
  return length > 0;
}

static bool is_ascii(Bytes bytes) {
  u64 seen = 0;
  size_t i = 0;
  for (; i + 8 <= bytes.size; i += 8) seen |= load_u64(bytes.data + i);
  for (; i < bytes.size; i++) seen |= bytes.data[i];
  return !(seen & 0x8080808080808080);
}

bool is_utf8(Bytes bytes) {
  if (is_ascii(bytes)) return true;
  while (bytes.size) {
    u32 code = next_code_point(&bytes);
    if (code == BAD_CODE_POINT || is_surrogate(code)) return false;
  }
  return true;
}

u8 *encode_utf8(u8 *to, u32 code) {
  int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *to++ = (u8)(trailing ? 0xFF80 >> trailing | code >> 6 * trailing : code);
  while (trailing-- > 0) *to++ = 0x80 | (code >> 6 * trailing & 0x3F);
  return to;
}

void append_code_point(Buffer *buffer, u32 code) {
  u8 bytes[4];
  append(buffer, (Bytes){bytes, encode_utf8(bytes, code) - bytes});
}

void append_hex(Buffer *buffer, u32 value, int digits) {
  while (digits-- > 0) append_byte(buffer, "0123456789abcdef"[value >> 4 * digits & 15]);
}

static void append_decimal(Buffer *buffer, u64 value) {
  if (value >= 10) append_decimal(buffer, value / 10);
  append_byte(buffer, '0' + value % 10);
}

void append_vformat(Buffer *buffer, const char *format, va_list values) {
  for (; *format; format++) {
    if (*format != '%') {
      append_byte(buffer, *format);
    } else if (*++format == 's') {
      append(buffer, text_of(va_arg(values, const char *)));
    } else {
      format += strlen("ll");
      u64 value = va_arg(values, u64);
      bool negative = *format == 'd' && (i64)value < 0;
      if (negative) append_byte(buffer, '-');
      append_decimal(buffer, negative ? -value : value);
    }
  }
}

void append_format(Buffer *buffer, const char *format, ...) {
  va_list values;
  va_start(values, format);
  append_vformat(buffer, format, values);
  va_end(values);
}

Text text_from_latin1(Bytes bytes) {
  if (is_ascii(bytes)) return bytes;
  u8 *text = scratch(2ULL * bytes.size);
  u8 *to = text;
  for (size_t i = 0; i < bytes.size; i++) to = encode_utf8(to, bytes.data[i]);
  return (Text){text, to - text};
}

bool text_to_latin1(Text text, Bytes *latin1) {
  if (is_ascii(text)) {
    *latin1 = text;
    return true;
  }
  u8 *bytes = scratch(text.size);
  size_t size = 0;
  while (text.size) {
    u32 code = next_code_point(&text);
    if (code > 0xFF) return false;
    bytes[size++] = (u8)code;
  }
  *latin1 = (Bytes){bytes, size};
  return true;
}

/* Control characters, and the marks that break lines or reorder the text around them. */
static bool is_unsafe_to_show(u32 code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || is_surrogate(code);
}

const char *quoted(Text text) {
  constexpr int MAX_QUOTED_BYTES = 80;
  Buffer out = {};
  append_byte(&out, '"');
  while (text.size && out.size < MAX_QUOTED_BYTES) {
    u32 code = next_code_point(&text);
    if (is_unsafe_to_show(code)) {
      append(&out, BYTES("\\u"));
      append_hex(&out, code, 4);
    } else {
      append_code_point(&out, code == BAD_CODE_POINT ? 0xFFFD : code);
    }
  }
  append(&out, text.size ? BYTES("...\"\0") : BYTES("\"\0"));
  return (const char *)out.data;
}
