// Lets a call take either a source or a file that is open already.
/** @import { ByteSource, Container, Task } from '../../internal.js' */
import { drive } from '../../base/drivers.js';
import { Job } from '../../base/job.js';
import { BORROW, openFile, retryAfterAppend } from '../../formats/file.js';
import { LOAD_RULES } from '../../formats/load-options.js';

/**
 * One job's use of a file.
 * @typedef {object} Borrowed
 * @property {ByteSource} source
 * @property {Container} container
 * @property {Job} job
 * @property {<T>(task: Task<T>) => Promise<T>} run
 * @property {() => Promise<void>} close
 */

/** @param {string[]} keys options that make no sense for a call */
const loadRulesWithout = (...keys) =>
  Object.fromEntries(Object.entries(LOAD_RULES).filter(([key]) => !keys.includes(key)));

/** For the calls that look at values, and return none. */
export const SCAN_RULES = loadRulesWithout('order', 'bits', 'copy');
/** For the calls that take members as they are. */
export const WHOLE_FILE_RULES = loadRulesWithout(
  'order',
  'bits',
  'copy',
  'name',
  'slice',
  'take',
  'dtype',
  'overflow',
);

/**
 * Runs `use` on a source, which is closed afterwards, or on an open file, which stays open.
 * @template T
 * @param {any} input
 * @param {string} operation
 * @param {Job['options']} options already checked
 * @param {(file: Borrowed) => Promise<T>} use
 * @param {Job['budget']} [budget] one to share with other jobs. It gets this job's limits
 */
export async function withFile(input, operation, options, use, budget) {
  /** @type {Borrowed | undefined} */
  const borrowed = input?.[BORROW]?.(operation, options);
  const job = borrowed?.job ?? new Job(operation, options);
  if (budget) job.budget = Object.assign(budget, { limits: job.limits });
  /** @type {Borrowed} */
  const file = borrowed ?? {
    ...(await openFile(input, job)),
    job,
    run: (task) => drive(task, job),
  };
  try {
    const result = await use(file);
    file.job.progress.complete();
    return result;
  } finally {
    await file.close();
  }
}

/**
 * `withFile`, repeated if an append interrupts it. `use` must have no lasting effect.
 * @type {<T>(input: unknown, operation: string, options: Job['options'], use: (file: Borrowed) => Promise<T>) => Promise<T>}
 */
export const withUnchangedFile = (input, operation, options, use) =>
  retryAfterAppend([input], options.signal, () => withFile(input, operation, options, use));
