// Checks a call's options against rules.
import { NpyError, describe, quote } from './errors.js';

/** @typedef {[expected: string, accepts: (value: any) => boolean]} Rule */

/** @type {(type: string) => Rule} */
const ofType = (type) => [`a ${type}`, (value) => typeof value === type];
/** @type {(...values: unknown[]) => Rule} */
export const oneOf = (...values) => [
  values.map(describe).join(' or '),
  (value) => values.includes(value),
];

/** @type {Rule} */
export const OBJECT = ['an object', (value) => typeof value === 'object' && value !== null];
/** @type {Rule} */
export const LIST = ['a list', Array.isArray];
export const STRING = ofType('string');
export const BOOLEAN = ofType('boolean');
export const FUNCTION = ofType('function');

/** @type {Record<string, Rule>} */
export const CAST_RULES = { dtype: STRING, overflow: oneOf('error', 'saturate') };

/**
 * An unknown option or value is an error. An undefined one counts as absent.
 * @param {unknown} options
 * @param {Record<string, Rule>} rules
 * @param {string} [noun]
 */
export function checkOptions(options, rules, noun = 'option') {
  if (options === undefined) return;
  if (options?.constructor !== Object && describe(options) !== 'Object')
    throw new NpyError('argument', `options must be an object, not ${describe(options)}`);
  for (const key of Object.keys(/** @type {object} */ (options))) {
    const value = /** @type {Record<string, unknown>} */ (options)[key];
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, key)) {
      throw new NpyError(
        'argument',
        `unknown ${noun} ${quote(key)}; expected one of ${Object.keys(rules).join(', ')}`,
      );
    }
    const { 0: expected, 1: accepts } = rules[key];
    if (!accepts(value))
      throw new NpyError('argument', `${noun} ${key} must be ${expected}, not ${describe(value)}`);
  }
}

/** The depth of `read.requestInit.headers[i][0]`. The bound also ends a cyclic option. */
const MAX_OPTION_DEPTH = 5;

/**
 * A deep copy whose objects are frozen, so that the caller may reuse `options` once a call has
 * returned. Functions and instances of other classes, such as a signal, are shared.
 * @template T
 * @param {T} options
 * @returns {T}
 */
export const freezeOptions = (options) => copyOption(options, 0);

/** @type {(value: any, depth: number) => any} */
function copyOption(value, depth) {
  if (typeof value !== 'object' || !value || depth === MAX_OPTION_DEPTH) return value;
  /** @param {unknown} item */
  const copy = (item) => copyOption(item, depth + 1);
  if (Array.isArray(value)) return value.map(copy);
  if (ArrayBuffer.isView(value) && 'length' in value)
    return Reflect.construct(Object(globalThis)[describe(value)], [value]);
  const className = value.constructor === Object ? 'Object' : describe(value);
  if (className === 'Map') return new Map(Array.from(value, copy));
  if (className === 'Headers') return new Headers(value);
  const isInstance =
    depth > 0 && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype);
  if (className !== 'Object' || isInstance) return value;
  const entries = [];
  for (const key in value) entries.push([key, copy(value[key])]);
  return Object.freeze(Object.fromEntries(entries));
}

/**
 * `defaults`, with whatever `overrides` defines.
 * @template {object} T
 * @param {T} defaults
 * @param {Partial<T>} [overrides]
 * @returns {T}
 */
export function withOverrides(defaults, overrides = {}) {
  return {
    ...defaults,
    ...Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined)),
  };
}
