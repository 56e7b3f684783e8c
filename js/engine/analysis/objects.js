// Compares what pickles hold. These are JS values already, so C has no part in it.
/** @import { ArrayDiff, ObjectArray, Tolerances } from '../../index.js' */
/** @import { Task } from '../../internal.js' */
/** @import { Budget } from '../../base/limits.js' */
import { pickItems, viewOf } from '../../base/shape.js';
import { unravel } from '../extract.js';

/** How many of the values inside a key, and how much of each, decide its place in an order. */
const KEY_REACH = 128;

/** What remembering that two containers were compared costs, in values. */
export const VALUES_IN_A_PAIR = 12;

/** Stands for any value that a mask hides. */
const HIDDEN = Symbol();

/** @param {any} value */
const isNumber = (value) =>
  typeof value === 'number' || typeof value === 'bigint' || typeof value?.re === 'number';

/** @param {unknown} value */
const isContainer = (value) => Object(value) === value && !isNumber(value);

/** @param {any} value */
const isPlainArray = (value) => value.shape && value.dtype !== 'object';

/**
 * Text that is the same for equal keys. Its cost is bounded, since a tuple may hold itself, or one
 * value a vast number of times.
 * @param {unknown} key
 */
export function fingerprint(key) {
  if (typeof key === 'string') return `string ${key}`;
  /** @type {any[]} */
  const parts = [key];
  let text = '';
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    if (Object(part) !== part) {
      const short = typeof part === 'bigint' ? BigInt.asIntN(KEY_REACH, part) : part;
      text += `${typeof part} ${String(short).slice(0, KEY_REACH)},`;
      continue;
    }
    text += `[${part.length ?? part.size},`;
    // Their order is arbitrary.
    if (part instanceof Set || part instanceof Map) continue;
    for (const inner of Symbol.iterator in part ? part : Object.values(part)) {
      if (parts.length > KEY_REACH) break;
      parts.push(inner);
    }
  }
  return text;
}

/**
 * Entries in an order that does not depend on how their dict or set was built, each after the
 * fingerprint of its key.
 * @param {Iterable<unknown[]>} entries
 */
const sorted = (entries) =>
  Array.from(entries, (entry) => /** @type {const} */ ([fingerprint(entry[0]), ...entry])).sort(
    ([x], [y]) => (x < y ? -1 : +(x > y)),
  );

/**
 * A container's kind, then what it holds. A dict keeps its fingerprints, which no tolerance blurs.
 * @param {any} value
 * @returns {unknown[]}
 */
function partsOf(value) {
  if (value instanceof Map) return ['dict', ...sorted(value).flat()];
  if (value instanceof Set)
    return ['set', ...sorted(Array.from(value, (item) => [item])).map(([, item]) => item)];
  if (Array.isArray(value)) return ['list', ...value];
  if (value.dtype !== 'object') return ['object', ...sorted(Object.entries(value)).flat()];
  const { data, shape, order, fields, mask } = /** @type {ObjectArray} */ (value);
  const items = pickItems(data, viewOf({ offset: 0, shape, fortran: order === 'F' }, 1));
  const shown = mask ? items.map((item, i) => (mask[i] ? HIDDEN : item)) : items;
  return ['array', shape.join(), fields?.map(({ name }) => name), ...shown];
}

/**
 * `x - y`, with neither rounded first if both are whole.
 * @type {(x: number | bigint, y: number | bigint) => number}
 */
function gapBetween(x, y) {
  const areWhole = [x, y].every((value) => typeof value === 'bigint' || Number.isInteger(value));
  return areWhole ? Number(BigInt(x) - BigInt(y)) : Number(x) - Number(y);
}

/**
 * Two containers that stand in the same place, and the pairs that hold them.
 * @typedef {{ x: any, y: any, differs: boolean, holders: Pair[] }} Pair
 */

/** Marks a pair, and all that hold it. @param {Pair} pair */
function markDifferent(pair) {
  for (let pending = [pair], next; (next = pending.pop());) {
    if (next.differs) continue;
    next.differs = true;
    for (const holder of next.holders) pending.push(holder);
  }
}

/**
 * @typedef {object} ArrayComparer
 * @property {(values: unknown[], tolerances: Tolerances) => Task<ArrayDiff>} compare
 * @property {(value: unknown) => boolean} [isTensor] whether a value stands for an unread array
 */

/** Tolerances apply to the numbers and arrays inside the values. */
export class ObjectComparer {
  /** As in ArrayDiff, over all that has been compared. */
  maxAbsolute = 0;
  maxRelative = 0;
  #tolerances;
  #arrays;
  /**
   * Pickles share values and have cycles, so each pair is looked into once.
   * @type {Map<unknown, Map<unknown, Pair>>}
   */
  #pairs = new Map();
  /** @type {Pair[]} */
  #pending = [];

