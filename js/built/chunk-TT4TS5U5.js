// Built from js/node.js by `make`. Do not edit.
import {
  Job,
  NpyError,
  PooledSource,
  Queue,
  VALUES_IN_AN_ARRAY,
  closeAll,
  quote,
  runAsync,
  takeTurn
} from "./chunk-ABFAAXW3.js";

// js/formats/file-set/file-set.js
var [LOCAL_CONCURRENCY, REMOTE_CONCURRENCY] = [8, 32];
var VALUES_IN_A_FILE = 4 * VALUES_IN_AN_ARRAY;
var MAX_LAZY_FILES = 3;
var isFileError = (error) => error instanceof NpyError && !["limit", "argument"].includes(error.code) && /** @type {NodeJS.ErrnoException} */
error.cause?.code !== "ERR_FILE_CHANGED";
function normalizeName(noun, name) {
  const segments = name.split(/\/+/).filter((segment) => segment !== ".");
  if (segments.length && segments.every((it) => /^[^\\:\0]+$/.test(it) && !/^[. ]+$/.test(it)))
    return segments.join("/");
  throw new NpyError("format", `the ${noun} name ${quote(name)} leads out of the model's folder`);
}
async function runConcurrently(files, action) {
  const pending = files.entries();
  let failure;
  async function runWorker() {
    for (const [index, file] of pending) {
      try {
        await action(file);
      } catch (error) {
        if (!failure || index < failure.index) failure = { index, error };
      }
      if (failure) return;
    }
  }
  const concurrency = files[0]?.isLocal ? LOCAL_CONCURRENCY : REMOTE_CONCURRENCY;
  await Promise.all(Array.from({ length: Math.min(concurrency, files.length) }, runWorker));
  if (failure) throw failure.error;
}
var FileSet = class {
  /** @type {SetFile<T>[]} */
  files = [];
  /** False if so little is read that the files cannot be of different versions. */
  checksVersions = true;
  #job;
  #primary;
  /** @type {Map<string, SetFile<T>>} */
  #siblings = /* @__PURE__ */ new Map();
  /** @type {Map<SetFile<T>, { source: PooledSource, content: T } & Pick<Container, 'resources'>>} */
  #opened = /* @__PURE__ */ new Map();
  /** Mutexes: one for all the files of a model, or else one for each file. @type {Map<object, Queue>} */
  #queues = /* @__PURE__ */ new Map();
  /**
   * @param {Job} job that lists the files
   * @param {ByteSource} [primary] the file that names the others, if they are one model
   */
  constructor(job, primary) {
    this.#job = job;
    this.#primary = primary;
  }
  /** @type {<F extends SetFile<T>>(file: F) => F} */
  add(file) {
    this.#job.budget.charge(0, VALUES_IN_A_FILE);
    this.files.push(file);
    return file;
  }
  /**
   * The file at a relative path from the primary's given name. It is added on first use.
   * @param {string} noun
   * @param {string} name one that a file gives must have passed `normalizeName`
   * @param {SetFile<T>['read']} read
   * @param {boolean} [isConfined] whether to reject a symbolic link that leaves the directory
   */
  getSibling(noun, name, read, isConfined) {
    const primary = this.#primary;
    const open = async (job) => {
      if (primary?.sibling) return primary.sibling(name, job, isConfined);
      throw new NpyError(
        "argument",
        "a model in several files must be opened by its path or URL, or with all of its files in a list"
      );
    };
    const isLocal = !!primary?.reopen;
    const file = this.#siblings.get(name) ?? this.add({ noun, name, isLocal, open, read });
    this.#siblings.set(name, file);
    return file;
  }
  /**
   * Sets the `content` of `files`. A failure is not cached, so a later call tries again.
   * @template {SetFile<T>} F
   * @param {F[]} files
   * @param {Job} job
   * @param {(error: NpyError, file: F) => boolean} [isTolerated] whether a file may stay unopened
   */
  async open(files, job, isTolerated) {
    const primary = this.#primary;
    const openFile = (file) => this.#runExclusive(file, job, () => this.#readFile(file, job)).catch((error) => {
      if (!(error instanceof NpyError && isTolerated?.(error, file))) throw error;
    });
    const openBatch = async () => {
      await runConcurrently(files, openFile);
      const isUnchecked = (it) => !it.content && this.#opened.has(it);
      if (primary && this.checksVersions && this.files.some(isUnchecked))
        await this.#checkVersions(new Set(files), job);
      for (const file of primary ? this.files : files)
        file.content = this.#opened.get(file)?.content;
    };
    await (primary ? this.#runExclusive(this, job, openBatch) : openBatch());
  }
  /** @type {(key: object, job: Job, action: () => Promise<void>) => Promise<void>} */
  #runExclusive(key, job, action) {
    const queue = this.#queues.get(key) ?? new Queue();
    this.#queues.set(key, queue);
    return takeTurn(queue, action, job.options.signal);
  }
  /** @type {(file: SetFile<T>, parent: Job) => Promise<void>} */
  async #readFile(file, parent) {
    if (this.#opened.has(file)) return;
    const job = new Job(file.noun, { ...parent.options, onProgress: void 0 });
    job.label = file.name;
    job.budget = parent.budget;
    const source = new PooledSource(file.open, file.isLocal);
    function* task() {
      return yield* file.read(yield* source.start(job), job);
    }
    const content = await runAsync(task(), job).catch(async (error) => {
      await source.close();
      throw error;
    });
    const { resources } = (
      /** @type {Partial<Container>} */
      content
    );
    this.#opened.set(file, { source, content, resources });
  }
  /**
   * If no file has changed, all the open versions existed at one time. The primary alone would not
   * tell, since a fine-tuned model has an identical index.
   * @param {Set<SetFile<T>>} batch the files that were just tried
   * @param {Job} job
   */
  async #checkVersions(batch, job) {
    if (this.#opened.size > MAX_LAZY_FILES) {
      const rest = this.files.filter((file) => !batch.has(file));
      await runConcurrently(
        rest,
        (file) => this.#readFile(file, job).catch((error) => isFileError(error) || Promise.reject(error))
      );
    }
    await runConcurrently(
      this.files,
      (file) => this.#opened.get(file)?.source.checkUnchanged?.(job)
    );
    await this.#primary?.checkUnchanged?.(job);
  }
  /**
   * Runs a reader's async work, and closes the files if that fails.
   * @template R
   * @param {() => Promise<R>} action
   * @returns {Task<R>}
   */
  *closeOnFailure(action) {
    try {
      return yield action();
    } catch (error) {
      yield this.close();
      throw error;
    }
  }
  close() {
    const opened = this.#opened.values();
    return closeAll(opened.flatMap(({ source, resources = [] }) => [...resources, source]));
  }
};

export {
  isFileError,
  normalizeName,
  FileSet
};
