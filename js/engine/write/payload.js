// Turns an entry's items into the bytes that are stored, a piece at a time.
/** @import { Conversion, Cursor, Entry, Task, View } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { getStoringConversion, storedForm } from '../../arrays/item-form.js';
import { countOf, isContiguous, movesForward, transposed } from '../../base/shape.js';
import { MemoryCursor, checkAttached, readInto, truncated } from '../../io/cursor.js';
import { planView } from '../../wasm/items.js';
import { copying, extract, isIdentity, unravel } from '../extract.js';
import { boxesOf, viewOfBox } from './boxes.js';
import { withSpare } from './spares.js';

/** How much is prepared at a time. */
const PIECE = 1 << 20;
/** Rearranging takes pieces that are from so many to so many times as large. */
const [MIN_REARRANGING, MAX_REARRANGING] = [8, 32];
/** Going through scratch storage costs about as much as reading the source this many times. */
const SCRATCH_COST = 4;
/** A read of any length takes at least as long as copying this many bytes. */
const READ_COST = 32 << 10;

/** @typedef {(bytes: Uint8Array, lasting: boolean) => Task<void>} Consumer */
/** @typedef {{ cursor: Cursor, view: View, job: Job, pieceSize: number, consume: Consumer }} Stream */

/** @param {Pick<Entry, 'shape' | 'dtype'>} entry */
export const payloadSize = ({ shape, dtype }) => countOf(shape) * dtype.itemSize;

/**
 * A cursor for data that is read piece by piece up to `end`. Knowing that, a file reads ahead while
 * a piece is worked on, and a URL takes one request.
 * @type {(cursor: Cursor, end: number) => Cursor}
 */
const readingTo = (cursor, end) => ({
  size: cursor.size,
  gap: cursor.gap,
  share: (position, length) => cursor.share?.(position, length),
  read: (position, length) => cursor.read(position, length, end),
  readSome: (position, target) => cursor.readSome(position, target, end),
});

/**
 * Bytes that need no work.
 * @type {(stream: Stream, size: number, itemSize: number) => Task<void>}
 */
function* copyPayload({ cursor, view: { offset }, job, pieceSize, consume }, size, itemSize) {
  const step = Number.isInteger(itemSize) ? Math.ceil(pieceSize / itemSize) * itemSize : pieceSize;
  const shared = cursor.share?.(offset, size);
  for (let done = 0; done < size; done += step) {
    const length = Math.min(step, size - done);
    yield* shared
      ? consume(shared.subarray(done, done + length), true)
      : withSpare(job, length, function* (piece) {
          if ((yield* readInto(cursor, offset + done, piece)) < length) truncated(offset + size);
          yield* consume(piece, false);
        });
  }
}

/**
 * What it costs to read a view, in bytes. Skipping a long gap costs as much as reading `gap`.
 * @type {(view: View, itemSize: number, gap: number) => number}
 */
function readingCost(view, itemSize, gap) {
  const { shape, strides } = planView(view, itemSize).ascending;
  return shape.reduceRight(
    (row, length, axis) => row + (length - 1) * Math.max(row, Math.min(strides[axis], row + gap)),
    itemSize,
  );
}

/**
 * Whether reading a view piece by piece would go over the same stored bytes again and again.
 * @type {(stream: Stream, itemSize: number, maxCount: number) => boolean}
 */
function needsScratch({ cursor, view }, itemSize, maxCount) {
  const count = countOf(view.shape);
  if (count <= maxCount || movesForward(view) || cursor.share?.(0, 0)) return false;
  if (cursor.gap === Infinity) return true;
  const [first] = boxesOf(view.shape, maxCount);
  const gap = Math.max(cursor.gap, READ_COST);
  const pieceCost = readingCost(viewOfBox(view, first), itemSize, gap);
  const pieceCount = count / countOf(first.shape);
  return pieceCount * pieceCost > SCRATCH_COST * readingCost(view, itemSize, gap);
}

/**
 * How many times larger the pieces are when they must be rearranged. Each piece then needs a part
 * of every other, and those parts should be worth a read each.
 * @param {number} size of the whole
 */
const rearrangingFactor = (size) =>
  Math.min(MAX_REARRANGING, Math.max(MIN_REARRANGING, Math.sqrt(size * READ_COST) / PIECE));

/** @type {(stream: Stream, conversion: Conversion, fortran: boolean) => Task<void>} */
function* convertPayload(stream, conversion, fortran) {
  const { cursor, view, job, consume } = stream;
  const { from, to } = conversion;
  const count = countOf(view.shape);
  const factor = isContiguous(view, from.size) ? 1 : rearrangingFactor(count * from.size);
  const maxCount = Math.min(
    count,
    Math.ceil((stream.pieceSize * factor) / Math.max(from.size, to.size)),
  );
  let first = 0;
  /** @param {number} flat */
  const indexOf = (flat) =>
    fortran ? unravel(first + flat, view.shape).reverse() : unravel(first + flat, view.shape);
  /** @type {(source: Cursor, piece: View) => Task<void>} */
  const convertPiece = (source, piece) =>
    withSpare(job, countOf(piece.shape) * to.size, function* (target) {
      yield* extract({ cursor: source, conversion, target, advance() {}, indexOf }, piece);
      yield* consume(target, false);
      first += countOf(piece.shape);
    });
  /** `extract` would do this too, in a fresh buffer. @type {(piece: View) => Task<void>} */
  const gatherPiece = (piece) =>
    withSpare(job, countOf(piece.shape) * from.size, function* (stored) {
      const { ascending, packed } = planView(piece, from.size);
      yield* extract(copying(cursor, from, stored), ascending);
      yield* convertPiece(new MemoryCursor(stored), packed);
    });
  if (needsScratch(stream, from.size, maxCount)) {
    /** @type {typeof import('./regroup.js')} */
    const { forEachBand } = yield import('./regroup.js');
    return yield* forEachBand({ cursor, view, from }, maxCount, job, convertPiece);
  }
  const isDirect = movesForward(view) || cursor.share?.(0, 0);
  for (const box of boxesOf(view.shape, maxCount)) {
    const piece = viewOfBox(view, box);
    yield* isDirect ? convertPiece(cursor, piece) : gatherPiece(piece);
  }
}

/**
 * Hands over an entry's data as it is to be stored, in pieces of whole items.
 * @param {Entry} entry
 * @param {Job} job
 * @param {Consumer} consume
 * @returns {Task<void>}
 */
export function* streamPayload(entry, job, consume, pieceSize = PIECE) {
  const { dtype, cast, fortran, parts } = entry;
  if (parts) {
    for (const part of parts)
      yield* streamPayload({ ...part, dtype, cast, fortran }, job, consume, pieceSize);
    return;
  }
  const opened = yield* entry.open(job);
  const { from } = opened;
  const conversion = getStoringConversion(from, storedForm(dtype), cast ?? job.options);
  const view = fortran ? transposed(opened.view) : opened.view;
  const size = countOf(view.shape) * from.size;
  const isDense = isContiguous(view, from.size);
  const isLong = isDense && size > pieceSize;
  const cursor = isLong ? readingTo(opened.cursor, view.offset + size) : opened.cursor;
  const stream = { cursor, view, job, pieceSize, consume };
  try {
    if (size && isDense && isIdentity(conversion)) yield* copyPayload(stream, size, from.size);
    else if (payloadSize(entry)) yield* convertPayload(stream, conversion, fortran);
  } finally {
    checkAttached(cursor);
  }
  if (opened.finish) yield* opened.finish();
}
