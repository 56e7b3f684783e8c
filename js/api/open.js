// open: a file that stays open, to be listed and read in parts.
/** @import { AnyArray, ArrayInfo, BatchOptions, ListArraysOptions, ListedArray, ReadOptions, Source } from '../index.js' */
/** @import { Container, Member, Task } from '../internal.js' */
/** @import { Rule } from '../base/options.js' */
import { describeFields } from '../arrays/item-form.js';
import { ASYNC_DISPOSE, closeCursors } from '../base/closing.js';
import { drive } from '../base/drivers.js';
import { NpyError } from '../base/errors.js';
import { Job } from '../base/job.js';
import { BOOLEAN, freezeOptions, withOverrides } from '../base/options.js';
import { Queue } from '../base/queue.js';
import { countOf, isFortran, isSize } from '../base/shape.js';
import { findMember, partsOf, scanHeaders } from '../engine/find-member.js';
import { readNamedMember } from '../engine/member.js';
import { storedDtype } from '../engine/select.js';
import { BORROW, openFile, retryAfterAppend } from '../formats/file.js';
import { READ_RULES } from '../formats/options.js';
import { LOAD_RULES } from '../formats/load-options.js';
import { takeTurn } from '../io/failures.js';
import { withSources } from '../io/sources/release.js';

/** These decide how the file is opened, so a later read cannot change them. */
const OPENING_OPTIONS = ['format', 'shape', 'recover', 'fetch', 'requestInit', 'requireRanges'];
const PER_READ_RULES = Object.fromEntries(
  Object.entries(READ_RULES).filter(([key]) => !OPENING_OPTIONS.includes(key)),
);

/** @type {Rule} */
const POSITIVE = ['a positive whole number', (value) => isSize(value) && value > 0];
/** @type {Rule} */
const SEED = ['a whole number, to use as a seed', isSize];
/** @type {Rule} */
const NAMES = [
  'a list of different names',
  (names) =>
    Array.isArray(names) &&
    names.length > 0 &&
    new Set(names.filter((name) => typeof name === 'string')).size === names.length,
];
const BATCH_RULES = {
  ...PER_READ_RULES,
  rows: POSITIVE,
  count: POSITIVE,
  shuffle: SEED,
  names: NAMES,
};
const LIST_RULES = { name: READ_RULES.name, signal: READ_RULES.signal, expand: BOOLEAN };

/**
 * @param {Member} member
 * @param {Job} job
 * @returns {Task<ArrayInfo>}
 */
function* readInfo(member, job) {
  const { layout } = yield* member.locate(job, 'header');
  const dtype = storedDtype(layout, job, true);
  return {
    name: member.name,
    dtype: dtype.hasObjects ? 'object' : dtype.name,
    kind: dtype.hasObjects ? 'object' : dtype.kind,
    shape: layout.shape.slice(),
    order: isFortran(layout) ? 'F' : 'C',
    size: countOf(layout.shape),
    itemSize: dtype.itemSize,
    bytes: dtype.hasObjects ? member.size : layout.size,
    storedBytes: member.storedSize,
    compression: member.compression,
    ...(dtype.fields && { fields: describeFields(dtype.fields) }),
    ...(member.quantization && { quantization: member.quantization }),
    ...structuredClone(member.table),
  };
}

/**
 * @param {import('./shared/list-arrays.js').Listed} listed
 * @param {Job} job
 * @returns {Task<ListedArray>}
 */
function* describeListed({ array, member, parts, error }, job) {
  const { name } = array;
  const origin = { name, ...(parts && { pickle: member.name }) };
  try {
    if (error) throw error;
    // A read by the pickle's own name gives the pickle.
    return { ...origin, info: yield* readInfo(name === member.name ? member : array, job) };
  } catch (cause) {
    if (!(cause instanceof NpyError) || job.options.signal?.aborted) throw cause;
    return { ...origin, error: /** @type {any} */ (job.explain(cause)) };
  }
}

class ArrayFile {
  #file;
  #label;
  #defaults;
  /** @type {Promise<void> | undefined} */
  #closed;
  /** @type {Set<{ close(): void, end(): Promise<void> }>} */
  #jobs = new Set();
  /** @type {Set<Promise<unknown>>} */
  #running = new Set();
  /** The jobs of a stream share its one cursor, so they take turns. */
  #turns = new Queue();

  /**
   * @param {Awaited<ReturnType<typeof openFile>>} file
   * @param {Job} job
   */
  constructor(file, job) {
    this.#file = file;
    this.#label = job.label;
    this.#defaults = job.options;
    this.format = file.container.format;
    this.metadata = Object.fromEntries(file.container.metadata ?? []);
    this.files = file.container.files ?? [];
    this.skipped = file.container.skipped ?? [];
  }

