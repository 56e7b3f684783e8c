/* Counts and parses the rows of a table. */
#include "formats/text/rows.h"

#include "formats/text/libraries.h"
#include "formats/text/numbers.h"
#include "formats/text/short_number.h"

#include <math.h>

typedef union {
  double real;
  u64 integer;
} Value;

[[noreturn]] void fail_at(ErrorCode code, const char *hint, u64 line, u64 column,
                          const char *format, ...) {
  Buffer message = {};
  va_list values;
  va_start(values, format);
  append_vformat(&message, format, values);
  va_end(values);
  append_byte(&message, 0);
  fail_with_hint(code, hint, "line %llu, column %llu: %s", line, column,
                 (const char *)message.data);
}

static bool fits_table(u32 cells, const Dialect *dialect) {
  return cells >= dialect->width && cells <= dialect->max_cells;
}

static bool is_empty_row(Bytes blank, const Dialect *dialect) {
  Syntax syntax = without_comments(dialect->syntax);
  if (dialect->empty_rows == EMPTY_ROWS_SKIPPED || !is_blank(blank, syntax)) return false;
  if (!blank.size) return dialect->is_csv && dialect->width == 1;
  u32 cells = count_cells(blank, syntax);
  return cells > 1 && fits_table(cells, dialect);
}

bool starts_with_marked_cell(Bytes line, int comment) {
  const u8 *end = line.data + line.size, *at = skip_padding(line.data, end, ' ');
  return end - at > 1 && at[0] == comment && at[1] != ' ';
}

void reject_marked_row(Bytes row, u64 line) {
  fail_at(ERROR_FORMAT, "use `comment: ''` for a row, or `comment: '#'`", line, 1,
          "%s may be a row or a comment", quoted(row));
}

bool is_ambiguous_comment(Bytes line, const Dialect *dialect) {
  Syntax syntax = dialect->syntax;
  const u8 *end = line.data + line.size, *at = skip_padding(line.data, end, syntax.delimiter);
  if (syntax.is_comment_given || at == end || *at != syntax.comment) return false;
  /* np.savetxt writes no header row. Among spaces, a cell that holds a space is in quotes. */
  bool may_be_cell = starts_with_marked_cell(line, syntax.comment)
                         ? dialect->is_csv || dialect->has_header_row
                         : dialect->is_csv && dialect->has_header_row;
  return may_be_cell && fits_table(count_cells(line, without_comments(syntax)), dialect);
}

bool may_be_row(Bytes blank, const Dialect *dialect) {
  return is_empty_row(blank, dialect) || is_ambiguous_comment(blank, dialect);
}

[[noreturn]] static void reject_empty_row(u64 line) {
  fail_at(ERROR_FORMAT, "use `emptyRows: 'nan'` or `emptyRows: 'skip'`", line, 1,
          "every cell is empty, so this may be a row of NaN or a gap");
}

/* Whether the blank line that was just counted is a row. */
static bool keeps_blank(Bytes blank, const Dialect *dialect, Tally *tally) {
  if (is_ambiguous_comment(blank, dialect)) reject_marked_row(blank, tally->lines);
  if (!is_empty_row(blank, dialect)) return false;
  if (dialect->empty_rows == EMPTY_ROWS_KEPT) return true;
  if (blank.size) reject_empty_row(tally->lines);
  /* Many files end in empty lines, so only a later row makes this one ambiguous. */
  if (!tally->empty_line) tally->empty_line = tally->lines;
  return false;
}

/* Removes a line, and returns it if it is a row. */
static bool next_row(Bytes *text, const Dialect *dialect, Tally *tally, Bytes *row) {
  Line line = next_line(text);
  tally->lines++;
  *row = line.text;
  if (row->size > dialect->max_line_bytes)
    check_limit("the length of a line", row->size, dialect->max_line_bytes, "lineBytes");
  if (is_blank(*row, dialect->syntax)) return keeps_blank(*row, dialect, tally);
  if (tally->empty_line) reject_empty_row(tally->empty_line);
  u32 column = line.has_quote ? find_unclosed(*row, dialect->syntax) : 0;
  for (size_t at = 0; line.has_quote && at < row->size; at++)
    tally->quote_count += row->data[at] == '"';
  if (column)
    fail_at(ERROR_FORMAT, "", tally->lines, column,
            "a quote is not closed; below the header, a cell cannot hold a line break");
  return true;
}

