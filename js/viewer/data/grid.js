// Reduces the values in sight to the cells of a plot.
/** @import { Dataset, Range, Selection, Settings, Task } from '../internal.js' */
import { poolCells } from '../wasm.js';
import { BUDGETS, fit, isSample, stages } from './sampling.js';
import { scan } from './scan.js';
import { cellsOf, lengthOf, product, range, sliceOf } from './selection.js';

const ORDER = /** @type {const} */ (['batch', 'y', 'x', 'channel']);

/** @typedef {Awaited<ReturnType<typeof readGrid>>} Grid */

/**
 * Reduces a plan to cells, in the order image, row, column, channel. A line also gets the lowest
 * and highest value of each cell.
 * @param {Dataset} dataset
 * @param {Selection} plan
 * @param {Settings} settings
 * @param {Task} task
 */
export async function readGrid(dataset, plan, settings, task) {
  const { roles } = settings;
  const axes = ORDER.map((role) => roles[role]);
  /** @param {Selection} selection */
  const rangesIn = (selection) =>
    axes.map((axis) => (axis === undefined ? range(0, 1) : /** @type {Range} */ (selection[axis])));
  const ranges = rangesIn(plan);
  const [images, height, width, channels] = ranges.map(cellsOf);
  const size = images * height * width * channels;
  const envelope = roles.y === undefined ? size : 0;
  const planes = {
    mean: new Float64Array(size),
    low: new Float64Array(envelope),
    high: new Float64Array(envelope),
  };
  const kept = /** @type {(keyof typeof planes)[]} */ (envelope ? Object.keys(planes) : ['mean']);

  for await (const { tile, values } of scan(dataset, plan, settings, task)) {
    const parts = rangesIn(tile);
    const cells = poolCells(
      values,
      parts.map((item, i) => ({
        count: lengthOf(item),
        stride: product(tile.slice((axes[i] ?? 0) + 1).map(lengthOf)),
        pool: item.pool,
      })),
    );
    const [image, top, left] = parts.map(
      ({ start, step, pool }, i) => (start - ranges[i].start) / (step * pool),
    );
    const [tileImages, rows, columns] = parts.map(cellsOf);
    const run = columns * channels;
    for (let line = 0; line < tileImages * rows; line++) {
      const row = (image + Math.floor(line / rows)) * height + top + (line % rows);
      for (const key of kept)
        planes[key].set(
          cells[key].subarray(line * run, (line + 1) * run),
          (row * width + left) * channels,
        );
    }
  }
  return { ...planes, plan, images, height, width, channels, y: ranges[1], x: ranges[2] };
}

/** How many grids of an array are remembered. */
const MAX_REMEMBERED = 4;

/** Grids that have every value where the next look would take a sample. @type {WeakMap<Dataset, [key: string, grid: Grid][]>} */
const remembered = new WeakMap();

/**
 * Ever finer grids of a selection. Each is read when the one before has been drawn.
 * @param {Dataset} dataset
 * @param {Selection} selection
 * @param {Settings} settings
 * @param {boolean} readsAll
 * @param {Task} task
 * @returns {AsyncGenerator<Grid>}
 */
export async function* readGrids(dataset, selection, settings, readsAll, task) {
  const key = `${sliceOf(selection)} ${ORDER.map((role) => settings.roles[role])} ${settings.part}`;
  const isCostly = !dataset.isInMemory && isSample(fit(dataset.info, selection, BUDGETS.normal));
  const earlier = remembered.get(dataset) ?? [];
  const known = isCostly && earlier.find(([other]) => other === key);
  if (known) return yield known[1];
  for (const plan of stages(dataset, selection, readsAll)) {
    const grid = await readGrid(dataset, plan, settings, task);
    if (isCostly && !isSample(plan))
      remembered.set(dataset, [[key, grid], ...earlier.slice(0, MAX_REMEMBERED - 1)]);
    yield grid;
  }
}
