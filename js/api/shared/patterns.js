// Lists of patterns for names: exact names, globs with `*` and `?`, and regular expressions.
import { NpyError, quote } from '../../base/errors.js';

/** @typedef {string | RegExp} Pattern */

/** @type {(value: unknown) => value is Pattern} */
export const isPattern = (value) => typeof value === 'string' || value instanceof RegExp;

/** @param {Pattern} pattern */
export const isExactName = (pattern) => typeof pattern === 'string' && !/[*?]/.test(pattern);

/**
 * What each `*` matches, as little as it can, or undefined if the name does not match. A RegExp
 * would take polynomial time on some names; this backtracks no further than the last `*`.
 * @param {string} glob
 * @param {string} name
 */
export function matchGlob(glob, name) {
  /** @type {[start: number, end: number][]} */
  const spans = [];
  let [g, n, afterStar] = [0, 0, 0];
  while (n < name.length || g < glob.length) {
    if (glob[g] === '*') {
      spans.push([n, n]);
      afterStar = ++g;
    } else if (n < name.length && (glob[g] === '?' || glob[g] === name[n])) {
      [g, n] = [g + 1, n + 1];
    } else if (spans.length && n < name.length) {
      [g, n] = [afterStar, ++spans[spans.length - 1][1]];
    } else {
      return undefined;
    }
  }
  return spans.map(([start, end]) => name.slice(start, end));
}

/** @type {(pattern: Pattern, name: string) => boolean} */
const matches = (pattern, name) =>
  typeof pattern === 'string' ? !!matchGlob(pattern, name) : name.search(pattern) >= 0;

/**
 * A pattern and its value.
 * @template T
 * @typedef {{ pattern: Pattern, value: T, rank: number }} Match
 */

/**
 * An option's patterns, each with a value. Exact names cost a look-up, however many there are.
 * @template T
 */
export class Patterns {
  #option;
  /** @type {Map<Pattern, Match<T>>} */
  #exact = new Map();
  /** @type {Match<T>[]} */
  #others = [];

  /**
   * @param {string} option for messages
   * @param {[Pattern, T][]} pairs
   */
  constructor(option, pairs) {
    this.#option = option;
    pairs.forEach(([pattern, value], rank) => {
      if (isExactName(pattern)) this.#exact.set(pattern, { pattern, value, rank });
      else this.#others.push({ pattern, value, rank });
    });
  }

  /** The first that matches. @param {string} name */
  find(name) {
    const exact = this.#exact.get(name);
    const limit = exact?.rank ?? Infinity;
    return (
      this.#others.find(({ pattern, rank }) => rank < limit && matches(pattern, name)) ?? exact
    );
  }

  /**
   * A pattern that matches nothing is a mistake, which would lose an array or leave it unchanged.
   * @param {string[]} names
   * @param {string} [noun] what they are the names of
   */
  checkUsed(names, noun = 'array') {
    const known = new Set(/** @type {Pattern[]} */ (names));
    const unused =
      [...this.#exact.values()].find(({ pattern }) => !known.has(pattern)) ??
      this.#others.find(({ pattern }) => !names.some((name) => matches(pattern, name)));
    if (unused)
      throw new NpyError(
        'not-found',
        `${this.#option} ${quote(`${unused.pattern}`)} matches no ${noun}`,
      );
  }
}

/**
 * The pairs of a Map or a plain object. Undefined for any other value.
 * @param {any} table
 * @returns {[Pattern, any][] | undefined}
 */
export function pairsOf(table) {
  if (table instanceof Map) return [...table];
  return table && typeof table === 'object' && !Array.isArray(table)
    ? Object.entries(table)
    : undefined;
}
