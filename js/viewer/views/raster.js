// What the heatmap and the sparse pattern share.
/** @import { Context, Range } from '../internal.js' */
import { ticksOf } from '../scales.js';
import { formatCount } from '../text.js';
import { widthOfTicks } from '../ui/figure.js';
import { Zoomable } from './zoomable.js';

/** Cells are square if that gives a plot of about these proportions, and otherwise fill the frame. */
const [MIN_ASPECT, MAX_ASPECT] = [0.6, 5];
/** Keeps each step of drawing short on a large screen. */
const MAX_CELLS = 1.2e6;

/** A plot of two axes as a bitmap of cells. */
export class Raster extends Zoomable {
  hasBar = false;
  /** What was last read. @type {{ canvas: HTMLCanvasElement, x: Range, y: Range } | undefined} */
  bitmap;

  /** @param {Context} context */
  constructor(context) {
    const { x = 0, y = 0 } = context.settings.roles;
    super(context, [x, y]);
    const [width, height] = this.viewport.lengths;
    const isSquare = width / height >= MIN_ASPECT && width / height <= MAX_ASPECT;
    this.aspect = isSquare || context.settings.view === 'image' ? width / height : undefined;
  }

  layout() {
    const left = widthOfTicks(new Map([[0, formatCount(this.viewport.lengths[1])]]));
    this.figure.layout({ left: Math.max(left, 40), hasBar: this.hasBar, aspect: this.aspect });
  }

  /** What is in sight, with room for up to `density` cells to a pixel. @param {number} density */
  window(density) {
    const { size } = this.viewport;
    density = Math.min(density, Math.sqrt(MAX_CELLS / (size[0] * size[1])));
    return size.map((pixels, i) => ({
      ...this.viewport.range(i),
      cells: Math.ceil(pixels * density),
    }));
  }

  /** The left, top, width and height of one of the bitmap's cells. @param {number} cell */
  boxOf(cell) {
    const { viewport } = this;
    const { canvas, x, y } = /** @type {NonNullable<Raster['bitmap']>} */ (this.bitmap);
    const [across, down] = [x, y].map(({ step, pool }, i) => step * pool * viewport.scale(i));
    const left = viewport.pixelOf(0, x.start) + (cell % canvas.width) * across;
    const top = viewport.pixelOf(1, y.start) + Math.floor(cell / canvas.width) * down;
    return [left, top, across, down];
  }

  draw() {
    const { figure, viewport, bitmap } = this;
    if (!bitmap) return;
    const pen = figure.clear();
    const { canvas } = bitmap;
    const [left, top, across, down] = this.boxOf(0);
    pen.imageSmoothingEnabled = Math.max(across, down) * devicePixelRatio < 1;
    pen.drawImage(canvas, left, top, canvas.width * across, canvas.height * down);
    figure.xAxis(this.indexScale(0), `axis ${this.axes[0]}`, true);
    const rows = this.indexScale(1);
    figure.yAxis(rows, `axis ${this.axes[1]}`, ticksOf(rows, viewport.size[1] / 50, true));
  }
}
