// A failure in the viewer's own terms, which are its `read` option and its buttons.
/** @import { Hint, SourceOptions } from '../index.js' */
import { NpyError } from '../index.js';

/** The options of a single read, which the viewer sets itself. */
const NOT_OFFERED = ['name', 'slice', 'take', 'dtype', 'order', 'bits', 'copy', 'overflow'];

/** The error's advice, if one can follow it here. @type {(error: unknown) => Hint} */
function adviceOf(error) {
  const hint = (error instanceof NpyError && error.hint) || [];
  const canFollow = hint.every(
    (part) => typeof part === 'string' || ('option' in part && !NOT_OFFERED.includes(part.option)),
  );
  return canFollow ? hint : [];
}

/** @param {Hint[number]} part */
function word(part) {
  if (typeof part === 'string' || 'call' in part) return `${part}`;
  const { option, value } = part;
  return value === undefined
    ? `the viewer's option read.${option}`
    : `${option}: ${JSON.stringify(value)}`;
}

/** @param {string} text */
const sentence = (text) =>
  text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/(?<![.?])$/, '.');

/** The file and the array are left out, since the viewer shows which they are. @param {unknown} error */
export function messageOf(error) {
  if (!(error instanceof NpyError)) return error instanceof Error ? error.message : String(error);
  return [error.reason, adviceOf(error).map(word).join('')].filter(Boolean).map(sentence).join(' ');
}

/** The options that the advice spells out, to offer as buttons. @type {(error: unknown) => { label: string, read: SourceOptions }[]} */
export const remediesOf = (error) =>
  adviceOf(error).flatMap((part) =>
    typeof part === 'object' && 'option' in part && part.value !== undefined
      ? { label: `Open with ${word(part)}`, read: { [part.option]: part.value } }
      : [],
  );
