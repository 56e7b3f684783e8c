// Inflates a member from the nearest restart point, and leaves more such points as it goes.
/** @import { Cursor } from '../../internal.js' */
/** @import { RestartPoints } from './restart-points.js' */
import { InflatingCursor } from '../../engine/inflating-cursor.js';

export class ResumingCursor extends InflatingCursor {
  rewinds = true;
  #points;
  /** How far this inflater's output has been marked. */
  #marked = 0;

  /**
   * @param {Cursor} parent exactly the compressed bytes
   * @param {number} size
   * @param {number} crc
   * @param {{ isVerified: boolean }} checksum
   * @param {RestartPoints} points
   */
  constructor(parent, size, crc, checksum, points) {
    super(parent, 'member', size, crc, checksum);
    this.#points = points;
  }

  /** @param {number} position */
  #jumpTowards(position) {
    const nearest = this.#points.nearestBefore(position);
    if (!nearest || nearest.position <= this.#marked) return;
    this.close();
    this.start().resume(nearest);
    this.input = { start: nearest.input, end: nearest.input };
    this.position = this.#marked = nearest.position;
  }

  /** @type {Cursor['read']} */
  *read(position, length) {
    const { spacing } = this.#points;
    if (position < this.position) this.close();
    if (!this.inflater || position >= this.#marked + spacing) this.#jumpTowards(position);
    for (let next; (next = Math.max(this.position, this.#marked + spacing)) <= position;) {
      yield* super.read(next, 0);
      const mark = this.start().mark(this.input.end);
      this.#points.offer(mark);
      this.#marked = Math.max(next, mark.position);
    }
    return yield* super.read(position, length);
  }

  close() {
    super.close();
    this.#marked = 0;
  }
}
