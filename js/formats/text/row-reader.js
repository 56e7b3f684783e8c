// Reads a table's rows, and presents their values to the engine as a cursor.
/** @import { Cursor, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Reading, Tally } from './wasm.js' */
/** @import { Table } from './table.js' */
import { allocateBytes } from '../../base/bytes.js';
import { NpyError } from '../../base/errors.js';
import { readInto } from '../../io/cursor.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { LineReader } from './lines.js';
import { readRows } from './wasm.js';

/** The start of a line, and what comes before it. @typedef {{ position: number, tally: Tally }} Place */

/** What cells are parsed to. @param {Reading} reading */
export const parsedDtype = ({ kind }) =>
  dtypeNamed(kind === 'int64' || kind === 'uint64' || kind === 'complex128' ? kind : 'float64');

/** Reads a table's rows forwards from a place. */
export class RowReader extends LineReader {
  #dialect;
  #limits;

  /**
   * @param {Table} table
   * @param {Place} place
   * @param {Job} job
   */
  constructor(table, { position, tally }, job) {
    super(table.cursor(job), position, job);
    this.#dialect = table.heading.dialect;
    this.#limits = job.limits;
    this.tally = tally;
  }

  /**
   * Goes some of the way to `lastRow`.
   * @param {number} lastRow
   * @param {Reading} [reading] without one, rows are only counted
   * @returns {Task<Uint8Array | undefined>} values in wasm memory, or undefined if it can go no further
   */
  *step(lastRow, reading) {
    if (this.tally.rows >= lastRow || !(yield* this.fill())) return undefined;
    const { size, tally, values } = readRows(
      this.lines,
      this.#dialect,
      this.#limits.lineBytes,
      this.tally,
      lastRow,
      reading,
    );
    this.consume(size);
    this.tally = tally;
    return values;
  }

  /**
   * @param {number} row
   * @returns {Task<void>}
   */
  *skipTo(row) {
    while (yield* this.step(row));
  }
}

/**
 * The values of a table's counted rows, as if they were stored in row-major order.
 * @implements {Cursor}
 */
export class ValueCursor {
  #table;
  #reading;
  #job;
  #rowSize;
  #rowBytes;
  /** @type {RowReader | undefined} */
  #rows;
  /** Values that were parsed beyond the last read, and their position. */
  #rest = new Uint8Array();
  #restStart = 0;
  #spare = new Uint8Array();

  /**
   * @param {Table} table
   * @param {number} rowCount
   * @param {Reading} reading
   * @param {Job} job
   * @param {number} [rowBytes] the width of every row, or 0
   */
  constructor(table, rowCount, reading, job, rowBytes = table.counted.tally.rowBytes) {
    this.#rowBytes = rowBytes;
    this.#table = table;
    this.#reading = reading;
    this.#job = job;
    this.#rowSize = table.heading.width * parsedDtype(reading).itemSize;
    this.size = rowCount * this.#rowSize;
    this.gap = table.isSeekable ? Math.max(this.#rowSize, table.cursor(job).gap) : Infinity;
  }

  /** @type {Cursor['read']} */
  *read(position, length, until = 0) {
    if (length > this.#spare.length) this.#spare = allocateBytes(length);
    const target = this.#spare.subarray(0, length);
    /** @type {Cursor['readSome']} */
    const readSome = (at, rest, end) => this.readSome(at, rest, Math.max(end, until));
    return target.subarray(
      0,
      yield* readInto(/** @type {Cursor} */ ({ readSome }), position, target),
    );
  }

  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    if (position >= this.size) return 0;
    const offset = position - this.#restStart;
    if (offset >= 0 && offset < this.#rest.length) {
      const held = this.#rest.subarray(offset, offset + target.length);
      target.set(held);
      return held.length;
    }

    const rowSize = this.#rowSize;
    const row = Math.floor(position / rowSize);
    const rows = yield* this.#readerAt(row, Math.ceil(until / rowSize));
    const lastRow = Math.ceil((position + target.length) / rowSize);
    let values = yield* rows.step(lastRow, this.#reading);
    while (values?.length === 0) values = yield* rows.step(lastRow, this.#reading);
    if (!values) return 0;
    if (
      this.#rowBytes &&
      rows.position !== Math.min(rows.tally.rows * this.#rowBytes, this.#table.size)
    )
      throw new NpyError('format', 'the rows are not where they were; the file may have changed');
    values = values.subarray(position - row * rowSize);
    const count = Math.min(values.length, target.length);
    target.set(values.subarray(0, count));
    this.#rest = values.slice(count);
    this.#restStart = position + count;
    return count;
  }

  /** @type {(row: number, lastRow: number) => Task<RowReader>} */
  *#readerAt(row, lastRow) {
    const table = this.#table;
    const rowBytes = this.#rowBytes;
    const place = rowBytes ? table.fixedPlace(row, rowBytes) : table.placeBefore(row);
    let rows = this.#rows;
    const hasLeftOff =
      rows && rows.tally.rows <= row && place.position <= rows.position + rows.held.length;
    if (!rows || !hasLeftOff) rows = this.#rows = new RowReader(table, place, this.#job);
    rows.until = rowBytes ? lastRow * rowBytes : table.positionAfter(lastRow);
    yield* rows.skipTo(row);
    return rows;
  }
}
