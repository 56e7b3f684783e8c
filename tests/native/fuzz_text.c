#include "formats/text/guess.h"
#include "formats/text/names.h"
#include "fuzz.h"

/* The input is a table. Its size chooses the options, so that any table can be a seed. */
static void fuzz(Bytes input) {
  static const int DELIMITERS[] = {GUESS, GUESS, GUESS, ',', ' '};
  static const int DECIMALS[] = {GUESS, GUESS, GUESS, GUESS, GUESS, '.', ','};
  static const Choice CHOICES[] = {
      {.position = -1}, {.position = 0}, {.name = {(const u8 *)"x", 1}}};
  size_t size = input.size;
  TextOptions options = {
      .delimiter = DELIMITERS[size % COUNT_OF(DELIMITERS)],
      .decimal = DECIMALS[size % COUNT_OF(DECIMALS)],
      .header = size % 11 < 2 ? (int)(size % 11) : GUESS,
      .comment = size % 17 ? '#' : NO_COMMENT,
      .is_comment_given = size % 19 == 0,
      .is_txt = size % 3 == 0,
      .empty_rows = size % 23 % (EMPTY_ROWS_KEPT + 1),
      .max_columns = size % 29 ? 1000 : 2,
      .choice_count = size % 13 <= COUNT_OF(CHOICES) ? size % 13 : 0,
      .choices = CHOICES,
  };
  Heading heading;
  expect(guess_heading(input, true, &options, &heading) && heading.start <= size);
  Dialect *dialect = &heading.dialect;
  dialect->max_line_bytes = UNKNOWN_SIZE;
  Buffer header = {};
  for (u32 i = 0; heading.names && i < dialect->width; i++) append_name(&header, heading.names[i]);

  Reading reading = size / 2 % (READ_UINT64 + 1);
  Tally parsed = {}, counted = {};
  u64 value_bytes = 0;
  for (Bytes rest = bytes_from(input, heading.start); rest.size;)
    value_bytes += parse_rows(&rest, dialect, &parsed, parsed.rows + 3, reading, size % 2).size;

  /* Slices rely on counting and parsing to agree on what a row is. */
  Bytes rest = bytes_from(input, heading.start);
  count_rows(&rest, dialect, &counted, UNKNOWN_SIZE);
  u64 width = dialect->pick_count ? dialect->pick_count : dialect->width;
  expect(counted.rows == parsed.rows && counted.lines == parsed.lines);
  expect(value_bytes == parsed.rows * width * (reading == READ_COMPLEX ? 16 : 8));
}
