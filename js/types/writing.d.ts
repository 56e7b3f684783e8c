// Writing and converting.
import type { ArrayInput, DtypeLike, NamedArrays } from './arrays.js';
import type { Format } from './formats.js';
import type { FileHandle, Target } from './io.js';
import type {
  ArrayFile,
  CastOptions,
  MetadataValue,
  SourceOptions,
  TaskOptions,
} from './reading.js';
import type { Source } from './sources.js';
import type { SpeltArrays, SpeltDtype } from './results.js';

export interface WriteOptions extends TaskOptions, CastOptions {
  /** Default: the target's extension, or else `npy` for one array and `npz` for named ones. */
  format?: Format;
  /** Cast to this while writing. */
  dtype?: DtypeLike;
  /** Default: `'keep'`, which is each array's own order. */
  order?: 'C' | 'F' | 'keep';
  /** For npz: `true`, or a level from 0 (stored) to 12. */
  compress?: boolean | number;
  /** For safetensors. */
  metadata?: Readonly<Record<string, string>> | ReadonlyMap<string, string>;
  /** For text. Default: by the target's extension, or else a space. */
  delimiter?: string;
}

/**
 * ```js
 * encode({ data: new Float32Array(6), shape: [2, 3] }); // .npy
 * encode({ x, y }, { compress: true }); // .npz
 * ```
 */
export function encode<const A extends ArrayInput | NamedArrays, const D = string>(
  arrays: A & SpeltArrays<A>,
  options?: WriteOptions & SpeltDtype<D>,
): Uint8Array<ArrayBuffer>;

/** Writes a table whose numbers read back exactly. */
export function encodeText<const D = string>(
  arrays: ArrayInput | NamedArrays,
  options?: WriteOptions & SpeltDtype<D>,
): Uint8Array<ArrayBuffer>;

/** A path or file handle is replaced atomically. A stream is closed at the end. */
export function save<const A extends ArrayInput | NamedArrays, const D = string>(
  target: Target,
  arrays: A & SpeltArrays<A>,
  options?: WriteOptions & SpeltDtype<D>,
): Promise<void>;

/** Adds rows to a .npy or members to a .npz, and creates the file if there is none. */
export function append<const A extends ArrayInput | NamedArrays, const D = string>(
  target: string | URL | FileHandle,
  arrays: A & SpeltArrays<A>,
  options?: WriteOptions & SpeltDtype<D>,
): Promise<void>;

export interface PartOptions {
  /** Consecutive writes with one name add rows to the same member. */
  name?: string;
  /** The whole array's shape, which a stream needs with the first of several writes. */
  shape?: ReadonlyArray<number>;
}

export interface ArrayWriter extends AsyncDisposable {
  write(array: ArrayInput, options?: PartOptions): Promise<void>;
  /** Finishes the file. Until then a path keeps its old content. */
  close(): Promise<void>;
  /** Discards what was written. Disposing of a writer that is still open does this, and throws. */
  abort(): Promise<void>;
}

/** Writes data that is larger than memory, some rows at a time. */
export function createWriter<const D = string>(
  target: Target,
  options?: WriteOptions & Pick<PartOptions, 'shape'> & SpeltDtype<D>,
): Promise<ArrayWriter>;

/** Exact names, patterns with `*` and `?`, regular expressions, or a predicate. */
export type NameFilter =
  string | RegExp | ReadonlyArray<string | RegExp> | ((name: string) => boolean);

/**
 * Values by pattern. Patterns match the source's names, and the first match wins. One that matches
 * nothing is an error.
 */
export type ByPattern<T> = Readonly<Record<string, T>> | ReadonlyMap<string | RegExp, T>;

/** An order of axes, as in `np.transpose`. `true` reverses them. */
export type Axes = ReadonlyArray<number> | true;

export interface SelectOptions {
  include?: NameFilter;
  exclude?: NameFilter;
  /** Each `*` in a new name stands for what the pattern's next `*` matched. A RegExp gives `$1`. */
  rename?: ByPattern<string> | ((name: string) => string);
}

export interface OverwriteOptions {
  /** Default: `true`. With `false`, a call that would replace or delete a file fails with `io`. */
  overwrite?: boolean;
}

export interface ConcatOptions
  extends Omit<WriteOptions, 'dtype'>, SelectOptions, OverwriteOptions {
  /** `null` keeps an array's type. */
  dtype?: DtypeLike | ByPattern<DtypeLike | null>;
  /**
   * Which of a pickle's or checkpoint's non-array values go into the metadata of safetensors.
   * Default: none, since they often include credentials and paths.
   */
  includeValues?: boolean | string | RegExp | ReadonlyArray<string | RegExp>;
  /** Splits safetensors into files with at most this much data, unless one tensor is larger. */
  shardBytes?: number;
  /** Checks and reports, and writes nothing. */
  dryRun?: boolean;
  /** How to read the source. */
  read?: SourceOptions;
}

