// npy convert: one file or model to another.
/** @import { Run } from './commands.js' */
import { convert } from 'npy-wasm';
import { runConversion } from './conversion.js';
import { ruleOption } from './rule-flags.js';

/** @type {Run} */
export function run(operands, flags, task) {
  const slice = ruleOption('slice', flags.slice);
  const transpose = ruleOption('transpose', flags.transpose);
  return runConversion(operands, flags, task, ([source], target, options) =>
    convert(source, target, { ...options, slice, transpose }),
  );
}
