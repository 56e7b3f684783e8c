// Built from js/node.js by `make`. Do not edit.
import {
  allocateBytes,
  io
} from "./chunk-ABFAAXW3.js";

// js/io/plan.js
var [AHEAD_BYTES, AHEAD_PIECES] = [24 << 20, 32];
var MAX_RANGE = 8 << 20;
var [TRIAL_PIECE, TRIAL_BYTES] = [48, 512 << 10];
var Plan = class {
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
    let piece;
    for (; !this.#next.done; this.#next = this.#ranges.next()) {
      const { 0: start, 1: end } = this.#next.value;
      if (!piece) {
        if (start >= end || this.#reader.skips?.(start, end)) continue;
        const isLong = end - start > maxRange;
        piece = { start, end, bytes: void 0, origin: start, order: void 0, isLong };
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
      const piece = ++this.#ordered === TRIAL_PIECE && !queue.throughput ? this.#draw(TRIAL_BYTES, TRIAL_BYTES, MAX_RANGE) : this.#draw(queue.gap, queue.maxMerged, MAX_RANGE);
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
      for (const piece2 of this.#reader.readAtOnce?.(this.#draw) ?? []) {
        if (!piece2.bytes && !piece2.isLong) piece2.order = this.#queue.order(piece2.start, piece2.end);
        this.#pieces.push(piece2);
      }
      if (!this.#pieces.length) this.#orderMore();
      index = this.#indexOf(position);
    }
    if (index < 0) return void 0;
    for (let i = 0; i < index; i++) this.#pieces.shift()?.order?.cancel();
    const piece = this.#pieces[0];
    if ((index || piece.isLong) && !this.#reader.isQuick?.()) this.#orderMore();
    return piece;
  }
  close() {
    for (const { order } of this.#pieces.splice(0)) order?.cancel();
  }
};

// js/io/buffered-cursor.js
var READ_AHEAD = 1 << 20;
var READ_AHEAD_AFTER_JUMP = 64 << 10;
var MIN_RUN = 2 << 20;
var MAX_DIRECT = 16 << 20;
var [MIN_TAKEN, MAX_TAKEN] = [READ_AHEAD, 1 << 30];
var WORTH_A_WAIT = 16 << 20;
function bytesIn(piece, position, length) {
  if (!piece?.bytes || position < piece.start || position >= piece.end) return void 0;
  const end = Math.min(position + length, piece.end);
  return piece.bytes.subarray(position - piece.origin, end - piece.origin);
}
async function readQueued(queue, position, target, signal) {
  const order = queue.order(position, position + target.length);
  const bytes = await io(() => order.bytes, signal).finally(order.cancel);
  target.set(bytes);
  return bytes.length;
}
var BufferedCursor = class {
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
      Math.min(position + length, this.#end) - this.#start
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
    if (bytes?.length) return target.set(bytes), bytes.length;
    const count = this.#reader.readInto(position, target, until);
    return typeof count === "number" ? count : yield count;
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
    const piece = length > 0 ? this.#pieceAt(position) : void 0;
    if (piece && !piece.bytes) yield this.#receive(piece);
    const planned = bytesIn(piece, position, length);
    if (planned?.length === length) return planned;
    if (length > 0 && (position < this.#start || position + length > this.#end)) {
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
    if (!this.#reader.take || length < MIN_TAKEN || length > MAX_TAKEN) return void 0;
    if (length >= WORTH_A_WAIT) this.#run = void this.#run?.close();
    else if (this.#job.readsAll && position + length < this.size - MIN_RUN) return void 0;
    return this.#pieceAt(position) ? void 0 : yield this.#reader.take(position, length);
  }
  close() {
    this.#plan?.close();
    this.#run?.close();
    return this.#reader.close?.();
  }
};

export {
  Plan,
  readQueued,
  BufferedCursor
};
