// A stream in memory, for a call that reads all of it: its pages move into the results.
/** @import { ByteSource, Cursor, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { allocateBytes } from '../../base/bytes.js';
import { PAGE, freePage, readPages } from '../spool.js';

/**
 * A page that has been taken is freed, and read from the result if it is needed again. That is safe
 * because the caller gets no result until the job is over.
 * @implements {Cursor}
 */
class PagedCursor {
  gap = 1024;
  #pages;
  /** Reads are copies, since hosts refuse a resizable buffer in many places. */
  #copy = new Uint8Array();

  /** @param {{ pages: Uint8Array[], size: number }} content */
  constructor({ pages, size }) {
    this.#pages = pages;
    this.size = size;
  }

  cursor() {
    return this;
  }

  /** Stops at the end of a page. @type {(position: number, target: Uint8Array) => number} */
  #copyTo(position, target) {
    const start = position % PAGE;
    const bytes = this.#pages[(position - start) / PAGE]?.subarray(start, start + target.length);
    if (bytes) target.set(bytes);
    return bytes?.length ?? 0;
  }

  /** @type {NonNullable<Cursor['held']>} */
  held(position, length) {
    length = Math.max(0, Math.min(length, this.size - position));
    if (length > this.#copy.length) this.#copy = allocateBytes(length);
    let done = 0;
    for (let count = 1; count && done < length; done += count)
      count = this.#copyTo(position + done, this.#copy.subarray(done, length));
    return this.#copy.subarray(0, done);
  }

  /** @type {Cursor['read']} */
  *read(position, length) {
    return this.held(position, length);
  }

  /** @type {Cursor['readSome']} */
  *readSome(position, target) {
    return this.#copyTo(position, target);
  }

  /** @type {(position: number, length: number) => Task<Uint8Array | undefined>} */
  *take(position, length) {
    if (length < PAGE || position + length > this.size) return undefined;
    const result = allocateBytes(length);
    for (let done = 0, count; done < length; done += count) {
      count = this.#copyTo(position + done, result.subarray(done));
      if (!count) return undefined;
      if (count === PAGE) {
        const index = (position + done) / PAGE;
        freePage(this.#pages[index]);
        this.#pages[index] = result.subarray(done, done + PAGE);
      }
      yield;
    }
    return result;
  }
}

/** @type {(source: ByteSource, job: Job) => Task<ByteSource>} */
export function* inPages(source, job) {
  return new PagedCursor(yield* readPages(source, job));
}
