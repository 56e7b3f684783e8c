// The loop that hands entries to a format's writer.
/** @import { Entry, FormatWriter, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { NpyError, quote } from '../../base/errors.js';
import { payloadSize, streamPayload } from './payload.js';

/** @param {Iterable<string>} names */
export function checkDistinct(names) {
  const seen = new Set();
  for (const name of names) {
    if (seen.has(name))
      throw new NpyError('argument', `there would be two arrays called ${quote(name)}`);
    seen.add(name);
  }
}

/**
 * Not inline, since making a generator function costs more than writing a small array does.
 * @type {(writer: FormatWriter, bytes: Uint8Array, lasting: boolean, job: Job) => Task<void>}
 */
function* writePiece(writer, bytes, lasting, job) {
  yield* writer.write(bytes, lasting);
  job.progress.advance(bytes.length);
  yield;
}

/** @type {(writer: FormatWriter, entry: Entry, job: Job) => Task<void>} */
export const writePayload = (writer, entry, job) =>
  streamPayload(entry, job, (bytes, lasting) => writePiece(writer, bytes, lasting, job));

/**
 * @param {FormatWriter} writer
 * @param {Entry[]} entries as `plan` returned them
 * @param {Job} job
 * @returns {Task<void>}
 */
export function* writeEntries(writer, entries, job) {
  for (const entry of entries) job.progress.expect(payloadSize(entry));
  if (writer.writeInStep && entries.length > 1) {
    yield* writer.writeInStep(entries);
  } else {
    for (const entry of entries) {
      job.member = entry.name;
      yield* writer.begin(entry, false);
      yield* writePayload(writer, entry, job);
      yield* writer.end(entry);
    }
  }
  job.member = undefined;
  yield* writer.finish();
}
