/* Five pickles in a row, and then each storage as an int64 count and its little-endian items. */
#include "base/sort.h"
#include "formats/torch/torch.h"

/* The pickles after the magic number. */
enum { VERSION, SYSTEM, OBJECT, KEYS, PICKLE_COUNT };
constexpr int COUNT_BYTES = 8;

static bool key_is_before(const void *a, const void *b) {
  return text_is_before(&(*(Storage *const *)a)->key, &(*(Storage *const *)b)->key);
}

static Storage *storage_at(const void **order, size_t index) {
  return *(Storage *const *)order[index];
}

/* The first of the sorted storages whose key is not before `key`. */
static size_t find_key(const void **order, size_t count, Text key) {
  size_t low = 0;
  while (low < count) {
    size_t middle = (low + count) / 2;
    if (text_is_before(&storage_at(order, middle)->key, &key))
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

/* Points a placed storage at its items in `file`, which is the whole legacy file. */
static void load_storage(Budget *budget, Storage *storage, Bytes file) {
  const u8 *items = file.data + storage->position;
  if (load_u64(items - COUNT_BYTES) != storage->count)
    fail(ERROR_FORMAT, "the storage %s is given two sizes", quoted(storage->key));
  spend_bytes(budget, storage->size);
  storage->place = IN_MEMORY, storage->held = (Bytes){items, storage->size};
}

/* The storages follow in the order of the keys, and only their ids give their sizes. Returns the
 * position of their end. */
static u64 place_storages(PickleFile *file, const Value *keys) {
  size_t count = file->storages.size / sizeof(Storage *);
  const void **order = sorted(file->storages.data, count, sizeof(Storage *), key_is_before);
  u64 position = file_position(file);
  if (keys->kind != VALUE_LIST) malformed_pickle("its list of storages is not a list");
  for (size_t i = 0; i < item_count(keys); i++) {
    Text key = storage_key(items_of(keys)[i]);
    size_t at = find_key(order, count, key);
    if (at == count || !bytes_equal(storage_at(order, at)->key, key))
      fail(ERROR_FORMAT, "nothing in the file describes the storage %s", quoted(key));
    const Storage first = *storage_at(order, at);
    if (first.is_counted) fail(ERROR_FORMAT, "the storage %s occurs twice", quoted(key));
    position += COUNT_BYTES;
    if (position + first.size > file->file_size)
      fail(ERROR_TRUNCATED, "truncated: the storage %s should reach byte %llu, and there are %llu",
           quoted(key), position + first.size, file->file_size);
    for (; at < count && bytes_equal(storage_at(order, at)->key, key); at++) {
      Storage *storage = storage_at(order, at);
      if (storage->size != first.size)
        fail(ERROR_FORMAT, "the storage %s is given two sizes", quoted(key));
      storage->place = IN_FILE, storage->position = position;
      storage->is_counted = true, storage->count = first.count;
      if (file->is_in_memory) load_storage(file->machine.budget, storage, file->machine.input);
    }
    position += first.size;
  }
  return position;
}

bool is_legacy_magic(const Value *value) {
  return value && value->kind == VALUE_BIG_INTEGER && bytes_equal(value->bytes, LEGACY_MAGIC);
}

Value *read_legacy(PickleFile *file, u64 *storage_bytes) {
  Value *pickles[PICKLE_COUNT];
  /* Each torch.save call has its own keys. */
  file->storages.size = 0;
  for (int i = 0; i < PICKLE_COUNT; i++) {
    const Value *value = pickles[i] = run_pickle(&file->machine);
    if (!value) return nullptr;
    if (i == VERSION && (value->kind != VALUE_INTEGER || value->number != 1001))
      fail(ERROR_UNSUPPORTED, "this version of PyTorch's legacy form is unknown");
  }
  *storage_bytes = place_storages(file, pickles[KEYS]) - file_position(file);
  return pickles[OBJECT];
}

bool is_embedding(const Value *callable) {
  return find_global(callable, "torch.storage\0", "_load_from_bytes\0") == 0;
}

Tensor *read_embedded(Budget *budget, const Value *bytes) {
  if (bytes->kind != VALUE_PAYLOAD && bytes->kind != VALUE_BYTES && bytes->kind != VALUE_PY2_STRING)
    malformed_pickle("a storage is not bytes");
  const Storage *outer = bytes->kind == VALUE_PAYLOAD ? bytes->payload : held_storage(bytes->bytes);
  Bytes head = {outer->held.data, MIN(outer->held.size, EMBEDDED_HEAD)};
  spend_bytes(budget, MIN(outer->size, head.size));
  PickleFile file;
  begin_pickle_file(&file, head, 0, outer->size, budget);
  const Value *root =
      is_legacy_magic(run_pickle(&file.machine)) ? read_legacy(&file, &(u64){0}) : nullptr;
  Tensor *tensor = root && root->kind == VALUE_CALL ? root->call->tensor : nullptr;
  Storage *storage = tensor ? tensor->storage : nullptr;
  if (!storage || !storage->is_counted) malformed_pickle("a storage's bytes hold something else");

  if (outer->place == IN_FILE)
    storage->position += outer->position;
  else
    load_storage(budget, storage, outer->held);
  return tensor;
}
