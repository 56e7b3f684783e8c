/* The input is a layout and a type, then a small shape for the tensor and for each of its parts,
 * then a byte for each item of the parts. */
#include "formats/torch/torch.h"
#include "fuzz.h"

static u8 next_byte(Bytes *rest) {
  if (!rest->size) return 0;
  *rest = bytes_from(*rest, 1);
  return rest->data[-1];
}

static Shape next_shape(Bytes *rest) {
  Shape shape = new_shape(next_byte(rest) % 6);
  for (u32 axis = 0; axis < shape.rank; axis++) shape.dims[axis] = next_byte(rest) % 5;
  return shape;
}

static void fill_part(SparsePart *part, Bytes *rest, size_t item_size) {
  Buffer items = buffer_for(shape_bytes(part->shape, item_size));
  while (items.size < items.capacity) append_integer(&items, (i8)next_byte(rest), item_size);
  part->items = contents(&items);
}

static void fuzz(Bytes input) {
  static const Type TYPES[] = {TYPE_BOOL, TYPE_INT16, TYPE_BFLOAT16, TYPE_FLOAT64, TYPE_COMPLEX128};
  SparseTensor sparse = {.layout = next_byte(&input) % (SPARSE_LAYOUT_BSC + 1)};
  sparse.type = TYPES[next_byte(&input) % COUNT_OF(TYPES)];
  sparse.shape = next_shape(&input);
  SparsePart *parts[] = {&sparse.indices[0], &sparse.indices[1], &sparse.values};
  for (size_t i = 0; i < COUNT_OF(parts); i++) parts[i]->shape = next_shape(&input);
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    fill_part(parts[i], &input, i < 2 ? 8 : type_size(sparse.type));

  Entries entries = sparse_entries(&sparse);
  for (size_t i = 0; i < entries.count; i++)
    expect(entries.positions[i] < (double)shape_bytes(sparse.shape, 1) &&
           (!i || entries.positions[i - 1] < entries.positions[i]));
}
