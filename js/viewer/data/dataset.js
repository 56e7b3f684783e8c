// Arrays that the views can read slices of, from a file or from memory.
/** @import { ArrayFile, ArrayInput, NdArray, ObjectArray, TaskOptions } from '../../index.js' */
/** @import { Dataset, Info, Selection } from '../internal.js' */
import { astype, kindOf, open, reshape } from '../../index.js';
import { saveBlob } from './blob.js';
import { isNumeric, roundedTo } from './kinds.js';
import { everything, indexIn, isRange, lengthOf, positionOf, product } from './selection.js';
import { sizeOf, sliceOf } from './selection.js';

/** The most memory that goes to keeping what has been read. */
export const MAX_KEPT = 128 << 20;

/**
 * Reads a selection exactly, or rounded if JS cannot hold its dtype.
 * @type {(dataset: Dataset, selection: Selection, task?: TaskOptions) => Promise<NdArray>}
 */
export const readValues = (dataset, selection, task) =>
  dataset.read(selection, { ...task, dtype: roundedTo(dataset.info) });

/** A run of a row-major array's elements, as a 1-d array. @type {(array: NdArray, first: number, count: number) => NdArray} */
export function itemsOf(array, first, count) {
  const width = array.data.length / product(array.shape) || 0;
  const data = array.data.slice(first * width, (first + count) * width);
  return /** @type {NdArray} */ ({ ...array, data, shape: [count], strides: [1] });
}

/** @type {(file: ArrayFile, info: Info, name?: string) => Dataset} */
export const storedDataset = (file, info, name) => ({
  info,
  read: (selection, options) =>
    /** @type {Promise<NdArray>} */ (
      file.read({ ...options, name, slice: sliceOf(selection) || undefined })
    ),
});

/** Row-major numbers, which it reads where they are. @type {(array: NdArray) => Promise<Dataset>} */
async function numbersDataset({ data, dtype, shape }) {
  // Small floats are held as float32, and keep their own name so as to print with their own digits.
  const isWidened = data instanceof Float32Array && kindOf(dtype) === 'float';
  const storedAs = isWidened ? 'float32' : dtype;
  const file = await open(/** @type {Uint8Array} */ (data), { format: 'raw', storedAs, shape });
  const { info, read } = storedDataset(file, await file.info());
  return {
    info: { ...info, dtype },
    read: async (selection, options) =>
      Object.assign(await read(selection, options), { dtype: options.dtype ?? dtype }),
  };
}

/** @type {(array: ObjectArray) => Dataset} */
function objectsDataset(array) {
  const { dtype, shape, data, fields } = array;
  const size = data.length;
  return {
    info: { dtype, kind: 'object', shape, order: 'C', fields, size, itemSize: 8, bytes: 0 },
    async read(selection) {
      const picked = Array.from(
        { length: sizeOf(selection) },
        (_, i) => data[positionOf(shape, indexIn(selection, i))],
      );
      const flat = { ...array, data: picked, shape: [picked.length], strides: [1] };
      return reshape(flat, selection.filter(isRange).map(lengthOf));
    },
  };
}

/** @type {(input: ArrayInput) => Promise<Dataset>} */
async function copyDataset(input) {
  const array = /** @type {NdArray} */ (input);
  if (array.dtype === 'object') return objectsDataset(reshape(array, array.shape));
  if (array.dtype && isNumeric({ kind: kindOf(array.dtype) }))
    return numbersDataset(astype(array, array.dtype));
  const file = await open(await saveBlob(input, { format: 'npy' }));
  return storedDataset(file, await file.info());
}

/** @type {(values: Dataset, mask: Dataset) => Dataset} */
export const maskedDataset = (values, mask) => ({
  ...values,
  async read(selection, options) {
    const [array, hidden] = await Promise.all([
      values.read(selection, options),
      mask.read(selection, { signal: options.signal }),
    ]);
    return { ...array, mask: /** @type {Uint8Array<ArrayBuffer>} */ (hidden.data) };
  },
});

/**
 * @param {ArrayInput} input
 * @param {typeof copyDataset} [make] a way to read it that needs no copy
 * @returns {Promise<Dataset>}
 */
export async function heldDataset(input, make = copyDataset) {
  const { mask, columns, ...array } = /** @type {NdArray} */ ('data' in input ? input : {});
  const dataset = { ...(await make('data' in input ? array : input)), isInMemory: true };
  dataset.info.columns = columns;
  if (!mask) return dataset;
  const { shape } = dataset.info;
  return maskedDataset(dataset, await copyDataset({ data: mask, dtype: 'bool', shape }));
}

/** Lets an array of numbers be kept in memory, if it is small enough. @type {(dataset: Dataset) => Dataset} */
export function keepable(dataset) {
  const { info } = dataset;
  const heldSize = info.kind === 'float' ? Math.max(4, info.itemSize) : info.itemSize;
  if (dataset.isInMemory || !isNumeric(info) || info.size * heldSize > MAX_KEPT) return dataset;
  /** @type {Dataset} */
  const keeper = {
    ...dataset,
    async keep(task) {
      if (keeper.isInMemory) return;
      const array = await readValues(dataset, everything(info.shape), task);
      const { read } = await heldDataset(array, /** @type {typeof copyDataset} */ (numbersDataset));
      Object.assign(keeper, { read, isInMemory: true });
    },
  };
  return keeper;
}