  /**
   * @param {Tolerances & { strict?: boolean }} tolerances with `strict`, dtypes must be the same
   * @param {Budget} budget
   * @param {ArrayComparer} arrays
   */
  constructor(tolerances, budget, arrays) {
    this.#tolerances = tolerances;
    this.budget = budget;
    this.#arrays = arrays;
  }

  /** @type {(x: unknown, y: unknown) => Task<boolean>} */
  *matches(x, y) {
    /** @type {Pair} */
    const root = { x, y, differs: false, holders: [] };
    root.differs = !this.#mayMatch(x, y, root);
    for (let pair; (pair = this.#pending.pop()); yield)
      if (!(yield* this.#contentsMayMatch(pair))) markDifferent(pair);
    return !root.differs;
  }

  /** @type {(absolute: number, relative: number) => void} */
  #addDistance(absolute, relative) {
    this.maxAbsolute = Math.max(this.maxAbsolute, absolute);
    this.maxRelative = Math.max(this.maxRelative, relative);
  }

  /** For a match or mismatch that is not a matter of distance. @param {boolean} isMatch */
  #recordExactResult(isMatch) {
    if (!isMatch) this.#addDistance(Infinity, Infinity);
    return isMatch;
  }

  /**
   * As np.isclose, for floats, ints of any size and complex numbers.
   * @type {(x: any, y: any) => boolean}
   */
  #numbersMatch(x, y) {
    if (x === y && typeof x !== 'object') return true;
    const { rtol = 0, atol = 0, equalNan = true } = this.#tolerances;
    const [a, b] = [x, y].map((value) => [value.re ?? value, value.im ?? 0]);
    if (a.some(Number.isNaN) && b.some(Number.isNaN)) return this.#recordExactResult(equalNan);
    if (a[0] === b[0] && a[1] === b[1]) return true;
    const distance = Math.hypot(gapBetween(a[0], b[0]), gapBetween(a[1], b[1]));
    if (!(distance < Infinity)) return this.#recordExactResult(false);
    const size = Math.min(Math.hypot(Number(b[0]), b[1]), Number.MAX_VALUE);
    this.#addDistance(distance, size && distance / size);
    return distance <= atol + rtol * size;
  }

  /**
   * False if two values are known to differ. Otherwise `holder` is marked if they turn out to.
   * @type {(x: unknown, y: unknown, holder: Pair) => boolean}
   */
  #mayMatch(x, y, holder) {
    if (isNumber(x) && isNumber(y)) return this.#numbersMatch(x, y);
    if (!isContainer(x) || !isContainer(y)) return this.#recordExactResult(x === y);
    const partners = this.#pairs.get(x) ?? new Map();
    let pair = partners.get(y);
    this.budget.charge(0, pair ? 2 : VALUES_IN_A_PAIR);
    if (pair) {
      pair.holders.push(holder);
    } else {
      this.#pending.push((pair = { x, y, differs: false, holders: [holder] }));
      this.#pairs.set(x, partners.set(y, pair));
    }
    return !pair.differs;
  }

  /** @type {(pair: Pair) => Task<boolean>} */
  *#contentsMayMatch(pair) {
    const values = [pair.x, pair.y];
    const { compare, isTensor } = this.#arrays;
    const [kind, otherKind] = values.map((value) =>
      value instanceof Uint8Array ? 'bytes' : (isPlainArray(value) || isTensor?.(value)) && 'array',
    );
    if ((kind || otherKind) && kind !== otherKind) return this.#recordExactResult(false);
    if (kind === 'bytes') return this.#recordExactResult((yield* compare(values, {})).equal);
    if (kind === 'array') {
      const { equal, dtypes, maxAbsolute, maxRelative } = yield* compare(values, this.#tolerances);
      this.#addDistance(maxAbsolute, maxRelative);
      return equal && !(this.#tolerances.strict && dtypes[0] !== dtypes[1]);
    }
    const [xs, ys] = values.map(partsOf);
    if (xs.length !== ys.length) return this.#recordExactResult(false);
    // Every part is compared, since a later one may be further apart than the first mismatch.
    return xs.map((part, i) => this.#mayMatch(part, ys[i], pair)).every(Boolean);
  }
}

/**
 * @param {ObjectArray} a
 * @param {ObjectArray} b of the same shape
 * @param {ObjectComparer} comparer
 * @returns {Task<Partial<ArrayDiff>>}
 */
export function* compareObjects(a, b, comparer) {
  /** @type {Partial<ArrayDiff> & { mismatches: number }} */
  const result = { count: a.data.length, mismatches: 0 };
  for (const [rank, x] of a.data.entries()) {
    const y = b.data[rank];
    yield;
    if (yield* comparer.matches(x, y)) continue;
    result.mismatches++;
    result.first ??= { index: unravel(rank, a.shape), a: x, b: y };
  }
  return { ...result, maxAbsolute: comparer.maxAbsolute, maxRelative: comparer.maxRelative };
}
