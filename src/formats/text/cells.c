/* Cuts text into lines, and lines into cells. */
#include "formats/text/cells.h"

#include "base/simd.h"

Line next_line(Bytes *text) {
  const u8 *at = text->data, *end = at + text->size;
  bool has_quote = false;
  while (at < end) {
    if (end - at >= VECTOR_BYTES) {
      u8x16 bytes = load_vector(at);
      u64x2 found = (u64x2)((bytes == '\n') | (bytes == '\r') | (bytes == '"'));
      if (!(found[0] | found[1])) {
        at += VECTOR_BYTES;
        continue;
      }
      at += found[0] ? __builtin_ctzll(found[0]) / 8 : 8 + __builtin_ctzll(found[1]) / 8;
    }
    if (is_line_end(*at)) break;
    has_quote |= *at++ == '"';
  }
  Line line = {{text->data, at - text->data}, has_quote};
  *text = bytes_from(*text, skip_line_end(at, end) - text->data);
  return line;
}

/* Whether a whole cell has the form that error values take in most languages: #ZAHL!, #NOM?. */
static bool has_error_form(Bytes rest, int delimiter) {
  size_t size = 1;
  /* Capitals, and the letters of other alphabets, which take two bytes of UTF-8. */
  for (; size < rest.size; size++) {
    u8 c = rest.data[size];
    if (!(c >= 'A' && c <= 'Z') && !(c >= 0x80 && c < 0xE0) && c != '/' && c != '0') break;
  }
  if (size < 4 || size == rest.size || !is_among(rest.data[size], "!?")) return false;
  size++;
  return size == rest.size || (rest.data[size] == delimiter && delimiter != ' ');
}

/* Spreadsheets write errors such as #N/A, and old C libraries write 1.#INF. Taking those for
 * comments would drop a row, or change a value. */
static bool is_error_value(Bytes rest, int delimiter) {
  const char *word =
      "#N/A\0#DIV/0!\0#VALUE!\0#REF!\0#NAME?\0#NUM!\0#NULL!\0#SPILL!\0#CALC!\0#WERT!\0"
      "#NA\0#NV\0#N/B\0#N/D\0"
      "#\u041d/\u0414\0#INF\0#IND\0#QNAN\0#SNAN\0";
  if (*rest.data != '#') return false;
  for (size_t size; (size = strlen(word)); word += size + 1) {
    if (starts_with(rest, text_of(word)) && !(size < rest.size && is_letter(rest.data[size])))
      return true;
  }
  return has_error_form(rest, delimiter);
}

ALWAYS_INLINE bool ends_content(const u8 *at, const u8 *end, Syntax syntax) {
  return at == end ||
         (*at == syntax.comment && !is_error_value((Bytes){at, end - at}, syntax.delimiter));
}

ALWAYS_INLINE bool ends_cell(const u8 *at, const u8 *end, Syntax syntax) {
  return ends_content(at, end, syntax) || *at == syntax.delimiter ||
         (*at == '\t' && syntax.delimiter == ' ');
}

bool is_blank(Bytes line, Syntax syntax) {
  const u8 *end = line.data + line.size, *at = skip_padding(line.data, end, syntax.delimiter);
  if (ends_content(at, end, syntax)) return true;
  while (at < end && (*at == ' ' || *at == '\t' || *at == syntax.delimiter)) at++;
  return at == end || (syntax.is_comment_given && ends_content(at, end, syntax));
}

static const u8 *find_closing_quote(const u8 *at, const u8 *end) {
  for (; at < end; at++) {
    if (*at != '"') continue;
    if (at + 1 == end || at[1] != '"') break;
    at++;
  }
  return at;
}

static Bytes trimmed(const u8 *start, const u8 *end) {
  start = skip_padding(start, end, ' ');
  while (end > start && (end[-1] == ' ' || end[-1] == '\t')) end--;
  return (Bytes){start, end - start};
}

bool next_cell(Cells *cells, Cell *cell) {
  if (!cells->at) return false;
  Syntax syntax = cells->syntax;
  const u8 *end = cells->end, *start = skip_padding(cells->at, end, syntax.delimiter), *at = start;
  if (syntax.delimiter == ' ' && ends_content(at, end, syntax)) {
    /* After a tab, the mark may start a cell of a tab-delimited table. */
    if (at == end || syntax.is_comment_given || !cells->follows_cell || at[-1] != '\t')
      return false;
  }
  if (!syntax.is_comment_given) syntax = without_comments(syntax);
  cells->follows_cell = true;

  const u8 *closing = at < end && *at == '"' ? find_closing_quote(at + 1, end) : nullptr;
  if (closing) at = closing + (closing < end);
  while (!ends_cell(at, end, syntax)) at++;
  *cell = (Cell){trimmed(start, at), false, closing == end};
  if (closing && closing + 1 == start + cell->text.size)
    *cell = (Cell){trimmed(start + 1, closing), true, false};
  cells->at = ends_content(at, end, syntax) ? nullptr : at + 1;
  return true;
}

u32 count_cells(Bytes line, Syntax syntax) {
  Cells cells = cells_of(line, syntax);
  u32 count = 0;
  for (Cell cell; next_cell(&cells, &cell);) count++;
  return count;
}

u32 find_unclosed(Bytes line, Syntax syntax) {
  Cells cells = cells_of(line, syntax);
  Cell cell;
  for (u32 column = 1; next_cell(&cells, &cell); column++) {
    if (cell.is_unclosed) return column;
  }
  return 0;
}