  get names() {
    return [...this.#file.container.members.keys()];
  }

  /**
   * Starts a job that stops at the caller's signal, or when the file is closed.
   * @param {string} operation
   * @param {ReadOptions | undefined} options
   * @param {Record<string, Rule>} rules
   */
  #begin(operation, options, rules) {
    const given = new Job(operation, options, rules).options;
    const merged = withOverrides(this.#defaults, given);
    const stop = new AbortController();
    const job = new Job(operation, {
      ...merged,
      limits: withOverrides(this.#defaults.limits ?? {}, given.limits),
      signal: merged.signal ? AbortSignal.any([stop.signal, merged.signal]) : stop.signal,
    });
    job.label = this.#label;
    job.isOnOpenFile = true;
    const close = () => stop.abort(job.explain(new NpyError('argument', 'the file is closed')));
    if (this.#closed) close();
    const end = async () => {
      this.#jobs.delete(entry);
      await closeCursors(job);
    };
    const entry = { close, end };
    this.#jobs.add(entry);
    return { job, end };
  }

  /**
   * @template T
   * @param {Task<T>} task
   * @param {Job} job
   */
  async #drive(task, job) {
    const { source } = this.#file;
    const { signal } = job.options;
    // Asking a stream for its cursor also tells it whose signal to obey.
    const running = source.once
      ? takeTurn(this.#turns, () => (source.cursor(job), drive(task, job)), signal)
      : drive(task, job);
    this.#running.add(running);
    try {
      const result = await running;
      // A read that needed no waiting is stopped like any other.
      signal?.throwIfAborted();
      return result;
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      this.#running.delete(running);
    }
  }

  /**
   * Lends the file to another call, as a job that `close` ends.
   * @param {string} operation
   * @param {ReadOptions | undefined} options
   */
  [BORROW](operation, options) {
    const { job, end } = this.#begin(operation, options, PER_READ_RULES);
    /** @type {<T>(task: Task<T>) => Promise<T>} */
    const run = (task) => this.#drive(task, job);
    return { ...this.#file, job, run, close: end };
  }

  /** @param {string} [name] */
  async info(name) {
    const { job, end } = this.#begin('info', { name }, PER_READ_RULES);
    const { container } = this.#file;
    function* task() {
      return yield* readInfo(yield* findMember(container, job.options.name, job), job);
    }
    return this.#drive(task(), job).finally(end);
  }

  /** @param {string} [name] */
  async parts(name) {
    const { job, end } = this.#begin('parts', { name }, PER_READ_RULES);
    const { container } = this.#file;
    function* task() {
      const parts = yield* partsOf(container, yield* findMember(container, name, job), job);
      return {
        names: [...(parts?.members.keys() ?? [])],
        metadata: Object.fromEntries(parts?.metadata ?? []),
      };
    }
    return this.#drive(task(), job).finally(end);
  }

  /** @param {ListArraysOptions} [options] */
  listArrays(options) {
    return this.#listArrays(freezeOptions(options));
  }

  /**
   * @param {ListArraysOptions | undefined} options
   * @returns {AsyncGenerator<ListedArray, void, void>}
   */
  async *#listArrays(options) {
    const { job, end } = this.#begin('listArrays', options, LIST_RULES);
    const { container } = this.#file;
    const { name, expand = true } = options ?? {};
    try {
      const { listArrays } = await import('./shared/list-arrays.js');
      const only =
        name === undefined ? undefined : await this.#drive(findMember(container, name, job), job);
      const next = listArrays(container, job, { only, shouldExpand: () => expand });
      const task = function* () {
        const listed = yield* next();
        return listed && (yield* describeListed(listed, job));
      };
      for (let array; (array = await this.#drive(task(), job));) yield array;
    } finally {
      await end();
    }
  }

  async object() {
    const { job, end } = this.#begin('object', undefined, PER_READ_RULES);
    const { container } = this.#file;
    function* task() {
      if (container.object) return yield* container.object(job);
      const array = yield* readNamedMember(container, job);
      if (array.dtype !== 'object')
        throw new NpyError('argument', 'the file holds no pickle', { hint: 'use `read()`' });
      return array.shape.length ? array : array.data[0];
    }
    return this.#drive(task(), job).finally(end);
  }

  /** @param {ReadOptions} [options] */
  async read(options) {
    const { job, end } = this.#begin('read', options, PER_READ_RULES);
    const array = await this.#drive(readNamedMember(this.#file.container, job), job).finally(end);
    job.progress.complete();
    return array;
  }

  /** A generator's body does not run until its first `next`. @param {BatchOptions} options */
  batches(options) {
    return this.#readBatches(freezeOptions(options));
  }

  /**
   * @param {BatchOptions} options
   * @returns {AsyncGenerator<AnyArray | Map<string, AnyArray>, void, void>}
   */
  async *#readBatches(options) {
    const { job, end } = this.#begin('batches', options, BATCH_RULES);
    const { container } = this.#file;
    try {
      const { planBatches } = await import('../engine/batches.js');
      const next = await this.#drive(planBatches(container, job, options ?? {}), job);
      for (let batch; (batch = await this.#drive(next(), job));) yield batch;
      job.progress.complete();
    } finally {
      await end();
    }
  }

  close() {
    return (this.#closed ??= this.#close());
  }

  async #close() {
    for (const job of this.#jobs) job.close();
    await Promise.allSettled(this.#running);
    await Promise.all([...this.#jobs].map((job) => job.end()));
    await this.#file.close();
  }

  [ASYNC_DISPOSE]() {
    return this.close();
  }
}

/** @type {(source: Source, job: Job) => Promise<ArrayFile>} */
async function openArrayFile(source, job) {
  const file = await openFile(source, job);
  try {
    await drive(scanHeaders(file.container, file.source, job), job);
    await closeCursors(job);
  } catch (error) {
    await file.close();
    throw error;
  }
  return new ArrayFile(file, job);
}

/** @type {(source: Source, options?: ReadOptions) => Promise<ArrayFile>} */
export const open = (source, options) =>
  withSources([source], async () => {
    const given = new Job('open', options, LOAD_RULES).options;
    return retryAfterAppend([source], given.signal, () =>
      openArrayFile(source, new Job('open', given)),
    );
  });