[[noreturn]] static void refuse_ragged(const Dialect *dialect, u64 line, Bytes row) {
  u64 count = count_cells(row, dialect->syntax), width = dialect->width;
  const char *hint = "";
  if (count > width && count <= dialect->max_cells) {
    hint = "the first rows leave the last empty, so list it in `columns` to read it";
  } else if (count < width &&
             fits_table(count_cells(row, without_comments(dialect->syntax)), dialect)) {
    hint = "if the comment mark is part of a cell, use `comment: ''`";
  } else if ((count > width || width == 2) && dialect->syntax.delimiter == ',' &&
             !dialect->is_decimal_given) {
    hint = "if commas are decimal marks, use `decimal: ','`";
  } else if (line == dialect->first_line) {
    hint = "use `skipRows` if the table starts elsewhere";
  } else if (dialect->syntax.delimiter == '\t') {
    hint = "if tabs only align the cells, use `delimiter: ' '`";
  }
  fail_at(ERROR_FORMAT, hint, line, MIN(count, width) + 1,
          "the row has %llu cell%s, and the table has %llu column%s", count, count == 1 ? "" : "s",
          width, width == 1 ? "" : "s");
}

static bool has_columns_of(Bytes row, size_t size, const Dialect *dialect) {
  for (size_t end = size - 1; end < row.size; end += size) {
    if (row.data[end] != dialect->syntax.delimiter) return false;
  }
  return true;
}

void count_rows(Bytes *text, const Dialect *dialect, Tally *tally, u64 last_row) {
  while (text->size && tally->rows < last_row) {
    Bytes row;
    if (!next_row(text, dialect, tally, &row)) continue;
    /* Or a small file could claim a vast array. */
    if (row.size + 1 < dialect->width) refuse_ragged(dialect, tally->lines, row);
    size_t size = text->data - row.data;
    if (!tally->rows) {
      tally->row_bytes = size;
      tally->column_bytes = (row.size + 1) % dialect->width ? 0 : (row.size + 1) / dialect->width;
    }
    bool lacks_only_line_end = size == row.size && tally->row_bytes - size - 1 < 2;
    bool follows_gap = tally->lines - dialect->first_line != tally->rows++;
    if (follows_gap || (size != tally->row_bytes && !lacks_only_line_end)) tally->row_bytes = 0;
    if (tally->column_bytes &&
        !(tally->row_bytes && has_columns_of(row, tally->column_bytes, dialect)))
      tally->column_bytes = 0;
  }
}

typedef struct {
  const Dialect *dialect;
  Reading reading;
  bool saturate;
  u64 line;
  u32 column;
  Buffer plain;
} Parser;

[[noreturn]] static void refuse_cell(const Parser *parser, Text text) {
  const Dialect *dialect = parser->dialect;
  const char *hint = "", *detail = "";
  if (!is_utf8(text)) {
    detail = ", nor UTF-8";
  } else if (*text.data == '(' && is_numeral(text)) {
    detail = " as the others are written: the first row has no complex number";
  } else if (!dialect->is_decimal_given && is_numeral(text)) {
    detail = " as the others are written";
    hint = DECIMAL_HINT;
  } else if (!dialect->syntax.is_comment_given && memchr(text.data + 1, '#', text.size - 1)) {
    hint = "if # starts a comment, use `comment: '#'`";
  } else if (text_is(text, "```")) {
    hint = "remove the code fence";
  } else {
    if (!is_numeral(text) && resembles_number(text))
      detail = "; a number is ASCII digits after a plain sign, and a missing one is empty or NA";
    if (parser->line == dialect->first_line)
      hint = dialect->has_header_row
                 ? "use `columns` to leave out text, or `skipRows` if this line is units or more "
                   "of the heading"
                 : "use `columns` to leave out text, or `skipRows` to start below this line";
  }
  fail_at(ERROR_FORMAT, hint, parser->line, parser->column, "%s is not a number%s", quoted(text),
          detail);
}

