/* Every cast between real types goes through a hub, float32 or float64: the source type's loader
 * fills it and the target type's storer drains it. That takes a loop a type, not a loop a pair. */
#include "kernels/kernels.h"

#include <float.h>
#include <math.h>

#define UNALIGNED(T) T __attribute__((aligned(1), may_alias))

#define BLOCK_POINTERS(To, From) \
  typedef UNALIGNED(To) Out;     \
  typedef UNALIGNED(From) In;    \
  Out *restrict out = to;        \
  const In *restrict in = from

/* Both declare `in` and `out`, and loop `i` over a block. The compiler vectorises the first. */
#define FOR_BLOCK(To, From) \
  BLOCK_POINTERS(To, From); \
  for (size_t i = 0; i < BLOCK; i++)
#define FOR_SCALARS(To, From) \
  BLOCK_POINTERS(To, From);   \
  RARELY for (size_t i = 0; i < BLOCK; i++)

typedef void Loader(void *restrict to, const void *restrict from);
typedef bool Storer(void *restrict to, const void *restrict from);

#define LOADER(Hub, T, LOOP)                                               \
  static void T##_to_##Hub(void *restrict to, const void *restrict from) { \
    LOOP(Hub, T) out[i] = (Hub)in[i];                                      \
  }

/* Truncates towards zero. `below` and `above` are the nearest hub values that do not fit. */
#define STORER(T, Hub, min, max, below, above, LOOP)                    \
  static bool store_##T(void *restrict to, const void *restrict from) { \
    i32 misfits = 0;                                                    \
    LOOP(T, Hub) {                                                      \
      Hub x = in[i];                                                    \
      bool fits = (x > (below)) & (x < (above));                        \
      misfits |= !fits;                                                 \
      out[i] = (T)(fits ? x : 0);                                       \
    }                                                                   \
    RARELY for (size_t i = 0; misfits && i < BLOCK; i++) {              \
      if (in[i] <= (below)) out[i] = (min);                             \
      if (in[i] >= (above)) out[i] = (max);                             \
    }                                                                   \
    return !misfits;                                                    \
  }

/* wasm has no vector conversions of 64-bit integers. */
LOADER(float, i8, FOR_BLOCK)
LOADER(float, u8, FOR_BLOCK)
LOADER(float, i16, FOR_BLOCK)
LOADER(float, u16, FOR_BLOCK)
LOADER(float, i64, FOR_SCALARS)
LOADER(float, u64, FOR_SCALARS)
LOADER(double, i32, FOR_BLOCK)
LOADER(double, u32, FOR_BLOCK)
LOADER(double, i64, FOR_SCALARS)
LOADER(double, u64, FOR_SCALARS)
LOADER(double, float, FOR_BLOCK)

STORER(i8, float, INT8_MIN, INT8_MAX, -129, 128, FOR_BLOCK)
STORER(u8, float, 0, UINT8_MAX, -1, 256, FOR_BLOCK)
STORER(i16, float, INT16_MIN, INT16_MAX, -32769, 32768, FOR_BLOCK)
STORER(u16, float, 0, UINT16_MAX, -1, 65536, FOR_BLOCK)
STORER(i32, double, INT32_MIN, INT32_MAX, -0x1p31 - 1, 0x1p31, FOR_BLOCK)
STORER(u32, double, 0, UINT32_MAX, -1, 0x1p32, FOR_BLOCK)
STORER(i64, double, INT64_MIN, INT64_MAX, -0x1p63 - 2048, 0x1p63, FOR_SCALARS)
STORER(u64, double, 0, UINT64_MAX, -1, 0x1p64, FOR_SCALARS)

static void bool_to_float(void *restrict to, const void *restrict from) {
  FOR_BLOCK(float, u8) out[i] = in[i] ? 1 : 0;
}

static bool store_bool(void *restrict to, const void *restrict from) {
  FOR_BLOCK(u8, double) out[i] = in[i] != 0;
  return true;
}

/* A type with no loader for a hub reaches it from the other. Floats need no rows: they are hubs, or
 * minifloat.c and x87.c take them to and from one. */
static const struct {
  Loader *to_float32, *to_float64;
} LOADERS[TYPE_COUNT] = {
    [TYPE_BOOL] = {bool_to_float, nullptr},        [TYPE_INT8] = {i8_to_float, nullptr},
    [TYPE_UINT8] = {u8_to_float, nullptr},         [TYPE_INT16] = {i16_to_float, nullptr},
    [TYPE_UINT16] = {u16_to_float, nullptr},       [TYPE_INT32] = {nullptr, i32_to_double},
    [TYPE_UINT32] = {nullptr, u32_to_double},      [TYPE_INT64] = {i64_to_float, i64_to_double},
    [TYPE_UINT64] = {u64_to_float, u64_to_double},
};

/* A table of its own, which a module that only loads numbers does not link. */
static const struct {
  Storer *store;
  bool from_float64;
} STORERS[TYPE_COUNT] = {
    [TYPE_BOOL] = {store_bool, true},   [TYPE_INT8] = {store_i8, false},
    [TYPE_UINT8] = {store_u8, false},   [TYPE_INT16] = {store_i16, false},
    [TYPE_UINT16] = {store_u16, false}, [TYPE_INT32] = {store_i32, true},
    [TYPE_UINT32] = {store_u32, true},  [TYPE_INT64] = {store_i64, true},
    [TYPE_UINT64] = {store_u64, true},  [TYPE_FLOAT64] = {nullptr, true},
};

