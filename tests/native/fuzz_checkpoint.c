/* The first byte chooses whether to read only the first pickle, the dialect and the purpose. */
#include "formats/pickle/file.h"
#include "formats/pickle/walk.h"
#include "fuzz.h"

constexpr int STEPS = 3;

static void fuzz(Bytes input) {
  if (!input.size) return;
  u8 choice = *input.data;
  bool takes_all = !(choice & 1);
  Walk walk = {.purpose = choice >> 1 & 3,
               .dialect = (choice >> 3) % 3,
               .prefix = BYTES(""),
               .max_members = 1000};
  Bytes content = bytes_from(input, 1);

  /* As JS does, it gives the outline so far and then some more of the file. */
  Buffer outline = {};
  for (u64 position = 0; position < content.size;) {
    Buffer step = {};
    append(&step, contents(&outline));
    append(&step, (Bytes){content.data + position,
                          MIN(content.size / STEPS + 1, content.size - position)});
    Bytes exact = {memcpy(scratch(step.size), step.data, step.size), step.size};
    Budget budget = {
        .max_values = 100000, .copyable_bytes = 5ULL * step.size, .max_depth = FUZZ_DEPTH};
    PickleFile file;
    begin_pickle_file(&file, exact, outline.size, content.size, &budget);
    Value *root = read_pickles(&file, takes_all);
    u64 end = end_pickle_file(&file);
    expect(end <= content.size && (root || end > position));
    if (root) {
      put_walk(&budget, root, walk);
      return;
    }
    for (size_t at = 0; at < file.additions.size; at += sizeof(Bytes))
      append(&outline, *(const Bytes *)(file.additions.data + at));
    position = end;
  }
}