[[noreturn]] static void refuse_value(const Parser *parser, Text text, const char *why,
                                      const char *hint) {
  fail_at(ERROR_RANGE, hint, parser->line, parser->column, "%s %s",
          text.size ? quoted(text) : "an empty cell", why);
}

[[noreturn]] static void refuse_fraction(const Parser *parser, Text text) {
  refuse_value(parser, text, "is not an integer", "use `dtype: 'float64'`");
}

static u64 read_integer(const Parser *parser, Text text, double real) {
  if (isnan(real) && parser->saturate) return 0;
  u64 magnitude = 0;
  Wholeness wholeness = isnan(real) ? NOT_WHOLE : read_magnitude(text, &magnitude);
  if (wholeness == NOT_WHOLE) refuse_fraction(parser, text);
  bool is_negative = *text.data == '-', is_signed = parser->reading == READ_INT64;
  u64 limit = is_signed ? (u64)INT64_MAX + is_negative : is_negative ? 0 : UINT64_MAX;
  if (wholeness == WHOLE_TOO_LARGE || magnitude > limit) {
    if (!parser->saturate)
      refuse_value(parser, text, is_signed ? "does not fit int64" : "does not fit uint64",
                   "use `overflow: 'saturate'` to clamp it");
    magnitude = limit;
  }
  return is_negative ? -magnitude : magnitude;
}

static Value read_cell(Parser *parser, Text text) {
  const Dialect *dialect = parser->dialect;
  Value value = {NAN};
  if (text.size && !read_double(text, dialect->decimal, &value.real)) {
    parser->plain.size = 0;
    const char *number = number_for_word(text);
    if (!number &&
        !(dialect->is_decimal_given && is_grouped(text, dialect->decimal, &parser->plain)))
      refuse_cell(parser, text);
    text = number ? text_of(number) : contents(&parser->plain);
    (void)read_double(text, dialect->decimal, &value.real);
  }
  if (parser->reading >= READ_INT64) value.integer = read_integer(parser, text, value.real);
  if (parser->reading == READ_WHOLE && isfinite(value.real) && value.real != trunc(value.real))
    refuse_fraction(parser, text);
  if (parser->reading == READ_EXACT && fabs(value.real) >= 0x1p53 && is_inexact_integer(text))
    refuse_value(
        parser, text, "is an integer that float64 cannot hold",
        "use `dtype: 'int64'` or `dtype: 'uint64'` to keep it, or `dtype: 'float64'` to round it");
  return value;
}

static void read_complex_cell(Parser *parser, Text text, Value *parts) {
  if (read_complex(text, &parts[0].real, &parts[1].real)) return;
  parts[0] = read_cell(parser, text);
  parts[1].real = 0;
}

/* Reads any row, or says what is wrong with it. `wanted` is nullptr for every cell. */
static void parse_row(Parser *parser, Bytes row, const bool *wanted, Value *values) {
  const Dialect *dialect = parser->dialect;
  Cells cells = cells_of(row, dialect->syntax);
  Cell cell;
  u32 count = 0;
  bool has_surplus = false;
  for (; next_cell(&cells, &cell); count++) {
    parser->column = count + 1;
    if (count >= dialect->width)
      has_surplus |= cell.text.size || count >= dialect->max_cells;
    else if (wanted && !wanted[count])
      continue;
    else if (parser->reading == READ_COMPLEX)
      read_complex_cell(parser, cell.text, values + 2 * (size_t)count);
    else
      values[count] = read_cell(parser, cell.text);
  }
  if (has_surplus || count < dialect->width) refuse_ragged(dialect, parser->line, row);
}

