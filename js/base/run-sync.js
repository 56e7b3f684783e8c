// Runs a Task at once. drivers.js runs one that may have to wait.
/** @import { Task } from '../internal.js' */
/** @import { Job } from './job.js' */

/**
 * @template T
 * @param {Task<T>} task
 * @param {Job} job
 */
export function runSync(task, job) {
  const { signal } = job.options;
  try {
    signal?.throwIfAborted();
    let step = task.next();
    while (!step.done) step = signal?.aborted ? task.throw(signal.reason) : task.next();
    job.progress.complete();
    return step.value;
  } catch (error) {
    throw job.explain(error);
  } finally {
    job.cursors?.forEach((cursor) => cursor.close?.());
  }
}
