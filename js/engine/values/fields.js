// Reads one field of a record array, whether its records are bytes or rows of Python objects.
/** @import { AnyArray, ObjectArray, RecordArray } from '../../index.js' */
/** @import { DtypeField, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { describeFields, heldForm, makeArray, storedForm } from '../../arrays/item-form.js';
import { hold, recordDtype } from '../../arrays/input.js';
import { unmasked } from '../../arrays/masks.js';
import { dense, nested } from '../../arrays/views.js';
import { allocateBytes } from '../../base/bytes.js';
import { NpyError, quote } from '../../base/errors.js';
import { countOf, showShape } from '../../base/shape.js';
import { MemoryCursor } from '../../io/cursor.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { decodeView } from '../decode.js';
import { decodeHeld, rowMajor } from './arrange.js';
import { castArray } from './cast.js';
import { chargeHeap } from './helper.js';

/**
 * Joins the arrays that stand for a subarray field, or for a record with no objects in it.
 * @type {(cells: any[], shape: number[], field: DtypeField, job: Job) => Task<AnyArray>}
 */
function* joinCells(cells, shape, { name, dtype, shape: inner }, job) {
  if (!cells.every((cell) => `${cell?.shape}` === `${inner}`))
    throw new NpyError(
      'format',
      `field ${quote(name)} should hold arrays of shape ${showShape(inner)}`,
    );
  const parts = [];
  for (const cell of cells) parts.push(yield* rowMajor(cell, job));
  if (dtype.hasObjects || dtype.kind === 'unicode') {
    chargeHeap(job, 20 * countOf(shape));
    return makeArray(
      parts.flatMap(({ data }) => data),
      shape,
      heldForm(dtype),
    );
  }
  const form = heldForm(dtype);
  const size = countOf(inner) * form.size;
  const region = allocateBytes(cells.length * size);
  for (const [row, part] of parts.entries()) {
    const items = hold(part);
    if (items.form.dtype.name !== dtype.name || items.region.byteLength !== size)
      throw new NpyError('format', `field ${quote(name)} should hold ${dtype.name}`);
    region.set(items.region, row * size);
  }
  return yield* decodeHeld(
    { region, form, dtype, view: dense(shape, form.size), fortran: false },
    job,
  );
}

/**
 * A pickle gives each row as a list of Python values. They take the field's type again here.
 * @type {(array: ObjectArray, index: number, field: DtypeField, job: Job) => Task<AnyArray>}
 */
function* readCells(array, index, field, job) {
  const { data, shape } = yield* rowMajor(array, job);
  const { dtype } = field;
  chargeHeap(job, 8 * data.length);
  const cells = data.map((row) => (Array.isArray(row) ? row[index] : null));
  if (field.shape.length) return yield* joinCells(cells, [...shape, ...field.shape], field, job);
  const objects = makeArray(cells, shape, heldForm(dtypeNamed('object')));
  if (dtype.fields) return Object.assign(objects, { fields: describeFields(dtype.fields) });
  return dtype.hasObjects || !dtype.Bits ? objects : yield* decodeHeld(hold(objects, dtype), job);
}

/**
 * Looks at no other field, since a record may have thousands.
 * @param {RecordArray | ObjectArray} array
 * @param {number} index
 * @param {Job} job
 * @param {string} [dtype] to cast to
 * @returns {Task<AnyArray>}
 */
export function* readField(array, index, job, dtype) {
  const fields = (array.fields ?? []).slice(index, index + 1);
  const [field] = recordDtype({ fields }).fields ?? [];
  const castsAtOnce = array.dtype === 'record' && !array.mask;
  let column;
  if (array.dtype === 'object') {
    column = yield* readCells(unmasked(array), index, field, job);
  } else {
    const itemSize = array.itemSize ?? recordDtype(array).itemSize;
    const { region, view } = hold({ ...unmasked(array), fields, itemSize });
    const options = { ...job.options, dtype: castsAtOnce ? dtype : undefined, copy: true };
    column = yield* decodeView(
      new MemoryCursor(region),
      nested(view, { ...dense(field.shape, field.dtype.itemSize), offset: field.offset }),
      storedForm(field.dtype),
      job,
      options,
    );
  }
  const { mask } = array;
  const length = countOf(field.shape);
  if (mask)
    column.mask = allocateBytes(mask.length * length).map((_, i) => mask[Math.floor(i / length)]);
  return castsAtOnce || dtype === undefined || (dtype === 'object' && column.dtype === dtype)
    ? column
    : yield* castArray(column, dtypeNamed(dtype), job);
}
