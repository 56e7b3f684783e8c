// The frame, axes and keys that every plot has.
/** @import { Colouring, Scale } from '../scales.js' */
import { MARKERS, ticksOf } from '../scales.js';
import { canvasOf, h, penOf, place } from './dom.js';

/** About how wide a digit of a tick's label is. */
const DIGIT = 7;
const TICK = 4;
const BAR = { gap: 14, width: 12, room: 92 };

/** @param {Map<number, string>} ticks */
export const widthOfTicks = (ticks) =>
  16 + DIGIT * Math.max(2, ...[...ticks.values()].map((label) => label.length));

/** @type {(tag: string, attributes?: Record<string, unknown>, text?: string) => SVGElement} */
function svg(tag, attributes = {}, text = '') {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

/** A canvas in a frame, with axes, a colour bar and a key around it. Positions are the frame's. */
export class Figure {
  canvas = h('canvas', 'frame');
  #bar = h('canvas');
  #svg = svg('svg', { 'aria-hidden': true });
  #marks = this.#svg.appendChild(svg('g'));
  #cursor = h('div', { className: 'cursor', hidden: true });
  element = h(
    'div',
    { className: 'figure', role: 'img', tabIndex: 0 },
    this.canvas,
    this.#svg,
    this.#cursor,
  );
  frame = { left: 0, top: 0, width: 1, height: 1 };

  /**
   * Places the frame, centred if `aspect` keeps it from filling the room.
   * @param {{ left?: number, right?: number, bottom?: number, hasBar?: boolean, aspect?: number }} room
   */
  layout({ left = 16, bottom = 42, hasBar, right = hasBar ? BAR.room : 28, aspect }) {
    const top = 30;
    const across = Math.max(40, this.element.clientWidth - left - right);
    const down = Math.max(40, this.element.clientHeight - top - bottom);
    const width = Math.round(Math.min(across, aspect ? down * aspect : across)) || 1;
    const height = Math.round(Math.min(down, aspect ? across / aspect : down)) || 1;
    this.frame = {
      left: left + ((across - width) >> 1),
      top: top + ((down - height) >> 1),
      width,
      height,
    };
    return this.frame;
  }

  /** Wipes everything, and returns the canvas's pen, which counts in CSS pixels. */
  clear() {
    const { left, top, width, height } = this.frame;
    place(this.canvas, this.frame);
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.#marks.setAttribute('transform', `translate(${left} ${top})`);
    this.#marks.replaceChildren();
    this.#bar.remove();
    const pen = penOf(this.canvas);
    pen.scale(this.canvas.width / width, this.canvas.height / height);
    return pen;
  }

  /** @type {(text: string, x: number, y: number, anchor?: string) => void} */
  label(text, x, y, anchor = 'middle') {
    this.#marks.append(svg('text', { x, y, 'text-anchor': anchor }, text));
  }

  /** @type {(x: number, y: number, width: number, height: number, fill?: string) => void} */
  #box(x, y, width, height, fill = 'currentColor') {
    this.#marks.append(svg('rect', { x, y, width, height, fill }));
  }

  /** To the left of `x` if `side` is -1, and to its right if 1. @type {(scale: Scale, ticks: Map<number, string>, x: number, side: number) => void} */
  #ticksDown(scale, ticks, x, side) {
    for (const [value, text] of ticks) {
      this.#box(side < 0 ? x - TICK : x, Math.floor(scale(value)), TICK, 1);
      this.label(text, x + side * (TICK + 3), scale(value) + 4, side < 0 ? 'end' : 'start');
    }
  }

  /** @type {(scale: Scale, title: string, isWhole?: boolean) => void} */
  xAxis(scale, title, isWhole) {
    const { width, height } = this.frame;
    const count = width / (widthOfTicks(ticksOf(scale, 10, isWhole)) * 1.5 + 20);
    const ticks = ticksOf(scale, count, isWhole);
    let free = -Infinity;
    for (const [value, { length }] of ticks) {
      if (scale(value) - (length * DIGIT) / 2 < free) ticks.delete(value);
      else free = scale(value) + (length * DIGIT) / 2 + DIGIT;
    }
    for (const [value, text] of ticks) {
      this.#box(Math.floor(scale(value)), height, 1, TICK);
      this.label(text, scale(value), height + TICK + 11);
    }
    this.label(title, width / 2, height + 34);
  }

  /** @type {(scale: Scale, title: string, ticks: Map<number, string>) => void} */
  yAxis(scale, title, ticks) {
    this.#ticksDown(scale, ticks, 0, -1);
    this.label(title, Math.max(-34, 4 - this.frame.left), -11, 'start');
  }

  /** @type {(colouring: Colouring, isWhole: boolean) => void} */
  colourBar({ scale, bar }, isWhole) {
    const { left, top, width } = this.frame;
    const height = Math.max(this.frame.height, 90);
    const [x, y] = [width + BAR.gap, (this.frame.height - height) / 2];
    this.#bar = canvasOf(bar, 1);
    this.#bar.className = 'bar';
    place(this.#bar, { left: left + x, top: top + y, width: BAR.width, height });
    this.element.append(this.#bar);
    const ticks = ticksOf(scale, height / 50, isWhole);
    this.#ticksDown(scale.copy().range([y + height, y]), ticks, x + BAR.width, 1);
  }

  /**
   * Names colours, above the frame.
   * @param {[name: string, colour: string][]} entries
   * @param {boolean} hasNonFinite whether to name the colours of NaN and Inf too
   * @param {string} [caption] a remark to put before them
   */
  key(entries, hasNonFinite, caption) {
    const all = [...entries, ...(hasNonFinite ? Object.entries(MARKERS) : [])];
    const widths = all.map(([name]) => 24 + DIGIT * name.length);
    let x = Math.max(
      24,
      widths.reduce((rest, width) => rest - width, this.frame.width + 10),
    );
    if (caption) {
      const end = Math.max(x - 10, 24 + 6 * caption.length);
      this.label(caption, end, -11, 'end');
      x = end + 10;
    }
    all.forEach(([name, colour], i) => {
      this.#box(x, -20, 10, 10, colour);
      this.label(name, x + 14, -11, 'start');
      x += widths[i];
    });
  }

  /** Outlines a box, or nothing. @param {number[]} [box] left, top, width and height */
  outline(box) {
    this.#cursor.hidden = !box;
    if (!box) return;
    const [x, y, width, height] = box;
    place(this.#cursor, { left: this.frame.left + x, top: this.frame.top + y, width, height });
  }

  /** @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
}
