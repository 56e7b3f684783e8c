/* Tables as text, for js/formats/text/wasm.js. Text that is read comes in whole lines. */
#include "base/message.h"
#include "formats/text/guess.h"
#include "formats/text/names.h"
#include "formats/text/write.h"

/* Puts the size of the byte order mark, if there is one. */
ENTRY(check_encoding) {
  Bytes start = take_bytes();
  if (starts_with(start, BYTES("\xff\xfe")) || starts_with(start, BYTES("\xfe\xff")))
    fail_with_hint(ERROR_UNSUPPORTED, "save it as UTF-8", "the text is UTF-16 or UTF-32");
  if (memchr(start.data, 0, start.size))
    fail(ERROR_FORMAT, "this has NUL bytes, so it is binary data or UTF-16; a table must be UTF-8");
  put_size(starts_with(start, BYTES("\ufeff")) ? 3 : 0);
}

/* Puts how many bytes and lines it skipped. */
ENTRY(skip_lines) {
  Bytes text = take_bytes(), rest = text;
  u64 count = 0;
  for (u64 wanted = take_size(); count < wanted && rest.size; count++) next_line(&rest);
  put_size(text.size - rest.size);
  put_size(count);
}

static void put_dialect(const Dialect *dialect) {
  const u64 words[] = {dialect->syntax.delimiter, dialect->syntax.comment,
                       dialect->decimal,          dialect->is_decimal_given,
                       dialect->has_header_row,   dialect->width,
                       dialect->max_cells,        dialect->first_line,
                       dialect->empty_rows,       dialect->syntax.is_comment_given,
                       dialect->is_csv,           dialect->pick_count};
  put_size(COUNT_OF(words) + dialect->pick_count);
  for (size_t i = 0; i < COUNT_OF(words); i++) put_size(words[i]);
  for (u32 i = 0; i < dialect->pick_count; i++) put_size(dialect->picks[i]);
}

/* Takes what put_dialect put, then the limit of a line's length. */
static Dialect take_dialect() {
  Dialect dialect;
  take_size();
  dialect.syntax.delimiter = (int)take_number();
  dialect.syntax.comment = (int)take_number();
  dialect.decimal = take_size();
  dialect.is_decimal_given = take_flag();
  dialect.has_header_row = take_flag();
  dialect.width = take_size();
  dialect.max_cells = take_size();
  dialect.first_line = take_size();
  dialect.empty_rows = take_size();
  dialect.syntax.is_comment_given = take_flag();
  dialect.is_csv = take_flag();
  dialect.pick_count = take_size();
  dialect.picks = NEW_ARRAY(u32, dialect.pick_count);
  for (u32 i = 0; i < dialect.pick_count; i++) dialect.picks[i] = take_size();
  dialect.max_line_bytes = take_size();
  return dialect;
}

static TextOptions take_options() {
  TextOptions options;
  options.delimiter = (int)take_number();
  options.decimal = (int)take_number();
  options.header = (int)take_number();
  options.comment = (int)take_number();
  options.is_comment_given = take_flag();
  options.is_txt = take_flag();
  options.empty_rows = take_size();
  options.skipped_lines = take_size();
  options.max_columns = take_size();
  options.choice_count = take_size();
  Choice *choices = NEW_ARRAY(Choice, options.choice_count);
  for (u32 i = 0; i < options.choice_count; i++) {
    if (take_flag())
      choices[i].name = take_text();
    else
      choices[i].position = (i64)take_number();
  }
  options.choices = choices;
  return options;
}

/* Puts nothing if it needs more of the text. */
ENTRY(guess) {
  Bytes head = take_bytes();
  bool is_whole = take_flag();
  TextOptions options = take_options();
  Heading heading;
  if (!guess_heading(head, is_whole, &options, &heading)) return;
  const Dialect *dialect = &heading.dialect;
  put_dialect(dialect);
  put_size(heading.start);
  put_size(dialect->first_line);
  put_number(heading.is_complex);
  put_size(dialect->syntax.delimiter);
  put_size(dialect->decimal);
  put_size(dialect->width);
  put_size(dialect->pick_count);
  for (u32 i = 0; i < dialect->pick_count; i++) put_size(dialect->picks[i]);
  u32 text_count = 0;
  for (u32 i = 0; heading.is_text && i < dialect->width; i++) text_count += heading.is_text[i];
  put_size(text_count);
  for (u32 i = 0; text_count && i < dialect->width; i++) {
    if (heading.is_text[i]) put_size(i);
  }
  for (u32 i = 0; heading.names && i < dialect->width; i++) put_text(heading.names[i]);
}

static Tally take_tally() {
  u64 rows = take_size(), lines = take_size(), row_bytes = take_size();
  u64 column_bytes = take_size(), quote_count = take_size();
  return (Tally){rows, lines, row_bytes, column_bytes, quote_count, take_size()};
}

/* Counts rows, or parses them if it is given a reading other than -1. */
ENTRY(read_rows) {
  Bytes text = take_bytes(), rest = text, values = BYTES("");
  Dialect dialect = take_dialect();
  Tally tally = take_tally();
  u64 last_row = take_size();
  int reading = (int)take_number();
  if (reading < 0)
    count_rows(&rest, &dialect, &tally, last_row);
  else
    values = parse_rows(&rest, &dialect, &tally, last_row, reading, take_flag());
  put_size(text.size - rest.size);
  put_size(tally.rows);
  put_size(tally.lines);
  put_size(tally.row_bytes);
  put_size(tally.column_bytes);
  put_size(tally.quote_count);
  put_size(tally.empty_line);
  put_bytes(values);
}

ENTRY(format_header) {
  Buffer header = {};
  u8 delimiter = take_size();
  for (u64 count = take_size(); count > 0; count--) {
    append_name(&header, take_text());
    append_byte(&header, count > 1 ? delimiter : '\n');
  }
  put_bytes(contents(&header));
}

ENTRY(format_cells) {
  Sheet sheet;
  sheet.delimiter = take_size();
  sheet.keeps_points = take_flag();
  sheet.may_seem_header = take_flag();
  sheet.is_csv = take_flag();
  sheet.width = take_size();
  u64 written = take_size(), turns = take_size();
  sheet.row = written / sheet.width;
  sheet.column = written % sheet.width;
  u32 count = take_size();
  Run *runs = NEW_ARRAY(Run, count);
  for (Run *run = runs; run < runs + count; run++) {
    run->dtype = take_dtype();
    run->count = take_size();
    run->items = take_bytes().data;
  }
  put_bytes(format_cells(&sheet, runs, count, turns));
}
