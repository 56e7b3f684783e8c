// Checks an array that a caller passes in, and describes its memory.
/** @import { AnyArray, ArrayDescription } from '../index.js' */
/** @import { Dtype, Form, View } from '../internal.js' */
/** @import { Rule } from '../base/options.js' */
import { toBytes } from '../base/bytes.js';
import { NpyError, describe, quote } from '../base/errors.js';
import { BOOLEAN, LIST, OBJECT, STRING, checkOptions, oneOf } from '../base/options.js';
import { countOf, isSize, showShape, stridesOf, viewOf } from '../base/shape.js';
import { dtypeNamed, emptyRecord } from '../wasm/dtype.js';
import { castList } from './cast-list.js';
import { arrayClassOf, heldForm, isNumeric, isSmallFloat } from './item-form.js';
import { fromList } from './from-list.js';
import { fromValues } from './from-values.js';
import { maskOf } from './masks.js';

/**
 * @typedef {object} Held
 * @property {Uint8Array} region
 * @property {Form} form how the region holds the items
 * @property {View} view
 * @property {Dtype} dtype what they are to be, which may take a cast
 * @property {boolean} fortran whether it is to be stored in Fortran order
 * @property {ReadonlyArray<string>} [columns]
 */

/** @type {Rule} */
export const SHAPE = [
  'a list of whole numbers',
  (value) => Array.isArray(value) && [...value].every(isSize),
];
/** @type {Rule} */
const SIZE = ['a whole number', isSize];

/** @type {Record<string, Rule>} */
const ARRAY_RULES = {
  data: OBJECT,
  shape: SHAPE,
  dtype: STRING,
  order: oneOf('C', 'F'),
  strides: LIST,
  bits: BOOLEAN,
  fields: LIST,
  itemSize: SIZE,
  columns: LIST,
  mask: OBJECT,
};

/** @type {Record<string, Rule>} */
const FIELD_RULES = {
  name: STRING,
  title: STRING,
  dtype: STRING,
  offset: SIZE,
  shape: SHAPE,
  itemSize: SIZE,
  bigEndian: BOOLEAN,
  fields: LIST,
};

/** NumPy keeps an item's size in a C int. */
const MAX_ITEM_SIZE = 2 ** 31 - 1;

/**
 * @param {Pick<ArrayDescription, 'fields' | 'itemSize'>} record
 * @returns {Dtype}
 */
export function recordDtype({ fields: described, itemSize }) {
  if (!described)
    throw new NpyError('argument', 'a record array needs fields', { hint: 'see `fromColumns()`' });
  let end = 0;
  const fields = described.map((field) => {
    checkOptions(field, FIELD_RULES, 'field property');
    const { name, title, offset, shape = [] } = field;
    if (name === undefined || offset === undefined || !field.dtype)
      throw new NpyError('argument', 'a field needs a name, a dtype and an offset');
    const dtype =
      field.dtype === 'record'
        ? recordDtype(field)
        : dtypeNamed((field.bigEndian ? '>' : '') + field.dtype);
    end = Math.max(end, offset + countOf(shape) * dtype.itemSize);
    return { name, title, offset, shape, dtype };
  });
  itemSize ??= end;
  if (end > itemSize || itemSize > MAX_ITEM_SIZE)
    throw new NpyError('argument', `the fields take ${end} bytes, and itemSize is ${itemSize}`);
  return {
    ...emptyRecord(),
    itemSize,
    fields,
    hasObjects: fields.some(({ dtype }) => dtype.hasObjects),
  };
}

/** @type {(array: Omit<ArrayDescription, 'data'>) => Dtype | undefined} */
const declaredDtype = (array) =>
  array.dtype === 'record'
    ? recordDtype(array)
    : array.dtype === undefined
      ? undefined
      : dtypeNamed(array.dtype);

/**
 * @param {ArrayBufferView} data
 * @param {Dtype | undefined} declared
 * @param {boolean | undefined} bits
 */
function formOfTypedArray(data, declared, bits) {
  const tag = /** @type {Uint8Array} */ (data)[Symbol.toStringTag].toString();
  const className = tag === 'Uint8ClampedArray' ? 'Uint8Array' : tag;
  if (className === 'DataView')
    throw new NpyError('argument', 'a DataView has no element type; pass a typed array');
  const dtype = declared ?? dtypeNamed(className.replace(/^Big|Array$/g, '').toLowerCase());
  if (bits && !isSmallFloat(dtype))
    throw new NpyError('argument', `bits is for 16- and 8-bit floats, not ${dtype.name}`);
  if (className === 'Float16Array' && dtype.name === 'float16') return heldForm(dtype, true);
  const form = heldForm(dtype, bits);
  const expected = arrayClassOf(form).name;
  if (expected === className) return form;
  const hint =
    form.widened && dtype.Bits?.name === className
      ? 'add `bits: true` if these are bit patterns'
      : 'to cast, use `dtype` or `astype()`';
  throw new NpyError(
    'argument',
    `the data of ${dtype.name} must be a ${expected}, not a ${className}`,
    { hint },
  );
}

