// Reads the rows of a view that a list of indices picks, as np.take does along axis 0.
/** @import { Cursor, Form, Task, View } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { allocateBytes } from '../base/bytes.js';
import { NpyError, describe } from '../base/errors.js';
import {
  countOf,
  firstRowOf,
  isContiguous,
  narrowed,
  rowsInterleave,
  stridesOf,
} from '../base/shape.js';
import { MemoryCursor, readInto, truncated } from '../io/cursor.js';
import { planView } from '../wasm/items.js';
import { copying, extract, rangesOf } from './extract.js';

/** The most that is read at once of rows that interleave, and so cannot be read one by one. */
const BAND = 16 << 20;
const ROWS_A_PAUSE = 256;

/**
 * @param {ArrayLike<number | bigint>} take
 * @param {View} view
 * @returns {Float64Array} with negative indices counted from the end
 */
export function resolveRows(take, { shape: [length] }) {
  if (length === undefined) throw new NpyError('argument', 'a 0-d array has no rows to take');
  const rows = new Float64Array(take.length);
  for (let i = 0; i < rows.length; i++) {
    const index = typeof take[i] === 'bigint' ? Number(take[i]) : /** @type {number} */ (take[i]);
    if (!Number.isInteger(index))
      throw new NpyError('argument', `an index must be an integer, not ${describe(index)}`);
    if (index < -length || index >= length)
      throw new NpyError(
        'range',
        `index ${index} is out of bounds for axis 0, of length ${length}`,
      );
    rows[i] = index < 0 ? index + length : index;
  }
  return rows;
}

/**
 * Groups the places in `order` into bands, each of which is read as one range of rows.
 * @param {Float64Array} rows
 * @param {Uint32Array} order
 * @param {number} maxStep the most rows from one wanted row to the next
 * @param {number} maxLength
 */
function* bandsOf(rows, order, maxStep, maxLength) {
  for (let first = 0, end = 1; first < order.length; first = end++) {
    /** @type {(from: number) => number} */
    const distance = (from) => Math.abs(rows[order[end]] - rows[order[from]]);
    while (end < order.length && distance(end - 1) <= maxStep && distance(first) < maxLength) end++;
    const [a, b] = [rows[order[first]], rows[order[end - 1]]];
    yield {
      start: Math.min(a, b),
      length: Math.abs(a - b) + 1,
      places: order.subarray(first, end),
    };
  }
}

/**
 * Rows that are each one range of bytes.
 * @type {(cursor: Cursor, view: View, rows: Float64Array, order: Uint32Array, target: Uint8Array) => Task<void>}
 */
function* copyRows(cursor, { offset, strides: [stride] }, rows, order, target) {
  const size = target.length / rows.length;
  /** @returns {Generator<[number, number]>} */
  function* ranges() {
    for (const place of order)
      yield [offset + rows[place] * stride, offset + rows[place] * stride + size];
  }
  cursor.plan?.(ranges());
  for (let i = 0; i < order.length; i++) {
    const start = offset + rows[order[i]] * stride;
    const at = order[i] * size;
    if (i && rows[order[i]] === rows[order[i - 1]]) {
      target.copyWithin(at, order[i - 1] * size, (order[i - 1] + 1) * size);
    } else {
      const held = cursor.held?.(start, size);
      if (held?.length === size) target.set(held, at);
      else if ((yield* readInto(cursor, start, target.subarray(at, at + size))) < size)
        truncated(start + size);
    }
    if (i % ROWS_A_PAUSE === ROWS_A_PAUSE - 1) yield;
  }
}

/**
 * Any other rows.
 * @type {(cursor: Cursor, view: View, form: Form, rows: Float64Array, order: Uint32Array, target: Uint8Array) => Task<void>}
 */
function* gatherRows(cursor, view, form, rows, order, target) {
  const size = target.length / rows.length;
  const { gap } = cursor;
  const maxLength = rowsInterleave(view, form.size) ? Math.ceil(BAND / size) : 1;
  const bands = () => bandsOf(rows, order, gap / Math.abs(view.strides[0]), maxLength);
  function* ranges() {
    for (const { start, length } of bands())
      yield* rangesOf(
        planView(narrowed(view, 0, start, length), form.size).ascending,
        form.size,
        gap,
      );
  }
  cursor.plan?.(ranges());
  let spare = new Uint8Array();
  for (const { start, length, places } of bands()) {
    if (spare.length < length * size) spare = allocateBytes(length * size);
    const band = copying(cursor, form, spare.subarray(0, length * size));
    yield* extract({ ...band, isPlanned: true }, narrowed(view, 0, start, length));
    for (const place of places)
      target.set(
        spare.subarray((rows[place] - start) * size, (rows[place] - start + 1) * size),
        place * size,
      );
    yield;
  }
}

/**
 * Copies the rows to memory as they are stored, visiting them in the order of the file.
 * @param {Cursor} cursor
 * @param {View} view
 * @param {Form} form
 * @param {Float64Array} rows
 * @param {Job} job
 * @param {Uint8Array} [spare] to be used if it is long enough
 * @returns {Task<{ region: Uint8Array, view: View }>} row-major
 */
export function* takeRows(cursor, view, form, rows, job, spare) {
  const shape = view.shape.with(0, rows.length);
  const byteLength = countOf(shape) * form.size;
  job.budget.charge(byteLength);
  const region =
    spare && spare.length >= byteLength ? spare.subarray(0, byteLength) : allocateBytes(byteLength);
  if (byteLength) {
    const order = new Uint32Array(rows.length).map((_, place) => place);
    const direction = Math.sign(view.strides[0]);
    const areRanges = isContiguous(firstRowOf(view), form.size) && !rowsInterleave(view, form.size);
    if (!areRanges || !(cursor instanceof MemoryCursor))
      order.sort((a, b) => (rows[a] - rows[b]) * direction || rows[a] - rows[b]);
    yield* areRanges
      ? copyRows(cursor, view, rows, order, region)
      : gatherRows(cursor, view, form, rows, order, region);
  }
  return { region, view: { offset: 0, shape, strides: stridesOf(shape, form.size) } };
}
