// Presents deflated bytes as plain ones.
/** @import { Cursor, Task } from '../internal.js' */
/** @import { InflateMode } from '../wasm/codecs.js' */
import { WINDOW, allocateBytes } from '../base/bytes.js';
import { readInto } from '../io/cursor.js';
import { Inflater, NO_CRC } from '../wasm/codecs.js';

/**
 * The inflated content of another cursor. It inflates no further than it is read, and going back
 * starts it again.
 * @implements {Cursor}
 */
export class InflatingCursor {
  gap = Infinity;
  #parent;
  #mode;
  #crc;
  #checksum;
  #whole = false;
  /** Called when it takes wasm memory, which a read after `close` does again. @type {(() => void) | undefined} */
  onStart;
  /** @protected @type {Inflater | undefined} */
  inflater;
  /** @protected The start of the last read. */
  position = 0;
  /** @protected Where in the input this inflater began, and how far it has been fed. */
  input = { start: 0, end: 0 };

  /**
   * @param {Cursor} parent exactly the compressed bytes
   * @param {InflateMode} mode
   * @param {number} size
   * @param {number} crc
   * @param {{ isVerified: boolean }} [checksum] shared by all the cursors of an open file's member
   */
  constructor(parent, mode, size, crc, checksum = { isVerified: false }) {
    this.#checksum = checksum;
    this.#parent = parent;
    this.#mode = mode;
    this.#crc = crc;
    this.size = size;
  }

  get isUnverified() {
    return !this.#checksum.isVerified && (this.#mode === 'gzip' || this.#crc !== NO_CRC);
  }

  expectWhole() {
    this.#whole = true;
  }

  /** @protected */
  start() {
    if (!this.inflater) this.onStart?.();
    return (this.inflater ??= new Inflater(this.#mode, this.size, this.#crc));
  }

  /** @type {Cursor['read']} */
  *read(position, length) {
    length = Math.min(length, this.size - position);
    if (length > WINDOW) {
      const bytes = allocateBytes(length);
      return bytes.subarray(0, yield* readInto(this, position, bytes));
    }
    if (position < this.position) this.close();
    this.position = position;
    const parent = this.#parent;
    for (;;) {
      const { input } = this;
      const inflater = this.start();
      const result = inflater.read(position, length);
      if (typeof result !== 'number') {
        // The inflater checks the CRC when it reaches the end.
        const isAtEnd = result.length < length || position + length === this.size;
        if (isAtEnd && this.isUnverified) this.#checksum.isVerified = true;
        return result;
      }
      if (result) {
        // Without a known end, ask for twice as much each time: few requests, and little waste.
        const until = Math.min(parent.size, this.#whole ? Infinity : 2 * input.end - input.start);
        const bytes = yield* parent.read(input.end, result, until);
        input.end += bytes.length;
        inflater.feed(bytes, bytes.length < result || input.end === parent.size);
      }
      if (!result || input.end > result) yield;
    }
  }

  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    const bytes = yield* this.read(position, Math.min(target.length, WINDOW), until);
    target.set(bytes);
    return bytes.length;
  }

  /** @returns {Task<void>} */
  *verify() {
    if (this.#mode === 'member') yield* this.read(this.size, 0);
  }

  close() {
    this.inflater?.close();
    this.inflater = undefined;
    this.input = { start: 0, end: 0 };
    this.position = 0;
  }
}
