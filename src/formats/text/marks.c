/* Guesses the delimiter and the decimal mark. */
#include "formats/text/marks.h"

#include "formats/text/numbers.h"

constexpr int MAX_SCORED = 100;

/* How well a delimiter fits. Each member counts only between equals in those before it. */
typedef struct {
  u64 clean_lines; /* that hold nothing but numbers */
  u64 numbers;     /* in those, if there are any, since a title may have numbers too */
  u64 line_count; /* since a cell that starts with the comment mark may pass for an indented comment
                   */
  bool is_rectangular; /* every line has the same cells, two or more, and not only by indentation */
  i64 tidiness;
} Fit;

/* A bare 1,5 or 1 234 is two cells, unless an option says otherwise. */
static bool is_pair(const Sample *sample, const TextOptions *options) {
  Bytes text = sample->text;
  if (sample->cells > 1 || sample->ends_with_quotes || options->decimal == ',') return false;
  Cells words = cells_of(text, get_syntax(' ', options));
  Cell word;
  return next_cell(&words, &word) &&
         (memchr(word.text.data, ',', word.text.size) || next_cell(&words, &word));
}

/* Counts the comments that could be rows like `row`, as #1,2 could be. */
static u32 count_marked_rows(Bytes head, const Sample *row, const TextOptions *options) {
  if (options->is_comment_given || row->syntax.delimiter == ' ' || row->cells < 2) return 0;
  TextOptions uncommented = *options;
  uncommented.comment = NO_COMMENT;
  Samples lines = take_samples(head, row->syntax.delimiter, &uncommented, MAX_SCORED);
  u32 count = 0;
  for (const Sample *line = lines.at; line < lines.at + lines.count; line++)
    count += *line->text.data == options->comment && line->numbers && line->cells == row->cells;
  return count;
}

static Fit fit_of(Bytes head, int delimiter, const TextOptions *options) {
  Samples samples = take_samples(head, delimiter, options, MAX_SCORED);
  Fit fit = {};
  u64 clean_numbers = 0;
  bool splits = false, splits_quotes = false, is_ragged = false, is_indented = true;
  for (const Sample *sample = samples.at; sample < samples.at + samples.count; sample++) {
    /* A header may have numbers within its quotes. */
    bool is_miscut = is_pair(sample, options) || (sample == samples.at && sample->has_stray_quote);
    u32 numbers = is_miscut ? 0 : sample->numbers;
    if (numbers && numbers == count_values(sample)) {
      fit.clean_lines++;
      clean_numbers += numbers;
    }
    fit.numbers += numbers;
    fit.tidiness -= count_values(sample) - numbers;
    splits |= sample->cells > 1;
    is_ragged |= sample->cells != samples.at->cells;
    is_indented &= *sample->text.data == delimiter;
    splits_quotes |= sample->has_stray_quote;
  }
  fit.is_rectangular = splits && !is_ragged && !is_indented;
  if (fit.numbers)
    fit.line_count = samples.count + count_marked_rows(head, samples.at, options);
  else if (splits_quotes)
    fit = (Fit){.tidiness = -1};
  else
    fit.tidiness = splits;
  if (fit.clean_lines) fit.numbers = clean_numbers;
  return fit;
}

static bool is_better(Fit a, Fit b) {
  if (a.clean_lines != b.clean_lines) return a.clean_lines > b.clean_lines;
  if (a.numbers != b.numbers) return a.numbers > b.numbers;
  if (a.line_count != b.line_count) return a.line_count > b.line_count;
  return a.is_rectangular != b.is_rectangular ? a.is_rectangular : a.tidiness > b.tidiness;
}

int guess_delimiter(Bytes head, const TextOptions *options) {
  bool has_decimal_comma = options->decimal == ',';
  int best = 0;
  Fit best_fit = {};
  for (const char *at = has_decimal_comma ? ";\t| ," : ",;\t| "; *at; at++) {
    if (*at == options->comment || (best && !memchr(head.data, *at, head.size))) continue;
    Fit fit = fit_of(head, *at, options);
    /* Cutting at decimal commas always gives more numbers, so that is no sign. */
    if (*at == ',' && has_decimal_comma && best_fit.numbers &&
        fit.clean_lines <= best_fit.clean_lines)
      continue;
    /* Neither is cutting the labels of a tab-delimited table, such as "Day 1", at their spaces. */
    if (*at == ' ' && best == '\t' && best_fit.is_rectangular &&
        fit.clean_lines <= best_fit.clean_lines)
      continue;
    if (best && !is_better(fit, best_fit)) continue;
    best = (u8)*at;
    best_fit = fit;
  }
  return best;
}

static bool has_decimal_mark(Text text, u8 mark) {
  double value;
  return memchr(text.data, mark, text.size) && read_double(text, mark, &value) && is_numeral(text);
}

typedef struct {
  Text text;
  u64 line, column;
} Doubt;

/* One cell such as 1,5 or 0,125 shows a decimal comma, and 1,234 shows nothing. Neither does 1.234
 * between semicolons, which go with the languages that separate thousands by points. */
u8 guess_decimal(Samples rows, const bool *is_skipped, const Dialect *dialect) {
  bool is_point_settled = dialect->syntax.delimiter != ';';
  Doubt comma = {}, point = {};
  for (const Sample *row = rows.at; row < rows.at + rows.count; row++) {
    if (is_point_settled && !memchr(row->text.data, ',', row->text.size)) continue;
    Cells cells = cells_of(row->text, dialect->syntax);
    Cell cell;
    for (u32 i = 0; i < dialect->width && next_cell(&cells, &cell); i++) {
      if (is_skipped[i]) continue;
      Doubt here = {cell.text, row->line, i + 1ULL};
      if (has_decimal_mark(cell.text, ',')) {
        if (!is_grouped(cell.text, '.', nullptr)) return ',';
        if (!comma.line) comma = here;
      } else if (!is_point_settled && has_decimal_mark(cell.text, '.')) {
        is_point_settled = !is_grouped(cell.text, ',', nullptr);
        if (!point.line) point = here;
      }
    }
  }
  Doubt doubt = comma.line || is_point_settled ? comma : point;
  if (!doubt.line) return '.';
  fail_at(ERROR_FORMAT, DECIMAL_HINT, doubt.line, doubt.column, "%s is ambiguous",
          quoted(doubt.text));
}

/* Lines such as 1,5 are two columns, unless something suggests one column with decimal commas: a
 * line above them that could name it, or a zero that no integer would start with. */
void check_comma_pairs(Samples rows, bool may_have_name) {
  const Sample *doubt = may_have_name && rows.count ? rows.at : nullptr;
  for (const Sample *row = rows.at; row < rows.at + rows.count; row++) {
    double value;
    if (!read_double(row->text, ',', &value)) return;
    const u8 *comma = memchr(row->text.data, ',', row->text.size);
    bool has_zero = comma && row->text.data + row->text.size - comma > 2 && comma[1] == '0' &&
                    is_digit(comma[2]);
    if (has_zero && !doubt) doubt = row;
  }
  if (doubt)
    fail_at(ERROR_FORMAT, "use `delimiter: ','` for two columns, or `decimal: ','` for one",
            doubt->line, 1, "%s is ambiguous", quoted(doubt->text));
}
