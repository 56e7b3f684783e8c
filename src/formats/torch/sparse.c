/* Finds where each value of a sparse tensor belongs. A COO tensor has indices (sparse axes,
 * entries) and values (entries, ...dense axes). A compressed one has pointers (...batch axes, rows
 * + 1), indices (...batch axes, entries) and values (...batch axes, entries, [block,] ...dense
 * axes). */
#include "base/sort.h"
#include "formats/torch/torch.h"
#include "kernels/convert.h"

static void require(bool condition) {
  if (!condition) fail(ERROR_FORMAT, "the sparse tensor's indices, values and shape do not agree");
}

static Shape axes(Shape shape, u32 start, u32 end) {
  require(start <= end && end <= shape.rank);
  return (Shape){end - start, shape.dims + start};
}

static Shape axes_from(Shape shape, u32 start) { return axes(shape, start, shape.rank); }

static void require_same(Shape a, Shape b) {
  require(a.rank == b.rank && memcmp(a.dims, b.dims, a.rank * sizeof(u64)) == 0);
}

static u64 index_at(const SparsePart *part, u64 at, u64 limit) {
  u64 index = load_u64(part->items.data + 8 * at);
  if (index >= limit)
    fail(ERROR_FORMAT, "the sparse tensor has the index %lld, where there are %llu", (i64)index,
         limit);
  return index;
}

/* Gives the positions of one entry's dense items, and returns the end of them. */
static double *add_run(double *positions, u64 run, u64 length) {
  for (u64 i = 0; i < length; i++) *positions++ = (double)(run * length + i);
  return positions;
}

static void place_coordinates(const SparseTensor *sparse, double *positions) {
  const SparsePart *indices = &sparse->indices[0];
  Shape values = sparse->values.shape;
  require(indices->shape.rank == 2 && indices->shape.dims[0] <= sparse->shape.rank);
  u32 rank = indices->shape.dims[0];
  require_same(axes(values, 0, 1), axes_from(indices->shape, 1));
  require_same(axes_from(values, 1), axes_from(sparse->shape, rank));
  u64 entries = values.dims[0], length = shape_bytes(axes_from(values, 1), 1);
  for (u64 entry = 0; length && entry < entries; entry++) {
    u64 run = 0;
    for (u32 axis = 0; axis < rank; axis++) {
      u64 size = sparse->shape.dims[axis];
      run = run * size + index_at(indices, axis * entries + entry, size);
    }
    positions = add_run(positions, run, length);
  }
}

static void place_compressed(const SparseTensor *sparse, double *positions) {
  const SparsePart *pointers = &sparse->indices[0], *indices = &sparse->indices[1];
  bool has_blocks = sparse->layout >= SPARSE_LAYOUT_BSR;
  bool by_column = sparse->layout == SPARSE_LAYOUT_CSC || sparse->layout == SPARSE_LAYOUT_BSC;
  Shape values = sparse->values.shape;
  require(indices->shape.rank > 0 && pointers->shape.rank == indices->shape.rank);
  u32 batch_rank = indices->shape.rank - 1;
  Shape batch = axes(indices->shape, 0, batch_rank),
        dense = axes_from(sparse->shape, batch_rank + 2);
  require_same(batch, axes(sparse->shape, 0, batch_rank));
  require_same(batch, axes(pointers->shape, 0, batch_rank));
  require_same(indices->shape, axes(values, 0, batch_rank + 1));
  require_same(dense, axes_from(values, batch_rank + (has_blocks ? 3 : 1)));
  if (!sparse->values.items.size) return;

  const u64 *size = sparse->shape.dims + batch_rank;
  const u64 *block = has_blocks ? values.dims + batch_rank + 1 : (const u64[]){1, 1};
  u64 lines = size[by_column] / block[by_column], across = size[!by_column] / block[!by_column];
  u64 entries = indices->shape.dims[batch_rank], length = shape_bytes(dense, 1);
  require(pointers->shape.dims[batch_rank] == lines + 1);
  for (u64 matrix = 0, matrices = shape_bytes(batch, 1); matrix < matrices; matrix++) {
    u64 first = matrix * (lines + 1), entry = index_at(pointers, first, 1);
    for (u64 line = 0; line < lines; line++) {
      u64 end = index_at(pointers, first + line + 1, entries + 1);
      require(end >= entry);
      for (; entry < end; entry++) {
        u64 index = index_at(indices, matrix * entries + entry, across);
        u64 row = (by_column ? index : line) * block[0],
            column = (by_column ? line : index) * block[1];
        for (u64 i = 0; i < block[0] * block[1]; i++)
          positions = add_run(
              positions, (matrix * size[0] + row + i / block[1]) * size[1] + column + i % block[1],
              length);
      }
    }
    require(entry == entries);
  }
}

/* Adds in the tensor's own type, as PyTorch does. */
static void add_item_to(Type type, u8 *sum, const u8 *item) {
  size_t size = type_size(type);
  if (TYPE_INFO[type].kind <= KIND_INTEGER) {
    u64 a = little_endian((Bytes){sum, size}), b = little_endian((Bytes){item, size});
    memcpy(sum, &(u64){type == TYPE_BOOL ? a || b : a + b}, size);
    return;
  }
  double a[2], b[2];
  Form own = plain_form(type), wide = plain_form(TYPE_COMPLEX128);
  if (TYPE_INFO[type].kind == KIND_FLOAT) wide = plain_form(TYPE_FLOAT64), a[1] = b[1] = 0;
  convert_items(&(Conversion){own, wide, false}, (u8 *)a, sum, 1);
  convert_items(&(Conversion){own, wide, false}, (u8 *)b, item, 1);
  a[0] += b[0], a[1] += b[1];
  convert_items(&(Conversion){wide, own, false}, sum, (const u8 *)a, 1);
}

/* PyTorch adds the values to zeros, which makes -0 into 0. */
static void clear_negative_zeros(Type type, u8 *items, size_t size) {
  size_t width = type_size(TYPE_INFO[type].part);
  for (u8 *part = items; TYPE_INFO[type].kind >= KIND_FLOAT && width > 1 && part < items + size;
       part += width)
    if (little_endian((Bytes){part, width}) == 1ULL << (8 * width - 1)) part[width - 1] = 0;
}

static bool position_is_before(const void *a, const void *b) {
  return *(const double *)a < *(const double *)b;
}

Entries sparse_entries(const SparseTensor *sparse) {
  size_t size = type_size(sparse->type), count = sparse->values.items.size / size;
  double *positions = NEW_ARRAY(double, count);
  (sparse->layout == SPARSE_LAYOUT_COO ? place_coordinates : place_compressed)(sparse, positions);

  const void **order = sorted(positions, count, sizeof(double), position_is_before);
  Entries entries = {NEW_ARRAY(double, count), scratch(sparse->values.items.size), 0};
  for (size_t i = 0; i < count; i++) {
    const double *position = order[i];
    const u8 *item = sparse->values.items.data + (position - positions) * size;
    if (entries.count && entries.positions[entries.count - 1] == *position) {
      add_item_to(sparse->type, entries.items + (entries.count - 1) * size, item);
      continue;
    }
    memcpy(entries.items + entries.count * size, item, size);
    entries.positions[entries.count++] = *position;
  }
  clear_negative_zeros(sparse->type, entries.items, entries.count * size);
  return entries;
}
