// Byte views of buffers, and typed arrays over them.
/** @import { TypedArrayClass } from '../internal.js' */
import { NpyError } from './errors.js';

/** How many bytes pass through wasm at a time. Equal to WINDOW_BYTES in src/base/base.h. */
export const WINDOW = 128 << 10;

export const IN_PARTS = 'read it in parts with `slice` or `batches()`';

/** The bytes of a typed array or DataView, without a copy. @param {ArrayBufferView} view */
export const viewBytes = ({ buffer, byteOffset, byteLength }) =>
  new Uint8Array(buffer, byteOffset, byteLength);

const createDetachedError = () =>
  new NpyError(
    'argument',
    "the data's buffer has been transferred away, or resized below its length",
  );

/**
 * Throws if a caller's bytes have lost any of the `length` that they had.
 * @type {(bytes: Uint8Array, length: number) => void}
 */
export function checkLength(bytes, length) {
  if (bytes.length < length) throw createDetachedError();
}

/**
 * A buffer or view from any realm as a plain Uint8Array, or undefined for anything else.
 * @param {any} value
 * @returns {Uint8Array | undefined}
 */
export function toBytes(value) {
  const isView = ArrayBuffer.isView(value);
  if (!isView && !/ArrayBuffer]$/.test(Object.prototype.toString.call(value))) return undefined;
  if (value.constructor === Uint8Array && value.length) return value;
  try {
    // `at` throws for a typed array that is out of its buffer's bounds, whose length reads as 0.
    value.at?.(0);
    return isView ? viewBytes(value) : new Uint8Array(value, 0, value.byteLength);
  } catch {
    throw createDetachedError();
  }
}

/**
 * Makes a typed array, or a view of `region`, where the runtime may refuse the size.
 * @param {TypedArrayClass} Class
 * @param {number} byteLength
 * @param {Uint8Array} [region]
 */
export function typedArray(Class, byteLength, region) {
  const length = byteLength / Class.BYTES_PER_ELEMENT;
  try {
    return region ? new Class(region.buffer, region.byteOffset, length) : new Class(length);
  } catch (cause) {
    throw new NpyError('limit', `this runtime cannot make an array of ${byteLength} bytes`, {
      cause,
      hint: IN_PARTS,
    });
  }
}

/** @param {number} length */
export const allocateBytes = (length) =>
  /** @type {Uint8Array<ArrayBuffer>} */ (typedArray(Uint8Array, length));

/** Zeros and white space after a file's content are not data. @param {number} byte */
export const isPadding = (byte) => !byte || /\s/.test(String.fromCharCode(byte));
