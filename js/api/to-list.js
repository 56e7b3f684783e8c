// toList(): an array as nested lists of JS values.
/** @import { AnyArray, ListOptions } from '../index.js' */
/** @import { Job } from '../base/job.js' */
import { BOOLEAN, OBJECT } from '../base/options.js';
import { runHelper, unlessIndex } from '../engine/values/helper.js';
import { listOf } from '../engine/values/lists.js';

/**
 * @param {AnyArray} array
 * @param {ListOptions} [options]
 */
export function toList(array, options) {
  /** @param {Job} job */
  const task = (job) => listOf(array, job, options?.plain ? 'all' : undefined);
  return runHelper('toList', task, unlessIndex(options), { plain: BOOLEAN, limits: OBJECT });
}
