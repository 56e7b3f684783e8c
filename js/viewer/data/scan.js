// Reads a selection in pieces, as real numbers.
/** @import { NdArray, TaskOptions } from '../../index.js' */
/** @import { Dataset, Selection, Settings } from '../internal.js' */
/** @import { Part } from '../wasm.js' */
import { astype, kindOf } from '../../index.js';
import { complexPart, hideValues } from '../wasm.js';
import { readValues } from './dataset.js';
import { asDoubles, isComplex } from './kinds.js';
import { pause } from './pause.js';
import { costOf, tiles } from './sampling.js';
import { everything, sizeOf } from './selection.js';
import { Survey } from './survey.js';

/**
 * `values` has masked ones hidden, as src/plot/plot.h says. `exact` is the same before any int64
 * was rounded, and has them in place.
 * @typedef {{ tile: Selection, values: Float64Array, exact: NdArray, mask?: Uint8Array }} Piece
 */

/** How many reads are under way at once, which hides a server's latency. */
const READS_AHEAD = 4;

/** @type {(tile: Selection, array: NdArray, part: Part) => Piece} */
export function pieceOf(tile, { mask, ...exact }, part) {
  const type = { kind: kindOf(exact.dtype) };
  let values = /** @type {Float64Array<ArrayBuffer>} */ (astype(exact, asDoubles(type)).data);
  if (isComplex(type)) {
    values = complexPart(values, part);
    exact = { ...exact, data: values, dtype: 'float64' };
  }
  return { tile, values: mask ? hideValues(values, mask) : values, exact, mask };
}

/**
 * @param {Dataset} dataset
 * @param {Iterator<Selection>} unread
 * @param {number} total how many values they hold
 * @param {TaskOptions} task
 */
export async function* readTiles(dataset, unread, total, task) {
  /** @type {{ tile: Selection, read: Promise<NdArray> }[]} */
  const ahead = [];
  for (let done = 0; ;) {
    for (let next; ahead.length < READS_AHEAD && !(next = unread.next()).done;) {
      // Until the first tile arrives, its own progress is all there is to report.
      const onProgress = done || ahead.length ? undefined : task.onProgress;
      const read = readValues(dataset, next.value, { ...task, onProgress });
      read.catch(() => {});
      ahead.push({ tile: next.value, read });
    }
    const first = ahead.shift();
    if (!first) return;
    const array = await first.read;
    await pause(task, (done += sizeOf(first.tile)), total);
    yield { tile: first.tile, array };
  }
}

/** @type {WeakMap<Dataset, Partial<Record<Part, Survey>>>} */
const surveys = new WeakMap();

/** What a pass over every value found, if there has been one. @type {(dataset: Dataset, part: Part) => Survey | undefined} */
export const knownSurvey = (dataset, part) => surveys.get(dataset)?.[part];

/**
 * Reads a plan tile by tile. One that fetches most of the array leaves it in memory if it fits,
 * and one that has every value leaves a survey.
 * @param {Dataset} dataset
 * @param {Selection} plan
 * @param {Pick<Settings, 'part' | 'roles'>} settings
 * @param {TaskOptions} task
 * @returns {AsyncGenerator<Piece>}
 */
export async function* scan(dataset, plan, { part, roles }, task) {
  const { info } = dataset;
  const total = sizeOf(plan);
  if (2 * costOf(info, plan) > costOf(info, everything(info.shape))) await dataset.keep?.(task);
  const survey = total === info.size && !knownSurvey(dataset, part) && new Survey(info.shape);
  const unread = tiles(info, plan, roles.channel);
  for await (const { tile, array } of readTiles(dataset, unread, total, task)) {
    const piece = pieceOf(tile, array, part);
    if (survey) survey.add(piece);
    yield piece;
  }
  if (survey) surveys.set(dataset, { ...surveys.get(dataset), [part]: survey });
}

/** @type {(dataset: Dataset, part: Part, task: TaskOptions) => Promise<Survey>} */
export async function surveyOf(dataset, part, task) {
  const pieces = scan(dataset, everything(dataset.info.shape), { part, roles: {} }, task);
  for (let survey; ; await pieces.next()) if ((survey = knownSurvey(dataset, part))) return survey;
}
