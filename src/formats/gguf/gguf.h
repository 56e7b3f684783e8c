/* GGUF: typed metadata, a list of tensors, then their data, which may be quantised in blocks. */
#pragma once

#include "layout/layout.h"

/* One of ggml's tensor types. A plain type has blocks of one item. */
typedef struct {
  const char *name;
  Type type; /* of its items if it is plain, and otherwise float32 */
  u32 block_items, block_bytes;
  bool has_scale; /* whether the values of X.weight are multiplied by the tensor X.scale */
  /* nullptr for a plain type that has no scale. */
  void (*dequantize)(const void *blocks, float *items, i64 item_count);
} GgmlType;

/* nullptr if the type is not supported. */
const GgmlType *ggml_type_with_id(u64 id);
/* Also names some types that are not supported. Empty if the id is unknown. */
const char *get_ggml_type_name(u64 id);

/* Each factor multiplies `item_count` consecutive items. An `item_count` of 0 means no scales. */
typedef struct {
  u64 item_count;
  u64 skipped_count; /* items of the first factor that precede the blocks */
  Bytes factors;     /* float32 */
} Scales;

/* The floats of whole blocks, in scratch. `blocks` must be aligned to 4. */
Bytes dequantize_blocks(const GgmlType *type, Bytes blocks, Scales scales);

typedef struct {
  Text name;
  u32 type_id;
  const GgmlType *type;
  Layout layout; /* of the items that it reads as, but with the offset of its stored bytes */
  u64 stored_size;
} GgufTensor;

/* The user's limits of the same names. */
typedef struct {
  u64 directory_bytes, members, depth, values;
} GgufLimits;

typedef struct {
  Bytes header;
  bool big_endian;
  u64 entry_count, tensor_count;
  u64 value_count; /* what the metadata and the shapes will cost as JS values */
  const GgufTensor *tensors;
} Gguf;

/* Returns 0 if `prefix` holds the whole header, and otherwise a size that the header at least has.
 */
u64 parse_gguf(Bytes prefix, u64 file_size, GgufLimits limits, Gguf *file);

/* Puts each entry's key, offset and value, for js/formats/gguf/wasm.js. */
void put_gguf_metadata(const Gguf *file);
