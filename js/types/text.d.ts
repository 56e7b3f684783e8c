// Text tables.

/** Each of these overrides a guess about a text table. */
export interface TextReadOptions {
  /** `' '` means any run of spaces and tabs. */
  delimiter?: string;
  decimal?: '.' | ',';
  /** The character that starts a comment, or `''` for none. Default: `'#'`, which in CSV only starts a line. */
  comment?: string;
  /** Whether the first line has names. Needed if it mixes text and numbers, or is 0 to n - 1. */
  header?: boolean;
  /** What a line of bare delimiters is, or an empty line in a single column. By default it is an error, since it could be either. */
  emptyRows?: 'nan' | 'skip';
  /** Lines to skip before anything is guessed. */
  skipRows?: number;
  /** The columns to read, by name or by position. */
  columns?: ReadonlyArray<string | number>;
}

/** How a table is written, as guessed or given. It covers every column, whatever `columns` chose. */
export interface TextDialect {
  delimiter: string;
  decimal: '.' | ',';
  /** The number of columns. */
  width: number;
  /** Present if there is a header. */
  names?: string[];
  /** The positions of the columns that hold more than numbers in the first rows. */
  textColumns: number[];
}
