// A flat list of JS numbers, strings or dates as stored items.
/** @import { Complex } from '../index.js' */
/** @import { Dtype } from '../internal.js' */
import { allocateBytes, viewBytes } from '../base/bytes.js';
import { NpyError, describe } from '../base/errors.js';
import { dtypeNamed } from '../wasm/dtype.js';
import { packStrings } from '../wasm/input.js';
import { castList } from './cast-list.js';
import { NOT_A_TIME, heldForm, isNumeric, isTime } from './item-form.js';

/** @typedef {{ region: Uint8Array, dtype: Dtype }} Packed */

/** @param {any} value */
export function sortOf(value) {
  if (typeof value !== 'object') return typeof value;
  if (value === null) return 'null';
  if (
    typeof value.re === 'number' &&
    typeof value.im === 'number' &&
    Object.keys(value).length === 2
  )
    return 'complex';
  if (!Array.isArray(value.shape) || typeof value.data !== 'object') return describe(value);
  // This is how a pickle gives its dates and durations.
  return !value.shape.length && /^(datetime|timedelta)/.test(value.dtype) ? '0-d time' : 'ndarray';
}

/**
 * @param {Dtype | undefined} wanted its width, or 0 to fit the longest item
 * @param {boolean} isUnicode
 * @param {(itemSize: number, target: Uint8Array) => { size: number, index: number }} pack
 * @param {number} count
 * @returns {Packed}
 */
function packFixedWidth(wanted, isUnicode, pack, count) {
  const unit = isUnicode ? 4 : 1;
  const itemSize = wanted?.itemSize || Math.max(pack(0, new Uint8Array()).size, wanted ? 0 : unit);
  const region = allocateBytes(count * itemSize);
  const longest = pack(itemSize, region);
  const dtype = dtypeNamed(`${wanted?.name[0] ?? 'U'}${itemSize / unit}`);
  if (longest.size <= itemSize) return { region, dtype };
  throw new NpyError(
    'range',
    `item ${longest.index} has length ${longest.size / unit}, which does not fit ${dtype.name}`,
  );
}

/**
 * @param {Uint8Array[]} items
 * @param {number} itemSize
 * @param {Uint8Array} target
 */
function packBytes(items, itemSize, target) {
  let longest = { size: 0, index: 0 };
  items.forEach((item, index) => {
    if (item.length > longest.size) longest = { size: item.length, index };
    target.set(item.subarray(0, itemSize), index * itemSize);
  });
  return longest;
}

/**
 * @param {(number | bigint)[]} values
 * @returns {Packed}
 */
function packIntegers(values) {
  const fraction = values.find((value) => typeof value === 'number' && !Number.isInteger(value));
  if (fraction !== undefined)
    throw new NpyError('argument', `a list of integers cannot also hold ${fraction}`);
  const integers = values.map(BigInt);
  const isSigned = integers.every((value) => value < 2n ** 63n);
  const items = (isSigned ? BigInt64Array : BigUint64Array).from(/** @type {any} */ (integers));
  const index = integers.findIndex((value, i) => value !== items[i]);
  if (index >= 0)
    throw new NpyError(
      'range',
      `no 64-bit type holds the whole list: item ${index} is ${integers[index]}`,
    );
  return { region: viewBytes(items), dtype: dtypeNamed(isSigned ? 'int64' : 'uint64') };
}

/**
 * As integers, unless they are not all 64-bit integers and float64 may stand in.
 * @param {(number | bigint)[]} values of which some are BigInts
 * @param {boolean} mayRound whether they are to be cast to floats
 * @returns {Packed}
 */
function packMixed(values, mayRound) {
  const floats = Float64Array.from(values, Number);
  const isExact = values.every(
    (value, i) => typeof value === 'number' || Number.isSafeInteger(floats[i]),
  );
  const needsFloats = mayRound
    ? floats.some(
        (value) => !Number.isInteger(value) || Object.is(value, -0) || Math.abs(value) >= 2 ** 63,
      )
    : isExact && !floats.every(Number.isInteger);
  if (!needsFloats) return packIntegers(values);
  const index = values.findIndex(
    (value, i) => typeof value === 'bigint' && !Number.isFinite(floats[i]),
  );
  if (index >= 0) throw new NpyError('range', `item ${index} is too large for float64`);
  return { region: viewBytes(floats), dtype: dtypeNamed('float64') };
}

