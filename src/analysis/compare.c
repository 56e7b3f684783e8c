#include "analysis/compare.h"

#include <math.h>

#include "analysis/numbers.h"
#include "base/sort.h"

/* What has been found about each item of a block. The fields of a record add to it in turn. */
typedef struct {
  bool differs[BLOCK];
  double distance[BLOCK];
  double max_relative;
  bool is_unbounded;
} Findings;

/* Each number is `rounded` plus `rest`, which is 0 unless a double cannot hold it. */
typedef struct {
  double rounded[2 * BLOCK], rest[2 * BLOCK];
} Numbers;

static bool is_number(const Dtype *dtype) { return kind_of(dtype) <= KIND_COMPLEX; }

static Items from_item(Items items, size_t index) {
  return (Items){items.dtype, items.data + index * items.stride, items.stride};
}

static bool field_is_before(const void *a, const void *b) {
  return text_is_before(&((const Field *)a)->name, &((const Field *)b)->name);
}

Dtype with_sorted_fields(Dtype dtype) {
  if (dtype.type != TYPE_RECORD) return dtype;
  const void **order = sorted(dtype.fields, dtype.field_count, sizeof(Field), field_is_before);
  Field *fields = NEW_ARRAY(Field, dtype.field_count);
  for (u32 i = 0; i < dtype.field_count; i++) {
    fields[i] = *(const Field *)order[i];
    fields[i].dtype = with_sorted_fields(fields[i].dtype);
  }
  dtype.fields = fields;
  return dtype;
}

static bool is_same_shape(Shape a, Shape b) {
  return a.rank == b.rank && (!a.rank || !memcmp(a.dims, b.dims, a.rank * sizeof *a.dims));
}

bool are_comparable(const Dtype *a, const Dtype *b) {
  if (is_number(a) && is_number(b)) return true;
  if (a->type != b->type) return false;
  if (a->type == TYPE_UNICODE || a->type == TYPE_BYTES) return true;
  if (a->type != TYPE_RECORD)
    return a->item_size == b->item_size && a->unit == b->unit && a->multiple == b->multiple;
  if (a->field_count != b->field_count) return false;
  for (u32 i = 0; i < a->field_count; i++) {
    const Field *field = &a->fields[i], *other = &b->fields[i];
    if (!bytes_equal(field->name, other->name) || !is_same_shape(field->shape, other->shape) ||
        !are_comparable(&field->dtype, &other->dtype))
      return false;
  }
  return true;
}

/* For a match or mismatch that is not a matter of distance. */
static void record_exact_result(Findings *found, size_t index, bool is_match) {
  found->differs[index] |= !is_match;
  found->is_unbounded |= !is_match;
}

/* Returns whether any number has a rest. */
static bool load_exactly(Numbers *numbers, bool as_complex, Items items, size_t count) {
  static u8 packed[BLOCK * 32];
  size_t size = items.dtype->item_size;
  if (items.stride != size) {
    for (size_t i = 0; i < count; i++) memcpy(packed + i * size, from_item(items, i).data, size);
    items.data = packed;
  }
  load_numbers(numbers->rounded, as_complex, items.dtype, items.data, count);
  return load_rests(numbers->rest, as_complex, items.dtype, items.data, count);
}

ALWAYS_INLINE void compare_loaded(Findings *found, const Numbers *a, const Numbers *b, size_t count,
                                  Tolerance tolerance, size_t parts, bool has_rests) {
  double max_relative = found->max_relative;
  for (size_t i = 0; i < count; i++) {
    const double *x = a->rounded + i * parts, *y = b->rounded + i * parts;
    double gaps[2] = {0, 0};
    bool finite = true;
    for (size_t part = 0; part < parts; part++) {
      gaps[part] = x[part] - y[part];
      if (has_rests && fabs(gaps[part]) < INFINITY) {
        double rests = a->rest[i * parts + part] - b->rest[i * parts + part];
        gaps[part] += rounding_of_sum(x[part], -y[part]) + rests;
      }
      finite &= (fabs(x[part]) < INFINITY) & (fabs(y[part]) < INFINITY);
    }
    if (!finite) {
      size_t last = parts - 1;
      bool both_nan = (isnan(x[0]) || isnan(x[last])) && (isnan(y[0]) || isnan(y[last]));
      record_exact_result(found, i,
                          both_nan ? tolerance.equal_nan : x[0] == y[0] && x[last] == y[last]);
      continue;
    }
    double distance = parts == 2 ? magnitude(gaps[0], gaps[1]) : fabs(gaps[0]);
    double size = parts == 2 ? magnitude(y[0], y[1]) : fabs(y[0]);
    double allowed = tolerance.absolute + (tolerance.relative ? tolerance.relative * size : 0);
    found->differs[i] |= distance > allowed;
    found->distance[i] = MAX(found->distance[i], distance);
    if (size > 0 && distance / size > max_relative) max_relative = distance / size;
  }
  found->max_relative = max_relative;
}

static void compare_numbers(Findings *found, Items a, Items b, size_t count, Tolerance tolerance) {
  static Numbers x, y;
  bool as_complex = is_complex_type(a.dtype->type) || is_complex_type(b.dtype->type);
  bool has_rests = load_exactly(&x, as_complex, a, count);
  has_rests |= load_exactly(&y, as_complex, b, count);
  if (as_complex)
    compare_loaded(found, &x, &y, count, tolerance, 2, has_rests);
  else if (has_rests)
    compare_loaded(found, &x, &y, count, tolerance, 1, true);
  else
    compare_loaded(found, &x, &y, count, tolerance, 1, false);
}

