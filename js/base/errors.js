/** @import { ErrorCode } from '../index.js' */

export class NpyError extends Error {
  /**
   * Also true of the errors of another copy of this class, such as the viewer's.
   * @param {any} error
   * @returns {boolean}
   */
  static [Symbol.hasInstance](error) {
    return this === NpyError ? error?.name === 'NpyError' : super[Symbol.hasInstance](error);
  }

  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {{ cause?: unknown }} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.name = 'NpyError';
    this.code = code;
  }
}

/**
 * Text from a file or a caller, for a message: in quotes, cut short, and inert in a terminal.
 * @param {string} text
 */
export function quote(text) {
  return JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}...` : text).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/**
 * A wrong argument, for a message.
 * @param {unknown} value
 */
export function describe(value) {
  if (typeof value === 'string') return quote(value);
  return Object(value) === value
    ? Object.prototype.toString.call(value).slice(8, -1)
    : String(value);
}

/**
 * @param {string} what
 * @param {number} found
 * @param {number} limit
 * @param {string} name
 * @param {string} [otherWay]
 */
export function checkLimit(what, found, limit, name, otherWay = '') {
  if (found <= limit) return;
  throw new NpyError(
    'limit',
    `${what} is ${found}, over the limit of ${limit}; ${otherWay}raise limits.${name} if you trust the file`,
  );
}
