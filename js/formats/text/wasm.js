// The other half of src/exports/text.c.
/** @import { TextDialect } from '../../index.js' */
/** @import { Dtype } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import embedded from '../../../wasm/text.js';
import { Module } from '../../wasm/runtime.js';
import { isTxtName } from './options.js';

export const textModule = new Module(embedded);

const READINGS = /** @type {const} */ ([
  'exact',
  'rounded',
  'whole',
  'complex128',
  'int64',
  'uint64',
]);
const EMPTY_ROWS = [undefined, 'skip', 'nan'];
const GUESS = -1;
const NO_COMMENT = 256;

/** How cells become values. @typedef {{ kind: (typeof READINGS)[number], saturate: boolean }} Reading */

/**
 * @typedef {object} Heading
 * @property {number[]} dialect only C looks inside
 * @property {number} start the bytes before the first row
 * @property {number} firstLine of the first row, counted from 1
 * @property {number} width the columns that are read
 * @property {boolean} isComplex
 * @property {string[] | undefined} columns
 * @property {TextDialect} found for users
 */

/** See src/formats/text/rows.h. @typedef {{ rows: number, lines: number, rowBytes: number, columnBytes: number, quoteCount: number, emptyLine: number }} Tally */

/**
 * Refuses what is not UTF-8, and returns the size of the byte order mark.
 * @param {Uint8Array} start
 */
export const checkEncoding = (start) =>
  textModule.begin().bytes(start).call('check_encoding').number();

/**
 * @param {Uint8Array} text
 * @param {number} count
 */
export function skipLines(text, count) {
  const reply = textModule.begin().bytes(text).number(count).call('skip_lines');
  return { size: reply.number(), lines: reply.number() };
}

/**
 * @param {Uint8Array} head
 * @param {boolean} isWhole
 * @param {Job} job
 * @returns {Heading | undefined} undefined if it takes a longer head to tell
 */
export function guessHeading(head, isWhole, { options, limits, label }) {
  const { delimiter, decimal, header, comment = '#', skipRows = 0, columns = [] } = options;
  const request = textModule
    .begin()
    .bytes(head)
    .number(isWhole)
    .number(delimiter?.charCodeAt(0) ?? GUESS)
    .number(decimal?.charCodeAt(0) ?? GUESS)
    .number(header ?? GUESS)
    .number(comment ? comment.charCodeAt(0) : NO_COMMENT)
    .number(options.comment !== undefined)
    .number(isTxtName(label))
    .number(EMPTY_ROWS.indexOf(options.emptyRows))
    .number(skipRows)
    .number(limits.members)
    .number(columns.length);
  for (const column of columns) {
    if (typeof column === 'string') request.number(true).text(column);
    else request.number(false).number(column);
  }
  const reply = request.call('guess');
  if (!reply.hasMore) return undefined;
  const dialect = reply.numbers();
  const [start, firstLine, isComplex] = [reply.number(), reply.number(), !!reply.number()];
  const marks = String.fromCharCode(reply.number(), reply.number());
  const [width, picks, textColumns] = [reply.number(), reply.numbers(), reply.numbers()];
  const names = reply.hasMore ? Array.from({ length: width }, () => reply.text()) : undefined;
  return {
    dialect,
    start,
    firstLine,
    isComplex,
    width: picks.length || width,
    columns: names && picks.length ? picks.map((position) => names[position]) : names,
    found: {
      delimiter: marks[0],
      decimal: /** @type {'.' | ','} */ (marks[1]),
      width,
      ...(names && { names }),
      textColumns,
    },
  };
}

/**
 * Reads on until the tally has `lastRow` rows, or for some of the way.
 * @param {Uint8Array} text
 * @param {number[]} dialect
 * @param {number} maxLineBytes
 * @param {Tally} tally
 * @param {number} lastRow
 * @param {Reading} [reading] without one, rows are only counted
 */
export function readRows(text, dialect, maxLineBytes, tally, lastRow, reading) {
  const reply = textModule
    .begin()
    .bytes(text)
    .numbers(dialect)
    .number(maxLineBytes)
    .number(tally.rows)
    .number(tally.lines)
    .number(tally.rowBytes)
    .number(tally.columnBytes)
    .number(tally.quoteCount)
    .number(tally.emptyLine)
    .number(lastRow)
    .number(reading ? READINGS.indexOf(reading.kind) : -1)
    .number(!!reading?.saturate)
    .call('read_rows');
  return {
    size: reply.number(),
    tally: {
      rows: reply.number(),
      lines: reply.number(),
      rowBytes: reply.number(),
      columnBytes: reply.number(),
      quoteCount: reply.number(),
      emptyLine: reply.number(),
    },
    values: reply.bytes(),
  };
}

/**
 * @param {ReadonlyArray<string>} names
 * @param {string} delimiter
 */
export function formatHeader(names, delimiter) {
  const request = textModule.begin().number(delimiter.charCodeAt(0)).number(names.length);
  for (const name of names) request.text(name);
  return request.call('format_header').bytes();
}

/**
 * See src/formats/text/write.h.
 * @typedef {object} Sheet
 * @property {string} delimiter
 * @property {boolean} keepsPoints
 * @property {boolean} maySeemHeader
 * @property {boolean} isCsv
 * @property {number} width
 * @property {number} written how many cells have been
 */

/**
 * Writes the cells of each run in order, `turns` times.
 * @template {{ wide: Dtype, count: number }} Run
 * @param {Sheet} sheet
 * @param {Run[]} runs
 * @param {number} turns
 * @param {(run: Run) => Uint8Array} itemsOf a run's items for all the turns, which are copied at once
 */
export function formatCells(sheet, runs, turns, itemsOf) {
  const request = textModule
    .begin()
    .number(sheet.delimiter.charCodeAt(0))
    .number(sheet.keepsPoints)
    .number(sheet.maySeemHeader && !sheet.written)
    .number(sheet.isCsv)
    .number(sheet.width)
    .number(sheet.written)
    .number(turns)
    .number(runs.length);
  for (const run of runs) {
    request.number(run.wide.key).number(run.count).bytes(itemsOf(run));
    sheet.written += turns * run.count;
  }
  return request.call('format_cells').bytes();
}
