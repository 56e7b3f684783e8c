/* What PyTorch puts in pickles, and the encodings of its tensors.
 *
 *   tensors.c    recognises storages, and the calls that rebuild tensors
 *   legacy.c     reads the form from before zip, which plain pickles also embed
 *   decode.c     applies pending signs, and dequantises
 *   sparse.c     places a sparse tensor's values */
#pragma once

#include "formats/pickle/file.h"
#include "formats/pickle/tensor.h"

/* A storage's items as a tensor of one axis, if the persistent id names one; or nullptr. */
Tensor *read_storage_id(Budget *budget, const Value *id);

Text storage_key(const Value *key);

/* The tensor that a call rebuilds, or nullptr. */
Tensor *torch_tensor(Budget *budget, const Call *call);

/* As find_tensor_attributes(), for a call that torch_tensor() reads. */
Value *find_torch_attributes(const Call *call);

/* Whether a function gives back its first argument, which is a list, a tuple or a dict. */
bool wraps_container(const Value *callable);

/* Fails if a file's value is the index of a distributed checkpoint. */
void reject_distributed_metadata(const Value *root);

/* The integer in the first pickle of the legacy form. */
#define LEGACY_MAGIC BYTES("\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19")
bool is_legacy_magic(const Value *value);
/* Reads on from that pickle. Returns the saved object, with its storages placed in the
 * `*storage_bytes` that come next; or nullptr if the input ends first. */
Value *read_legacy(PickleFile *file, u64 *storage_bytes);

/* A plain pickle holds a storage as a legacy file, whose data starts within EMBEDDED_HEAD bytes. */
constexpr int EMBEDDED_HEAD = 1024;
bool is_embedding(const Value *callable);
Tensor *read_embedded(Budget *budget, const Value *bytes);

constexpr int SIGN_CONJUGATE = 1;
constexpr int SIGN_NEGATE = 2;
/* In place, on little-endian items. */
void apply_signs(Type type, u32 signs, u8 *items, size_t count);

typedef struct {
  Type type;
  u32 bits; /* of a code; narrower ones share a uint8, the first in its low bits */
  Bytes codes;
  size_t skipped;           /* how many codes of the first byte to pass over */
  const double *parameters; /* a scale and a zero point for each channel, from the first code's */
  size_t channels;
  u64 run, done; /* how many codes in a row share a channel, and how many came before the first */
} Quantized;
void dequantize_codes(const Quantized *quantized, float *values, size_t count);

typedef enum {
  SPARSE_LAYOUT_COO,
  SPARSE_LAYOUT_CSR,
  SPARSE_LAYOUT_CSC,
  SPARSE_LAYOUT_BSR,
  SPARSE_LAYOUT_BSC
} SparseLayout;

typedef struct {
  Shape shape;
  Bytes items;
} SparsePart;

typedef struct {
  SparseLayout layout;
  Shape shape;
  Type type;
  SparsePart values, indices[2]; /* indices are int64 */
} SparseTensor;

/* The items of the dense tensor that are stored, in row-major order, with repeats summed. */
typedef struct {
  double *positions;
  u8 *items;
  size_t count;
} Entries;

/* Fails if the parts do not agree, or an index is out of range. */
Entries sparse_entries(const SparseTensor *sparse);
