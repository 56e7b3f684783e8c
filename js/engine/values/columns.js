// Joins columns into a record array.
/** @import { NamedArrays, RecordArray } from '../../index.js' */
/** @import { Task } from '../../internal.js' */
/** @import { Held } from '../../arrays/input.js' */
/** @import { Job } from '../../base/job.js' */
import { getStoringConversion, heldForm, makeArray, storedForm } from '../../arrays/item-form.js';
import { packColumns } from '../../arrays/from-list.js';
import { hold, namedArrays } from '../../arrays/input.js';
import { allocateBytes } from '../../base/bytes.js';
import { NpyError, describe } from '../../base/errors.js';
import { countOf, showShape } from '../../base/shape.js';
import { MemoryCursor } from '../../io/cursor.js';
import { extract, unravel } from '../extract.js';

/**
 * A column's items as they are stored: row-major, and in its dtype's width and byte order.
 * @param {Held} column
 * @param {Job} job
 * @returns {Task<Uint8Array>}
 */
function* storedItems({ region, view, form, dtype }, job) {
  const target = allocateBytes(countOf(view.shape) * dtype.itemSize);
  const conversion = getStoringConversion(form, storedForm(dtype), job.options);
  const indexOf = (/** @type {number} */ flat) => unravel(flat, view.shape);
  if (target.length)
    yield* extract(
      { cursor: new MemoryCursor(region), conversion, target, advance() {}, indexOf },
      view,
    );
  return target;
}

/** @type {(columns: NamedArrays, job: Job) => Task<RecordArray>} */
export function* joinColumns(columns, job) {
  if (describe(columns) !== 'Map' && describe(columns) !== 'Object')
    throw new NpyError('argument', 'expected a Map or an object of columns');
  const stored = [];
  let rows;
  for (const [name, input] of namedArrays(columns)) {
    job.member = name;
    const column = hold(input);
    const [length, ...shape] = column.view.shape;
    if (length === undefined || length !== (rows ??= length)) {
      throw new NpyError(
        'argument',
        `the column has shape ${showShape(column.view.shape)}, and should have ${rows ?? 'some'} rows`,
      );
    }
    stored.push({ name, shape, dtype: column.dtype, region: yield* storedItems(column, job) });
  }
  const { region, dtype } = packColumns(stored, (rows ??= 0));
  return /** @type {RecordArray} */ (makeArray(region, [rows], heldForm(dtype)));
}