/**
 * @param {any[]} values nulls, with Dates, 0-d arrays or counts of the wanted unit
 * @param {Dtype | undefined} wanted
 * @returns {Packed}
 */
function packTimes(values, wanted) {
  /** The places of the values that have a unit of their own, by dtype. @type {Map<string, number[]>} */
  const places = new Map();
  const { region, dtype: counted } = packIntegers(
    values.map((value, place) => {
      if (Object(value) !== value) return value ?? NOT_A_TIME;
      const name = value.dtype ?? 'datetime64[ms]';
      (places.get(name) ?? places.set(name, []).get(name))?.push(place);
      const count = value.data?.[0] ?? value.getTime();
      return Number.isNaN(count) ? NOT_A_TIME : count;
    }),
  );
  const hasUnit = wanted && isTime(wanted) && (wanted.name.includes('[') || !places.size);
  if (!hasUnit && places.size > 1)
    throw new NpyError('argument', 'the times are in several units', {
      hint: "choose one, such as `dtype: 'datetime64[us]'`",
    });
  const dtype = dtypeNamed(hasUnit ? wanted.name : [...places.keys()][0]);
  if (counted.name !== 'int64')
    throw new NpyError('argument', `${dtype.name} takes 64-bit counts of its unit`);

  const ticks = new BigInt64Array(region.buffer);
  places.delete(dtype.name);
  for (const [name, group] of places) {
    const given = new BigInt64Array(ticks.length).fill(NOT_A_TIME);
    for (const place of group) given[place] = ticks[place];
    const cast = new BigInt64Array(
      castList(viewBytes(given), heldForm(dtypeNamed(name)), heldForm(dtype)).buffer,
    );
    for (const place of group) ticks[place] = cast[place];
  }
  return { region, dtype };
}

/**
 * The items have the values' natural dtype. Only strings and times take theirs from `wanted`.
 * @param {ReadonlyArray<any>} list
 * @param {Dtype | undefined} wanted
 * @returns {Packed}
 */
export function fromValues(list, wanted) {
  let values = /** @type {any[]} */ (list);
  const sorts = new Set();
  for (const value of values) sorts.add(sortOf(value));
  /** @type {(...allowed: string[]) => boolean} */
  const only = (...allowed) => [...sorts].every((sort) => allowed.includes(sort));
  const kind = wanted?.kind;
  const isBytes = kind === 'bytes' || kind === 'void';
  const isFloating = kind === 'float' || kind === 'complex';

  if (only('string') && (sorts.size || kind === 'unicode' || isBytes)) {
    const width = kind === 'unicode' || isBytes ? wanted : undefined;
    return packFixedWidth(
      width,
      !isBytes,
      (size, target) => packStrings(values, !isBytes, size, target),
      values.length,
    );
  }
  if (isBytes && only('Uint8Array'))
    return packFixedWidth(
      wanted,
      false,
      (size, target) => packBytes(values, size, target),
      values.length,
    );
  const areTimes = sorts.has('Date') || sorts.has('0-d time');
  if (areTimes && only('Date', '0-d time', 'null')) return packTimes(values, wanted);
  if (wanted && isTime(wanted) && only('0-d time', 'bigint', 'number', 'null'))
    return packTimes(values, wanted);

  if (sorts.size && only('boolean'))
    return { region: Uint8Array.from(values), dtype: dtypeNamed('bool') };
  if (wanted && isNumeric(wanted) && sorts.delete('boolean'))
    values = values.map((value) => (typeof value === 'boolean' ? +value : value));
  if (isFloating && sorts.delete('null')) values = values.map((value) => value ?? NaN);
  if (only('number'))
    return { region: viewBytes(Float64Array.from(values)), dtype: dtypeNamed('float64') };
  if (only('bigint', 'number')) return packMixed(values, isFloating);
  if (only('complex', 'number')) {
    const parts = values.flatMap((/** @type {Complex | number} */ value) =>
      typeof value === 'number' ? [value, 0] : [value.re, value.im],
    );
    return { region: viewBytes(Float64Array.from(parts)), dtype: dtypeNamed('complex128') };
  }
  throw new NpyError(
    'argument',
    `a list must hold numbers, bigints, booleans, strings, Dates or rows, of one kind; this has ${[...sorts].join(' and ')}`,
    sorts.has('null') && only('number', 'null')
      ? { hint: "use `dtype: 'float64'` to make null NaN" }
      : undefined,
  );
}
