// astype(): a cast copy of an array.
/** @import { ArrayInput, CastOptions } from '../index.js' */
/** @import { Job } from '../base/job.js' */
import { NpyError, describe } from '../base/errors.js';
import { CAST_RULES } from '../base/options.js';
import { castArray } from '../engine/values/cast.js';
import { runHelper } from '../engine/values/helper.js';
import { dtypeNamed } from '../wasm/dtype.js';

/**
 * @param {ArrayInput} array
 * @param {string} dtype
 * @param {CastOptions} [options]
 */
export function astype(array, dtype, options) {
  /** @param {Job} job */
  function* task(job) {
    if (typeof dtype !== 'string')
      throw new NpyError('argument', `dtype must be a string, not ${describe(dtype)}`);
    return yield* castArray(array, dtypeNamed(dtype), job);
  }
  return runHelper('astype', task, options, { overflow: CAST_RULES.overflow });
}
