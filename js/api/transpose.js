// transpose(): a copy of an array with its axes in another order.
/** @import { AnyArray, ArrayInput } from '../index.js' */
/** @import { Job } from '../base/job.js' */
import { resolveAxes } from '../arrays/axes.js';
import { NpyError } from '../base/errors.js';
import { showShape } from '../base/shape.js';
import { arrayOf, withAxes } from '../engine/values/arrange.js';
import { runHelper } from '../engine/values/helper.js';

/**
 * @param {ArrayInput} input
 * @param {ReadonlyArray<number>} [axes]
 * @param {never} [options]
 * @returns {AnyArray}
 */
export function transpose(input, axes, options) {
  /** @param {Job} job */
  function* task(job) {
    const array = yield* arrayOf(input, job);
    const rank = array.shape.length;
    const order = axes === undefined ? [...array.shape.keys()].reverse() : resolveAxes(axes, rank);
    if (order.length !== rank)
      throw new NpyError(
        'argument',
        `the axes ${showShape(order)} should name all ${rank} of the array's`,
      );
    const result = yield* withAxes(array, order, job);
    if (array.mask) {
      const flags = yield* arrayOf({ data: array.mask, shape: array.shape }, job);
      result.mask = /** @type {Uint8Array<ArrayBuffer>} */ (
        (yield* withAxes(flags, order, job)).data
      );
    }
    return result;
  }
  return runHelper('transpose', task, options);
}
