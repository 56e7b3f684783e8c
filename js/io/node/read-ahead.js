// Reads the next part of a file in the thread pool, while this thread works on the last.
/** @import { Run } from '../buffered-cursor.js' */
/** @import { Piece } from '../plan.js' */

const [PART, PARTS] = [1 << 20, 3];

/**
 * Its buffers are used again, since fresh ones cost more than the reads.
 * @implements {Run}
 */
export class ReadAhead {
  #readInto;
  #next;
  #end;
  #free;
  /** @type {(Piece & { release(): void })[]} */
  #pieces = [];

  /**
   * @param {(position: number, target: Uint8Array) => Promise<number>} readInto
   * @param {number} start
   * @param {number} end
   * @param {Uint8Array[]} free buffers that the runs of one cursor share
   */
  constructor(readInto, start, end, free) {
    this.#readInto = readInto;
    this.#next = start;
    this.#end = end;
    this.#free = free;
    this.#readMore();
  }

  #readMore() {
    while (this.#pieces.length < PARTS && this.#next < this.#end) {
      const [start, end] = [this.#next, Math.min(this.#next + PART, this.#end)];
      const buffer = this.#free.pop() ?? new Uint8Array(PART);
      const bytes = this.#readInto(start, buffer.subarray(0, end - start)).then((count) =>
        buffer.subarray(0, count),
      );
      const settled = bytes.catch(() => {});
      const release = () => void settled.then(() => this.#free.push(buffer));
      const order = { start, end, bytes, cancel() {} };
      this.#pieces.push({ start, end, origin: start, bytes: undefined, order, release });
      this.#next = end;
    }
  }

  /** @type {Run['find']} */
  find(position) {
    const index = this.#pieces.findIndex(({ start, end }) => start <= position && position < end);
    if (index < 0) return undefined;
    for (let i = 0; i < index; i++) this.#pieces.shift()?.release();
    this.#readMore();
    return this.#pieces[0];
  }

  close() {
    for (const piece of this.#pieces.splice(0)) piece.release();
  }
}
