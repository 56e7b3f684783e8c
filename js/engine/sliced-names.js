// Follows a table's column names through a slice.
import { pickItems } from '../base/shape.js';
import { sliceView } from '../wasm/items.js';

/**
 * The names of the columns that a slice leaves, if it leaves a table.
 * @param {string[]} names
 * @param {number} rowCount
 * @param {string | undefined} slice
 */
export function slicedNames(names, rowCount, slice) {
  if (slice === undefined) return names.slice();
  const { offset, shape, strides } = sliceView(
    { offset: 0, shape: [rowCount, names.length], strides: [0, 1] },
    slice,
  );
  if (shape.length !== 2 || strides[0] || !strides[1]) return undefined;
  return pickItems(names, { offset, shape: [shape[1]], strides: [strides[1]] });
}
