// A SciPy sparse matrix of any size: its pattern, its entries, and dense windows onto it.
/** @import { NdArray, SparseMatrix, TaskOptions } from '../../index.js' */
/** @import { Dataset, Range, Selection } from '../internal.js' */
/** @import { Entries } from '../wasm.js' */
import { astype, fromColumns, kindOf, reshape, toDense } from '../../index.js';
import { bisectRight } from '../built/libraries.js';
import { addToPattern, expandPointers, placeBlocks, placeDiagonals } from '../wasm.js';
import { selectEntries } from '../wasm.js';
import { heldDataset, itemsOf } from './dataset.js';
import { pause } from './pause.js';
import { cellsOf, everything, isRange, lengthOf, product, range } from './selection.js';

/** How many stored entries pass through wasm at a time. */
const ENTRIES = 1 << 19;

/** @type {(array: NdArray, first?: number, count?: number) => Float64Array} */
const doubles = ({ data }, first = 0, count = data.length) =>
  astype(/** @type {Int32Array} */ (data).subarray(first, first + count), 'float64').data;

/** The rows and columns of `count` entries of a 2-d matrix. @type {(sparse: SparseMatrix, first: number, count: number) => Entries} */
function placeEntries(sparse, first, count) {
  const [, height = 1, width = 1] = sparse.data.shape;
  if (sparse.format === 'dia') return placeDiagonals(doubles(sparse.offsets), height, first, count);
  if (sparse.format === 'coo') {
    const [rows, columns] = sparse.coords.map((coords) => doubles(coords, first, count));
    return { rows, columns };
  }
  const size = height * width;
  const [start, stop] = [Math.floor(first / size), Math.ceil((first + count) / size)];
  const indptr = /** @type {Int32Array} */ (sparse.indptr.data);
  const [from, to] = [start, stop].map((block) => bisectRight(indptr, block));
  const majors = expandPointers(doubles(sparse.indptr, from, to - from), from, start, stop - start);
  const minors = doubles(sparse.indices, start, stop - start);
  const [rows, columns] = sparse.format === 'csc' ? [minors, majors] : [majors, minors];
  if (size === 1) return { rows, columns };
  return placeBlocks({ rows, columns }, height, width, first % size, count);
}

/**
 * The entries that may be in a window, some at a time.
 * @param {SparseMatrix} sparse
 * @param {Range[]} window
 * @param {TaskOptions} task
 */
async function* entriesNear(sparse, [rows, columns], task) {
  let [start, stop] = [0, product(sparse.data.shape)];
  if (sparse.format === 'csr' || sparse.format === 'csc') {
    const major = sparse.format === 'csr' ? rows : columns;
    const [from, to] = [major.start, major.stop].map((index) => Number(sparse.indptr.data[index]));
    [start, stop] = [Math.max(start, from), Math.min(stop, to)];
  }
  for (let first = start; first < stop; first += ENTRIES) {
    const count = Math.min(ENTRIES, stop - first);
    yield { first, count, entries: placeEntries(sparse, first, count) };
    await pause(task, first + count - start, stop - start);
  }
}

/** Counts the stored entries in each cell of a window. @type {(sparse: SparseMatrix, window: Range[], task: TaskOptions) => Promise<Float64Array<ArrayBuffer>>} */
export async function countEntries(sparse, window, task) {
  const counts = new Float64Array(product(window.map(cellsOf)));
  for await (const { entries } of entriesNear(sparse, window, task))
    addToPattern(window, entries, counts);
  return counts;
}

/**
 * A slice of a 2-d matrix, as a matrix of its own.
 * @param {SparseMatrix} sparse
 * @param {Selection} selection
 * @param {TaskOptions} task
 * @returns {Promise<SparseMatrix & { format: 'coo' }>}
 */
export async function sliceSparse(sparse, selection, task) {
  const window = selection.map((item) =>
    isRange(item) ? { ...item, pool: 1 } : range(item, item + 1),
  );
  /** @type {Uint8Array<ArrayBuffer>[][]} */
  const parts = [];
  for await (const { first, count, entries } of entriesNear(sparse, window, task)) {
    const items = /** @type {Uint8Array} */ (itemsOf(sparse.data, first, count).data);
    parts.push(selectEntries(window, entries, items));
  }
  const [rows, columns, items] = await Promise.all(
    [0, 1, 2].map((i) => new Blob(parts.map((part) => part[i])).arrayBuffer()),
  );
  const coords = [rows, columns].map((bytes) => astype(new Float64Array(bytes), 'int64'));
  const data = Reflect.construct(sparse.data.data.constructor, [items]);
  return {
    format: 'coo',
    shape: window.map(lengthOf),
    coords,
    data: { ...sparse.data, data, shape: coords[0].shape, strides: [1] },
  };
}

/** @type {(sparse: SparseMatrix) => Dataset} */
function entriesDataset(sparse) {
  /** @type {(first: number, count: number) => ReturnType<typeof fromColumns>} */
  function records(first, count) {
    const { rows, columns } = placeEntries(sparse, first, count);
    const value = itemsOf(sparse.data, first, count);
    return fromColumns({ row: astype(rows, 'int64'), column: astype(columns, 'int64'), value });
  }
  const size = product(sparse.data.shape);
  const { dtype, fields, itemSize } = records(0, 1);
  return {
    info: { dtype, kind: 'record', fields, itemSize, shape: [size], size, order: 'C', bytes: 0 },
    read: async ([item]) => records(isRange(item) ? item.start : item, lengthOf(item)),
  };
}

/** @type {(sparse: SparseMatrix, task: TaskOptions) => Promise<Dataset>} */
export async function sparseDataset(sparse, task) {
  const { shape } = sparse;
  if (shape.length !== 2) return heldDataset(toDense(sparse));
  // Diagonals are stored with padding, which is no part of the matrix.
  const matrix =
    sparse.format === 'dia' ? await sliceSparse(sparse, everything(shape), task) : sparse;
  const { dtype, data } = matrix.data;
  const { byteLength: bytes } = /** @type {Uint8Array} */ (data);
  const itemSize = bytes / product(matrix.data.shape) || 1;
  return {
    info: { dtype, kind: kindOf(dtype), itemSize, bytes, shape, order: 'C', size: product(shape) },
    sparse,
    entries: bytes ? entriesDataset(matrix) : undefined,
    async read(selection, options) {
      const dense = toDense(await sliceSparse(matrix, selection, options));
      return reshape(dense, selection.filter(isRange).map(lengthOf));
    },
  };
}
