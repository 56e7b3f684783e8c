// The elements of an array as JS values, in nested lists.
/** @import { AnyArray, ObjectArray, RecordArray, TypedArray } from '../../index.js' */
/** @import { Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Plain } from './plain.js' */
import { viewBytes } from '../../base/bytes.js';
import { NOT_A_TIME } from '../../arrays/item-form.js';
import { hold } from '../../arrays/input.js';
import { maskOf, unmasked } from '../../arrays/masks.js';
import { NpyError } from '../../base/errors.js';
import { countOf } from '../../base/shape.js';
import { toMilliseconds } from '../../wasm/values.js';
import { decodeHeld, rowMajor } from './arrange.js';
import { readField } from './fields.js';
import { chargeHeap } from './helper.js';
import { plainObjects, toExactNumber } from './plain.js';
import { aroundMask, mapByteItems, stringsOf } from './strings.js';

/** What each thing takes on the heap, with its place in a list. */
const BYTES = { slot: 8, boxed: 32, list: 56, complex: 80, date: 136, view: 136, entry: 80 };

/** The units that a Date holds exactly. */
const DATE_UNITS = /^datetime64\[\d*(Y|M|W|D|h|m|s|ms)]$/;

/** @param {number} milliseconds */
function toDate(milliseconds) {
  if (Number.isNaN(milliseconds)) return null;
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime()))
    throw new NpyError('range', 'a date is too far away for a Date', { hint: 'use `toStrings()`' });
  return date;
}

/**
 * Apart from `nest`, since V8 would box the numbers of any list made where it has made other lists.
 * @type {(values: ArrayLike<unknown>, start: number, length: number) => unknown[]}
 */
function numberList(values, start, length) {
  const list = new Array(length);
  for (let i = 0; i < length; i++) list[i] = values[start + i];
  return list;
}

/** @type {(values: ArrayLike<unknown>, shape: number[], job: Job) => any} */
function nest(values, shape, job) {
  const last = shape.length - 1;
  if (last < 0) return values[0];
  // Even an empty array can describe any number of lists. One of them may be copied as it is filled.
  let [count, lists] = [1, 0];
  for (const length of shape) [count, lists] = [count * length, lists + count];
  chargeHeap(job, BYTES.list * lists + BYTES.slot * (count + 1.5 * Math.min(count, shape[last])));

  let next = 0;
  /** @type {(axis: number) => unknown[]} */
  const build = (axis) => {
    const length = shape[axis];
    if (axis < last) return Array.from({ length }, () => build(axis + 1));
    next += length;
    return Array.isArray(values)
      ? values.slice(next - length, next)
      : numberList(values, next - length, length);
  };
  return build(0);
}

/**
 * V8 keeps a few properties in an object, more in a table, and those named by small whole numbers
 * in a list that is as long as the largest.
 * @param {string[]} names
 */
function bytesInARow(names) {
  const indices = names.filter((name) => /^\d+$/.test(name)).map(Number);
  const reach = indices.reduce(
    (most, index) => Math.max(most, index < most + 1024 ? index + 16 : 16),
    0,
  );
  return BYTES.list + names.length * (names.length > 12 ? BYTES.entry : 24) + 24 * reach;
}

/** @type {(array: RecordArray | ObjectArray, job: Job, plain?: Plain) => Task<object[]>} */
function* rowsOf(array, job, plain) {
  const count = countOf(array.shape);
  const fields = array.fields ?? [];
  chargeHeap(job, count * bytesInARow(fields.map(({ name }) => name)));
  // A copy of this has each key as its own, so that assigning to __proto__ is harmless.
  const blank = Object.fromEntries(fields.map(({ name }) => [name, /** @type {unknown} */ (null)]));
  const rows = Array.from({ length: count }, () => ({ ...blank }));
  for (const [index, { name, shape = [] }] of fields.entries()) {
    const values = yield* flatValues(yield* readField(array, index, job), job, plain);
    const column = shape.length ? nest(values, [count, ...shape], job) : values;
    for (let row = 0; row < count; row++) rows[row][name] = column[row];
  }
  return rows;
}

/**
 * One JS value for each element of a row-major array, and null for each that is hidden.
 * @param {AnyArray} array
 * @param {Job} job
 * @param {Plain} [plain]
 * @returns {Task<ArrayLike<unknown>>}
 */
export function* flatValues(array, job, plain) {
  const mask = maskOf(array);
  if (mask)
    return yield* aroundMask(array, mask, null, (part) => flatValues(part, job, plain), job);
  if ('fields' in array && array.fields) return yield* rowsOf(array, job, plain);
  if (array.dtype === 'object')
    return plain === 'all' ? yield* plainObjects(array.data, job, listOf) : array.data;
  if (Array.isArray(array.data) && array.dtype[0] === 'U') return array.data;

  const held = hold(unmasked(array));
  const { dtype } = held;
  const data = /** @type {TypedArray} */ ((yield* decodeHeld(held, job)).data);
  const count = countOf(array.shape);
  /** @type {<T>(bytes: number, make: (index: number) => T) => T[]} */
  const each = (bytes, make) => {
    chargeHeap(job, bytes * count);
    return Array.from({ length: count }, (_, i) => make(i));
  };
  switch (dtype.kind) {
    case 'bool':
      return each(BYTES.slot, (i) => data[i] !== 0);
    case 'complex':
      return each(BYTES.complex, (i) => ({ re: data[2 * i], im: data[2 * i + 1] }));
    case 'bytes':
    case 'void':
      if (plain && dtype.kind === 'bytes') return yield* stringsOf(array, job);
      chargeHeap(job, BYTES.view * count);
      return mapByteItems(/** @type {Uint8Array} */ (data), count, dtype, (item) => item);
    case 'datetime':
    case 'timedelta': {
      if (!plain && !DATE_UNITS.test(dtype.name))
        return each(BYTES.boxed, (i) => (data[i] === NOT_A_TIME ? null : data[i]));
      const times = toMilliseconds(viewBytes(data), dtype);
      if (dtype.kind === 'datetime') return each(BYTES.date, (i) => toDate(times[i]));
      return each(BYTES.boxed, (i) => (Number.isNaN(times[i]) ? null : times[i]));
    }
    default:
      if (typeof data[0] !== 'bigint') return data;
      if (!plain) return each(BYTES.boxed, (i) => data[i]);
      return new Float64Array(count).map((_, i) => toExactNumber(/** @type {bigint} */ (data[i])));
  }
}

/** @type {(array: AnyArray, job: Job, plain?: Plain) => Task<any>} */
export function* listOf(array, job, plain) {
  return nest(yield* flatValues(yield* rowMajor(array, job), job, plain), array.shape, job);
}