/* The code point or byte at `offset`. A string goes on with NULs. */
static u32 unit_at(Items item, size_t offset) {
  if (offset >= item.dtype->item_size) return 0;
  if (item.dtype->type != TYPE_UNICODE) return item.data[offset];
  u32 code = load_u32(item.data + offset);
  return item.dtype->big_endian ? __builtin_bswap32(code) : code;
}

static bool are_equal(Items a, Items b, bool equal_nan) {
  Type type = a.dtype->type;
  if (type == TYPE_DATETIME || type == TYPE_TIMEDELTA) {
    const u64 not_a_time = 1ULL << 63;
    u64 ticks = load_word(a.data, a.dtype->big_endian);
    return ticks == load_word(b.data, b.dtype->big_endian) && (equal_nan || ticks != not_a_time);
  }
  size_t size = MAX(a.dtype->item_size, b.dtype->item_size);
  for (size_t offset = 0; offset < size; offset += type == TYPE_UNICODE ? 4 : 1)
    if (unit_at(a, offset) != unit_at(b, offset)) return false;
  return true;
}

static void compare_block(Findings *found, Items a, Items b, size_t count, Tolerance tolerance);

/* Compares a field of `length` elements, with blocks along whichever direction is longer. */
static void compare_field(Findings *found, Items a, Items b, size_t count, size_t length,
                          Tolerance tolerance) {
  size_t a_size = a.dtype->item_size, b_size = b.dtype->item_size;
  if (!a_size && !b_size) return;
  if (length <= count) {
    for (size_t i = 0; i < length; i++, a.data += a_size, b.data += b_size)
      compare_block(found, a, b, count, tolerance);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    Items x = {a.dtype, from_item(a, i).data, a_size}, y = {b.dtype, from_item(b, i).data, b_size};
    Comparison inner = compare_items(x, y, length, tolerance, (Shape){0}, 0);
    found->differs[i] |= inner.mismatches > 0;
    found->distance[i] = MAX(found->distance[i], inner.max_absolute);
    found->max_relative = MAX(found->max_relative, inner.max_relative);
    found->is_unbounded |= inner.is_unbounded;
  }
}

static void compare_block(Findings *found, Items a, Items b, size_t count, Tolerance tolerance) {
  if (is_number(a.dtype)) {
    compare_numbers(found, a, b, count, tolerance);
  } else if (a.dtype->type == TYPE_RECORD) {
    for (u32 i = 0; i < a.dtype->field_count; i++) {
      const Field *x = &a.dtype->fields[i], *y = &b.dtype->fields[i];
      compare_field(found, (Items){&x->dtype, a.data + x->offset, a.stride},
                    (Items){&y->dtype, b.data + y->offset, b.stride}, count,
                    shape_bytes(x->shape, 1), tolerance);
    }
  } else {
    for (size_t i = 0; i < count; i++)
      record_exact_result(found, i,
                          are_equal(from_item(a, i), from_item(b, i), tolerance.equal_nan));
  }
}

/* Whether the bytes alone show that the items are equal. */
static bool are_identical(Items a, Items b, size_t count) {
  if (a.dtype->type != b.dtype->type || a.dtype->type == TYPE_RECORD ||
      a.dtype->big_endian != b.dtype->big_endian || a.stride != b.stride)
    return false;
  size_t size = count * a.stride, at = 0;
  u8x16 changed = {};
  for (; at + VECTOR_BYTES <= size; at += VECTOR_BYTES)
    changed |= load_vector(a.data + at) ^ load_vector(b.data + at);
  return !any_lane((i32x4)changed) && !memcmp(a.data + at, b.data + at, size - at);
}

static u64 row_major_rank(Shape fortran_shape, u64 position) {
  if (!fortran_shape.rank) return position;
  u64 rank = 0;
  for (u32 axis = 0; axis < fortran_shape.rank; position /= fortran_shape.dims[axis++])
    rank = rank * fortran_shape.dims[axis] + position % fortran_shape.dims[axis];
  return rank;
}

Comparison compare_items(Items a, Items b, size_t count, Tolerance tolerance, Shape fortran_shape,
                         u64 start) {
  Comparison result = {.first.rank = UNKNOWN_SIZE};
  for (size_t done = 0; done < count; done += BLOCK) {
    size_t length = MIN(BLOCK, count - done);
    Items x = from_item(a, done), y = from_item(b, done);
    if (tolerance.equal_nan && are_identical(x, y, length)) continue;
    Findings found = {.max_relative = result.max_relative};
    compare_block(&found, x, y, length, tolerance);
    result.max_relative = found.max_relative;
    result.is_unbounded |= found.is_unbounded;

    for (size_t i = 0; i < length; i++) {
      double distance = found.distance[i];
      bool may_be_largest = (distance >= result.max_absolute) & (distance > 0);
      bool may_be_first = found.differs[i] & (fortran_shape.rank || !result.mismatches);
      result.mismatches += found.differs[i];
      if (!(may_be_largest | may_be_first)) continue;
      Place place = {done + i, row_major_rank(fortran_shape, start + done + i)};
      if (may_be_first && place.rank < result.first.rank) result.first = place;
      if (may_be_largest && (distance > result.max_absolute || place.rank < result.largest.rank)) {
        result.largest = place;
        result.max_absolute = distance;
      }
    }
  }
  return result;
}
