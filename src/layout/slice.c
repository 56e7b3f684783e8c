/* NumPy's basic indexing, from a string: integers, start:stop:step, ... and None. */
#include "layout/view.h"

typedef enum { INDEX_INTEGER, INDEX_RANGE, INDEX_ELLIPSIS, INDEX_NEW_AXIS } IndexKind;

enum { START, STOP, STEP, MAX_INDICES = 2 * MAX_RANK + 1 };

typedef struct {
  IndexKind kind;
  bool given[3];
  i64 value[3];
} Index;

static bool skip_token(Text *text, const char *token) {
  while (text->size && *text->data <= ' ') *text = bytes_from(*text, 1);
  return skip_prefix(text, token);
}

static bool parse_index(Text *text, Index *index) {
  *index = (Index){.kind = INDEX_ELLIPSIS};
  if (skip_token(text, "...")) return true;
  int part = START - 1;
  bool is_none = false;
  do {
    part++;
    is_none = skip_token(text, "None") || skip_token(text, "np.newaxis");
    if (is_none) continue;
    bool negative = skip_token(text, "-"), has_sign = negative || skip_token(text, "+");
    u64 magnitude = 0;
    index->given[part] = next_decimal(text, &magnitude);
    if (has_sign && !index->given[part]) return false;
    /* Larger than any axis, and safe to add to one. */
    i64 value = (i64)MIN(magnitude, 1ULL << 60);
    index->value[part] = negative ? -value : value;
  } while (part < STEP && skip_token(text, ":"));
  index->kind = part > START ? INDEX_RANGE : is_none ? INDEX_NEW_AXIS : INDEX_INTEGER;
  return index->kind != INDEX_INTEGER || index->given[START];
}

static bool at_end(Text text, bool bracketed) {
  return (!bracketed || skip_token(&text, "]")) && skip_token(&text, "") && !text.size;
}

static size_t parse_indices(Text slice, Index *indices) {
  Text rest = slice;
  bool bracketed = skip_token(&rest, "[");
  bool has_only_integers = true;
  size_t count = 0;
  for (; !at_end(rest, bracketed); count++) {
    if (count == MAX_INDICES || !parse_index(&rest, &indices[count]) ||
        !(skip_token(&rest, ",") || at_end(rest, bracketed)))
      fail(ERROR_ARGUMENT, "the slice %s is malformed; write it like '10:20, ::2, -1'",
           quoted(slice));
    has_only_integers &= indices[count].kind == INDEX_INTEGER;
  }
  if (bracketed && has_only_integers)
    fail_with_hint(
        ERROR_ARGUMENT,
        "use `take` for a list of rows, or leave out the brackets for an index on each axis",
        "the slice %s is ambiguous", quoted(slice));
  return count;
}

/* One end of a range, as Python's slice.indices() gives it. */
static i64 bound(const Index *index, int part, i64 length, i64 step) {
  i64 lowest = step > 0 ? 0 : -1, highest = lowest + length, value = index->value[part];
  if (!index->given[part]) return (part == START) == (step > 0) ? lowest : highest;
  return value < 0 ? MAX(value + length, lowest) : MIN(value, highest);
}

static void add_axis(View *view, u64 length, i64 stride) {
  view->shape.dims[view->shape.rank] = length;
  view->strides[view->shape.rank++] = stride;
}

static void apply_index(View *result, const Index *index, const View *view, u32 axis) {
  i64 length = (i64)view->shape.dims[axis], stride = view->strides[axis];
  if (index->kind == INDEX_INTEGER) {
    i64 at = index->value[START];
    if (at < -length || at >= length)
      fail(ERROR_RANGE, "index %lld is out of bounds for axis %llu, of length %lld", at, (u64)axis,
           length);
    result->offset += (u64)stride * (at < 0 ? at + length : at);
    return;
  }
  i64 step = index->given[STEP] ? index->value[STEP] : 1;
  if (step == 0) fail(ERROR_ARGUMENT, "a slice's step cannot be zero");
  i64 start = bound(index, START, length, step), stop = bound(index, STOP, length, step);
  i64 count = MAX(0, (stop - start + step + (step > 0 ? -1 : 1)) / step);
  if (count > 0) result->offset += (u64)stride * start;
  add_axis(result, count, count > 1 ? stride * step : stride);
}

View slice_view(const View *view, Text slice) {
  Index *indices = NEW_ARRAY(Index, MAX_INDICES + 1);
  size_t count = parse_indices(slice, indices);
  u32 of_kind[INDEX_NEW_AXIS + 1] = {};
  for (size_t i = 0; i < count; i++) of_kind[indices[i].kind]++;

  u32 rank = view->shape.rank, indexed = of_kind[INDEX_INTEGER] + of_kind[INDEX_RANGE];
  if (of_kind[INDEX_ELLIPSIS] > 1) fail(ERROR_ARGUMENT, "a slice can have only one '...'");
  if (indexed > rank)
    fail(ERROR_RANGE, "the slice has %llu indices, but the array has %llu dimensions", (u64)indexed,
         (u64)rank);
  if (!of_kind[INDEX_ELLIPSIS]) indices[count++].kind = INDEX_ELLIPSIS;

  View result = new_view(view->offset, rank - of_kind[INDEX_INTEGER] + of_kind[INDEX_NEW_AXIS]);
  result.shape.rank = 0;
  u32 axis = 0;
  for (const Index *index = indices; index < indices + count; index++) {
    if (index->kind == INDEX_NEW_AXIS) {
      add_axis(&result, 1, 0);
    } else if (index->kind == INDEX_ELLIPSIS) {
      for (u32 i = indexed; i < rank; i++, axis++)
        add_axis(&result, view->shape.dims[axis], view->strides[axis]);
    } else {
      apply_index(&result, index, view, axis++);
    }
  }
  return result;
}
