// A cursor that stands for another, which may not exist until it is read.
/** @import { Cursor, Task } from '../internal.js' */

/** @typedef {<T>(action: (cursor: Cursor) => Task<T>) => Task<T>} Lend runs an action on the real cursor */

/** @implements {Cursor} */
export class LazyCursor {
  #lend;
  /** @type {Iterable<[number, number]> | undefined} */
  #plan;

  /**
   * @param {number} size
   * @param {number} gap
   * @param {Lend} lend
   * @param {() => unknown} [close]
   */
  constructor(size, gap, lend, close) {
    this.size = size;
    this.gap = gap;
    this.close = close;
    /** @type {Lend} */
    this.#lend = (action) =>
      lend((cursor) => {
        if (this.#plan) cursor.plan?.(this.#plan);
        this.#plan = undefined;
        return action(cursor);
      });
  }

  /** @type {Cursor['read']} */
  read(position, length, until) {
    return this.#lend((cursor) => cursor.read(position, length, until));
  }

  /** @type {Cursor['readSome']} */
  readSome(position, target, until) {
    return this.#lend((cursor) => cursor.readSome(position, target, until));
  }

  /** @type {NonNullable<Cursor['take']>} */
  take(position, length) {
    return this.#lend(function* (cursor) {
      return cursor.take && (yield* cursor.take(position, length));
    });
  }

  /** @type {NonNullable<Cursor['plan']>} */
  plan(ranges) {
    this.#plan = ranges;
  }
}
