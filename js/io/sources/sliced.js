// Sources that hand over one slice at a time: Blobs, and a caller's { byteLength, slice }.
/** @import { Sliceable } from '../../index.js' */
/** @import { ByteSource } from '../../internal.js' */
/** @import { Reader } from '../buffered-cursor.js' */
import '../core.js';
import { allocateBytes, toBytes } from '../../base/bytes.js';
import { NpyError } from '../../base/errors.js';
import { host } from '../../base/host.js';
import { BufferedCursor, readQueued } from '../buffered-cursor.js';
import { io } from '../failures.js';
import { Plan } from '../plan.js';
import { RangeQueue } from '../range-queue.js';

/** A Blob's slice takes several trips to another process. A caller's may be a request over a network. */
const BLOB = { width: 4, minGap: 256 << 10, piece: 8 << 20 };
const SLICEABLE = { width: 8, minGap: 8 << 10 };

/**
 * @param {number} size
 * @param {RangeQueue} queue
 * @param {(signal?: AbortSignal) => Partial<Reader>} more
 * @returns {ByteSource}
 */
const queuedSource = (size, queue, more) => ({
  size,
  cursor(job) {
    const { signal } = job.options;
    /** @type {Reader['readInto']} */
    const readInto = (position, target) =>
      readQueued(queue, position, target.subarray(0, Math.max(0, size - position)), signal);
    return new BufferedCursor({ queue, readInto, ...more(signal) }, size, queue.gap, job);
  },
});

/** @type {(start: number, end: number) => Generator<[number, number]>} */
function* inPieces(start, end) {
  for (; start < end; start += BLOB.piece) yield [start, Math.min(start + BLOB.piece, end)];
}

/** @param {Blob} blob */
export function blobSource(blob) {
  /** @type {(start: number, end: number, signal?: AbortSignal) => Promise<Uint8Array>} */
  const slice = async (start, end, signal) =>
    new Uint8Array(await io(() => blob.slice(start, end).arrayBuffer(), signal));
  const queue = new RangeQueue(
    (start, end) => slice(start, end),
    BLOB.width,
    BLOB.minGap,
    BLOB.piece,
  );
  return queuedSource(blob.size, queue, (signal) => ({
    run: (start, end) => new Plan({}, queue, inPieces(start, end)),
    async take(position, length) {
      // Node copies a Blob's slice in one go, so a long one would stall the event loop.
      const bytes = host.files ? undefined : await slice(position, position + length, signal);
      return bytes?.length === length ? bytes : undefined;
    },
  }));
}

/** @param {Sliceable} sliceable */
export function sliceableSource(sliceable) {
  const size = sliceable.byteLength;
  /** @type {Uint8Array | undefined} */
  let last;
  /** @type {(position: number, target: Uint8Array, signal?: AbortSignal) => Promise<number>} */
  async function copySlice(position, target, signal) {
    const end = Math.min(position + target.length, size);
    if (end <= position) return 0;
    const region = toBytes(await io(() => sliceable.slice(position, end), signal));
    if (!region || region.byteLength > end - position) {
      throw new NpyError(
        'argument',
        `slice(${position}, ${end}) must give that range as an ArrayBuffer or a view`,
      );
    }
    target.set(region);
    // Slices that come in the same buffer could overwrite one another, so they are asked for in turn.
    queue.width = last && last.buffer !== region.buffer ? SLICEABLE.width : 1;
    last = region;
    return region.byteLength;
  }
  /** @type {(start: number, end: number) => Promise<Uint8Array>} */
  async function fetchRange(start, end) {
    const bytes = allocateBytes(end - start);
    let length = 0;
    for (let count = 1; count && length < bytes.length; length += count)
      count = await copySlice(start + length, bytes.subarray(length));
    return bytes.subarray(0, length);
  }
  const queue = new RangeQueue(fetchRange, 1, SLICEABLE.minGap);
  return queuedSource(size, queue, (signal) => ({
    readInto: (position, target) =>
      target.length > queue.maxMerged
        ? copySlice(position, target, signal)
        : readQueued(queue, position, target, signal),
  }));
}
