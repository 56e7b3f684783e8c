// Reads a regular file, as it was when it was opened or not at all.
/** @import { BigIntStats } from 'node:fs' */
/** @import { FileHandle } from 'node:fs/promises' */
/** @import { ByteSource, Cursor } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Draw, Piece } from '../plan.js' */
import { readSync, statSync } from 'node:fs';
import { BufferedCursor, readQueued } from '../buffered-cursor.js';
import { privateMemory } from '../cursor.js';
import { io } from '../failures.js';
import { RangeQueue } from '../range-queue.js';
import { closeWhenCollected } from './finalizer.js';
import { isSameFile } from './paths.js';
import { ReadAhead } from './read-ahead.js';
import { fileChanged, isUnchanged, statNow } from './version.js';

/** A file up to this size is read whole when it is opened. */
const SMALL = 64 << 10;
/** The longest read that is made in this thread. */
const MAX_QUICK = 512 << 10;
/** Of a larger one, these many bytes at the end are retained for comparison. */
const TAIL_BYTES = 8 << 10;
/** About what can be copied in the time of a system call, and of a trip to the thread pool. */
const [QUICK_GAP, POOL_GAP] = [4 << 10, 64 << 10];
/** Twice the pool's threads, so that none waits for the next read. */
const WIDTH = 8;
/** A larger read is split among threads, which share the page faults of a fresh result. */
const SPLIT = 4 << 20;
/** Planned reads are made together, up to these many bytes, reads or milliseconds. */
const BATCH = { bytes: 256 << 10, reads: 256, time: 4 };

/**
 * A read from the system's cache takes a microsecond here, and dozens through the thread pool. One
 * from a disk or a network would hold up the event loop. So after reads that took longer than this
 * many milliseconds, each and for each byte, the pool is used for a while.
 */
const [SLOW_READ, SLOW_BYTE] = [0.05, 2e-6];
let poolUntil = 0;
const isQuick = () => performance.now() >= poolUntil;

/** @type {(startTime: number, reads: number, bytes: number) => void} */
function noteQuickReads(startTime, reads, bytes) {
  const now = performance.now();
  if (now - startTime > reads * SLOW_READ + bytes * SLOW_BYTE)
    poolUntil = now + 10 * (now - startTime);
}

/** @type {(handle: FileHandle, position: number, target: Uint8Array) => number} */
function readQuickly(handle, position, target) {
  const startTime = performance.now();
  const count = readSync(handle.fd, target, 0, target.length, position);
  noteQuickReads(startTime, 1, count);
  return count;
}

/** @type {(handle: FileHandle, position: number, target: Uint8Array) => Promise<number>} */
async function readInPool(handle, position, target) {
  const reads = [];
  for (let start = 0; start < target.length; start += SPLIT) {
    reads.push(
      handle.read(target, start, Math.min(SPLIT, target.length - start), position + start),
    );
  }
  let count = 0;
  for (const { bytesRead } of await Promise.all(reads)) {
    count += bytesRead;
    if (bytesRead < SPLIT) break;
  }
  return count;
}

/**
 * Fills `target`, or as much of it as the file has.
 * @type {(handle: FileHandle, position: number, target: Uint8Array) => Promise<Uint8Array>}
 */
async function readFully(handle, position, target) {
  let done = 0;
  for (let count = 1; count && done < target.length; done += count) {
    const rest = done ? target.subarray(done) : target;
    count =
      rest.length <= SMALL && isQuick()
        ? readQuickly(handle, position + done, rest)
        : await readInPool(handle, position + done, rest);
  }
  return done < target.length ? target.subarray(0, done) : target;
}

/** @type {(handle: FileHandle, size: number) => Promise<Uint8Array>} */
const readTail = (handle, size) => readFully(handle, size - TAIL_BYTES, new Uint8Array(TAIL_BYTES));

/**
 * The status of `path`, if it still names the file that had `stats`.
 * @type {(path: string, stats: BigIntStats) => BigIntStats | undefined}
 */
