/* ONNX: one protobuf message, with the tensors' data in the middle of it. It is read in steps:
 *
 *   1. scan.c walks the file a window at a time, jumping over data, and writes an outline.
 *   2. list.c finds the tensors in the outline, and tensor.c works out how each is stored.
 *   3. decode.c turns what is not stored as plain items into those. */
#pragma once

#include "formats/onnx/wire.h"
#include "layout/layout.h"

typedef enum { MODEL, FUNCTION, GRAPH, NODE, ATTRIBUTE, TENSOR, SPARSE, PROPERTY } Message;

/* What the outline has after a field's id, which is one byte. */
typedef enum {
  KEEP_MESSAGE, /* its fields, then FIELD_END */
  KEEP_TEXT,    /* a length and the bytes */
  KEEP_NUMBER,  /* a varint */
  KEEP_PLACE,   /* a Place, as varints */
} Keep;

/* The fields of onnx.proto that lead to tensors: an id, the message, the number there, what to
 * keep, and the type of the inner message or the wire type of one entry. */
#define ONNX_FIELDS(X)                                     \
  X(MODEL_GRAPH, MODEL, 7, MESSAGE, GRAPH)                 \
  X(MODEL_PROPERTY, MODEL, 14, MESSAGE, PROPERTY)          \
  X(MODEL_FUNCTION, MODEL, 25, MESSAGE, FUNCTION)          \
  X(FUNCTION_NODE, FUNCTION, 7, MESSAGE, NODE)             \
  X(GRAPH_NODE, GRAPH, 1, MESSAGE, NODE)                   \
  X(GRAPH_TENSOR, GRAPH, 5, MESSAGE, TENSOR)               \
  X(GRAPH_SPARSE, GRAPH, 15, MESSAGE, SPARSE)              \
  X(NODE_OUTPUT, NODE, 2, TEXT, WIRE_LENGTH)               \
  X(NODE_OPERATOR, NODE, 4, TEXT, WIRE_LENGTH)             \
  X(NODE_ATTRIBUTE, NODE, 5, MESSAGE, ATTRIBUTE)           \
  X(NODE_DOMAIN, NODE, 7, TEXT, WIRE_LENGTH)               \
  X(ATTRIBUTE_NAME, ATTRIBUTE, 1, TEXT, WIRE_LENGTH)       \
  X(ATTRIBUTE_FLOAT, ATTRIBUTE, 2, PLACE, WIRE_FIXED32)    \
  X(ATTRIBUTE_INT, ATTRIBUTE, 3, PLACE, WIRE_VARINT)       \
  X(ATTRIBUTE_STRING, ATTRIBUTE, 4, PLACE, WIRE_LENGTH)    \
  X(ATTRIBUTE_FLOATS, ATTRIBUTE, 7, PLACE, WIRE_FIXED32)   \
  X(ATTRIBUTE_INTS, ATTRIBUTE, 8, PLACE, WIRE_VARINT)      \
  X(ATTRIBUTE_STRINGS, ATTRIBUTE, 9, PLACE, WIRE_LENGTH)   \
  X(ATTRIBUTE_TENSOR, ATTRIBUTE, 5, MESSAGE, TENSOR)       \
  X(ATTRIBUTE_GRAPH, ATTRIBUTE, 6, MESSAGE, GRAPH)         \
  X(ATTRIBUTE_GRAPHS, ATTRIBUTE, 11, MESSAGE, GRAPH)       \
  X(ATTRIBUTE_REFERENCE, ATTRIBUTE, 21, TEXT, WIRE_LENGTH) \
  X(ATTRIBUTE_SPARSE, ATTRIBUTE, 22, MESSAGE, SPARSE)      \
  X(TENSOR_DIMENSION, TENSOR, 1, NUMBER, WIRE_VARINT)      \
  X(TENSOR_TYPE, TENSOR, 2, NUMBER, WIRE_VARINT)           \
  X(TENSOR_SEGMENT, TENSOR, 3, PLACE, WIRE_LENGTH)         \
  X(TENSOR_FLOATS, TENSOR, 4, PLACE, WIRE_FIXED32)         \
  X(TENSOR_INT32S, TENSOR, 5, PLACE, WIRE_VARINT)          \
  X(TENSOR_STRINGS, TENSOR, 6, PLACE, WIRE_LENGTH)         \
  X(TENSOR_INT64S, TENSOR, 7, PLACE, WIRE_VARINT)          \
  X(TENSOR_NAME, TENSOR, 8, TEXT, WIRE_LENGTH)             \
  X(TENSOR_RAW, TENSOR, 9, PLACE, WIRE_LENGTH)             \
  X(TENSOR_DOUBLES, TENSOR, 10, PLACE, WIRE_FIXED64)       \
  X(TENSOR_UINT64S, TENSOR, 11, PLACE, WIRE_VARINT)        \
  X(TENSOR_EXTERNAL, TENSOR, 13, MESSAGE, PROPERTY)        \
  X(TENSOR_LOCATION, TENSOR, 14, NUMBER, WIRE_VARINT)      \
  X(SPARSE_VALUES, SPARSE, 1, MESSAGE, TENSOR)             \
  X(SPARSE_INDICES, SPARSE, 2, MESSAGE, TENSOR)            \
  X(SPARSE_DIMENSION, SPARSE, 3, NUMBER, WIRE_VARINT)      \
  X(PROPERTY_KEY, PROPERTY, 1, TEXT, WIRE_LENGTH)          \
  X(PROPERTY_VALUE, PROPERTY, 2, TEXT, WIRE_LENGTH)

