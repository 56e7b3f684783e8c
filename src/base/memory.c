/* Allocation, and scratch memory that is released all at once. */
#include "base/memory.h"

#include <stdlib.h>

/* Under AddressSanitizer each allocation gets a block of its own, so that overruns are seen. */
#if __has_feature(address_sanitizer)
constexpr int BLOCK_BYTES = 0;
constexpr int ALIGNMENT = 1;
#else
constexpr int BLOCK_BYTES = 32 << 10;
constexpr int ALIGNMENT = 8;
#endif

typedef struct Block {
  struct Block *previous;
  u64 bytes[];
} Block;

static u64 first_block[BLOCK_BYTES / 8 + 1];
static Block *blocks;
static u8 *next;
static size_t remaining, block_size;

[[noreturn]] void out_of_memory() {
  fail(ERROR_LIMIT, "out of WebAssembly memory, of which there is 2 GiB");
}

void *allocate(u64 size) {
  void *memory = size <= INT32_MAX ? malloc(MAX(size, 1)) : nullptr;
  if (!memory) out_of_memory();
  return memory;
}

static u8 *add_block(u64 size) {
  Block *block = allocate(sizeof(Block) + size);
  block->previous = blocks;
  blocks = block;
  return (u8 *)block->bytes;
}

void *scratch(u64 size) {
  if (size >= BLOCK_BYTES / 4) return add_block(size);
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (size > remaining) {
    /* Blocks grow, because each growth of wasm memory may cost the host a garbage collection. */
    block_size += block_size / 8 / ALIGNMENT * ALIGNMENT;
    next = add_block(block_size);
    remaining = block_size;
  }
  remaining -= size;
  next += size;
  return next - size;
}

void *scratch_zeroed(u64 size) { return memset(scratch(size), 0, size); }

void release_scratch() {
  while (blocks) {
    Block *previous = blocks->previous;
    free(blocks);
    blocks = previous;
  }
  next = (u8 *)first_block;
  remaining = block_size = BLOCK_BYTES;
}

void *extend(Buffer *buffer, u64 size) {
  if (!buffer->data || size > buffer->capacity - buffer->size) {
    u64 capacity = MAX(buffer->size + size, 2ULL * buffer->capacity + 32);
    u8 *data = scratch(capacity);
    if (buffer->data) memcpy(data, buffer->data, buffer->size);
    buffer->data = data;
    buffer->capacity = capacity;
  }
  buffer->size += size;
  return buffer->data + buffer->size - size;
}

void append(Buffer *buffer, Bytes bytes) {
  memcpy(extend(buffer, bytes.size), bytes.data, bytes.size);
}

void append_byte(Buffer *buffer, u8 byte) { *(u8 *)extend(buffer, 1) = byte; }

void append_repeated(Buffer *buffer, u8 byte, u64 count) {
  memset(extend(buffer, count), byte, count);
}

void append_integer(Buffer *buffer, u64 value, size_t width) {
  for (u8 *to = extend(buffer, width); width > 0; width--, value >>= 8) *to++ = (u8)value;
}
