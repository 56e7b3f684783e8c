// The options for reading text, and what a file's name implies.
/** @import { Job } from '../../base/job.js' */
/** @import { Rule } from '../../base/options.js' */
import { NpyError } from '../../base/errors.js';
import { BOOLEAN, oneOf } from '../../base/options.js';
import { isSize } from '../../base/shape.js';

/** ASCII punctuation that is no part of a number or its quotes. @param {unknown} value */
const isMark = (value) => typeof value === 'string' && /^[!#-'*,/:-@[-`{-~]$/.test(value);

/** @param {unknown} value */
const isColumn = (value) => typeof value === 'string' || Number.isSafeInteger(value);

/** A single column shows no delimiter, and is CSV unless it has such a name. @param {string} [label] */
export const isTxtName = (label = '') => /\.txt(\.gz)?$/i.test(label);

/** @type {Record<string, Rule>} */
export const TEXT_RULES = {
  delimiter: [
    'a space, a tab or one punctuation mark',
    (value) => value === ' ' || value === '\t' || isMark(value),
  ],
  decimal: oneOf('.', ','),
  comment: [
    "one punctuation mark, or ''",
    (value) => value === '' || (isMark(value) && value !== ','),
  ],
  header: BOOLEAN,
  emptyRows: oneOf('nan', 'skip'),
  skipRows: ['a whole number', isSize],
  columns: [
    'a list of one or more names or positions',
    (value) => Array.isArray(value) && value.length > 0 && [...value].every(isColumn),
  ],
};

/**
 * Refuses what the rules cannot, because it takes two options or does not apply to text.
 * @param {Job} job
 */
export function checkTextOptions({ options: { delimiter, comment = '#', storedAs, shape } }) {
  if (delimiter === comment)
    throw new NpyError('argument', 'one mark cannot both end a cell and start a comment', {
      hint: 'change the option `delimiter` or `comment`',
    });
  if (storedAs !== undefined || shape)
    throw new NpyError('argument', 'this is a text table', {
      hint: '`storedAs` and `shape` describe raw bytes, so use `dtype` to choose its type',
    });
}
