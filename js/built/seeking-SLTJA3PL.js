// Built from js/node.js by `make`. Do not edit.
import {
  chunksModule
} from "./chunk-QPMGH4L2.js";
import {
  InflatingCursor,
  NO_CRC,
  WINDOW,
  allocateBytes,
  areWorkersBusy,
  freeWorker,
  host,
  readExactly,
  readInto,
  wakeWorkers
} from "./chunk-ABFAAXW3.js";

// js/formats/zip/chunks-wasm.js
function parseChunkIndex(following, { size, storedSize, crc }) {
  const request = chunksModule.begin().bytes(following).number(size).number(storedSize);
  const reply = request.number(crc).call("read_chunk_index");
  if (!reply.hasMore) return void 0;
  const index = { chunkSize: reply.number(), starts: [], crcs: [] };
  while (reply.hasMore) {
    index.starts.push(reply.number());
    index.crcs.push(reply.number());
  }
  index.starts.push(storedSize);
  return index;
}
function inflateChunk(bytes, numbers) {
  const request = chunksModule.begin().bytes(bytes);
  for (const number of numbers) request.number(number);
  const reply = request.call("inflate_chunk");
  return reply.hasMore ? reply.bytes() : void 0;
}

// js/formats/zip/chunked-cursor.js
var MAX_AHEAD = 12;
var MIN_TO_WAKE = 4;
var ChunkedCursor = class {
  gap = Infinity;
  rewinds = true;
  #stored;
  #index;
  #fallBack;
  /** @type {Cursor | undefined} */
  #fallback;
  /** By number, in the order that they will be read. @type {Map<number, Chunk>} */
  #chunks = /* @__PURE__ */ new Map();
  /** The numbers of the chunks to come, as far as they are known. @type {number[]} */
  #upcoming = [];
  #next = 0;
  /** Each fits a chunk, inflated or not. Fresh ones would cost their page faults. @type {ArrayBuffer[]} */
  #spares = [];
  /**
   * @param {Cursor} stored exactly the compressed bytes
   * @param {ChunkIndex} index
   * @param {number} size
   * @param {() => Task<Cursor>} fallBack
   */
  constructor(stored, index, size, fallBack) {
    this.#stored = stored;
    this.#index = index;
    this.#fallBack = fallBack;
    this.size = size;
  }
  /** @param {number} position */
  #numberAt(position) {
    return Math.floor(position / this.#index.chunkSize);
  }
  /** @type {NonNullable<Cursor['plan']>} */
  plan(ranges) {
    const numbers = /* @__PURE__ */ new Set();
    for (const [start, end] of ranges)
      for (let number = this.#numberAt(start); number <= this.#numberAt(end - 1); number++)
        numbers.add(number);
    for (const number of this.#chunks.keys()) if (!numbers.delete(number)) this.#drop(number);
    this.#upcoming = [...numbers];
    this.#next = 0;
    if (numbers.size >= MIN_TO_WAKE) wakeWorkers();
    const { starts } = this.#index;
    this.#stored.plan?.(this.#upcoming.map((number) => [starts[number], starts[number + 1]]));
  }
  /**
   * Inflates a chunk, on a worker if one is given.
   * @param {number} number
   * @param {ReturnType<typeof freeWorker>} [worker]
   * @returns {Task<void>}
   */
  *#start(number, worker) {
    const { chunkSize, starts, crcs } = this.#index;
    const size = Math.min(chunkSize, this.size - number * chunkSize);
    const numbers = [size, crcs[number], +(number === crcs.length - 1), 0];
    const [start, end] = [starts[number], starts[number + 1]];
    const chunk = {};
    const spare = this.#spares.pop() ?? new ArrayBuffer(2 * chunkSize);
    if (worker) {
      const input = new Uint8Array(spare, 0, end - start);
      yield* readInto(this.#stored, start, input);
      chunk.answered = worker.call(chunksModule, "inflate_chunk", input, numbers).then((answer) => chunk.bytes = answer && answer.bytes);
    } else {
      const content = inflateChunk(yield* readExactly(this.#stored, start, end - start), numbers);
      chunk.bytes = content ? new Uint8Array(spare, 0, size) : null;
      if (content) chunk.bytes?.set(content);
    }
    this.#chunks.set(number, chunk);
  }
  /** @param {number} number */
  #drop(number) {
    const { bytes } = this.#chunks.get(number) ?? {};
    if (bytes) this.#spares.push(
      /** @type {ArrayBuffer} */
      bytes.buffer
    );
    this.#chunks.delete(number);
  }
  #hasRoom() {
    return this.#next < this.#upcoming.length && this.#chunks.size < MAX_AHEAD;
  }
  /**
   * While a chunk is with a worker, this thread inflates later ones.
   * @param {number} number
   * @param {number} until
   * @returns {Task<Uint8Array | null>}
   */
  *#inflated(number, until) {
    const { chunkSize } = this.#index;
    if (!this.#chunks.has(number) && this.#upcoming[this.#next] !== number)
      this.plan([
        [number * chunkSize, Math.min(this.size, Math.max(until, number * chunkSize + 1))]
      ]);
    for (const earlier of this.#chunks.keys()) if (earlier < number) this.#drop(earlier);
    for (let chunk; (chunk = this.#chunks.get(number))?.bytes === void 0; ) {
      const own = this.#hasRoom() || !chunk ? this.#upcoming[this.#next++] : void 0;
      for (let worker; this.#hasRoom() && (worker = freeWorker(2)); )
        yield* this.#start(this.#upcoming[this.#next++], worker);
      if (own !== void 0) yield* this.#start(own);
      yield own === void 0 ? chunk?.answered : areWorkersBusy() ? host.nextTurn() : void 0;
    }
    return this.#chunks.get(number)?.bytes ?? null;
  }
  /**
   * As much of a range as one chunk has.
   * @type {(position: number, length: number, until: number) => Task<Uint8Array>}
   */
  *#piece(position, length, until) {
    if (position >= this.size) return new Uint8Array();
    const bytes = !this.#fallback && (yield* this.#inflated(this.#numberAt(position), until));
    const start = position % this.#index.chunkSize;
    if (bytes) return bytes.subarray(start, start + length);
    this.#fallback ??= yield* this.#fallBack();
    return yield* this.#fallback.read(position, Math.min(length, WINDOW));
  }
  /** @type {Cursor['read']} */
  *read(position, length, until = position + length) {
    length = Math.min(length, this.size - position);
    const piece = yield* this.#piece(position, length, until);
    if (piece.length >= length) return piece;
    const bytes = allocateBytes(length);
    for (let done = 0, count = 1; count && done < length; done += count)
      count = yield* this.readSome(position + done, bytes.subarray(done), until);
    return bytes;
  }
  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    const piece = yield* this.#piece(position, target.length, until);
    target.set(piece);
    return piece.length;
  }
  /** Each chunk was checked as it was read, and the chunks' CRCs combine to the member's. */
  *verify() {
  }
  close() {
    return this.#fallback?.close?.();
  }
};

// js/formats/zip/restart-points.js
var MAX_IN_MEMBER = 256;
var MAX_IN_ARCHIVE = 1024;
var MIN_SPACING = 128 << 10;
var byArchive = /* @__PURE__ */ new WeakMap();
var RestartPoints = class {
  /** At most one for each stretch of `spacing` bytes. @type {Map<number, Mark>} */
  #marks = /* @__PURE__ */ new Map();
  #neighbours;
  /**
   * @param {object} archive
   * @param {number} size of the member
   */
  constructor(archive, size) {
    this.spacing = Math.max(MIN_SPACING, Math.ceil(size / MAX_IN_MEMBER));
    this.#neighbours = byArchive.get(archive) ?? /* @__PURE__ */ new Set();
    byArchive.set(archive, this.#neighbours);
  }
  /** @param {number} position */
  nearestBefore(position) {
    for (let stretch = Math.floor(position / this.spacing); stretch >= 0; stretch--) {
      const mark = this.#marks.get(stretch);
      if (mark && mark.position <= position) return mark;
    }
    return void 0;
  }
  /** @param {Mark} mark whose state is copied if it is kept */
  offer(mark) {
    const stretch = Math.floor(mark.position / this.spacing);
    if (this.#marks.has(stretch)) return;
    this.#marks.set(stretch, { ...mark, state: mark.state.slice() });
    this.#neighbours.delete(this);
    let count = 0;
    for (const member of this.#neighbours.add(this)) count += member.#marks.size;
    for (const member of this.#neighbours) {
      if (count <= MAX_IN_ARCHIVE) break;
      count -= member.#marks.size;
      member.#marks.clear();
      this.#neighbours.delete(member);
    }
  }
};

// js/formats/zip/resuming-cursor.js
var ResumingCursor = class extends InflatingCursor {
  rewinds = true;
  #points;
  /** How far this inflater's output has been marked. */
  #marked = 0;
  /**
   * @param {Cursor} parent exactly the compressed bytes
   * @param {number} size
   * @param {number} crc
   * @param {{ isVerified: boolean }} checksum
   * @param {RestartPoints} points
   */
  constructor(parent, size, crc, checksum, points) {
    super(parent, "member", size, crc, checksum);
    this.#points = points;
  }
  /** @param {number} position */
  #jumpTowards(position) {
    const nearest = this.#points.nearestBefore(position);
    if (!nearest || nearest.position <= this.#marked) return;
    this.close();
    this.start().resume(nearest);
    this.input = { start: nearest.input, end: nearest.input };
    this.position = this.#marked = nearest.position;
  }
  /** @type {Cursor['read']} */
  *read(position, length) {
    const { spacing } = this.#points;
    if (position < this.position) this.close();
    if (!this.inflater || position >= this.#marked + spacing) this.#jumpTowards(position);
    for (let next; (next = Math.max(this.position, this.#marked + spacing)) <= position; ) {
      yield* super.read(next, 0);
      const mark = this.start().mark(this.input.end);
      this.#points.offer(mark);
      this.#marked = Math.max(next, mark.position);
    }
    return yield* super.read(position, length);
  }
  close() {
    super.close();
    this.#marked = 0;
  }
};

// js/formats/zip/seeking.js
var maxIndexSize = (size) => size / 2048 + (64 << 10);
var MIN_INDEX_SIZE = 80;
var Seeker = class {
  #entry;
  #checksum;
  /** Points that were made with no CRC cannot serve a job that checks it. */
  #points;
  #uncheckedPoints;
  /** Null if it has none, or one that proved wrong. @type {ChunkIndex | null | undefined} */
  #index;
  /**
   * @param {object} archive
   * @param {import('./wasm.js').ZipEntry} entry
   * @param {{ isVerified: boolean }} checksum
   */
  constructor(archive, entry, checksum) {
    this.#checksum = checksum;
    this.#entry = entry;
    this.#points = new RestartPoints(archive, entry.size);
    this.#uncheckedPoints = new RestartPoints(archive, entry.size);
  }
  /** @type {(file: Cursor, end: number) => Task<ChunkIndex | null>} */
  *#readIndex(file, end) {
    const length = this.#entry.limit - end;
    if (length < MIN_INDEX_SIZE) return null;
    const following = yield* readExactly(
      file,
      end,
      Math.min(length, Math.ceil(maxIndexSize(this.#entry.size)))
    );
    return parseChunkIndex(following, this.#entry) ?? null;
  }
  /**
   * @param {Cursor} file the archive
   * @param {number} start of the member's data in it
   * @param {{ cursor: Cursor, crc: number }} stored
   * @param {Extent} extent
   * @returns {Task<Cursor>}
   */
  *open(file, start, { cursor, crc }, extent) {
    const { size, storedSize } = this.#entry;
    const known = crc === NO_CRC ? this.#uncheckedPoints : this.#points;
    const inflating = () => extent === "part" ? new ResumingCursor(cursor, size, crc, this.#checksum, known) : new InflatingCursor(cursor, "member", size, crc, this.#checksum);
    if (this.#index === void 0) this.#index = yield* this.#readIndex(file, start + storedSize);
    if (!this.#index) return inflating();
    const forgetIndex = () => this.#index = null;
    return new ChunkedCursor(cursor, this.#index, size, function* () {
      const whole = inflating();
      try {
        yield* whole.verify();
      } finally {
        whole.close();
      }
      forgetIndex();
      return whole;
    });
  }
};
export {
  Seeker
};
