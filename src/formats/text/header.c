/* A first line of names is a header, one of numbers is a row, and any other needs the option
 * `header`. So does 0,1,2 in CSV, which are the names that pandas gives columns by default. */
#include "formats/text/header.h"

#include "formats/text/names.h"
#include "formats/text/numbers.h"

static bool is_value(Text cell) { return is_numeral(cell) || number_for_word(cell); }

/* Whether a cell of the first line may be a damaged number. "Day 1" is a name only with a row and
 * another column to compare it with. */
static bool is_damaged_cell(Cell cell, Samples lines) {
  bool splits_at_spaces = lines.count == 1 || lines.at->filled == 1;
  return !cell.is_quoted && !is_guarded(cell.text) &&
         may_be_damaged_number(cell.text, splits_at_spaces);
}

bool has_name_above_number(Samples lines) {
  const Sample *first = lines.at;
  bool *is_name = NEW_ARRAY(bool, first->filled);
  bool has_only_words = first->words == count_values(first);
  Cells cells = cells_of(first->text, first->syntax);
  Cell cell;
  for (u32 i = 0; i < first->filled && next_cell(&cells, &cell); i++) {
    is_name[i] =
        (has_only_words ? cell.text.size > 0 : is_word(cell.text)) && !is_damaged_cell(cell, lines);
  }
  for (const Sample *row = first + 1; row < first + lines.count; row++) {
    cells = cells_of(row->text, row->syntax);
    for (u32 i = 0; i < first->filled && next_cell(&cells, &cell); i++) {
      if (is_name[i] && is_value(cell.text)) return true;
    }
  }
  return false;
}

/* Whether the cells are exactly 0 to n - 1, perhaps after empty ones above pandas' index. */
static bool is_numbered(const Sample *line) {
  Cells cells = cells_of(line->text, line->syntax);
  Cell cell;
  u64 count = 0;
  for (u32 i = 0; i < line->filled && next_cell(&cells, &cell); i++) {
    if (!cell.text.size && !count) continue;
    u64 number;
    bool is_padded = cell.text.size > 1 && *cell.text.data == '0';
    if (is_padded || !next_decimal(&cell.text, &number) || cell.text.size || number != count++)
      return false;
  }
  return true;
}

/* Finds the first damaged cell of the first line, and returns its position from 1, or 0. */
static u32 find_damaged_cell(Samples lines, Cell *cell) {
  Cells cells = cells_of(lines.at->text, lines.at->syntax);
  for (u32 column = 1; next_cell(&cells, cell); column++) {
    if (is_damaged_cell(*cell, lines)) return column;
  }
  return 0;
}

/* Finds the first cell that no row of numbers could have, and returns its position from 1. */
static u32 find_text_cell(const Sample *line, Cell *cell) {
  Cells cells = cells_of(line->text, line->syntax);
  u32 column = 1;
  while (next_cell(&cells, cell) && (!cell->text.size || is_value(cell->text))) column++;
  return column;
}

bool guess_is_header(Samples lines, const TextOptions *options) {
  const char *hint = "use `header: true` for names, or `header: false` for a row";
  const Sample *first = lines.at;
  if (first->numbers == count_values(first)) {
    if (!first->numbers || !is_numbered(first) || !is_csv(first->syntax, first->cells, options))
      return false;
    fail_at(ERROR_FORMAT, hint, first->line, 1, "%s may be pandas' column numbers or a row",
            quoted(first->text));
  }
  bool has_words = first->words && !first->numbers;
  if (has_words && has_name_above_number(lines)) return true;
  bool may_be_names =
      has_words && (lines.count == 1 || first->words >= MAX(first->filled, first[1].filled));
  Cell cell;
  u32 column = may_be_names ? find_damaged_cell(lines, &cell) : find_text_cell(first, &cell);
  if (!column) return true;
  fail_at(ERROR_FORMAT, hint, first->line, column,
          "%s is not a number, and its line may be the columns' names or a row", quoted(cell.text));
}
