// Nested JS lists as stored items. A list of objects is a list of records.
/** @import { Dtype, DtypeField } from '../internal.js' */
/** @import { Packed } from './from-values.js' */
import { allocateBytes } from '../base/bytes.js';
import { NpyError, quote } from '../base/errors.js';
import { countOf, showShape } from '../base/shape.js';
import { dtypeNamed, emptyRecord } from '../wasm/dtype.js';
import { interleave } from '../wasm/input.js';
import { castList } from './cast-list.js';
import { heldForm, storedForm } from './item-form.js';
import { fromValues, sortOf } from './from-values.js';

/** Records nest no deeper than this, which also stops a row that holds itself. */
const MAX_DEPTH = 32;

/**
 * @param {ReadonlyArray<unknown>} list
 * @param {boolean} bytesAreItems whether a Uint8Array is one item, and not a row
 */
function flatten(list, bytesAreItems) {
  /** @param {unknown} value @returns {value is ArrayLike<unknown>} */
  const isRow = (value) =>
    Array.isArray(value) || (!bytesAreItems && ArrayBuffer.isView(value) && 'length' in value);
  /** @type {number[]} */
  const shape = [];
  for (let row = /** @type {unknown} */ (list); isRow(row); row = row[0]) {
    if (shape.push(row.length) > 64)
      throw new NpyError('limit', 'the list nests more than 64 deep');
  }
  if (shape.length === 1 && !list.some(isRow)) return { values: list, shape };
  /** @type {unknown[]} */
  const values = [];
  /** @type {number[]} */
  const path = [];
  /** @type {(value: unknown, axis: number) => void} */
  const visit = (value, axis) => {
    if (isRow(value) ? value.length !== shape[axis] : axis < shape.length) {
      const expected = axis < shape.length ? `a list of ${shape[axis]}` : 'a single value';
      throw new NpyError(
        'argument',
        `the list is ragged: item ${showShape(path.slice(0, axis))} should be ${expected}`,
      );
    }
    if (!isRow(value)) values.push(value);
    else
      for (path[axis] = 0; path[axis] < value.length; path[axis]++)
        visit(value[path[axis]], axis + 1);
  };
  visit(list, 0);
  return { values, shape };
}

/**
 * Lays columns side by side.
 * @param {(Omit<DtypeField, 'title' | 'offset'> & Partial<DtypeField> & { region: Uint8Array })[]} columns
 *   as they are stored. Those with no offset are packed.
 * @param {number} rows
 * @param {number} [itemSize]
 * @returns {Packed}
 */
export function packColumns(columns, rows, itemSize) {
  let end = 0;
  const fields = columns.map(({ name, title, offset = end, shape, dtype }) => {
    end = offset + countOf(shape) * dtype.itemSize;
    return { name, title, offset, shape, dtype };
  });
  const dtype = { ...emptyRecord(), fields, itemSize: itemSize ?? end };
  const region = allocateBytes(rows * dtype.itemSize);
  const placed = columns.map((column, i) => ({ items: column.region, offset: fields[i].offset }));
  if (region.length) interleave(placed, rows, region);
  return { region, dtype };
}

/**
 * Only a float has NaN, so numbers or booleans with gaps become float64, as they do in pandas.
 * @param {ReadonlyArray<unknown>} values
 */
function dtypeForGaps(values) {
  if (!values.includes(null)) return undefined;
  for (const value of values) {
    if (typeof value === 'string')
      throw new NpyError('argument', "NumPy's strings cannot be null; replace null with ''");
    if (typeof value === 'bigint' && !Number.isSafeInteger(Number(value)))
      throw new NpyError('range', `null needs float64, which would round ${value}`);
  }
  return dtypeNamed('float64');
}

/**
 * @param {ReadonlyArray<any>} rows
 * @param {string} name
 * @param {DtypeField | undefined} wanted
 * @param {number} depth
 */
function columnOf(rows, name, wanted, depth) {
  const cells = rows.map((row) => (Object.hasOwn(row, name) ? (row[name] ?? null) : null));
  try {
    const { values, shape } = flatten(cells, holdsBytes(wanted?.dtype));
    const { region, dtype } = pack(values, wanted?.dtype ?? dtypeForGaps(values), depth + 1);
    if (!wanted) return { name, shape: shape.slice(1), dtype, region };
    if (rows.length && `${shape.slice(1)}` !== `${wanted.shape}`)
      throw new NpyError('argument', `each value should have shape ${showShape(wanted.shape)}`);
    return { ...wanted, region: castList(region, heldForm(dtype), storedForm(wanted.dtype)) };
  } catch (error) {
    if (!(error instanceof NpyError)) throw error;
    throw new NpyError(error.code, `field ${quote(name)}: ${error.reason}`);
  }
}

/**
 * A key that a row lacks counts as null.
 * @type {(rows: ReadonlyArray<any>, wanted: Dtype | undefined, depth: number) => Packed}
 */
function packRows(rows, wanted, depth) {
  if (depth > MAX_DEPTH) throw new NpyError('limit', `the rows nest more than ${MAX_DEPTH} deep`);
  const fields = new Map(wanted?.fields?.map((field) => [field.name, field]));
  const names = new Set(fields.keys());
  for (const row of rows) for (const name of Object.keys(row)) names.add(name);
  if (wanted?.fields && names.size > fields.size)
    throw new NpyError('argument', `the records have no field ${quote([...names][fields.size])}`);
  const columns = Array.from(names, (name) => columnOf(rows, name, fields.get(name), depth));
  return packColumns(columns, rows.length, wanted?.fields && wanted.itemSize);
}

/** @type {(values: ReadonlyArray<unknown>, wanted: Dtype | undefined, depth: number) => Packed} */
const pack = (values, wanted, depth) =>
  (values.length || wanted?.fields) && values.findIndex((value) => sortOf(value) !== 'Object') < 0
    ? packRows(values, wanted, depth)
    : fromValues(values, wanted);

/** @param {Dtype | undefined} dtype */
const holdsBytes = (dtype) => dtype?.kind === 'bytes' || dtype?.kind === 'void';

/**
 * The items have the list's natural dtype. Only strings, times and records take theirs from `wanted`.
 * @param {ReadonlyArray<unknown>} list
 * @param {Dtype | undefined} wanted
 */
export function fromList(list, wanted) {
  const { values, shape } = flatten(list, holdsBytes(wanted));
  return { ...pack(values, wanted, 0), shape };
}
