// Checks the options of view().
/** @import { ViewOptions } from './index.js' */
import { NpyError } from '../index.js';

/** @type {Record<string, [expected: string, accepts: (value: any) => boolean]>} */
const RULES = {
  name: ['a string', (value) => typeof value === 'string'],
  label: ['a string', (value) => typeof value === 'string'],
  theme: ['auto, light or dark', (value) => ['auto', 'light', 'dark'].includes(value)],
  height: ['a positive number', (value) => Number.isFinite(value) && value > 0],
  checkboxes: ['a boolean', (value) => typeof value === 'boolean'],
  read: ['an object', (value) => Object(value) === value],
};

/** @param {ViewOptions} options */
export function checkOptions(options) {
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(RULES, key)) {
      const known = Object.keys(RULES).join(', ');
      throw new NpyError('argument', `view: unknown option "${key}"; expected one of ${known}`);
    }
    if (value !== undefined && !RULES[key][1](value))
      throw new NpyError('argument', `view: option ${key} must be ${RULES[key][0]}`);
  }
  return options;
}
