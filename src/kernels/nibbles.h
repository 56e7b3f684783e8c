/* 4-bit codes, packed two a byte with the first in the low half, as PyTorch and ONNX have them. */
#pragma once

#include "base/base.h"

static inline void unpack_nibbles(u8 *codes, const u8 *packed, size_t size) {
  for (size_t i = 0; i < size; i++) {
    codes[2 * i] = packed[i] & 15;
    codes[2 * i + 1] = packed[i] >> 4;
  }
}

static inline void pack_nibbles(u8 *packed, const u8 *codes, size_t size) {
  for (size_t i = 0; i < size; i++) packed[i] = (codes[2 * i] & 15) | codes[2 * i + 1] << 4;
}
