/* Ends a call with an error, which JS throws. */
#include "base/message.h"

#include <stdarg.h>

[[noreturn]] static void vfail(ErrorCode code, Text hint, const char *format, va_list values) {
  /* On the stack, so that running out of memory can be reported too. */
  u8 storage[MAX_ERROR_BYTES];
  Buffer message = {storage, 0, sizeof storage};
  append_vformat(&message, format, values);

  clear_reply();
  put_number(code);
  put_text(contents(&message));
  put_text(hint);
  host_unwind();
}

[[noreturn]] void fail(ErrorCode code, const char *format, ...) {
  va_list values;
  va_start(values, format);
  vfail(code, BYTES(""), format, values);
}

[[noreturn]] void fail_with_hint(ErrorCode code, const char *hint, const char *format, ...) {
  va_list values;
  va_start(values, format);
  vfail(code, text_of(hint), format, values);
}

void check_limit(const char *what, u64 found, u64 limit, const char *name) {
  if (found <= limit) return;
  Buffer hint = {};
  append_format(&hint, "raise `limits.%s` if you trust the file", name);
  append_byte(&hint, 0);
  fail_with_hint(ERROR_LIMIT, (const char *)hint.data, "%s is %llu, over the limit of %llu", what,
                 found, limit);
}
