// loadBlob: a file's bytes as a Blob, which can be read again and at any offset.
/** @import { BlobOptions, FileSource } from '../index.js' */
/** @import { ByteSource, Task } from '../internal.js' */
import { closeAll } from '../base/closing.js';
import { explainFailure, runAsync } from '../base/drivers.js';
import { Job } from '../base/job.js';
import { retryAfterAppend } from '../formats/file.js';
import { SOURCE_RULES } from '../formats/options.js';
import { cursorOf, readInto } from '../io/cursor.js';
import { withSources } from '../io/sources/release.js';
import { openSource } from '../io/sources/source.js';

/** Each part becomes a Blob of its own, which a browser may move to disk. */
const PART_BYTES = 8 << 20;

/** @type {(source: ByteSource, job: Job) => Task<Blob>} */
function* readBlob(source, job) {
  const { progress } = job;
  const cursor = cursorOf(source, job);
  const buffer = new Uint8Array(PART_BYTES);
  const parts = [];
  /** @param {number} byteCount */
  const advance = (byteCount) => (progress.expect(byteCount), progress.advance(byteCount));
  progress.foresee(source.size < Infinity ? source.size : (source.sizeHint ?? 0));
  for (let byteCount = PART_BYTES; byteCount === PART_BYTES;) {
    byteCount = yield* readInto(cursor, parts.length * PART_BYTES, buffer, advance);
    parts.push(new Blob([buffer.subarray(0, byteCount)]));
  }
  return new Blob(parts);
}

/** @type {(input: FileSource, job: Job) => Promise<Blob>} */
async function openAndReadBlob(input, job) {
  job.readsAll = true;
  const source = await openSource(input, job).catch((error) =>
    Promise.reject(explainFailure(error, job)),
  );
  return runAsync(readBlob(source, job), job).finally(() => closeAll([source]));
}

/** @type {(input: FileSource, options?: BlobOptions) => Promise<Blob>} */
export const loadBlob = (input, options) =>
  withSources([input], async () => {
    const { signal, onProgress, fetch, requestInit } = SOURCE_RULES;
    const given = new Job('loadBlob', options, { signal, onProgress, fetch, requestInit }).options;
    return retryAfterAppend([input], given.signal, () =>
      openAndReadBlob(input, new Job('loadBlob', given)),
    );
  });
