// Statistics and comparisons.
import type { ArrayInput, DataOf } from './arrays.js';
import type { NpyError } from './errors.js';
import type { ArrayFile, Limits, ReadOptions, SourceOptions, UnreadReason } from './reading.js';
import type { Exactly, NoOptions, Option } from './results.js';
import type { Source } from './sources.js';
import type { ConvertOptions } from './writing.js';

/** A complex number counts as its magnitude, and a bool as 0 or 1. */
export interface Stats {
  /** `finite + nan + inf`. */
  count: number;
  finite: number;
  nan: number;
  inf: number;
  zeros: number;
  /** These four are of the finite values, and NaN if there is none. 64-bit integers give BigInts. */
  min: number | bigint;
  max: number | bigint;
  mean: number;
  /** Of the population, like `np.std`. */
  std: number;
}

/** Each figure for each index of the axes that remain, in row-major order over `shape`. */
export type AxisStats = Record<Exclude<keyof Stats, 'min' | 'max'>, Float64Array<ArrayBuffer>> &
  Record<'min' | 'max', DataOf['float64' | 'int64' | 'uint64']> & { shape: number[] };

export interface StatsOptions {
  /** The axis or axes to reduce, as in NumPy. Default: all. */
  axis?: number | ReadonlyArray<number>;
  /** Summarise each numeric field of a record array, or each column of a 2-d array. */
  perColumn?: boolean;
  limits?: Partial<Limits>;
}

/** What `stats` and `loadStats` give for these options. */
export type StatsResult<O> = StatsFor<Option<O, 'axis'>, Option<O, 'perColumn'>>;
export type StatsFor<Axis, PerColumn> = PerColumn extends true
  ? Map<string, Stats>
  : Axis extends undefined
    ? Stats
    : AxisStats;

/** Summarises a numeric array. */
export function stats<const O extends StatsOptions = NoOptions>(
  array: ArrayInput,
  options?: Exactly<O, StatsOptions>,
): StatsResult<O>;

/** Which values to look at, and how to read them. */
export type ScanOptions = Omit<ReadOptions, 'order' | 'bits' | 'copy'>;

/**
 * ```js
 * const { mean, std } = await loadStats('train.npz', { name: 'images' });
 * ```
 * Summarises an array of any size, in one pass and a few megabytes.
 */
export function loadStats<const O extends ScanOptions & StatsOptions = NoOptions>(
  source: Source | ArrayFile,
  options?: Exactly<O, ScanOptions & StatsOptions>,
): Promise<StatsResult<O>>;

/** Numbers match if `|a - b| <= atol + rtol * |b|`, as in `np.isclose`. */
export interface Tolerances {
  /** Default: 0. */
  rtol?: number;
  /** Default: 0. */
  atol?: number;
  /** Whether NaN matches NaN, and NaT matches NaT. Default: `true`. */
  equalNan?: boolean;
}

/** One element of both arrays. The values are as `toList` gives them, but times are strings. */
export interface ElementPair {
  index: number[];
  a: any;
  b: any;
}

export interface ArrayDiff {
  /** Whether the shapes are the same and every element matches. The dtypes may differ. */
  equal: boolean;
  shapes: [number[], number[]];
  dtypes: [string, string];
  /** Why no elements were compared, if none were. */
  incomparable?: 'shape' | 'dtype';
  /** How many elements were compared, and how many of those do not match. */
  count: number;
  mismatches: number;
  /** The first mismatch in row-major order. */
  first?: ElementPair;
  /** The finite numbers that are furthest apart, whether or not they match. */
  largest?: ElementPair;
  /**
   * The largest `|a - b|`, and the largest `|a - b| / |b|` where b is not 0. Both are `Infinity` if
   * the arrays are incomparable, or if a mismatch is not between two finite numbers.
   */
  maxAbsolute: number;
  maxRelative: number;
}

/** Compares two arrays by value, whatever their dtypes and orders. */
export function diff(a: ArrayInput, b: ArrayInput, options?: Tolerances): ArrayDiff;

export interface DiffOptions
  extends ScanOptions, Tolerances, Pick<ConvertOptions, 'include' | 'exclude'> {
  /** Whether dtypes, metadata and a directory's other files must be the same too. Default: `false`. */
  strict?: boolean;
}

/** A file, array or metadata key whose content was not compared. */
export interface Uncompared {
  name: string;
  /**
   * For a file that is not read, why not: `'no-arrays'` for one such as config.json. `'trailing-data'`
   * follows an array, and a `'python-value'` is known only by a summary. A `'program'` is an ONNX
   * graph or TorchScript's code.
   */
  reason:
    Exclude<UnreadReason, 'format'> | 'program' | 'no-arrays' | 'trailing-data' | 'python-value';
}

export interface FileDiff {
  /**
   * Whether both files have the same names, every pair of arrays is equal, and nothing that may
   * contain arrays differs or was not compared. With `strict`, whether nothing at all does.
   */
  equal: boolean;
  arrays: Map<string, ArrayDiff>;
  onlyInA: string[];
  onlyInB: string[];
  /** The metadata keys, and the dotted names of Python values, that differ or that one side lacks. */
  changedMetadata: string[];
  /** The files that both directories skip, and whose bytes differ. */
  changedFiles: string[];
  notCompared: Uncompared[];
}

/**
 * ```js
 * const { equal } = await loadDiff('model.npz', 'model.safetensors', { rtol: 1e-3, atol: 1e-7 });
 * ```
 * Compares the arrays of two files by name, as it reads them. Open a file first to give it read
 * options of its own.
 */
export function loadDiff(
  a: Source | ArrayFile,
  b: Source | ArrayFile,
  options?: DiffOptions,
): Promise<FileDiff>;

export interface VerifyReport {
  ok: boolean;
  /** Every member, in file order. */
  names: string[];
  /** What is wrong with each member that cannot be read. */
  errors: Map<string, NpyError>;
  /** The sound members whose checksum was compared. */
  checked: string[];
  /** The sound members that no checksum covered. Empty if no file has a format with checksums. */
  unchecked: string[];
  /** Of a directory or list: the files that were not examined. */
  skipped?: string[];
}

/** Reads every member to its end and checks its checksum. Rejects if the file cannot be opened. */
export function verify(
  source: Source | ArrayFile,
  options?: Omit<SourceOptions, 'verify'>,
): Promise<VerifyReport>;
