// Scrolling over more items than a page could hold.
import { ARROWS, clamp, h, place } from './dom.js';

/** Browsers limit an element's size, so past this a pixel of scrolling passes several. */
const MAX_PIXELS = 8e6;

/** One direction: `count` items of `size` pixels, of which `room` pixels are in sight from `first`. */
class Track {
  count = 1;
  size = 1;
  room = 1;
  first = 0;

  get page() {
    return Math.max(1, Math.floor(this.room / this.size));
  }

  get last() {
    return Math.max(0, this.count - this.page);
  }

  get pixels() {
    return Math.min(this.last * this.size, MAX_PIXELS);
  }

  get offset() {
    return this.last && (this.first / this.last) * this.pixels;
  }

  /** A scrollbar that has only rounded the position must not move it. */
  set offset(pixels) {
    if (Math.abs(pixels - this.offset) < 1) return;
    this.first = pixels > this.pixels - 1 ? this.last : (pixels / this.pixels) * this.last;
  }

  /** The items in sight. */
  get shown() {
    const start = Math.round(clamp(this.first, 0, this.last));
    return { start, stop: Math.min(this.count, start + this.page + 1) };
  }
}

/** Scrolls by whole items over any number of them. Its owner fills `window` with those in sight. */
export class Scroller {
  window = h('div', 'window');
  #spacer = h('div', {}, this.window);
  element = h('div', { className: 'scroller', tabIndex: 0 }, this.#spacer);
  x = new Track();
  y = new Track();
  /** What headers take up. */
  inset = { x: 0, y: 0 };
  #onMove;
  /** The position that its owner knows of. */
  #told = '';

  /** @param {() => void} onMove */
  constructor(onMove) {
    const { element, x, y } = this;
    this.#onMove = () => {
      if (this.#told !== (this.#told = this.#position)) onMove();
    };
    element.onscroll = () => {
      x.offset = element.scrollLeft;
      y.offset = element.scrollTop;
      this.#onMove();
    };
    /** @param {WheelEvent} event */
    const onWheel = (event) => {
      if (Math.max(x.pixels, y.pixels) < MAX_PIXELS || event.ctrlKey) return;
      event.preventDefault();
      const [across, down] = event.shiftKey
        ? [event.deltaX || event.deltaY, 0]
        : [event.deltaX, event.deltaY];
      x.first += across / x.size;
      y.first += down / y.size;
      this.measure();
      this.#onMove();
    };
    element.addEventListener('wheel', onWheel, { passive: false });
  }

  get #position() {
    return `${this.x.shown.start} ${this.y.shown.start}`;
  }

  /** Follows a change of the element's size or of the tracks. */
  measure() {
    const { element, x, y } = this;
    // The second round allows for scrollbars that the first one brought.
    for (let round = 0; round < 2; round++) {
      const { clientWidth: width, clientHeight: height } = element;
      x.room = width - this.inset.x;
      y.room = height - this.inset.y;
      element.style.overflow = [x, y].map((track) => (track.last ? 'scroll' : 'hidden')).join(' ');
      place(this.window, { width, height });
      place(this.#spacer, { width: width + x.pixels, height: height + y.pixels });
    }
    for (const track of [x, y]) track.first = clamp(track.first, 0, track.last);
    element.scrollTo(x.offset, y.offset);
  }

  /**
   * Starts at one item, or as near it as keeps another in sight. Its owner is not called.
   * @type {(first: number[], kept?: number[]) => void} each across and down
   */
  jump(first, kept = first) {
    this.#place(first, kept);
    this.#told = this.#position;
  }

  /** @type {(first: number[], kept: number[]) => void} */
  #place(first, kept) {
    [this.x, this.y].forEach((track, i) => {
      track.first = clamp(first[i], kept[i] - track.page + 1, kept[i]);
    });
    this.measure();
  }

  /** Brings an item into sight. @param {number[]} item across and down */
  reveal(item) {
    this.#place([this.x.first, this.y.first], item);
    this.#onMove();
  }

  /**
   * Where a key leads from an item, if anywhere.
   * @param {string} key
   * @param {number[]} item
   */
  follow(key, item) {
    const { x, y } = this;
    const pages = { PageUp: -y.page, PageDown: y.page, Home: -Infinity, End: Infinity };
    const [across, down] = ARROWS[key] ?? [0, pages[/** @type {keyof typeof pages} */ (key)]];
    if (down === undefined) return undefined;
    return [clamp(item[0] + across, 0, x.count - 1), clamp(item[1] + down, 0, y.count - 1)];
  }
}
