// diff() and loadDiff(): compare two arrays, or the arrays of two files.
/** @import { ArrayInput, DiffOptions, FileDiff, Tolerances } from '../index.js' */
/** @import { Rule } from '../base/options.js' */
import { Job } from '../base/job.js';
import { BOOLEAN } from '../base/options.js';
import { compareInputs } from '../engine/analysis/compare.js';
import { runHelper } from '../engine/values/helper.js';
import { withSources } from '../io/sources/release.js';
import { diffSources } from './comparison/sources.js';
import { SCAN_RULES } from './shared/borrow.js';
import { SELECT_RULES } from './shared/select.js';

/** @type {Rule} */
const TOLERANCE = ['a finite number, 0 or more', (value) => Number.isFinite(value) && value >= 0];
const TOLERANCE_RULES = { rtol: TOLERANCE, atol: TOLERANCE, equalNan: BOOLEAN };
const DIFF_RULES = {
  ...SCAN_RULES,
  ...TOLERANCE_RULES,
  strict: BOOLEAN,
  include: SELECT_RULES.include,
  exclude: SELECT_RULES.exclude,
};

/**
 * @param {ArrayInput} a
 * @param {ArrayInput} b
 * @param {Tolerances} [options]
 */
export function diff(a, b, options) {
  return runHelper('diff', () => compareInputs(a, b, options ?? {}), options, TOLERANCE_RULES);
}

/** @type {(a: unknown, b: unknown, options?: DiffOptions) => Promise<FileDiff>} */
export const loadDiff = (a, b, options) =>
  withSources([a, b], async () => {
    const given = /** @type {DiffOptions} */ (new Job('loadDiff', options, DIFF_RULES).options);
    return diffSources([a, b], given);
  });
