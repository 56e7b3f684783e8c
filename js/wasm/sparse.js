// The other half of src/exports/sparse.c.
/** @import { NdArray, TypedArray } from '../index.js' */
/** @import { Instance } from './instance.js' */
import embedded from '../../wasm/sparse.js';
import { viewBytes } from '../base/bytes.js';
import { dtypeNamed } from './dtype.js';
import { Module } from './runtime.js';

const sparseModule = new Module(embedded);

/**
 * `indices` are as in src/values/sparse.h.
 * @typedef {{ format: string, shape: number[], data: NdArray, indices: NdArray[] }} SparseParts
 */

/** @type {(request: Instance, part: NdArray) => Instance} */
const putPart = (request, { dtype, shape }) =>
  request.number(dtypeNamed(dtype === 'record' ? 'V' : dtype).key).numbers(shape);

/** @param {SparseParts} parts */
function begin({ format, shape, data, indices }) {
  const request = putPart(sparseModule.begin().text(format).numbers(shape), data);
  return indices.reduce(putPart, request.number(indices.length));
}

/** @param {SparseParts} parts */
export const checkSparse = (parts) => void begin(parts).call('check_sparse');

/**
 * See place_entries in src/values/sparse.h. The result is in wasm memory.
 * @param {SparseParts} parts with int32 or int64 indices
 * @param {TypedArray[]} values
 * @param {number} first
 * @param {number} count
 */
export function placeEntries(parts, values, first, count) {
  const request = begin(parts).number(first).number(count);
  for (const array of values) request.bytes(viewBytes(array));
  const { buffer, byteOffset, byteLength } = request.call('place_entries').bytes();
  return new Float64Array(buffer, byteOffset, byteLength / 8);
}
