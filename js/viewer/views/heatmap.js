// Two axes as a heatmap, or as a picture.
/** @import { Grid } from '../data/grid.js' */
/** @import { Context, Task } from '../internal.js' */
/** @import { Colouring } from '../scales.js' */
/** @import { Marks } from './marks.js' */
import { hasOneChannel } from '../choices.js';
import { isWhole } from '../data/kinds.js';
import { readGrids } from '../data/grid.js';
import { isSample } from '../data/sampling.js';
import { colouringOf, paint } from '../scales.js';
import { describePlan } from '../text.js';
import { canvasOf, penOf } from '../ui/dom.js';
import { drawMarks, findCells } from './marks.js';
import { Raster } from './raster.js';

export class Heatmap extends Raster {
  /** @type {Grid | undefined} */
  #grid;
  /** @type {Colouring | undefined} */
  #colouring;
  /** @type {Marks} */
  #marks = [];

  /** @param {Context} context */
  constructor(context) {
    super(context);
    this.hasBar = hasOneChannel(context.dataset.info.shape, context.settings.roles);
  }

  /** @type {Raster['load']} */
  async load(task, readsAll) {
    const { dataset, settings } = this.context;
    this.#grid = undefined;
    // Square cells can be smoothed as they shrink, so finer ones are of use.
    const selection = this.selection(this.window(devicePixelRatio * (this.aspect ? 2 : 1)));
    let grid;
    for await (grid of readGrids(dataset, selection, settings, readsAll, task))
      await this.#show(grid, task);
    this.#grid = grid;
  }

  restyle() {
    const grid = this.#grid;
    if (grid) this.context.activity.run((task) => this.#show(grid, task));
    else this.refresh();
  }

  /** @type {(grid: Grid, task: Task) => Promise<void>} */
  async #show(grid, task) {
    const { dataset, settings, drawn } = this.context;
    const colouring = colouringOf(grid, dataset.info, settings);
    const canvas = canvasOf(await paint(grid, colouring, task), grid.width);
    this.bitmap = { canvas, x: grid.x, y: grid.y };
    this.#colouring = colouring;
    this.#marks = colouring.hasNonFinite ? findCells(grid) : [];
    this.draw();
    drawn(
      describePlan(grid.plan, (values) => `Each cell is the mean of ${values}.`),
      isSample(grid.plan),
    );
  }

  draw() {
    super.draw();
    if (!this.#colouring) return;
    drawMarks(penOf(this.figure.canvas), this.#marks, (cell) => this.boxOf(cell));
    if (this.hasBar) this.figure.colourBar(this.#colouring, isWhole(this.context.dataset.info));
    this.figure.key([], this.#colouring.hasNonFinite, this.#colouring.caption);
  }
}
