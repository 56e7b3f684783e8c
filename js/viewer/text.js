// Counts, types and plain values as text.
/** @import { NdArray } from '../index.js' */
/** @import { Info, Selection } from './internal.js' */
import { astype, kindOf, reshape, toList, toStrings } from '../index.js';
import { format } from './built/libraries.js';
import { isSample } from './data/sampling.js';
import { isRange, product, sizeOf } from './data/selection.js';

export const formatCount = format(',');

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count < 1e21 ? formatCount(count) : formatBrief(count)} ${count === 1 ? noun : plural}`;

/** @param {number} bytes */
export const formatBytes = (bytes) => format('.3~s')(bytes).replace(/[a-z]?$/i, ' $&B');

/** Such as 6.74B, as models are spoken of. @param {number} count */
export const formatRoughly = (count) =>
  count < 1e5 ? formatCount(count) : format('.3~s')(count).replace('G', 'B');

/** @param {Pick<Info, 'dtype' | 'shape' | 'quantization'>} info */
export const formatType = ({ dtype, shape, quantization }) =>
  `${quantization ?? dtype} (${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;

/**
 * A rounded figure, for an axis or a summary.
 * @param {number} value
 * @returns {string}
 */
export function formatBrief(value, digits = 6) {
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '−inf';
  const isPlain = !value || (size >= 1e-4 && size < 10 ** Math.max(6, digits));
  return format(isPlain ? `,.${digits}~r` : `.${digits - 1}~e`)(value).replace('e+', 'e');
}

/**
 * How many digits show a value to a part in a thousand of the gaps around it.
 * @type {(value: number, gaps: number[], least?: number) => number}
 */
export function digitsFor(value, gaps, least = 6) {
  const gap = Math.min(...gaps.filter((size) => size > 0));
  return Math.min(17, Math.max(least, 3 + Math.ceil(Math.log10(Math.abs(value) / gap)) || 0));
}

/** Makes control characters and those that reorder text visible. @param {string} text */
export const visible = (text) =>
  text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu, (character) =>
    character < ' '
      ? JSON.stringify(character).slice(1, -1)
      : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** @type {(byte: number) => string} */
const hex = (byte) => byte.toString(16).padStart(2, '0');

/** As UTF-8 if that is what they are. @param {Uint8Array} bytes */
export function formatByteString(bytes) {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) =>
      byte < 128 ? String.fromCharCode(byte) : `\\x${hex(byte)}`,
    ).join('');
  }
}

/** The text of each element that is not an object, as NumPy prints its type. @type {(array: NdArray) => string[]} */
export function formatPlain(array) {
  const kind = kindOf(array.dtype);
  if (kind !== 'bytes' && kind !== 'void') return toStrings(array);
  /** @type {Uint8Array[]} */
  const items = toList(reshape(array, [product(array.shape)]));
  return items.map((bytes) =>
    kind === 'void' ? Array.from(bytes, hex).join(' ') : formatByteString(bytes),
  );
}

/** @type {(value: number | bigint, dtype: string) => string} */
export const formatNumber = (value, dtype) => toStrings(astype([value], dtype))[0];

/** @type {(count: number, all: number) => string} */
export const describeSample = (count, all) =>
  `From a sample of ${formatCount(count)} of ${counted(all, 'value')}.`;

/**
 * How a picture was made, unless it has every value.
 * @param {Selection} plan
 * @param {(values: string) => string} [pooling] says what becomes of the values in one cell
 */
export function describePlan(plan, pooling) {
  const ranges = plan.filter(isRange);
  const all = sizeOf(ranges.map((item) => ({ ...item, step: 1 })));
  const pool = product(ranges.map((item) => item.pool));
  if (isSample(plan)) return describeSample(sizeOf(plan), all);
  return pool > 1 ? pooling?.(counted(pool, 'value')) : undefined;
}

/** A test of whether a name has every word of a query, in any case. @param {string} query */
export function matcher(query) {
  const words = query.toLowerCase().split(' ');
  return (/** @type {string} */ name) => words.every((word) => name.toLowerCase().includes(word));
}
