// The cursor of every source that must be waited for.
/** @import { Cursor, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
/** @import { Draw, Piece } from './plan.js' */
/** @import { RangeQueue } from './range-queue.js' */
import { allocateBytes } from '../base/bytes.js';
import { io } from './failures.js';
import { Plan } from './plan.js';

/**
 * What each kind of source implements, for one job.
 * @typedef {object} Reader
 * @property {(position: number, target: Uint8Array, until: number) => Promise<number> | number} readInto
 *   fills the front of `target` and returns how much: 0 only at the end
 * @property {RangeQueue} [queue] present if plans are worth following
 * @property {(start: number, end: number) => boolean} [skips] whether a range is not to be fetched ahead
 * @property {(start: number, end: number) => Run} [run] starts to read a long range ahead
 * @property {boolean} [fillsTargets] whether `readInto` needs no copy, and so beats a run at a large target
 * @property {() => boolean} [isQuick] whether small reads need no waiting at present
 * @property {(draw: Draw) => Piece[]} [readAtOnce] draws and reads some pieces, if it is quick.
 *   Their bytes last until the next call
 * @property {(position: number, length: number) => Promise<Uint8Array | undefined>} [take]
 * @property {() => unknown} [close]
 */

/** @typedef {Pick<Plan, 'find' | 'close'>} Run */

const READ_AHEAD = 1 << 20;
/** A job that reads everything has jumped past large data, and more of that is likely to follow. */
const READ_AHEAD_AFTER_JUMP = 64 << 10;
/** A shorter run is over before reading ahead of it could help. */
const MIN_RUN = 2 << 20;
/** One read goes straight into a result by up to this much, between progress reports. */
const MAX_DIRECT = 16 << 20;
/** A shorter range has probably been read ahead, and a browser may refuse a longer one. */
const [MIN_TAKEN, MAX_TAKEN] = [READ_AHEAD, 1 << 30];
/** Among many, a shorter range is better copied from a run than waited for by itself. */
const WORTH_A_WAIT = 16 << 20;

/** @type {(piece: Piece | undefined, position: number, length: number) => Uint8Array | undefined} */
function bytesIn(piece, position, length) {
  if (!piece?.bytes || position < piece.start || position >= piece.end) return undefined;
  const end = Math.min(position + length, piece.end);
  return piece.bytes.subarray(position - piece.origin, end - piece.origin);
}

/**
 * Reads one range through a queue, so that it can share a request with other jobs' ranges.
 * @param {RangeQueue} queue
 * @param {number} position
 * @param {Uint8Array} target
 * @param {AbortSignal} [signal]
 */
export async function readQueued(queue, position, target, signal) {
  const order = queue.order(position, position + target.length);
  const bytes = await io(() => order.bytes, signal).finally(order.cancel);
  target.set(bytes);
  return bytes.length;
}

/**
 * Planned reads come from pieces that were fetched ahead. Of the others, small ones share a buffer,
 * and large ones go straight to their target.
 * @implements {Cursor}
 */
export class BufferedCursor {
  #reader;
  #job;
  #buffer = new Uint8Array();
  #start = 0;
  #end = 0;
  /** The caller's plan. @type {Plan | undefined} */
  #plan;
  /** The rest of a long run. @type {Run | undefined} */
  #run;
  /** The end of the planned long range that was read last. */
  #plannedEnd = 0;

  /**
   * @param {Reader} reader
   * @param {number} size
   * @param {number} gap
   * @param {Partial<Pick<Job, 'options' | 'readsAll'>>} [job]
   */
  constructor(reader, size, gap, job = {}) {
    this.#reader = reader;
    this.#job = job;
    this.size = size;
    this.gap = gap;
  }

  /** @type {NonNullable<Cursor['plan']>} */
  plan(ranges) {
    const { queue } = this.#reader;
    this.#plan?.close();
    this.#plan = queue && new Plan(this.#reader, queue, ranges);
  }

  /** @type {(position: number, length: number) => Uint8Array} */
  #buffered(position, length) {
    if (position < this.#start || position >= this.#end) return this.#buffer.subarray(0, 0);
    return this.#buffer.subarray(
      position - this.#start,
      Math.min(position + length, this.#end) - this.#start,
    );
  }

