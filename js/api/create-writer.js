// createWriter(): writes arrays a few rows at a time.
/** @import { ArrayInput, Format, PartOptions, Target, WriteOptions } from '../index.js' */
/** @import { Entry, FormatWriter, Task } from '../internal.js' */
/** @import { Output } from '../io/targets/output.js' */
import { captureArrays } from '../arrays/input.js';
import { SHAPE } from '../arrays/input.js';
import { ASYNC_DISPOSE } from '../base/closing.js';
import { drive, explainFailure } from '../base/drivers.js';
import { NpyError, quote } from '../base/errors.js';
import { Job } from '../base/job.js';
import { STRING, checkOptions, freezeOptions, oneOf } from '../base/options.js';
import { Queue } from '../base/queue.js';
import { showShape } from '../base/shape.js';
import { asMoreRows } from '../engine/write/more-rows.js';
import { payloadSize } from '../engine/write/payload.js';
import { writePayload } from '../engine/write/entries.js';
import { WRITE_RULES, chooseFormat } from '../formats/write-options.js';
import { inputEntry, loadWriter } from '../formats/write.js';
import { copyTarget, labelOfTarget, writingTo } from '../io/targets/target.js';
import { OutputTransaction } from '../io/targets/transaction.js';
import { planOutput } from './shared/output.js';

const WRITER_RULES = { ...WRITE_RULES, order: oneOf('C'), shape: SHAPE };

/**
 * The array that is being written.
 * @typedef {object} Current
 * @property {Entry} entry with the rows so far
 * @property {number | undefined} promised the rows that its header states, unless that will be rewritten
 */

class ArrayWriter {
  #transaction;
  #output;
  #job;
  #turns = new Queue();
  /** Undefined until the first write, which may decide the format. @type {{ format: Format, writer: FormatWriter } | undefined} */
  #file;
  /** @type {Current | undefined} */
  #current;
  /** @type {Set<string>} */
  #names = new Set();
  /** Why nothing more can be written. @type {{ error: unknown } | undefined} */
  #ended;
  /** @type {Promise<void> | undefined} */
  #closed;
  #onAbort = ArrayWriter.#createAbortListener(new WeakRef(this));

