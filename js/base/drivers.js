// Runs a Task, waiting for what it yields. run-sync.js runs one that never has to.
/** @import { Task } from '../internal.js' */
/** @import { Job } from './job.js' */
import { closeCursors } from './closing.js';
import { host } from './host.js';

/** The longest that work runs before the event loop gets a turn, in milliseconds. */
const TIME_SLICE = 12;

/** Shared by all jobs, since many short calls in a row would starve a page just as one long one would. */
let sliceStart = 0;

/**
 * Leaves the job's cursors open, for a job that runs several tasks.
 * @template T
 * @param {Task<T>} task
 * @param {Job} job
 */
export async function drive(task, job) {
  const { signal } = job.options;
  signal?.throwIfAborted();
  job.isAsync = true;
  try {
    let step = task.next();
    while (!step.done) {
      let result;
      try {
        if (step.value) result = await step.value;
        if (performance.now() - sliceStart > TIME_SLICE) {
          await host.nextTurn();
          sliceStart = performance.now();
        }
        signal?.throwIfAborted();
      } catch (error) {
        step = task.throw(error);
        continue;
      }
      step = task.next(result);
    }
    return step.value;
  } catch (error) {
    throw explainFailure(error, job);
  }
}

/**
 * @param {unknown} error
 * @param {Job} job
 */
export function explainFailure(error, job) {
  const { signal } = job.options;
  return signal?.aborted ? signal.reason : job.explain(error);
}

/**
 * Runs a job that is one task.
 * @template T
 * @param {Task<T>} task
 * @param {Job} job
 */
export async function runAsync(task, job) {
  try {
    const result = await drive(task, job);
    job.progress.complete();
    return result;
  } finally {
    await closeCursors(job);
  }
}