function statIfSameFile(path, stats) {
  try {
    const current = statSync(path, { bigint: true });
    // Once a file is closed and deleted, a new one may get its inode number.
    return isSameFile(current, stats) && current.birthtimeNs === stats.birthtimeNs
      ? current
      : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(keyof BigIntStats)[]} */
const METADATA_FIELDS = ['mode', 'uid', 'gid', 'nlink'];

/**
 * Each read is followed by a look at the file's status. A writer changes that before the bytes.
 * @implements {ByteSource}
 */
class LargeFile {
  #handle;
  #path;
  /** The last status that was found to be of this version. */
  #stats;
  #tail;
  #queue = new RangeQueue((start, end) => this.#fetch(start, end), WIDTH, POOL_GAP);

  /**
   * @param {FileHandle} handle
   * @param {string} path
   * @param {BigIntStats} stats
   * @param {Uint8Array} tail
   */
  constructor(handle, path, stats, tail) {
    this.#handle = handle;
    this.#path = path;
    this.#stats = stats;
    this.#tail = tail;
    this.size = Number(stats.size);
    this.close = closeWhenCollected(handle);
  }

  #looksUntouched() {
    const stats = statNow(this.#handle);
    return isUnchanged(stats, this.#stats) && stats.ctimeNs === this.#stats.ctimeNs;
  }

  async #check() {
    if (this.#looksUntouched()) return;
    const [previous, stats] = [this.#stats, statNow(this.#handle)];
    // If only ctime differs, either the file's metadata or name changed, or a writer restored mtime.
    const isIntact =
      isUnchanged(stats, previous) &&
      (METADATA_FIELDS.some((field) => stats[field] !== previous[field]) ||
        !statIfSameFile(this.#path, stats)) &&
      !Buffer.compare(await readTail(this.#handle, this.size), this.#tail);
    if (!isIntact) throw fileChanged(this.#path);
    this.#stats = stats;
  }

  /** @type {(start: number, end: number) => Promise<Uint8Array>} */
  #fetch(start, end) {
    return io(async () => {
      const bytes = await readFully(this.#handle, start, new Uint8Array(end - start));
      await this.#check();
      return bytes;
    });
  }

  /** @type {(position: number, target: Uint8Array, signal?: AbortSignal) => Promise<number> | number} */
  #readInto(position, target, signal) {
    try {
      const count =
        target.length <= MAX_QUICK && isQuick() && readQuickly(this.#handle, position, target);
      if (count && this.#looksUntouched()) return count;
    } catch {
      // The read below reports it.
    }
    return target.length > SMALL
      ? this.#readLong(position, target, signal)
      : readQueued(this.#queue, position, target, signal);
  }

  /** @type {(position: number, target: Uint8Array, signal?: AbortSignal) => Promise<number>} */
  #readLong(position, target, signal) {
    const read = () => readInPool(this.#handle, position, target);
    return io(() => read().finally(() => this.#check()), signal);
  }

  /** Pieces that come back without bytes are left to the queue. @type {(draw: Draw, bytes: Uint8Array) => Piece[]} */
  #readAtOnce(draw, bytes) {
    const { fd } = this.#handle;
    const startTime = performance.now();
    const pieces = [];
    let used = 0;
    try {
      for (let piece; (piece = draw(QUICK_GAP, SMALL, SMALL));) {
        pieces.push(piece);
        if (piece.isLong) break;
        const length = piece.end - piece.start;
        if (readSync(fd, bytes, used, length, piece.start) === length) {
          piece.bytes = bytes;
          piece.origin = piece.start - used;
        }
        used += length;
        if (used + SMALL > bytes.length || pieces.length === BATCH.reads) break;
        if (pieces.length % 4 === 1 && performance.now() - startTime > BATCH.time) break;
      }
      noteQuickReads(startTime, pieces.length + 1, used);
      if (this.#looksUntouched()) return pieces;
    } catch (error) {
      // The queue reports the system's failures.
      if (!(/** @type {NodeJS.ErrnoException} */ (error).syscall)) throw error;
    }
    return pieces.map((piece) => ({ ...piece, bytes: undefined, origin: piece.start }));
  }

  /** @param {Job} job */
  cursor(job) {
    /** @type {Uint8Array | undefined} */
    let batch;
    /** @type {Uint8Array[]} */
    const buffers = [];
    return new BufferedCursor(
      {
        readInto: (position, target) => this.#readInto(position, target, job.options.signal),
        readAtOnce: (draw) =>
          isQuick() ? this.#readAtOnce(draw, (batch ??= new Uint8Array(BATCH.bytes))) : [],
        run: (start, end) => new ReadAhead(this.#readLong.bind(this), start, end, buffers),
        fillsTargets: true,
        isQuick,
        queue: this.#queue,
      },
      this.size,
      QUICK_GAP,
      job,
    );
  }
}

/**
 * Reads a small file whole, and closes it. An open file's reads still fail after a change, as for a large one.
 * @type {(handle: FileHandle, path: string, stats: BigIntStats) => Promise<ByteSource>}
 */
async function readSmallFile(handle, path, stats) {
  /** @type {{ region: Uint8Array, cursor: Cursor }} */
  const { region, cursor } = privateMemory(Number(stats.size));
  cursor.size = (await readFully(handle, 0, region)).length;
  if (!isUnchanged(stats, statNow(handle))) throw fileChanged(path);
  const closed = handle.close().catch(() => {});
  return {
    size: cursor.size,
    cursor(job) {
      if (job.isOnOpenFile && !isUnchanged(stats, statIfSameFile(path, stats) ?? stats))
        throw fileChanged(path);
      return cursor;
    },
    close: () => closed,
  };
}

/**
 * @param {FileHandle} handle of a regular file, which the source closes
 * @param {string} path
 * @param {BigIntStats} stats
 * @returns {Promise<ByteSource>}
 */
export async function localFile(handle, path, stats) {
  const size = Number(stats.size);
  if (size <= SMALL) return readSmallFile(handle, path, stats);
  return new LargeFile(handle, path, stats, await readTail(handle, size));
}

/**
 * For a caller that holds the file's lock, and closes the handle itself.
 * @param {FileHandle} handle
 * @param {number} size
 * @returns {ByteSource}
 */
export function lockedFile(handle, size) {
  /** @type {(position: number, target: Uint8Array) => Promise<number>} */
  const readInto = (position, target) =>
    io(async () => (await readFully(handle, position, target)).length);
  return { size, cursor: (job) => new BufferedCursor({ readInto }, size, POOL_GAP, job) };
}
