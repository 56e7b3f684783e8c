// Counts, sizes, names and errors, in the page's own words.
/** @import { Hint } from '../index.js' */
import { NpyError } from '../index.js';

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const SIZE = new Intl.NumberFormat('en', { notation: 'engineering', maximumSignificantDigits: 3 });

/** @param {number} bytes */
export function sizeText(bytes) {
  const [digits, power] = SIZE.format(bytes).split('E');
  return `${digits} ${['', 'k', 'M', 'G', 'T', 'P', 'E'][Number(power) / 3]}B`;
}

/** Characters that hide or reorder text become the replacement character. @param {string} text */
export const shown = (text) => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');

/** The first few names, and how many more there are. @param {string[]} names */
export function someOf(names) {
  const more = names.length > 3 ? ` and ${(names.length - 3).toLocaleString('en')} more` : '';
  return shown(names.slice(0, 3).join(', ')) + more;
}

/** The control for each of the library's options. @type {Record<string, string>} */
const CONTROLS = {
  columns: '“Columns”',
  comment: '“# starts a comment”',
  compress: '“Compression”',
  decimal: '“Decimal mark”',
  delimiter: '“Delimiter”',
  dtype: '“Precision of floats”',
  emptyRows: '“Empty rows”',
  exclude: 'the ticks in the list',
  format: '“Format”',
  header: '“Header”',
  include: 'the ticks in the list',
  overflow: '“Clamp values that do not fit”',
  rename: 'the names in the list',
  shape: '“Shape”',
  shardBytes: '“Shard size in GB”',
  skipRows: '“Lines to skip”',
  storedAs: '“Stored type”',
};

/** Undefined if the page has no such control. @param {Hint[number]} part */
function wordPart(part) {
  if (typeof part === 'string') return part;
  if ('call' in part) return undefined;
  const isInteger = part.option === 'dtype' && /^u?int/.test(`${part.value}`);
  return isInteger ? '“Exact integers”' : CONTROLS[part.option];
}

/** @param {string} text */
const sentence = (text) => `${text.replace(/^[a-z]/, (letter) => letter.toUpperCase())}.`;

/**
 * What went wrong and, if this page has the controls for it, what to do.
 * @param {unknown} error
 * @param {string} [place] the user's file or array that it concerns
 */
export function explain(error, place) {
  const { reason = String(Object(error).message ?? error), hint = [] } =
    error instanceof NpyError ? error : {};
  const advice = hint.map(wordPart);
  const cause = place ? `${place}: ${reason}.` : sentence(reason);
  if (advice.includes(undefined)) {
    const hasOption = hint.some((part) => Object(part).option);
    return shown(hasOption ? `${cause} The npy command has an option for this.` : cause);
  }
  return shown(advice.length ? `${cause} ${sentence(advice.join(''))}` : cause);
}
