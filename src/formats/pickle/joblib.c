/* joblib pickles a wrapper in place of each array, and writes the items right after it. */
#include "formats/pickle/file.h"
#include "formats/pickle/tensor.h"

static const char MODULES[] =
    "joblib.numpy_pickle\0joblib.numpy_pickle_compat\0sklearn.externals.joblib.numpy_pickle\0";

enum { WRAPPER };
static const char NAMES[] = "NumpyArrayWrapper\0NDArrayWrapper\0ZNDArrayWrapper\0";

static const Value *required(const Value *state, const char *name) {
  const Value *value = find_entry(state, name);
  if (!value) malformed_pickle("one of joblib's arrays has an unexpected form");
  return value;
}

void read_joblib_array(PickleFile *file) {
  Machine *m = &file->machine;
  Value *wrapper = top(m);
  if (wrapper->kind != VALUE_CALL) return;
  int class = find_global(wrapper->call->parts[PART_CLASS], MODULES, NAMES);
  if (class < 0) return;
  if (class != WRAPPER)
    fail_with_hint(ERROR_UNSUPPORTED, "its arrays are the .npy files beside it",
                   "this is joblib's form from before 0.10, which is not read");

  const Value *state = wrapper->call->parts[PART_STATE];
  spend_bytes(m->budget, state->kind == VALUE_DICT ? item_count(state) : 0);
  const Value *dtype = required(state, "dtype");
  Layout layout = {.dtype = *read_pickled_dtype(m->budget, dtype),
                   .shape = read_pickled_shape(m->budget, required(state, "shape")),
                   .fortran_order = is_word(required(state, "order"), "F")};
  if (layout.dtype.has_objects) {
    descend(m->budget);
    const Value *array = run_pickle(m);
    m->budget->depth--;
    if (array) *wrapper = *array;
    return;
  }
  const Value *alignment = find_entry(state, "numpy_array_alignment_bytes");
  if (alignment && alignment->kind != VALUE_NONE) next_input(m, next_operand(m, 1));
  if (m->ran_out) return;
  Storage *storage = pass_payload(file, shape_bytes(layout.shape, layout.dtype.item_size), 0);
  if (!storage) return;
  wrapper->call->tensor = stored_tensor(m->budget, layout, storage);
  note_extension_dtype(m->budget, wrapper->call->tensor, dtype->call);
}
