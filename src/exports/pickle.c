/* For js/formats/pickle/wasm.js. */
#include "base/message.h"
#include "formats/pickle/emit.h"
#include "formats/pickle/machine.h"

/* Puts the pickle's size, its value and what that costs, or 0 if the bytes end first. */
ENTRY(unpickle) {
  Bytes input = take_bytes();
  /* An honest pickle's bytes are copied at most twice: from text to bytes, then into an array. */
  Budget budget = {.max_values = take_size(), .copyable_bytes = 3ULL * input.size};
  budget.max_depth = take_size();
  Machine machine = {.input = input, .budget = &budget};
  Value *root = run_pickle(&machine);
  put_size(root ? machine.position : 0);
  if (!root) return;
  emit(&(Emitter){.budget = &budget}, root);
  put_size(budget.values);
}
