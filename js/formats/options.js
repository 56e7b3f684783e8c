// The options of the reading calls.
/** @import { Rule } from '../base/options.js' */
import { BOOLEAN, CAST_RULES, FUNCTION, LIST, OBJECT, STRING, oneOf } from '../base/options.js';
import { FORMAT_NAMES } from './table.js';

/** @type {Record<string, Rule>} */
export const COMMON_RULES = {
  format: oneOf(...FORMAT_NAMES),
  signal: ['an AbortSignal', (value) => typeof value?.throwIfAborted === 'function'],
  onProgress: FUNCTION,
};

/** @type {Record<string, Rule>} */
export const SOURCE_RULES = {
  ...COMMON_RULES,
  storedAs: STRING,
  shape: LIST,
  verify: BOOLEAN,
  recover: BOOLEAN,
  limits: OBJECT,
  fetch: FUNCTION,
  requestInit: OBJECT,
  requireRanges: BOOLEAN,
};

/** @type {Record<string, Rule>} */
export const READ_RULES = {
  ...SOURCE_RULES,
  ...CAST_RULES,
  name: STRING,
  slice: STRING,
  take: [
    'a list or typed array of indices',
    (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value),
  ],
  order: oneOf('C', 'keep'),
  bits: BOOLEAN,
  copy: BOOLEAN,
};
