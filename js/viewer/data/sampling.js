// Decides how much of a selection to read, and in what pieces. Costs are in bytes, or their worth.
/** @import { Dataset, Info, Range, Selection } from '../internal.js' */
import { cellsOf, indexIn, isRange, lengthOf, range, sizeOf, storedAxes } from './selection.js';

/** Readers go through gaps up to this size, and make a new request after a larger one. */
const GAP = 64 << 10;
const REQUEST_COST = 192 << 10;

/** For the first picture of a large array, for the picture proper, and for a fast source. */
export const BUDGETS = { preview: 5 << 20, normal: 64 << 20, generous: 256 << 20 };
const TILE = { cost: 2 << 20, values: 1 << 18 };
/** The length of each run in a sample that is made of runs. */
const RUN_BYTES = 128 << 10;
/** A sample keeps at least this many positions on an axis. */
const MIN_SAMPLES = 8;

/**
 * @param {Info} info
 * @param {Selection} selection
 */
export function costOf(info, selection) {
  let [requests, span] = [1, info.itemSize];
  for (const { axis, stride } of storedAxes(info)) {
    const item = selection[axis];
    if (!isRange(item)) continue;
    const jump = stride * item.step;
    if (requests === 1 && jump - span <= GAP) span += (lengthOf(item) - 1) * jump;
    else requests *= lengthOf(item);
  }
  return requests * (span + REQUEST_COST);
}

/** @type {(item: number | Range, step: number) => number | Range} */
function withStep(item, step) {
  if (!isRange(item) || !item.cells) return item;
  return { ...item, step, pool: Math.ceil(lengthOf({ ...item, step }) / item.cells) || 1 };
}

/**
 * Sets the steps so that the selection costs about `budget` at most, and the pools to fit the cells.
 * @param {Info} info
 * @param {Selection} selection
 * @param {number} budget
 */
export function fit(info, selection, budget) {
  const whole = selection.map((item) => withStep(item, 1));
  let [plan, best] = [whole, whole];
  for (let cost; (cost = costOf(info, plan)) > budget;) {
    const thinned = plan
      .map((item, axis) => {
        if (!isRange(item) || !item.cells || lengthOf(item) <= MIN_SAMPLES) return undefined;
        const next = plan.with(axis, withStep(item, Math.ceil(item.step * 1.25)));
        const saves = costOf(info, next) < 0.9 * cost;
        return { next, saves, length: lengthOf(item) };
      })
      .filter((choice) => choice !== undefined)
      .sort((a, b) => +b.saves - +a.saves || b.length - a.length);
    if (!thinned.length) break;
    plan = thinned[0].next;
    // Wider gaps can cost more, in requests, than they save.
    if (costOf(info, plan) <= Math.max(budget, 0.9 * costOf(info, best))) best = plan;
  }
  // Values that would be fetched anyway are used, and so is the whole if it costs little more.
  for (const axis of whole.keys()) {
    const finer = best.with(axis, whole[axis]);
    if (costOf(info, finer) <= Math.max(budget, 1.1 * costOf(info, best))) best = finer;
  }
  return 2 * costOf(info, best) > costOf(info, whole) ? whole : best;
}

/** @param {Selection} plan */
export const isSample = (plan) => plan.some((item) => isRange(item) && item.step > 1);

/** @type {WeakSet<Info>} */
const seen = new WeakSet();

/**
 * Ever finer plans. Each is asked for when the one before has been drawn.
 * @param {Dataset} dataset
 * @param {Selection} selection
 * @param {boolean} [readsAll]
 * @returns {Generator<Selection>}
 */
export function* stages({ info, isInMemory }, selection, readsAll) {
  const normal = fit(info, selection, readsAll || isInMemory ? Infinity : BUDGETS.normal);
  // Once an array is on show, a preview of what will soon be exact would only flicker.
  if (isSample(normal) || !seen.has(info)) {
    const preview = fit(info, selection, BUDGETS.preview);
    if (3 * costOf(info, preview) < costOf(info, normal)) yield preview;
  }
  seen.add(info);
  const start = performance.now();
  yield normal;
  if (!isSample(normal) || performance.now() - start >= 1000) return;
  yield fit(info, selection, BUDGETS.generous);
}

/**
 * Cuts a plan into pieces of whole cells, in the order of the file.
 * @param {Info} info
 * @param {Selection} plan
 * @param {number} [unsplit] an axis to keep in one piece
 * @returns {Generator<Selection>}
 */
export function* tiles(info, plan, unsplit) {
  const outermost = storedAxes(info).findLast(({ axis }) => {
    const item = plan[axis];
    return isRange(item) && axis !== unsplit && cellsOf(item) > 1;
  });
  const isSmall = costOf(info, plan) <= TILE.cost && sizeOf(plan) <= TILE.values;
  if (!outermost || isSmall) return yield plan;
  const item = /** @type {Range} */ (plan[outermost.axis]);
  const middle = item.start + Math.floor(cellsOf(item) / 2) * item.pool * item.step;
  yield* tiles(info, plan.with(outermost.axis, { ...item, stop: middle }), unsplit);
  yield* tiles(info, plan.with(outermost.axis, { ...item, start: middle }), unsplit);
}

/**
 * Evenly spaced runs of the stored values, which cost about `budget` in all. Where position does
 * not matter, they make a far larger sample than steps do.
 * @type {(info: Info, budget: number) => Selection[]}
 */
export function runs(info, budget) {
  const { shape } = info;
  const axes = storedAxes(info);
  const split = Math.max(
    0,
    axes.findLastIndex(({ stride }) => stride <= RUN_BYTES),
  );
  const length = Math.ceil(RUN_BYTES / axes[split].stride);
  const outer = axes.slice(split).reverse();
  const starts = outer.map(({ axis }, i) =>
    range(0, shape[axis], { step: i === outer.length - 1 ? length : 1 }),
  );
  const count = Math.min(sizeOf(starts), Math.ceil(budget / (RUN_BYTES + REQUEST_COST)));
  return Array.from({ length: count }, (_, run) => {
    const index = indexIn(starts, Math.floor(((run + 0.5) / count) * sizeOf(starts)));
    return shape.map((size, axis) => {
      const at = index[outer.findIndex((item) => item.axis === axis)];
      if (at === undefined) return range(0, size);
      return axis === axes[split].axis ? range(at, Math.min(at + length, size)) : at;
    });
  });
}
