// Keeps the page responsive during the viewer's own long work.
/** @import { TaskOptions } from '../../index.js' */

/** The longest that the viewer's own work runs before the page gets a turn, in milliseconds. */
const TIME_SLICE = 12;
let sliceStart = 0;

/**
 * Goes between pieces of work: reports progress, lets the page run, and stops if the task has.
 * @param {TaskOptions} task
 * @param {number} [done]
 * @param {number} [total]
 */
export async function pause({ signal, onProgress }, done = 0, total = 0) {
  if (total) onProgress?.({ done, total, name: undefined });
  if (performance.now() - sliceStart > TIME_SLICE) {
    await new Promise((resolve) => setTimeout(resolve));
    sliceStart = performance.now();
  }
  signal?.throwIfAborted();
}
