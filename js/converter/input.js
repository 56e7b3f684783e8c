// One of the user's files, or one model in several files, and the arrays that it offers.
/** @import { ArrayFile, ArrayInfo, FileGroup, Format, Source, SourceOptions } from '../index.js' */
import { convert, formats, open } from '../index.js';

/**
 * One array in the list.
 * @typedef {object} Row
 * @property {Input} input
 * @property {string} name in its file
 * @property {ArrayInfo} [info] absent if it cannot be read. It then stops a save until it is unticked
 * @property {unknown} [error]
 * @property {boolean} isTicked
 * @property {string} [typedName] the output name, if the user has edited it
 */

/** How many rows of a table are parsed to see whether its options are right. */
const TRIAL_ROWS = 1000;

const MAY_HAVE_PARTS = /\.(json|onnx|gguf)$/i;

/** @param {File} file */
export const pathOf = (file) => file.webkitRelativePath || file.name;

export class Input {
  /** @type {Row[]} */
  rows = [];
  /** Why it cannot be converted. @type {unknown} */
  error;
  /** @type {Format | undefined} */
  format;
  /** For a table. @type {ArrayInfo['dialect']} */
  dialect;
  /** @type {string[]} */
  metadataKeys = [];
  /** What the user has chosen about reading it. @type {SourceOptions} */
  read = {};
  /** Whether a table's cells are read as int64. */
  isIntegers = false;
  /** Put before its arrays' names, where they would clash with another file's. */
  namePrefix = '';
  /** The latest opening, which alone may set the fields above. @type {AbortController | undefined} */
  #opening;
  /** @type {Promise<Blob> | undefined} */
  #parsed;

  /** @param {FileGroup} group */
  constructor({ name, source }) {
    this.files = /** @type {File[]} */ ([source].flat());
    // From a list, a missing part is reported as missing, and not as out of a File's reach.
    this.source = MAY_HAVE_PARTS.test(name) ? this.files : source;
    this.label = pathOf(this.files[0]);
    this.stem = name.replace(/(?<=[^/])(\.\w+)(\.gz|\.tar|\.index\.json)?$/i, '');
    if (this.files.length > 1) this.stem = this.stem.replace(/-\d+-of-\d+$/, '');
    const extension = /\.(\w+)(\.gz)?$/.exec(name.toLowerCase())?.[1] ?? '';
    this.format = formats.find(({ extensions }) => extensions.includes(extension))?.name;
  }

  /** All of a table's columns, whether or not they are read. */
  get columns() {
    const { width = 0, names, textColumns } = this.dialect ?? {};
    const [texts, chosen] = [new Set(textColumns), this.read.columns && new Set(this.read.columns)];
    return Array.from({ length: width }, (_, i) => ({
      name: names?.[i] || `column ${i + 1}`,
      isText: texts.has(i),
      isChosen: chosen?.has(i) ?? true,
    }));
  }

  get dtype() {
    return this.isIntegers ? 'int64' : undefined;
  }

  /** Lists its arrays, with the present options. Ticks and names are kept. */
  async open() {
    this.#opening?.abort();
    const { signal } = (this.#opening = new AbortController());
    this.#parsed = undefined;
    try {
      const file = await open(this.source, { ...this.read, signal });
      await this.#list(file, signal).finally(() => file.close());
      this.error = undefined;
    } catch (error) {
      if (!signal.aborted) this.error = error;
    }
  }

  /** @type {(file: ArrayFile, signal: AbortSignal) => Promise<void>} */
  async #list(file, signal) {
    this.format = file.format;
    const arrays = await Array.fromAsync(file.listArrays({ signal }));
    signal.throwIfAborted();
    if (!arrays.length) throw new Error('it holds no arrays');
    if (arrays.every(({ error }) => error)) throw arrays[0].error;
    const [{ info }] = arrays;
    if (file.format === 'text' && info) {
      this.dialect = info.dialect;
      await file.read({ slice: `:${TRIAL_ROWS}`, dtype: this.dtype });
      if (this.isIntegers) Object.assign(info, { dtype: 'int64', kind: 'integer' });
    }
    const before = new Map(this.rows.map((row) => [row.name, row]));
    this.metadataKeys = Object.keys(file.metadata);
    this.rows = arrays.map((array) => {
      const { isTicked = true, typedName } = before.get(array.name) ?? {};
      return { ...array, input: this, isTicked, typedName };
    });
  }

  /** Whether files that are added later might mend it. */
  get mayBeIncomplete() {
    return MAY_HAVE_PARTS.test(this.label) && (!!this.error || this.rows.some((row) => row.error));
  }

  /** Whether it is one array with no name of its own. */
  get isBare() {
    return this.rows.length === 1 && this.rows[0].name === 'arr_0' && this.format !== 'npz';
  }

  /**
   * A source that needs no options, since one conversion reads all its files in the same way.
   * @returns {Promise<Source>}
   */
  async standalone() {
    const { source, read, dtype } = this;
    if (!dtype && Object.values(read).every((value) => value === undefined)) return source;
    if (!this.#parsed) {
      const { readable, writable } = new TransformStream();
      const content = new Response(readable).blob();
      const writing = convert(source, writable, { format: 'npz', read, dtype });
      this.#parsed = Promise.allSettled([writing, content]).then(() => writing.then(() => content));
    }
    return this.#parsed;
  }

  /**
   * The prefix of the weights, if this is a training checkpoint that wraps them. Other tools expect
   * the weights alone, without it.
   */
  get weightsPrefix() {
    if (this.format !== 'torch') return undefined;
    const names = this.rows.map(({ name }) => name);
    const hasOptimizer = [...names, ...this.metadataKeys].some((name) => /^optim/.test(name));
    // Many models have a part of their own called "model".
    const wrappers = ['state_dict.', 'model_state_dict.', ...(hasOptimizer ? ['model.'] : [])];
    return wrappers.find((prefix) => names.some((name) => name.startsWith(prefix)));
  }
}
