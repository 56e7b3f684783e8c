// Checks the axes that a caller names.
import { NpyError, describe } from '../base/errors.js';
import { showShape } from '../base/shape.js';

/**
 * Counts negative axes from the end, as NumPy does.
 * @param {unknown} axes
 * @param {number} rank
 * @returns {number[]}
 */
export function resolveAxes(axes, rank) {
  if (!Array.isArray(axes) || ![...axes].every(Number.isInteger))
    throw new NpyError('argument', `axes must be a list of whole numbers, not ${describe(axes)}`);
  const resolved = axes.map((axis) => {
    if (axis >= -rank && axis < rank) return axis < 0 ? axis + rank : axis;
    throw new NpyError('argument', `there is no axis ${axis} in an array of ${rank} dimensions`);
  });
  if (new Set(resolved).size < axes.length)
    throw new NpyError('argument', `the axes ${showShape(axes)} repeat`);
  return resolved;
}
