/* Pickle files and checkpoints, for js/formats/pickle/file-wasm.js. */
#include "base/message.h"
#include "formats/pickle/file.h"
#include "formats/pickle/walk.h"

#include <zlib.h>

/* Puts where the outline has got to in the file, the runs of fresh bytes that it gains, and whether
 * it is complete. If so, the walk and its cost follow. */
ENTRY(walk_pickle) {
  Bytes input = take_bytes();
  size_t outline_size = take_size();
  u64 file_size = take_size();
  /* An honest pickle's bytes are read at most four times, the last two by the walk. */
  Budget budget = {.max_values = take_size(), .copyable_bytes = 5ULL * input.size};
  budget.max_depth = take_size();
  Walk walk = {.max_members = take_size()};
  walk.dialect = take_size();
  walk.purpose = take_size();
  walk.prefix = take_text();

  PickleFile file;
  begin_pickle_file(&file, input, outline_size, file_size, &budget);
  Value *root = read_pickles(&file, walk.dialect != DIALECT_NPY);
  put_size(end_pickle_file(&file));
  size_t count = file.additions.size / sizeof(Bytes);
  put_size(count);
  for (size_t i = 0; i < count; i++) put_bytes(((const Bytes *)file.additions.data)[i]);
  put_number(root != nullptr);
  if (!root) return;
  put_walk(&budget, root, walk);
  put_size(budget.values);
}

/* zlib's checksum, which takes that of the bytes before these. */
ENTRY(adler) {
  Bytes bytes = take_bytes();
  put_size(adler32(take_size(), bytes.data, bytes.size));
}