  /** @type {NonNullable<Cursor['held']>} */
  held(position, length) {
    return bytesIn(this.#pieceAt(position), position, length) ?? this.#buffered(position, length);
  }

  /** @param {number} position */
  #pieceAt(position) {
    const piece = this.#plan?.find(position);
    this.#plannedEnd = piece?.isLong ? piece.end : 0;
    return piece && !piece.isLong ? piece : this.#run?.find(position);
  }

  /** @param {Piece} piece */
  async #receive(piece) {
    piece.bytes = await io(() => piece.order?.bytes, this.#job.options?.signal);
  }

  /** @type {(position: number, until: number) => void} */
  #startRun(position, until) {
    if (until - position <= MIN_RUN || this.#pieceAt(position)) return;
    this.#run?.close();
    this.#run = this.#reader.run?.(position, Math.min(until, this.size));
  }

  /** @type {(position: number, target: Uint8Array, until: number, needed?: number) => Task<number>} */
  *#readInto(position, target, until, needed = target.length) {
    const piece = this.#pieceAt(position);
    if (piece && !piece.bytes) yield this.#receive(piece);
    const bytes = bytesIn(piece, position, needed);
    if (bytes?.length) return (target.set(bytes), bytes.length);
    const count = this.#reader.readInto(position, target, until);
    return typeof count === 'number' ? count : yield count;
  }

  /** @type {(position: number, length: number, until: number) => Task<void>} */
  *#fill(position, length, until) {
    const hasJumped = position < this.#start || position > this.#end;
    const ahead = this.#job.readsAll && hasJumped ? READ_AHEAD_AFTER_JUMP : READ_AHEAD;
    const wanted = Math.max(length, Math.min(until - position, ahead));
    const kept = this.#buffered(position, wanted);
    if (wanted > this.#buffer.length) this.#buffer = allocateBytes(wanted);
    this.#buffer.set(kept);
    this.#start = position;
    this.#end = position + kept.length;
    if (!hasJumped) this.#startRun(this.#end, until);
    for (let count = 1; count && this.#end < position + length; this.#end += count) {
      const rest = this.#buffer.subarray(this.#end - position, wanted);
      count = yield* this.#readInto(this.#end, rest, until, position + length - this.#end);
    }
  }

  /** @type {Cursor['read']} */
  *read(position, length, until = 0) {
    length = Math.min(length, this.size - position);
    const piece = length > 0 ? this.#pieceAt(position) : undefined;
    if (piece && !piece.bytes) yield this.#receive(piece);
    const planned = bytesIn(piece, position, length);
    if (planned?.length === length) return planned;
    if (length > 0 && (position < this.#start || position + length > this.#end)) {
      // Reading ahead of the first header is wasted if the file turns out to start with large data.
      if (this.#job.readsAll && position) until = Infinity;
      until = Math.max(until, position + length, this.#plannedEnd);
      yield* this.#fill(position, length, Math.min(this.size, until));
    }
    return this.#buffered(position, length);
  }

  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    const { fillsTargets } = this.#reader;
    if (fillsTargets && target.length > 2 * MIN_RUN) this.#run = void this.#run?.close();
    if (this.#pieceAt(position)) return yield* this.#readInto(position, target, until);
    until = Math.max(until, this.#plannedEnd);
    let held = this.#buffered(position, target.length);
    if (!held.length && target.length >= READ_AHEAD / 4) {
      if (!fillsTargets) this.#startRun(position, this.#job.readsAll ? this.size : until);
      return yield* this.#readInto(position, target.subarray(0, MAX_DIRECT), until);
    }
    if (!held.length) held = yield* this.read(position, target.length, until);
    target.set(held);
    return held.length;
  }

  /** @type {NonNullable<Cursor['take']>} */
  *take(position, length) {
    if (!this.#reader.take || length < MIN_TAKEN || length > MAX_TAKEN) return undefined;
    if (length >= WORTH_A_WAIT) this.#run = void this.#run?.close();
    else if (this.#job.readsAll && position + length < this.size - MIN_RUN) return undefined;
    return this.#pieceAt(position) ? undefined : yield this.#reader.take(position, length);
  }

  close() {
    this.#plan?.close();
    this.#run?.close();
    return this.#reader.close?.();
  }
}
