// Elements of any type as text, for the table and the readout.
/** @import { NdArray } from '../index.js' */
import { itemsOf } from './data/dataset.js';
import { product } from './data/selection.js';
import { preview } from './python-nodes.js';
import { formatCount, formatPlain } from './text.js';

/** A subarray lists this many values. Its field can be opened for the rest. */
const MAX_ITEMS = 1000;

/**
 * The exact text of each element, in row-major order. The last `inner` axes make one element.
 * @param {NdArray} array
 * @returns {string[]}
 */
export function formatElements({ mask, ...array }, inner = 0) {
  if (!inner) {
    const texts =
      array.dtype === 'object'
        ? array.data.map((item) => (typeof item === 'string' ? item : preview(item)))
        : formatPlain(array);
    return mask ? texts.map((text, i) => (mask[i] ? '--' : text)) : texts;
  }
  const size = product(array.shape.slice(-inner));
  const shown = Math.min(size, MAX_ITEMS);
  const more = size > shown ? `, and ${formatCount(size - shown)} more` : '';
  return Array.from({ length: product(array.shape.slice(0, -inner)) }, (_, i) => {
    const items = { ...itemsOf(array, i * size, shown), mask: mask?.subarray(i * size) };
    return `[${formatElements(items).join(', ')}${more}]`;
  });
}
