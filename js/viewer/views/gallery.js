// A batch of images as a grid of thumbnails.
/** @import { Context, Task } from '../internal.js' */
import { hasOneChannel } from '../choices.js';
import { isWhole } from '../data/kinds.js';
import { readGrid, readGrids } from '../data/grid.js';
import { BUDGETS, costOf, fit, isSample } from '../data/sampling.js';
import { lengthOf, planeOf, range } from '../data/selection.js';
import { colouringOf, paint } from '../scales.js';
import { describePlan, formatCount } from '../text.js';
import { ARROWS, button, canvasOf, clamp, onKeys } from '../ui/dom.js';
import { Figure } from '../ui/figure.js';
import { drawMarks, findCells } from './marks.js';
import { prober } from './probe.js';

/** In pixels: the least length of a thumbnail, the gap beside it, and the caption under it. */
const [MIN_SIDE, GAP, CAPTION] = [60, 8, 20];

/**
 * The largest thumbnails that fit all the images, or else a page of the smallest.
 * @param {{ width: number, height: number }} frame
 * @param {number} count
 * @param {number} aspect
 */
export function arrange(frame, count, aspect) {
  for (let side = Math.max(frame.width, frame.height); ; side--) {
    const [width, height] = [Math.min(1, aspect), Math.min(1, 1 / aspect)].map((share) =>
      Math.ceil(side * share),
    );
    const columns = Math.floor((frame.width + GAP) / (width + GAP));
    const rows = Math.floor(frame.height / (height + CAPTION));
    if (columns * rows < count && side > MIN_SIDE) continue;
    const across = columns || 1;
    /** Left, top, width and height. @param {number} i */
    const boxOf = (i) => [
      (i % across) * (width + GAP),
      Math.floor(i / across) * (height + CAPTION),
      width,
      height,
    ];
    return { width, height, columns: across, page: across * (rows || 1), boxOf };
  }
}

