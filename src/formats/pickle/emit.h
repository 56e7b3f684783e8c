/* Puts a graph as a tag and its operands for each value; js/formats/pickle/wasm.js reads them back.
 * Everything from TAG_STRING on is numbered as it appears, so that TAG_REFERENCE can share it. */
#pragma once

#include "formats/pickle/pickle.h"

typedef enum {
  TAG_NULL,
  TAG_BOOL,
  TAG_NUMBER,
  TAG_REFERENCE,
  TAG_STRING,
  TAG_BIG_INTEGER,
  TAG_BYTES,
  TAG_COMPLEX,
  TAG_LIST,
  TAG_SET,
  TAG_DICT,
  TAG_GLOBAL,
  TAG_INSTANCE,
  TAG_ARRAY,
  TAG_TIME,
  TAG_TENSOR,
} Tag;

typedef struct Emitter {
  Budget *budget;
  u32 last_id, last_dtype_id;
  /* If not nullptr, it is offered each call first, and says whether it has put it. It must put
   * each payload. */
  bool (*emit_own)(struct Emitter *e, Value *call);
} Emitter;

void emit(Emitter *e, Value *value);
void emit_pickled_array(Emitter *e, Value *value, const PickledArray *array);
/* Puts a value's tag. Its operands must follow. */
void emit_tag(Emitter *e, Value *value, Tag tag);
