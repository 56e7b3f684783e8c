// Runs the calls that work on arrays in memory.
/** @import { Task } from '../../internal.js' */
/** @import { Rule } from '../../base/options.js' */
import { runSync } from '../../base/run-sync.js';
import { NpyError, describe } from '../../base/errors.js';
import { Job } from '../../base/job.js';
import { VALUE_BYTES } from '../../base/limits.js';

/**
 * The caller has its arrays in memory already, so by default only the JS heap is limited.
 * @template T
 * @param {string} operation
 * @param {(job: Job) => Task<T>} task
 * @param {any} [options]
 * @param {Record<string, Rule>} [rules] absent if the call takes no options
 */
export function runHelper(operation, task, options, rules) {
  if (!rules && options !== undefined)
    throw new NpyError(
      'argument',
      `this call takes no options, and was given ${describe(options)}`,
      { operation },
    );
  const job = new Job(operation, options, rules);
  if (options?.limits?.decodedBytes === undefined)
    job.limits = { ...job.limits, decodedBytes: Infinity };
  return runSync(task(job), job);
}

/**
 * For a call of one argument, which may be given to `map` and so get an index as its second.
 * @template T
 * @param {T} options
 */
export const unlessIndex = (options) => (typeof options === 'number' ? undefined : options);

/**
 * Accounts for JS values before they are made.
 * @param {Job} job
 * @param {number} bytes what they take on a 64-bit V8's heap
 */
export const chargeHeap = (job, bytes) => job.budget.charge(0, bytes / VALUE_BYTES);
