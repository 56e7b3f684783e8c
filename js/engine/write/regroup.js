// Reads a large view out of its stored order in linear time and fixed memory. One pass over the
// source deals its items into bins of scratch storage, a bin for each band of the result. A bin
// then has all that its band needs, and is rearranged in memory.
/** @import { Cursor, Form, Task, View } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Scratch } from '../../io/scratch.js' */
/** @import { Box } from './boxes.js' */
import '../core.js';
import { countOf, viewOf } from '../../base/shape.js';
import { MemoryCursor } from '../../io/cursor.js';
import { openScratch } from '../../io/scratch.js';
import { copying, extract } from '../extract.js';
import { boxesOf, permuted, viewOfBox } from './boxes.js';
import { withSpare } from './spares.js';

/**
 * Maps between a view's own axes and its stored ones, which run from the largest stride to the
 * smallest, all forwards.
 * @param {View} view
 */
function storedAxes({ shape, strides }) {
  const axes = [...shape.keys()].sort((a, b) => Math.abs(strides[b]) - Math.abs(strides[a]));
  const inverse = axes.map((_, axis) => axes.indexOf(axis));
  /** Reverses the axes that are stored backwards. @type {(view: View) => View} */
  const flipped = (view) => ({
    ...viewOfBox(view, {
      start: view.shape.map((length, axis) => (strides[axis] < 0 ? length - 1 : 0)),
      shape: view.shape,
    }),
    strides: view.strides.map((stride, axis) => (strides[axis] < 0 ? -stride : stride)),
  });
  return {
    /** @param {View} view */
    toStored: (view) => permuted(flipped(view), axes),
    /** @param {View} view */
    fromStored: (view) => flipped(permuted(view, inverse)),
    /** @type {(box: Box) => Box} */
    storedBox: (box) => ({
      start: axes.map((axis) =>
        strides[axis] < 0 ? shape[axis] - box.start[axis] - box.shape[axis] : box.start[axis],
      ),
      shape: axes.map((axis) => box.shape[axis]),
    }),
  };
}

/**
 * The part of `box` that is inside `slab`, counted from the slab's start. It may be empty.
 * @type {(box: Box, slab: Box) => Box}
 */
function clipped(box, slab) {
  const first = box.start.map((index, axis) => index - slab.start[axis]);
  const start = first.map((index) => Math.max(0, index));
  const ends = first.map((index, axis) => Math.min(index + box.shape[axis], slab.shape[axis]));
  return { start, shape: ends.map((end, axis) => Math.max(0, end - start[axis])) };
}

/**
 * Hands `use` each box of `boxesOf(view.shape, maxCount)` in turn, as a view of memory.
 * @param {{ cursor: Cursor, view: View, from: Form }} source
 * @param {number} maxCount
 * @param {Job} job
 * @param {(cursor: Cursor, band: View) => Task<void>} use
 * @returns {Task<void>}
 */
export function* forEachBand({ cursor, view, from }, maxCount, job, use) {
  const { toStored, fromStored, storedBox } = storedAxes(view);
  const stored = toStored(view);
  const bands = Array.from(boxesOf(view.shape, maxCount), storedBox);
  /** @param {Box} box */
  const sizeOf = ({ shape }) => countOf(shape) * from.size;
  /** @param {Box} box */
  const packedView = ({ shape }) => viewOf({ offset: 0, shape, fortran: false }, from.size);

  /** @type {Scratch} */
  const scratch = yield openScratch(maxCount * from.size, job);

  /** @type {(slab: Box, buffer: Uint8Array) => Task<void>} */
  function* deal(slab, buffer) {
    yield* extract(copying(cursor, from, buffer), viewOfBox(stored, slab));
    const memory = new MemoryCursor(buffer);
    for (const [bin, band] of bands.entries()) {
      const share = clipped(band, slab);
      if (!sizeOf(share)) continue;
      yield* withSpare(job, sizeOf(share), function* (bytes) {
        yield* extract(copying(memory, from, bytes), viewOfBox(packedView(slab), share));
        yield scratch.add(bin, bytes);
      });
    }
    // Nothing has been written yet, but a caller may be waiting for a sign of life.
    job.progress.advance(0);
  }
  for (const slab of boxesOf(stored.shape, maxCount))
    yield* withSpare(job, sizeOf(slab), (buffer) => deal(slab, buffer));

  for (const [bin, band] of bands.entries()) {
    yield* withSpare(job, sizeOf(band), function* (buffer) {
      yield scratch.take(bin, buffer);
      yield* use(new MemoryCursor(buffer), fromStored(packedView(band)));
    });
  }
  yield scratch.close();
}