ALWAYS_INLINE const u8 *parse_short_value(const u8 *at, const u8 *end, u8 decimal, Reading reading,
                                          Value *value) {
  ShortNumber number;
  if (end - at < SHORT_NUMBER_REACH) return nullptr;
  at = parse_short_number(at, reading < READ_WHOLE ? decimal : NO_FRACTION, &number);
  if (reading < READ_INT64) {
    value->real = (double)(i64)number.digits / number.divisor;
    value->integer |= (u64)number.is_negative << 63;
    return at;
  }
  value->integer = number.is_negative ? -number.digits : number.digits;
  return number.is_negative && reading == READ_UINT64 ? nullptr : at;
}

/* Reads a line of bare numbers without first finding its cells, and returns where its text ends.
 * Returns nullptr for any other line, which is left to parse_row. */
ALWAYS_INLINE const u8 *parse_plain_row(const u8 *at, const u8 *end, const Dialect *dialect,
                                        Reading reading, bool is_short, Value *values) {
  int delimiter = dialect->syntax.delimiter;
  u8 decimal = dialect->decimal;
  for (Value *value = values, *last = values + dialect->width - 1;; value++, at++) {
    if (at < end && *at <= ' ') at = skip_padding(at, end, delimiter);
    if (at == end) return nullptr;
    at = is_short ? parse_short_value(at, end, decimal, reading, value)
                  : parse_double(at, end, decimal, &value->real);
    if (!at) return nullptr;
    if (!is_short && fabs(value->real) >= 0x1p53 && reading == READ_EXACT) return nullptr;
    if (value == last) break;
    if (at == end || (*at != delimiter && !(*at == '\t' && delimiter == ' '))) return nullptr;
  }
  if (at < end && *at == delimiter && dialect->max_cells > dialect->width) at++;
  at = skip_padding(at, end, delimiter);
  return at == end || is_line_end(*at) ? at : nullptr;
}

Bytes parse_rows(Bytes *text, const Dialect *dialect, Tally *tally, u64 last_row, Reading reading,
                 bool saturate) {
  size_t parts = reading == READ_COMPLEX ? 2 : 1;
  size_t count = parts * (dialect->pick_count ? dialect->pick_count : dialect->width);
  size_t capacity = count + 4 * (size_t)WINDOW_BYTES / sizeof(Value);
  Value *values = scratch((u64)capacity * sizeof(Value)), *to = values;
  Value *whole_row = dialect->pick_count ? NEW_ARRAY(Value, parts * dialect->width) : nullptr;
  bool *wanted = dialect->pick_count ? NEW_ARRAY(bool, dialect->width) : nullptr;
  for (u32 i = 0; i < dialect->pick_count; i++) wanted[dialect->picks[i]] = true;

  Parser parser = {.dialect = dialect, .reading = reading, .saturate = saturate};
  const u8 *end = text->data + text->size;
  /* With a decimal comma that is also the delimiter, only quoted cells can have one. */
  bool may_be_plain = !wanted && parts == 1 && dialect->decimal != dialect->syntax.delimiter;
  bool tries_short = may_be_plain, tries_long = may_be_plain && reading < READ_WHOLE;
  while (text->size && tally->rows < last_row && count <= capacity - (to - values)) {
    const u8 *plain_end = nullptr;
    if (tries_short) plain_end = parse_plain_row(text->data, end, dialect, reading, true, to);
    if (!plain_end && tries_long) {
      plain_end = parse_plain_row(text->data, end, dialect, reading, false, to);
      /* If the first row has long numbers, so will the rest. */
      if (plain_end && to == values) tries_short = false;
    }
    if (plain_end && !tally->empty_line &&
        (u64)(plain_end - text->data) <= dialect->max_line_bytes) {
      *text = bytes_from(*text, skip_line_end(plain_end, end) - text->data);
      tally->lines++;
    } else {
      Bytes row;
      if (!next_row(text, dialect, tally, &row)) continue;
      parser.line = tally->lines;
      parse_row(&parser, row, wanted, wanted ? whole_row : to);
      for (size_t i = 0; wanted && i < count; i++)
        to[i] = whole_row[parts * dialect->picks[i / parts] + i % parts];
    }
    tally->rows++;
    to += count;
  }
  return (Bytes){(const u8 *)values, (to - values) * sizeof(Value)};
}
