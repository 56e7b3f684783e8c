// Helpers that work on arrays in memory.
import type {
  AnyArray,
  ArrayInput,
  DtypeLike,
  Kind,
  NamedArrays,
  NdArray,
  RecordArray,
} from './arrays.js';
import type { PyValue } from './python.js';
import type { CastOptions, Limits } from './reading.js';
import type { CastTo, Spelt, SpeltDtype } from './results.js';

/** Casts as NumPy does, except that a value that does not fit is an error. Always copies. */
export function astype<const D extends DtypeLike>(
  array: ArrayInput,
  dtype: Spelt<D>,
  options?: CastOptions,
): CastTo<D>;

/** What sort of value a dtype is, or that of an array, a field or an `info()`. */
export function kindOf(typed: string | { dtype: string }): Kind;

/** The same elements in row-major order. One dimension may be -1. Shares `data` if it can. */
export function reshape<A extends AnyArray>(array: A, shape: ReadonlyArray<number>): A;

/** A row-major copy whose axis `i` is the array's `axes[i]`. By default the axes are reversed. */
export function transpose<A extends AnyArray>(array: A, axes?: ReadonlyArray<number>): A;
export function transpose(array: ArrayInput, axes?: ReadonlyArray<number>): NdArray;

/** One column of a record array, by name or title. */
export function field<const D extends DtypeLike = string>(
  array: AnyArray,
  name: string,
  options?: CastOptions & SpeltDtype<D>,
): CastTo<D>;

/** Builds a record array from columns of equal length. Further axes become subarrays. */
export function fromColumns(columns: NamedArrays): RecordArray;

export interface ListOptions {
  /** For charts and JSON: no BigInts, dates of any unit as `Date`s, and durations in milliseconds. */
  plain?: boolean;
  limits?: Partial<Limits>;
}

/** Nested JS lists, or the value itself for a 0-d array. */
export function toList(array: AnyArray, options?: ListOptions): any;
export function toList(array: AnyArray): any;

export interface StringOptions {
  /** Of an `S` array. Default: `'utf-8'`. */
  encoding?: string;
  limits?: Partial<Limits>;
}

/** A string for each element, in row-major order. Numbers and times are as NumPy prints them. */
export function toStrings(array: ArrayInput, encoding?: string | StringOptions): string[];

/** A summary like NumPy's `repr`, with long axes elided. */
export function format(array: AnyArray): string;

export type SparseMatrix = { shape: number[]; data: NdArray } & (
  | { format: 'csr' | 'csc' | 'bsr'; indices: NdArray; indptr: NdArray }
  | { format: 'coo'; coords: NdArray[]; row?: NdArray; col?: NdArray }
  | { format: 'dia'; offsets: NdArray }
);

/** Takes the members that `scipy.sparse.save_npz` writes, or a SciPy matrix from a pickle. */
export function toSparse(matrix: ReadonlyMap<string, AnyArray> | PyValue): SparseMatrix;

/** Repeated entries are summed, as in SciPy. */
export function toDense(sparse: SparseMatrix, options?: { limits?: Partial<Limits> }): NdArray;
