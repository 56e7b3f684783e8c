/* Sorts the first lines of a table by what their cells hold. */
#include "formats/text/samples.h"

#include "formats/text/names.h"
#include "formats/text/numbers.h"

constexpr int MAX_HEADER_LINES = 64;

bool is_word(Text cell) {
  return is_guarded(cell) ||
         (cell.size && !is_numeral(cell) && !number_for_word(cell) && !resembles_number(cell));
}

void classify(Sample *sample, Syntax syntax, u64 max_columns) {
  *sample = (Sample){.text = sample->text,
                     .syntax = syntax,
                     .line = sample->line,
                     .follows_gap = sample->follows_gap};
  Cells cells = cells_of(sample->text, syntax);
  for (Cell cell; next_cell(&cells, &cell);) {
    sample->cells++;
    sample->ends_with_quotes = cell.is_quoted;
    if (!cell.text.size) continue;
    sample->filled = sample->cells;
    if (sample->cells > max_columns && count_values(sample)) continue;
    bool is_number = is_numeral(cell.text), is_name = !is_number && is_word(cell.text);
    const char *spelled = is_number ? nullptr : number_for_word(cell.text);
    if (!count_values(sample)) {
      sample->starts_with_number = is_number;
      sample->starts_with_word = is_name;
    }
    sample->has_stray_quote |=
        !is_number && !cell.is_quoted && memchr(cell.text.data, '"', cell.text.size);
    ++*(is_number ? &sample->numbers : is_name ? &sample->words : &sample->lookalikes);
    if (spelled) ++*(is_digit(*spelled) ? &sample->booleans : &sample->missing);
  }
  /* Beside words, NA and True may be names too. */
  if (!sample->words && sample->lookalikes == sample->booleans + sample->missing) {
    sample->numbers += sample->lookalikes;
    sample->lookalikes = 0;
    sample->starts_with_number = sample->numbers;
  }
}

/* True,False above rows of other numbers names their columns, as in a confusion matrix. */
static void find_boolean_names(Samples samples) {
  Sample *first = samples.at, *end = samples.at + samples.count;
  while (first < end && !first->numbers) first++;
  if (first == end || first->booleans != count_values(first)) return;
  bool has_numerals = false;
  for (const Sample *row = first + 1; row < end; row++) {
    if (row->booleans) return;
    has_numerals |= row->numbers > row->missing;
  }
  if (!has_numerals) return;
  first->words = first->booleans;
  first->numbers = first->booleans = 0;
  first->starts_with_number = false;
  first->starts_with_word = true;
}

/* A header's cells may hold line breaks. Removes the lines up to the closing quote, if it is near.
 */
static Bytes take_continuation(Bytes first, Bytes *rest, Syntax syntax, u64 *line) {
  Bytes after = *rest;
  for (u32 count = 1; count < MAX_HEADER_LINES && after.size; count++) {
    Line next = next_line(&after);
    Bytes joined = {first.data, next.text.data + next.text.size - first.data};
    if (!next.has_quote || find_unclosed(joined, syntax)) continue;
    *rest = after;
    *line += count;
    return joined;
  }
  return first;
}

Samples take_samples(Bytes head, int delimiter, const TextOptions *options, u32 max_count) {
  Syntax syntax = get_syntax(delimiter, options);
  u64 line = options->skipped_lines;
  Samples samples = {scratch(sizeof(Sample) * max_count), 0};
  bool follows_gap = false, has_numbers = false;
  while (head.size && samples.count < max_count) {
    Line next = next_line(&head);
    line++;
    if (is_blank(next.text, syntax)) {
      follows_gap = true;
      continue;
    }
    Sample *sample = &samples.at[samples.count++];
    *sample = (Sample){.text = next.text, .line = line, .follows_gap = follows_gap};
    if (!has_numbers && next.has_quote && find_unclosed(next.text, syntax))
      sample->text = take_continuation(next.text, &head, syntax, &line);
    classify(sample, syntax, options->max_columns);
    has_numbers |= sample->numbers && !sample->words;
    follows_gap = false;
  }
  find_boolean_names(samples);
  return samples;
}
