/* Allocation. No function here returns nullptr: running out of memory fails the call. */
#pragma once

#include "base/base.h"

/* For the few things that outlive a call. Release them with free(). */
void *allocate(u64 size);
[[noreturn]] void out_of_memory();

/* Uninitialised memory that lasts until the next call begins. */
void *scratch(u64 size);
void *scratch_zeroed(u64 size);
void release_scratch();

#define NEW(T) ((T *)scratch_zeroed(sizeof(T)))
#define NEW_ARRAY(T, count) ((T *)scratch_zeroed((u64)sizeof(T) * (count)))

/* Growable bytes in scratch. A zeroed Buffer is empty. */
typedef struct {
  u8 *data;
  size_t size, capacity;
} Buffer;

/* An empty buffer that need not move until it holds `capacity` bytes. */
static inline Buffer buffer_for(size_t capacity) {
  return (Buffer){scratch(capacity), 0, capacity};
}

/* Adds `size` uninitialised bytes and returns them. Earlier pointers into the buffer go stale. */
void *extend(Buffer *buffer, u64 size);
void append(Buffer *buffer, Bytes bytes);
void append_byte(Buffer *buffer, u8 byte);
void append_repeated(Buffer *buffer, u8 byte, u64 count);
/* Appends the low `width` bytes of `value`, little-endian. */
void append_integer(Buffer *buffer, u64 value, size_t width);

static inline Bytes contents(const Buffer *buffer) {
  return buffer->data ? (Bytes){buffer->data, buffer->size} : BYTES("");
}
