// The limits on what a file may cost, and the budget that a call spends against them.
/** @import { Limits } from '../index.js' */
/** @import { Rule } from './options.js' */
import { IN_PARTS } from './bytes.js';
import { NpyError } from './errors.js';
import { checkOptions, withOverrides } from './options.js';
import { isSize } from './shape.js';

/** @type {Limits} */
export const DEFAULT_LIMITS = {
  headerBytes: 2 ** 23,
  directoryBytes: 2 ** 28,
  members: 2 ** 21,
  rank: 64,
  depth: 256,
  pickleBytes: 2 ** 30,
  lineBytes: 2 ** 26,
  values: 2e7,
  decodedBytes: 2 ** 34,
};

/** What one of `values` stands for on the JS heap. Anything larger is charged as several. */
export const VALUE_BYTES = 32;
/** An array with its shape and its typed array, or a member with its layout, as values. */
export const VALUES_IN_AN_ARRAY = 16;

/** The parsers recurse, and the stack holds this many levels. */
const MAX_DEPTH = 1000;

/** @param {Partial<Limits>} [limits] */
export function resolveLimits(limits) {
  if (!limits) return DEFAULT_LIMITS;
  /** @type {Record<string, Rule>} */
  const rules = {};
  for (const key in DEFAULT_LIMITS)
    rules[key] = ['a whole number or Infinity', (value) => isSize(value) || value === Infinity];
  rules.depth = [`at most ${MAX_DEPTH}`, (value) => isSize(value) && value <= MAX_DEPTH];
  checkOptions(limits, rules, 'limit');
  return withOverrides(DEFAULT_LIMITS, limits);
}

/**
 * @param {string} what
 * @param {number} found
 * @param {number} limit
 * @param {keyof Limits} name
 * @param {string} [otherWay] advice that comes before raising the limit
 */
export function checkLimit(what, found, limit, name, otherWay) {
  if (found <= limit) return;
  throw new NpyError('limit', `${what} is ${found}, over the limit of ${limit}`, {
    hint: `${otherWay ? `${otherWay}, or ` : ''}raise \`limits.${name}\` if you trust the file`,
  });
}

/**
 * For arrays that a call keeps track of all at once, whatever it does with their data.
 * @param {number} count
 * @param {Limits} limits
 */
export function checkArrayCount(count, limits) {
  checkLimit('the number of arrays', count, limits.members, 'members');
  checkLimit('the number of JS values', count * 4 * VALUES_IN_AN_ARRAY, limits.values, 'values');
}

/** What a call has allocated so far. */
export class Budget {
  limits = DEFAULT_LIMITS;
  #bytes = 0;
  #values = 0;

  /**
   * Accounts for memory before it is allocated. Negative amounts give it back.
   * @param {number} bytes
   * @param {number} [values] how many JS values it is made of
   */
  charge(bytes, values = 0) {
    const { limits } = this;
    this.#bytes += bytes;
    this.#values += Math.ceil(values);
    checkLimit('the decoded size', this.#bytes, limits.decodedBytes, 'decodedBytes', IN_PARTS);
    checkLimit('the number of JS values', this.#values, limits.values, 'values', IN_PARTS);
  }

  /** Starts again, for a call that has let go of all that it made, as between batches. */
  reset() {
    this.#bytes = this.#values = 0;
  }
}
