// Where inflating can start again, in members that have no chunk index.
/** @import { Mark } from '../../wasm/codecs.js' */

/** Each point holds 44 KiB, so these bound a member's to 11 MiB and an archive's to 44 MiB. */
const MAX_IN_MEMBER = 256;
const MAX_IN_ARCHIVE = 1024;
const MIN_SPACING = 128 << 10;

/** The members of each archive that have points, least recently used first. @type {WeakMap<object, Set<RestartPoints>>} */
const byArchive = new WeakMap();

export class RestartPoints {
  /** At most one for each stretch of `spacing` bytes. @type {Map<number, Mark>} */
  #marks = new Map();
  #neighbours;

  /**
   * @param {object} archive
   * @param {number} size of the member
   */
  constructor(archive, size) {
    this.spacing = Math.max(MIN_SPACING, Math.ceil(size / MAX_IN_MEMBER));
    this.#neighbours = byArchive.get(archive) ?? new Set();
    byArchive.set(archive, this.#neighbours);
  }

  /** @param {number} position */
  nearestBefore(position) {
    for (let stretch = Math.floor(position / this.spacing); stretch >= 0; stretch--) {
      const mark = this.#marks.get(stretch);
      if (mark && mark.position <= position) return mark;
    }
    return undefined;
  }

  /** @param {Mark} mark whose state is copied if it is kept */
  offer(mark) {
    const stretch = Math.floor(mark.position / this.spacing);
    if (this.#marks.has(stretch)) return;
    this.#marks.set(stretch, { ...mark, state: mark.state.slice() });
    this.#neighbours.delete(this);
    let count = 0;
    for (const member of this.#neighbours.add(this)) count += member.#marks.size;
    for (const member of this.#neighbours) {
      if (count <= MAX_IN_ARCHIVE) break;
      count -= member.#marks.size;
      member.#marks.clear();
      this.#neighbours.delete(member);
    }
  }
}
