/* Reads a pickle file, of any protocol, without the bytes of its arrays.
 *
 * The rest of the file is its outline, and the bytes that are left out are payloads. Where a
 * payload ends may be known only by running the pickle, so JS gives the outline so far and then the
 * file's next bytes, and the run says which of those to keep and where to go on reading. */
#pragma once

#include "formats/pickle/machine.h"

typedef struct {
  Machine machine; /* its input is the outline so far, and then fresh bytes */
  size_t outline_size;
  u64 file_size;
  bool is_in_memory; /* whether the input is the whole file, with no payload to leave out */
  u64 absent;        /* the size of the payloads passed that are not in the input */
  size_t kept;       /* how far `additions` has got through the input */
  Buffer additions;  /* Bytes: the runs of fresh bytes that belong to the outline */
  Buffer storages;   /* pointers to each Storage that a persistent id has named */
} PickleFile;

void begin_pickle_file(PickleFile *file, Bytes input, size_t outline_size, u64 file_size,
                       Budget *budget);

/* The value that pickle.dump or PyTorch's legacy form saved, or with `takes_all` a tuple of them if
 * several follow one another. nullptr if the input ends first. */
Value *read_pickles(PickleFile *file, bool takes_all);

static inline bool starts_with_protocol(Bytes bytes) {
  return bytes.size >= 2 && bytes.data[0] == PROTO && bytes.data[1] >= 2 && bytes.data[1] <= 5;
}

/* The value of a pickle that is stored as bytes, or an unreadable tensor for another array file.
 * nullptr for any other bytes. */
Value *read_serialized_value(Budget *budget, Bytes bytes);

/* How far into the file the machine has got. */
static inline u64 file_position(const PickleFile *file) {
  return file->machine.position + file->absent;
}

/* Completes `additions`, and returns where in the file the outline has got to. */
u64 end_pickle_file(PickleFile *file);

/* Passes over an array's bytes, which come next, but for a `head` that stays in the outline.
 * Returns nullptr if the input ends within that. */
struct Storage *pass_payload(PickleFile *file, u64 size, size_t head);

/* After a BUILD: if it completed one of joblib's wrappers, reads the array that follows it. */
void read_joblib_array(PickleFile *file);
