// The include, exclude and rename options.
/** @import { NameFilter, SelectOptions } from '../../index.js' */
/** @import { Rule } from '../../base/options.js' */
/** @import { Pattern } from './patterns.js' */
import { NpyError, describe, quote } from '../../base/errors.js';
import { Patterns, isExactName, isPattern, matchGlob, pairsOf } from './patterns.js';

/** @type {Rule} */
const FILTER = [
  'a name, a RegExp, a list of those or a function',
  (value) => typeof value === 'function' || [value].flat().every(isPattern),
];

/** @type {Record<string, Rule>} */
export const SELECT_RULES = {
  include: FILTER,
  exclude: FILTER,
  rename: [
    'a function, or a Map or an object from patterns to names',
    (value) => typeof value === 'function' || !!pairsOf(value)?.every(([key]) => isPattern(key)),
  ],
};

/**
 * @param {string} option
 * @param {NameFilter} filter
 * @returns {{ find(name: string): unknown, checkUsed?(names: string[]): void }}
 */
function filterOf(option, filter) {
  if (typeof filter === 'function') return { find: (name) => filter(name) };
  return new Patterns(
    option,
    [filter].flat().map((pattern) => [pattern, true]),
  );
}

/** @type {(name: string, pattern: Pattern, template: string) => string} */
function substitute(name, pattern, template) {
  if (typeof pattern !== 'string') return name.replace(pattern, template);
  if (isExactName(pattern)) return template;
  const matched = matchGlob(pattern, name) ?? [];
  if (template.split('*').length - 1 > matched.length)
    throw new NpyError('argument', `the new name ${quote(template)} has more * than its pattern`);
  return template.replaceAll('*', () => matched.shift() ?? '');
}

/** Which arrays a call takes, and under which names. */
export class Selection {
  #include;
  #exclude;
  /** @type {((name: string) => string) | Patterns<string>} */
  #rename;

  /** @param {SelectOptions} options */
  constructor({ include, exclude, rename }) {
    this.#include = include === undefined ? undefined : filterOf('include', include);
    this.#exclude = exclude === undefined ? undefined : filterOf('exclude', exclude);
    this.#rename =
      typeof rename === 'function' ? rename : new Patterns('rename', pairsOf(rename) ?? []);
    this.isPartial = !!(this.#include ?? this.#exclude);
  }

  /** @param {string} name */
  excludes(name) {
    return !!this.#exclude?.find(name);
  }

  /** @param {string} name */
  has(name) {
    return (!this.#include || !!this.#include.find(name)) && !this.excludes(name);
  }

  /**
   * Fails if a pattern of `include` or `rename` matches none of the source's names.
   * @param {string[]} names
   * @param {string[]} [pickles] members that `include` may name, to take all the arrays inside
   */
  check(names, pickles = []) {
    this.#include?.checkUsed?.([...names, ...pickles]);
    if (this.#rename instanceof Patterns) this.#rename.checkUsed(names);
  }

  /** @param {string} name */
  rename(name) {
    const rename = this.#rename;
    const match = rename instanceof Patterns ? rename.find(name) : undefined;
    const result = rename instanceof Patterns ? (match?.value ?? name) : rename(name);
    if (typeof result !== 'string')
      throw new NpyError('argument', `rename must give a string, not ${describe(result)}`);
    return match?.value ? substitute(name, match.pattern, result) : result;
  }
}
