// Cuts an array into boxes: a range of indices along each axis.
/** @import { View } from '../../internal.js' */
import { countOf } from '../../base/shape.js';

/** @typedef {{ start: number[], shape: number[] }} Box */

/**
 * Boxes of at most `maxCount` items, which follow one another in row-major order.
 * @param {number[]} shape not empty
 * @param {number} maxCount at least 1
 * @returns {Generator<Box>}
 */
export function* boxesOf(shape, maxCount, start = shape.map(() => 0), axis = 0) {
  if (countOf(shape) <= maxCount) return yield { start, shape };
  const step = Math.max(1, Math.floor(maxCount / countOf(shape.slice(axis + 1))));
  for (let at = 0; at < shape[axis]; at += step) {
    const length = Math.min(step, shape[axis] - at);
    yield* boxesOf(shape.with(axis, length), maxCount, start.with(axis, at), axis + 1);
  }
}

/** @type {(view: View, box: Box) => View} */
export const viewOfBox = ({ offset, strides }, { start, shape }) => ({
  offset: start.reduce((sum, index, axis) => sum + index * strides[axis], offset),
  shape,
  strides,
});

/**
 * As `np.transpose`: axis n of the result is `axes[n]` of the view.
 * @type {(view: View, axes: ReadonlyArray<number>) => View}
 */
export const permuted = ({ offset, shape, strides }, axes) => ({
  offset,
  shape: axes.map((axis) => shape[axis]),
  strides: axes.map((axis) => strides[axis]),
});
