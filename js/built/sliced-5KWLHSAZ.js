// Built from js/node.js by `make`. Do not edit.
import {
  RangeQueue
} from "./chunk-VOAA7CF4.js";
import {
  BufferedCursor,
  Plan,
  readQueued
} from "./chunk-5NJFMCEU.js";
import {
  NpyError,
  allocateBytes,
  host,
  io,
  toBytes
} from "./chunk-ABFAAXW3.js";

// js/io/sources/sliced.js
var BLOB = { width: 4, minGap: 256 << 10, piece: 8 << 20 };
var SLICEABLE = { width: 8, minGap: 8 << 10 };
var queuedSource = (size, queue, more) => ({
  size,
  cursor(job) {
    const { signal } = job.options;
    const readInto = (position, target) => readQueued(queue, position, target.subarray(0, Math.max(0, size - position)), signal);
    return new BufferedCursor({ queue, readInto, ...more(signal) }, size, queue.gap, job);
  }
});
function* inPieces(start, end) {
  for (; start < end; start += BLOB.piece) yield [start, Math.min(start + BLOB.piece, end)];
}
function blobSource(blob) {
  const slice = async (start, end, signal) => new Uint8Array(await io(() => blob.slice(start, end).arrayBuffer(), signal));
  const queue = new RangeQueue(
    (start, end) => slice(start, end),
    BLOB.width,
    BLOB.minGap,
    BLOB.piece
  );
  return queuedSource(blob.size, queue, (signal) => ({
    run: (start, end) => new Plan({}, queue, inPieces(start, end)),
    async take(position, length) {
      const bytes = host.files ? void 0 : await slice(position, position + length, signal);
      return bytes?.length === length ? bytes : void 0;
    }
  }));
}
function sliceableSource(sliceable) {
  const size = sliceable.byteLength;
  let last;
  async function copySlice(position, target, signal) {
    const end = Math.min(position + target.length, size);
    if (end <= position) return 0;
    const region = toBytes(await io(() => sliceable.slice(position, end), signal));
    if (!region || region.byteLength > end - position) {
      throw new NpyError(
        "argument",
        `slice(${position}, ${end}) must give that range as an ArrayBuffer or a view`
      );
    }
    target.set(region);
    queue.width = last && last.buffer !== region.buffer ? SLICEABLE.width : 1;
    last = region;
    return region.byteLength;
  }
  async function fetchRange(start, end) {
    const bytes = allocateBytes(end - start);
    let length = 0;
    for (let count = 1; count && length < bytes.length; length += count)
      count = await copySlice(start + length, bytes.subarray(length));
    return bytes.subarray(0, length);
  }
  const queue = new RangeQueue(fetchRange, 1, SLICEABLE.minGap);
  return queuedSource(size, queue, (signal) => ({
    readInto: (position, target) => target.length > queue.maxMerged ? copySlice(position, target, signal) : readQueued(queue, position, target, signal)
  }));
}
export {
  blobSource,
  sliceableSource
};
