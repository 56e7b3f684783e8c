/* Integer names, byte spans and failure: what every other file needs. */
#pragma once

#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef unsigned long long u64;
typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef long long i64;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The largest offset or count that a JS number holds exactly. */
constexpr u64 MAX_SAFE_INTEGER = (1ULL << 53) - 1;

/* The size of a stream whose end has not been seen. JS spells it Infinity. */
constexpr u64 UNKNOWN_SIZE = ~0ULL;

/* How many payload bytes pass through wasm at a time: few enough to stay in the L2 cache. */
constexpr int WINDOW_BYTES = 128 << 10;

typedef struct {
  const u8 *data;
  size_t size;
} Bytes;

#define BYTES(literal) ((Bytes){(const u8 *)(literal), sizeof(literal) - 1})

ALWAYS_INLINE Bytes bytes_from(Bytes bytes, size_t start) {
  return (Bytes){bytes.data + start, bytes.size - start};
}

static inline bool starts_with(Bytes bytes, Bytes prefix) {
  return bytes.size >= prefix.size && memcmp(bytes.data, prefix.data, prefix.size) == 0;
}

static inline bool bytes_equal(Bytes a, Bytes b) { return a.size == b.size && starts_with(a, b); }

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "loads and stores assume little-endian");

/* Little-endian loads at any alignment. */
#define DEFINE_LOAD(T)                         \
  ALWAYS_INLINE T load_##T(const void *from) { \
    T value;                                   \
    memcpy(&value, from, sizeof value);        \
    return value;                              \
  }
DEFINE_LOAD(u16)
DEFINE_LOAD(u32)
DEFINE_LOAD(u64)
DEFINE_LOAD(double)

/* In the order of CODES in js/wasm/instance.js. */
typedef enum : u8 {
  ERROR_FORMAT,
  ERROR_TRUNCATED,
  ERROR_CHECKSUM,
  ERROR_UNSUPPORTED,
  ERROR_RANGE,
  ERROR_LIMIT,
  ERROR_ARGUMENT,
} ErrorCode;

/* Ends the current call, and JS throws an NpyError. Nothing leaks, because temporary memory is
 * scratch. The format knows %s, %llu and %lld; text from a file must go through quoted(). */
[[noreturn]] void fail(ErrorCode code, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The same, with advice. Each option in `hint` stands in backticks, as js/base/errors.js says. */
[[noreturn]] void fail_with_hint(ErrorCode code, const char *hint, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fails if `found` is over the limit that users set as `limits[name]`. */
void check_limit(const char *what, u64 found, u64 limit, const char *name);

/* Leaves the call for good: a JS exception in wasm, a longjmp in native tests. */
[[noreturn]] void host_unwind()
#ifdef __wasm__
    __attribute__((import_module("env"), import_name("unwind")))
#endif
    ;
