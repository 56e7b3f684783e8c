// How each dtype is held in JS, and which casts exist.
/** @import { AnyArray, Field } from '../index.js' */
/** @import { Conversion, Dtype, DtypeField, Form } from '../internal.js' */
import { NpyError } from '../base/errors.js';
import { stridesOf } from '../base/shape.js';

export const NOT_A_TIME = -(2n ** 63n);

/** @param {Dtype} dtype */
export const isSmallFloat = (dtype) => dtype.kind === 'float' && dtype.itemSize <= 2;

/** @param {Dtype} dtype */
export const isNumeric = ({ kind }) =>
  kind === 'float' || kind === 'integer' || kind === 'bool' || kind === 'complex';

/**
 * @param {Dtype} dtype
 * @returns {Form}
 */
export const storedForm = (dtype) => ({
  dtype,
  bigEndian: dtype.bigEndian,
  widened: false,
  size: dtype.itemSize,
});

/**
 * The form of an array's `data`.
 * @param {Dtype} dtype
 * @param {boolean} [bits]
 * @returns {Form}
 */
export function heldForm(dtype, bits) {
  const widened = !bits && isSmallFloat(dtype);
  return { dtype, bigEndian: false, widened, size: widened ? 4 : dtype.itemSize };
}

/** @param {Form} form */
export function arrayClassOf({ dtype, widened }) {
  if (dtype.kind === 'opaque')
    throw new NpyError('unsupported', `${dtype.name} can be listed and converted, but not decoded`);
  if (dtype.Bits) return widened ? Float32Array : dtype.Bits;
  const nearest = dtype.kind === 'complex' ? 'complex128' : 'float64';
  throw new NpyError('unsupported', `JS has no ${dtype.name}`, {
    hint: `pass \`dtype: '${nearest}'\` to round it`,
  });
}

/** @param {Dtype} dtype */
export const isTime = ({ kind }) => kind === 'datetime' || kind === 'timedelta';

/**
 * Numbers cast to numbers, times to real numbers and to other units, integers to times, and strings
 * to wider ones.
 * @type {(from: Dtype, to: Dtype) => unknown}
 */
function canCast(from, to) {
  const isSameKind = from.kind === to.kind;
  if (isTime(to)) return (isSameKind || from.kind === 'integer') && to.name.includes('[');
  if (isNumeric(to)) return to.Bits && (isTime(from) ? to.kind !== 'complex' : isNumeric(from));
  return isSameKind && /^[US]/.test(to.name) && from.itemSize && from.itemSize < to.itemSize;
}

/**
 * @param {Form} from
 * @param {Form} to
 * @param {{ overflow?: string, exact?: boolean }} options
 * @returns {Conversion}
 */
export function conversionOf(from, to, options) {
  if (from.dtype.name !== to.dtype.name && !canCast(from.dtype, to.dtype))
    throw new NpyError('unsupported', `cannot cast ${from.dtype.name} to ${to.dtype.name}`);
  return { from, to, saturate: options.overflow === 'saturate', exact: options.exact };
}

/**
 * The conversion of items that are to be stored. Unlike a read or `astype`, it drops a fraction
 * only under `overflow: 'saturate'`.
 * @type {typeof conversionOf}
 */
export function getStoringConversion(from, to, options) {
  const conversion = conversionOf(from, to, options);
  const dropsFractions = /float|complex/.test(from.dtype.kind) && to.dtype.kind === 'integer';
  conversion.exact ||= dropsFractions && !conversion.saturate;
  return conversion;
}

/**
 * @param {DtypeField[]} fields
 * @returns {Field[]}
 */
export function describeFields(fields) {
  return fields.map(({ name, title, offset, shape, dtype }) => ({
    name,
    ...(title !== undefined && { title }),
    dtype: dtype.name,
    offset,
    shape: shape.slice(),
    itemSize: dtype.itemSize,
    bigEndian: dtype.bigEndian,
    ...(dtype.fields && { fields: describeFields(dtype.fields) }),
  }));
}

/**
 * @param {unknown} data
 * @param {number[]} shape
 * @param {Form} form
 * @param {boolean} [fortran]
 */
export function makeArray(data, shape, { dtype, widened }, fortran) {
  /** @type {Record<string, unknown>} */
  const array = {
    data,
    shape: shape.slice(),
    dtype: dtype.hasObjects ? 'object' : dtype.name,
    order: fortran ? 'F' : 'C',
    strides: stridesOf(shape, 1, fortran),
  };
  if (isSmallFloat(dtype) && !widened) array.bits = true;
  if (dtype.fields) array.fields = describeFields(dtype.fields);
  if (dtype.fields && !dtype.hasObjects) array.itemSize = dtype.itemSize;
  return /** @type {AnyArray} */ (/** @type {unknown} */ (array));
}
