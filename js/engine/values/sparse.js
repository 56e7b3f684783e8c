// Takes a sparse matrix apart for C, which checks it.
/** @import { NdArray, SparseMatrix } from '../../index.js' */
/** @import { SparseParts } from '../../wasm/sparse.js' */
import { NpyError } from '../../base/errors.js';
import { isSize } from '../../base/shape.js';
import { checkSparse } from '../../wasm/sparse.js';
import { checkElements } from './arrange.js';

/** @type {(what: string) => never} */
export const malformed = (what) => {
  throw new NpyError('format', `not a sparse matrix as SciPy saves it: ${what}`);
};

/** The names of a format's index arrays, but for coo's list. @param {string} format */
export const indexNames = (format) => (format === 'dia' ? ['offsets'] : ['indices', 'indptr']);

/**
 * @param {SparseMatrix} sparse
 * @returns {SparseParts}
 */
export function checkedParts(sparse) {
  const { format, shape, data } = sparse;
  /** @type {NdArray[]} */
  const indices =
    format === 'coo'
      ? (sparse.coords ?? [])
      : indexNames(format).map((name) => Object(sparse)[name] ?? malformed(`it has no ${name}`));
  if (!shape.every(isSize)) malformed('its shape is not whole numbers');
  for (const array of [data, ...indices]) checkElements(array);
  const parts = { format: `${format}`, shape, data, indices };
  checkSparse(parts);
  return parts;
}
