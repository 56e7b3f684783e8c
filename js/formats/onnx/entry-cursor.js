// Presents the entries of a typed field, such as varints, as plain items.
/** @import { Cursor, Task } from '../../internal.js' */
/** @import { Stored } from './wasm.js' */
import { WINDOW, allocateBytes } from '../../base/bytes.js';
import { NpyError } from '../../base/errors.js';
import { readExactly } from '../../io/cursor.js';
import { decodeEntries } from './wasm.js';

/** The stored bytes of a page. An entry of one byte may become eight. */
const PAGE = WINDOW / 4;

/** Where a page starts: in the items, and in the file. @typedef {{ offset: number, position: number, packedEnd: number }} Mark */

/** The pages that any job has found so far. @type {WeakMap<Stored, Mark[]>} */
const marksOf = new WeakMap();

/**
 * Entries vary in length, so an item can be found only by decoding those before it, once.
 * @implements {Cursor}
 */
export class EntryCursor {
  #parent;
  #stored;
  #marks;
  #page = { offset: 0, items: new Uint8Array() };

  /**
   * @param {Cursor} parent
   * @param {Stored} stored
   */
  constructor(parent, stored) {
    this.#parent = parent;
    this.#stored = stored;
    this.#marks = marksOf.get(stored) ?? [{ offset: 0, position: stored.start, packedEnd: 0 }];
    marksOf.set(stored, this.#marks);
    this.size = stored.size;
    this.gap = parent.gap;
  }

  /** The last known page that starts at or before an offset. @param {number} offset */
  #pageAt(offset) {
    let [low, high] = [0, this.#marks.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      [low, high] = this.#marks[middle].offset <= offset ? [middle, high] : [low, middle - 1];
    }
    return low;
  }

  /** @type {(index: number, until: number) => Task<void>} */
  *#load(index, until) {
    const mark = this.#marks[index];
    const { start, end, entrySize } = this.#stored;
    const length = Math.min(PAGE, end - mark.position);
    const storedUntil = Math.ceil(start + (end - start) * Math.min(1, until / this.size));
    const window = yield* readExactly(this.#parent, mark.position, length, storedUntil);
    const { items, ...next } = decodeEntries(window, mark, this.#stored);
    const offset = mark.offset + items.length;
    // The last stored entry must be the last item.
    if (next.position === end ? offset !== this.size : offset >= this.size) {
      throw new NpyError(
        'format',
        `its shape and type need ${this.size / entrySize} values, and it has ${offset < this.size ? offset / entrySize : 'more'}`,
      );
    }
    this.#marks[index + 1] ??= { offset, ...next };
    this.#page = { offset: mark.offset, items };
  }

  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    if (position >= this.size) return 0;
    for (;;) {
      const { offset, items } = this.#page;
      const held = items.subarray(position - offset, position - offset + target.length);
      if (position >= offset && held.length) {
        target.set(held);
        return held.length;
      }
      yield* this.#load(this.#pageAt(position), until);
      yield;
    }
  }

  /** @type {Cursor['read']} */
  *read(position, length, until = position + length) {
    const bytes = allocateBytes(Math.max(0, Math.min(length, this.size - position)));
    for (let done = 0; done < bytes.length;)
      done += yield* this.readSome(position + done, bytes.subarray(done), until);
    return bytes;
  }
}
