// An array's values in the forms that JSON has.
/** @import { AnyArray } from 'npy-wasm' */
import { field, kindOf, toList, toStrings } from 'npy-wasm';
import { Refusal } from './failures.js';

/** JSON is made in memory, as one string. */
export const MAX_VALUES = 5e6;
const MAX_CHARACTERS = 2e8;

export const tooManyValues = () =>
  new Refusal('there are too many values for JSON; choose a part with --slice, or convert to CSV');

/** @param {any} value */
const isArray = (value) => typeof value.dtype === 'string' && Array.isArray(value.shape);

/** @type {(values: unknown[], shape: number[]) => any} */
const nested = (values, shape) =>
  toList(/** @type {AnyArray} */ ({ data: values, shape, dtype: 'object', order: 'C' }));

/**
 * Like toList, but times are ISO strings, which keep their precision.
 * @param {AnyArray} array
 * @returns {unknown}
 */
function listOf(array) {
  const kind = kindOf(array);
  if (kind === 'datetime' || kind === 'timedelta') {
    const texts = toStrings(array).map((text) => (text === 'NaT' || text === '--' ? null : text));
    return nested(texts, array.shape);
  }
  if (!('fields' in array) || !array.fields) return toList(array);
  const { shape, fields } = array;
  const columns = fields.map(({ name }) => {
    const values = [listOf(field(array, name))].flat(shape.length);
    return /** @type {const} */ ([name, values]);
  });
  const length = shape.reduce((count, extent) => count * extent, 1);
  const rows = Array.from(
    { length },
    (_, row) => new Map(columns.map(([name, values]) => [name, values[row]])),
  );
  return nested(rows, shape);
}

/**
 * Nested lists. A dict or a record is an object, and a set is a list.
 * @param {AnyArray} array
 */
export function jsonValues(array) {
  // A small pickle can name one list from many places, each of which JSON spells out.
  let [values, characters] = [0, 0];
  /** @type {Set<unknown>} */
  const ancestors = new Set();

  /** @type {(value: any) => unknown} */
  function plain(value) {
    if (typeof value === 'string' || value instanceof Uint8Array) characters += 4 * value.length;
    if (++values > 2 * MAX_VALUES || characters > MAX_CHARACTERS) throw tooManyValues();
    if (Object(value) !== value || value instanceof Uint8Array) return value;
    if (ancestors.has(value)) throw new Refusal('a value holds itself, so it has no JSON form');
    ancestors.add(value);
    const result = inside(value);
    ancestors.delete(value);
    return result;
  }

  /** @type {(value: any) => unknown} */
  function inside(value) {
    if (Array.isArray(value) || value instanceof Set) return Array.from(value, plain);
    if (isArray(value)) return plain(listOf(value));
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    const pairs = entries.map(([key, item]) => [plain(key), plain(item)]);
    // As an object's keys, 1 and '1' would be the same.
    return pairs.every(([key]) => typeof key === 'string') ? Object.fromEntries(pairs) : pairs;
  }

  return plain(array);
}
