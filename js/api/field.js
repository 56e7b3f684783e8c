// field(): one column of a record array.
/** @import { AnyArray, NdArray, ReadOptions } from '../index.js' */
/** @import { Job } from '../base/job.js' */
import { checkArray } from '../arrays/input.js';
import { NpyError, describe, quote } from '../base/errors.js';
import { CAST_RULES } from '../base/options.js';
import { readField } from '../engine/values/fields.js';
import { runHelper } from '../engine/values/helper.js';

/**
 * @param {AnyArray} array
 * @param {string} name
 */
function findField(array, name) {
  checkArray(array);
  if (!('fields' in array) || !array.fields)
    throw new NpyError('argument', `only a record array has fields, and this is ${array.dtype}`);
  const { fields } = array;
  const index = fields.findIndex((field) => field.name === name || (name && field.title === name));
  if (index >= 0) return { array, index };
  const listed = fields.slice(0, 20).map((field) => quote(field.name));
  throw new NpyError(
    'not-found',
    `there is no field ${describe(name)}; there are ${fields.length}: ${listed.join(', ')}`,
  );
}

/**
 * @param {AnyArray} array
 * @param {string} name
 * @param {Pick<ReadOptions, 'dtype' | 'overflow'>} [options]
 */
export function field(array, name, options) {
  /** @param {Job} job */
  function* task(job) {
    const found = findField(array, name);
    return yield* readField(found.array, found.index, job, options?.dtype);
  }
  return /** @type {NdArray} */ (runHelper('field', task, options, CAST_RULES));
}
