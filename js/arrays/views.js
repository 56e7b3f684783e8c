// Views with their axes moved, within each other, and in parts.
/** @import { View } from '../internal.js' */
import { countOf, narrowed, viewOf } from '../base/shape.js';

/** @type {(shape: number[], itemSize: number) => View} */
export const dense = (shape, itemSize) => viewOf({ offset: 0, shape, fortran: false }, itemSize);

/**
 * @param {View} view
 * @param {number[]} axes the result's, as the view's
 * @param {(axis: number) => boolean} [isReversed] by the view's axis
 * @returns {View}
 */
export function rearranged({ offset, shape, strides }, axes, isReversed) {
  const steps = strides.map((stride, axis) => {
    if (!isReversed?.(axis)) return stride;
    offset += (shape[axis] - 1) * stride;
    return -stride;
  });
  return {
    offset,
    shape: axes.map((axis) => shape[axis]),
    strides: axes.map((axis) => steps[axis]),
  };
}

/** The view of `inner` at each place of `outer`. @type {(outer: View, inner: View) => View} */
export const nested = (outer, inner) => ({
  offset: outer.offset + inner.offset,
  shape: [...outer.shape, ...inner.shape],
  strides: [...outer.strides, ...inner.strides],
});

/**
 * Cuts views of one shape into consecutive parts, in step.
 * @param {View[]} views
 * @param {number} maxCount at least 1
 * @returns {Generator<View[]>}
 */
export function* slabsOf(views, maxCount, axis = 0) {
  const [{ shape }] = views;
  if (countOf(shape) <= maxCount) return yield views;
  const length = Math.max(1, Math.floor(maxCount / countOf(shape.slice(axis + 1))));
  for (let start = 0; start < shape[axis]; start += length)
    yield* slabsOf(
      views.map((view) => narrowed(view, axis, start, length)),
      maxCount,
      axis + 1,
    );
}
