// An array's statistics as text.
/** @import { Stats } from '../index.js' */
/** @import { ValueType } from './internal.js' */
import { isComplex, isWhole, roundedTo } from './data/kinds.js';
import { digitsFor, formatBrief, formatNumber } from './text.js';

/**
 * With enough digits to tell the figures apart. It has none if no value is finite.
 * @param {Stats} figures
 * @param {ValueType} type
 * @param {number} [least] rounds the ends too, to this many digits if they are enough
 * @returns {Partial<Record<'min' | 'max' | 'mean' | 'std', string>>}
 */
export function formatFigures({ finite, min, max, mean, std }, type, least) {
  if (!finite) return {};
  const digits = digitsFor(mean, [std, mean - Number(min), Number(max) - mean], least);
  // The shortest text of a narrow float may lie further from its value than the mean does.
  const isRounded =
    least || isComplex(type) || roundedTo(type) || (digits > 6 && type.itemSize < 8);
  /** @param {number | bigint} value */
  const end = (value) => {
    if (isWhole(type)) return `${value}`;
    return isRounded ? formatBrief(Number(value), digits) : formatNumber(value, type.dtype);
  };
  return {
    min: end(min),
    max: end(max),
    mean: min === max ? end(min) : formatBrief(mean, digits),
    std: formatBrief(std, least),
  };
}
