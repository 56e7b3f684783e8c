// Reads one or several members a batch of rows at a time: in order, by a list, or shuffled.
/** @import { AnyArray, BatchOptions } from '../index.js' */
/** @import { Container, Cursor, Member, Task, View } from '../internal.js' */
/** @import { Selection } from './select.js' */
import './core.js';
import { closeCursors } from '../base/closing.js';
import { NpyError, quote } from '../base/errors.js';
import { Job } from '../base/job.js';
import { countOf, movesForward, narrowed, rowsInterleave } from '../base/shape.js';
import { MemoryCursor } from '../io/cursor.js';
import { shuffledRows } from '../wasm/shuffle.js';
import { decodeView } from './decode.js';
import { findMember } from './find-member.js';
import { canReadBands, inMemory } from './row-order.js';
import { selectObjects, selectView, staysFortran, withColumns } from './select.js';
import { takeRows } from './take.js';

/** How much is read ahead for batches whose items are spread over a file. */
const READ_AHEAD = 64 << 20;
/** Each row that is read ahead also has its number and its place in the file's order. */
const BYTES_TO_ORDER_A_ROW = 32;

/** In rows. */
const CHEAP_REQUEST = 4;

/** @typedef {(start: number, end: number) => Float64Array} Order the rows at some places of a pass */
/** @typedef {(start: number, end: number) => Task<{ cursor: Cursor, view: View }>} Rows their items */

/**
 * Like np.array_split, `count` makes the first batches one row longer than the rest.
 * @param {number} length
 * @param {BatchOptions} options
 * @returns {{ count: number, startOf: (batch: number) => number }}
 */
function split(length, { rows, count }) {
  if (rows && !count)
    return { count: Math.ceil(length / rows), startOf: (batch) => Math.min(length, batch * rows) };
  if (count && !rows)
    return {
      count,
      startOf: (batch) => batch * Math.floor(length / count) + Math.min(batch, length % count),
    };
  throw new NpyError('argument', 'give either rows or count');
}

/**
 * @param {number} length
 * @param {Float64Array | undefined} taken
 * @param {number | undefined} seed
 * @returns {Order | undefined} undefined for the rows as they are
 */
function orderOf(length, taken, seed) {
  if (seed === undefined) return taken && ((start, end) => taken.subarray(start, end));
  return (start, end) => {
    const places = shuffledRows(length, seed, start, end);
    return taken ? places.map((place) => taken[place]) : places;
  };
}

/**
 * Serves places from bands of at least `bandRows`, each of which is read when it is reached.
 * @type {(readBand: Rows, bandRows: number, length: number) => Rows}
 */
function inBands(readBand, bandRows, length) {
  /** @type {{ cursor: Cursor, view: View, start: number, end: number } | undefined} */
  let band;
  return function* (start, end) {
    if (!band || end > band.end) {
      const bandEnd = Math.min(length, Math.max(end, start + bandRows));
      band = { ...(yield* readBand(start, bandEnd)), start, end: bandEnd };
    }
    return { cursor: band.cursor, view: narrowed(band.view, 0, start - band.start, end - start) };
  };
}

/** @type {(selection: Selection, readAhead: number, job: Job) => Rows} */
function rowsInTurn({ cursor, view, from }, readAhead, job) {
  if (movesForward(view) || cursor.share?.(0, 0))
    return function* (start, end) {
      return { cursor, view: narrowed(view, 0, start, end - start) };
    };
  const rowBytes = countOf(view.shape.slice(1)) * from.size;
  return inBands(
    (start, end) => inMemory(cursor, narrowed(view, 0, start, end - start), from, job),
    canReadBands(cursor, view, from) ? Math.floor(readAhead / 2 / rowBytes) : Infinity,
    view.shape[0],
  );
}

/** @type {(selection: Selection, order: Order, length: number, readAhead: number, job: Job) => Task<Rows>} */
function* rowsInOrder({ cursor, view, from, rows: taken }, order, length, readAhead, job) {
  const rowBytes = countOf(view.shape.slice(1)) * from.size;
  // A stream gives its rows only once, so a pass that goes back needs them all in memory.
  const mustHold = cursor.gap === Infinity && !cursor.rewinds;
  let isHeld = !!cursor.share?.(0, 0);
  if (!isHeld && (mustHold || (!taken && length * rowBytes <= readAhead))) {
    ({ cursor, view } = yield* inMemory(cursor, view, from, job));
    isHeld = true;
  }
  // Bands pay by sharing requests among rows. Where a request costs little more than a row does,
  // each batch is read straight into its result.
  const isDirect =
    (isHeld || cursor.gap <= CHEAP_REQUEST * rowBytes) && !rowsInterleave(view, from.size);
  /** @type {Uint8Array | undefined} */
  let spare;
  /** @type {Rows} */
  function* read(start, end) {
    const rows = yield* takeRows(cursor, view, from, order(start, end), job, spare);
    const memory = new MemoryCursor(rows.region);
    if (isDirect) return { cursor: memory, view: rows.view };
    // A band's memory is used again, so a batch must not be a view of it.
    spare = rows.region;
    return { cursor: Object.assign(memory, { share: undefined }), view: rows.view };
  }
  return isDirect
    ? read
    : inBands(read, Math.floor(readAhead / (rowBytes + BYTES_TO_ORDER_A_ROW)), length);
}

