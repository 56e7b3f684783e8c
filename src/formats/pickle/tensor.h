/* The arrays of a pickle file, described so that JS can read each when it is wanted. A tensor is
 * any of them: NumPy's, joblib's, PyTorch's or another library's. */
#pragma once

#include "formats/pickle/emit.h"

/* In the order of PLACES in js/formats/pickle/file-wasm.js. */
typedef enum { IN_MEMORY, IN_FILE, IN_ZIP } Place;

/* Bytes that any number of tensors may lie in. */
typedef struct Storage {
  Place place;
  Bytes held;   /* all of them if they are in memory, and otherwise perhaps the first */
  Text key;     /* PyTorch's name for it */
  u64 position; /* in the file */
  u64 size;
  bool is_counted; /* whether the 8 bytes before `position` must equal `count` */
  u64 count;
  u32 id; /* from 1, once it is in the reply */
} Storage;

/* In the order of ENCODINGS in js/formats/pickle/file-wasm.js. */
typedef enum {
  ENCODING_PLAIN,
  ENCODING_OBJECTS,
  ENCODING_UNREADABLE,
  ENCODING_NIBBLES,   /* input: its bytes */
  ENCODING_SIGNS,     /* input: its values; option: SIGN_ flags */
  ENCODING_QUANTIZED, /* inputs: codes, scales and zero points; options: bits, items a channel */
  ENCODING_SPARSE,    /* inputs: values, then one or two of indices; option: a SparseLayout */
} Encoding;

typedef struct Tensor {
  Encoding encoding;
  Layout layout; /* of a plain tensor within its storage, or else of the values, dense */
  Storage *storage;
  const struct Tensor *inputs[3]; /* plain; nullptr after the last */
  u64 options[2];
  const char *note; /* why it is unreadable or only void items, or the name of its quantised type */
  const PickledArray *numpy; /* if it is described as a NumPy array */
} Tensor;

/* A Value's marks. */
enum {
  NOT_A_TENSOR = 1,
  SEARCHED = 2,
  CONTAINS_ARRAYS = 4, /* known once it is SEARCHED */
  ON_PATH = 8,
  LISTED_ONCE = 16,
  LISTS_COUNTED = 32,
  HAS_TOO_MANY_LISTS = 64, /* known once it is LISTS_COUNTED */
};

Storage *held_storage(Bytes bytes);
Tensor *new_tensor(Budget *budget, Encoding encoding, Layout layout);
/* Fails unless the layout lies within the storage. */
Tensor *stored_tensor(Budget *budget, Layout layout, Storage *storage);
Tensor *new_array_tensor(Budget *budget, PickledArray array);
/* A tensor whose read is an error with this message. With TYPE_VOID, so is its description. */
Tensor *new_unreadable_tensor(Budget *budget, Type type, Shape shape, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Sets the note of a tensor whose pickled dtype is an extension type that has no Type. */
void note_extension_dtype(Budget *budget, Tensor *tensor, const Call *dtype);
/* For messages: a class's name, without its module. `class` may be any value, or nullptr. */
const char *quote_class_name(const Value *class);
/* A value that stands for the tensor. */
Value *tensor_value(Budget *budget, Tensor *tensor);

/* The tensor that a value stands for, or nullptr. */
Tensor *tensor_of(Budget *budget, Value *value);

/* The attributes of a value for which tensor_of() gives a tensor: a dict, a tuple of dicts and
 * unnamed values, or nullptr. */
Value *find_tensor_attributes(Budget *budget, const Call *call);

/* For JS's takeTensor(). `*last_storage_id` numbers the storages as they appear. */
void put_tensor(const Tensor *tensor, u32 *last_storage_id);

/* A number, a string, or lists of them that have one shape and one kind, as NumPy would make an
 * array of them; or nullptr, also if the array would round an integer or be mostly padding. */
Tensor *tabulate(Budget *budget, Value *value);
/* Whether the value has the shape and the items that tabulate() requires. */
bool is_regular(Budget *budget, Value *value);
/* The array.array(code, list) of protocols 0 to 2, or nullptr. */
Tensor *read_stdlib_list(Budget *budget, const Value *code, Value *list);
/* As tabulate(), for an object array whose values are numbers or strings. */
Tensor *tabulate_objects(Budget *budget, const PickledArray *array);

/* A pyarrow Array or ChunkedArray, or nullptr. */
Tensor *read_arrow_array(Budget *budget, Value *value);
/* A pyarrow Table or RecordBatch as a dict of its columns, or nullptr. */
Value *read_arrow_table(Budget *budget, const Value *value);

/* A masked array's values, with NaN, NaT, None or zero bytes in place of the hidden ones. Integers
 * and booleans become float64 if any is hidden. */
Value *blank_hidden(Budget *budget, Value *masked);

static inline bool is_word(const Value *value, const char *word) {
  return is_string(value) && text_is(value->bytes, word);
}
/* What a dict holds under a string key. nullptr if it has none, or is not a dict. */
Value *find_entry(const Value *dict, const char *key);
