// stats() and loadStats(): counts, range, mean and deviation.
/** @import { ArrayInput, AxisStats, ScanOptions, Stats, StatsOptions } from '../index.js' */
/** @import { Task } from '../internal.js' */
/** @import { Rule } from '../base/options.js' */
/** @import { Operand } from '../engine/analysis/operand.js' */
import { resolveAxes } from '../arrays/axes.js';
import { isNumeric } from '../arrays/item-form.js';
import { NpyError } from '../base/errors.js';
import { Job } from '../base/job.js';
import { resolveLimits } from '../base/limits.js';
import { BOOLEAN, OBJECT } from '../base/options.js';
import { inputOperand, memberOperand } from '../engine/analysis/operand.js';
import {
  summarize,
  summarizeAlong,
  summarizeColumns,
  summarizeFields,
} from '../engine/analysis/summarize.js';
import { findMember } from '../engine/find-member.js';
import { readField } from '../engine/values/fields.js';
import { runHelper } from '../engine/values/helper.js';
import { withSources } from '../io/sources/release.js';
import { dtypeNamed } from '../wasm/dtype.js';
import { SCAN_RULES, withUnchangedFile } from './shared/borrow.js';

/** @type {Record<string, Rule>} */
const GROUP_RULES = {
  axis: ['a whole number or a list of them', (value) => [value].flat().every(Number.isInteger)],
  perColumn: BOOLEAN,
};

/**
 * The records of a pickle have their types only once their fields are read.
 * @type {(operand: Operand) => Task<[string, Stats][]>}
 */
function* eachColumn(operand) {
  const { objects, job } = operand;
  if (!objects?.fields)
    return yield* (operand.dtype.fields ? summarizeFields : summarizeColumns)(operand);
  /** @type {[string, Stats][]} */
  const found = [];
  for (const [index, { name, dtype, fields }] of objects.fields.entries()) {
    if (!fields && !isNumeric(dtypeNamed(dtype))) continue;
    const column = yield* inputOperand(yield* readField(objects, index, job), job);
    if (!fields) found.push([name, yield* summarize(column)]);
    else
      for (const [inner, stats] of yield* eachColumn(column))
        found.push([`${name}.${inner}`, stats]);
  }
  return found;
}

/** @type {(operand: Operand, options?: StatsOptions) => Task<Stats | AxisStats | Map<string, Stats>>} */
function* summarizeAsAsked(operand, { axis, perColumn } = {}) {
  if (axis !== undefined && perColumn)
    throw new NpyError('argument', 'give either axis or perColumn');
  if (axis !== undefined)
    return yield* summarizeAlong(operand, resolveAxes([axis].flat(), operand.shape.length));
  if (!perColumn) return yield* summarize(operand);
  const columns = new Map();
  // A header may repeat a name, and no column is to hide another.
  for (const [index, [name, stats]] of (yield* eachColumn(operand)).entries()) {
    let key = name;
    while (columns.has(key)) key += `.${index}`;
    columns.set(key, stats);
  }
  return columns;
}

/**
 * @param {ArrayInput} array
 * @param {StatsOptions} [options]
 */
export function stats(array, options) {
  /** @param {Job} job */
  function* task(job) {
    // The figures along an axis can be far larger than the array.
    job.limits = resolveLimits(options?.limits);
    return yield* summarizeAsAsked(yield* inputOperand(array, job), options);
  }
  return runHelper('stats', task, options, { ...GROUP_RULES, limits: OBJECT });
}

/**
 * @param {unknown} source
 * @param {ScanOptions & StatsOptions} [options]
 */
async function summarizeSource(source, options) {
  const given = new Job('loadStats', options, { ...SCAN_RULES, ...GROUP_RULES }).options;
  const { axis, perColumn, ...read } = /** @type {ScanOptions & StatsOptions} */ (given);
  return withUnchangedFile(source, 'loadStats', read, ({ container, job, run }) => {
    function* task() {
      const member = yield* findMember(container, job.options.name, job);
      return yield* summarizeAsAsked(yield* memberOperand(container, member, job), {
        axis,
        perColumn,
      });
    }
    return run(task());
  });
}

/** @type {typeof summarizeSource} */
export const loadStats = (source, options) =>
  withSources([source], () => summarizeSource(source, options));
