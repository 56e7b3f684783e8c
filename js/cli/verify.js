// npy verify: whether files are sound.
/** @import { VerifyReport } from 'npy-wasm' */
/** @import { Run } from './commands.js' */
import { NpyError, verify } from 'npy-wasm';
import { messageOf } from './advice.js';
import { forEach } from './failures.js';
import { sourceOptions } from './flags.js';
import { sourceOf } from './input.js';
import { labelOf } from './operands.js';
import { print, warn } from './terminal.js';
import { counted, listed, showCount, toJson } from './text.js';

/** @typedef {Omit<VerifyReport, 'errors'> & { errors: Map<string | undefined, NpyError> }} Outcome */

/** A file that cannot be opened has failed too. @type {(error: unknown) => Outcome} */
function unopened(error) {
  if (!(error instanceof NpyError) || error.code === 'argument') throw error;
  return {
    ok: false,
    names: [],
    errors: new Map([[undefined, error]]),
    checked: [],
    unchecked: [],
  };
}

/** @param {Outcome} outcome */
function verdictOf({ ok, names, errors, checked, unchecked, skipped = [] }) {
  const arrays = counted(names.length, 'array');
  if (!ok) {
    const damagedCount = names.filter((name) => errors.has(name)).length;
    const fileCount = errors.size - damagedCount;
    if (!names.length) return 'FAILED';
    return `FAILED, ${showCount(damagedCount)} of ${arrays}${fileCount ? `, and ${counted(fileCount, 'other file')}` : ''}`;
  }
  const caveats = [
    ...(unchecked.length ? [`no checksum covers ${listed(unchecked)}`] : []),
    ...(names.length && !checked.length && !unchecked.length ? ['structure only'] : []),
    ...(skipped.length ? [`not read: ${listed(skipped)}`] : []),
  ];
  return `ok, ${arrays}${caveats.length ? ` (${caveats.join('; ')})` : ''}`;
}

/** @type {Run} */
export async function run(operands, flags, task) {
  const options = { ...sourceOptions(flags), ...task };
  return forEach(operands, task.signal, async (operand) => {
    const file = labelOf(operand);
    const source = await sourceOf(operand, task, !flags.recover);
    /** @type {Outcome} */
    const outcome = await verify(source, options).catch(unopened);
    const errors = Array.from(outcome.errors, ([name, error]) => ({
      name,
      code: error.code,
      message: messageOf(error),
    }));
    if (flags.json) {
      print(
        toJson({
          file,
          ok: !errors.length,
          arrays: outcome.names.length,
          unchecked: outcome.unchecked,
          skipped: outcome.skipped,
          errors,
        }),
      );
    } else {
      for (const { message } of errors) warn(message);
      if (!flags.quiet) print(`${file}: ${verdictOf(outcome)}`);
    }
    return errors.length ? 1 : 0;
  });
}
