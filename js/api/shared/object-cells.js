// Object arrays, such as pandas' to_records() gives, as arrays that a text table can hold.
/** @import { AnyArray, ArrayInput } from '../../index.js' */
import '../../formats/core.js';
import { isOneArray, namedArrays } from '../../arrays/input.js';
import { NpyError } from '../../base/errors.js';
import { joinColumns } from '../../engine/values/columns.js';
import { readField } from '../../engine/values/fields.js';
import { runHelper } from '../../engine/values/helper.js';
import { stringsOf } from '../../engine/values/strings.js';

/**
 * pandas has None or NaN for a missing string, and reads an empty cell as that.
 * @param {any} value
 */
function cellOf(value) {
  if (value === null || Number.isNaN(value)) return '';
  if (typeof value === 'boolean') return String(+value);
  if (value === Infinity || value === -Infinity) return value < 0 ? '-inf' : 'inf';
  if (typeof value !== 'object') return String(value);
  // Python's dates are arrays with no dimensions.
  if (value.shape?.length === 0) return runHelper('toStrings', (job) => stringsOf(value, job))[0];
  throw new NpyError('unsupported', 'a cell cannot hold a Python list, dict or object');
}

/**
 * The array, or each of several, with its Python values spelled as strings.
 * Any other input is returned as it is.
 * @template T
 * @param {T} input
 * @returns {T | ArrayInput}
 */
export function withObjectsAsCells(input) {
  if (!isOneArray(input)) {
    const named = namedArrays(input).map(([name, one]) => [
      name,
      isOneArray(one) ? withObjectsAsCells(one) : one,
    ]);
    return /** @type {T} */ (new Map(/** @type {[string, unknown][]} */ (named)));
  }
  const array = /** @type {AnyArray & { mask?: ArrayLike<number> }} */ (input);
  if (array?.dtype !== 'object' || !Array.isArray(array.data)) return input;
  const { data, shape, order, fields, mask } = array;
  if (fields) {
    /** @param {number} index */
    const columnAt = (index) =>
      runHelper('field', (job) => readField(/** @type {any} */ (array), index, job));
    const columns = new Map(
      fields.map(({ name }, index) => [name, withObjectsAsCells(columnAt(index))]),
    );
    return runHelper('fromColumns', (job) => joinColumns(columns, job));
  }
  const cells = data.map((value, index) => (mask?.[index] ? '' : cellOf(value)));
  // Strings of no width are refused, and a column may have only gaps.
  return { data: cells, shape, order, dtype: cells.some(Boolean) ? 'U' : 'U1' };
}
