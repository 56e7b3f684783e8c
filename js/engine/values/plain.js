// Python values as charts and JSON take them.
/** @import { AnyArray } from '../../index.js' */
/** @import { Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { NpyError } from '../../base/errors.js';
import { chargeHeap } from './helper.js';

/** Which elements to make plain. 'typed' leaves Python objects to the caller. @typedef {'all' | 'typed'} Plain */

/** On the heap: an entry of a Map or of a large object, and one of a list. */
const [ENTRY_BYTES, SLOT_BYTES] = [80, 8];

/** @param {bigint} integer */
export function toExactNumber(integer) {
  const number = Number(integer);
  if (Number.isSafeInteger(number) || (Number.isFinite(number) && BigInt(number) === integer))
    return number;
  const shown = BigInt.asIntN(256, integer) === integer ? integer : 'an integer';
  throw new NpyError('range', `a number cannot hold ${shown} exactly`, {
    hint: 'leave out `plain`, or round it with `astype()`',
  });
}

/** @param {Map<unknown, unknown>} map */
const fitsAnObject = (map) =>
  [...map.keys()].every(
    (key) => typeof key === 'string' || (typeof key === 'number' && !map.has(`${key}`)),
  );

/**
 * A dict becomes an object, or a list of pairs if its keys would not survive that.
 * @param {any} value
 */
function shallowCopy(value) {
  if (value instanceof Map && fitsAnObject(value)) return Object.fromEntries(value);
  return Symbol.iterator in value ? [...value] : { ...value };
}

/**
 * A 0-d object array stands for its one value, which may be another such array.
 * @param {any} value
 */
function unwrapped(value) {
  for (let depth = 0; value?.dtype === 'object' && !value.shape.length && !value.fields; depth++) {
    if (depth > 64) throw new NpyError('limit', '0-d arrays nest more than 64 deep');
    value = value.mask?.[0] ? null : value.data[0];
  }
  return value;
}

/**
 * What a pickle shares stays shared, and no depth of nesting overflows the stack.
 * @param {unknown[]} values
 * @param {Job} job
 * @param {(array: AnyArray, job: Job, plain: Plain) => Task<any>} listOf
 * @returns {Task<unknown[]>}
 */
export function* plainObjects(values, job, listOf) {
  const result = values.slice();
  /** @type {Map<unknown, unknown>} */
  const copies = new Map();
  /** Copies whose own values are still Python's. @type {any[]} */
  const pending = [result];

  for (let holder; (holder = pending.pop());) {
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      const value = unwrapped(holder[key]);
      const isKept =
        Object(value) !== value || value instanceof Uint8Array || value instanceof Date;
      if (!isKept && !copies.has(value)) {
        chargeHeap(job, ENTRY_BYTES * (2 + (value.size ?? 0)) + SLOT_BYTES * (value.length ?? 0));
        const isArray = Array.isArray(value.shape) && typeof value.dtype === 'string';
        const isDone = isArray && value.dtype !== 'object';
        const copy = isArray
          ? yield* listOf(value, job, isDone ? 'all' : 'typed')
          : shallowCopy(value);
        copies.set(value, copy);
        if (!isDone && copy) pending.push(copy);
      }
      holder[key] =
        typeof value === 'bigint' ? toExactNumber(value) : isKept ? value : copies.get(value);
    }
  }
  return result;
}
