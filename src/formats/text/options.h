/* What a caller has said about a table that is to be read. */
#pragma once

#include "formats/text/choices.h"
#include "formats/text/rows.h"

constexpr int GUESS = -1;

typedef struct {
  int delimiter, decimal, header; /* each may be GUESS */
  int comment;
  bool is_comment_given;
  bool is_txt; /* whether the file is named .txt, which np.loadtxt reads, and not pandas */
  EmptyRows empty_rows;
  u64 skipped_lines;
  u64 max_columns;
  u32 choice_count;
  const Choice *choices;
} TextOptions;

static inline Syntax get_syntax(int delimiter, const TextOptions *options) {
  return (Syntax){delimiter, options->comment, options->is_comment_given};
}

/* A single column shows no delimiter, so the file's name decides. */
static inline bool is_csv(Syntax syntax, u32 column_count, const TextOptions *options) {
  return syntax.delimiter != ' ' && (column_count > 1 || !options->is_txt);
}
