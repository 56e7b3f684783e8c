/* Quotes text, and keeps it from being a formula. */
#include "formats/text/names.h"

#include "formats/text/numbers.h"

/* In place of a delimiter: a name is guarded in the same way whatever the table's is. */
constexpr int IN_HEADER = -1;

/* Whether an apostrophe belongs before byte `at`. A spreadsheet that expects another delimiter
 * ignores our quotes, so a cell may also start after any of those. */
static bool needs_guard(Text text, size_t at, int delimiter) {
  if (at && (!is_among(text.data[at - 1], ",;|\t\r\n") || text.data[at - 1] == delimiter))
    return false;
  Text rest = bytes_from(text, at);
  while (rest.size && is_among(*rest.data, at ? "' \"" : "' \"\t\r\n")) rest = bytes_from(rest, 1);
  if (!rest.size) return false;
  bool has_sign = is_among(*rest.data, "=+-@");
  double number;
  /* A string such as -5 is a number to a spreadsheet, and no formula. */
  if (delimiter != IN_HEADER) return has_sign && !read_double(text, '.', &number);
  return has_sign || (!at && (resembles_number(rest) || is_numeral(rest)));
}

bool is_guarded(Text cell) {
  return cell.size && *cell.data == '\'' && needs_guard(cell, 0, IN_HEADER);
}

Text name_of(Cell cell) {
  if (!cell.is_quoted && !memchr(cell.text.data, '\'', cell.text.size)) return cell.text;
  Buffer unquoted = buffer_for(cell.text.size), name = buffer_for(cell.text.size);
  for (size_t at = 0; at < cell.text.size; at++) {
    append_byte(&unquoted, cell.text.data[at]);
    at += cell.is_quoted && cell.text.data[at] == '"';
  }
  Text text = contents(&unquoted);
  for (size_t at = 0; at < text.size; at++) {
    if (text.data[at] != '\'' || !needs_guard(text, at, IN_HEADER))
      append_byte(&name, text.data[at]);
  }
  return contents(&name);
}

static bool needs_quotes(Text text, int delimiter) {
  /* Without quotes, the header f(1),f(2) would be taken for a damaged row. */
  if (delimiter == IN_HEADER && !needs_guard(text, 0, IN_HEADER) &&
      may_be_damaged_number(text, true))
    return true;
  for (size_t at = 0; at < text.size; at++) {
    u8 c = text.data[at];
    if (c == ',' || c == ';' || c == '|' || (c <= '#' && is_among(c, " #\"\t\r\n"))) return true;
  }
  /* U+FEFF would pass for a byte order mark. */
  return !text.size || starts_with(text, BYTES("\ufeff"));
}

static void append_cell(Buffer *out, Text text, int delimiter) {
  if (!needs_quotes(text, delimiter)) {
    if (needs_guard(text, 0, delimiter)) append_byte(out, '\'');
    append(out, text);
    return;
  }
  append_byte(out, '"');
  for (size_t at = 0; at < text.size; at++) {
    if (needs_guard(text, at, delimiter)) append_byte(out, '\'');
    if (text.data[at] == '"') append_byte(out, '"');
    append_byte(out, text.data[at]);
  }
  append_byte(out, '"');
}

void append_name(Buffer *out, Text name) { append_cell(out, name, IN_HEADER); }

void append_string(Buffer *out, Text text, u8 delimiter) { append_cell(out, text, delimiter); }
