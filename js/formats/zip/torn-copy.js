// Finds the old end of a zip whose append was killed while it copied the directory.
/** @import { Cursor, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import '../core.js';
import { NpyError } from '../../base/errors.js';
import { parseNote } from '../../io/append-note.js';
import { readExactly } from '../../io/cursor.js';
import { NO_CRC } from '../../wasm/codecs.js';
import { StoredCursor } from './stored-cursor.js';

/** A write within one page of the file system is not torn when its process is killed. */
export const PAGE = 4096;
/** More than the longest entry of a directory. */
const STEP = 64 * PAGE;

/** @param {Uint8Array} bytes */
function hasDirectoryEntry(bytes) {
  for (let at = 0; (at = bytes.indexOf(0x50, at) + 1);)
    if (bytes[at] === 0x4b && bytes[at + 1] === 1 && bytes[at + 2] === 2) return true;
  return false;
}

/**
 * The copy follows a note, which starts a page and has the file's size before it. The search goes
 * back only over what looks like a directory, so any other damage is soon given up on.
 * @param {Cursor} cursor
 * @param {Job} job
 * @returns {Task<number | undefined>}
 */
export function* sizeBeforeTornCopy(cursor, job) {
  const limit = Math.max(0, cursor.size - job.limits.directoryBytes - STEP);
  for (let end = cursor.size; end > limit;) {
    const start = Math.max(0, Math.floor(end / PAGE) * PAGE - STEP);
    const bytes = yield* readExactly(cursor, start, end - start);
    for (let at = Math.floor(bytes.length / PAGE) * PAGE; at >= 0; at -= PAGE) {
      const [size] = parseNote(bytes.subarray(at));
      if (Number.isInteger(size) && size > 0 && size <= start + at) return size;
    }
    if (!hasDirectoryEntry(bytes)) break;
    end = start;
  }
  return undefined;
}

/**
 * The archive as it was before the copy. Throws `error`, which reading its directory gave, if a
 * torn copy was not the cause.
 * @type {(cursor: Cursor, error: unknown, job: Job) => Task<Cursor>}
 */
export function* beforeTornCopy(cursor, error, job) {
  const isDamage = error instanceof NpyError && ['format', 'truncated'].includes(error.code);
  const size = isDamage && (yield* sizeBeforeTornCopy(cursor, job));
  if (!size) throw error;
  return new StoredCursor(cursor, 0, size, NO_CRC);
}
