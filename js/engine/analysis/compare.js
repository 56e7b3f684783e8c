// Compares two operands, element by element.
/** @import { AnyArray, ArrayDiff, Tolerances } from '../../index.js' */
/** @import { Dtype, Task } from '../../internal.js' */
/** @import { Operand } from './operand.js' */
import { isTime, storedForm } from '../../arrays/item-form.js';
import { WINDOW } from '../../base/bytes.js';
import { runSync } from '../../base/run-sync.js';
import { NpyError } from '../../base/errors.js';
import { Job } from '../../base/job.js';
import { DEFAULT_LIMITS } from '../../base/limits.js';
import { countOf, showShape } from '../../base/shape.js';
import { MemoryCursor } from '../../io/cursor.js';
import { areComparable, compareItems } from '../../wasm/compare.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { decodeView } from '../decode.js';
import { unravel } from '../extract.js';
import { bytesLayout } from '../plain-member.js';
import { pick, visiblePlaces } from '../values/arrange.js';
import { listOf } from '../values/lists.js';
import { stringsOf } from '../values/strings.js';
import { ObjectComparer, compareObjects } from './objects.js';
import { ItemReader, inputOperand } from './operand.js';

/** Runs a task on behalf of one side, so that a failure names the right file. @typedef {<T>(side: number, task: Task<T>) => Task<T>} OnSide */

/** No threshold may pass a mismatch that has no finite distance, such as NaN against a number. */
const UNBOUNDED = { maxAbsolute: Infinity, maxRelative: Infinity };

const NO_VALUE_LIMIT = { ...DEFAULT_LIMITS, values: Infinity };

/** @type {OnSide} */
const directly = (_, task) => task;

/**
 * The value of a 0-d array, or its text if it is a time.
 * @type {(array: AnyArray, job: Job) => Task<unknown>}
 */
function* valueIn(array, job) {
  const isText = array.dtype !== 'record' && isTime(dtypeNamed(array.dtype));
  return isText ? (yield* stringsOf(array, job))[0] : yield* listOf(array, job);
}

/**
 * An item as a JS value, or as its bytes if JS has none for it.
 * @param {Dtype} dtype
 * @param {Uint8Array} item
 */
function valueOf(dtype, item) {
  const job = new Job('diff');
  const rounded = dtype.kind === 'complex' ? 'complex128' : 'float64';
  const options = { dtype: dtype.Bits ? undefined : rounded };
  const view = { offset: 0, shape: [], strides: [] };
  function* task() {
    return yield* valueIn(
      yield* decodeView(new MemoryCursor(item), view, storedForm(dtype), job, options),
      job,
    );
  }
  try {
    return runSync(task(), job);
  } catch (error) {
    if (error instanceof NpyError) return item;
    throw error;
  }
}

/**
 * Items that are narrower than a byte are compared a byte at a time.
 * @param {Operand} operand
 * @returns {Operand}
 */
function asBytes(operand) {
  const { dtype, shape } = bytesLayout(countOf(operand.shape) * operand.dtype.itemSize);
  return {
    ...operand,
    dtype,
    shape,
    *open(job) {
      const opened = yield* operand.open(job);
      if (job.options.slice !== undefined)
        throw new NpyError('unsupported', `${operand.dtype.name} cannot be sliced`);
      return { ...opened, view: { ...opened.view, shape, strides: [1] }, from: storedForm(dtype) };
    },
  };
}

/**
 * @param {Operand[]} operands of one shape, and comparable
 * @param {Tolerances} tolerances
 * @param {OnSide} onSide
 * @returns {Task<Partial<ArrayDiff>>}
 */
function* compareStreams(operands, tolerances, onSide) {
  const [{ shape }] = operands;
  const { fortran } = operands.find(({ sequential }) => sequential) ?? operands[0];
  const readers = operands.map((operand) => new ItemReader({ ...operand, fortran }));
  const sizes = operands.map(({ dtype }) => dtype.itemSize);
  const total = countOf(shape);
  const result = { count: total, mismatches: 0, maxAbsolute: 0, maxRelative: 0 };
  /** @type {{ rank: number, items: Uint8Array[] } | undefined} */
  let first, largest;
  let isUnbounded = false;

  for (let start = 0, count; start < total && Math.max(...sizes); start += count) {
    count = Math.min(total - start, Math.ceil(WINDOW / Math.max(...sizes)));
    for (const [side, reader] of readers.entries())
      if (sizes[side]) count = Math.min(count, (yield* onSide(side, reader.fill())) / sizes[side]);
    const length = count;
    const runs = readers.map((reader, side) => ({
      dtype: reader.dtype,
      items: reader.take(length * sizes[side]),
    }));
    const found = compareItems(runs, start, count, fortran ? shape : [], tolerances);
    /** @param {{ at: number, rank: number }} place */
    const keep = ({ at, rank }) => ({
      rank,
      items: runs.map(({ items }, side) => items.slice(at * sizes[side], (at + 1) * sizes[side])),
    });
    if (found.mismatches && (!first || found.first.rank < first.rank)) first = keep(found.first);
    const isTie = found.maxAbsolute === result.maxAbsolute;
    if (
      isTie ? largest && found.largest.rank < largest.rank : found.maxAbsolute > result.maxAbsolute
    )
      largest = keep(found.largest);
    isUnbounded ||= found.isUnbounded;
    result.mismatches += found.mismatches;
    result.maxAbsolute = Math.max(result.maxAbsolute, found.maxAbsolute);
    result.maxRelative = Math.max(result.maxRelative, found.maxRelative);
  }
  for (const [side, reader] of readers.entries()) yield* onSide(side, reader.fill());

  /** @param {{ rank: number, items: Uint8Array[] }} place */
  const pairAt = ({ rank, items }) => {
    const [a, b] = items.map((item, side) => valueOf(operands[side].dtype, item));
    return { index: unravel(rank, shape), a, b };
  };
  return {
    ...result,
    ...(isUnbounded && UNBOUNDED),
    ...(first && { first: pairAt(first) }),
    ...(largest && { largest: pairAt(largest) }),
  };
}

