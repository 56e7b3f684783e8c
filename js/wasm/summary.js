// The other half of src/exports/summary.c.
/** @import { Dtype } from '../internal.js' */
import embedded from '../../wasm/summary.js';
import { WINDOW, allocateBytes } from '../base/bytes.js';
import { putDtype } from './dtype.js';
import { Module } from './runtime.js';

const summaryModule = new Module(embedded);

/** What a summary gives, in 8 bytes each. A 64-bit integer's `min` and `max` are of its own type. */
export const FIGURES = /** @type {const} */ ([
  'count',
  'finite',
  'nan',
  'inf',
  'zeros',
  'min',
  'max',
  'mean',
  'std',
]);

/** The bytes that one group takes. */
export const summarySize = () => summaryModule.begin().call('summary_size').number();

/** Statistics of several groups of numbers, which arrive in pieces. */
export class Summaries {
  #dtype;
  #size = summarySize();
  #state;

  /**
   * @param {Dtype} dtype numeric and little-endian
   * @param {number} count of groups
   */
  constructor(dtype, count) {
    this.#dtype = dtype;
    this.#state = allocateBytes(count * this.#size);
  }

  /**
   * @param {number} first group
   * @param {number} count of groups, each of which takes an equal run of `items`
   * @param {Uint8Array} items
   * @param {Uint8Array} [hidden] a byte for each item
   */
  add(first, count, items, hidden = new Uint8Array()) {
    const step = Math.ceil(WINDOW / (this.#size + items.length / count));
    for (let start = 0; start < count; start += step) {
      const end = Math.min(start + step, count);
      /** @param {Uint8Array} bytes */
      const runs = (bytes) =>
        bytes.subarray(start * (bytes.length / count), end * (bytes.length / count));
      const state = this.#state.subarray((first + start) * this.#size, (first + end) * this.#size);
      const request = putDtype(summaryModule.begin().bytes(state), this.#dtype);
      state.set(request.bytes(runs(items)).bytes(runs(hidden)).call('summarize').bytes());
    }
  }

  /**
   * Ends the summaries, and returns a row of FIGURES for each, in the memory that they had.
   * @returns {Uint8Array}
   */
  finish() {
    const { byteLength } = this.#state;
    const step = Math.ceil(WINDOW / this.#size) * this.#size;
    let length = 0;
    for (let start = 0; start < byteLength; start += step) {
      const state = this.#state.subarray(start, start + step);
      const rows = putDtype(summaryModule.begin().bytes(state), this.#dtype)
        .call('summary_figures')
        .bytes();
      this.#state.set(rows, length);
      length += rows.length;
    }
    return this.#state.subarray(0, length);
  }
}
