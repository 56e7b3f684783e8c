// Arithmetic on shapes, strides and views.
/** @import { Dtype, Layout, View } from '../internal.js' */
import { NpyError } from './errors.js';

/** @param {ReadonlyArray<number>} shape */
export function countOf(shape) {
  let count = 1;
  for (const length of shape) count *= length;
  return count;
}

/** @param {ReadonlyArray<number>} shape */
export const showShape = (shape) => `[${shape.join(', ')}]`;

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export const isSize = (value) => Number.isSafeInteger(value) && /** @type {number} */ (value) >= 0;

/**
 * @param {ReadonlyArray<number>} shape
 * @param {number} itemSize
 * @param {boolean} [fortran]
 */
export function stridesOf(shape, itemSize, fortran) {
  const strides = new Array(shape.length);
  for (let i = 0, stride = itemSize; i < shape.length; i++) {
    const axis = fortran ? i : shape.length - 1 - i;
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return /** @type {number[]} */ (strides);
}

/**
 * @param {{ offset: number, shape: number[], fortran: boolean }} dense items that lie end to end
 * @param {number} itemSize
 * @returns {View}
 */
export function viewOf({ offset, shape, fortran }, itemSize) {
  return { offset, shape, strides: stridesOf(shape, itemSize, fortran) };
}

/**
 * A row-major array.
 * @param {Dtype} dtype
 * @param {number[]} shape
 * @returns {Layout}
 */
export function denseLayout(dtype, shape, offset = 0) {
  const strides = stridesOf(shape, dtype.itemSize);
  return { dtype, shape, strides, offset, size: countOf(shape) * dtype.itemSize };
}

/**
 * Whether the items lie end to end in column-major order, where that differs from row-major.
 * @param {Layout} layout
 */
export const isFortran = (layout) =>
  !isContiguous(layout, layout.dtype.itemSize) &&
  orderMatters(layout.shape) &&
  isContiguous(transposed(layout), layout.dtype.itemSize);

/**
 * Reverses the axes, which turns Fortran order into C order.
 * @param {View} view
 * @returns {View}
 */
export function transposed({ offset, shape, strides }) {
  return { offset, shape: shape.toReversed(), strides: strides.toReversed() };
}

/**
 * @param {View} view
 * @param {number} axis
 * @param {number} start
 * @param {number} length cut short at the end of the axis
 * @returns {View}
 */
export function narrowed({ offset, shape, strides }, axis, start, length) {
  return {
    offset: offset + start * strides[axis],
    shape: shape.with(axis, Math.min(length, shape[axis] - start)),
    strides,
  };
}

/**
 * Whether the items lie end to end in row-major order.
 * @param {View} view
 * @param {number} itemSize
 */
export function isContiguous({ shape, strides }, itemSize) {
  for (let axis = shape.length - 1, stride = itemSize; axis >= 0; stride *= shape[axis--]) {
    if (shape[axis] > 1 && strides[axis] !== stride) return false;
  }
  return true;
}

/**
 * The bytes from a view's lowest item to the end of its highest.
 * @param {View} view not empty
 * @param {number} itemSize
 */
export const extentOf = ({ shape, strides }, itemSize) =>
  strides.reduce((extent, stride, axis) => extent + (shape[axis] - 1) * Math.abs(stride), itemSize);

/**
 * A view of the first row, without its axis.
 * @type {(view: View) => View}
 */
export const firstRowOf = ({ offset, shape, strides }) => ({
  offset,
  shape: shape.slice(1),
  strides: strides.slice(1),
});

/**
 * Whether the rows along some axis reach into one another. For axis 0 alone, see `rowsInterleave`.
 * @type {(view: View, itemSize: number) => boolean}
 */
export const overlaps = (view, itemSize) =>
  view.shape.length > 0 && (rowsInterleave(view, itemSize) || overlaps(firstRowOf(view), itemSize));

/**
 * Whether a row's items lie among those of other rows, as in Fortran order.
 * @type {(view: View, itemSize: number) => boolean}
 */
export const rowsInterleave = (view, itemSize) =>
  view.shape[0] > 1 && Math.abs(view.strides[0]) < extentOf(firstRowOf(view), itemSize);

/**
 * Whether Fortran order differs from C order for this shape.
 * @param {ReadonlyArray<number>} shape
 */
export const orderMatters = (shape) =>
  countOf(shape) > 0 && shape.filter((length) => length > 1).length > 1;

/**
 * Fills in a dimension of -1. Returns undefined if the shape cannot hold `count` elements.
 * @param {ReadonlyArray<number>} shape
 * @param {number} count
 */
export function resolveShape(shape, count) {
  const known = Array.isArray(shape) ? shape.filter((length) => length !== -1) : undefined;
  if (!known?.every(isSize) || shape.length > Math.min(known.length + 1, 64)) {
    throw new NpyError(
      'argument',
      'a shape must be a list of up to 64 whole numbers, of which one may be -1',
    );
  }
  const resolved = shape.map((length) => (length === -1 ? count / countOf(known) : length));
  return resolved.every(isSize) && countOf(resolved) === count ? resolved : undefined;
}

/**
 * The items of a view over a plain list, in row-major order.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {View} view with an item size of 1
 */
export function pickItems(items, { offset, shape, strides }) {
  /** @type {T[]} */
  const picked = [];
  /** @type {(axis: number, at: number) => void} */
  const visit = (axis, at) => {
    if (axis === shape.length) picked.push(items[at]);
    else for (let i = 0; i < shape[axis]; i++) visit(axis + 1, at + i * strides[axis]);
  };
  if (countOf(shape)) visit(0, offset);
  return picked;
}

/**
 * Whether reading the rows in turn goes through the stored bytes just once.
 * @param {View} view
 */
export function movesForward({ shape, strides }) {
  const steps = strides.filter((_, axis) => shape[axis] > 1);
  return (
    !countOf(shape) || steps.every((stride, axis) => stride > 0 && !(stride < steps[axis + 1]))
  );
}
