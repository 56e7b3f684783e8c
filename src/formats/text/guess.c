/* Finds a table's header, width and first row. Only a title or a header is kept from the row
 * parser. A line that may be either that or a row is an error. */
#include "formats/text/guess.h"

#include "formats/text/header.h"
#include "formats/text/marks.h"
#include "formats/text/names.h"
#include "formats/text/numbers.h"
#include "formats/text/title.h"

constexpr int MAX_SAMPLED = 1000;

/* The line that shows best what a row is like: the first with only numbers, or with the most. */
static const Sample *find_model(Samples samples) {
  const Sample *model = samples.at;
  for (const Sample *sample = samples.at; sample < samples.at + samples.count; sample++) {
    if (sample->numbers && sample->numbers == count_values(sample)) return sample;
    if (sample->numbers > model->numbers) model = sample;
  }
  return model->numbers ? model : &samples.at[samples.count - 1];
}

static void read_names(const Sample *header, Heading *heading) {
  Cells cells = cells_of(header->text, header->syntax);
  heading->names = NEW_ARRAY(Text, heading->dialect.width);
  Cell cell;
  for (u32 i = 0; i < heading->dialect.width && next_cell(&cells, &cell); i++) {
    if (cell.is_unclosed)
      fail_at(ERROR_FORMAT, "", header->line, i + 1ULL, "a quote is not closed");
    if (!is_utf8(cell.text))
      fail_at(ERROR_FORMAT, "save the file as UTF-8", header->line, i + 1ULL,
              "the name %s is not UTF-8", quoted(cell.text));
    heading->names[i] = name_of(cell);
  }
}

/* A last column with neither a name nor a value comes from a delimiter at the end of each line,
 * unless it is asked for. */
static void measure_width(Samples rows, const Sample *header, const Sample *model,
                          const TextOptions *options, Dialect *dialect) {
  const Sample *first = header ? header : rows.at;
  dialect->max_cells = MAX(first->cells, spans(first, model) ? model->cells : 0);
  dialect->width = MAX(1, first->ends_with_quotes ? first->cells : first->filled);
  for (const Sample *row = rows.at; row < rows.at + rows.count; row++)
    dialect->width = MAX(dialect->width, MIN(row->filled, first->cells));
  for (u32 i = 0; i < options->choice_count; i++) {
    i64 position = options->choices[i].position;
    if (position >= dialect->width && position < first->cells) dialect->width = position + 1;
  }
}

/* np.savetxt writes its header as a comment. Returns the one just above the first row, if it has a
 * name for each column; or nullptr. */
static const Sample *find_commented_header(Bytes head, const Sample *row, int header_option,
                                           const TextOptions *options) {
  if (header_option == false || (row->words && !row->numbers)) return nullptr;
  Text text = BYTES("");
  for (Bytes rest = {head.data, row->text.data - head.data}; rest.size;)
    text = next_line(&rest).text;
  if (!text.size || *text.data != row->syntax.comment) return nullptr;
  Sample *header = NEW(Sample);
  /* Above one column, several words are more likely a remark than a name. */
  int delimiter = row->cells == 1 && header_option == GUESS ? ' ' : row->syntax.delimiter;
  /* header="x,y" often goes with the default delimiter, a space. */
  if (delimiter == ' ' && memchr(text.data, ',', text.size)) delimiter = ',';
  /* In #,x the mark is the first name. */
  bool is_mark_name = text.size > 1 && text.data[1] == delimiter && delimiter != ' ';
  *header = (Sample){.text = bytes_from(text, !is_mark_name), .line = row->line - 1};
  classify(header, (Syntax){delimiter, NO_COMMENT, false}, options->max_columns);
  bool has_names = (!header->numbers && header->words >= MAX(1, header->lookalikes)) ||
                   (header_option == true && starts_with_marked_cell(text, row->syntax.comment));
  bool is_valid = is_utf8(header->text) && !find_unclosed(header->text, header->syntax);
  return has_names && is_valid && header->cells == row->cells ? header : nullptr;
}

/* Returns the header, or nullptr, and removes all that precedes the rows from `samples`. */
static const Sample *take_header(Bytes head, Samples *samples, const Sample *model,
                                 int header_option, const TextOptions *options) {
  const Sample *header = find_commented_header(head, samples->at, header_option, options);
  if (header) return header;
  header = find_first_line(*samples, model, header_option);
  *samples = get_samples_from(*samples, header);
  if (!(header_option == GUESS ? guess_is_header(*samples, options) : header_option))
    return nullptr;
  *samples = get_samples_from(*samples, header + 1);
  return header;
}

static bool *find_text_columns(Samples rows, u32 width) {
  bool *is_text = NEW_ARRAY(bool, width);
  for (const Sample *row = rows.at; row < rows.at + rows.count; row++) {
    if (row->numbers == count_values(row)) continue;
    Cells cells = cells_of(row->text, row->syntax);
    Cell cell;
    for (u32 i = 0; i < width && next_cell(&cells, &cell); i++) {
      is_text[i] =
          is_text[i] || (cell.text.size && !is_numeral(cell.text) && !number_for_word(cell.text));
    }
  }
  return is_text;
}

static bool has_complex_cell(const Sample *row, const bool *is_skipped, u32 width) {
  Cells cells = cells_of(row->text, row->syntax);
  Cell cell;
  for (u32 i = 0; i < width && next_cell(&cells, &cell); i++) {
    double part;
    if (!is_skipped[i] && read_complex(cell.text, &part, &part)) return true;
  }
  return false;
}

