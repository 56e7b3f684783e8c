// The descriptor pool. Only the most recently used files keep their descriptors and read buffers, and
// the others are reopened on their next read, so any number of files can be open at once.
/** @import { ByteSource, Cursor, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { closeAll } from '../base/closing.js';
import { Queue } from '../base/queue.js';
import { LazyCursor } from './lazy-cursor.js';

/** For the whole process, whose own limit may be as low as 256. */
const MAX_DESCRIPTORS = 24;
/** For each job. A cursor may hold a megabyte, and a connection. */
const MAX_CURSORS = 16;

/**
 * The files that have a descriptor, least recently used first. One that is never closed can still
 * be collected.
 * @type {Set<WeakRef<PooledSource>>}
 */
const openSources = new Set();
/** The files on which a job has a cursor, oldest first. @type {WeakMap<Job, Set<PooledSource>>} */
const sourcesByJob = new WeakMap();
const descriptorQueue = new Queue();
/** Resumes the head of that queue. @type {((value?: unknown) => void) | undefined} */
let onIdle;

/**
 * Cannot deadlock, since no read waits for a descriptor while it has one.
 * @param {WeakRef<PooledSource>} reference
 */
const acquireDescriptor = (reference) =>
  descriptorQueue.run(async () => {
    while (openSources.size >= MAX_DESCRIPTORS) {
      const idle = openSources.values().find((it) => !it.deref()?.readCount);
      if (idle) openSources.delete(idle);
      await (idle ? idle.deref()?.close() : new Promise((resolve) => (onIdle = resolve)));
    }
    openSources.add(reference);
  });

/** @implements {ByteSource} */
export class PooledSource {
  size = 0;
  /** The number of reads in progress. */
  readCount = 0;
  /** @type {ByteSource['remote']} */
  remote;
  /** @type {ByteSource['sibling']} */
  sibling;
  /** @type {ByteSource['checkUnchanged']} */
  checkUnchanged;
  /** @type {ByteSource['reopen']} */
  reopen;
  #open;
  #isLocal;
  #reference = new WeakRef(this);
  #gap = 0;
  /** @type {Promise<ByteSource> | undefined} */
  #opening;
  /** @type {ByteSource | undefined} */
  #source;
  /** @type {Map<Job, Cursor>} */
  #cursors = new Map();

  /**
   * @param {(job: Job) => Promise<ByteSource>} open
   * @param {boolean} isLocal whether opening it may need a descriptor
   */
  constructor(open, isLocal) {
    this.#open = open;
    this.#isLocal = isLocal;
  }

  /** Opens it for the first time, which fixes its size and version. @param {Job} job */
  *start(job) {
    yield* this.#withCursor(job, function* () {});
    return this;
  }

  /** @param {Job} job */
  async #activate(job) {
    if (this.#isLocal) await acquireDescriptor(this.#reference);
    try {
      const source = await (this.reopen ?? this.#open)(job);
      const { size, remote, reopen, sibling, checkUnchanged } = source;
      if (!this.reopen) Object.assign(this, { size, remote, reopen, sibling, checkUnchanged });
      if (!reopen) this.#releaseDescriptor();
      return (this.#source = source);
    } catch (error) {
      this.#opening = undefined;
      this.#releaseDescriptor();
      throw error;
    }
  }

  #releaseDescriptor() {
    openSources.delete(this.#reference);
    onIdle?.();
  }

  /** @type {<T>(job: Job, action: (cursor: Cursor) => Task<T>) => Task<T>} */
  *#withCursor(job, action) {
    this.readCount++;
    try {
      const source = this.#source ?? (yield (this.#opening ??= this.#activate(job)));
      if (openSources.delete(this.#reference)) openSources.add(this.#reference);
      return yield* action(this.#cursors.get(job) ?? this.#addCursor(source, job));
    } finally {
      if (!--this.readCount) onIdle?.();
    }
  }

  /** @type {(source: ByteSource, job: Job) => Cursor} */
  #addCursor(source, job) {
    const sources = sourcesByJob.get(job) ?? new Set();
    sourcesByJob.set(job, sources.add(this));
    const [oldest] = sources;
    if (sources.size > MAX_CURSORS) oldest.#closeCursor(job);
    const cursor = source.cursor(job);
    this.#cursors.set(job, cursor);
    this.#gap = cursor.gap;
    return cursor;
  }

  /** @param {Job} job */
  #closeCursor(job) {
    const cursor = this.#cursors.get(job);
    this.#cursors.delete(job);
    sourcesByJob.get(job)?.delete(this);
    return closeAll(cursor ? [cursor] : []);
  }

  /** @param {Job} job */
  cursor(job) {
    return new LazyCursor(
      this.size,
      job.readsAll && this.remote ? Infinity : this.#gap,
      (action) => this.#withCursor(job, action),
      () => this.#closeCursor(job),
    );
  }

  /** A later read opens it again. */
  async close() {
    const source = this.#source;
    this.#source = this.#opening = undefined;
    this.#releaseDescriptor();
    await Promise.all([...this.#cursors.keys()].map((job) => this.#closeCursor(job)));
    await closeAll(source ? [source] : []);
  }
}
