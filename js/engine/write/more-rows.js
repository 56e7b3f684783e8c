// Checks that rows can be added to an array.
/** @import { Dtype, Entry } from '../../internal.js' */
import { describeFields } from '../../arrays/item-form.js';
import { NpyError } from '../../base/errors.js';
import { showShape } from '../../base/shape.js';

/** Equal for types that differ at most in their byte order. @param {Dtype} dtype */
export const signature = ({ name, itemSize, fields }) =>
  JSON.stringify([name, itemSize, fields && describeFields(fields)]);

/**
 * `rows` as more of `array`, or an error that says why they cannot be.
 * @param {Pick<Entry, 'dtype' | 'shape' | 'fortran'>} array
 * @param {(dtype?: Dtype) => Entry} makeRows given a string or record dtype, packs a list as that
 * @returns {Entry}
 */
export function asMoreRows({ dtype, shape, fortran }, makeRows) {
  if (!shape.length) throw new NpyError('argument', 'rows cannot be added to a 0-d array');
  if (fortran) throw new NpyError('argument', 'rows cannot be added to an array in Fortran order');
  let rows = makeRows();
  const isString = dtype.kind === 'unicode' || dtype.kind === 'bytes';
  if (isString && rows.dtype.kind === dtype.kind && rows.dtype.name !== dtype.name)
    rows = makeRows(dtype);
  if (dtype.fields && rows.dtype.fields && signature(rows.dtype) !== signature(dtype))
    rows = makeRows(dtype);
  // A .npy has no names of their own for these types.
  if (dtype.name === 'V1' && /^float[48]_(?!e5m2$)/.test(rows.dtype.name)) dtype = rows.dtype;
  if (signature(rows.dtype) !== signature(dtype)) {
    const how =
      dtype.fields && rows.dtype.fields
        ? 'have other fields than the array'
        : `are ${rows.dtype.name}, and the array is ${dtype.name}`;
    throw new NpyError('argument', `the new rows ${how}`, {
      hint: dtype.fields ? undefined : 'pass `dtype` to cast them',
    });
  }
  if (!rows.shape.length || `${rows.shape.slice(1)}` !== `${shape.slice(1)}`) {
    throw new NpyError(
      'argument',
      `the new rows have shape ${showShape(rows.shape)}, and must have ${showShape(shape).replace(/\d+/, 'n')}`,
    );
  }
  return { ...rows, dtype, fortran: false };
}
