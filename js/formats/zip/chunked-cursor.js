// Reads a deflated member by its chunk index: only the chunks that are wanted, and on every core.
/** @import { Cursor, Task } from '../../internal.js' */
/** @import { ChunkIndex } from './chunks-wasm.js' */
import { WINDOW, allocateBytes } from '../../base/bytes.js';
import { host } from '../../base/host.js';
import { readExactly, readInto } from '../../io/cursor.js';
import { areWorkersBusy, freeWorker, wakeWorkers } from '../../io/workers/pool.js';
import { chunksModule } from '../../wasm/chunks-module.js';
import { inflateChunk } from './chunks-wasm.js';

/** How many chunks may be inflated ahead of the reader. */
const MAX_AHEAD = 12;
/** Fewer chunks than this are not worth starting workers for. */
const MIN_TO_WAKE = 4;

/** A chunk that is inflated, or with a worker. `bytes` is null if it did not inflate as indexed. */
/** @typedef {{ bytes?: Uint8Array | null, answered?: Promise<unknown> }} Chunk */

/**
 * Each chunk is checked against its CRC. At the first that fails, `fallBack` either fails too or
 * gives a cursor that needs no index.
 * @implements {Cursor}
 */
export class ChunkedCursor {
  gap = Infinity;
  rewinds = true;
  #stored;
  #index;
  #fallBack;
  /** @type {Cursor | undefined} */
  #fallback;
  /** By number, in the order that they will be read. @type {Map<number, Chunk>} */
  #chunks = new Map();
  /** The numbers of the chunks to come, as far as they are known. @type {number[]} */
  #upcoming = [];
  #next = 0;
  /** Each fits a chunk, inflated or not. Fresh ones would cost their page faults. @type {ArrayBuffer[]} */
  #spares = [];

  /**
   * @param {Cursor} stored exactly the compressed bytes
   * @param {ChunkIndex} index
   * @param {number} size
   * @param {() => Task<Cursor>} fallBack
   */
  constructor(stored, index, size, fallBack) {
    this.#stored = stored;
    this.#index = index;
    this.#fallBack = fallBack;
    this.size = size;
  }

  /** @param {number} position */
  #numberAt(position) {
    return Math.floor(position / this.#index.chunkSize);
  }

  /** @type {NonNullable<Cursor['plan']>} */
  plan(ranges) {
    /** @type {Set<number>} */
    const numbers = new Set();
    for (const [start, end] of ranges)
      for (let number = this.#numberAt(start); number <= this.#numberAt(end - 1); number++)
        numbers.add(number);
    for (const number of this.#chunks.keys()) if (!numbers.delete(number)) this.#drop(number);
    this.#upcoming = [...numbers];
    this.#next = 0;
    if (numbers.size >= MIN_TO_WAKE) wakeWorkers();
    const { starts } = this.#index;
    this.#stored.plan?.(this.#upcoming.map((number) => [starts[number], starts[number + 1]]));
  }

  /**
   * Inflates a chunk, on a worker if one is given.
   * @param {number} number
   * @param {ReturnType<typeof freeWorker>} [worker]
   * @returns {Task<void>}
   */
  *#start(number, worker) {
    const { chunkSize, starts, crcs } = this.#index;
    const size = Math.min(chunkSize, this.size - number * chunkSize);
    const numbers = [size, crcs[number], +(number === crcs.length - 1), 0];
    const [start, end] = [starts[number], starts[number + 1]];
    /** @type {Chunk} */
    const chunk = {};
    const spare = this.#spares.pop() ?? new ArrayBuffer(2 * chunkSize);
    if (worker) {
      const input = new Uint8Array(spare, 0, end - start);
      yield* readInto(this.#stored, start, input);
      chunk.answered = worker
        .call(chunksModule, 'inflate_chunk', input, numbers)
        .then((answer) => (chunk.bytes = answer && answer.bytes));
    } else {
      const content = inflateChunk(yield* readExactly(this.#stored, start, end - start), numbers);
      chunk.bytes = content ? new Uint8Array(spare, 0, size) : null;
      if (content) chunk.bytes?.set(content);
    }
    this.#chunks.set(number, chunk);
  }

  /** @param {number} number */
  #drop(number) {
    const { bytes } = this.#chunks.get(number) ?? {};
    if (bytes) this.#spares.push(/** @type {ArrayBuffer} */ (bytes.buffer));
    this.#chunks.delete(number);
  }

  #hasRoom() {
    return this.#next < this.#upcoming.length && this.#chunks.size < MAX_AHEAD;
  }

  /**
   * While a chunk is with a worker, this thread inflates later ones.
   * @param {number} number
   * @param {number} until
   * @returns {Task<Uint8Array | null>}
   */
  *#inflated(number, until) {
    const { chunkSize } = this.#index;
    if (!this.#chunks.has(number) && this.#upcoming[this.#next] !== number)
      this.plan([
        [number * chunkSize, Math.min(this.size, Math.max(until, number * chunkSize + 1))],
      ]);
    for (const earlier of this.#chunks.keys()) if (earlier < number) this.#drop(earlier);
    for (let chunk; (chunk = this.#chunks.get(number))?.bytes === undefined;) {
      const own = this.#hasRoom() || !chunk ? this.#upcoming[this.#next++] : undefined;
      for (let worker; this.#hasRoom() && (worker = freeWorker(2));)
        yield* this.#start(this.#upcoming[this.#next++], worker);
      if (own !== undefined) yield* this.#start(own);
      yield own === undefined ? chunk?.answered : areWorkersBusy() ? host.nextTurn() : undefined;
    }
    return this.#chunks.get(number)?.bytes ?? null;
  }

  /**
   * As much of a range as one chunk has.
   * @type {(position: number, length: number, until: number) => Task<Uint8Array>}
   */
  *#piece(position, length, until) {
    if (position >= this.size) return new Uint8Array();
    const bytes = !this.#fallback && (yield* this.#inflated(this.#numberAt(position), until));
    const start = position % this.#index.chunkSize;
    if (bytes) return bytes.subarray(start, start + length);
    this.#fallback ??= yield* this.#fallBack();
    return yield* this.#fallback.read(position, Math.min(length, WINDOW));
  }

  /** @type {Cursor['read']} */
  *read(position, length, until = position + length) {
    length = Math.min(length, this.size - position);
    const piece = yield* this.#piece(position, length, until);
    if (piece.length >= length) return piece;
    const bytes = allocateBytes(length);
    for (let done = 0, count = 1; count && done < length; done += count)
      count = yield* this.readSome(position + done, bytes.subarray(done), until);
    return bytes;
  }

  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    const piece = yield* this.#piece(position, target.length, until);
    target.set(piece);
    return piece.length;
  }

  /** Each chunk was checked as it was read, and the chunks' CRCs combine to the member's. */
  *verify() {}

  close() {
    return this.#fallback?.close?.();
  }
}