/**
 * Strides may confirm an order, but cannot describe any other layout.
 * @param {ArrayDescription} array
 * @param {number[]} shape
 */
function isFortran({ order, strides }, shape) {
  const isStale = strides?.length !== shape.length;
  if (!strides || !countOf(shape) || (isStale && order !== 'F')) return order === 'F';
  /** @param {boolean} fortran */
  const matches = (fortran) =>
    !isStale &&
    stridesOf(shape, 1, fortran).every(
      (stride, axis) => shape[axis] === 1 || stride === strides[axis],
    );
  if (order !== 'F' && matches(false)) return false;
  if (order !== 'C' && matches(true)) return true;
  throw new NpyError(
    'argument',
    `strides ${showShape(strides)} do not match shape ${showShape(shape)} in ${order ?? 'C or F'} order`,
    { hint: 'see `reshape()`' },
  );
}

/** @typedef {{ region: Uint8Array, form: Form, shape: number[], dtype: Dtype }} Items */

/** @type {(data: ArrayBufferView, declared: Dtype | undefined, bits?: boolean) => Items} */
function holdTyped(data, declared, bits) {
  const form = formOfTypedArray(data, declared, bits);
  const region = /** @type {Uint8Array} */ (toBytes(data));
  return { region, form, shape: [region.length / form.size || 0], dtype: form.dtype };
}

/** @type {(list: ReadonlyArray<unknown>, declared?: Dtype, wanted?: Dtype, bits?: boolean) => Items} */
function holdList(list, declared, wanted, bits) {
  if (bits) throw new NpyError('argument', 'bits needs a typed array');
  // A list is first what it declares, and is then cast. Strings can go straight to any width.
  const isCast =
    declared &&
    wanted &&
    declared.name !== wanted.name &&
    declared.kind !== 'unicode' &&
    declared.kind !== 'bytes';
  const dtype = isCast ? declared : (wanted ?? declared);
  const { region, shape, dtype: natural } = fromList(list, dtype);
  const form = heldForm(natural);
  if (isCast && isNumeric(declared)) {
    const first = heldForm(declared);
    return { region: castList(region, form, first), form: first, shape, dtype: wanted };
  }
  // Strings and dates have now been given the width or the unit that was left open.
  const isSettled = !isCast && dtype?.kind === natural.kind && !isNumeric(dtype) && !dtype.fields;
  return {
    region,
    form,
    shape,
    dtype: isSettled
      ? dtypeNamed((dtype.bigEndian ? '>' : '') + natural.name)
      : (wanted ?? dtype ?? natural),
  };
}

/**
 * An object array can be held only as another type.
 * @type {(values: ReadonlyArray<unknown>, wanted?: Dtype) => Items}
 */
function holdObjects(values, wanted) {
  if (!wanted || wanted.hasObjects)
    throw new NpyError(
      'unsupported',
      'an object array would need a pickle, which is never written',
      {
        hint: 'cast it with `astype()`, or save the arrays inside it as members of a .npz',
      },
    );
  const { region, dtype } = fromValues(values, wanted);
  const isSettled = dtype.kind === wanted.kind && !isNumeric(dtype);
  return {
    region,
    form: heldForm(dtype),
    shape: [values.length],
    dtype: isSettled ? dtype : wanted,
  };
}

/**
 * A key that other libraries use for an array's shape or strides. Beside `data`, it suggests one
 * array as much as two.
 * @param {object} input
 */
const foreignKey = (input) =>
  Object.entries(input).find(
    ([key, value]) =>
      /^(dims?|dimensions?|sizes?|stride)$/.test(key) &&
      Array.isArray(value) &&
      value.every(isSize),
  )?.[0];

/** Refuses the properties that would otherwise be passed over. @param {ArrayDescription} array */
function checkProperties(array) {
  const key = foreignKey(array);
  if (key)
    throw new NpyError(
      'argument',
      `an array has data, shape and strides, and no ${quote(key)}; rename it, or pass a Map if these are several arrays`,
    );
  checkOptions(array, ARRAY_RULES, 'array property');
  const isRecord = array.dtype === 'record' || array.dtype === 'object';
  if (!isRecord && (array.fields ?? array.itemSize) !== undefined)
    throw new NpyError('argument', "fields and itemSize need the dtype 'record'");
  if (maskOf(array))
    throw new NpyError(
      'unsupported',
      'the array has a mask, which would be lost; pass { ...array, mask: undefined } and array.mask as two arrays',
    );
}

