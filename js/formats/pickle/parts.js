// The arrays inside the pickle of a .npy object array, by dotted name.
/** @import { Container, Member, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import '../core.js';
import { containerOf } from './contents.js';
import { walkPickle } from './file-wasm.js';
import { parsePickleAt } from './objects.js';
import { readOutline } from './outline.js';
import { heldStore } from './tensor-member.js';

/**
 * In a plain file the arrays are read when they are wanted. A pickle that has a checksum, or that
 * can only be read forwards, is held in memory.
 * @param {Member} member
 * @param {string} prefix
 * @param {Job} job
 * @returns {Task<Container>}
 */
export function* openParts(member, prefix, job) {
  const { cursor, layout } = yield* member.locate(job, 'whole');
  const kind = { dialect: /** @type {const} */ ('npy'), prefix };
  if (!cursor.verify && cursor.gap < Infinity && cursor.size < Infinity) {
    const pickle = yield* readOutline(cursor, layout.offset, kind, job);
    layout.size = pickle.size;
    const store = {
      start: layout.offset,
      /** @param {Job} readJob */
      *file(readJob) {
        return (yield* member.locate(readJob, 'part')).cursor;
      },
    };
    return yield* containerOf('npy', pickle, store, job, member.name);
  }
  cursor.expectWhole?.();
  const pickle = yield* parsePickleAt(cursor, layout, job, (bytes) => {
    const outline = { ...kind, bytes: bytes.slice(), known: 0, fileSize: Infinity };
    const { end, walk } = walkPickle(outline, 'listing', job);
    return walk && { outline, listing: walk, size: end };
  });
  if (cursor.verify) yield* cursor.verify();
  return yield* containerOf('npy', pickle, heldStore(pickle.outline.bytes), job, member.name);
}