/* Neither hub holds every 64-bit integer, so these two types meet directly. */
static bool change_signedness(void *restrict to, const void *restrict from, i64 nearest) {
  bool fits = true;
  FOR_SCALARS(i64, i64) {
    fits &= in[i] >= 0;
    out[i] = in[i] >= 0 ? in[i] : nearest;
  }
  return fits;
}

/* Folds the bits that float32 lacks into its last one, so the next rounding acts as the only one.
 */
static void round_to_odd(void *restrict to, const void *restrict from) {
  const u64 dropped = (1 << 29) - 1;
  FOR_BLOCK(u64, u64) out[i] = (in[i] | ((in[i] & dropped) + dropped)) & ~dropped;
}

static bool demote(void *restrict to, const void *restrict from) {
  i32 infinite = 0;
  FOR_BLOCK(float, double) {
    out[i] = (float)in[i];
    infinite |= fabsf(out[i]) == INFINITY;
  }
  bool fits = true;
  RARELY for (size_t i = 0; infinite && i < BLOCK; i++) {
    if (!isinf(out[i]) || isinf(in[i])) continue;
    out[i] = copysignf(FLT_MAX, out[i]);
    fits = false;
  }
  return fits;
}

/* NumPy moves NaN payloads between float16 and float64 by bits; hardware would make them quiet. */
static void widen_payloads(void *restrict to, const void *restrict from) {
  FOR_SCALARS(u64, u32) {
    if (in[i] << 1 > 0xFF000000)
      out[i] = (u64)(in[i] >> 31) << 63 | 0x7FFULL << 52 | (u64)(in[i] << 9) << 20;
  }
}

static void narrow_payloads(void *restrict to, const void *restrict from) {
  FOR_SCALARS(u32, u64) {
    if (in[i] << 1 > 0x7FFULL << 53) out[i] = (in[i] >> 63) << 31 | 0x7F800000 | in[i] << 12 >> 41;
  }
}

/* ml_dtypes keeps only the sign of an 8-bit NaN. */
static void drop_payloads(u32 *hub) {
  for (size_t i = 0; i < BLOCK; i++)
    hub[i] = hub[i] << 1 > 0xFF000000 ? (hub[i] & 0xFF800000) | 1 << 22 : hub[i];
}

static bool is_integer64(Type type) { return type == TYPE_INT64 || type == TYPE_UINT64; }

/* Both loads return `from` if that is the hub already, and otherwise fill `hub`. */
static const void *load_float64(Cast cast, void *hub, const void *from, bool *fits);

static const void *load_float32(Cast cast, void *hub, const void *from, bool *fits) {
  if (cast.from == TYPE_FLOAT32) return from;
  if (LOADERS[cast.from].to_float32) {
    LOADERS[cast.from].to_float32(hub, from);
  } else if (is_minifloat(cast.from)) {
    widen_minifloats(cast.from, hub, from);
    if (cast.from == TYPE_FLOAT8_E5M2) drop_payloads(hub);
  } else {
    u64 wide[BLOCK], odd[BLOCK];
    const void *doubles = load_float64(cast, wide, from, fits);
    /* ml_dtypes, and NumPy from float128, do round twice. */
    bool to_float16 = cast.to == TYPE_FLOAT16 && cast.from == TYPE_FLOAT64;
    if (to_float16 || TYPE_INFO[cast.to].kind == KIND_INTEGER) {
      round_to_odd(odd, doubles);
      doubles = odd;
    }
    *fits &= demote(hub, doubles);
    if (to_float16) narrow_payloads(hub, doubles);
  }
  return hub;
}

static const void *load_float64(Cast cast, void *hub, const void *from, bool *fits) {
  if (cast.from == TYPE_FLOAT64) return from;
  if (LOADERS[cast.from].to_float64) {
    LOADERS[cast.from].to_float64(hub, from);
  } else if (cast.from == TYPE_FLOAT128) {
    *fits &= x87_to_float64(hub, from, cast.to != TYPE_FLOAT64) || cast.to == TYPE_BOOL;
  } else {
    u32 narrow[BLOCK];
    const void *floats = load_float32(cast, narrow, from, fits);
    float_to_double(hub, floats);
    if (cast.from == TYPE_FLOAT16) widen_payloads(hub, floats);
  }
  return hub;
}

bool cast_to_float64(Type type, double *to, const void *from) {
  bool fits = true;
  if (load_float64((Cast){type, TYPE_FLOAT64}, to, from, &fits) != to)
    memcpy(to, from, BLOCK * sizeof *to);
  return fits;
}

bool cast_block(Cast cast, void *to, const void *from) {
  if (cast.from == cast.to) {
    memcpy(to, from, (size_t)BLOCK * type_size(cast.to));
    return true;
  }
  if (is_integer64(cast.to)) {
    bool is_signed = cast.to == TYPE_INT64;
    if (is_integer64(cast.from)) return change_signedness(to, from, is_signed ? INT64_MAX : 0);
    if (cast.from == TYPE_FLOAT128) return x87_to_integer64(to, from, is_signed);
  }
  bool fits = true, to_hub = cast.to == TYPE_FLOAT32 || cast.to == TYPE_FLOAT64;
  u64 block[BLOCK];
  const void *hub = (STORERS[cast.to].from_float64 ? load_float64 : load_float32)(
      cast, to_hub ? to : block, from, &fits);
  if (to_hub) return fits;
  if (STORERS[cast.to].store) return STORERS[cast.to].store(to, hub) && fits;
  bool keep_payload = cast.to == TYPE_FLOAT16 && cast.from != TYPE_BFLOAT16;
  return narrow_minifloats(cast.to, to, hub, keep_payload) && fits;
}
