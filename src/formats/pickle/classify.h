/* Decides which of a pickle's values are arrays, which contain arrays, and which are metadata. */
#pragma once

#include "formats/pickle/tensor.h"

/* Which of Python's own values are listed as arrays. In the order of DIALECTS in JS. */
typedef enum {
  DIALECT_TORCH,  /* none */
  DIALECT_PICKLE, /* regular lists */
  DIALECT_NPY,    /* numbers, strings and regular lists, as np.savez would store them */
} Dialect;

typedef struct {
  Budget *budget;
  Dialect dialect;
  u64 refundable_values;  /* initially, what running the pickle cost; see is_listed_as_array() */
  bool skips_short_lists; /* set by the caller inside a value that has_too_many_lists() */
} Classifier;

/* A NumPy scalar that JS can represent as a number or a string. */
bool is_plain_scalar(const Tensor *tensor);
/* Whether metadata can store the value as it is. Each use of a shared value is charged, since JSON
 * repeats it. */
bool is_plain(Budget *budget, Value *value);
/* Whether a container has too many items to list each as metadata. */
bool is_long(const Value *value);
/* Whether nested lists have that many items in all, if they are regular. */
bool is_large_table(const Value *value);
/* Whether the dialect lists one of Python's own values as an array, provided that it is regular. A
 * short tuple in a pickle file is a group of separate values, such as (inputs, labels). */
bool is_array_like(const Classifier *c, const Value *value);

/* Replaces bytes by the value that they serialise, if that contains arrays. */
void expand_bytes(Classifier *c, Value *value);
/* Does not count arrays that only a cycle leads back to. `value` may be null. */
bool contains_arrays(Classifier *c, Value *value);
/* The same, or lists that the dialect lists as arrays. */
bool contains_arrays_or_lists(Classifier *c, Value *value);
/* Whether the short lists inside are too many to be an array each. */
bool has_too_many_lists(Classifier *c, Value *value);
