/* Cuts text into lines, and lines into cells. */
#pragma once

#include "base/text.h"

constexpr int NO_COMMENT = 256;

typedef struct {
  int delimiter; /* ' ' is any run of spaces and tabs */
  int comment;
  bool is_comment_given; /* if not, a comment starts only a line or, among spaces, a cell */
} Syntax;

static inline Syntax without_comments(Syntax syntax) {
  return (Syntax){syntax.delimiter, NO_COMMENT, false};
}

static inline bool is_line_end(int c) { return c == '\n' || c == '\r'; }
static inline bool is_letter(int c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static inline bool is_among(int c, const char *characters) { return c && strchr(characters, c); }

/* Skips the spaces, and the tabs that separate nothing. */
ALWAYS_INLINE const u8 *skip_padding(const u8 *at, const u8 *end, int delimiter) {
  while (at < end && (*at == ' ' || (*at == '\t' && delimiter != '\t'))) at++;
  return at;
}

/* Skips the LF, CRLF or CR at `at`. */
ALWAYS_INLINE const u8 *skip_line_end(const u8 *at, const u8 *end) {
  return at == end ? at : at + (*at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1);
}

typedef struct {
  Bytes text; /* without its line end */
  bool has_quote;
} Line;

/* Removes the first line from `text`. */
Line next_line(Bytes *text);

/* Whether a line holds nothing but padding, delimiters and a comment. */
bool is_blank(Bytes line, Syntax syntax);

typedef struct {
  Bytes text; /* without padding and enclosing quotes; inner quotes are still doubled */
  bool is_quoted, is_unclosed;
} Cell;

typedef struct {
  const u8 *at, *end; /* `at` is nullptr after the last cell */
  Syntax syntax;
  bool follows_cell;
} Cells;

static inline Cells cells_of(Bytes line, Syntax syntax) {
  return (Cells){line.data, line.data + line.size, syntax, false};
}

bool next_cell(Cells *cells, Cell *cell);
u32 count_cells(Bytes line, Syntax syntax);

/* The position of the cell whose quotes the line leaves open, counted from 1; or 0. */
u32 find_unclosed(Bytes line, Syntax syntax);
