/* The index of a sharded model: JSON whose "weight_map" gives each tensor's file. */
#pragma once

#include "syntax/literal.h"

typedef struct {
  Text key, value;
} Pair;

typedef struct {
  const Pair *pairs;
  size_t count;
} Pairs;

typedef struct {
  Pairs weight_map;
  Pairs metadata; /* a value that is not a string is given as its JSON */
} ShardIndex;

ShardIndex parse_shard_index(Text json, JsonLimits limits);
