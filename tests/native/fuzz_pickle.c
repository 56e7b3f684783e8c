#include "formats/pickle/emit.h"
#include "formats/pickle/machine.h"
#include "fuzz.h"

static void fuzz(Bytes input) {
  if (starts_with(input, NPY_MAGIC))
    input = bytes_from(input, MIN(npy_header_size(input), input.size));
  Budget budget = {
      .max_values = 100000, .copyable_bytes = 3ULL * input.size, .max_depth = FUZZ_DEPTH};
  Machine machine = {.input = input, .budget = &budget};
  Value *root = run_pickle(&machine);
  if (!root) return;
  expect(machine.position <= input.size);
  emit(&(Emitter){.budget = &budget}, root);
}
