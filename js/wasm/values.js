// The other half of src/exports/values.c.
/** @import { Dtype } from '../internal.js' */
/** @import { Reply } from './instance.js' */
import embedded from '../../wasm/values.js';
import { viewBytes } from '../base/bytes.js';
import { putDtype } from './dtype.js';
import { windows } from './input.js';
import { Module } from './runtime.js';

const valuesModule = new Module(embedded);

/**
 * One value for each item.
 * @template T
 * @param {Uint8Array} items
 * @param {number} itemSize
 * @param {(window: Uint8Array) => Reply} call
 * @param {(reply: Reply) => T} take
 */
function mapItems(items, itemSize, call, take) {
  /** @type {T[]} */
  const values = [];
  for (const [first, count] of windows(items.byteLength / itemSize, itemSize)) {
    const reply = call(items.subarray(first * itemSize, (first + count) * itemSize));
    while (reply.hasMore) values.push(take(reply));
  }
  return values;
}

/** @type {(items: Uint8Array, size: number) => number[]} */
export const trimmedLengths = (items, size) =>
  mapItems(
    items,
    size,
    (window) => valuesModule.begin().number(size).bytes(window).call('trimmed_lengths'),
    (reply) => reply.number(),
  );

/** @type {(items: Uint8Array, dtype: Dtype) => string[]} */
export const formatTimes = (items, dtype) =>
  mapItems(
    items,
    8,
    (window) => putDtype(valuesModule.begin(), dtype).bytes(window).call('format_times'),
    (reply) => reply.text(),
  );

/** @type {(items: Uint8Array, dtype: Dtype) => Float64Array} */
export function toMilliseconds(items, dtype) {
  const times = new Float64Array(items.byteLength / 8);
  for (const [first, count] of windows(times.length, 8)) {
    const request = putDtype(valuesModule.begin(), dtype).bytes(
      items.subarray(8 * first, 8 * (first + count)),
    );
    viewBytes(times).set(request.call('to_milliseconds').bytes(), 8 * first);
  }
  return times;
}
