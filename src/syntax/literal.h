/* Parses the Python literals of .npy headers, and the JSON of safetensors and shard indexes, into a
 * tree. */
#pragma once

#include "base/text.h"

typedef enum {
  LITERAL_NONE,
  LITERAL_BOOL,
  LITERAL_INTEGER,
  LITERAL_FLOAT, /* its value is not kept: no header needs one */
  LITERAL_STRING,
  LITERAL_TUPLE,
  LITERAL_LIST,
  LITERAL_DICT, /* its children alternate between keys and values */
} LiteralKind;

typedef struct Literal {
  u8 kind;
  bool negative;
  u32 count; /* of children */
  u32 start; /* its offset in the text */
  const struct Literal *next;
  union {
    u64 magnitude; /* saturates at UINT64_MAX */
    Text text;
    const struct Literal *first;
  };
} Literal;

#define FOR_EACH_CHILD(child, parent) \
  for (const Literal *(child) = (parent)->first; (child); (child) = (child)->next)

/* The whole text must be one literal. The tree is in scratch and may point into `text`. */
const Literal *parse_python(Text text, u32 max_depth);

/* The user's limits of the same names. */
typedef struct {
  u64 depth, values, members;
} JsonLimits;

JsonLimits take_json_limits();
/* Each JSON value counts as `cost` of limits.values, for what the caller may make of it. */
const Literal *parse_json(Text text, JsonLimits limits, u32 cost);
/* The part of `text` that spells one of its values. */
Text json_spelling(Text text, const Literal *value);

static inline bool is_sequence(const Literal *literal) {
  return literal->kind == LITERAL_TUPLE || literal->kind == LITERAL_LIST;
}

/* The value of a string key, or nullptr. As in Python, the last of repeated keys wins. */
const Literal *dict_value(const Literal *dict, const char *key);
