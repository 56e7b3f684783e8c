// Finds the rows of a slice without counting all those before them.
/** @import { Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Table } from './table.js' */
import { sliceView } from '../../wasm/items.js';
import { RowReader } from './row-reader.js';

const FIRST_TAIL_BYTES = 4096;
const PROBES = 32;
const ROWS_PER_PROBE = 4;

/** More rows than any table has. */
const VAST = 2 ** 50;

/**
 * The rows that a slice depends on: it selects the same from the `first` so many alone, or from the
 * `last` so many. Neither is set if it takes the whole table to tell.
 * @param {string} slice
 * @param {number} width
 * @returns {{ first?: number, last?: number }}
 */
export function reachOf(slice, width) {
  // Rows that stay put as the table grows count from its start, and the others from its end.
  const [short, long] = [VAST, 2 * VAST].map((rowCount) => {
    const table = { offset: 0, shape: [rowCount, width], strides: [1, 0] };
    const { offset, shape, strides } = sliceView(table, slice);
    const span = shape.reduce((sum, length, axis) => sum + (length - 1) * strides[axis], 0);
    return { low: offset + Math.min(0, span), high: offset + Math.max(0, span), shape };
  });
  if (short.shape.includes(0) || `${short.shape}` !== `${long.shape}`) return {};
  return short.low === long.low ? { first: short.high + 1 } : { last: VAST - short.low };
}

/**
 * A reader at the last `count` rows. It does not know its line numbers.
 * @param {Table} table
 * @param {number} count
 * @param {Job} job
 * @returns {Task<RowReader | undefined>} undefined if the table must be counted from its start
 */
export function* seekTail(table, count, job) {
  /** @param {number} position */
  function* readerAfter(position) {
    const rows = new RowReader(table, { ...table.start, position }, job);
    rows.until = table.size;
    yield* rows.skipLines(1);
    return rows;
  }
  for (let size = FIRST_TAIL_BYTES; size < table.size;) {
    const counter = yield* readerAfter(table.size - size);
    yield* counter.skipTo(Infinity);
    // The window starts within a quoted cell, whose lines are not rows.
    if (counter.tally.quoteCount % 2) return undefined;
    const found = counter.tally.rows;
    if (found >= count) {
      const rows = yield* readerAfter(table.size - size);
      yield* rows.skipTo(found - count);
      return rows;
    }
    size = Math.ceil(size * Math.max(2, found && (1.25 * count) / found));
  }
  return undefined;
}

/**
 * The width of every row, if the size of the table and rows from all over it agree on one.
 * That is evidence and not proof: between two probes, wider rows could add up to a whole row.
 * @param {Table} table
 * @param {Job} job
 * @returns {Task<number>} 0 if they do not
 */
export function* probeRowBytes(table, job) {
  yield* table.count(1, job);
  const { rowBytes } = table.counted.tally;
  const count = table.size / rowBytes;
  if (!Number.isInteger(count) || count <= PROBES * ROWS_PER_PROBE) return 0;
  for (let probe = 1; probe <= PROBES; probe++) {
    const row = Math.floor((probe * count) / PROBES) - ROWS_PER_PROBE;
    const place = table.fixedPlace(row, rowBytes);
    const rows = new RowReader(table, { ...place, position: place.position - 1 }, job);
    rows.until = place.position + ROWS_PER_PROBE * rowBytes;
    yield* rows.skipLines(1);
    yield* rows.skipTo(row + ROWS_PER_PROBE);
    if (!rows.tally.rowBytes || rows.position !== rows.until) return 0;
  }
  return rowBytes;
}
