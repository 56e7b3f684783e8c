// The other half of src/exports/input.c.
import embedded from '../../wasm/input.js';
import { WINDOW } from '../base/bytes.js';
import { Module } from './runtime.js';

const inputModule = new Module(embedded);

/**
 * Cuts `count` items into windows.
 * @param {number} count
 * @param {number} itemSize
 * @returns {Generator<[first: number, count: number]>}
 */
export function* windows(count, itemSize) {
  const step = Math.ceil(WINDOW / Math.max(itemSize, 8));
  for (let first = 0; first < count; first += step) yield [first, Math.min(step, count - first)];
}

/**
 * Fills `target` with strings, cut to `itemSize`. Returns the size that the longest one needs.
 * @param {ReadonlyArray<string>} strings
 * @param {boolean} isUnicode U, or else S in UTF-8
 * @param {number} itemSize
 * @param {Uint8Array} target
 */
export function packStrings(strings, isUnicode, itemSize, target) {
  let longest = { size: 0, index: 0 };
  for (const [first, count] of windows(strings.length, Math.max(itemSize, 128))) {
    const request = inputModule.begin().number(isUnicode).number(itemSize).number(count);
    for (let i = first; i < first + count; i++) request.text(strings[i]);
    const reply = request.call('pack_strings');
    const found = { size: reply.number(), index: first + reply.number() };
    if (found.size > longest.size) longest = found;
    target.set(reply.bytes(), first * itemSize);
  }
  return longest;
}

/**
 * @param {{ items: Uint8Array, offset: number }[]} columns
 * @param {number} rows
 * @param {Uint8Array} target
 */
export function interleave(columns, rows, target) {
  const recordSize = target.byteLength / rows;
  for (const [first, count] of windows(rows, recordSize)) {
    const request = inputModule.begin().number(count).number(recordSize).number(columns.length);
    for (const { items, offset } of columns) {
      const size = items.byteLength / rows;
      request.number(offset).bytes(items.subarray(first * size, (first + count) * size));
    }
    target.set(request.call('interleave').bytes(), first * recordSize);
  }
}

/** Packs 4-bit codes two a byte, as they arrive in pieces of any length. */
export class NibblePacker {
  /** The last code of the pieces so far, if it has no partner yet. @type {number[]} */
  #odd = [];

  /** @param {Uint8Array} piece */
  pack(piece) {
    const codes = new Uint8Array(this.#odd.length + piece.length);
    codes.set(this.#odd);
    codes.set(piece, this.#odd.length);
    this.#odd = [...codes.subarray(codes.length - (codes.length % 2))];
    return inputModule.begin().bytes(codes).call('pack_nibbles').bytes().slice();
  }
}
