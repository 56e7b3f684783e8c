// The ticked rows and the settings, as one call of convert().
/** @import { ConvertOptions, ConvertReport, FolderTarget } from '../index.js' */
/** @import { Input, Row } from './input.js' */
import { NpyError, convert } from '../index.js';
import { explain } from './wording.js';

/** @type {(row: Row, prefix: string) => string} */
export function outputName({ input, name, typedName }, prefix) {
  if (typedName !== undefined) return typedName;
  const own = input.isBare ? input.stem : name;
  return input.namePrefix + (own.startsWith(prefix) ? own.slice(prefix.length) || own : own);
}

/** A snapshot: what the user changes afterwards does not reach it. */
export class Conversion {
  /** By the names that convert() knows them by. @type {Map<string, Row>} */
  rows = new Map();
  /** The output name of each ticked row. @type {Map<Row, string>} */
  names = new Map();
  /** The inputs that have a ticked row, and what tells their arrays apart. @type {Map<Input, string>} */
  #prefixes;
  #options;

  /**
   * @param {Input[]} inputs
   * @param {{ fileName: string, prefix: string, options: ConvertOptions }} settings
   */
  constructor(inputs, { fileName, prefix, options }) {
    this.fileName = fileName;
    this.#options = options;
    const used = inputs.filter((input) => !input.error && input.rows.some((row) => row.isTicked));
    this.#prefixes = new Map(used.map((input, i) => [input, used.length > 1 ? `${i + 1}/` : '']));
    for (const [input, inputPrefix] of this.#prefixes) {
      for (const row of input.rows) {
        this.rows.set(inputPrefix + row.name, row);
        if (row.isTicked) this.names.set(row, outputName(row, prefix));
      }
    }
  }

  /** The ticked rows whose output name is empty, or is another's too. */
  get misnamed() {
    const counts = new Map();
    for (const name of this.names.values()) counts.set(name, (counts.get(name) ?? 0) + 1);
    return [...this.names].filter(([, name]) => !name || counts.get(name) > 1).map(([row]) => row);
  }

  /**
   * @param {FolderTarget['folder'] | undefined} folder with none, it only reports
   * @param {Pick<ConvertOptions, 'signal' | 'onProgress' | 'dryRun' | 'overwrite'>} task
   * @returns {Promise<ConvertReport>}
   */
  async run(folder, task) {
    const inputs = [...this.#prefixes];
    const lone = inputs.length === 1 ? inputs[0][0] : undefined;
    const source =
      lone?.source ??
      (await Promise.all(
        inputs.map(async ([input, prefix]) => ({ source: await input.standalone(), prefix })),
      ));
    // convert() would give a precision to integers, if there were nothing else.
    const hasFloats = [...this.names.keys()].some(({ info }) => info?.kind === 'float');
    return convert(source, folder ? { folder, name: this.fileName } : this.fileName, {
      ...this.#options,
      dryRun: !folder,
      ...task,
      read: lone?.read,
      dtype: hasFloats ? this.#options.dtype : lone?.dtype,
      exclude: (name) => this.rows.has(name) && !this.names.has(this.#row(name)),
      rename: (name) => this.names.get(this.#row(name)) ?? name,
    });
  }

  /** @param {string} name */
  #row = (name) => /** @type {Row} */ (this.rows.get(name));

  /**
   * Words a failure, and finds the row that it concerns.
   * @param {unknown} error
   */
  blame(error) {
    const member = error instanceof NpyError ? error.member : undefined;
    const written = [...this.names].find(([, name]) => name === member)?.[0];
    const row = member === undefined ? undefined : (this.rows.get(member) ?? written);
    if (row) {
      const { label, isBare } = row.input;
      return { row, text: explain(error, isBare ? label : `“${row.name}” in ${label}`) };
    }
    const inputs = [...this.#prefixes.keys()];
    const file = error instanceof NpyError ? error.file : undefined;
    const input = inputs.find(({ files }) => files.some(({ name }) => name === file));
    return { row, text: explain(error, input?.label) };
  }
}
