// Adds members to a .npz.
/** @import { Cursor, EditableFile, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Edit } from '../../io/targets/edit.js' */
/** @import { ZipEntry } from '../zip/wasm.js' */
import { NpyError, quote } from '../../base/errors.js';
import { NOTE_SIZE, formatNote, parseNote } from '../../io/append-note.js';
import { readExactly } from '../../io/cursor.js';
import { Output } from '../../io/targets/output.js';
import { PAGE, sizeBeforeTornCopy } from '../zip/torn-copy.js';
import { NO_CRC } from '../../wasm/codecs.js';
import { formatZipEnd } from '../../wasm/writers.js';
import { writeEntries } from '../../engine/write/entries.js';
import { naturalFormat } from '../write-options.js';
import { inputEntries } from '../write.js';
import { readZipDirectory } from '../zip/read.js';
import { StoredCursor } from '../zip/stored-cursor.js';
import { NPY_SUFFIX } from './read.js';
import { Writer } from './write-deflated.js';
import { maxMemberSize } from './write.js';

/**
 * Reads the directory. An append that was killed while it copied that leaves a torn copy after it.
 * @param {Cursor} cursor
 * @param {Job} job
 */
function* readIntactDirectory(cursor, job) {
  let directory, failure;
  try {
    directory = yield* readZipDirectory(cursor, job);
    const { trailing = 0 } = directory;
    // Zeros are only padding.
    if (!(yield* readExactly(cursor, cursor.size - trailing, trailing)).some(Boolean))
      return { size: cursor.size, directory };
    failure = new NpyError(
      'format',
      `${trailing} bytes follow the archive, and new members would overwrite them`,
    );
  } catch (error) {
    if (!(error instanceof NpyError) || error.code === 'io') throw error;
    failure = error;
  }
  const size = yield* sizeBeforeTornCopy(cursor, job);
  if (!size || (directory && size < cursor.size - (directory.trailing ?? 0))) throw failure;
  directory = yield* readZipDirectory(new StoredCursor(cursor, 0, size, NO_CRC), job);
  return { size, directory };
}

/**
 * Where the members end. After a killed append, that is not where the directory starts: what it
 * wrote lies between, and its note has the place.
 * @param {Cursor} cursor
 * @param {{ offset: number, entries: ZipEntry[] }} directory
 * @returns {Task<number>}
 */
function* endOfMembers(cursor, { offset, entries }) {
  if (offset % PAGE !== NOTE_SIZE) return offset;
  const [, end] = parseNote(yield* cursor.read(offset - NOTE_SIZE, NOTE_SIZE));
  const isFree = entries.every(
    (entry) => entry.offset + entry.headerSize + entry.storedSize <= end,
  );
  return Number.isInteger(end) && end >= 0 && end < offset && isFree ? end : offset;
}

/**
 * @param {unknown} arrays
 * @param {Set<string>} taken the archive's file names
 * @param {Job} job
 */
function newEntries(arrays, taken, job) {
  /** @param {string} name */
  const isRepeated = (name) => taken.has(name) || taken.has(name + NPY_SUFFIX);
  const entries = inputEntries(arrays, 'npz', job);
  // Like np.savez, number an array that has no name.
  if (naturalFormat(arrays) === 'npy')
    for (let i = 0; isRepeated(entries[0].name); i++) entries[0].name = `arr_${i}`;
  for (const { name } of entries) {
    if (isRepeated(name))
      throw new NpyError('argument', `the archive has an array called ${quote(name)} already`);
    // An exact file name outranks an array's name, so the older array would be hidden.
    if (isRepeated(name + NPY_SUFFIX))
      throw new NpyError(
        'argument',
        `the archive's array ${quote(name + NPY_SUFFIX)} would read back as ${quote(name)}; choose another name`,
      );
  }
  return entries;
}

/**
 * Readers find a zip by its end. So the old directory is first copied to beyond all that will be
 * written, and stays the file's end until the file is cut back to the new one.
 * @param {EditableFile} file
 * @param {Cursor} cursor
 * @param {unknown} arrays
 * @param {Job} job
 * @returns {Task<Edit>}
 */
export function* planMembers(file, cursor, arrays, job) {
  const { size, directory } = yield* readIntactDirectory(cursor, job);
  const start = yield* endOfMembers(cursor, directory);
  const oldTail = (yield* readExactly(cursor, directory.offset, size - directory.offset)).slice();
  const bytes = oldTail.subarray(0, directory.size);
  const output = new Output(file, start);
  const writer = new Writer(output, job);
  writer.zip.extend({ ...directory, bytes });

  const entries = newEntries(
    arrays,
    new Set(directory.entries.map(({ fileName }) => fileName)),
    job,
  );
  const reach = writer
    .plan(entries)
    .reduce((sum, entry) => sum + maxMemberSize(entry), Math.max(size, cursor.size) + PAGE);
  const spareOffset = Math.ceil(reach / PAGE) * PAGE;
  const end = formatZipEnd({ ...directory, offset: spareOffset + NOTE_SIZE });
  const spare = new Uint8Array(NOTE_SIZE + bytes.length + end.length);
  spare.set(end, NOTE_SIZE + bytes.length);
  spare.set(bytes, NOTE_SIZE);
  spare.set(formatNote(size, start));
  let isOverwriting = false;
  return {
    output,
    write: (function* () {
      yield file.write(spare, spareOffset);
      yield file.sync();
      isOverwriting = true;
      yield* writeEntries(writer, entries, job);
    })(),
    async commit() {
      await file.truncate(output.position);
      await file.sync();
    },
    async undo() {
      if (isOverwriting) await file.write(oldTail, directory.offset);
      await file.truncate(size);
    },
  };
}
