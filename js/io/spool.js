// Holds a stream in memory, for a format that must go back and forth in it.
/** @import { ByteSource, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { checkLimit } from '../base/limits.js';
import { cursorOf, privateMemory, readInto } from './cursor.js';

export const PAGE = 256 << 10;

/**
 * Gives a page's memory back now, where waiting for the collector would hold the file twice.
 * @param {Uint8Array} page
 */
export function freePage(page) {
  const buffer = /** @type {ArrayBuffer} */ (page.buffer);
  if (buffer.resizable) buffer.resize(0);
}

/**
 * All of a source, in pages of which only the last is short.
 * @param {ByteSource} source
 * @param {Job} job
 * @returns {Task<{ pages: Uint8Array[], size: number }>}
 */
export function* readPages(source, job) {
  const cursor = cursorOf(source, job);
  const pages = [];
  let size = 0;
  for (let count = PAGE; count === PAGE; size += count) {
    const page = new Uint8Array(new ArrayBuffer(PAGE, { maxByteLength: PAGE }));
    count = yield* readInto(cursor, size, page);
    pages.push(page.subarray(0, count));
    checkLimit(
      'the size of a stream that must be held in memory',
      size + count,
      job.limits.decodedBytes,
      'decodedBytes',
    );
    job.progress.foresee(Math.max(source.sizeHint ?? 0, size + count));
    job.progress.advance(count);
    yield;
  }
  job.progress.isSettled = true;
  return { pages, size };
}

/**
 * The source itself if its size is known, and otherwise one with the same bytes whose size is.
 * @param {ByteSource} source
 * @param {Job} job
 * @returns {Task<ByteSource>}
 */
export function* seekable(source, job) {
  if (source.size < Infinity) return source;
  if (job.readsAll && source.forWholeRead) return yield* source.forWholeRead(job);
  const { pages, size } = yield* readPages(source, job);
  const copy = privateMemory(size);
  for (const [index, page] of pages.entries()) {
    copy.region.set(page, index * PAGE);
    freePage(page);
  }
  return copy.cursor;
}