/**
 * Returns a function that reads the array of some places of the pass.
 * @param {Member} member
 * @param {Selection} selection
 * @param {number} length
 * @param {number} readAhead
 * @param {BatchOptions} options
 * @param {Job} job
 * @returns {Task<(start: number, end: number) => Task<AnyArray>>}
 */
function* readerOf(member, selection, length, readAhead, { shuffle }, job) {
  const { layout, pickle, from, view } = selection;
  const order = orderOf(length, selection.rows, shuffle);
  job.progress.expect(length * countOf(view.shape.slice(1)) * from.size);
  if (pickle) {
    const objects = yield* pickle.read();
    return function* (start, end) {
      const part = order ? view : narrowed(view, 0, start, end - start);
      return yield* pickle.cast(selectObjects(objects, part, order?.(start, end)));
    };
  }
  const rows = order
    ? yield* rowsInOrder(selection, order, length, readAhead, job)
    : rowsInTurn(selection, readAhead, job);
  return function* (start, end) {
    const part = yield* rows(start, end);
    const fortran = !order && staysFortran(layout, part.view, job);
    const array = yield* decodeView(part.cursor, part.view, from, job, job.options, fortran, start);
    return withColumns(array, member, job);
  };
}

/**
 * A job with cursors of its own, which shares all else with this one and ends with it.
 * @param {Job} job
 */
function fork(job) {
  const { options, label, budget, progress, isAsync, isOnOpenFile } = job;
  const own = Object.assign(new Job(job.operation), {
    options,
    label,
    budget,
    progress,
    isAsync,
    isOnOpenFile,
  });
  job.hold(own, { close: () => closeCursors(own) });
  return own;
}

/**
 * Returns a function that reads each batch in turn, and then undefined.
 * @param {Container} container
 * @param {Job} job
 * @param {BatchOptions} options
 * @returns {Task<() => Task<AnyArray | Map<string, AnyArray> | undefined>>}
 */
export function* planBatches(container, job, options) {
  const { rows, count, names, shuffle } = options;
  if (names && options.name !== undefined)
    throw new NpyError('argument', 'give either name or names');
  const members = [];
  for (const name of names ?? [job.options.name])
    members.push(yield* findMember(container, name, job));
  const isPlain = rows && !count && !names && shuffle === undefined && !job.options.take;
  const shortcut = isPlain && members[0].batches?.(job, rows);
  if (shortcut) return shortcut;

  const readAhead = Math.min(READ_AHEAD, job.limits.decodedBytes / 4) / members.length;
  /** @type {{ name: string, read(start: number, end: number): Task<AnyArray>, finish?(): Task<void> }[]} */
  const columns = [];
  let length = 0;
  for (const member of members) {
    job.member = member.name;
    // Each member moves through the file at its own place, so each needs cursors of its own.
    const own = names ? fork(job) : job;
    const selection = yield* selectView(container, member, own, !!names, shuffle !== undefined);
    const ownLength = selection.rows?.length ?? selection.view.shape[0];
    if (ownLength === undefined) throw new NpyError('argument', 'a 0-d array has no rows to batch');
    if (columns.length && ownLength !== length)
      throw new NpyError(
        'argument',
        `it has ${ownLength} rows, and ${quote(columns[0].name)} has ${length}`,
      );
    length = ownLength;
    // Damage spreads through deflated data, so no batch of it is returned before the check.
    if (selection.finish && selection.cursor.isUnverified && !selection.pickle) {
      yield* selection.finish();
      selection.finish = undefined;
    }
    const read = yield* readerOf(member, selection, length, readAhead, options, own);
    columns.push({ name: names?.[columns.length] ?? member.name, read, finish: selection.finish });
  }

  const sizes = split(length, options);
  let batch = 0;
  return function* next() {
    const arrays = new Map();
    if (batch < sizes.count) {
      const [start, end] = [sizes.startOf(batch), sizes.startOf(++batch)];
      job.budget.reset();
      for (const { name, read } of columns)
        arrays.set((job.member = name), yield* read(start, end));
    }
    // Before the last batch is handed over, so that a caller who counts batches still hears of damage.
    for (const { name, finish } of batch === sizes.count ? columns.splice(0) : []) {
      job.member = name;
      if (finish) yield* finish();
    }
    return names && arrays.size ? arrays : arrays.values().next().value;
  };
}