/**
 * An operand's elements as a row-major array.
 * @type {(operand: Operand) => Task<AnyArray>}
 */
function* readWhole(operand) {
  const { objects, dtype, job } = operand;
  if (objects) return objects;
  const { cursor, view, from, finish } = yield* operand.open(job);
  const array = yield* decodeView(cursor, view, from, job, {
    ...job.options,
    dtype: dtype.fields ? undefined : dtype.name,
  });
  if (finish) yield* finish();
  return array;
}

/**
 * An element that both masks hide is left out, and one that only one hides is a mismatch.
 * @type {typeof compareStreams}
 */
function* compareMasked(operands, tolerances, onSide) {
  const [{ shape, job }] = operands;
  const masks = operands.map(({ mask }) => mask ?? new Uint8Array(countOf(shape)));
  const arrays = [];
  for (const [side, operand] of operands.entries())
    arrays.push(yield* onSide(side, readWhole(operand)));
  const places = visiblePlaces(...masks);
  const found = yield* compareInputs(pick(arrays[0], places), pick(arrays[1], places), tolerances);

  const { maxAbsolute, maxRelative } = found;
  let { first, mismatches } = found;
  let firstPlace = first ? places[first.index[0]] : Infinity;
  for (let place = 0; place < masks[0].length; place++) {
    if (!masks[0][place] === !masks[1][place]) continue;
    mismatches++;
    if (place > firstPlace) continue;
    const shown = masks[0][place] ? 1 : 0;
    const value = yield* valueIn({ ...pick(arrays[shown], [place]), shape: [], strides: [] }, job);
    first = { index: [], a: shown ? null : value, b: shown ? value : null };
    firstPlace = place;
  }
  const { largest } = found;
  return {
    count: found.count + mismatches - found.mismatches,
    mismatches,
    ...(mismatches > found.mismatches ? UNBOUNDED : { maxAbsolute, maxRelative }),
    ...(first && { first: { ...first, index: unravel(firstPlace, shape) } }),
    ...(largest && { largest: { ...largest, index: unravel(places[largest.index[0]], shape) } }),
  };
}

/**
 * @param {Operand[]} operands
 * @param {Tolerances} tolerances
 * @param {OnSide} [onSide]
 * @returns {Task<ArrayDiff>}
 */
export function* compare(operands, tolerances, onSide = directly) {
  const [a, b] = operands;
  /** @type {ArrayDiff} */
  const result = {
    equal: false,
    shapes: [a.shape.slice(), b.shape.slice()],
    dtypes: [a.dtype.name, b.dtype.name],
    count: 0,
    mismatches: 0,
    maxAbsolute: 0,
    maxRelative: 0,
  };
  if (showShape(a.shape) !== showShape(b.shape))
    return { ...result, ...UNBOUNDED, incomparable: 'shape' };
  if (!areComparable(a.dtype, b.dtype)) return { ...result, ...UNBOUNDED, incomparable: 'dtype' };
  const isPacked = !Number.isInteger(a.dtype.itemSize);
  let found;
  if (a.mask || b.mask) found = yield* compareMasked(operands, tolerances, onSide);
  else if (a.objects && b.objects) {
    const comparer = new ObjectComparer(tolerances, a.job.budget, {
      compare: ([x, y], arrayTolerances) => compareInputs(x, y, arrayTolerances),
    });
    found = yield* compareObjects(a.objects, b.objects, comparer);
  } else
    found = yield* compareStreams(isPacked ? operands.map(asBytes) : operands, tolerances, onSide);
  // The distance between bytes is not that between the items in them.
  if (isPacked && found.mismatches) Object.assign(found, UNBOUNDED);
  return { ...result, ...found, equal: !found.mismatches };
}

/** @type {(a: unknown, b: unknown, tolerances: Tolerances) => Task<ArrayDiff>} */
export function* compareInputs(a, b, tolerances) {
  const job = new Job('diff');
  // The values are in memory already, and `diff` has no option to raise a limit.
  job.limits = NO_VALUE_LIMIT;
  return yield* compare([yield* inputOperand(a, job), yield* inputOperand(b, job)], tolerances);
}
