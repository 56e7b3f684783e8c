// The other half of src/dtype/dtype_message.c.
/** @import { Dtype, Layout, TypedArrayClass } from '../internal.js' */
/** @import { Kind } from '../index.js' */
/** @import { Instance, Reply } from './instance.js' */
import { NpyError } from '../base/errors.js';
import { readModule } from './read-module.js';

/** @type {Kind[]} */
const KINDS = [
  'bool',
  'integer',
  'float',
  'complex',
  'datetime',
  'timedelta',
  'unicode',
  'bytes',
  'void',
  'record',
  'object',
  'opaque',
];

/** @type {TypedArrayClass[]} */
const ARRAYS = [
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  BigInt64Array,
  BigUint64Array,
  Float32Array,
  Float64Array,
];

const MAX_CACHED = 256;
const WORDS_AFTER_KEY = 6;

/** By key, and by spelling. @type {Map<number | string, Dtype>} */
const cache = new Map();

/**
 * @param {number | string} key
 * @param {Dtype} dtype
 */
function remember(key, dtype) {
  if (cache.size >= MAX_CACHED) cache.clear();
  cache.set(key, dtype);
  return dtype;
}

/**
 * @param {Reply} reply
 * @returns {Dtype}
 */
export function takeDtype(reply) {
  const key = reply.number();
  const cached = cache.get(key);
  if (cached) {
    reply.skip(WORDS_AFTER_KEY);
    return cached;
  }
  const name = String.fromCharCode(...reply.bytes());
  const kind = KINDS[reply.number()];
  /** @type {Dtype} */
  const dtype = {
    key,
    name,
    kind,
    Bits: ARRAYS[reply.number()],
    itemSize: reply.number(),
    bigEndian: !!reply.number(),
    hasObjects: kind === 'record' ? !!reply.number() : kind === 'object',
    fieldCount: 0,
  };
  if (kind !== 'record') return remember(key, dtype);
  dtype.fields = Array.from({ length: reply.number() }, () => ({
    name: reply.text(),
    title: reply.number() ? reply.text() : undefined,
    offset: reply.number(),
    shape: reply.numbers(),
    dtype: takeDtype(reply),
  }));
  for (const field of dtype.fields) dtype.fieldCount += 1 + field.dtype.fieldCount;
  return dtype;
}

/**
 * @param {Instance} request
 * @param {Dtype} dtype
 */
export function putDtype(request, { key, itemSize, fields }) {
  request.number(key);
  if (!fields) return request;
  request.number(itemSize).number(fields.length);
  for (const { name, title, offset, shape, dtype } of fields) {
    request.text(name).number(title !== undefined);
    if (title !== undefined) request.text(title);
    putDtype(request.number(offset).numbers(shape), dtype);
  }
  return request;
}

/**
 * @param {Reply} reply
 * @returns {Layout}
 */
export function takeLayout(reply) {
  return {
    dtype: takeDtype(reply),
    shape: reply.numbers(),
    strides: reply.numbers(),
    offset: reply.number(),
    size: reply.number(),
  };
}

/**
 * A dtype that the caller named.
 * @param {string} spelling
 */
export function dtypeNamed(spelling) {
  try {
    return (
      cache.get(spelling) ??
      remember(spelling, takeDtype(readModule.begin().text(spelling).call('dtype_from_string')))
    );
  } catch (error) {
    throw error instanceof NpyError && !error.cause
      ? new NpyError('argument', error.message)
      : error;
  }
}

/** What every record dtype has in common. */
export const emptyRecord = () => takeDtype(readModule.begin().call('empty_record'));

/** One byte for each 4-bit code, in wasm memory. @param {Uint8Array} packed */
export const unpackNibbles = (packed) =>
  readModule.begin().bytes(packed).call('unpack_nibbles').bytes();
