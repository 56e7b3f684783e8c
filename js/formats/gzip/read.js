// Reads through gzip, to whatever format is inside.
/** @import { ByteSource, Cursor, Reader, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { WINDOW } from '../../base/bytes.js';
import { NpyError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { InflatingCursor } from '../../engine/inflating-cursor.js';
import { cursorOf } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { NO_CRC } from '../../wasm/codecs.js';

/** A gzip file's content. Its one checksum is at its end. */
class GzipCursor extends InflatingCursor {
  /** @type {Job | undefined} the one that reads at present */
  job;
  isStream = false;

  /** A stream's later arrays are still to be read, so its container checks it after the last. */
  *verify() {
    if (this.job && this.isUnverified && !this.isStream)
      yield* drain(this, this.position, this.job);
  }
}

/**
 * The content of a gzip file, as a file.
 * @param {ByteSource} source
 * @returns {ByteSource}
 */
function gunzipped(source) {
  const checksum = { isVerified: false };
  /** @type {GzipCursor | undefined} */
  let shared;
  return {
    size: Infinity,
    once: source.once,
    compression: 'gzip',
    cursor(job) {
      const parent = cursorOf(source, job);
      const cursor = shared ?? new GzipCursor(parent, 'gzip', Infinity, NO_CRC, checksum);
      if (source.once) shared = cursor;
      return Object.assign(cursor, { job, isStream: !!source.once });
    },
    close: () => shared?.close?.(),
  };
}

/** @type {Reader['open']} */
export function* openGzip(source, job, { openPart }) {
  if (source.compression) throw new NpyError('unsupported', 'this is gzip inside gzip');
  // An open file must read to the checksum before it returns any part, and then go back.
  if (source.once && job.operation === 'open' && job.options.verify !== false)
    source = yield* seekable(source, job);
  const content = gunzipped(source);
  const container = yield* openPart(content, job);
  (container.resources ??= []).push(content);
  return container;
}

/**
 * Reads on to the end, where gzip has its checksum.
 * @param {Cursor} cursor
 * @param {number} start
 * @param {Job} job
 * @returns {Task<void>}
 */
export function* drain(cursor, start, job) {
  for (let at = start; (yield* cursor.read(at, WINDOW)).length === WINDOW; at += WINDOW) {
    checkLimit(
      'the size of what follows the array',
      at - start,
      job.limits.decodedBytes,
      'decodedBytes',
    );
    yield;
  }
}
