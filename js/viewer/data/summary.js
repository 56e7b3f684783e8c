// The bars and figures of the histogram view.
/** @import { Dataset, Settings, Task } from '../internal.js' */
/** @import { Piece } from './scan.js' */
import { addToBins, everyNth, findExtent } from '../wasm.js';
import { TRIM, scaleFor } from '../scales.js';
import { MAX_KEPT } from './dataset.js';
import { isWhole } from './kinds.js';
import { pause } from './pause.js';
import { runs } from './sampling.js';
import { knownSurvey, pieceOf, readTiles, scan, surveyOf } from './scan.js';
import { everything, sizeOf } from './selection.js';
import { Survey } from './survey.js';

/** @typedef {Awaited<ReturnType<typeof summarise>>} Summary */
/** Values that can be gone through again and again. @typedef {(task: Task) => AsyncIterable<Piece>} Pass */

const BINS = 80;
/** Whole numbers get a bar each, if they span no more than this. */
const MAX_BARS = 256;
/** Trimming ranks at most this many of the values. */
const MAX_RANKED = 1 << 18;

/** @type {(a: number, b: number) => number} */
const gcd = (a, b) => (b ? gcd(b, a % b) : a);

/** Evenly spaced values out of `total`, which arrive in pieces. */
class Ranked {
  #values;
  #count = 0;
  #step;
  /** Where the next one is, in the next piece. */
  #next = 0;

  /** @param {number} total */
  constructor(total) {
    this.#step = Math.ceil(total / MAX_RANKED);
    // A step that shared a factor with an axis would miss whole columns.
    while (gcd(total, this.#step) > 1) this.#step++;
    this.#values = new Float64Array(Math.ceil(total / this.#step));
  }

  /** @param {Float64Array} piece */
  add(piece) {
    const taken = everyNth(piece.subarray(this.#next), this.#step);
    this.#values.set(taken, this.#count);
    this.#count += taken.length;
    this.#next += taken.length * this.#step - piece.length;
  }

  /** Its range without the outliers, if it has any finite value. */
  trimmed() {
    const { trimmedMin, trimmedMax } = findExtent(this.#values, TRIM);
    return trimmedMin <= trimmedMax ? [trimmedMin, trimmedMax] : undefined;
  }
}

/**
 * Fetches a sample once, for all the passes.
 * @type {(dataset: Dataset, budget: number, settings: Settings, task: Task) => Promise<{ survey: Survey, total: number, pass: Pass }>}
 */
async function readSample(dataset, budget, { part }, task) {
  const tiles = runs(dataset.info, Math.min(budget, 2 * MAX_KEPT));
  const total = tiles.reduce((sum, tile) => sum + sizeOf(tile), 0);
  const survey = new Survey(dataset.info.shape);
  /** @type {Parameters<typeof pieceOf>[]} */
  const held = [];
  for await (const { tile, array } of readTiles(dataset, tiles.values(), total, task)) {
    survey.add(pieceOf(tile, array, part));
    held.push([tile, array, part]);
  }
  async function* pass() {
    for (const read of held) yield (await pause(task), pieceOf(...read));
  }
  return { survey, total, pass };
}

/**
 * Takes a pass for the range, unless that is known, and one for the counts. The first and last
 * count are of the values outside `edges`, which trimming leaves.
 * @param {Dataset} dataset
 * @param {Settings} settings
 * @param {Task} task
 * @param {number} [budget] what a sample may cost. Without it, every value counts.
 */
export async function summarise(dataset, settings, task, budget) {
  const { info } = dataset;
  const sampled = budget ? await readSample(dataset, budget, settings, task) : undefined;
  /** @type {Pass} */
  const pass = sampled?.pass ?? ((part) => scan(dataset, everything(info.shape), settings, part));
  /** @type {(half: number) => Task} */
  const halfOf = (half) => ({
    ...task,
    onProgress: ({ done, total, name }) =>
      task.onProgress?.({ done: half * total + done, total: 2 * total, name }),
  });
  const isOnePass = !settings.trim && knownSurvey(dataset, settings.part);
  const ranked = settings.trim ? new Ranked(sampled?.total ?? info.size) : undefined;
  if (ranked) for await (const { values } of pass(halfOf(0))) ranked.add(values);
  const { figures, hidden } =
    sampled?.survey ?? (await surveyOf(dataset, settings.part, halfOf(0)));
  let [low, high] = ranked?.trimmed() ?? [figures.min, figures.max].map(Number);

  let bins = BINS;
  const areWhole = isWhole(info) && Math.max(-low, high) < 2 ** 50;
  if (areWhole) {
    // Bars of equal whole width, so that none holds more of the integers than its neighbour.
    const span = high - low + 1;
    const width = span <= MAX_BARS ? 1 : Math.ceil(span / BINS);
    bins = Math.ceil(span / width);
    [low, high] = [low - 0.5, low - 0.5 + bins * width];
  }
  const scale = scaleFor(low, high).range([0, bins]);
  const edges = Float64Array.from({ length: bins + 1 }, (_, bin) => scale.invert(bin));
  // As in NumPy, the last bin includes its upper edge.
  const top = Math.max(high, edges[bins]);
  const bounds = edges.with(bins, top + Math.max(Math.abs(top) * Number.EPSILON, Number.MIN_VALUE));
  bounds[0] = Math.min(low, edges[0]);
  const counts = new Float64Array(bins + 2);
  for await (const { values } of pass(isOnePass ? task : halfOf(1)))
    addToBins(values, bounds, counts);
  return { figures, hidden, edges, counts, isWhole: areWhole, sampleSize: sampled?.total };
}
