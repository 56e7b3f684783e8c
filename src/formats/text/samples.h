/* The first lines of a table, sorted by what their cells hold. Every guess starts from these. */
#pragma once

#include "formats/text/options.h"

/* A line that is not blank, and what its cells hold. */
typedef struct {
  Bytes text;
  Syntax syntax;
  u64 line;
  bool follows_gap;
  u32 cells, filled; /* `filled` leaves out empty cells at the end */
  u32 numbers, lookalikes, words;
  u32 booleans, missing; /* True, False and NA, which also count as numbers or as lookalikes */
  bool starts_with_number, starts_with_word, ends_with_quotes;
  bool has_stray_quote; /* in a cell that quotes do not enclose */
} Sample;

typedef struct {
  Sample *at;
  u32 count;
} Samples;

static inline u32 count_values(const Sample *sample) {
  return sample->numbers + sample->lookalikes + sample->words;
}

/* Whether a line is as wide as the row `model`, apart from empty cells at the end of either. */
static inline bool spans(const Sample *sample, const Sample *model) {
  return sample->cells >= model->filled && sample->filled <= model->cells;
}

static inline Samples get_samples_from(Samples samples, const Sample *first) {
  size_t index = first - samples.at;
  return (Samples){samples.at + index, samples.count - index};
}

Samples take_samples(Bytes head, int delimiter, const TextOptions *options, u32 max_count);

/* Whether a cell is text that does not resemble a number or a missing value. */
bool is_word(Text cell);

/* Counts a sample's cells by kind, under a syntax. Past `max_columns`, it only counts them. */
void classify(Sample *sample, Syntax syntax, u64 max_columns);
