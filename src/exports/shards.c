/* Shard indexes, for js/formats/shards/read-index.js. */
#include "base/message.h"
#include "formats/shards/index.h"

static void put_pairs(Pairs list) {
  put_size(list.count);
  for (size_t i = 0; i < list.count; i++) {
    put_text(list.pairs[i].key);
    put_text(list.pairs[i].value);
  }
}

ENTRY(shard_index) {
  Text json = take_bytes();
  ShardIndex index = parse_shard_index(json, take_json_limits());
  put_pairs(index.weight_map);
  put_pairs(index.metadata);
}
