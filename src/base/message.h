/* The one calling convention between JS and C; js/wasm/instance.js is the other half.
 *
 * JS writes a request and calls an ENTRY, which takes its arguments in order and puts its results
 * in order. Both are sequences of 8-byte words:
 *
 *            request                       reply
 *   number   a double                      a double
 *   bytes    a length, then the bytes      an address and a length
 *   text     as bytes, in UTF-16           a start and a length in the reply's UTF-16 pool
 *
 * Requests come from our own JS and are trusted; the bytes inside them are not. */
#pragma once

#include "base/text.h"

constexpr int MAX_ERROR_BYTES = 1024;

typedef struct {
  u8 *request;
  double *words;
  u16 *units;
  size_t word_count, unit_count;
} Mailbox;

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#else
#define EXPORT(name)
#endif

/* Defines a function that JS can call by `name`. */
#define ENTRY(name)                  \
  static void name##_body();         \
  EXPORT(name) void name##_entry() { \
    begin_call();                    \
    name##_body();                   \
  }                                  \
  static void name##_body()

/* Grows the request to `size` bytes, keeping its content. */
Mailbox *reserve_request(size_t size);
void begin_call();
void clear_reply();

double take_number();
/* A count or offset. Infinity becomes UNKNOWN_SIZE. */
u64 take_size();
bool take_flag();
/* An address that an earlier call put, of something that outlives a call. */
void *take_handle();
/* Aligned to 8, and valid until the call ends. */
Bytes take_bytes();
Text take_text();

void put_number(double value);
void put_size(u64 value);
/* Not copied: the bytes must last until the next call. */
void put_bytes(Bytes bytes);
/* Fails on malformed UTF-8. */
void put_text(Text text);

/* To put text from another encoding: fill up to `capacity` units, then pass their end. */
u16 *begin_units(size_t capacity);
void put_units(const u16 *end);
