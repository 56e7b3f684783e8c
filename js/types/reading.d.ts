// Reading.
import type { DtypeLike, Field, Kind } from './arrays.js';
import type { NpyError } from './errors.js';
import type { Format } from './formats.js';
import type { Bytes } from './io.js';
import type { PyValue } from './python.js';
import type { Exactly, NoOptions, Result, TextResult } from './results.js';
import type { FileSource, Source } from './sources.js';
import type { TextDialect, TextReadOptions } from './text.js';

export interface Limits {
  headerBytes: number;
  directoryBytes: number;
  members: number;
  rank: number;
  depth: number;
  pickleBytes: number;
  lineBytes: number;
  values: number;
  decodedBytes: number;
}

/** In bytes. `total` can grow while a stream's size is unknown. */
export interface Progress {
  done: number;
  total: number;
  name: string | undefined;
}

export interface TaskOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface CastOptions {
  /** What a cast does with a value that does not fit. Default: `'error'`. */
  overflow?: 'error' | 'saturate';
}

export interface SourceOptions extends TaskOptions, TextReadOptions {
  /** Default: told from the content. */
  format?: Format;
  /** The type of raw bytes, or of an opaque `V1` or `V2` array. */
  storedAs?: DtypeLike;
  /** The shape of raw bytes. One dimension may be -1. */
  shape?: ReadonlyArray<number>;
  /** Check the checksums of zip members and gzip files. Default: `true`. */
  verify?: boolean;
  /**
   * For a .npy that is longer or shorter than its header says. `true` gives the whole rows that are
   * there. `false` trusts the header, and lets a conversion leave out what follows.
   */
  recover?: boolean;
  limits?: Partial<Limits>;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  requestInit?: RequestInit;
  /** For a URL: fail with `io`, rather than download from the start, if the server ignores ranges or sends no validator. */
  requireRanges?: boolean;
}

export interface ReadOptions extends SourceOptions, CastOptions {
  /** The member to read: the exact name first, then with `.npy`. */
  name?: string;
  /** NumPy's basic indexing, such as `'10:20, ::2, -1'`. */
  slice?: string;
  /** Rows of the result, as in `np.take` along axis 0: any order, repeats and negatives. */
  take?: ArrayLike<number> | ArrayLike<bigint>;
  /** Cast to this while reading. */
  dtype?: DtypeLike;
  /** `'keep'` leaves Fortran-ordered data as it is stored. Default: `'C'`. */
  order?: 'C' | 'keep';
  /** Keep 16- and 8-bit floats as bit patterns. */
  bits?: boolean;
  /** Never return a view of the caller's bytes. */
  copy?: boolean;
}

/**
 * ```js
 * const { data, shape, dtype } = parse(bytes);
 * ```
 * Reads the only array, or the one called `name`. The result may be a view of `bytes`.
 */
export function parse<const O extends ReadOptions = NoOptions>(
  bytes: Bytes,
  options?: Exactly<O, ReadOptions>,
): Result<O>;

/** Reads every array, in file order. */
export function parseAll<const O extends ReadOptions = NoOptions>(
  bytes: Bytes,
  options?: Exactly<O, ReadOptions>,
): Map<string, Result<Omit<O, 'dtype'>>>;

/** Reads a table of numbers, as `np.savetxt` writes or a spreadsheet exports. */
export function parseText<const O extends ReadOptions = NoOptions>(
  text: Bytes | string,
  options?: Exactly<O, ReadOptions>,
): TextResult<O>;

/**
 * ```js
 * const rows = await load(url, { slice: '1000:1100' }); // fetches only those rows
 * ```
 */
export function load<const O extends ReadOptions = NoOptions>(
  source: Source,
  options?: Exactly<O, ReadOptions>,
): Promise<Result<O>>;

export function loadAll<const O extends ReadOptions = NoOptions>(
  source: Source,
  options?: Exactly<O, ReadOptions>,
): Promise<Map<string, Result<Omit<O, 'dtype'>>>>;

export type BlobOptions = TaskOptions & Pick<SourceOptions, 'fetch' | 'requestInit'>;

/**
 * A file's bytes, so that a stream can be read in any order. Unlike `response.blob()`, it rejects
 * if a response ends early.
 * ```js
 * const file = await open(await loadBlob(response));
 * ```
 */
