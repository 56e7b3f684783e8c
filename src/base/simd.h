/* 128-bit vectors. They compile to wasm SIMD, and to the host's own in the native tests. */
#pragma once

#include "base/base.h"

#define DEFINE_VECTOR(name, T) \
  typedef T name __attribute__((vector_size(16), aligned(1), may_alias))
DEFINE_VECTOR(u8x16, u8);
DEFINE_VECTOR(u16x8, u16);
DEFINE_VECTOR(u32x4, u32);
DEFINE_VECTOR(i32x4, i32);
DEFINE_VECTOR(u64x2, u64);
DEFINE_VECTOR(f32x4, float);

constexpr int VECTOR_BYTES = 16;

#define SHUFFLE __builtin_shufflevector

ALWAYS_INLINE u8x16 load_vector(const void *from) { return *(const u8x16 *)from; }
ALWAYS_INLINE void store_vector(void *to, u8x16 vector) { *(u8x16 *)to = vector; }

/* Lanes of `yes` where `mask` is all ones, else lanes of `no`. */
ALWAYS_INLINE i32x4 choose(i32x4 mask, i32x4 yes, i32x4 no) { return (mask & yes) | (~mask & no); }
ALWAYS_INLINE i32x4 splat(i32 value) { return (i32x4){value, value, value, value}; }
ALWAYS_INLINE bool any_lane(i32x4 mask) { return ((u64x2)mask)[0] | ((u64x2)mask)[1]; }
