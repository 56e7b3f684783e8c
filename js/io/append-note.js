// The note that an append puts in a file before anything else, and takes out last. With it, a file
// whose append is under way or was killed explains itself, wherever it is copied to.
/** @import { Cursor, Task } from '../internal.js' */

export const NOTE_SIZE = 32;
const MAGIC = 'npy-wasm append\n';

/**
 * The magic, then two positions in the file as little-endian doubles.
 * @param {number} first
 * @param {number} second
 */
export function formatNote(first, second) {
  const note = new Uint8Array(NOTE_SIZE);
  const view = new DataView(note.buffer);
  new TextEncoder().encodeInto(MAGIC, note);
  view.setFloat64(16, first, true);
  view.setFloat64(24, second, true);
  return note;
}

/**
 * @param {Uint8Array} bytes
 * @returns {number[]} the two positions, or none if this is no note
 */
export function parseNote(bytes) {
  if (bytes.length < NOTE_SIZE || String.fromCharCode(...bytes.subarray(0, 16)) !== MAGIC)
    return [];
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return [view.getFloat64(16, true), view.getFloat64(24, true)];
}

/**
 * Whether all that follows a .npy's data is from an unfinished append. Its note is the end of the
 * file, and has where the data ends before and after.
 * @param {Cursor} cursor
 * @param {number} end of the data, by the header
 * @returns {Task<boolean>}
 */
export function* isUnfinishedAppend(cursor, end) {
  const at = cursor.size - NOTE_SIZE;
  return end <= at && at < Infinity && parseNote(yield* cursor.read(at, NOTE_SIZE)).includes(end);
}
