/* A fuzz target defines fuzz(), and calls the parsers on libFuzzer's own buffer, whose ends
 * AddressSanitizer guards. A failure is an acceptable outcome; a crash or a hang is not. */
#pragma once

#include "host.h"

#include <stdlib.h>

constexpr int FUZZ_DEPTH = 64;

static void fuzz(Bytes input);

static Bytes fuzz_input;

static void fuzz_entry() {
  begin_call();
  fuzz(fuzz_input);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size) {
  fuzz_input = (Bytes){data, size};
  call(fuzz_entry);
  return 0;
}

/* For what must hold of anything that a parser accepts. */
static inline void expect(bool condition) {
  if (!condition) abort();
}
