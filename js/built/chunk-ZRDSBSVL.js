// Built from js/node.js by `make`. Do not edit.
import {
  BufferedCursor
} from "./chunk-5NJFMCEU.js";
import {
  NpyError,
  PAGE,
  allocateBytes,
  closeAll,
  describe,
  freePage,
  io,
  readPages,
  toBytes
} from "./chunk-ABFAAXW3.js";

// js/io/sources/paged.js
var PagedCursor = class {
  gap = 1024;
  #pages;
  /** Reads are copies, since hosts refuse a resizable buffer in many places. */
  #copy = new Uint8Array();
  /** @param {{ pages: Uint8Array[], size: number }} content */
  constructor({ pages, size }) {
    this.#pages = pages;
    this.size = size;
  }
  cursor() {
    return this;
  }
  /** Stops at the end of a page. @type {(position: number, target: Uint8Array) => number} */
  #copyTo(position, target) {
    const start = position % PAGE;
    const bytes = this.#pages[(position - start) / PAGE]?.subarray(start, start + target.length);
    if (bytes) target.set(bytes);
    return bytes?.length ?? 0;
  }
  /** @type {NonNullable<Cursor['held']>} */
  held(position, length) {
    length = Math.max(0, Math.min(length, this.size - position));
    if (length > this.#copy.length) this.#copy = allocateBytes(length);
    let done = 0;
    for (let count = 1; count && done < length; done += count)
      count = this.#copyTo(position + done, this.#copy.subarray(done, length));
    return this.#copy.subarray(0, done);
  }
  /** @type {Cursor['read']} */
  *read(position, length) {
    return this.held(position, length);
  }
  /** @type {Cursor['readSome']} */
  *readSome(position, target) {
    return this.#copyTo(position, target);
  }
  /** @type {(position: number, length: number) => Task<Uint8Array | undefined>} */
  *take(position, length) {
    if (length < PAGE || position + length > this.size) return void 0;
    const result = allocateBytes(length);
    for (let done = 0, count; done < length; done += count) {
      count = this.#copyTo(position + done, result.subarray(done));
      if (!count) return void 0;
      if (count === PAGE) {
        const index = (position + done) / PAGE;
        freePage(this.#pages[index]);
        this.#pages[index] = result.subarray(done, done + PAGE);
      }
      yield;
    }
    return result;
  }
};
function* inPages(source, job) {
  return new PagedCursor(yield* readPages(source, job));
}

// js/io/sources/stream.js
var NO_BYTES = new Uint8Array();
var StreamReader = class {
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
    if ("getReader" in stream) {
      const reader = stream.getReader();
      this.#next = () => reader.read();
      this.#cancel = () => reader.cancel();
    } else {
      const iterator = stream[Symbol.asyncIterator]();
      this.#next = () => iterator.next();
      this.#cancel = () => "destroy" in stream && typeof stream.destroy === "function" ? stream.destroy() : iterator.return?.();
    }
  }
  /** @type {(position: number, target: Uint8Array) => Promise<number>} */
  async readInto(position, target) {
    if (position < this.position) {
      throw new NpyError("unsupported", "a stream can be read only once, front to back", {
        hint: "use a file, Blob or URL to go back"
      });
    }
    while (this.position + this.#chunk.length <= position) {
      this.position += this.#chunk.length;
      this.#chunk = NO_BYTES;
      const { done, value } = await io(() => this.#pending ??= this.#next(), this.signal);
      if (done) return 0;
      const region = toBytes(value);
      if (!region)
        throw new NpyError(
          "argument",
          `the stream must give bytes, not ${describe(value).slice(0, 20)}`
        );
      this.#pending = void 0;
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
};
function createSequentialSource(reader, sizeHint) {
  const readInto = (position, target) => reader.readInto(position, target);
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
    close: () => reader.close()
  };
}
var streamSource = (stream, sizeHint) => createSequentialSource(new StreamReader(stream), sizeHint);

export {
  StreamReader,
  createSequentialSource,
  streamSource
};