#define AS_FIELD_ID(id, ...) id,
typedef enum { ONNX_FIELDS(AS_FIELD_ID) FIELD_END } FieldId;

typedef struct {
  u8 message, number, keep, type;
} FieldInfo;

extern const FieldInfo FIELD_INFO[FIELD_END];

/* Where the occurrences of a field lie in the file. Other fields may lie among them. */
typedef struct {
  u64 start, end;
  u64 last_body; /* where the last occurrence's body starts */
  u64 occurrences;
  u64 entries; /* for packed varints in a tensor, which are not read, the most that there can be */
} Place;

static inline void join_places(Place *first, Place next) {
  if (first->occurrences) next.start = first->start;
  next.occurrences += first->occurrences;
  next.entries += first->entries;
  *first = next;
}

/* A scan stands inside `depth` messages, of which the first is the model. */
typedef struct {
  u64 end;
  Message message;
} Frame;

typedef struct {
  u64 position;
  u32 depth, max_depth;
  Frame *frames; /* room for max_depth + 1 */
  Buffer outline;
  u64 needed;        /* bytes from `position` that the next window must have */
  u64 values;        /* what the outline's tensors will cost as JS values */
  u64 longest_field; /* of those that were not entered */
} Scan;

/* Goes on from scan->position, where `window` starts. The scan is over when its depth is 0. */
void scan_window(Scan *scan, Bytes window);

/* In the order of STORAGES in js/formats/onnx/wasm.js. */
typedef enum { STORED_BADLY, STORED_RAW, STORED_OUTSIDE, STORED_ENTRIES, STORED_NOWHERE } Storage;

/* A tensor's fields as the outline has them. */
typedef struct {
  Text name;
  u64 type;
  Buffer dims;
  Place places[FIELD_END];
  bool is_external;
  Text location, offset, length;
} TensorFields;

/* What the codes of a type that is narrower than a byte mean. The 6-bit floats are widened to
 * float8_e4m3fn, which has all their values. */
typedef enum : u8 { CODE_UNSIGNED, CODE_SIGNED, CODE_FLOAT6_E2M3, CODE_FLOAT6_E3M2 } CodeType;

typedef struct {
  Storage storage;
  ErrorCode code;
  Text text;     /* what is wrong, or the file that it is stored in */
  Layout layout; /* of the items that it reads as */
  u64 start, end;
  u64 size;        /* of its bytes once they are out of any entries, and before they are unpacked */
  FieldId field;   /* that has the entries */
  u32 entry_size;  /* how many bytes each gives */
  u32 packed_bits; /* that each code occupies, or 0 if the items are not narrower than a byte */
  CodeType code_type;
} Stored;

Shape shape_from_dims(Buffer dims);
/* A fault of this tensor alone is returned, so that the others can be read. */
Stored describe_tensor(const TensorFields *tensor);
/* The same for a Constant node's number, string or list, which is in `field`. */
Stored describe_attribute(FieldId field, Place place);
Stored describe_sparse(const Stored *values, const Stored *indices, Shape shape);

typedef struct {
  Text name;
  bool is_inner; /* in a subgraph or a function */
  bool is_sparse;
  Stored whole, values, indices; /* the last two only if it is sparse */
} OnnxTensor;

typedef struct {
  void (*on_tensor)(const OnnxTensor *tensor);
  void (*on_property)(Text key, Text value);
} Listener;

void list_tensors(Bytes outline, Listener listener);

/* How far the entries of a field have been decoded. */
typedef struct {
  u64 position, end;
  u64 packed_end; /* of the packed run that `position` is in, if that is greater */
} EntryReader;

/* Goes on from reader->position, where `window` starts, and returns the low `entry_size` bytes of
 * each whole entry. A window of 32 bytes, or one that reaches the end, is enough to move on. */
Bytes decode_entries(EntryReader *reader, Bytes window, FieldId field, u32 entry_size);
/* Removes the next string of a field from the bytes of its place. False if there is none. */
[[nodiscard]] bool next_string(Bytes *bytes, FieldId field, Text *string);
/* One byte for each complete code of 2, 4, 6 or 8 bits, lowest bits first. */
Bytes unpack_bits(Bytes packed, u32 bits, CodeType code_type);
/* A dense array of zeros with `values` at int64 `indices`, which are flat or coordinates. */
Bytes scatter(Bytes values, Bytes indices, Shape shape, u32 item_size);
