// The types that the writers share. None of them is public.
import type { Job } from '../../base/job.js';
import type { Cursor, Dtype, Form, Task, View } from '../../internal.js';
import type { Output } from '../../io/targets/output.js';

/** An array on its way into a file. */
export interface Entry {
  name: string;
  /** As it will be stored. */
  dtype: Dtype;
  /** How its items become `dtype`, in place of the job's options. */
  cast?: { overflow?: string; exact?: boolean };
  shape: number[];
  fortran: boolean;
  columns?: ReadonlyArray<string>;
  /** For a zip: these bytes are a whole file, and `name` is its file name. */
  verbatim?: boolean;
  /** The items, if they are in memory. `open` is then cheap, and can be used more than once. */
  held?: import('../../arrays/input.js').Held;
  /** Entries whose rows, end to end, are this one's. They are opened in its place. */
  parts?: Entry[];
  /** The items, with `view` in the array's own axis order. */
  open(
    this: Entry,
    job: Job,
  ): Task<{ cursor: Cursor; view: View; from: Form; finish?(): Task<void> }>;
}

/** One format's writer. For each entry: `begin`, any number of `write`s, then `end`. */
export interface FormatWriter {
  /** Refuses whatever the format cannot hold, and returns the entries in file order. Writes nothing. */
  plan(entries: Entry[]): Entry[];
  /** If `growing`, the entry's first dimension may be larger by `end`. */
  begin(entry: Entry, growing: boolean): Task<void>;
  /** Whole items. If `lasting`, the bytes do not change until the job ends. */
  write(bytes: Uint8Array, lasting: boolean): Task<void>;
  end(entry: Entry): Task<void>;
  /** In place of those three, for a format that interleaves several entries, as a table its columns. */
  writeInStep?(entries: Entry[]): Task<void>;
  finish(): Task<void>;
}

/** What a format's write.js exports. */
export interface WriterModule {
  Writer: new (output: Output, job: Job) => FormatWriter;
}
