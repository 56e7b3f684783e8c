// From an operand to something that the library can write.
/** @import { Format, Target } from 'npy-wasm' */
/** @import { Flags } from './arguments.js' */
import fs from 'node:fs';
import { UsageError } from './arguments.js';
import { Refusal } from './failures.js';
import { formatOf, isFolder, isUrl, plainPath } from './operands.js';
import { tell, textTarget, warn } from './terminal.js';
import { listed, showBytes } from './text.js';

/**
 * @param {string} operand
 * @param {Flags} flags
 * @returns {{ target: Target, format: Format | undefined }} no format for standard output leaves the choice to the library
 */
export function targetOf(operand, { to, force, dryRun }) {
  if (operand === '-' && dryRun) return { target: new WritableStream(), format: to };
  if (operand === '-') {
    if (process.stdout.isTTY && to === 'text') return { target: textTarget(), format: to };
    if (process.stdout.isTTY && !force)
      throw new UsageError('binary data would go to the terminal; redirect it, or use --to text');
    return { target: process.stdout, format: to };
  }
  if (isUrl(operand)) throw new UsageError('the output must be a path, or - for standard output');
  if (isFolder(operand) || operand.endsWith('/'))
    throw new Refusal(`"${operand}" is a folder; expected the path of a file in it`);
  const format = to ?? formatOf(operand)?.name;
  if (!format) throw new UsageError(`the name "${operand}" does not tell its format; use --to`);
  return { target: plainPath(operand), format };
}

/**
 * @param {string} what
 * @param {string} operand
 * @param {Flags} flags
 */
export function tellWritten(what, operand, { quiet }) {
  if (quiet || operand === '-') return;
  const stats = fs.statSync(operand);
  tell(`wrote ${what} to ${operand}${stats.isFile() ? ` (${showBytes(stats.size)})` : ''}`);
}

/** @param {string[]} names */
export function warnOfRemovedFiles(names) {
  if (names.length) warn(`removed the rest of the model that it replaced: ${listed(names)}`);
}
