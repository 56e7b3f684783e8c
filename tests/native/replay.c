/* replay FILE...: makes the calls that record.js saw the JS tests make, under the sanitizers. Each
 * must end as it did in wasm. Many are then made again with each allocation failing in turn. */
#include "host.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  char entry[48];
  double request_size;
  double word_count; /* of the reply, or -1 if the call failed */
  double first_word;
} Record;

constexpr int MAX_HANDLES = 64;
constexpr int STARVE_ONE_IN = 7;
constexpr int MAX_STARVED_ALLOCATIONS = 150;

static struct {
  double recorded, native;
} handles[MAX_HANDLES];

static size_t handle_slot(double recorded) {
  size_t slot = 0;
  while (slot + 1 < MAX_HANDLES && handles[slot].recorded != recorded) slot++;
  return slot;
}

static void require(bool condition, const Record *record, const char *what) {
  if (condition) return;
  (void)fprintf(stderr, "%s %s\n", record->entry, what);
  exit(1);
}

/* Running out of memory must be reported, or else be no worse than the recorded failure. */
static size_t starve(Entry *entry, const Record *record) {
  long count = 0;
  for (bool failed = true; failed && count < MAX_STARVED_ALLOCATIONS; count++) {
    fail_allocation(count);
    bool succeeded = call(entry);
    failed = allocation_failed();
    require(!failed || (!succeeded && reply()->words[0] == ERROR_LIMIT), record,
            "ignored a failed allocation");
  }
  fail_allocation(-1);
  return count - 1;
}

static size_t replay(const Record *record, u8 *request, bool starving) {
  Entry *entry = (Entry *)dlsym(dlopen(nullptr, RTLD_NOW), record->entry);
  require(entry, record, "is not linked");
  bool opens = strcmp(record->entry, "inflater_open_entry") == 0;
  bool has_handle = !opens && starts_with(text_of(record->entry), BYTES("inflater_"));
  size_t slot = handle_slot(has_handle ? load_double(request) : 0);
  if (has_handle) memcpy(request, &handles[slot].native, sizeof(double));

  begin_request();
  add_raw((Bytes){request, (size_t)record->request_size});
  size_t starved = starving && !opens && !has_handle ? starve(entry, record) : 0;
  double word_count = call(entry) ? (double)reply()->word_count : -1;
  require(word_count == record->word_count, record, "ended differently than in wasm");

  if (opens) handles[slot].recorded = record->first_word, handles[slot].native = reply()->words[0];
  if (strcmp(record->entry, "inflater_close_entry") == 0) handles[slot].recorded = 0;
  return starved;
}

int main(int count, char **paths) {
  size_t calls = 0, starved = 0;
  for (int i = 1; i < count; i++) {
    FILE *file = fopen(paths[i], "rb");
    if (!file) return perror(paths[i]), 1;
    for (Record record; fread(&record, sizeof record, 1, file) == 1; calls++) {
      size_t size = (size_t)record.request_size;
      u8 *request = calloc(size + 8, 1);
      require(fread(request, 1, size, file) == size, &record, "is cut short");
      starved += replay(&record, request, calls % STARVE_ONE_IN == 0 && size < WINDOW_BYTES);
      free(request);
    }
    (void)fclose(file);
  }
  printf("%s: %zu calls replayed, %zu allocations failed\n", paths[0], calls, starved);
  return calls == 0;
}
