#include "kernels/convert.h"

#include "kernels/kernels.h"
#include "kernels/times.h"

constexpr int MAX_NUMBER_SIZE = 32;

typedef struct {
  u8 bytes[BLOCK * MAX_NUMBER_SIZE];
} Block;

static bool is_complex(Type type) { return TYPE_INFO[type].kind == KIND_COMPLEX; }
static Type real_type(Type type) {
  return is_complex(type) || is_time(type) ? TYPE_INFO[type].part : type;
}
static u32 part_size(Type type) { return type_size(TYPE_INFO[type].part); }

/* Copies BLOCK parts of `size` bytes, a multiple of 4, between strided positions. */
static void copy_parts(u8 *to, size_t to_stride, const u8 *from, size_t from_stride, size_t size) {
  for (size_t word = 0; word < size; word += 4)
    for (size_t i = 0; i < BLOCK; i++)
      memcpy(to + i * to_stride + word, from + i * from_stride + word, 4);
}

/* Whether a cast left every value as it was. Between two floats, rounding is no change. */
static bool keeps_values(Cast cast, const u8 *to, const u8 *from) {
  static double before[BLOCK], after[BLOCK];
  if (TYPE_INFO[cast.from].kind == KIND_INTEGER)
    return cast_block((Cast){cast.to, cast.from}, after, to) &&
           !memcmp(after, from, (size_t)BLOCK * type_size(cast.from));
  if (TYPE_INFO[cast.to].kind == KIND_FLOAT) return true;
  cast_block((Cast){cast.from, TYPE_FLOAT64}, before, from);
  cast_block((Cast){cast.to, TYPE_FLOAT64}, after, to);
  bool same = true;
  for (size_t i = 0; i < BLOCK; i++) same &= before[i] == after[i];
  return same;
}

static bool cast_reals(Cast cast, bool exact, u8 *to, const u8 *from) {
  return cast_block(cast, to, from) && (!exact || keeps_values(cast, to, from));
}

static bool cast_from_complex(Cast cast, bool exact, u8 *to, const u8 *from) {
  static Block parts;
  size_t size = type_size(cast.from);
  u8 has_imaginary[BLOCK];
  copy_parts(parts.bytes, size, from + size, 2 * size, size);
  cast_block((Cast){cast.from, TYPE_BOOL}, has_imaginary, parts.bytes);
  copy_parts(parts.bytes, size, from, 2 * size, size);
  bool fits = cast_reals(cast, exact, to, parts.bytes);
  for (size_t i = 0; i < BLOCK; i++) {
    if (cast.to == TYPE_BOOL)
      to[i] |= has_imaginary[i];
    else
      fits &= !has_imaginary[i];
  }
  return fits;
}

static bool cast_numbers(const Conversion *c, u8 *to, const u8 *from) {
  static Block reals;
  Cast cast = {real_type(c->from.type), real_type(c->to.type)};
  bool exact = c->fit == FIT_EXACT;
  size_t from_size = type_size(cast.from), to_size = type_size(cast.to);
  if (!is_complex(c->to.type))
    return is_complex(c->from.type) ? cast_from_complex(cast, exact, to, from)
                                    : cast_reals(cast, exact, to, from);
  if (is_complex(c->from.type)) {
    bool first_half_fits = cast_block(cast, to, from);
    return cast_block(cast, to + BLOCK * to_size, from + BLOCK * from_size) && first_half_fits;
  }
  bool fits = cast_reals(cast, exact, reals.bytes, from);
  memset(to, 0, to_size * 2 * BLOCK);
  copy_parts(to, 2 * to_size, reals.bytes, to_size, to_size);
  return fits;
}

/* A time is its count of ticks to a number, and a number is a count of ticks to a time. */
static bool cast_values(const Conversion *c, u8 *to, const u8 *from) {
  if (!is_time(c->from.type)) return cast_numbers(c, to, from);
  if (is_time(c->to.type))
    return cast_times(c->from.type == TYPE_DATETIME, to, c->to.tick, from, c->from.tick);
  if (TYPE_INFO[c->to.type].kind != KIND_FLOAT) return cast_numbers(c, to, from);
  double ticks[BLOCK];
  ticks_to_float64(ticks, from);
  return cast_block((Cast){TYPE_FLOAT64, c->to.type}, to, ticks);
}

/* Runs the steps that apply, in turn. The last writes to `to`, and the others to a spare block. */
static bool convert_block(const Conversion *c, u8 *to, const u8 *from) {
  static Block spare[2];
  constexpr int SWAP_IN = 1;
  constexpr int NARROW = 2;
  constexpr int CAST = 4;
  constexpr int WIDEN = 8;
  constexpr int SWAP_OUT = 16;
  u32 steps = SWAP_IN * c->from.big_endian | NARROW * c->from.widened | CAST * changes_values(c) |
              WIDEN * c->to.widened | SWAP_OUT * c->to.big_endian;
  bool fits = true;
  for (u32 turn = 0; steps; turn ^= 1) {
    u32 step = steps & -steps;
    steps -= step;
    u8 *out = steps ? spare[turn].bytes : to;
    switch (step) {
      case SWAP_IN:
        swap_bytes(out, from, (size_t)BLOCK * c->from.size, part_size(c->from.type));
        break;
      case NARROW: fits &= narrow_minifloats(c->from.type, out, from, true); break;
      case CAST: fits &= cast_values(c, out, from); break;
      case WIDEN: widen_minifloats(c->to.type, out, from); break;
      default: swap_bytes(out, from, (size_t)BLOCK * c->to.size, part_size(c->to.type));
    }
    from = out;
  }
  return fits || c->fit == FIT_SATURATE;
}

/* Fewer items than a block, padded with repeats, since even 0 does not fit every type. */
static bool convert_few(const Conversion *c, u8 *to, const u8 *from, size_t count) {
  static Block in, out;
  size_t filled = count * c->from.size, size = (size_t)BLOCK * c->from.size;
  memcpy(in.bytes, from, filled);
  for (; filled < size; filled *= 2)
    memcpy(in.bytes + filled, in.bytes, MIN(filled, size - filled));
  bool fits = convert_block(c, out.bytes, in.bytes);
  memcpy(to, out.bytes, count * c->to.size);
  return fits;
}

/* Strings are only ever swapped, a code point at a time, and padded with NULs to a greater width.
 */
static void convert_strings(Conversion c, u8 *to, const u8 *from, size_t count) {
  size_t size = c.from.size, width = c.to.size;
  c.from.type = c.to.type = TYPE_INFO[c.from.type].part;
  c.from.size = c.to.size = type_size(c.from.type);
  convert_items(&c, to, from, count * (size / c.from.size));
  for (size_t i = count; width > size && i--;) {
    memmove(to + i * width, to + i * size, size);
    memset(to + i * width + size, 0, width - size);
  }
}

size_t convert_items(const Conversion *conversion, u8 *to, const u8 *from, size_t count) {
  Conversion c = *conversion;
  if (is_identity(&c)) {
    memcpy(to, from, count * c.from.size);
    return count;
  }
  if (c.from.type == TYPE_UNICODE || c.from.type == TYPE_BYTES) {
    convert_strings(c, to, from, count);
    return count;
  }
  for (size_t done = 0; done < count; done += BLOCK) {
    u8 *out = to + done * c.to.size;
    const u8 *in = from + done * c.from.size;
    if (count - done >= BLOCK ? convert_block(&c, out, in) : convert_few(&c, out, in, count - done))
      continue;
    while (convert_few(&c, out, from + done * c.from.size, 1)) done++;
    return done;
  }
  return count;
}
