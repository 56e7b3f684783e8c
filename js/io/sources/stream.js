// A web stream, Node stream or async iterable as a source.
/** @import { ByteSource } from '../../internal.js' */
import '../core.js';
import { toBytes } from '../../base/bytes.js';
import { closeAll } from '../../base/closing.js';
import { NpyError, describe } from '../../base/errors.js';
import { BufferedCursor } from '../buffered-cursor.js';
import { io } from '../failures.js';
import { inPages } from './paged.js';

/** @typedef {ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>} Stream */

const NO_BYTES = new Uint8Array();

/** Reads a stream at positions that only move forwards. */
export class StreamReader {
  /** Of the next byte that has not been handed over or skipped. */
  position;
  /** @type {AbortSignal | undefined} */
  signal;
  /** Is given every chunk, skipped or not. @type {((chunk: Uint8Array) => void) | undefined} */
  onChunk;
  /** @type {Uint8Array} */
  #chunk = NO_BYTES;
  /** @type {Promise<{ done?: boolean, value?: unknown }> | undefined} */
  #pending;
  #next;
  #cancel;

  /**
   * @param {Stream} stream
   * @param {number} [position] of its first byte
   */
  constructor(stream, position = 0) {
    this.position = position;
    if ('getReader' in stream) {
      const reader = stream.getReader();
      this.#next = () => reader.read();
      this.#cancel = () => reader.cancel();
    } else {
      const iterator = stream[Symbol.asyncIterator]();
      this.#next = () => iterator.next();
      // A Node stream's iterator would wait for a stalled read before it returned.
      this.#cancel = () =>
        'destroy' in stream && typeof stream.destroy === 'function'
          ? stream.destroy()
          : iterator.return?.();
    }
  }

  /** @type {(position: number, target: Uint8Array) => Promise<number>} */
  async readInto(position, target) {
    if (position < this.position) {
      throw new NpyError('unsupported', 'a stream can be read only once, front to back', {
        hint: 'use a file, Blob or URL to go back',
      });
    }
    while (this.position + this.#chunk.length <= position) {
      // The producer may detach this chunk's buffer to make the next.
      this.position += this.#chunk.length;
      this.#chunk = NO_BYTES;
      // An aborted wait leaves its read pending, and the next one must not lose that chunk.
      const { done, value } = await io(() => (this.#pending ??= this.#next()), this.signal);
      if (done) return 0;
      const region = toBytes(value);
      if (!region)
        throw new NpyError(
          'argument',
          `the stream must give bytes, not ${describe(value).slice(0, 20)}`,
        );
      this.#pending = undefined;
      this.#chunk = region;
      this.onChunk?.(region);
    }
    const start = position - this.position;
    const bytes = this.#chunk.subarray(start, start + target.length);
    target.set(bytes);
    this.#chunk = this.#chunk.subarray(start + bytes.length);
    this.position = position + bytes.length;
    return bytes.length;
  }

  /** Does not wait: a stalled or teed stream may never confirm. */
  close() {
    closeAll([{ close: this.#cancel }]);
  }
}

/**
 * A source that is read once, front to back.
 * @param {Pick<StreamReader, 'readInto' | 'signal' | 'close'>} reader
 * @param {number} [sizeHint]
 * @returns {ByteSource}
 */
export function createSequentialSource(reader, sizeHint) {
  const readInto = (/** @type {number} */ position, /** @type {Uint8Array} */ target) =>
    reader.readInto(position, target);
  const cursor = new BufferedCursor({ readInto }, Infinity, Infinity);
  return {
    size: Infinity,
    sizeHint,
    once: true,
    cursor(job) {
      reader.signal = job.options.signal;
      return cursor;
    },
    forWholeRead(job) {
      return inPages(this, job);
    },
    close: () => reader.close(),
  };
}

/** @type {(stream: Stream, sizeHint?: number) => ByteSource} */
export const streamSource = (stream, sizeHint) =>
  createSequentialSource(new StreamReader(stream), sizeHint);
