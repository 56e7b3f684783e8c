// Zooming and panning, as arithmetic.
import { range } from '../data/selection.js';
import { clamp } from './dom.js';

/** Zooming stops when a value is this many pixels wide. */
const MAX_CELL = 96;

/**
 * The part of an array that is in a frame. Index i covers the stretch from i to i + 1. If one axis
 * is squeezed more than the other, zooming widens that one alone until the cells are square.
 */
export class Viewport {
  zoom = 1;
  /** The frame, in pixels. */
  size = [1, 1];

  /** @param {number[]} lengths across, and down unless it is a line */
  constructor(lengths) {
    this.lengths = lengths;
    this.start = lengths.map(() => 0);
  }

  get #tightest() {
    return Math.min(...this.lengths.map((length, i) => this.size[i] / length));
  }

  /** Pixels for each index. @param {number} i */
  scale(i) {
    return Math.max(this.size[i] / this.lengths[i], this.zoom * this.#tightest);
  }

  /** @param {number} i */
  span(i) {
    return this.size[i] / this.scale(i);
  }

  /** @type {(i: number, index: number) => number} */
  pixelOf(i, index) {
    return (index - this.start[i]) * this.scale(i);
  }

  /** @type {(i: number, pixel: number) => number} */
  indexAt(i, pixel) {
    return this.start[i] + pixel / this.scale(i);
  }

  /**
   * Zooms by `factor`, so that what was at pixel `from` comes to pixel `to`.
   * @type {(factor: number, from: number[], to: number[]) => void}
   */
  move(factor, from, to) {
    const held = this.lengths.map((_, i) => this.indexAt(i, from[i]));
    this.zoom = clamp(this.zoom * factor, 1, MAX_CELL / this.#tightest);
    this.start = held.map((index, i) =>
      clamp(index - to[i] / this.scale(i), 0, this.lengths[i] - this.span(i)),
    );
  }

  /** Zooms until no more than `spans` indices fit, from `start`. @type {(start: number[], spans: number[]) => void} */
  show(start, spans) {
    const scales = spans.flatMap((span, i) => (span < this.lengths[i] ? this.size[i] / span : []));
    this.zoom = scales.length ? Math.min(...scales) / this.#tightest : 1;
    this.start = start;
  }

  /** The indices that are in sight, and `margin` more on each side. @type {(i: number, margin?: number) => ReturnType<typeof range>} */
  range(i, margin = 0) {
    const stop = Math.ceil(this.start[i] + this.span(i) - 1e-6) + margin;
    return range(
      Math.max(0, Math.floor(this.start[i] + 1e-6) - margin),
      Math.min(this.lengths[i], stop),
    );
  }
}
