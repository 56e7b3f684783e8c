// parseText: a table's text to an array, at once.
/** @import { AnyArray, Bytes, ReadOptions } from '../index.js' */
/** @import { Task } from '../internal.js' */
import { toBytes } from '../base/bytes.js';
import { runSync } from '../base/run-sync.js';
import { NpyError, describe } from '../base/errors.js';
import { Job } from '../base/job.js';
import { oneOf } from '../base/options.js';
import { readNamedMember } from '../engine/member.js';
import { openContainer } from '../formats/container.js';
import { READ_RULES } from '../formats/options.js';
import { TEXT_RULES } from '../formats/text/options.js';
import { open } from '../formats/text/read.js';
import { MemoryCursor } from '../io/cursor.js';

const RULES = { ...READ_RULES, ...TEXT_RULES, format: oneOf('text') };

/**
 * @param {unknown} text
 * @param {Job} job
 * @returns {Task<AnyArray>}
 */
function* readText(text, job) {
  const region = toBytes(typeof text === 'string' ? new TextEncoder().encode(text) : text);
  if (!region)
    throw new NpyError(
      'argument',
      `expected a string, an ArrayBuffer or a view of one, not ${describe(text)}`,
      { hint: 'use `load()` for other sources' },
    );
  job.options = { ...job.options, format: 'text' };
  const container = yield* openContainer(new MemoryCursor(region), job, () => ({ open }));
  return yield* readNamedMember(container, job);
}

/**
 * @param {Bytes | string} text
 * @param {ReadOptions} [options]
 */
export function parseText(text, options) {
  const job = new Job('parseText', options, RULES);
  return runSync(readText(text, job), job);
}
