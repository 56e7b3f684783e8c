// Seeks in a large deflated member, by its chunk index or else by restart points. Only the async
// calls load this.
/** @import { Cursor, Extent, Task } from '../../internal.js' */
/** @import { ChunkIndex } from './chunks-wasm.js' */
import '../core.js';
import { InflatingCursor } from '../../engine/inflating-cursor.js';
import { readExactly } from '../../io/cursor.js';
import { NO_CRC } from '../../wasm/codecs.js';
import { ChunkedCursor } from './chunked-cursor.js';
import { parseChunkIndex } from './chunks-wasm.js';
import { RestartPoints } from './restart-points.js';
import { ResumingCursor } from './resuming-cursor.js';

/** An index takes 12 bytes for each chunk of 32 KiB or more, and a header with the member's name. */
const maxIndexSize = (/** @type {number} */ size) => size / 2048 + (64 << 10);
const MIN_INDEX_SIZE = 80;

/** What an open file learns about one member, for all its jobs to use. */
export class Seeker {
  #entry;
  #checksum;
  /** Points that were made with no CRC cannot serve a job that checks it. */
  #points;
  #uncheckedPoints;
  /** Null if it has none, or one that proved wrong. @type {ChunkIndex | null | undefined} */
  #index;

  /**
   * @param {object} archive
   * @param {import('./wasm.js').ZipEntry} entry
   * @param {{ isVerified: boolean }} checksum
   */
  constructor(archive, entry, checksum) {
    this.#checksum = checksum;
    this.#entry = entry;
    this.#points = new RestartPoints(archive, entry.size);
    this.#uncheckedPoints = new RestartPoints(archive, entry.size);
  }

  /** @type {(file: Cursor, end: number) => Task<ChunkIndex | null>} */
  *#readIndex(file, end) {
    const length = this.#entry.limit - end;
    if (length < MIN_INDEX_SIZE) return null;
    const following = yield* readExactly(
      file,
      end,
      Math.min(length, Math.ceil(maxIndexSize(this.#entry.size))),
    );
    return parseChunkIndex(following, this.#entry) ?? null;
  }

  /**
   * @param {Cursor} file the archive
   * @param {number} start of the member's data in it
   * @param {{ cursor: Cursor, crc: number }} stored
   * @param {Extent} extent
   * @returns {Task<Cursor>}
   */
  *open(file, start, { cursor, crc }, extent) {
    const { size, storedSize } = this.#entry;
    const known = crc === NO_CRC ? this.#uncheckedPoints : this.#points;
    const inflating = () =>
      extent === 'part'
        ? new ResumingCursor(cursor, size, crc, this.#checksum, known)
        : new InflatingCursor(cursor, 'member', size, crc, this.#checksum);
    if (this.#index === undefined) this.#index = yield* this.#readIndex(file, start + storedSize);
    if (!this.#index) return inflating();
    const forgetIndex = () => (this.#index = null);
    // Either the index is wrong or the data is damaged, and only the member's own CRC can tell.
    return new ChunkedCursor(cursor, this.#index, size, function* () {
      const whole = inflating();
      try {
        yield* whole.verify();
      } finally {
        whole.close();
      }
      forgetIndex();
      return whole;
    });
  }
}
