// Built from js/node.js by `make`. Do not edit.
import {
  MemoryCursor,
  boxesOf,
  copying,
  countOf,
  extract,
  host,
  io,
  permuted,
  viewOf,
  viewOfBox,
  withSpare
} from "./chunk-ABFAAXW3.js";

// js/io/scratch.js
function blobScratch() {
  const bins = [];
  return {
    add: async (bin, bytes) => void (bins[bin] ??= []).push(new Blob([bytes])),
    take: (bin, target) => io(async () => target.set(new Uint8Array(await new Blob(bins[bin].splice(0)).arrayBuffer()))),
    close: async () => void bins.splice(0)
  };
}
async function openScratch(binSize, job) {
  const files = await host.files?.();
  const scratch = await files?.openScratch(binSize).catch(() => void 0) ?? blobScratch();
  job.hold(
    scratch,
    /** @type {Cursor} */
    { close: scratch.close }
  );
  return scratch;
}

// js/engine/write/regroup.js
function storedAxes({ shape, strides }) {
  const axes = [...shape.keys()].sort((a, b) => Math.abs(strides[b]) - Math.abs(strides[a]));
  const inverse = axes.map((_, axis) => axes.indexOf(axis));
  const flipped = (view) => ({
    ...viewOfBox(view, {
      start: view.shape.map((length, axis) => strides[axis] < 0 ? length - 1 : 0),
      shape: view.shape
    }),
    strides: view.strides.map((stride, axis) => strides[axis] < 0 ? -stride : stride)
  });
  return {
    /** @param {View} view */
    toStored: (view) => permuted(flipped(view), axes),
    /** @param {View} view */
    fromStored: (view) => flipped(permuted(view, inverse)),
    /** @type {(box: Box) => Box} */
    storedBox: (box) => ({
      start: axes.map(
        (axis) => strides[axis] < 0 ? shape[axis] - box.start[axis] - box.shape[axis] : box.start[axis]
      ),
      shape: axes.map((axis) => box.shape[axis])
    })
  };
}
function clipped(box, slab) {
  const first = box.start.map((index, axis) => index - slab.start[axis]);
  const start = first.map((index) => Math.max(0, index));
  const ends = first.map((index, axis) => Math.min(index + box.shape[axis], slab.shape[axis]));
  return { start, shape: ends.map((end, axis) => Math.max(0, end - start[axis])) };
}
function* forEachBand({ cursor, view, from }, maxCount, job, use) {
  const { toStored, fromStored, storedBox } = storedAxes(view);
  const stored = toStored(view);
  const bands = Array.from(boxesOf(view.shape, maxCount), storedBox);
  const sizeOf = ({ shape }) => countOf(shape) * from.size;
  const packedView = ({ shape }) => viewOf({ offset: 0, shape, fortran: false }, from.size);
  const scratch = yield openScratch(maxCount * from.size, job);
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
export {
  forEachBand
};
