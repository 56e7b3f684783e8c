// Lists the matrix in an archive that scipy.sparse.save_npz wrote, as one more array.
/** @import { NdArray, TaskOptions } from '../../index.js' */
/** @import { Catalogue, Dataset, Info } from '../internal.js' */
import { NpyError, toSparse } from '../../index.js';
import { readValues } from './dataset.js';
import { everything, product } from './selection.js';
import { sparseDataset } from './sparse.js';

const SPARSE_NAME = '(sparse matrix)';

const REQUIRED = ['format', 'shape', 'data'];
const INDEX_NAMES = ['indices', 'indptr', 'row', 'col', 'coords', 'offsets'];
const MAX_RANK = 64;

/** @type {(catalogue: Catalogue) => Catalogue} */
export function withSparse(catalogue) {
  const { names } = catalogue;
  const parts = [...REQUIRED, ...INDEX_NAMES].filter((name) => names.includes(name));
  const isSparse = parts.length > 3 && REQUIRED.every((name) => parts.includes(name));
  if (!isSparse || names.includes(SPARSE_NAME)) return catalogue;

  /** @type {(name: string, task: TaskOptions) => Promise<NdArray>} */
  async function readPart(name, task) {
    const part = await catalogue.dataset(name, task);
    return readValues(part, everything(part.info.shape), task);
  }

  /** @returns {Promise<Info>} */
  async function describe() {
    if ((await catalogue.info('shape')).size > MAX_RANK)
      throw new NpyError('format', 'The array "shape" is too long to be the shape of a matrix.');
    const { data } = await readPart('shape', {});
    const shape = Array.from(/** @type {ArrayLike<unknown>} */ (data), Number);
    return { ...(await catalogue.info('data')), shape, size: product(shape) };
  }

  /** @type {(task: TaskOptions) => Promise<Dataset>} */
  async function load(task) {
    const arrays = new Map();
    for (const name of parts) arrays.set(name, await readPart(name, task));
    return sparseDataset(toSparse(arrays), task);
  }

  return {
    ...catalogue,
    names: [SPARSE_NAME, ...names],
    info: (name) => (name === SPARSE_NAME ? describe() : catalogue.info(name)),
    dataset: (name, task) => (name === SPARSE_NAME ? load(task) : catalogue.dataset(name, task)),
  };
}
