#include "formats/shards/index.h"
#include "fuzz.h"

static void put_pairs(Pairs list) {
  for (size_t i = 0; i < list.count; i++) {
    put_text(list.pairs[i].key);
    put_text(list.pairs[i].value);
  }
}

static void fuzz(Bytes input) {
  JsonLimits limits = {FUZZ_DEPTH, 1000, 100};
  ShardIndex index = parse_shard_index(input, limits);
  expect(index.weight_map.count <= limits.members);
  put_pairs(index.weight_map);
  put_pairs(index.metadata);
}
