/* A reader for the pickles inside object arrays, protocols 2 to 5. It calls nothing: where Python
 * would call a class, it records the call as data.
 *
 *   machine.c    runs the opcodes and builds a graph of Values
 *   builtins.c   recognises the calls that spell bytes, sets, dicts and complex numbers
 *   numpy.c      recognises the calls that spell arrays, scalars and dtypes
 *   arrays.c     adds the arrays of MLX and of the array module
 *   times.c      recognises the calls that spell dates and durations
 *   emit.c       puts the graph in the reply
 *
 * file.h builds on these to read whole pickle files and checkpoints, and tensor.h adds the arrays
 * that need decoding. */
#pragma once

#include "formats/npy/npy.h"

typedef enum {
  VALUE_NONE,
  VALUE_BOOL,
  VALUE_INTEGER,
  VALUE_FLOAT,
  VALUE_BIG_INTEGER, /* little-endian two's complement */
  VALUE_STRING,
  VALUE_PY2_STRING, /* bytes, shown as Latin-1 */
  VALUE_BYTES,
  VALUE_TUPLE,
  VALUE_LIST,
  VALUE_SET,
  VALUE_DICT,    /* its items alternate between keys and values */
  VALUE_COMPLEX, /* its items are two numbers */
  VALUE_GLOBAL,  /* its items are a module and a name */
  VALUE_CALL,
  VALUE_PAYLOAD, /* an array's bytes, left in the file; see file.h */
} ValueKind;

typedef struct Value Value;

/* The parts of an object, in the order of INSTANCE_PARTS in js/formats/pickle/wasm.js. */
enum { PART_CLASS, PART_ARGS, PART_STATE, PART_KWARGS, PART_ITEMS, PART_ENTRIES, PART_COUNT };

typedef struct {
  Value *parts[PART_COUNT]; /* nullptr where absent */
  const Dtype *dtype;       /* once this call has been read as one */
  u32 dtype_id;
  struct Tensor *tensor; /* likewise; see tensor.h */
} Call;

struct Value {
  u8 kind;        /* a ValueKind */
  u8 marks;       /* see tensor.h */
  u16 list_count; /* see count_lists() in classify.c */
  u32 id;         /* from 1, once it is in the reply */
  union {
    double number;
    Bytes bytes;
    Buffer items; /* of Value pointers */
    Call *call;
    struct Storage *payload;
  };
};

/* Shared references let a small pickle describe a huge result, so all work is paid for. One
 * value pays for about VALUE_COST bytes of the JS heap, and a costly thing counts as several. */
typedef struct {
  u64 values, max_values;
  u64 copyable_bytes;
  u32 depth, max_depth;
} Budget;

constexpr int VALUE_COST = 32;

void spend_values(Budget *budget, u64 count);
/* Pays for a JS string. Each character may take two bytes, and is copied once on the way. */
static inline void spend_text(Budget *budget, u64 size) {
  spend_values(budget, size / (VALUE_COST / 4));
}
void spend_bytes(Budget *budget, u64 size);
void descend(Budget *budget);

/* Of up to 8 bytes. */
u64 little_endian(Bytes bytes);
i64 signed_little_endian(Bytes bytes);

Value *new_value(Budget *budget, ValueKind kind);
void add_item(Buffer *items, const Value *item);
static inline size_t item_count(const Value *value) { return value->items.size / sizeof(Value *); }
static inline Value **items_of(const Value *value) { return (Value **)value->items.data; }
static inline bool is_string(const Value *value) {
  return value->kind == VALUE_STRING || value->kind == VALUE_PY2_STRING;
}
static inline bool is_tuple(const Value *value, size_t min_count) {
  return value && value->kind == VALUE_TUPLE && item_count(value) >= min_count;
}
static inline bool is_container(const Value *value) {
  return value->kind >= VALUE_TUPLE && value->kind <= VALUE_DICT;
}
static inline bool is_list_or_tuple(const Value *value) {
  return value->kind == VALUE_LIST || value->kind == VALUE_TUPLE;
}
/* Whether the value is an int that fits. */
[[nodiscard]] bool read_integer(const Value *value, i64 *integer);
Text string_text(const Value *string);
/* The position of a global's name among `names`, if its module is among `modules`; or -1. */
int find_global(const Value *value, const char *modules, const char *names);
[[noreturn]] void malformed_pickle(const char *how);

/* The plain value that a call stands for, or nullptr. */
Value *reduce_builtin(Budget *budget, const Value *callable, const Value *args);

typedef struct {
  Layout layout;
  Call *dtype_call;
  const Value *objects; /* a list in row-major order; if nullptr, `data` holds the items */
  Bytes data;
  Shape axis_order; /* if it has any: the stored axes, in the order that the array has them */
  const u8 *mask;   /* of a masked array: 1 for each hidden item, in row-major order */
  struct Storage *payload; /* in place of `data` */
  bool is_scalar;
} PickledArray;

/* Whether a call is one of NumPy's ways to pickle an array or a scalar. */
[[nodiscard]] bool read_numpy_array(Budget *budget, const Call *call, PickledArray *array);
/* The same, or an array of MLX or of the array module. */
[[nodiscard]] bool read_pickled_array(Budget *budget, const Call *call, PickledArray *array);
/* Completes an array that has its layout. Fails unless `items` match that. */
void read_array_items(Budget *budget, PickledArray *array, const Value *items);

/* Whether the value is the function that ndarray.__reduce__ returns. */
bool is_ndarray_reconstructor(const Value *value);
static inline bool is_array_reconstructor(const Value *value) {
  return find_global(value, "array\0", "_array_reconstructor\0") == 0;
}

/* Each fails if the value has another form. */
const Dtype *read_pickled_dtype(Budget *budget, const Value *value);
Shape read_pickled_shape(Budget *budget, const Value *tuple);
/* Where a column-major array keeps the item that has this row-major index. */
u64 fortran_index(Shape shape, u64 index);

typedef struct {
  Dtype dtype;
  i64 ticks;
  Value *zone; /* if not nullptr, `ticks` is the time on a clock in this tzinfo */
  bool fold;   /* whether that clock is showing the time for the second time */
} PickledTime;

/* Whether a call is a date, datetime or timedelta, of Python's or pandas'. */
[[nodiscard]] bool read_pickled_time(const Call *call, PickledTime *time);
