#include "host.h"

#include <setjmp.h>
#include <stdlib.h>

static jmp_buf unwinding;
static size_t request_size;
static long allocations_left = -1;
static bool has_failed;

[[noreturn]] void host_unwind() { longjmp(unwinding, 1); }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size) {
  i64 remaining = allocations_left;
  if (remaining >= 0) allocations_left--;
  if (remaining) return __real_malloc(size);
  has_failed = true;
  return nullptr;
}
// NOLINTEND(bugprone-reserved-identifier)

void fail_allocation(long count) {
  allocations_left = count;
  has_failed = false;
}

bool allocation_failed() { return has_failed; }

void begin_request() { request_size = 0; }

const Mailbox *reply() { return reserve_request(0); }

void add_raw(Bytes bytes) {
  size_t start = request_size;
  request_size += (bytes.size + 7) / 8 * 8;
  u8 *request = reserve_request(request_size + 8)->request;
  if (bytes.size) memcpy(request + start, bytes.data, bytes.size);
}

void add_number(double value) { add_raw((Bytes){(const u8 *)&value, sizeof value}); }

void add_bytes(Bytes bytes) {
  add_number((double)bytes.size);
  add_raw(bytes);
}

void add_text(Bytes latin1) {
  u16 *units = calloc(latin1.size + 1, sizeof(u16));
  for (size_t i = 0; i < latin1.size; i++) units[i] = latin1.data[i];
  add_bytes((Bytes){(const u8 *)units, latin1.size * sizeof(u16)});
  free(units);
}

bool call(Entry *entry) {
  if (setjmp(unwinding)) return false;
  entry();
  return true;
}
