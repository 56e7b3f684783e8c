// Lends a job its working buffers. Fresh ones for each array would pile up until they are collected.
/** @import { Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { allocateBytes } from '../../base/bytes.js';

/** @type {WeakMap<Job, Uint8Array<ArrayBuffer>[]>} */
const spares = new WeakMap();

/**
 * @param {Job} job
 * @param {number} size
 * @param {(buffer: Uint8Array<ArrayBuffer>) => Task<void>} use
 * @returns {Task<void>}
 */
export function* withSpare(job, size, use) {
  const free = spares.get(job) ?? [];
  spares.set(job, free);
  const last = free.pop();
  const buffer = last && last.length >= size ? last : allocateBytes(size);
  yield* use(buffer.subarray(0, size));
  free.push(buffer);
}