export function loadBlob(source: FileSource, options?: BlobOptions): Promise<Blob>;

export interface ArrayInfo {
  name: string;
  dtype: string;
  kind: Kind;
  /** The block type that a quantised array is stored in, such as `'Q4_K'`. */
  quantization?: string;
  shape: number[];
  /** As stored. */
  order: 'C' | 'F';
  /** The number of elements. */
  size: number;
  itemSize: number;
  /** Of the data, uncompressed. */
  bytes: number;
  /** What the member takes up in the file. */
  storedBytes: number;
  compression: 'stored' | 'deflate' | 'gzip';
  fields?: Field[];
  /** For text: the header row, the number of rows, and the widths if they are fixed. */
  columns?: string[];
  rows?: number;
  bytesPerRow?: number;
  bytesPerColumn?: number;
  dialect?: TextDialect;
}

export interface ListArraysOptions extends Pick<TaskOptions, 'signal'> {
  /** List only this array, or the arrays inside this pickled member. */
  name?: string;
  /** `false` lists a pickled member as the one object array that it is. Default: `true`. */
  expand?: boolean;
}

/** An array's header, or why that cannot be read. */
export type ListedArray = {
  /** What `read` and `info` take as `name`. */
  name: string;
  /** The pickled member that it is in. A pickle with no arrays is listed itself. */
  pickle?: string;
} & ({ info: ArrayInfo; error?: undefined } | { info?: undefined; error: NpyError });

/** Give `rows` for batches of that many rows, or `count` for that many near-equal batches. */
export interface BatchOptions extends ReadOptions {
  rows?: number;
  count?: number;
  /** A seed, for one pass in random order. */
  shuffle?: number;
  /** Makes each batch a `Map` of the same rows of these arrays. */
  names?: ReadonlyArray<string>;
}

export type Batch<O, A> = O extends { names: ReadonlyArray<string> } ? Map<string, A> : A;

/** Always a string in safetensors. */
export type MetadataValue = string | number | bigint | boolean | null | MetadataValue[];

/** Why a file of a directory or list is not read, though it may contain arrays. */
export type UnreadReason =
  | 'copy'
  | 'training-state'
  | 'checkpoint'
  | 'outside-model'
  | 'table'
  | 'format'
  | 'unrecognized'
  | 'link'
  | 'hidden';

/** `Defaults` are the options that it was opened with. */
export interface ArrayFile<Defaults = NoOptions> extends AsyncDisposable {
  readonly format: Format;
  readonly names: string[];
  /** A model's shards, parts or data files, named from its folder. Of a folder or list, all that are read. */
  readonly files: string[];
  /** The files of a folder or list that are not read. */
  readonly skipped: string[];
  /** A model's metadata, and a checkpoint's numbers, strings and `None`s by dotted name. */
  readonly metadata: Record<string, MetadataValue>;
  /**
   * ```js
   * for await (const { name, info, error } of file.listArrays()) console.log(name, info ?? error);
   * ```
   * Every array in file order, with those inside pickled members under their dotted names.
   */
  listArrays(options?: ListArraysOptions): AsyncGenerator<ListedArray, void, void>;
  /** The dotted names of the arrays inside a pickled member, and its other values. */
  parts(name?: string): Promise<{ names: string[]; metadata: Record<string, MetadataValue> }>;
  /** A pickle's or checkpoint's whole value, with arrays in place. */
  object(): Promise<PyValue>;
  /** Reads a header, and no data. */
  info(name?: string): Promise<ArrayInfo>;
  read<const O extends ReadOptions = NoOptions>(
    options?: Exactly<O, ReadOptions>,
  ): Promise<Result<Omit<Defaults, keyof O> & O>>;
  /** Iterates along axis 0, in one pass. */
  batches<const O extends BatchOptions>(
    options: Exactly<O, BatchOptions>,
  ): AsyncGenerator<Batch<O, Result<Omit<Defaults, keyof O> & O>>, void, void>;
  close(): Promise<void>;
}

/**
 * ```js
 * await using file = await open('train.npz');
 * for await (const batch of file.batches({ name: 'images', rows: 256 })) train(batch);
 * ```
 * Reads only headers and directories. `options` become the defaults of every read.
 */
export function open<const O extends ReadOptions = NoOptions>(
  source: Source,
  options?: Exactly<O, ReadOptions>,
): Promise<ArrayFile<O>>;
