// An open table: its heading, and an index of its rows that grows as they are counted.
/** @import { ByteSource, Cursor, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Heading } from './wasm.js' */
/** @import { Place } from './row-reader.js' */
import { DEFAULT_LIMITS, checkLimit } from '../../base/limits.js';
import { MemoryCursor, PREFIX, cursorOf } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { CR, LF, LineReader } from './lines.js';
import { RowReader } from './row-reader.js';
import { checkEncoding, guessHeading } from './wasm.js';

/** How much of a table its dialect is guessed from, unless that holds no rows. */
const HEAD_BYTES = 32 << 10;
/** The least distance between the places that counting remembers. */
const PLACE_SPACING = 64 << 10;

/**
 * A table's text, and as much as has been learnt of where its rows are.
 * Positions count from the first row.
 */
export class Table {
  #source;
  /** The first row's position in the file. */
  offset;
  /** The first row's position in the source, which may be a copy of a stream from there on. */
  #base;
  /** What was read past that to guess the dialect. A stream could not give it again. */
  #head;
  /** In order. The last is as far as rows have been counted. @type {Place[]} */
  #places;
  isCounted = false;

  /**
   * @param {ByteSource} source
   * @param {Heading} heading
   * @param {number} offset
   * @param {Uint8Array} head
   */
  constructor(source, heading, offset, head) {
    this.#source = source;
    this.offset = this.#base = offset;
    this.#head = head;
    this.heading = heading;
    const lines = Math.max(0, heading.firstLine - 1);
    /** @type {Place} */
    this.start = {
      position: 0,
      tally: { rows: 0, lines, rowBytes: 0, columnBytes: 0, quoteCount: 0, emptyLine: 0 },
    };
    this.#places = [this.start];
  }

  /**
   * @param {ByteSource} source
   * @param {Job} job
   * @returns {Task<Table>}
   */
  static *open(source, job) {
    const cursor = cursorOf(source, job);
    const reader = new LineReader(cursor, checkEncoding(yield* cursor.read(0, PREFIX)), job);
    reader.until = HEAD_BYTES;
    yield* reader.skipLines(job.options.skipRows ?? 0);
    for (let size = HEAD_BYTES; ; size *= 2) {
      // The guess must not depend on how a source cuts its reads.
      while (reader.held.length < size && !reader.hasEnded)
        yield* reader.readMore(size - reader.held.length);
      const isWhole = reader.hasEnded && reader.held.length < size;
      const heading = guessHeading(linesWithin(reader.lines, size), isWhole, job);
      if (heading) {
        job.budget.charge(0, (heading.found.names?.length ?? 0) + heading.found.textColumns.length);
        reader.consume(heading.start);
        return new Table(source, heading, reader.position, reader.held.slice());
      }
      checkLimit(
        'the size of the text above the second row',
        size,
        Math.max(DEFAULT_LIMITS.lineBytes, 4 * job.limits.lineBytes),
        'lineBytes',
      );
    }
  }

  /** Infinity for a stream or gzip. */
  get size() {
    return this.#source.size - this.#base;
  }

  get isSeekable() {
    return this.size < Infinity;
  }

  get isStream() {
    return !!this.#source.once;
  }

  get isInMemory() {
    return this.#source instanceof MemoryCursor;
  }

  /** How far counting has got. */
  get counted() {
    return this.#places[this.#places.length - 1];
  }

  /**
   * @param {Job} job
   * @returns {Pick<Cursor, 'gap' | 'readSome'>}
   */
  cursor(job) {
    const [source, offset, head] = [this.#source, this.#base, this.#head];
    const cursor = cursorOf(source, job);
    return {
      gap: cursor.gap,
      *readSome(position, target, until) {
        const held = head.subarray(position, position + target.length);
        target.set(held);
        if (held.length || offset + position >= source.size) return held.length;
        return yield* cursor.readSome(offset + position, target, offset + until);
      },
    };
  }

  /**
   * Damage to gzip data spreads, so a part of it is returned only after this check.
   * @param {Job} job
   * @param {RowReader} [rows] of a stream, which can be checked only by reading on to its end
   * @returns {Task<void>}
   */
  *verifyChecksum(job, rows) {
    const cursor = cursorOf(this.#source, job);
    if (!cursor.isUnverified || job.options.verify === false) return;
    if (rows) yield* rows.skipLines(Infinity);
    else if (cursor.verify) yield* cursor.verify();
  }

  /**
   * Counts rows, without parsing them, until there are at least `wanted`. To read them after that,
   * a stream must first be copied to memory.
   * @param {number} wanted
   * @param {Job} job
   * @returns {Task<number>} how many of them there are
   */
  *count(wanted, job) {
    if (this.isStream) {
      const cursor = /** @type {Cursor} */ (this.cursor(job));
      this.#source = yield* seekable({ ...this.#source, cursor: () => cursor }, job);
      this.#base = 0;
    }
    const rows = new RowReader(this, this.counted, job);
    if (wanted === Infinity) rows.until = Infinity;
    while (!this.isCounted && this.counted.tally.rows < wanted) {
      if (yield* rows.step(Infinity)) this.#remember(rows);
      else this.isCounted = true;
    }
    return Math.min(wanted, this.counted.tally.rows);
  }

  /** Another job may have counted further meanwhile. @param {Place} place */
  #remember({ position, tally }) {
    const places = this.#places;
    if (position <= this.counted.position) return;
    if (
      places.length > 1 &&
      this.counted.position - places[places.length - 2].position < PLACE_SPACING
    )
      places.pop();
    places.push({ position, tally });
  }

  /** The index of the last place that is not past a row. @param {number} row */
  #indexBefore(row) {
    let [low, high] = [0, this.#places.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#places[middle].tally.rows <= row) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /**
   * Where a row starts, if all rows have this width.
   * @param {number} row
   * @param {number} rowBytes
   * @returns {Place}
   */
  fixedPlace(row, rowBytes) {
    const { tally } = this.start;
    return {
      position: row * rowBytes,
      tally: { ...tally, rows: row, lines: tally.lines + row, rowBytes },
    };
  }

  /** The nearest known place at or before a counted row. @param {number} row */
  placeBefore(row) {
    return this.#places[this.#indexBefore(row)];
  }

  /** A position by which this many counted rows have ended. @param {number} rowCount */
  positionAfter(rowCount) {
    return (this.#places[this.#indexBefore(rowCount - 1) + 1] ?? this.counted).position;
  }
}

/**
 * Cuts whole lines back to those that end within `size` bytes.
 * @param {Uint8Array} lines
 * @param {number} size
 */
function linesWithin(lines, size) {
  if (lines.length <= size) return lines;
  return lines.subarray(
    0,
    lines.lastIndexOf(LF, size - 1) + 1 || lines.lastIndexOf(CR, size - 2) + 1,
  );
}
