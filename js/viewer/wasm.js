// The other half of src/exports/plot.c. The contracts are in src/plot/plot.h.
/** @import { Instance, Reply } from '../wasm/instance.js' */
/** @import { Range } from './internal.js' */
import embedded from '../../wasm/plot.js';
import { viewBytes } from '../base/bytes.js';
import { Module } from '../wasm/runtime.js';
import { cellsOf } from './data/selection.js';

const plotModule = new Module(embedded);

export const PARTS = /** @type {const} */ (['magnitude', 'phase', 'real', 'imaginary']);

/** @typedef {(typeof PARTS)[number]} Part */
/** @typedef {ReturnType<typeof findExtent>} Extent */
/** @typedef {{ rows: Float64Array, columns: Float64Array }} Entries */

/** @type {(request: Instance, ...arrays: ArrayBufferView[]) => Instance} */
const put = (request, ...arrays) =>
  arrays.reduce((_, array) => request.bytes(viewBytes(array)), request);

/** @param {ArrayBufferView[]} arrays */
const begin = (...arrays) => put(plotModule.begin(), ...arrays);

/** @param {Reply} reply */
const takeDoubles = (reply) => new Float64Array(reply.bytes().slice().buffer);

/**
 * @param {Float64Array} values
 * @param {{ count: number, stride: number, pool: number }[]} axes image, row, column and channel
 */
export function poolCells(values, axes) {
  const request = begin(values);
  for (const { count, stride, pool } of axes) request.number(count).number(stride).number(pool);
  const reply = request.call('pool');
  return { mean: takeDoubles(reply), low: takeDoubles(reply), high: takeDoubles(reply) };
}

/** The first value and every `step`th after it. @type {(values: Float64Array, step: number) => Float64Array} */
export function everyNth(values, step) {
  const one = { count: 1, stride: 0, pool: 1 };
  const along = { count: Math.ceil(values.length / step), stride: step, pool: 1 };
  return poolCells(values, [one, one, along, one]).mean;
}

/** @type {(pairs: Float64Array, part: Part) => Float64Array<ArrayBuffer>} */
export const complexPart = (pairs, part) =>
  takeDoubles(begin(pairs).number(PARTS.indexOf(part)).call('complex_part'));

/**
 * @param {Float64Array} values
 * @param {number} trim
 */
export function findExtent(values, trim) {
  const reply = begin(values).number(trim).call('extent');
  return {
    min: reply.number(),
    max: reply.number(),
    minPositive: reply.number(),
    trimmedMin: reply.number(),
    trimmedMax: reply.number(),
    hasNonFinite: !!reply.number(),
  };
}

/** @type {(values: Float64Array, edges: Float64Array, counts: Float64Array) => void} */
export const addToBins = (values, edges, counts) =>
  counts.set(takeDoubles(begin(values, edges, counts).call('histogram')));

/**
 * Returns RGBA bytes, to be copied before the next call.
 * @type {(values: Float64Array, channels: number, edges: Float64Array, palette: Uint8Array) => Uint8Array}
 */
export const paintPixels = (values, channels, edges, palette) =>
  begin(values, edges, palette).number(channels).call('paint').bytes();

/** @type {(values: Float64Array, mask: Uint8Array) => Float64Array} */
export const hideValues = (values, mask) => takeDoubles(begin(values, mask).call('hide'));

/**
 * The positions of the first values that are NaN (mark 0), +Inf (1) or -Inf (2).
 * @type {(values: Float64Array, mark: number, limit: number) => Float64Array}
 */
export const findMarks = (values, mark, limit) =>
  takeDoubles(begin(values).number(mark).number(limit).call('marks'));

/** @type {(reply: Reply) => Entries} */
const takeEntries = (reply) => ({ rows: takeDoubles(reply), columns: takeDoubles(reply) });

/** @type {(blocks: Entries, height: number, width: number, skipped: number, count: number) => Entries} */
export const placeBlocks = ({ rows, columns }, height, width, skipped, count) =>
  takeEntries(
    begin(rows, columns).number(height).number(width).number(skipped).number(count).call('blocks'),
  );

/** @type {(offsets: Float64Array, length: number, first: number, count: number) => Entries} */
export const placeDiagonals = (offsets, length, first, count) =>
  takeEntries(begin(offsets).number(length).number(first).number(count).call('diagonals'));

/** @type {(window: Range[], entries: Entries, more: ArrayBufferView) => Instance} */
function beginWindow(window, { rows, columns }, more) {
  const request = plotModule.begin();
  for (const item of window)
    request
      .number(item.start)
      .number(item.stop - item.start)
      .number(item.step * item.pool)
      .number(cellsOf(item));
  return put(request, rows, columns, more);
}

/** @type {(window: Range[], entries: Entries, counts: Float64Array) => void} */
export const addToPattern = (window, entries, counts) =>
  counts.set(takeDoubles(beginWindow(window, entries, counts).call('pattern')));

/**
 * The bytes of the rows, the columns and the items of the entries that a window selects.
 * @type {(window: Range[], entries: Entries, items: ArrayBufferView) => Uint8Array<ArrayBuffer>[]}
 */
export function selectEntries(window, entries, items) {
  const reply = beginWindow(window, entries, items).call('entries');
  return [reply.bytes().slice(), reply.bytes().slice(), reply.bytes().slice()];
}

/** @type {(pointers: Float64Array, major: number, first: number, count: number) => Float64Array} */
export const expandPointers = (pointers, major, first, count) =>
  takeDoubles(begin(pointers).number(major).number(first).number(count).call('majors'));

/** @param {Uint8Array} bytes */
export const crc32 = (bytes) => begin(bytes).call('checksum').number();
