// reshape(): the same elements in another shape.
/** @import { AnyArray } from '../index.js' */
/** @import { Job } from '../base/job.js' */
import { NpyError } from '../base/errors.js';
import { countOf, resolveShape, showShape, stridesOf } from '../base/shape.js';
import { rowMajor } from '../engine/values/arrange.js';
import { runHelper } from '../engine/values/helper.js';

/**
 * @template {AnyArray} A
 * @param {A} array
 * @param {ReadonlyArray<number>} shape
 * @param {never} [options]
 * @returns {A}
 */
export function reshape(array, shape, options) {
  /** @param {Job} job */
  function* task(job) {
    const result = { ...(yield* rowMajor(array, job)) };
    const resolved = resolveShape(shape, countOf(array.shape));
    if (!resolved)
      throw new NpyError(
        'argument',
        `shape ${showShape(shape)} cannot hold the ${countOf(array.shape)} elements of ${showShape(array.shape)}`,
      );
    delete result.columns;
    return Object.assign(result, { shape: resolved, strides: stridesOf(resolved, 1) });
  }
  return runHelper('reshape', task, options);
}
