// Fetches the ranges that a job has announced, ahead of its reads and within bounded memory.
/** @import { Reader } from './buffered-cursor.js' */
/** @import { Order, RangeQueue } from './range-queue.js' */

/** How much is fetched ahead. */
const [AHEAD_BYTES, AHEAD_PIECES] = [24 << 20, 32];
/** A longer range gains little from being fetched ahead. */
const MAX_RANGE = 8 << 20;
/** Small pieces never show the throughput, so a long plan reads through its gaps once to learn it. */
const [TRIAL_PIECE, TRIAL_BYTES] = [48, 512 << 10];

/**
 * One or more announced ranges, with the gaps between them.
 * @typedef {object} Piece
 * @property {number} start
 * @property {number} end
 * @property {Uint8Array | undefined} bytes once they have arrived
 * @property {number} origin the position in the file that `bytes[0]` stands for
 * @property {Order | undefined} order
 * @property {boolean} [isLong] whether it is left to be read in its turn
 */

/**
 * Gives the next piece, or undefined after the last. A range over `maxRange` is a long piece.
 * @typedef {(gap: number, maxMerged: number, maxRange: number) => Piece | undefined} Draw
 */

export class Plan {
  #reader;
  #queue;
  #ranges;
  #next;
  #ordered = 0;
  /** The first is the one that was read last. @type {Piece[]} */
  #pieces = [];

  /**
   * @param {Partial<Reader>} reader
   * @param {RangeQueue} queue
   * @param {Iterable<[number, number]>} ranges
   */
  constructor(reader, queue, ranges) {
    this.#reader = reader;
    this.#queue = queue;
    this.#ranges = ranges[Symbol.iterator]();
    this.#next = this.#ranges.next();
  }

  /** @type {Draw} */
  #draw = (gap, maxMerged, maxRange) => {
    /** @type {Piece | undefined} */
    let piece;
    for (; !this.#next.done; this.#next = this.#ranges.next()) {
      const { 0: start, 1: end } = this.#next.value;
      if (!piece) {
        if (start >= end || this.#reader.skips?.(start, end)) continue;
        const isLong = end - start > maxRange;
        piece = { start, end, bytes: undefined, origin: start, order: undefined, isLong };
      } else if (piece.isLong || start < piece.start || start - piece.end > gap) break;
      else if (end > Math.max(piece.end, piece.start + maxMerged)) break;
      else piece.end = Math.max(piece.end, end);
    }
    return piece;
  };

  #orderMore() {
    const [pieces, queue] = [this.#pieces, this.#queue];
    let held = pieces.reduce((sum, { start, end }) => sum + end - start, 0);
    while (pieces.length < AHEAD_PIECES && held < AHEAD_BYTES) {
      const piece =
        ++this.#ordered === TRIAL_PIECE && !queue.throughput
          ? this.#draw(TRIAL_BYTES, TRIAL_BYTES, MAX_RANGE)
          : this.#draw(queue.gap, queue.maxMerged, MAX_RANGE);
      if (!piece) return;
      if (!piece.isLong) piece.order = queue.order(piece.start, piece.end);
      held += piece.end - piece.start;
      pieces.push(piece);
    }
  }

  /** @param {number} position */
  #indexOf(position) {
    const pieces = this.#pieces;
    for (let i = 0; i < pieces.length; i++)
      if (pieces[i].start <= position && position < pieces[i].end) return i;
    return -1;
  }

  /**
   * The piece that has this position, if one is near. Those before it are dropped.
   * @param {number} position
   */
  find(position) {
    let index = this.#indexOf(position);
    if (index < 0 && this.#pieces.length <= 1 && !this.#next.done) {
      this.close();
      for (const piece of this.#reader.readAtOnce?.(this.#draw) ?? []) {
        if (!piece.bytes && !piece.isLong) piece.order = this.#queue.order(piece.start, piece.end);
        this.#pieces.push(piece);
      }
      if (!this.#pieces.length) this.#orderMore();
      index = this.#indexOf(position);
    }
    if (index < 0) return undefined;
    for (let i = 0; i < index; i++) this.#pieces.shift()?.order?.cancel();
    const piece = this.#pieces[0];
    if ((index || piece.isLong) && !this.#reader.isQuick?.()) this.#orderMore();
    return piece;
  }

  close() {
    for (const { order } of this.#pieces.splice(0)) order?.cancel();
  }
}
