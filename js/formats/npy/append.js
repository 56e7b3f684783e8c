// Adds rows to a .npy.
/** @import { Cursor, EditableFile, Entry, Layout, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Edit } from '../../io/targets/edit.js' */
import { storedForm } from '../../arrays/item-form.js';
import { NpyError } from '../../base/errors.js';
import { isFortran } from '../../base/shape.js';
import { asMoreRows } from '../../engine/write/more-rows.js';
import { payloadSize } from '../../engine/write/payload.js';
import { onlyEntry } from '../../engine/write/plain-writer.js';
import { NOTE_SIZE, formatNote, isUnfinishedAppend } from '../../io/append-note.js';
import { readExactly } from '../../io/cursor.js';
import { Output } from '../../io/targets/output.js';
import { formatNpyHeader } from '../../wasm/writers.js';
import { writePayload } from '../../engine/write/entries.js';
import { inputEntries } from '../write.js';
import { Writer } from './write.js';

/**
 * Rows go after the data, where readers ignore them until the header is rewritten.
 * @param {EditableFile} file
 * @param {Cursor} cursor
 * @param {Layout} layout
 * @param {unknown} arrays
 * @param {Job} job
 * @returns {Task<Edit | ((output: Output) => Task<void>)>} an edit, or how to write the whole file anew
 */
export function* planRows(file, cursor, layout, arrays, job) {
  const { dtype, shape, offset } = layout;
  if (dtype.hasObjects)
    throw new NpyError('unsupported', 'rows cannot be added to an object array');
  const fortran = isFortran(layout);
  const rows = asMoreRows({ dtype, shape, fortran }, (width) =>
    onlyEntry(inputEntries(arrays, 'npy', job, width), 'npy'),
  );
  const end = offset + layout.size;
  if (cursor.size > end && !(yield* isUnfinishedAppend(cursor, end))) {
    throw new NpyError(
      'format',
      `${cursor.size - end} bytes follow the array, and new rows would overwrite them`,
      { hint: 'if they are rows, `convert()` the file onto itself, reading with `recover: true`' },
    );
  }
  const grown = { ...rows, shape: shape.with(0, shape[0] + rows.shape[0]) };
  const header = formatNpyHeader(grown, offset).slice();
  job.progress.expect(payloadSize(rows));

  // The old header has no room for the new shape.
  if (!header.length) {
    /** @type {Entry} */
    const old = {
      ...rows,
      shape,
      held: undefined,
      *open() {
        return {
          cursor,
          view: layout,
          from: storedForm(dtype),
        };
      },
    };
    job.progress.expect(layout.size);
    return function* (output) {
      const writer = new Writer(output, job);
      yield* writer.begin(grown, false);
      yield* writePayload(writer, old, job);
      yield* writePayload(writer, rows, job);
    };
  }
  const oldHeader = (yield* readExactly(cursor, 0, offset)).slice();
  const firstChange = Math.max(
    0,
    header.findIndex((byte, i) => byte !== oldHeader[i]),
  );
  const output = new Output(file, end);
  const newEnd = end + payloadSize(rows);
  let isCommitting = false;
  return {
    output,
    write: (function* () {
      if (cursor.size > end) yield file.truncate(end);
      // Aligned, the note lies within one page, so a kill cannot tear it.
      yield file.write(formatNote(end, newEnd), Math.ceil(newEnd / NOTE_SIZE) * NOTE_SIZE);
      yield* writePayload(new Writer(output, job), rows, job);
    })(),
    async commit() {
      isCommitting = true;
      await file.write(header.subarray(firstChange), firstChange);
      // Until the header is durable, only the note explains the new rows.
      await file.sync();
      await file.truncate(newEnd);
    },
    async undo() {
      if (isCommitting) await file.write(oldHeader.subarray(firstChange), firstChange);
      await file.truncate(end);
    },
  };
}