/** A page of a batch of images, from the one that the batch's slider is at. */
export class Gallery {
  #figure = new Figure();
  element = this.#figure.element;
  buttons = [
    button('‹', () => this.#turn(-1), 'Previous page'),
    button('›', () => this.#turn(1), 'Next page'),
  ];
  #context;
  #axes;
  #layout = arrange({ width: 1, height: 1 }, 1, 1);
  /** The thumbnail that keys act on. */
  #cursor = 0;
  #probe;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const { batch = 0, y = 0, x = 0 } = context.settings.roles;
    this.#axes = { batch, y, x };
    this.element.ariaDescription = 'Arrow keys choose an image, and Enter opens it.';
    onKeys(this.element, ({ key }) => this.#onKey(key));
    const probe = (this.#probe = prober(context));
    const { canvas } = this.#figure;
    canvas.onpointermove = (event) => probe(this.#indexAt(event));
    canvas.onpointerleave = () => probe(undefined);
    canvas.onclick = (event) => {
      const at = this.#indexAt(event);
      if (at) this.#open(Number(at[batch]));
    };
  }

  get #page() {
    const { dataset, settings } = this.#context;
    const first = settings.index[this.#axes.batch];
    return range(first, Math.min(first + this.#layout.page, dataset.info.shape[this.#axes.batch]));
  }

  selection() {
    const { dataset, settings } = this.#context;
    return planeOf(dataset.info.shape, settings).with(this.#axes.batch, this.#page);
  }

  refresh(readsAll = false) {
    const { dataset, settings, activity, drawn } = this.#context;
    const { info } = dataset;
    const { shape } = info;
    const { batch, y, x } = this.#axes;
    const figure = this.#figure;
    const hasBar = hasOneChannel(shape, settings.roles);
    const frame = figure.layout({ bottom: 4, hasBar, right: hasBar ? undefined : 16 });
    const { width, height, boxOf } = (this.#layout = arrange(
      frame,
      shape[batch],
      shape[x] / shape[y],
    ));
    const page = this.#page;
    /** @type {(axis: number, pixels: number) => ReturnType<typeof range>} */
    const side = (axis, pixels) => range(0, shape[axis], { cells: Math.ceil(pixels * 1.5) });
    const selection = this.selection().with(y, side(y, height)).with(x, side(x, width));

    /** A page of large images starts with a few of them. @param {Task} task */
    async function* grids(task) {
      const share = BUDGETS.preview / costOf(dataset.info, selection);
      const few = range(page.start, page.start + Math.ceil(share * lengthOf(page)));
      if (share < 1 / 3 && !dataset.isInMemory) {
        const plan = fit(info, selection.with(batch, few), BUDGETS.preview);
        yield readGrid(dataset, plan, settings, task);
      }
      yield* readGrids(dataset, selection, settings, readsAll, task);
    }

    activity.run(async (task) => {
      for await (const grid of grids(task)) {
        const colouring = colouringOf(grid, info, settings);
        const strip = canvasOf(await paint(grid, colouring, task), grid.width);
        const pen = figure.clear();
        figure.canvas.classList.add('thumbnails');
        figure.outline();
        pen.imageSmoothingEnabled = grid.width > width * devicePixelRatio;
        for (let i = 0; i < grid.images; i++) {
          const [left, top] = boxOf(i);
          pen.drawImage(
            strip,
            0,
            i * grid.height,
            grid.width,
            grid.height,
            left,
            top,
            width,
            height,
          );
          figure.label(formatCount(page.start + i), left + width / 2, top + height + 13);
        }
        drawMarks(pen, colouring.hasNonFinite ? findCells(grid) : [], (cell) => {
          const line = Math.floor(cell / grid.width);
          const [left, top] = boxOf(Math.floor(line / grid.height));
          const [across, down] = [width / grid.width, height / grid.height];
          return [
            left + (cell % grid.width) * across,
            top + (line % grid.height) * down,
            across,
            down,
          ];
        });
        if (hasBar) figure.colourBar(colouring, isWhole(info));
        figure.key([], colouring.hasNonFinite, colouring.caption);
        drawn(describePlan(grid.plan), isSample(grid.plan));
      }
    });
  }

  /** @param {MouseEvent} event */
  #indexAt(event) {
    const [across, down] = this.#figure.pointOf(event);
    const { batch, y, x } = this.#axes;
    const { shape } = this.#context.dataset.info;
    const { start, stop } = this.#page;
    for (let image = start; image < stop; image++) {
      const [left, top, width, height] = this.#layout.boxOf(image - start);
      const [u, v] = [(across - left) / width, (down - top) / height];
      if (Math.min(u, v) < 0 || Math.max(u, v) >= 1) continue;
      return this.selection()
        .with(batch, image)
        .with(y, Math.floor(v * shape[y]))
        .with(x, Math.floor(u * shape[x]));
    }
  }

  /** @param {number} image */
  #open(image) {
    const { roles, index } = this.#context.settings;
    this.#context.change({
      view: 'image',
      roles: { ...roles, batch: undefined },
      index: index.with(this.#axes.batch, image),
    });
  }

  /** @param {number} pages */
  #turn(pages) {
    const { dataset, settings, change } = this.#context;
    const first = Math.max(0, this.#page.start + pages * this.#layout.page);
    if (first < dataset.info.shape[this.#axes.batch])
      change({ index: settings.index.with(this.#axes.batch, first) });
  }

  /** @param {string} key */
  #onKey(key) {
    const { start, stop } = this.#page;
    const [across, down] = ARROWS[key] ?? [0, 0];
    this.#cursor = clamp(this.#cursor + across + down * this.#layout.columns, 0, stop - start - 1);
    if (key === 'Enter') this.#open(start + this.#cursor);
    else if (key === 'PageUp' || key === 'PageDown') this.#turn(key === 'PageUp' ? -1 : 1);
    else if (!across && !down) return false;
    else {
      this.#probe(undefined);
      this.#figure.outline(this.#layout.boxOf(this.#cursor));
      this.#context.readout(`Image ${start + this.#cursor}`);
    }
    return true;
  }
}
