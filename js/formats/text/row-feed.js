// Reads an array's rows on demand, so that several arrays can be written side by side.
/** @import { Entry, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { allocateBytes } from '../../base/bytes.js';
import { streamPayload } from '../../engine/write/payload.js';

/** What all the feeds of a table hold between them, and the least that one reads at a time. */
const SHARED_BYTES = 8 << 20;
const MIN_PIECE = 4096;

export class RowFeed {
  #name;
  #job;
  #rowSize;
  /** Suspended after each piece, which stays valid until it is resumed. */
  #payload;
  /** What has been read and not taken. @type {Uint8Array} */
  #held = new Uint8Array();
  /** @type {Uint8Array | undefined} */
  #piece;

  /**
   * @param {Entry} entry
   * @param {number} rowSize
   * @param {Job} job
   * @param {number} feedCount
   */
  constructor(entry, rowSize, job, feedCount) {
    this.#name = entry.name;
    this.#job = job;
    this.#rowSize = rowSize;
    const pieceSize = Math.max(MIN_PIECE, rowSize, Math.floor(SHARED_BYTES / feedCount));
    this.#payload = streamPayload(entry, job, (bytes) => this.#receive(bytes), pieceSize);
  }

  /** @type {(bytes: Uint8Array) => Task<void>} */
  *#receive(bytes) {
    // The caller could detach its own bytes while these rows are buffered.
    this.#piece = bytes.slice();
    this.#job.progress.advance(bytes.length);
    yield;
  }

  /**
   * Runs the payload up to its next piece, or to its end.
   * @returns {Task<Uint8Array | undefined>}
   */
  *#next() {
    this.#job.member = this.#name;
    this.#piece = undefined;
    for (let step = this.#payload.next(); !step.done && !this.#piece;) {
      let result;
      try {
        result = yield step.value;
      } catch (error) {
        step = this.#payload.throw(error);
        continue;
      }
      step = this.#payload.next(result);
    }
    return this.#piece;
  }

  /**
   * Reads until it holds a whole row. Call it only while rows remain.
   * @returns {Task<number>} how many it holds
   */
  *fill() {
    while (this.#held.length < this.#rowSize) {
      const start = this.#held.slice();
      const piece = /** @type {Uint8Array} */ (yield* this.#next());
      this.#held = start.length ? allocateBytes(start.length + piece.length) : piece;
      if (!start.length) continue;
      this.#held.set(start);
      this.#held.set(piece, start.length);
    }
    return this.#rowSize ? Math.floor(this.#held.length / this.#rowSize) : Infinity;
  }

  /** The bytes of some of the rows that it holds. @param {number} count */
  take(count) {
    const rows = this.#held.subarray(0, count * this.#rowSize);
    this.#held = this.#held.subarray(rows.length);
    return rows;
  }

  /**
   * Lets the payload end, which checks its checksum.
   * @returns {Task<void>}
   */
  *finish() {
    yield* this.#next();
  }
}
