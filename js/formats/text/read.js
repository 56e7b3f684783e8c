// A text table as a container with one member, which is always 2-d.
/** @import { AnyArray } from '../../index.js' */
/** @import { ByteSource, Container, Cursor, Member, Task } from '../../internal.js' */
/** @import { Reading } from './wasm.js' */
import '../core.js';
import { storedForm } from '../../arrays/item-form.js';
import { allocateBytes } from '../../base/bytes.js';
import { NpyError } from '../../base/errors.js';
import { Job } from '../../base/job.js';
import { countOf, denseLayout } from '../../base/shape.js';
import { decodeView } from '../../engine/decode.js';
import { selectedView } from '../../engine/select.js';
import { slicedNames } from '../../engine/sliced-names.js';
import { MemoryCursor } from '../../io/cursor.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { checkTextOptions } from './options.js';
import { RowReader, ValueCursor, parsedDtype } from './row-reader.js';
import { probeRowBytes, reachOf, seekTail } from './seek.js';
import { Table } from './table.js';

/**
 * How cells are parsed for the job's dtype. Any cast comes after that.
 * @param {Table} text
 * @param {Job} job
 * @returns {Reading}
 */
function readingOf(text, { options: { dtype, overflow } }) {
  const saturate = overflow === 'saturate';
  if (text.heading.isComplex) return { kind: 'complex128', saturate };
  if (dtype === undefined) return { kind: 'exact', saturate };
  const { name, kind } = dtypeNamed(dtype);
  if (name === 'int64' || name === 'uint64') return { kind: name, saturate };
  return { kind: kind === 'integer' ? 'whole' : 'rounded', saturate };
}

/** @implements {Member} */
class TextMember {
  name = 'arr_0';
  /** What info() reports, once the rows are counted. @type {Member['table']} */
  table;
  #text;

  /**
   * @param {Table} text
   * @param {ByteSource} source
   */
  constructor(text, source) {
    this.#text = text;
    this.size = this.storedSize = source.size < Infinity ? source.size : 0;
    /** @type {Member['compression']} */
    this.compression = source.compression ?? 'stored';
  }

  /** @type {(rowCount: number, job: Job) => import('../../internal.js').Layout} */
  #layout(rowCount, job) {
    const shape = [rowCount, this.#text.heading.width];
    const dtype = parsedDtype(readingOf(this.#text, job));
    return denseLayout(dtype, shape);
  }

  /** @type {Member['locate']} */
  *locate(job) {
    const text = this.#text;
    const rows = yield* text.count(Infinity, job);
    const { columns, found } = text.heading;
    const { position, tally } = text.counted;
    this.size = this.storedSize ||= text.offset + position;
    this.table = {
      ...(columns && { columns }),
      rows,
      dialect: found,
      ...(tally.rowBytes && { bytesPerRow: tally.rowBytes }),
      ...(tally.columnBytes && { bytesPerColumn: tally.columnBytes }),
    };
    return {
      cursor: new ValueCursor(text, rows, readingOf(text, job), job),
      layout: this.#layout(rows, job),
    };
  }

  /**
   * Slices and casts the values of some rows.
   * @param {Cursor} values
   * @param {number} rowCount
   * @param {Job} job
   * @param {number} [firstRow]
   * @returns {Task<AnyArray>}
   */
  *#decode(values, rowCount, job, firstRow) {
    const { options } = job;
    const layout = this.#layout(rowCount, job);
    const view = selectedView(layout, job);
    // Values that are parsed already have been charged, and reported as progress.
    const isParsed = values instanceof MemoryCursor;
    if (!isParsed) job.progress.expect(countOf(view.shape) * layout.dtype.itemSize);
    const account = isParsed ? new Job(job.operation, { limits: job.limits }) : job;
    const array = yield* decodeView(
      values,
      view,
      storedForm(layout.dtype),
      account,
      { ...options, copy: options.slice !== undefined },
      false,
      firstRow,
    );
    const names = this.#text.heading.columns;
    const columns = names && slicedNames(names, rowCount, options.slice);
    return columns ? Object.assign(array, { columns }) : array;
  }

  /**
   * Parses up to `count` more rows, in one pass.
   * @param {RowReader} rows
   * @param {number} count
   * @param {Job} job
   * @returns {Task<{ values: Cursor, rowCount: number }>}
   */
  *#collect(rows, count, job) {
    const reading = readingOf(this.#text, job);
    const first = rows.tally.rows;
    const parts = [];
    let byteLength = 0;
    for (;;) {
      const { position } = rows;
      const part = yield* rows.step(first + count, reading);
      if (!part) break;
      job.budget.charge(part.length);
      parts.push(part.slice());
      byteLength += part.length;
      job.progress.foresee(job.progress.done + rows.position - position);
      job.progress.advance(rows.position - position);
    }

    const values = allocateBytes(byteLength);
    let offset = 0;
    for (const part of parts) {
      values.set(part, offset);
      offset += part.length;
    }

    return { values: new MemoryCursor(values), rowCount: rows.tally.rows - first };
  }

  /** @type {(rows: RowReader, count: number, job: Job) => Task<AnyArray>} */
  *#readOnwards(rows, count, job) {
    const { values, rowCount } = yield* this.#collect(rows, count, job);
    return yield* this.#decode(values, rowCount, job);
  }

