// A stored file's bytes, with its CRC kept as they are read.
/** @import { Cursor, Task } from '../../internal.js' */
import { WINDOW } from '../../base/bytes.js';
import { readExactly } from '../../io/cursor.js';
import { NO_CRC, updateCrc } from '../../wasm/codecs.js';

/**
 * A range of another cursor: an archive member that is not compressed. Once the whole is expected,
 * the CRC follows the reads, and catches up on anything that they skip.
 * @implements {Cursor}
 */
export class StoredCursor {
  #parent;
  #start;
  #recordedCrc;
  #crc = 0;
  /** How far the CRC has got. Infinity while none is kept. */
  #checked = Infinity;

  /**
   * @param {Cursor} parent
   * @param {number} start
   * @param {number} size
   * @param {number} recordedCrc
   */
  constructor(parent, start, size, recordedCrc) {
    this.#parent = parent;
    this.#start = start;
    this.#recordedCrc = recordedCrc;
    this.size = size;
    this.gap = parent.gap;
  }

  /** @type {NonNullable<Cursor['plan']>} */
  plan(ranges) {
    const start = this.#start;
    /** @returns {Generator<[number, number]>} */
    function* shifted() {
      for (const [from, to] of ranges) yield [start + from, start + to];
    }
    // While the CRC is being kept, everything is read anyway.
    if (this.#checked >= this.size) this.#parent.plan?.(shifted());
  }

  /** @type {NonNullable<Cursor['held']>} */
  held(position, length) {
    const isChecked = position + length <= this.#checked;
    return (isChecked && this.#parent.held?.(this.#start + position, length)) || new Uint8Array();
  }

  expectWhole() {
    if (this.#recordedCrc !== NO_CRC) this.#checked = 0;
  }

  /** @type {(position: number, bytes: Uint8Array) => void} */
  #check(position, bytes) {
    const end = position + bytes.length;
    if (end <= this.#checked) return;
    const unchecked = position < this.#checked ? bytes.subarray(this.#checked - position) : bytes;
    this.#crc = updateCrc(this.#crc, unchecked, end === this.size ? this.#recordedCrc : NO_CRC);
    this.#checked = end;
  }

  /** @type {(position: number, until: number) => Task<void>} */
  *#catchUp(position, until) {
    while (this.#checked < position) {
      const length = Math.min(WINDOW, position - this.#checked);
      this.#check(
        this.#checked,
        yield* readExactly(this.#parent, this.#start + this.#checked, length, this.#start + until),
      );
      if (this.#checked < position) yield;
    }
  }

  /** @type {Cursor['read']} */
  *read(position, length, until = position) {
    if (this.#checked < position) yield* this.#catchUp(position, until);
    const bytes = yield* this.#parent.read(
      this.#start + position,
      Math.min(length, this.size - position),
      this.#start + until,
    );
    this.#check(position, bytes);
    return bytes;
  }

  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    if (this.#checked < position) yield* this.#catchUp(position, until);
    const count = yield* this.#parent.readSome(this.#start + position, target, this.#start + until);
    this.#check(position, count < target.length ? target.subarray(0, count) : target);
    return count;
  }

  /** @type {NonNullable<Cursor['share']>} */
  share(position, length) {
    return this.#parent.share?.(this.#start + position, length);
  }

  /** @type {NonNullable<Cursor['take']>} */
  *take(position, length) {
    if (!this.#parent.take) return undefined;
    yield* this.#catchUp(position, position);
    const region = yield* this.#parent.take(this.#start + position, length);
    for (let done = 0; region && done < length; done += WINDOW) {
      this.#check(position + done, region.subarray(done, done + WINDOW));
      yield;
    }
    return region;
  }

  verify() {
    return this.#catchUp(this.size, this.size);
  }
}
