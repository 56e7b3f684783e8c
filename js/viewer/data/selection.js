// Which elements of an array are meant, and where they are stored.
/** @import { Info, Range, Roles, Selection } from '../internal.js' */

/** @type {(start: number, stop: number, more?: Partial<Range>) => Range} */
export const range = (start, stop, more) => ({ start, stop, step: 1, pool: 1, ...more });

/** @type {(item: number | Range) => item is Range} */
export const isRange = (item) => typeof item !== 'number';

/** @param {number | Range} item */
export const lengthOf = (item) =>
  isRange(item) ? Math.ceil((item.stop - item.start) / item.step) : 1;

/** @param {Range} item */
export const cellsOf = (item) => Math.ceil(lengthOf(item) / item.pool);

/** @param {number[]} numbers */
export const product = (numbers) => numbers.reduce((a, b) => a * b, 1);

/** @param {Selection} selection */
export const sizeOf = (selection) => product(selection.map(lengthOf));

/** @type {(shape: number[]) => Range[]} */
export const everything = (shape) => shape.map((length) => range(0, length));

/**
 * Every axis that has a role in full, and the others at their index.
 * @type {(shape: number[], settings: { roles: Roles, index: number[] }) => Selection}
 */
export const planeOf = (shape, { roles, index }) =>
  shape.map((length, axis) =>
    Object.values(roles).includes(axis) ? range(0, length) : index[axis],
  );

/**
 * In NumPy's notation. Given the shape, a whole axis is a bare colon.
 * @param {Selection} selection
 * @param {number[]} [shape]
 */
export const sliceOf = (selection, shape) =>
  selection
    .map((item, axis) => {
      if (!isRange(item)) return item;
      if (lengthOf(item) === shape?.[axis]) return ':';
      return `${item.start}:${item.stop}${item.step > 1 ? `:${item.step}` : ''}`;
    })
    .join(', ');

/**
 * The axes with their strides in bytes, from the innermost as stored.
 * @param {Info} info
 */
export function storedAxes({ shape, order, itemSize, stored }) {
  if (stored) return stored;
  const axes = order === 'F' ? [...shape.keys()] : [...shape.keys()].reverse();
  return axes.map((axis, i) => ({
    axis,
    stride: itemSize * product(axes.slice(0, i).map((inner) => shape[inner])),
  }));
}

/**
 * The index in the array of a selection's element, from its place in row-major order.
 * @type {(selection: Selection, position: number) => number[]}
 */
export function indexIn(selection, position) {
  const index = selection.toReversed().map((item) => {
    const along = position % lengthOf(item);
    position = (position - along) / lengthOf(item);
    return isRange(item) ? item.start + along * item.step : item;
  });
  return index.reverse();
}

/** The place in row-major order of an index. @type {(shape: number[], index: number[]) => number} */
export const positionOf = (shape, index) =>
  index.reduce((position, at, axis) => position * shape[axis] + at, 0);