  /** @type {(job: Job) => RowReader} */
  #readerOfAll(job) {
    const text = this.#text;
    const rows = new RowReader(text, text.start, job);
    rows.until = Infinity;
    job.progress.foresee(text.isSeekable ? text.size : 0);
    return rows;
  }

  /**
   * Reads a slice without counting the rows before it, if it can.
   * @type {(last: number | undefined, job: Job) => Task<AnyArray | undefined>}
   */
  *#readBySeeking(last, job) {
    const text = this.#text;
    try {
      if (last) {
        const rows = yield* seekTail(text, last, job);
        return rows && (yield* this.#readOnwards(rows, last, job));
      }
      const rowBytes = job.options.verify === false ? yield* probeRowBytes(text, job) : 0;
      if (!rowBytes) return undefined;
      const rowCount = text.size / rowBytes;
      return yield* this.#decode(
        new ValueCursor(text, rowCount, readingOf(text, job), job, rowBytes),
        rowCount,
        job,
      );
    } catch (error) {
      // Counting meets the same fault, and knows its line.
      if (error instanceof NpyError && (error.code === 'format' || error.code === 'range')) {
        job.budget.reset();
        return undefined;
      }
      throw error;
    }
  }

  /** @type {NonNullable<Member['read']>} */
  *read(job) {
    const text = this.#text;
    const { slice } = job.options;
    const { first, last } = slice === undefined ? {} : reachOf(slice, text.heading.width);
    // Counting first lets the result be allocated once, which is worth reading a local file twice.
    // A load that reads all of a URL has not asked for its size, so that is not seekable.
    const isLocal = text.isInMemory || (text.isSeekable && job.readsAll);
    if (slice === undefined && !isLocal && !text.isCounted)
      return yield* this.#readOnwards(this.#readerOfAll(job), Infinity, job);
    if (first !== undefined && text.isStream) {
      const rows = new RowReader(text, text.start, job);
      const array = yield* this.#readOnwards(rows, first, job);
      yield* text.verifyChecksum(job, rows);
      return array;
    }
    if (slice !== undefined && text.isSeekable && !text.isCounted) {
      const array = yield* this.#readBySeeking(last, job);
      if (array) return array;
    }
    const rowCount = yield* text.count(first ?? Infinity, job);
    yield* text.verifyChecksum(job);
    return yield* this.#decode(
      new ValueCursor(text, rowCount, readingOf(text, job), job),
      rowCount,
      job,
    );
  }

  /** @type {NonNullable<Member['batches']>} */
  batches(job, count) {
    if (job.options.slice !== undefined) return undefined;
    const rows = this.#readerOfAll(job);
    return () => this.#nextBatch(rows, count, job);
  }

  /** @type {(rows: RowReader, count: number, job: Job) => Task<AnyArray | undefined>} */
  *#nextBatch(rows, count, job) {
    const firstRow = rows.tally.rows;
    job.budget.reset();
    yield* this.#text.verifyChecksum(job);
    const { values, rowCount } = yield* this.#collect(rows, count, job);
    return rowCount ? yield* this.#decode(values, rowCount, job, firstRow) : undefined;
  }
}

/** @type {(source: ByteSource, job: Job) => Task<Container>} */
export function* open(source, job) {
  checkTextOptions(job);
  const member = new TextMember(yield* Table.open(source, job), source);
  return { format: 'text', members: new Map([[member.name, member]]) };
}
