// Casts an array in memory, with its mask.
/** @import { AnyArray } from '../../index.js' */
/** @import { Dtype, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { hold } from '../../arrays/input.js';
import { maskOf, unmasked } from '../../arrays/masks.js';
import { decodeHeld, pick, rowMajor } from './arrange.js';

/**
 * A copy in another type. A hidden value is cast too, and is clamped where it does not fit.
 * @param {any} input
 * @param {Dtype} dtype
 * @param {Job} job which has any `overflow`
 * @returns {Task<AnyArray>}
 */
export function* castArray(input, dtype, job) {
  const options = { overflow: job.options.overflow, copy: true };
  const mask = maskOf(input);
  let source = unmasked(input);
  if (mask) {
    // Only values in view may fail the cast, so one of them stands in for each hidden one.
    const array = yield* rowMajor(source, job);
    const visible = mask.indexOf(0);
    const places = Float64Array.from(mask, (hidden, place) => (hidden ? visible : place));
    const shown =
      visible < 0 ? undefined : { ...pick(array, places), shape: array.shape, strides: undefined };
    if (shown) yield* decodeHeld(hold(shown, dtype), job, options);
    options.overflow = 'saturate';
    source = array;
  }
  const result = yield* decodeHeld(hold(source, dtype), job, options);
  if (input.mask) result.mask = input.mask.slice();
  if (input.columns) result.columns = [...input.columns];
  return result;
}
