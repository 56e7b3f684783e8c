// toSparse(): a SciPy matrix, from the archive that save_npz writes or from a pickle.
/** @import { AnyArray, NdArray, PyInstance, SparseMatrix, TypedArray } from '../index.js' */
/** @import { Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { NpyError, describe, quote } from '../base/errors.js';
import { countOf, showShape } from '../base/shape.js';
import { arrayOf, rowMajor } from '../engine/values/arrange.js';
import { chargeHeap, runHelper, unlessIndex } from '../engine/values/helper.js';
import { checkedParts, indexNames, malformed } from '../engine/values/sparse.js';
import { stringsOf } from '../engine/values/strings.js';

const SCIPY_CLASS = /^scipy\.sparse\..*\b(csr|csc|bsr|coo|dia|lil|dok)_(matrix|array)$/;

/** @typedef {{ format: string, shape: number[], members: ReadonlyMap<unknown, any> }} Found */

/**
 * @param {NdArray} coords with a row for each axis
 * @returns {NdArray[]}
 */
function splitRows(coords) {
  const [rows, length] = coords.shape;
  if (coords.shape.length !== 2 || rows > 64 || Array.isArray(coords.data))
    malformed(`its coords have shape ${showShape(coords.shape)}`);
  const data = /** @type {TypedArray} */ (coords.data);
  return Array.from(
    { length: rows },
    (_, row) =>
      /** @type {NdArray} */ ({
        ...coords,
        data: data.subarray(row * length, (row + 1) * length),
        shape: [length],
        strides: [1],
      }),
  );
}

/** @type {(members: ReadonlyMap<string, AnyArray>, job: Job) => Task<Found>} */
function* fromArchive(members, job) {
  const [format, shape] = ['format', 'shape'].map((name) => {
    const array = members.get(name) ?? malformed(`there is no ${quote(name)}`);
    return countOf(array.shape) > 64 ? malformed(`its ${name} is too long`) : array;
  });
  return {
    format: (yield* stringsOf(format, job)).join(),
    shape: Array.from(/** @type {ArrayLike<unknown>} */ (shape.data), Number),
    members,
  };
}

/**
 * The two formats that SciPy keeps in Python's lists and dicts, as coordinates.
 * @type {(format: string, matrix: PyInstance, shape: number[], job: Job) => Task<Found>}
 */
function* fromEntries(format, matrix, shape, job) {
  const state = /** @type {Map<string, any>} */ (matrix.state);
  const coords = shape.map(() => /** @type {unknown[]} */ ([]));
  /** @type {unknown[]} */
  const data = [];
  /** @type {(value: unknown, index: unknown) => void} */
  const add = (value, index) => {
    chargeHeap(job, 64 * (1 + shape.length));
    coords.forEach((list, axis) => list.push(Array.isArray(index) ? index[axis] : index));
    data.push(value);
  };
  if (format === 'dok') {
    const entries = state.get('_dict') ?? matrix.entries ?? matrix.args?.[2] ?? new Map();
    if (!(entries instanceof Map)) malformed('its entries are not a dict');
    entries.forEach(add);
  } else {
    const [rows, values] = [state.get('rows')?.data, state.get('data')?.data];
    if (![rows, values].every((lists) => Array.isArray(lists) && lists.every(Array.isArray)))
      malformed('its rows are not lists');
    for (const [row, columns] of rows.entries())
      for (const [i, column] of columns.entries()) add(values[row]?.[i], [row, column]);
  }
  const type = state.get('dtype');
  const dtype = type?.args?.[0] ?? malformed('it has no dtype');
  const arrays = [];
  for (const list of coords) arrays.push(yield* arrayOf({ data: list, dtype: 'int64' }, job));
  const members = new Map().set('coords', arrays).set('data', yield* arrayOf({ data, dtype }, job));
  return { format: 'coo', shape, members };
}

/** @type {(input: any, job: Job) => Task<Found>} */
function* fromPickle(input, job) {
  const matrix = input?.dtype === 'object' && input.data.length === 1 ? input.data[0] : input;
  // A subclass of dict is pickled as a call of this with its class, dict, and its entries.
  const named = matrix?.pyClass === 'copyreg._reconstructor' ? matrix.args?.[0] : matrix;
  const [, format] = SCIPY_CLASS.exec(named?.pyClass) ?? [];
  if (!format)
    throw new NpyError(
      'argument',
      `expected the Map that parseAll() returns, or a pickled SciPy matrix, not ${describe(matrix?.pyClass ?? matrix)}`,
    );
  const members = matrix.state instanceof Map ? matrix.state : malformed('it has no attributes');
  const given = members.get('_shape') ?? members.get('shape');
  if (!Array.isArray(given) || given.length > 64) malformed('it has no shape');
  const shape = given.map((length) => (typeof length === 'bigint' ? Number(length) : length));
  return format === 'lil' || format === 'dok'
    ? yield* fromEntries(format, matrix, shape, job)
    : { format, shape, members };
}

/**
 * @param {unknown} input
 * @param {never} [options]
 * @returns {SparseMatrix}
 */
export function toSparse(input, options) {
  /** @param {Job} job */
  function* task(job) {
    const { format, shape, members } =
      describe(input) === 'Map'
        ? yield* fromArchive(Object(input), job)
        : yield* fromPickle(input, job);
    /** @type {(name: string) => Task<NdArray>} */
    const member = (name) =>
      rowMajor(members.get(name) ?? malformed(`there is no ${quote(name)}`), job);

    /** @type {any} */
    const sparse = { format, shape, data: yield* member('data') };
    if (format === 'coo') {
      let coords = members.get('coords');
      if (!coords) coords = [yield* member('row'), yield* member('col')];
      else if (!Array.isArray(coords)) coords = splitRows(yield* member('coords'));
      Object.assign(sparse, { coords }, coords.length === 2 && { row: coords[0], col: coords[1] });
    } else {
      for (const name of indexNames(format)) sparse[name] = yield* member(name);
    }
    checkedParts(sparse);
    return sparse;
  }
  return runHelper('toSparse', task, unlessIndex(options));
}
