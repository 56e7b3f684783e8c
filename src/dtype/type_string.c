/* The spellings of a type that numpy.dtype() accepts, and those that ml_dtypes saves. */
#include "dtype/dtype.h"

/* Pairs of a spelling and its meaning. C's integer types are as on 64-bit Linux and macOS. */
static const char ALIASES[] =
    "?\0b1\0b\0i1\0B\0u1\0h\0i2\0H\0u2\0i\0i4\0I\0u4\0l\0i8\0L\0u8\0q\0i8\0Q\0u8\0e\0f2\0f\0f4\0"
    "d\0f8\0g\0f16\0F\0c8\0D\0c16\0G\0c32\0c\0S1\0O\0O8\0O4\0O8\0M\0M8\0m\0m8\0byte\0i1\0"
    "ubyte\0u1\0short\0i2\0ushort\0u2\0intc\0i4\0uintc\0u4\0int\0i8\0uint\0u8\0long\0i8\0"
    "ulong\0u8\0half\0f2\0single\0f4\0double\0f8\0float\0f8\0complex\0c16\0longdouble\0f16\0";

/* Reads a letter and a size, such as f4 or U12. */
static bool parse_code(Text text, bool has_byte_order, Dtype *dtype) {
  if (!text.size || !*text.data) return false;
  int letter = *text.data == 'a' ? 'S' : *text.data;
  u64 size = 0;
  text = bytes_from(text, 1);
  next_decimal(&text, &size);
  if (text.size || size > MAX_ITEM_SIZE / (letter == 'U' ? 4 : 1)) return false;

  /* NumPy writes true void as |V2. Other one-byte types share <V1, so that stays void. */
  bool is_bfloat16 = letter == 'V' && size == 2 && has_byte_order;
  for (Type type = 0; type < TYPE_COUNT; type++) {
    const TypeInfo *info = &TYPE_INFO[type];
    if (info->letter != letter || (info->bits && info->bits != size * 8)) continue;
    if (letter == 'V' && info->bits && !is_bfloat16) continue;
    *dtype = simple_dtype(type);
    dtype->item_size = letter == 'U' ? size * 4 : size;
    return true;
  }
  return false;
}

static bool parse_name(Text text, bool has_byte_order, Dtype *dtype) {
  if (parse_code(text, has_byte_order, dtype)) return true;
  for (Type type = 0; type < TYPE_COUNT; type++) {
    *dtype = simple_dtype(type);
    if (TYPE_INFO[type].bits && text_is(text, TYPE_INFO[type].name)) return true;
  }
  for (const char *alias = ALIASES; *alias; alias = word_at(alias, 2))
    if (text_is(text, alias)) return parse_code(text_of(word_at(alias, 1)), false, dtype);
  return false;
}

static bool parse_time_unit(Text text, Dtype *dtype) {
  if (dtype->type != TYPE_DATETIME && dtype->type != TYPE_TIMEDELTA) return false;
  if (!skip_prefix(&text, "[") || !text.size || text.data[text.size - 1] != ']') return false;
  text.size--;
  u64 multiple = 0;
  if (!next_decimal(&text, &multiple)) multiple = 1;
  int unit = find_word(text, TIME_UNITS);
  dtype->unit = unit;
  dtype->multiple = unit == UNIT_GENERIC ? 1 : multiple;
  return unit >= 0 && multiple > 0 && multiple <= MAX_ITEM_SIZE;
}

Dtype parse_type_string(Text text) {
  Text rest = text;
  bool big_endian = skip_prefix(&rest, ">");
  bool has_byte_order = big_endian || skip_prefix(&rest, "<");
  if (!has_byte_order && !skip_prefix(&rest, "|")) skip_prefix(&rest, "=");

  Text name = {rest.data, 0};
  while (name.size < rest.size && rest.data[name.size] != '[') name.size++;
  Text unit = bytes_from(rest, name.size);

  Dtype dtype;
  if (!parse_name(name, has_byte_order, &dtype) || (unit.size && !parse_time_unit(unit, &dtype)))
    fail(ERROR_UNSUPPORTED, "unknown dtype %s", quoted(text));
  set_big_endian(&dtype, big_endian);
  return dtype;
}
