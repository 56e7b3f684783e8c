/* Reads the index of a sharded model. */
#include "formats/shards/index.h"

/* A tensor is only two nodes. */
constexpr int VALUES_IN_A_NODE = 8;

[[noreturn]] static void not_an_index() {
  fail(ERROR_FORMAT,
       "this is JSON, perhaps an error from a server, and not the index of a sharded model");
}

static Pairs pairs_of(const Literal *dict, Text json, const char *what, u64 max_count) {
  if (!dict || dict->kind != LITERAL_DICT) return (Pairs){0};
  check_limit(what, dict->count / 2, max_count, "members");
  Pair *pairs = NEW_ARRAY(Pair, dict->count / 2), *next = pairs;
  for (const Literal *key = dict->first; key; key = key->next->next) {
    const Literal *value = key->next;
    *next++ =
        (Pair){key->text, value->kind == LITERAL_STRING ? value->text : json_spelling(json, value)};
  }
  return (Pairs){pairs, dict->count / 2};
}

ShardIndex parse_shard_index(Text json, JsonLimits limits) {
  skip_prefix(&json, "\xEF\xBB\xBF");
  if (!is_utf8(json)) fail(ERROR_FORMAT, "the JSON is not valid UTF-8");
  const Literal *root = parse_json(json, limits, VALUES_IN_A_NODE);
  const Literal *map = root->kind == LITERAL_DICT ? dict_value(root, "weight_map") : nullptr;
  if (!map || map->kind != LITERAL_DICT) not_an_index();
  FOR_EACH_CHILD (child, map)
    if (child->kind != LITERAL_STRING) not_an_index();
  return (ShardIndex){
      pairs_of(map, json, "the number of tensors", limits.members),
      pairs_of(dict_value(root, "metadata"), json, "the number of metadata keys", limits.members)};
}
