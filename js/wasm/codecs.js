// The other half of src/exports/codecs.c.
import { WINDOW } from '../base/bytes.js';
import { readModule } from './read-module.js';

export const NO_CRC = -1;

const MODES = /** @type {const} */ (['member', 'peek', 'gzip']);

/** @typedef {(typeof MODES)[number]} InflateMode */

/**
 * What it takes to go on from `position` in the output, which is at byte `input` of the input.
 * @typedef {{ position: number, input: number, state: Uint8Array }} Mark
 */

/**
 * @param {number} crc of the bytes before these
 * @param {Uint8Array} bytes
 * @param {number} [recorded] what the result must be
 */
export function updateCrc(crc, bytes, recorded = NO_CRC) {
  for (; bytes.length > WINDOW; bytes = bytes.subarray(WINDOW))
    crc = updateCrc(crc, bytes.subarray(0, WINDOW));
  return readModule.begin().bytes(bytes).number(crc).number(recorded).call('crc').number();
}

/** Holds wasm memory until it is closed. See src/codecs/inflate.h. */
export class Inflater {
  #instance = readModule.begin();
  #handle;

  /**
   * @param {InflateMode} mode
   * @param {number} size
   * @param {number} crc
   */
  constructor(mode, size, crc) {
    this.#handle = this.#instance
      .number(MODES.indexOf(mode))
      .number(size)
      .number(crc)
      .call('inflater_open')
      .number();
  }

  #begin() {
    return this.#instance.begin().number(this.#handle);
  }

  /**
   * @param {Uint8Array} input
   * @param {boolean} isLast
   */
  feed(input, isLast) {
    this.#begin().bytes(input).number(isLast).call('inflater_feed');
  }

  /**
   * @param {number} position
   * @param {number} length
   * @returns {Uint8Array | number} the bytes, or how many to feed before trying again
   */
  read(position, length) {
    const reply = this.#begin().number(position).number(length).call('inflater_read');
    return reply.number() ? reply.bytes() : reply.number();
  }

  /**
   * The state is wasm memory.
   * @param {number} fed how much input it has been given
   * @returns {Mark}
   */
  mark(fed) {
    const reply = this.#begin().call('inflater_mark');
    return { position: reply.number(), input: fed - reply.number(), state: reply.bytes() };
  }

  /** @param {Mark} mark whose `input` is to be fed next */
  resume({ position, state }) {
    this.#begin().number(position).bytes(state).call('inflater_resume');
  }

  close() {
    this.#begin().call('inflater_close');
  }
}
