/* Passes over the title and export details above a table. */
#include "formats/text/title.h"

#include "formats/text/header.h"

/* Whether a line has the shape of a header or a row. A title may be padded with empty cells. */
static bool has_table_shape(const Sample *sample, const Sample *model) {
  return spans(sample, model) &&
         (sample->filled > 1 || model->filled == 1 || sample->ends_with_quotes);
}

/* A "key, value" line above a wider table has a number too, but ends in empty cells. */
static bool ends_preamble(const Sample *sample, const Sample *model) {
  return sample->starts_with_number ||
         (sample->numbers && spans(sample, model) && sample->filled >= model->filled);
}

static bool may_be_header(const Sample *sample, const Sample *model, int header_option) {
  if (sample->numbers || !count_values(sample)) return false;
  if (spans(sample, model)) return has_table_shape(sample, model);
  /* Too few or too many names: the row parser reports the difference. */
  return sample + 1 == model && !model->follows_gap && sample->words > 1 &&
         (sample->syntax.delimiter != ' ' || model->words || header_option == true);
}

/* Whether the rows, from the model on, may have labels. */
static bool may_have_labels(Samples rows) {
  for (const Sample *row = rows.at; row < rows.at + rows.count; row++) {
    if (row->words) return true;
  }
  return *rows.at->text.data == rows.at->syntax.delimiter;
}

/* With no header below it, a title needs stronger signs that it is not a row. */
static bool must_be_title(const Sample *sample, const Sample *model, bool has_labels) {
  bool may_hold_values = sample->numbers || sample->lookalikes || has_labels;
  return sample->starts_with_word && sample->numbers + sample->lookalikes < sample->words &&
         !(spans(sample, model) && may_hold_values);
}

/* For `header: true`, where the names include numbers. A short line just above the table is a title
 * only if the line below it has a name, since it could be a header that lacks some. */
static const Sample *find_numeric_header(Samples samples, const Sample *model) {
  const Sample *line = samples.at;
  while (!ends_preamble(line, model) && !has_table_shape(line, model) && line < model) line++;
  bool is_below_title =
      line > samples.at && (line->follows_gap || spans(line - 1, model) ||
                            has_name_above_number(get_samples_from(samples, line)));
  return is_below_title ? line : samples.at;
}

const Sample *find_first_line(Samples samples, const Sample *model, int header_option) {
  if (header_option == false) return samples.at;
  /* Of the last paragraph that has a candidate, the first. Double spacing makes no paragraphs. */
  const Sample *first = nullptr, *end = samples.at;
  for (bool is_new_paragraph = true; end <= model && !ends_preamble(end, model); end++) {
    is_new_paragraph |= !count_values(end) || (end->follows_gap && !model->follows_gap);
    if (!is_new_paragraph || !may_be_header(end, model, header_option)) continue;
    /* Where rows hold text, this could be one whose numbers are missing. */
    bool may_lack_numbers = model->words && (end->lookalikes || end->filled < model->filled);
    if (first && (may_lack_numbers || (end->filled == 1 && first->filled > 1 && end->cells > 1)))
      continue;
    first = end;
    is_new_paragraph = false;
  }
  /* With no numbers at all, nothing tells a title from the table. */
  if (!model->numbers && !model->lookalikes && (!first || first == model)) return samples.at;
  if (first) return first;
  if (header_option == true) return find_numeric_header(samples, model);
  bool has_labels = may_have_labels(get_samples_from(samples, model));
  for (first = samples.at; first < MIN(end, model) && must_be_title(first, model, has_labels);)
    first++;
  return first;
}
