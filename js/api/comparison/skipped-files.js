// Compares the files that two directories or lists do not read, by their bytes.
/** @import { Uncompared } from '../../index.js' */
/** @import { Borrowed } from '../shared/borrow.js' */
import { closeAll, closeCursors } from '../../base/closing.js';
import { drive } from '../../base/drivers.js';
import { NpyError } from '../../base/errors.js';
import { Job } from '../../base/job.js';
import { cursorOf } from '../../io/cursor.js';
import { openSource } from '../../io/sources/source.js';
import { haveSameBytes } from './bytes.js';

/**
 * @param {Borrowed[]} files
 * @param {string} name
 * @returns {Promise<boolean | undefined>} undefined unless both sides have it and can read it
 */
async function compareSkippedFile(files, name) {
  const inputs = files.map(({ container }) => container.skippedInputs?.get(name));
  if (inputs.includes(undefined)) return undefined;
  const jobs = files.map(({ job }) => new Job('loadDiff', job.options));
  const sources = [];
  try {
    for (const [index, input] of inputs.entries())
      sources.push(await openSource(input, jobs[index]));
    const ranges = sources.map((source, i) => ({ cursor: cursorOf(source, jobs[i]), start: 0 }));
    return await drive(haveSameBytes(ranges), jobs[0]);
  } catch (error) {
    if (!(error instanceof NpyError) || jobs.some(({ options }) => options.signal?.aborted))
      throw error;
    return undefined;
  } finally {
    await Promise.all(jobs.map(closeCursors));
    await closeAll(sources);
  }
}

/**
 * Returns the files that are not known to be the same. `isChanged` is true if their bytes differ.
 * @param {Borrowed[]} files
 * @param {(name: string) => boolean} isSelected
 */
export async function diffSkippedFiles(files, isSelected) {
  const [a, b] = files.map(({ container }) => container);
  /** @type {(Uncompared & { isChanged: boolean })[]} */
  const found = [];
  for (const name of new Set([...(a.skipped ?? []), ...(b.skipped ?? [])])) {
    const reason = a.unread?.get(name) ?? b.unread?.get(name) ?? 'no-arrays';
    // The `format` option deselects files, as `exclude` does.
    if (reason === 'format' || !isSelected(name)) continue;
    const isSame = await compareSkippedFile(files, name);
    if (!isSame) found.push({ name, reason, isChanged: isSame === false });
  }
  return found;
}
