// Reads a pickle or a joblib file as the arrays in it, by dotted name.
/** @import { ByteSource, Container, Reader, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import '../core.js';
import { NpyError } from '../../base/errors.js';
import { cursorOf } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { containerOf } from './contents.js';
import { readOutline } from './outline.js';
import { listTrailingData } from './trailing-data.js';
import { ZLIB_SIGNATURE, inflateZlib } from './zlib.js';

/* eslint-disable no-control-regex -- signatures are bytes */
const COMPRESSORS = { bzip2: /^BZh/, xz: /^\xfd7zXZ/, lzma: /^\]\0\0/, LZ4: /^\x04"M\x18/ };

/**
 * @param {ByteSource} source of a known size
 * @param {'pickle' | 'torch'} dialect
 * @param {Job} job
 * @returns {Task<Container>}
 */
export function* openPickleFile(source, dialect, job) {
  const cursor = cursorOf(source, job);
  const pickle = yield* readOutline(cursor, 0, { dialect, prefix: '' }, job);
  yield* listTrailingData(pickle.listing, cursor, pickle.size);
  const store = {
    isPlainPickle: dialect === 'pickle',
    /** @param {Job} readJob */
    *file(readJob) {
      return cursorOf(source, readJob);
    },
  };
  return yield* containerOf(dialect, pickle, store, job);
}

/** @type {Reader['open']} */
export function* open(source, job) {
  const start = String.fromCharCode(...(yield* cursorOf(source, job).read(0, 8)));
  for (const [name, signature] of Object.entries(COMPRESSORS))
    if (signature.test(start))
      throw new NpyError('unsupported', `the file is compressed with ${name}, which is not read`, {
        hint: 'decompress it first',
      });
  if (start.startsWith('ZF0x'))
    throw new NpyError('unsupported', "this is joblib's form from before 0.10, which is not read");
  source = yield* seekable(source, job);
  if (ZLIB_SIGNATURE.test(start)) source = yield* inflateZlib(source, job);
  return yield* openPickleFile(source, 'pickle', job);
}
