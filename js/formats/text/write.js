// Writes one array as a table, or several arrays as the columns of one.
/** @import { Entry, FormatWriter, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Output } from '../../io/targets/output.js' */
/** @import { Run } from './columns.js' */
/** @import { Sheet } from './wasm.js' */
import '../core.js';
import { isNumeric } from '../../arrays/item-form.js';
import { WINDOW } from '../../base/bytes.js';
import { NpyError, quote } from '../../base/errors.js';
import { checkOptions, oneOf } from '../../base/options.js';
import { showShape } from '../../base/shape.js';
import { RawWriter } from '../../engine/write/plain-writer.js';
import { gatherItems } from '../../wasm/items.js';
import { checkNames, columnsOf, itemsPerRow, runOf } from './columns.js';
import { isTxtName } from './options.js';
import { RowFeed } from './row-feed.js';
import { formatCells, formatHeader } from './wasm.js';

/** Those that reading guesses. */
const RULES = { delimiter: oneOf(' ', ',', '\t', ';', '|') };

const CELLS_PER_CALL = WINDOW / 16;

/** The columns that one array gives. `size` is the bytes of its row. @typedef {{ runs: Run[], size: number }} Part */

/** @type {(job: Job, isMatrix: boolean) => string} */
function delimiterOf({ options, label = '' }, isMatrix) {
  if (options.delimiter) return options.delimiter;
  if (/\.tsv$/i.test(label)) return '\t';
  return isMatrix && !/\.csv$/i.test(label) ? ' ' : ',';
}

/** @param {Entry[]} entries */
function checkLengths(entries) {
  if (!entries.length) throw new NpyError('argument', 'there is no array to write as text');
  const odd = entries.find(({ shape }) => shape[0] !== entries[0].shape[0]);
  if (!odd) return;
  const shapes = [entries[0], odd].map(({ name, shape }) => `${quote(name)} ${showShape(shape)}`);
  throw new NpyError(
    'argument',
    `text holds one array, or several of one length as its columns, not ${shapes.join(' and ')}`,
    { hint: 'choose arrays with `include`, or write .npz' },
  );
}

/**
 * A run's items in some rows, widened. They are valid until the next call.
 * @type {(run: Run, rows: Uint8Array, rowSize: number) => Uint8Array}
 */
function gather({ offset, count, widening }, rows, rowSize) {
  const rowCount = rows.length / rowSize;
  const view = { offset: 0, shape: [rowCount, count], strides: [rowSize, widening.from.size] };
  const items = gatherItems(widening, view, 0, rowCount * count, rows.subarray(offset));
  return /** @type {Uint8Array} */ (items);
}

export class Writer extends RawWriter {
  /** @type {Sheet} */
  #sheet = {
    delimiter: ' ',
    keepsPoints: false,
    maySeemHeader: false,
    isCsv: false,
    width: 0,
    written: 0,
  };
  /** @type {ReadonlyArray<string>} */
  #names = [];
  /** @type {Part[]} */
  #parts = [];
  /** Whether it is one array without fields, whose pieces need not end where its rows do. */
  #isPlain = false;

  /**
   * @param {Output} output
   * @param {Job} job
   */
  constructor(output, job) {
    super(output, job);
    checkOptions({ delimiter: job.options.delimiter }, RULES);
  }

  /** @type {FormatWriter['plan']} */
  plan(entries) {
    const { job } = this;
    checkLengths(entries);
    const [{ dtype, shape, columns = [] }] = entries;
    const isPlain = (this.#isPlain = entries.length === 1 && !dtype.fields);
    const parts = entries.map((entry) => {
      if (entries.length > 1) job.member = entry.name;
      const size = itemsPerRow(entry) * entry.dtype.itemSize;
      if (isPlain) return { names: columns, runs: [runOf(dtype, 0, 1)], size: dtype.itemSize };
      return { ...columnsOf(entry, entries.length > 1 ? entry.name : '', job), size };
    });
    if (entries.length > 1) job.member = undefined;
    this.#parts = parts;
    this.#names = parts.flatMap(({ names }) => names);
    checkNames(this.#names);
    const width = isPlain ? (shape[1] ?? 1) : this.#names.length;
    if (!width && shape[0] !== 0)
      throw new NpyError(
        'unsupported',
        `text cannot hold rows with no columns, as in shape ${showShape(shape)}`,
      );
    const delimiter = delimiterOf(job, isPlain && isNumeric(dtype));
    const isCsv = width > 1 ? delimiter !== ' ' : !isTxtName(job.label);
    this.#sheet = { ...this.#sheet, delimiter, keepsPoints: !isPlain, isCsv, width };
    return entries;
  }

  /** @type {FormatWriter['begin']} */
  *begin() {
    // Names that are all blank would read back as a row.
    if (this.#names.some((name) => name.trim()))
      yield this.output.write(formatHeader(this.#names, this.#sheet.delimiter));
    else this.#sheet.maySeemHeader = this.#isPlain;
  }

  /** @type {FormatWriter['write']} */
  *write(bytes) {
    yield* this.#writeRows([bytes]);
  }

  /** @type {(entries: Entry[]) => Task<void>} */
  *writeInStep(entries) {
    yield* this.begin(entries[0], false);
    const feeds = entries.map(
      (entry, index) => new RowFeed(entry, this.#parts[index].size, this.job, entries.length),
    );
    for (let left = entries[0].shape[0] ?? 1; left > 0;) {
      let count = left;
      for (const feed of feeds) count = Math.min(count, yield* feed.fill());
      this.job.member = undefined;
      yield* this.#writeRows(feeds.map((feed) => feed.take(count)));
      left -= count;
    }
    for (const feed of feeds) yield* feed.finish();
  }

  /**
   * @param {Uint8Array[]} pieces the same rows of each part; or any items of a plain array
   * @returns {Task<void>}
   */
  *#writeRows(pieces) {
    const parts = this.#parts;
    const sized = parts.findIndex(({ size }) => size);
    const total = pieces[sized].length / parts[sized].size;
    const widest = parts.reduce((most, { size }) => Math.max(most, size), 0);
    const cells = this.#isPlain ? 1 : this.#sheet.width;
    const step = Math.ceil(Math.min(CELLS_PER_CALL / cells, WINDOW / widest));
    for (let start = 0; start < total; start += step) {
      const count = Math.min(step, total - start);
      const runs = parts.flatMap(({ runs: own, size }, index) => {
        const rows = pieces[index].subarray(start * size, (start + count) * size);
        // A plain array's items are one long run, which is faster than many turns.
        return own.map((run) =>
          this.#isPlain ? { ...run, count, rows, size: rows.length } : { ...run, rows, size },
        );
      });
      const turns = this.#isPlain ? 1 : count;
      yield this.output.write(
        formatCells(this.#sheet, runs, turns, (run) => gather(run, run.rows, run.size)),
      );
    }
  }
}
