// Reads a pickle without the bytes of its arrays. See src/formats/pickle/file.h.
/** @import { Cursor, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Outline, Walk } from './file-wasm.js' */
import { allocateBytes } from '../../base/bytes.js';
import { readInto, truncated } from '../../io/cursor.js';
import { walkPickle } from './file-wasm.js';
import { checkPickleSize } from './objects.js';

const MIN_STEP = 8 << 10;
/**
 * Each step runs the outline again from its start, so it takes this many times the outline's size
 * from the file. That keeps the total work to a small part of the file's size.
 */
const STEP_RATIO = 16;
const MAX_STEP = 32 << 20;

/**
 * @param {Cursor} cursor of a known size
 * @param {number} start
 * @param {Pick<Outline, 'dialect' | 'prefix'>} kind
 * @param {Job} job
 * @returns {Task<{ outline: Outline, listing: Walk, size: number }>}
 */
export function* readOutline(cursor, start, kind, job) {
  const fileSize = cursor.size - start;
  const limit = Math.min(job.limits.pickleBytes, job.limits.decodedBytes);
  let bytes = new Uint8Array();
  for (let position = 0, known = 0; ;) {
    if (position === fileSize) truncated(cursor.size + 1);
    const wanted = Math.max(MIN_STEP, known, Math.min(STEP_RATIO * known, MAX_STEP));
    const step = Math.min(wanted, fileSize - position, limit - known + MIN_STEP);
    if (bytes.length < known + step) {
      const outgrown = bytes.subarray(0, known);
      bytes = allocateBytes(Math.min(known + 2 * step, known + fileSize - position));
      bytes.set(outgrown);
    }
    const input = bytes.subarray(0, known + step);
    if ((yield* readInto(cursor, start + position, input.subarray(known))) < step)
      truncated(start + position + step);

    const { end, additions, walk } = walkPickle(
      { ...kind, bytes: input, known, fileSize },
      'listing',
      job,
    );
    for (const addition of additions) {
      bytes.set(addition, known);
      known += addition.length;
    }
    checkPickleSize(known, job);
    position = end;
    if (walk) {
      job.budget.charge(known);
      return {
        outline: { ...kind, bytes: bytes.slice(0, known), known, fileSize },
        listing: walk,
        size: end,
      };
    }
    yield;
  }
}
