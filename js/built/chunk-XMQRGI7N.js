// Built from js/node.js by `make`. Do not edit.
import {
  WINDOW,
  allocateBytes,
  readExactly,
  readInto
} from "./chunk-ABFAAXW3.js";

// js/formats/block-cursor.js
var BlockCursor = class {
  #parent;
  #start;
  #codec;
  /**
   * @param {Cursor} parent which must be able to go back by a block
   * @param {number} start of the first block in it
   * @param {number} size of all the items
   * @param {BlockCodec} codec
   */
  constructor(parent, start, size, codec) {
    this.#parent = parent;
    this.#start = start;
    this.#codec = codec;
    this.size = size;
    this.gap = Math.floor(parent.gap * codec.decoded / codec.stored);
    this.rewinds = parent.rewinds;
  }
  /**
   * Where the blocks that hold these items are stored.
   * @type {(start: number, end: number) => [start: number, end: number]}
   */
  #storedRange(start, end) {
    const { stored, decoded } = this.#codec;
    const storedSize = Math.ceil(this.size / decoded * stored);
    return [
      this.#start + Math.floor(start / decoded) * stored,
      this.#start + Math.min(Math.ceil(end / decoded) * stored, storedSize)
    ];
  }
  /** @type {Cursor['read']} */
  *read(position, length, until = 0) {
    length = Math.min(length, this.size - position);
    if (length <= 0) return new Uint8Array();
    if (length > 2 * WINDOW) {
      const bytes = allocateBytes(length);
      yield* readInto(this, position, bytes);
      return bytes;
    }
    if (this.#codec.prepare) yield* this.#codec.prepare();
    const [start, end] = this.#storedRange(position, position + length);
    const [, storedUntil] = this.#storedRange(position, Math.max(until, position + length));
    const blocks = yield* readExactly(this.#parent, start, end - start, storedUntil);
    const skipped = position % this.#codec.decoded;
    return this.#codec.decode(blocks, position - skipped).subarray(skipped, skipped + length);
  }
  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    const bytes = yield* this.read(position, Math.min(target.length, WINDOW), until);
    target.set(bytes);
    return bytes.length;
  }
  /** @type {NonNullable<Cursor['plan']>} */
  plan(ranges) {
    this.#parent.plan?.(this.#storedRanges(ranges));
  }
  /** @param {Iterable<[number, number]>} ranges */
  *#storedRanges(ranges) {
    for (const [start, end] of ranges) yield this.#storedRange(start, end);
  }
};

export {
  BlockCursor
};
