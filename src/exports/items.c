/* Selecting, rearranging and converting items, for js/wasm/items.js. */
#include "base/message.h"
#include "kernels/convert.h"
#include "kernels/strings.h"
#include "layout/tile.h"

static Form take_form() {
  Form form = stored_form(dtype_of_key(take_size()));
  form.big_endian = take_flag();
  form.widened = take_flag();
  form.size = take_size();
  return form;
}

static Conversion take_conversion() {
  Form from = take_form(), to = take_form();
  return (Conversion){from, to, take_size()};
}

/* Puts an item as a complex number, then as text if that would not be exact. */
static void put_item(Form form, const u8 *item) {
  double parts[2];
  Buffer text = {};
  if (form.widened) form = plain_form(TYPE_FLOAT32);
  if (!convert_items(&(Conversion){form, plain_form(TYPE_COMPLEX128), false}, (u8 *)parts, item, 1))
    append(&text, BYTES("beyond float64"));
  if (form.type == TYPE_INT64 || form.type == TYPE_UINT64) {
    u64 value = form.big_endian ? __builtin_bswap64(load_u64(item)) : load_u64(item);
    append_format(&text, form.type == TYPE_INT64 ? "%lld" : "%llu", value);
  }
  put_number(parts[0]);
  put_number(parts[1]);
  put_text(contents(&text));
}

/* Puts -1 and the converted bytes, or the index and value of an item that does not fit. If `place`
 * is given, the index is the item's place in the buffer that it views. */
static void put_converted(const Conversion *conversion, const u8 *from, size_t count,
                          const View *place) {
  const u8 *result = from;
  if (!is_identity(conversion)) {
    u8 *to = scratch((u64)count * conversion->to.size);
    size_t misfit = convert_items(conversion, to, from, count);
    if (misfit < count) {
      put_size(place ? item_offset(place, misfit) / conversion->to.size : misfit);
      put_item(conversion->from, from + misfit * conversion->from.size);
      return;
    }
    result = to;
  }
  put_number(-1);
  put_bytes((Bytes){result, count * conversion->to.size});
}

ENTRY(convert) {
  Conversion conversion = take_conversion();
  Bytes bytes = take_bytes();
  put_converted(&conversion, bytes.data, bytes.size / conversion.from.size, nullptr);
}

ENTRY(slice) {
  View view = take_view();
  view = slice_view(&view, take_text());
  put_view(&view);
}

/* Puts the ascending view, then the view that restores the order. */
ENTRY(plan_view) {
  View view = take_view();
  View ascending = ascending_view(&view), packed = packed_view(&view, take_size());
  put_view(&ascending);
  put_view(&packed);
}

/* Puts the next spans, from item `first` on: enough of them to be worth the call. */
ENTRY(spans) {
  constexpr int MAX_SPANS = 256;
  View view = take_view();
  u64 item_size = take_size(), first = take_size(), max_count = take_size(), max_gap = take_size();
  u64 total = shape_bytes(view.shape, 1);
  for (int i = 0; i < MAX_SPANS && first < total; i++) {
    Span span = next_span(&view, item_size, first, max_count, max_gap);
    put_size(span.start);
    put_size(span.end);
    put_size(span.count);
    put_size(span.stretch_end);
    first += span.count;
  }
}

ENTRY(gather) {
  Conversion conversion = take_conversion();
  View view = take_view();
  u64 first = take_size(), count = take_size();
  u8 *packed = scratch(count * conversion.from.size);
  gather_span(&view, conversion.from.size, first, count, packed, take_bytes().data);
  put_converted(&conversion, packed, count, nullptr);
}

static bool take_tile(Conversion *conversion, Rearrangement *tile) {
  *conversion = take_conversion();
  View from = take_view(), to = take_view();
  *tile = (Rearrangement){from, to, conversion->from.size, conversion->to.size};
  return select_tile(tile, take_size());
}

static void put_runs(Runs runs) {
  put_size(runs.size);
  put_size(runs.count);
  for (size_t i = 0; i < runs.count; i++) put_size(runs.offsets[i]);
}

/* Puts the runs to read and to write, or nothing after the last tile. */
ENTRY(tile_runs) {
  Conversion conversion;
  Rearrangement tile;
  if (!take_tile(&conversion, &tile)) return;
  put_runs(view_runs(&tile.from, tile.from_size));
  put_runs(view_runs(&tile.to, tile.to_size));
}

ENTRY(tile) {
  Conversion conversion;
  Rearrangement tile;
  take_tile(&conversion, &tile);
  Bytes runs = take_bytes();
  u8 *arranged = scratch(runs.size);
  rearrange_tile(&tile, arranged, runs.data);
  put_converted(&conversion, arranged, runs.size / tile.from_size, &tile.to);
}

ENTRY(unpack_strings) {
  size_t size = take_size();
  for (Bytes items = take_bytes(); items.size; items = bytes_from(items, size))
    put_ucs4((Bytes){items.data, size});
}
