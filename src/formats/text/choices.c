/* Finds the columns that a caller asks for. */
#include "formats/text/choices.h"

#include "base/sort.h"

constexpr int MAX_LISTED = 8;

static u32 find_position(i64 position, i64 width) {
  if (position < -width || position >= width)
    fail(ERROR_RANGE, "there is no column %lld; the table has %lld", position, width);
  return (u32)(position < 0 ? position + width : position);
}

[[noreturn]] static void refuse_name(Text name, const Text *names, u32 width) {
  Buffer list = {};
  for (u32 i = 0; i < MIN(width, MAX_LISTED); i++)
    append_format(&list, i ? ", %s" : "%s", quoted(names[i]));
  append(&list, width > MAX_LISTED ? BYTES(", ...\0") : BYTES("\0"));
  fail(ERROR_ARGUMENT, "there is no column %s; the header has %s", quoted(name),
       (const char *)list.data);
}

/* `order` points to the names in sorted order. */
static u32 find_name(Text name, const Text *names, const void **order, u32 width) {
  u32 low = 0;
  for (u32 high = width; low < high;) {
    u32 middle = low + (high - low) / 2;
    if (text_is_before(order[middle], &name))
      low = middle + 1;
    else
      high = middle;
  }
  if (low == width || text_is_before(&name, order[low])) refuse_name(name, names, width);
  if (low + 1 < width && !text_is_before(&name, order[low + 1]))
    fail_with_hint(ERROR_ARGUMENT, "give `columns` by position", "two columns are called %s",
                   quoted(name));
  return (const Text *)order[low] - names;
}

u32 *find_columns(const Choice *choices, u32 count, const Text *names, u32 width) {
  u32 *positions = NEW_ARRAY(u32, count);
  const void **order = nullptr;
  for (u32 i = 0; i < count; i++) {
    Text name = choices[i].name;
    if (!name.data) {
      positions[i] = find_position(choices[i].position, width);
      continue;
    }
    if (!names)
      fail_with_hint(ERROR_ARGUMENT, "give `columns` by position",
                     "the table has no header, and so no column %s", quoted(name));
    if (!order) order = sorted(names, width, sizeof *names, text_is_before);
    positions[i] = find_name(name, names, order, width);
  }
  return positions;
}