export interface ConvertOptions extends ConcatOptions {
  /** NumPy's basic indexing, such as `':1000'`. `null` keeps an array whole. */
  slice?: string | ByPattern<string | null>;
  /** Applied after `slice`. `null` keeps an array's axes. */
  transpose?: Axes | ByPattern<Axes | null>;
}

/** The part of a `FileSystemDirectoryHandle` that writing uses. */
export interface WritableFolder {
  getFileHandle(name: string, options?: { create?: boolean }): Promise<FileHandle>;
  removeEntry(name: string): Promise<void>;
}

/** A file in a folder. Its shards, if there are any, go beside it. */
export interface FolderTarget {
  /** A function is asked for each file in turn, once the file before it is finished. */
  folder: WritableFolder | ((fileName: string) => Target | Promise<Target>);
  /** Such as `model.safetensors`. */
  name: string;
}

export interface ConvertedArray {
  name: string;
  dtype: string;
  shape: number[];
  /** Of its data, uncompressed. */
  bytes: number;
  sourceName: string;
  sourceDtype: string;
  sourceShape: number[];
  /** The block type that it was decoded from, such as `'Q4_K'`. */
  quantization?: string;
  /** Whether plain NumPy lacks its type, so that it got a wider one with the same values. */
  widened: boolean;
  /** Set for a pickle's string or list of strings, which may be a credential or a path. */
  pickledText?: boolean;
  /** Its shard's file name. */
  shard?: string;
}

export interface ConvertReport {
  format: Format;
  /** What was written, in file order. */
  names: string[];
  arrays: ConvertedArray[];
  /** The sum of the arrays' `bytes`. */
  bytes: number;
  /** The source's arrays that `include` and `exclude` left out. */
  leftOut: string[];
  /** The files of a folder or list that were not read, such as a `config.json`. */
  skippedFiles: string[];
  /** Every entry of the target's metadata. */
  metadata: Record<string, string>;
  /** The source's metadata and non-array values that were not written. */
  droppedMetadata: Record<string, MetadataValue>;
  /** The names of the files written, without their folder. An index comes last. A stream has none. */
  files: string[];
  /** Those of `files` that existed. Only a path or a directory handle can tell. */
  replacedFiles: string[];
  /** The other files of the model that this one replaced, which were deleted. */
  removedFiles: string[];
}

/**
 * ```js
 * await convert('model.ckpt', 'model.safetensors', {
 *   include: 'state_dict.*',
 *   rename: { 'state_dict.*': '*' },
 *   dtype: { '*.weight': 'float16' },
 * });
 * ```
 * Streams any format to any that is written. `shardBytes` needs a path or a `FolderTarget`.
 */
export function convert<const D = string>(
  source: Source,
  target: Target | FolderTarget,
  options?: ConvertOptions & SpeltDtype<D>,
): Promise<ConvertReport>;

/**
 * ```js
 * await concat(['monday.npy', 'tuesday.npy'], 'week.npy');
 * ```
 * Streams arrays end to end along axis 0, as `np.concatenate` joins them. Archives are joined name
 * by name.
 */
export function concat<const D = string>(
  sources: ReadonlyArray<Source>,
  target: Target | FolderTarget,
  options?: ConcatOptions & SpeltDtype<D>,
): Promise<ConvertReport>;

export interface PackOptions
  extends TaskOptions, OverwriteOptions, Pick<WriteOptions, 'compress' | 'metadata'> {
  /** Default: the target's extension, or else `npz`. */
  format?: 'npz' | 'safetensors';
  /** For safetensors: the type of opaque `V1` arrays, for all files or by file name. */
  storedAs?: DtypeLike | Readonly<Record<string, DtypeLike>>;
  /** How to read the files. */
  read?: Pick<SourceOptions, 'limits' | 'fetch' | 'requestInit'>;
}

/**
 * ```js
 * await pack({ 'x.npy': 'data/x.npy', 'y.npy': blob }, 'data.npz');
 * ```
 * Puts files into an archive, by file name. A .npz gets them byte for byte.
 */
export function pack(
  files: ReadonlyMap<string, Source> | Readonly<Record<string, Source>>,
  target: Target,
  options?: PackOptions,
): Promise<Pick<ConvertReport, 'replacedFiles' | 'removedFiles'>>;

export interface UnpackOptions extends SourceOptions, SelectOptions, OverwriteOptions {}

/**
 * ```js
 * await unpack('data.npz', 'data');
 * ```
 * Writes each member to a file of its own, and returns the file names. Members of a .npz come out
 * byte for byte. A name that is not a safe relative path is an error, before anything is written.
 * @param destination a directory's path, or a function that gives each file's target
 */
export function unpack(
  source: Source | ArrayFile,
  destination: string | URL | ((fileName: string, name: string) => Target | Promise<Target>),
  options?: UnpackOptions,
): Promise<string[]>;
