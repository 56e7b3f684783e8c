// The cursor on bytes in memory, and the ways to read that all cursors share.
/** @import { ByteSource, Cursor, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { WINDOW, allocateBytes, checkLength } from '../base/bytes.js';
import { NpyError } from '../base/errors.js';

/** Node's `fs.read` takes at most 2^31 - 1 bytes. */
const MAX_READ_BYTES = 2 ** 30;

/**
 * Bytes in memory. It has no state, so it is its own source.
 * @implements {Cursor}
 */
export class MemoryCursor {
  gap = 1024;

  #bytes;
  #start;

  /**
   * @param {Uint8Array} bytes
   * @param {number} [start] the position of `bytes[0]`. Earlier positions must not be read
   */
  constructor(bytes, start = 0) {
    this.#bytes = bytes;
    this.#start = start;
    this.size = start + bytes.length;
  }

  cursor() {
    return this;
  }

  /** @type {NonNullable<Cursor['held']>} */
  held(position, length) {
    const start = this.#start;
    checkLength(this.#bytes, this.size - start);
    return this.#bytes.subarray(position - start, Math.min(position + length, this.size) - start);
  }

  /** @type {Cursor['read']} */
  *read(position, length) {
    return this.held(position, length);
  }

  /** @type {Cursor['readSome']} */
  *readSome(position, target) {
    const bytes = this.held(position, Math.min(target.length, WINDOW));
    target.set(bytes);
    return bytes.length;
  }

  /** @type {(position: number, length: number) => Uint8Array} */
  share(position, length) {
    return this.held(position, length);
  }
}

/**
 * Memory to fill, and a cursor on it that shares nothing: if results were views of it, changing one
 * would change the next.
 * @param {number} byteLength
 */
export function privateMemory(byteLength) {
  const region = allocateBytes(byteLength);
  return { region, cursor: Object.assign(new MemoryCursor(region), { share: undefined }) };
}

/**
 * Throws if the cursor is on a caller's buffer that has been detached or shrunk. Call it after any
 * use of `share`'s result across a yield, also after a failure.
 * @param {Cursor} cursor
 */
export const checkAttached = (cursor) => void cursor.share?.(0, 0);

/**
 * The job's cursor on a source.
 * @param {ByteSource} source
 * @param {Job} job
 */
export function cursorOf(source, job) {
  if (source.once || source instanceof MemoryCursor) return source.cursor(job);
  return (
    /** @type {Cursor | undefined} */ (job.cursors?.get(source)) ??
    job.hold(source, source.cursor(job))
  );
}

/**
 * @param {number} needed
 * @returns {never}
 */
export function truncated(needed) {
  throw new NpyError(
    'truncated',
    `truncated: the data should reach byte ${needed}, and ends before that`,
  );
}

/**
 * @param {Cursor} cursor
 * @param {number} position
 * @param {number} length
 * @param {number} [until]
 * @returns {Task<Uint8Array>}
 */
export function* readExactly(cursor, position, length, until) {
  const bytes = yield* cursor.read(position, length, until);
  return bytes.length === length ? bytes : truncated(position + length);
}

/**
 * Fills `target`, or as much of it as the cursor has.
 * @param {Cursor} cursor
 * @param {number} position
 * @param {Uint8Array} target
 * @param {(bytes: number) => void} [advance]
 * @returns {Task<number>}
 */
export function* readInto(cursor, position, target, advance) {
  const length = target.byteLength;
  let done = 0;
  while (done < length) {
    if (done) yield;
    const rest = target.subarray(done, done + MAX_READ_BYTES);
    const count = yield* cursor.readSome(position + done, rest, position + length);
    if (!count) break;
    done += count;
    advance?.(count);
  }
  return done;
}

/**
 * Runs a parser that answers with the number of bytes that it needs, until it has them.
 * @template {object} T
 * @param {Cursor} cursor
 * @param {number} position
 * @param {(prefix: Uint8Array) => T | number} parse
 * @returns {Task<T | undefined>} undefined if the parser answers 0
 */
export function* parseAt(cursor, position, parse) {
  const result = parse(yield* cursor.read(position, PREFIX));
  if (typeof result !== 'number') return result;
  return result
    ? /** @type {T} */ (parse(yield* readExactly(cursor, position, result)))
    : undefined;
}

/** Enough for nearly any .npy header, and to tell one format from another. */
export const PREFIX = 256;