/* Samples leave out blank lines. Starts the rows sooner if one of those above the first sampled row
 * may be a row too. `line` is the number of the first line of `head`. */
static void include_blank_rows(Bytes head, u64 line, const Sample *header, Heading *heading) {
  const u8 *from = header ? header->text.data + header->text.size : head.data;
  for (Bytes rest = {head.data, heading->start}; rest.size; line++) {
    Bytes text = next_line(&rest).text;
    /* Empty lines at the top of a file are no rows. */
    if (text.data < from || (!header && !text.size) || !may_be_row(text, &heading->dialect))
      continue;
    heading->start = text.data - head.data;
    heading->dialect.first_line = line;
    return;
  }
}

/* A line such as #,name or #1,2 above the table's first line may be the true first line. */
static void check_comments_above(Bytes head, u64 line, const Sample *first,
                                 const Dialect *dialect) {
  for (Bytes rest = head; line < first->line; line++) {
    Bytes text = next_line(&rest).text;
    if (starts_with_marked_cell(text, dialect->syntax.comment) &&
        is_ambiguous_comment(text, dialect))
      reject_marked_row(text, line);
  }
}

static bool has_name(const TextOptions *options) {
  for (u32 i = 0; i < options->choice_count; i++) {
    if (options->choices[i].name.data) return true;
  }
  return false;
}

/* Text whose only numbers are in comments may be a table whose rows start with the mark. */
static void check_comments_are_not_rows(Bytes head, const TextOptions *options) {
  TextOptions uncommented = *options;
  uncommented.comment = NO_COMMENT;
  int delimiter =
      options->delimiter == GUESS ? guess_delimiter(head, &uncommented) : options->delimiter;
  Samples samples = take_samples(head, delimiter, &uncommented, MAX_SAMPLED);
  for (const Sample *line = samples.at; line < samples.at + samples.count; line++) {
    bool has_cells = line->numbers || (line->cells > 1 && delimiter != ' ');
    if (has_cells && starts_with_marked_cell(line->text, options->comment))
      reject_marked_row(line->text, line->line);
  }
}

bool guess_heading(Bytes head, bool is_whole, const TextOptions *options, Heading *heading) {
  int delimiter = options->delimiter == GUESS ? guess_delimiter(head, options) : options->delimiter;
  Syntax syntax = get_syntax(delimiter, options);
  bool is_decimal_given = options->decimal != GUESS;
  Dialect *dialect = &heading->dialect;
  *heading = (Heading){.dialect = {.syntax = syntax,
                                   .is_decimal_given = is_decimal_given,
                                   .empty_rows = options->empty_rows},
                       .start = head.size};
  dialect->decimal = is_decimal_given ? options->decimal : '.';
  Samples samples = take_samples(head, delimiter, options, MAX_SAMPLED);
  if (is_whole && !options->is_comment_given && !(samples.count && find_model(samples)->numbers))
    check_comments_are_not_rows(head, options);
  if (!samples.count) return is_whole;
  const Sample *model = find_model(samples), *end = samples.at + samples.count;
  check_limit("the number of columns", model->filled, options->max_columns, "members");
  bool has_seen_rows = model->numbers && model + 1 < end;
  if (!is_whole && !has_seen_rows && samples.count < MAX_SAMPLED) return false;

  int header_option = options->header == GUESS && has_name(options) ? true : options->header;
  Samples rows = samples;
  const Sample *header = take_header(head, &rows, model, header_option, options);
  const Sample *first_row = rows.at;
  if (rows.count) heading->start = first_row->text.data - head.data;
  dialect->first_line = rows.count ? first_row->line : 0;
  /* Only a commented header precedes the samples. In CSV, #id,x may be pandas' header row too. */
  dialect->has_header_row = header && (header->line >= samples.at->line ||
                                       (delimiter != ' ' && *header->text.data != ' '));
  measure_width(rows, header, model, options, dialect);
  check_limit("the number of columns", dialect->width, options->max_columns, "members");
  if (header) read_names(header, heading);

  heading->is_text = find_text_columns(rows, dialect->width);

  dialect->pick_count = options->choice_count;
  dialect->picks =
      find_columns(options->choices, options->choice_count, heading->names, dialect->width);
  bool *is_skipped = memset(scratch(dialect->width), dialect->pick_count > 0, dialect->width);
  for (u32 i = 0; i < dialect->pick_count; i++) is_skipped[dialect->picks[i]] = false;
  heading->is_complex = rows.count && has_complex_cell(first_row, is_skipped, dialect->width);
  dialect->is_csv = is_csv(syntax, dialect->width, options);
  check_comments_above(head, options->skipped_lines + 1, header ? header : first_row, dialect);
  /* The gap below a title belongs to the title. */
  if (header || first_row == samples.at)
    include_blank_rows(head, options->skipped_lines + 1, header, heading);

  if (is_decimal_given) return true;
  if (!header && options->delimiter == GUESS && delimiter == ',' && dialect->width == 2)
    check_comma_pairs(rows, first_row > samples.at && !first_row->follows_gap &&
                                first_row[-1].cells == 1);
  dialect->decimal = guess_decimal(rows, is_skipped, dialect);
  return true;
}
