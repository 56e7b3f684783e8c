#include "fuzz.h"
#include "layout/tile.h"

constexpr int RANK = 4;
constexpr int ITEM = sizeof(u16);

/* Four bytes give a shape and an order, and the rest is a slice of it. Each stored item holds its
 * own number, so gathering and then rearranging must give exactly what the view points at. */
static void fuzz(Bytes input) {
  if (input.size < RANK) return;
  View whole = new_view(0, RANK);
  i64 size = ITEM;
  for (u32 i = 0; i < RANK; i++) {
    u32 axis = input.data[0] & 16 ? i : RANK - 1 - i;
    whole.shape.dims[axis] = input.data[axis] % 13;
    whole.strides[axis] = size;
    size *= (i64)whole.shape.dims[axis];
  }
  View view = slice_view(&whole, bytes_from(input, RANK));
  size_t count = shape_bytes(view.shape, 1);
  if (!count) return;

  u16 *stored = NEW_ARRAY(u16, size / ITEM), *packed = NEW_ARRAY(u16, count),
      *result = NEW_ARRAY(u16, count);
  for (i64 i = 0; i < size / ITEM; i++) stored[i] = i;
  View ascending = ascending_view(&view);
  for (size_t first = 0; first < count;) {
    Span span = next_span(&ascending, ITEM, first, 1 + input.data[1], input.data[2]);
    expect(span.end <= span.stretch_end && span.stretch_end <= (u64)size);
    gather_span(&ascending, ITEM, first, span.count, (u8 *)(packed + first),
                (const u8 *)stored + span.start);
    first += span.count;
  }
  rearrange_tile(&(Rearrangement){.from = packed_view(&view, ITEM), .from_size = ITEM},
                 (u8 *)result, (const u8 *)packed);
  for (size_t i = 0; i < count; i++) expect(result[i] == item_offset(&view, i) / ITEM);
}
