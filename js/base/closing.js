// Letting go of what a call opened.
/** @import { Job } from './job.js' */

/**
 * Closes things whose failure to close loses nothing.
 * @param {Iterable<{ close?(): unknown }>} resources
 */
export function closeAll(resources) {
  return Promise.allSettled(Array.from(resources, async (resource) => resource.close?.()));
}

/** @param {Job} job */
export async function closeCursors(job) {
  const { cursors } = job;
  job.cursors = undefined;
  if (cursors) await closeAll(cursors.values());
}

/** WebKit 2.50 has no such symbol, and compilers of `await using` look for this one. */
export const ASYNC_DISPOSE = /** @type {typeof Symbol.asyncDispose} */ (
  Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose')
);
