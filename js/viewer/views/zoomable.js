// What plots over an array's indices share: zoom and pan, a cursor, and reading what is in sight.
/** @import { Context, Range, Selection, Task } from '../internal.js' */
import { scaleLinear } from '../built/libraries.js';
import { planeOf } from '../data/selection.js';
import { ARROWS, button, clamp, onKeys } from '../ui/dom.js';
import { Figure } from '../ui/figure.js';
import { followGestures } from '../ui/gestures.js';
import { Viewport } from '../ui/viewport.js';
import { prober } from './probe.js';

/** How long a gesture must rest before its window is read, in milliseconds. */
const REST = 80;

/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { '+': 2, '=': 2, '-': 0.5, 0: 0 };

export class Zoomable {
  figure = new Figure();
  element = this.figure.element;
  buttons = [
    button('−', () => this.#zoomBy(0.5), 'Zoom out'),
    button('+', () => this.#zoomBy(2), 'Zoom in'),
    button('Fit', () => this.#zoomBy(0)),
  ];
  /** An index for each of `axes`. @type {number[] | undefined} */
  #cursor;
  #isPlaced = false;

  /**
   * @param {Context} context
   * @param {number[]} axes of the array: across, and down unless it is a line
   */
  constructor(context, axes) {
    this.context = context;
    this.axes = axes;
    this.viewport = new Viewport(axes.map((axis) => context.dataset.info.shape[axis]));
    this.probe = prober(context);
    this.element.ariaDescription =
      'Arrow keys read values, and pan with Shift. Plus, minus and 0 zoom.';
    followGestures(this.figure, this.#move.bind(this));
    onKeys(this.element, (event) => this.#onKey(event));
    const { canvas } = this.figure;
    canvas.onpointermove = canvas.onpointerdown = (event) => {
      const point = this.figure.pointOf(event);
      this.#point(axes.map((_, i) => this.viewport.indexAt(i, point[i])));
      if (event.type === 'pointerdown') this.#markCursor();
    };
    canvas.onpointerleave = ({ pointerType }) => pointerType === 'touch' || this.#point(this.#mark);
  }

  /** Sizes the figure's frame. @abstract */
  layout() {}

  /**
   * Reads what is in sight, and draws it.
   * @abstract
   * @type {(task: Task, readsAll: boolean) => Promise<void>}
   */
  // eslint-disable-next-line no-unused-vars
  async load(task, readsAll) {}

  /** Draws what was last read, where it belongs now. @abstract */
  draw() {}

  refresh(readsAll = false) {
    this.layout();
    const { width, height } = this.figure.frame;
    this.viewport.size = [width, height];
    const { index, spans } = this.context.settings;
    if (!this.#isPlaced) this.viewport.show(this.#along(index), this.#along(spans));
    this.viewport.move(1, [0, 0], [0, 0]);
    this.#point(this.#isPlaced ? this.#cursor : this.#mark);
    this.#isPlaced = true;
    this.context.activity.run((task) => this.load(task, readsAll));
  }

  /**
   * The plane, with these in place of the plot's axes.
   * @param {(number | Range)[]} [items] by default, what is in sight
   * @returns {Selection}
   */
  selection(items = this.axes.map((_, i) => this.viewport.range(i))) {
    const plane = planeOf(this.context.dataset.info.shape, this.context.settings);
    return plane.map((item, axis) => items[this.axes.indexOf(axis)] ?? item);
  }

  /** From an index to the middle of its cell. @param {number} i */
  indexScale(i) {
    const { start, size } = this.viewport;
    return scaleLinear([start[i] - 0.5, start[i] + this.viewport.span(i) - 0.5], [0, size[i]]);
  }

  /** From an item for each of the array's axes to one for each of the plot's. @param {number[]} items */
  #along(items) {
    return this.axes.map((axis) => items[axis]);
  }

  /** Puts an item for each of the plot's axes among the array's. @type {(all: number[], items: number[]) => number[]} */
  #among(all, items) {
    return all.map((item, axis) => items[this.axes.indexOf(axis)] ?? item);
  }

  /** The marked element, if it is in sight. */
  get #mark() {
    const { mark } = this.context.settings;
    const at = mark && this.#along(mark);
    const ranges = this.axes.map((_, i) => this.viewport.range(i));
    return at?.every((index, i) => index >= ranges[i].start && index < ranges[i].stop)
      ? at
      : undefined;
  }

  #markCursor() {
    const { settings } = this.context;
    settings.mark = this.#cursor && this.#among(settings.index, this.#cursor);
  }

  /** @param {number[] | undefined} cursor */
  #point(cursor) {
    const { viewport } = this;
    const at = (this.#cursor = cursor?.map((index, i) => {
      const { start, stop } = viewport.range(i);
      return clamp(Math.floor(index), start, stop - 1);
    }));
    this.probe(at && this.selection(at));
    if (!at) return this.figure.outline();
    const [[x, right], [y, bottom] = [0, viewport.size[1]]] = at.map((index, i) =>
      (at.length > 1 ? [0, 1] : [0.5, 0.5]).map((side) =>
        clamp(viewport.pixelOf(i, index + side), 0, viewport.size[i]),
      ),
    );
    this.figure.outline([x, y, right - x, bottom - y]);
  }

  /** @type {Viewport['move']} */
  #move(factor, from, to) {
    const { viewport, context } = this;
    const { settings } = context;
    viewport.move(factor, from, to);
    settings.index = this.#among(
      settings.index,
      this.axes.map((_, i) => viewport.range(i).start),
    );
    settings.spans = this.#among(
      settings.spans,
      this.axes.map((_, i) => viewport.span(i)),
    );
    if (!this.#mark) settings.mark = undefined;
    this.figure.outline();
    this.draw();
    this.context.activity.run(async ({ signal }) => {
      await new Promise((resolve) => setTimeout(resolve, REST));
      if (!signal.aborted) this.refresh();
    });
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const { viewport } = this;
    const point = this.axes.map((_, i) =>
      this.#cursor ? viewport.pixelOf(i, this.#cursor[i] + 0.5) : viewport.size[i] / 2,
    );
    this.#move(factor, point, point);
  }

  /** @param {KeyboardEvent} event */
  #onKey({ key, shiftKey }) {
    const [factor, arrow] = [ZOOM_KEYS[key], ARROWS[key]];
    const { viewport } = this;
    if (factor !== undefined) {
      this.#zoomBy(factor);
    } else if (arrow && shiftKey) {
      this.#move(
        1,
        arrow.map((sign, i) => (sign * viewport.size[i]) / 4),
        [0, 0],
      );
    } else if (arrow) {
      const cursor = this.#cursor?.map(
        (index, i) => index + arrow[i] * Math.ceil(1 / viewport.scale(i)),
      );
      const beyond = (cursor ?? []).map((index, i) => {
        const pixel = viewport.pixelOf(i, index + 0.5);
        return pixel < 0 || pixel > viewport.size[i] ? (arrow[i] * viewport.size[i]) / 2 : 0;
      });
      if (viewport.zoom > 1 && beyond.some(Boolean)) this.#move(1, beyond, [0, 0]);
      this.#point(cursor ?? viewport.start);
      this.#markCursor();
    }
    return factor !== undefined || !!arrow;
  }
}
