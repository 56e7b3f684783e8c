/* safetensors: a 64-bit length, a JSON header, then little-endian row-major data with no gaps. */
#pragma once

#include "formats/npy/npy.h"

constexpr int SAFETENSORS_MAX_HEADER = 100000000;
constexpr int SAFETENSORS_TYPE_COUNT = 22;

#define SAFETENSORS_METADATA_KEY "__metadata__"

/* Both are in the reference implementation's order, by which it sorts the tensors of a file. */
extern const char SAFETENSORS_TYPE_NAMES[];
extern const u8 SAFETENSORS_TYPES[SAFETENSORS_TYPE_COUNT];

typedef struct {
  Text name;
  Layout layout;
} Tensor;

typedef struct {
  const Tensor **tensors; /* in the order of their data */
  size_t count;
  const Text *metadata; /* keys and values in turn, or nullptr */
  size_t metadata_count;
} Safetensors;

/* The bytes of a tensor, whose items may be narrower than a byte. */
u64 tensor_bytes(const Tensor *tensor);

/* The size of the length and the header together, from the first 8 bytes. */
u64 safetensors_header_size(Bytes prefix, u64 file_size);
Safetensors parse_safetensors_header(Bytes header, u64 file_size, JsonLimits limits);

/* Sorts `tensors` as the reference writer does, sets file->tensors, and returns the header. */
Bytes format_safetensors_header(Safetensors *file, const Tensor *tensors);