  /** A long-lived signal must not keep an abandoned writer open. @param {WeakRef<ArrayWriter>} reference */
  static #createAbortListener(reference) {
    return () => {
      const writer = reference.deref();
      if (writer) writer.#discard(writer.#job.options.signal?.reason);
    };
  }

  /**
   * @param {OutputTransaction} transaction
   * @param {Output} output its file
   * @param {Job} job
   */
  constructor(transaction, output, job) {
    this.#transaction = transaction;
    this.#output = output;
    this.#job = job;
    job.options.signal?.addEventListener('abort', this.#onAbort);
    if (job.options.signal?.aborted) this.#onAbort();
  }

  /** @param {unknown} error */
  async #discard(error) {
    this.#job.options.signal?.removeEventListener('abort', this.#onAbort);
    this.#ended ??= { error };
    await this.#transaction.abort(error);
  }

  /**
   * Any failure discards the file, or a `close` in a `finally` would commit one that lacks rows.
   * @param {() => Task<void> | Promise<Task<void>>} prepare
   * @param {() => Promise<void>} [after]
   */
  #run(prepare, after) {
    return this.#turns.run(async () => {
      if (this.#ended) throw this.#ended.error;
      try {
        await drive(await prepare(), this.#job);
        if (this.#ended) throw /** @type {{ error: unknown }} */ (this.#ended).error;
        await after?.();
      } catch (error) {
        const failure = this.#job.explain(error);
        await this.#discard(failure);
        throw failure;
      }
    });
  }

  /** @param {Format} fallback */
  async #fileAs(fallback) {
    if (this.#file) return this.#file;
    const format = chooseFormat(this.#job, fallback);
    return {
      format,
      writer: new (await loadWriter(format, this.#job)).Writer(this.#output, this.#job),
    };
  }

  #checkComplete() {
    const { entry, promised } = this.#current ?? {};
    if (!entry || promised === undefined || promised === entry.shape[0]) return;
    throw new NpyError(
      'argument',
      `${quote(entry.name)} has ${entry.shape[0]} of the ${promised} rows in its shape`,
    );
  }

  /** @type {(current: Current, rows: Entry) => Task<void>} */
  #addRows({ entry, promised }, rows) {
    const length = entry.shape[0] + rows.shape[0];
    if (promised !== undefined && length > promised) {
      throw new NpyError(
        'argument',
        `the header states ${promised} rows, and this makes ${length}`,
        { hint: 'on a stream, give the whole `shape` with the first write' },
      );
    }
    entry.shape = entry.shape.with(0, length);
    return this.#writeRows(rows);
  }

  /** @type {(rows: Entry) => Task<void>} */
  *#writeRows(rows) {
    this.#job.progress.expect(payloadSize(rows));
    yield* writePayload(/** @type {FormatWriter} */ (this.#file?.writer), rows, this.#job);
    // The caller may reuse its array as soon as this write resolves.
    yield this.#output.drain();
  }

  /** @type {(rows: Entry, shape: ReadonlyArray<number> | undefined, file: { format: Format, writer: FormatWriter }) => Task<void>} */
  #startArray(rows, shape, file) {
    const { format, writer } = file;
    if (this.#names.has(rows.name))
      throw new NpyError(
        'argument',
        "there is an array of this name already; write each array's rows one after another",
      );
    if (this.#current && format !== 'npz')
      throw new NpyError('argument', `${format} holds one array; use npz for several`);
    if (
      shape &&
      (shape.length !== rows.shape.length ||
        `${shape.slice(1)}` !== `${rows.shape.slice(1)}` ||
        rows.shape[0] > shape[0])
    ) {
      throw new NpyError(
        'argument',
        `rows of shape ${showShape(rows.shape)} are not the start of ${showShape(shape)}`,
      );
    }
    this.#checkComplete();
    const hasHeader = format === 'npy' || format === 'npz';
    const growing = !shape && rows.shape.length > 0 && (this.#output.seekable || !hasHeader);
    const whole = { ...rows, shape: [...(shape ?? rows.shape)], held: undefined };
    writer.plan([whole]);

    const previous = this.#current;
    this.#file = file;
    this.#names.add(rows.name);
    this.#current = { entry: { ...rows }, promised: growing ? undefined : whole.shape[0] };
    const writeRows = this.#writeRows(rows);
    return (function* () {
      if (previous) yield* writer.end(previous.entry);
      yield* writer.begin(whole, growing);
      yield* writeRows;
    })();
  }

  /**
   * @param {ArrayInput} array
   * @param {PartOptions} [options]
   */
  write(array, options) {
    options = freezeOptions(options);
    array = captureArrays(array);
    return this.#run(async () => {
      checkOptions(options, { name: STRING, shape: SHAPE });
      const job = this.#job;
      const current = this.#current;
      const file = await this.#fileAs(options?.name === undefined ? 'npy' : 'npz');
      const name = (job.member = options?.name ?? current?.entry.name ?? 'arr_0');
      /** @param {Entry['dtype']} [dtype] */
      const makeRows = (dtype) => ({
        ...inputEntry(name, array, file.format, job, dtype),
        fortran: false,
      });
      if (current?.entry.name === name && options?.shape)
        throw new NpyError('argument', "shape belongs with an array's first write");
      if (current?.entry.name === name)
        return this.#addRows(current, asMoreRows(current.entry, makeRows));
      return this.#startArray(
        makeRows(),
        options?.shape ?? (current ? undefined : job.options.shape),
        file,
      );
    });
  }

  /** @returns {Task<void>} */
  *#finish() {
    /** @type {{ format: Format, writer: FormatWriter }} */
    const { format, writer } = yield this.#fileAs('npz');
    this.#checkComplete();
    if (this.#current) yield* writer.end(this.#current.entry);
    else if (format === 'npy')
      throw new NpyError('argument', 'nothing was written, and a .npy must hold an array');
    yield* writer.finish();
    yield this.#output.flush();
    this.#job.progress.complete();
  }

  close() {
    return (this.#closed ??= this.#close());
  }

  #close() {
    return this.#run(
      () => this.#finish(),
      async () => {
        this.#job.options.signal?.removeEventListener('abort', this.#onAbort);
        await this.#transaction
          .commit()
          .catch((error) => Promise.reject(explainFailure(error, this.#job)));
        this.#ended = {
          error: this.#job.explain(new NpyError('argument', 'the writer is closed')),
        };
      },
    );
  }

  abort() {
    return this.#discard(this.#job.explain(new NpyError('argument', 'the writer was aborted')));
  }

  /** It cannot tell whether the block ended by an exception, so it never commits. */
  async [ASYNC_DISPOSE]() {
    if (this.#ended) return this.abort();
    if (this.#closed) return this.#closed;
    await this.abort();
    throw this.#job.explain(
      new NpyError(
        'argument',
        'the writer was disposed of while open, and its data was discarded',
        {
          hint: 'call `close()` to keep the data, or `abort()` to discard it',
        },
      ),
    );
  }
}

/**
 * @param {Target} target
 * @param {WriteOptions & Pick<PartOptions, 'shape'>} [options]
 */
async function openWriter(target, options) {
  const job = new Job('createWriter', options, WRITER_RULES);
  job.label = labelOfTarget(target);
  let transaction;
  try {
    if (chooseFormat(job, 'npz') === 'safetensors') {
      throw new NpyError('unsupported', 'safetensors must list every tensor before any data', {
        hint: 'use `save()`, or write .npz and `convert()` it',
      });
    }
    const plan = await planOutput(target);
    transaction = new OutputTransaction(plan, job.options.signal);
    return new ArrayWriter(transaction, await transaction.open(plan.written[0]), job);
  } catch (error) {
    await transaction?.abort(error);
    throw explainFailure(error, job);
  }
}

/** @type {typeof openWriter} */
export const createWriter = (target, options) =>
  writingTo(target, () => openWriter(copyTarget(target), options));
