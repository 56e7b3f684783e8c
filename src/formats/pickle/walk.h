/* Lists what a pickle holds by dotted name, and puts it for js/formats/pickle/file-wasm.js. */
#pragma once

#include "formats/pickle/classify.h"

/* What to put. In the order of PURPOSES in JS. */
typedef enum {
  PUT_LISTING,       /* a name and a value for each array and each other value */
  PUT_OBJECT_ARRAYS, /* a name and a value for each object array; None for any other entry */
  PUT_TYPED_ARRAYS,  /* the same, with the object arrays typed where they can be */
  PUT_WHOLE,         /* the root, with no name */
} Purpose;

typedef struct {
  Dialect dialect;
  Purpose purpose;
  Text prefix; /* of every name */
  u64 max_members;
} Walk;

typedef enum {
  ENTRY_END,
  ENTRY_VALUE,
  ENTRY_PLACEHOLDER, /* a string that summarises a value, such as <12 bytes> */
  /* The same two for an array's attribute, which PUT_WHOLE omits. */
  ENTRY_ATTRIBUTE,
  ENTRY_ATTRIBUTE_PLACEHOLDER,
} EntryKind;

/* Each entry is put as its EntryKind, its name and its value. ENTRY_END follows the last. */
void put_walk(Budget *budget, Value *root, Walk walk);
