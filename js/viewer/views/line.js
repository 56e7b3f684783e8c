// One axis as a line, or a few.
/** @import { Grid } from '../data/grid.js' */
/** @import { Context } from '../internal.js' */
import { isComplex, isWhole } from '../data/kinds.js';
import { readGrids } from '../data/grid.js';
import { isSample } from '../data/sampling.js';
import { SERIES_COLOURS, marksIn, ticksOf } from '../scales.js';
import { describePlan, visible } from '../text.js';
import { widthOfTicks } from '../ui/figure.js';
import { pointsOf, valueScale } from './line-shape.js';
import { Zoomable } from './zoomable.js';

/** Points get a dot if they are at least this many pixels apart. */
const DOT_SPACING = 8;

export class Line extends Zoomable {
  /** @type {Grid | undefined} */
  #grid;
  #left = 48;

  /** @param {Context} context */
  constructor(context) {
    super(context, [context.settings.roles.x ?? 0]);
  }

  layout() {
    const { width, height } = this.figure.layout({ left: this.#left });
    this.viewport.size = [width, height];
  }

  /** @type {Zoomable['load']} */
  async load(task, readsAll) {
    const { dataset, settings, drawn } = this.context;
    const cells = Math.ceil(this.viewport.size[0] * devicePixelRatio);
    const selection = this.selection([{ ...this.viewport.range(0, 1), cells }]);
    for await (const grid of readGrids(dataset, selection, settings, readsAll, task)) {
      const { plan } = (this.#grid = grid);
      this.draw();
      drawn(
        describePlan(plan, (values) => `Each step spans the lowest to the highest of ${values}.`),
        isSample(plan),
      );
    }
  }

  restyle() {
    this.draw();
  }

  draw() {
    const { figure, context } = this;
    const grid = this.#grid;
    if (!grid) return;
    const { info } = context.dataset;
    const { columns, shape } = info;
    const { height } = figure.frame;
    const y = valueScale(grid, context.settings, height);
    const ticks = ticksOf(y, height / 50, isWhole(info));
    this.#left = Math.max(48, widthOfTicks(ticks));
    this.layout();
    const x = this.indexScale(0);

    const pen = figure.clear();
    const isDense = grid.x.pool > 1;
    const hasDots = !isDense && grid.x.step * this.viewport.scale(0) >= DOT_SPACING;
    Object.assign(pen, { lineWidth: 1.5, lineJoin: 'round', lineCap: 'round' });
    pen.fillStyle = '#8882';
    for (const value of ticks.keys()) pen.fillRect(0, Math.round(y(value)), figure.frame.width, 1);

    const points = [];
    for (let series = 0; series < grid.channels; series++) {
      const [path, dots] = [new Path2D(), new Path2D()];
      points.push([...pointsOf(grid, series, x, y)]);
      for (const { left, top, bottom, isJoined } of points[series]) {
        if (Number.isNaN(top)) continue;
        path[isJoined ? 'lineTo' : 'moveTo'](left, bottom);
        path.lineTo(left, top - 0.01);
        if (hasDots) dots.roundRect(left - 2.5, top - 2.5, 5, 5, 2.5);
      }
      pen.strokeStyle = pen.fillStyle = SERIES_COLOURS[series];
      pen.globalAlpha = isDense && grid.channels > 1 ? 0.7 : 1;
      pen.stroke(path);
      pen.fill(dots);
      pen.globalAlpha = 1;
    }

    const marks = marksIn(grid.mean);
    for (const [colour, cells] of marks) {
      pen.fillStyle = colour;
      for (const cell of cells) {
        const { left } = points[0][Math.floor(cell / grid.channels)];
        pen.fillRect(left - 2.5, grid.mean[cell] === Infinity ? 0 : height - 14, 5, 14);
      }
    }

    figure.xAxis(x, shape.length > 1 ? `axis ${this.axes[0]}` : 'index', true);
    figure.yAxis(y, isComplex(info) ? context.settings.part : '', ticks);
    const names = context.settings.roles.channel === 1 ? columns : undefined;
    const colours = grid.channels > 1 ? SERIES_COLOURS.slice(0, grid.channels) : [];
    figure.key(
      colours.map((colour, i) => [visible(names?.[i].slice(0, 12) ?? `${i}`), colour]),
      marks.some(([, cells]) => cells.length),
    );
  }
}
