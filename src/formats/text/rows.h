/* Counts and parses the rows of a table. A row is a line that is not blank, or a blank
 * one that the dialect keeps.
 * Each function takes whole lines, and removes those that it has dealt with. */
#pragma once

#include "formats/text/cells.h"

/* What to make of a line of bare delimiters, which pandas writes for a row of NaN and spreadsheets
 * write for an empty row. In the order of EMPTY_ROWS in js/formats/text/wasm.js. */
typedef enum {
  EMPTY_ROWS_DOUBTED, /* an error */
  EMPTY_ROWS_SKIPPED,
  EMPTY_ROWS_KEPT,
} EmptyRows;

/* What is known of a table before its rows are read. */
typedef struct {
  Syntax syntax;
  u8 decimal;
  bool is_decimal_given; /* and so the other mark can only separate thousands */
  bool has_header_row;   /* a header other than np.savetxt's comment */
  bool is_csv;           /* see is_csv() in options.h */
  EmptyRows empty_rows;
  u32 width;
  u32 max_cells;  /* more than `width` if rows end with delimiters */
  u64 first_line; /* of the first row, counted from 1 */
  u64 max_line_bytes;
  u32 pick_count; /* 0 to read every column */
  u32 *picks;
} Dialect;

/* How far reading has got. */
typedef struct {
  u64 rows, lines;
  /* What every row so far takes up, separators included, or 0. Only counting keeps these. */
  u64 row_bytes, column_bytes;
  u64 quote_count; /* odd if reading began within a quoted cell */
  u64 empty_line;  /* the number of an empty line that is ambiguous if a row follows, or 0 */
} Tally;

/* A value takes 8 bytes, and a complex one 16. In the order of READINGS in js/formats/text/wasm.js.
 */
typedef enum {
  READ_EXACT,   /* float64; an integer that it would round is an error */
  READ_ROUNDED, /* float64 */
  READ_WHOLE,   /* float64, for a cast to a narrow integer; a fraction is an error */
  READ_COMPLEX,
  READ_INT64,
  READ_UINT64,
} Reading;

#define DECIMAL_HINT                                                                          \
  "use `decimal: '.'` or `decimal: ','` to say which is the decimal mark, and the other may " \
  "separate thousands"

/* Whether a blank line could be a row all the same, and so must not be passed over unseen. */
bool may_be_row(Bytes blank, const Dialect *dialect);

/* Whether a line starts with the comment mark, but not as np.savetxt's `# note` does. */
bool starts_with_marked_cell(Bytes line, int comment);
/* Whether a comment line could be a row of the table, and so needs the option `comment`. */
bool is_ambiguous_comment(Bytes line, const Dialect *dialect);
[[noreturn]] void reject_marked_row(Bytes row, u64 line);

/* Both stop when the tally reaches `last_row` rows. Parsing also stops when its output is large. */
void count_rows(Bytes *text, const Dialect *dialect, Tally *tally, u64 last_row);
Bytes parse_rows(Bytes *text, const Dialect *dialect, Tally *tally, u64 last_row, Reading reading,
                 bool saturate);

/* Like fail_with_hint(), for a place in the text. `hint` may be empty. */
[[noreturn]] void fail_at(ErrorCode code, const char *hint, u64 line, u64 column,
                          const char *format, ...) __attribute__((format(printf, 5, 6)));
