// Lets one task read from both inputs of loadDiff.
/** @import { Limits } from '../../index.js' */
/** @import { Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { OnSide } from '../../engine/analysis/compare.js' */
/** @import { Borrowed } from '../shared/borrow.js' */
import { explainFailure } from '../../base/drivers.js';

/**
 * @typedef {object} Inputs
 * @property {Borrowed[]} files
 * @property {Job} job has the budget that both files' jobs share
 * @property {OnSide} onSide runs a step under one file's limits and signal. Its error names that file
 */

/**
 * Runs a task as a job of both files.
 * @template T
 * @param {Borrowed[]} files
 * @param {Job} job
 * @param {Limits[]} limits of each file
 * @param {(inputs: Inputs) => Task<T>} createTask
 * @returns {Promise<T>}
 */
export function runOnInputs(files, job, limits, createTask) {
  /** An error is explained once, though it passes through both files' drivers. @type {unknown} */
  let sideError;
  /** @type {unknown} */
  let failure;

  /** @type {OnSide} */
  function* onSide(index, task) {
    const fileJob = files[index].job;
    job.limits = limits[index];
    try {
      fileJob.options.signal?.throwIfAborted();
      return yield* task;
    } catch (error) {
      throw (sideError = explainFailure(error, fileJob));
    }
  }

  function* runTask() {
    try {
      return yield* createTask({ files, job, onSide });
    } catch (error) {
      throw (failure = error === sideError ? error : job.explain(error));
    }
  }

  const [a, b] = files;
  /** @returns {Task<T>} */
  function* runOnB() {
    return yield b.run(runTask());
  }
  a.job.isAsync = b.job.isAsync = true;
  // The jobs of one stream take turns, so one would wait for the other for ever.
  const task = a.source === b.source ? runTask() : runOnB();
  return a.run(task).catch((error) => Promise.reject(failure ?? error));
}
