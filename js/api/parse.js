// parse and parseAll: arrays from bytes in memory, at once.
/** @import { AnyArray, Bytes, ReadOptions } from '../index.js' */
/** @import { Container, Task } from '../internal.js' */
import { toBytes } from '../base/bytes.js';
import { runSync } from '../base/run-sync.js';
import { NpyError, describe } from '../base/errors.js';
import { Job } from '../base/job.js';
import { DEFAULT_LIMITS } from '../base/limits.js';
import { readyArray } from '../engine/decode.js';
import { readAllMembers, readNamedMember } from '../engine/member.js';
import { openContainer } from '../formats/container.js';
import { parseNpyHeader } from '../formats/npy/wasm.js';
import { READ_RULES } from '../formats/options.js';
import { MemoryCursor, PREFIX } from '../io/cursor.js';

/**
 * Their readers are left out, so that a page does not pay for them.
 * @param {string} name
 * @returns {never}
 */
function refuseFormat(name) {
  throw new NpyError(
    'unsupported',
    `this is ${name === 'shards' ? 'JSON, perhaps an index of shards' : `a ${name} file`}`,
    {
      hint: name === 'text' ? 'use `parseText()`' : 'use `load()`, `loadAll()` or `open()`',
    },
  );
}

/**
 * @template T
 * @param {unknown} bytes
 * @param {Job} job
 * @param {(container: Container, job: Job) => Task<T>} read
 * @returns {Task<T>}
 */
function* readBytes(bytes, job, read) {
  const region = toBytes(bytes);
  if (!region)
    throw new NpyError(
      'argument',
      `expected an ArrayBuffer or a view of one, not ${describe(bytes)}`,
      { hint: 'use `load()` for other sources' },
    );
  return yield* read(yield* openContainer(new MemoryCursor(region), job, refuseFormat), job);
}

/**
 * The commonest case, in one call into wasm. Anything else, errors included, takes the long way.
 * @param {unknown} bytes
 */
function parseReady(bytes) {
  try {
    const region = /** @type {Uint8Array} */ (toBytes(bytes));
    const prefix = region.length <= PREFIX ? region : region.subarray(0, PREFIX);
    const layout = parseNpyHeader(prefix, region.length, DEFAULT_LIMITS);
    return typeof layout === 'object' && readyArray(layout, region);
  } catch {
    return undefined;
  }
}

/**
 * @param {Bytes} bytes
 * @param {ReadOptions} [options]
 * @returns {AnyArray}
 */
export function parse(bytes, options) {
  const array = options === undefined && parseReady(bytes);
  if (array) return array;
  const job = new Job('parse', options, READ_RULES);
  return runSync(readBytes(bytes, job, readNamedMember), job);
}

/**
 * @param {Bytes} bytes
 * @param {ReadOptions} [options]
 * @returns {Map<string, AnyArray>}
 */
export function parseAll(bytes, options) {
  const job = new Job('parseAll', options, READ_RULES);
  return runSync(readBytes(bytes, job, readAllMembers), job);
}
