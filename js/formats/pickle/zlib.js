// Inflates the zlib stream that joblib wraps a whole file in by default.
/** @import { ByteSource, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { WINDOW } from '../../base/bytes.js';
import { NpyError } from '../../base/errors.js';
import { InflatingCursor } from '../../engine/inflating-cursor.js';
import { cursorOf, readExactly, truncated } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { NO_CRC } from '../../wasm/codecs.js';
import { StoredCursor } from '../zip/stored-cursor.js';
import { updateAdler } from './file-wasm.js';

// eslint-disable-next-line no-control-regex -- signatures are bytes
export const ZLIB_SIGNATURE = /^x[\x01^\x9c\xda]/;

const [HEADER, TRAILER] = [2, 4];

/**
 * @param {ByteSource} source of a known size
 * @param {Job} job
 * @returns {Task<ByteSource>} the content, in memory
 */
export function* inflateZlib(source, job) {
  if (source.size <= HEADER + TRAILER) truncated(source.size + 1);
  const file = cursorOf(source, job);
  const deflated = new StoredCursor(file, HEADER, source.size - HEADER - TRAILER, NO_CRC);
  const inflating = new InflatingCursor(deflated, 'member', Infinity, NO_CRC);
  inflating.expectWhole();
  const content = yield* seekable({ size: Infinity, cursor: () => inflating }, job);
  if (job.options.verify === false) return content;

  let checksum = 1;
  for (let at = 0; at < content.size; at += WINDOW) {
    checksum = updateAdler(checksum, yield* cursorOf(content, job).read(at, WINDOW));
    yield;
  }
  const trailer = yield* readExactly(file, source.size - TRAILER, TRAILER);
  if (checksum !== new DataView(trailer.buffer, trailer.byteOffset).getUint32(0))
    throw new NpyError('checksum', 'the data does not match its Adler-32 checksum');
  return content;
}
