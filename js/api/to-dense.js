// toDense(): a sparse matrix with its zeros.
/** @import { Limits, NdArray, SparseMatrix, TypedArray } from '../index.js' */
/** @import { Job } from '../base/job.js' */
import { arrayClassOf, heldForm, makeArray } from '../arrays/item-form.js';
import { hold } from '../arrays/input.js';
import { WINDOW, typedArray } from '../base/bytes.js';
import { NpyError, describe } from '../base/errors.js';
import { checkLimit, resolveLimits } from '../base/limits.js';
import { OBJECT } from '../base/options.js';
import { countOf, showShape } from '../base/shape.js';
import { decodeHeld } from '../engine/values/arrange.js';
import { runHelper } from '../engine/values/helper.js';
import { checkedParts } from '../engine/values/sparse.js';
import { dtypeNamed } from '../wasm/dtype.js';
import { placeEntries } from '../wasm/sparse.js';

/**
 * Wasm cannot write to a JS array, and copying the zeros through it would take longer than this.
 * @param {any} dense
 * @param {Float64Array} positions
 * @param {any} items
 * @param {string} kind
 */
function addItems(dense, positions, items, kind) {
  const [isBool, isComplex] = [kind === 'bool', kind === 'complex'];
  for (let i = 0; i < positions.length; i++) {
    const at = positions[i];
    if (at < 0) continue;
    if (isComplex) {
      dense[2 * at] += items[2 * i];
      dense[2 * at + 1] += items[2 * i + 1];
    } else if (isBool) dense[at] |= items[i] && 1;
    else dense[at] += items[i];
  }
}

/**
 * @param {SparseMatrix} sparse
 * @param {{ limits?: Partial<Limits> }} [options]
 */
export function toDense(sparse, options) {
  /** @param {Job} job */
  function* task(job) {
    if (!sparse?.data?.shape || !Array.isArray(sparse.shape))
      throw new NpyError('argument', `expected what toSparse() returns, not ${describe(sparse)}`);
    const parts = checkedParts(sparse);
    const { shape } = parts;
    const held = hold(parts.data);
    const form = heldForm(held.dtype);
    const size = countOf(shape) * form.size;
    const { decodedBytes } = resolveLimits(options?.limits);
    checkLimit(`the size of a dense ${showShape(shape)}`, size, decodedBytes, 'decodedBytes');
    const dense = typedArray(arrayClassOf(form), size);
    const data = /** @type {TypedArray} */ ((yield* decodeHeld(held, job)).data);

    const indices = [];
    for (const array of parts.indices) {
      const dtype = dtypeNamed(array.dtype === 'int32' ? 'int32' : 'int64');
      indices.push(/** @type {NdArray} */ (yield* decodeHeld(hold(array, dtype), job)));
    }
    const values = indices.map(({ data }) => /** @type {TypedArray} */ (data));
    const pointers = parts.format === 'coo' ? [] : values.splice(1);
    const [entries] = parts.data.shape;
    const width = data.length / entries;
    // Each step takes a pass over indptr, so steps as long as that keep the time linear.
    const step = Math.ceil(Math.max(WINDOW / 8, pointers[0]?.length ?? 0) / (width || 1));
    for (let first = 0; first < entries || !first; first += step) {
      const count = Math.min(step, entries - first);
      const some = values.map((array) => array.subarray(first, first + count));
      const positions = placeEntries({ ...parts, indices }, [...some, ...pointers], first, count);
      addItems(dense, positions, data.subarray(first * width), held.dtype.kind);
    }
    return /** @type {NdArray} */ (makeArray(dense, shape, form));
  }
  return runHelper('toDense', task, options, { limits: OBJECT });
}