/**
 * @param {unknown} array
 * @returns {asserts array is AnyArray}
 */
export function checkArray(array) {
  const { data, shape, dtype } = Object(array);
  if (!data || !Array.isArray(shape) || typeof dtype !== 'string')
    throw new NpyError(
      'argument',
      `expected an array as parse() returns it, not ${describe(array)}`,
    );
}

/**
 * @param {unknown} input
 * @param {Dtype} [wanted] a dtype to cast to
 * @returns {Held}
 */
export function hold(input, wanted) {
  const isBare = ArrayBuffer.isView(input) || Array.isArray(input);
  const array = /** @type {ArrayDescription} */ (isBare ? { data: input } : input);
  const data = array?.data;
  if (!ArrayBuffer.isView(data) && !Array.isArray(data)) {
    throw new NpyError(
      'argument',
      `expected a typed array, a list or { data, shape, dtype }, not ${describe(input)}`,
    );
  }
  if (!isBare) checkProperties(array);
  const declared = declaredDtype(array);
  const isTyped = ArrayBuffer.isView(data);
  const items = declared?.hasObjects
    ? holdObjects(isTyped ? [] : data, array.fields ? undefined : wanted)
    : isTyped
      ? holdTyped(data, declared, array.bits)
      : holdList(data, declared, wanted, array.bits);
  const { region, form } = items;
  let { shape } = items;
  const isNested = shape.length > 1;

  const count = countOf(shape);
  shape = array.shape?.slice() ?? shape;
  if (shape.length > 64)
    throw new NpyError('limit', `the shape has ${shape.length} dimensions; the limit is 64`);
  if (!isSize(countOf(shape)) || countOf(shape) * form.size !== region.byteLength) {
    throw new NpyError(
      'argument',
      `shape ${showShape(shape)} has ${countOf(shape)} elements, and the data has ${count}`,
    );
  }
  const fortran = isFortran(array, shape);
  // Nested lists say where each value is, whatever order they are to be stored in.
  const view = viewOf({ offset: 0, shape, fortran: fortran && !isNested }, form.size);
  return {
    region,
    form,
    view,
    // Rows can be packed as other records, and bytes cannot.
    dtype: isTyped && wanted && !(wanted.fields && form.dtype.fields) ? wanted : items.dtype,
    fortran,
    columns: array.columns,
  };
}

/**
 * Whether the input is one array. Otherwise it names several, of which one may be called `data`.
 * @param {any} input
 */
export function isOneArray(input) {
  if (ArrayBuffer.isView(input) || Array.isArray(input)) return true;
  const kind = input?.constructor === Object ? 'Object' : describe(input);
  if (kind !== 'Object') return kind !== 'Map';
  const hasData = ArrayBuffer.isView(input.data) || Array.isArray(input.data);
  return (
    hasData &&
    (typeof input.dtype === 'string' ||
      !!foreignKey(input) ||
      Object.keys(input).every((key) => Object.hasOwn(ARRAY_RULES, key) && key !== 'mask'))
  );
}

/**
 * @param {any} arrays a Map or an object
 * @returns {[string, unknown][]}
 */
export function namedArrays(arrays) {
  const entries = describe(arrays) === 'Map' ? [...arrays] : Object.entries(arrays);
  for (const [name] of entries) {
    if (typeof name !== 'string')
      throw new NpyError('argument', `an array's name must be a string, not ${describe(name)}`);
  }
  return entries;
}

/** @type {(input: any) => any} */
function captureArray(input) {
  if (ArrayBuffer.isView(input)) {
    const { length } = /** @type {Uint8Array} */ (input);
    return length ? /** @type {Uint8Array} */ (input).subarray(0, length) : input;
  }
  if (input?.constructor !== Object || !('data' in input)) return input;
  const shape = Array.isArray(input.shape) && { shape: [...input.shape] };
  return { ...input, data: captureArray(input.data), ...shape };
}

/**
 * For an async call: the names, shapes and lengths as they are now. No elements are copied. A typed
 * array stops tracking its buffer's length, so that shrinking the buffer is an error.
 * @template T
 * @param {T} arrays one, or several by name
 * @returns {T}
 */
export function captureArrays(arrays) {
  if (isOneArray(arrays)) return captureArray(arrays);
  const entries =
    describe(arrays) === 'Map' ? [.../** @type {any} */ (arrays)] : Object.entries(Object(arrays));
  return /** @type {T} */ (new Map(entries.map(([name, input]) => [name, captureArray(input)])));
}
