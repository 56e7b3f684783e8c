// What the formats' writers write to.
/** @import { Sink } from '../../internal.js' */
import { allocateBytes, checkLength } from '../../base/bytes.js';

const FIRST_PAGE = 1 << 10;
const MAX_PAGE = 1 << 20;
const NO_PAGE = new Uint8Array();
/** A shorter write is cheaper to copy into a page than to send by itself. */
const MIN_DIRECT = 64 << 10;
/** How many pages' worth may wait for the sink while the next is prepared. */
const BACKLOG_PAGES = 2;

/**
 * Gathers small writes into pages, and keeps the sink busy while the caller works.
 * `write` has copied what it needs by the time it returns, so it can be given wasm memory.
 */
export class Output {
  #sink;
  #maxPage;
  #page = NO_PAGE;
  #used = 0;
  #backlog = 0;
  /** @type {Promise<unknown> | undefined} */
  #last;
  /** The last write of a caller's own bytes. @type {Promise<unknown> | undefined} */
  #lastLasting;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #freePages = [];
  #stopped = false;

  /**
   * @param {Sink} sink
   * @param {number} [position]
   */
  constructor(sink, position = 0) {
    this.#sink = sink;
    this.#maxPage = sink.pageSize ?? MAX_PAGE;
    this.position = position;
    this.seekable = sink.seekable;
    this.isInMemory = sink instanceof MemorySink;
  }

  /** @type {(bytes: Uint8Array, position: number, done?: () => void) => void} */
  #send(bytes, position, done) {
    if (this.isInMemory) return void this.#sink.write(bytes, position);
    const { length } = bytes;
    // Never at once: a sink may call back into wasm, while the caller still has a view of it.
    const writing = Promise.resolve(this.#last).then(async () => {
      if (this.#stopped) return;
      try {
        await this.#sink.write(bytes, position);
      } finally {
        // A caller's own bytes read as empty once their buffer is detached or shrunk.
        checkLength(bytes, length);
      }
    });
    this.#backlog += length;
    this.#last = writing.then(() => {
      this.#backlog -= length;
      done?.();
    });
    // A failure is reported by the next wait.
    this.#last.catch(() => (this.#backlog = Infinity));
  }

  #sendPage() {
    if (!this.#used) return;
    const page = this.#page;
    const reuse =
      page.length === this.#maxPage && !this.#sink.retains
        ? () => void this.#freePages.push(page)
        : undefined;
    this.#page = NO_PAGE;
    const used = this.#used;
    this.#used = 0;
    this.#send(used < page.length ? page.subarray(0, used) : page, this.position - used, reuse);
  }

  /**
   * Lets a sink in memory have the whole file as one page.
   * @param {number} size
   */
  reserve(size) {
    if (this.isInMemory) this.#page = allocateBytes(size);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {boolean} [lasting] whether they stay as they are until the output is drained
   */
  write(bytes, lasting) {
    const room = this.#page.length - this.#used;
    if (
      lasting &&
      bytes.length > Math.max(room, this.#sink.pageSize ?? MIN_DIRECT) &&
      (!this.#sink.retains || this.isInMemory)
    ) {
      this.#sendPage();
      this.#send(bytes, this.position);
      this.#lastLasting = this.#last;
      this.position += bytes.length;
    } else {
      for (let start = 0, count; start < bytes.length; start += count) {
        if (this.#used === this.#page.length) {
          this.#sendPage();
          const size = Math.min(
            this.#maxPage,
            Math.max(FIRST_PAGE, this.position, bytes.length - start),
          );
          this.#page = this.#freePages.pop() ?? new Uint8Array(size);
        }
        count = Math.min(bytes.length - start, this.#page.length - this.#used);
        this.#page.set(
          count < bytes.length ? bytes.subarray(start, start + count) : bytes,
          this.#used,
        );
        this.#used += count;
        this.position += count;
      }
    }
    return this.backlog();
  }

  /** Something to wait for, if the sink is behind. */
  backlog() {
    return this.#backlog > BACKLOG_PAGES * this.#maxPage ? this.#last : undefined;
  }

  /**
   * Overwrites earlier bytes. The sink must be seekable.
   * @param {Uint8Array} bytes
   * @param {number} position
   */
  patch(bytes, position) {
    const inPage = position - (this.position - this.#used);
    if (inPage >= 0) return this.#page.set(bytes, inPage);
    const copy = bytes.slice();
    if (inPage + bytes.length > 0) this.#sendPage();
    this.#send(copy, position);
  }

  /** Waits until the sink is done with every lasting write, and is not far behind. */
  drain() {
    return this.backlog() ?? this.#lastLasting;
  }

  flush() {
    this.#sendPage();
    return this.#last;
  }

  /** Drops the writes that have not begun. Resolves when the one under way has ended. */
  async stop() {
    this.#stopped = true;
    await this.#last?.catch(() => {});
  }
}

/**
 * Holds on to what it is given, and copies each byte once, into a result of the exact size.
 * @implements {Sink}
 */
export class MemorySink {
  seekable = true;
  retains = true;
  /** @type {[Uint8Array, number][]} */
  #writes = [];

  /** @type {Sink['write']} */
  write(bytes, position) {
    this.#writes.push([bytes, position]);
  }

  /** @param {number} size */
  join(size) {
    const [first] = this.#writes[0] ?? [];
    // The page from Output.reserve() needs no copy. A caller's array cannot pass for it, since a
    // write that fits that page is copied into it.
    if (this.#writes.length === 1 && first.buffer.byteLength === size)
      return /** @type {Uint8Array<ArrayBuffer>} */ (first);
    const result = allocateBytes(size);
    for (const [bytes, position] of this.#writes) result.set(bytes, position);
    return result;
  }
}
