// Reads text in whole lines.
/** @import { Cursor, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { WINDOW, allocateBytes } from '../../base/bytes.js';
import { checkLimit } from '../../base/limits.js';
import { skipLines } from './wasm.js';

export const LF = 10;
export const CR = 13;
const MIN_READ = 4096;
/** A byte of a long line costs about this many: here, in wasm, and as the values that it spells. */
const COPIES = 8;
/** Text that may be held under any limit. */
const ALWAYS_HELD = 1 << 20;

/** Reads a cursor forwards, in whole lines. It never goes back, so the cursor may be a stream. */
export class LineReader {
  /** How far the caller expects to read, if it knows. */
  until = 0;
  hasEnded = false;
  #cursor;
  #job;
  #origin;
  #buffer = new Uint8Array();
  /** Within the buffer: the first byte not consumed, the end of the whole lines, and of all bytes. */
  #start = 0;
  #whole = 0;
  #end = 0;

  /**
   * @param {Pick<Cursor, 'readSome'>} cursor
   * @param {number} position
   * @param {Job} job
   */
  constructor(cursor, position, job) {
    this.#cursor = cursor;
    this.#job = job;
    this.position = this.#origin = position;
  }

  /** The whole lines that have been read and not consumed. */
  get lines() {
    return this.#buffer.subarray(this.#start, this.#whole);
  }

  /** Those, and the start of the next line. */
  get held() {
    return this.#buffer.subarray(this.#start, this.#end);
  }

  /** @param {number} size */
  consume(size) {
    this.#start += size;
    this.position += size;
  }

  /** @param {number} size */
  #makeRoom(size) {
    if (this.#end + size <= this.#buffer.length) return;
    const { held } = this;
    if (held.length + size > this.#buffer.length) {
      const most = Math.max(ALWAYS_HELD, this.#job.limits.decodedBytes / COPIES);
      checkLimit('the text that is held at once', held.length, Math.floor(most), 'decodedBytes');
      this.#buffer = allocateBytes(2 * held.length + size + MIN_READ);
    }
    this.#buffer.set(held);
    this.#whole -= this.#start;
    this.#end -= this.#start;
    this.#start = 0;
  }

  /**
   * Reads once more.
   * @param {number} [maxSize]
   * @returns {Task<void>}
   */
  *readMore(maxSize = WINDOW) {
    const next = this.position + this.#end - this.#start;
    // Without a known end, ask for twice as much each time: few requests, and little waste.
    const until = next < this.until ? this.until : 2 * next - this.#origin + MIN_READ;
    const size = Math.min(maxSize, until - next);
    this.#makeRoom(size);
    const count = yield* this.#cursor.readSome(
      next,
      this.#buffer.subarray(this.#end, this.#end + size),
      until,
    );
    const from = Math.max(this.#whole, this.#end - 1);
    const fresh = this.#buffer.subarray(from, (this.#end += count));
    // A CR at the very end may be half of a CRLF.
    const lineEnd = fresh.lastIndexOf(LF) + 1 || fresh.subarray(0, -1).lastIndexOf(CR) + 1;
    this.hasEnded = !count;
    if (this.hasEnded) this.#whole = this.#end;
    else if (lineEnd) this.#whole = from + lineEnd;
    else
      checkLimit(
        'the length of a line',
        this.#end - this.#whole - 1,
        this.#job.limits.lineBytes,
        'lineBytes',
      );
    yield;
  }

  /**
   * Reads until there are lines. False at the end.
   * @returns {Task<boolean>}
   */
  *fill() {
    while (this.#start >= this.#whole && !this.hasEnded) yield* this.readMore();
    return this.#start < this.#whole;
  }

  /**
   * @param {number} count
   * @returns {Task<void>}
   */
  *skipLines(count) {
    while (count > 0 && (yield* this.fill())) {
      const { size, lines } = skipLines(this.lines, count);
      this.consume(size);
      count -= lines;
    }
  }
}
