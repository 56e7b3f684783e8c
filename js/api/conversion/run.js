// What convert and concat share: from their options to the finished files and the report.
/** @import { ConvertOptions, ConvertReport } from '../../index.js' */
/** @import { Entry, Task } from '../../internal.js' */
/** @import { Output } from '../../io/targets/output.js' */
/** @import { FileWriter } from '../../io/targets/types.js' */
/** @import { Contents } from './source.js' */
import { closeAll, closeCursors } from '../../base/closing.js';
import { drive, explainFailure } from '../../base/drivers.js';
import { NpyError, quote } from '../../base/errors.js';
import { Job } from '../../base/job.js';
import { freezeOptions } from '../../base/options.js';
import { createIndexWriter } from '../../formats/shards/write.js';
import { writeFile } from '../../formats/write.js';
import { labelOfTarget } from '../../io/targets/target.js';
import { planOutput, writeOutput } from '../shared/output.js';
import { pairsOf } from '../shared/patterns.js';
import { runTransfer } from '../shared/transfer.js';
import { planConversion } from './plan.js';
import { CONCAT_RULES, CONVERT_RULES, Rules } from './rules.js';
import { ConversionSource } from './source.js';

/** These are faults of the source, so their messages name it and not the target. */
const DAMAGE = ['format', 'truncated', 'checksum'];

/**
 * The name of a target's file, without its directory.
 * @param {any} target
 */
function getFileName(target) {
  const label = labelOfTarget(target);
  const name = label?.split(/[/\\]/).at(-1);
  if (target?.folder && label !== undefined && (!name || name !== label))
    throw new NpyError('argument', `${quote(label)} is not the name of a file in a folder`);
  return name && label?.startsWith('file:') ? decodeURIComponent(name) : name;
}

export class Conversion {
  #target;
  #options;
  #rules;
  /** @type {Set<ConversionSource>} */
  #sources = new Set();
  /** The source whose data is being read. @type {ConversionSource | undefined} */
  reading;

  /**
   * @param {'convert' | 'concat'} operation
   * @param {unknown} target
   * @param {ConvertOptions} options
   */
  constructor(operation, target, options) {
    const optionRules = operation === 'concat' ? CONCAT_RULES : CONVERT_RULES;
    this.job = new Job(operation, /** @type {{}} */ (options), optionRules);
    this.job.label = labelOfTarget(target);
    this.#target = target;
    this.#options = options;
    this.#rules = new Rules(options, this.job.label);
  }

  /** It stays open until it is released, or the conversion ends. @param {unknown} input */
  async open(input) {
    const source = await ConversionSource.open(
      input,
      this.job.operation,
      this.#options,
      this.#rules,
    );
    this.#sources.add(source);
    this.job.limits = source.job.limits;
    return (this.reading = source);
  }

  /** @param {ConversionSource} source */
  release(source) {
    this.#sources.delete(source);
    return source.close();
  }

  /**
   * @param {() => Promise<Contents>} list opens the sources, and says what they give
   * @returns {Promise<ConvertReport>}
   */
  async run(list) {
    try {
      const contents = await list();
      return await this.#write(contents).catch((error) =>
        Promise.reject(explainFailure(error, this.job)),
      );
    } finally {
      await closeCursors(this.job);
      await closeAll(this.#sources);
    }
  }

  /** @param {Contents} contents */
  async #write(contents) {
    const { job } = this;
    const target = this.#target;
    const options = this.#options;
    const { shards, report } = await drive(
      planConversion(contents, getFileName(target), this.#rules, options, job),
      job,
    );
    const plan = await planOutput(target, {
      overwrite: options.overwrite,
      shardedFiles: options.shardBytes ? report.files : undefined,
    });
    if (!options.dryRun) {
      job.progress.foresee(report.bytes);
      /** @type {FileWriter[]} */
      const writers = shards.map(
        ({ entries }) =>
          (output) =>
            this.#writeFile(output, report.format, entries),
      );
      if (report.files.length > shards.length)
        writers.push(createIndexWriter(report, new Map(pairsOf(options.metadata)).has('dtype')));
      await writeOutput(plan, writers, job);
    }
    return { ...report, replacedFiles: plan.replaced, removedFiles: plan.deleted };
  }

  /** @type {(output: Output, format: ConvertReport['format'], entries: Entry[]) => Task<void>} */
  *#writeFile(output, format, entries) {
    try {
      yield* writeFile(output, format, entries, this.job);
    } catch (error) {
      if (error instanceof NpyError && DAMAGE.includes(error.code))
        this.job.label = this.reading?.job.label;
      throw error;
    }
  }
}

/**
 * Runs a call under the guard of every writing call. A dry run leaves its target alone, even on failure.
 * @param {unknown[]} sources
 * @param {unknown} target
 * @param {ConvertOptions} options not yet checked
 * @param {(options: ConvertOptions) => Promise<ConvertReport>} call gets a frozen copy of `options`
 */
export function converting(sources, target, options, call) {
  const frozen = freezeOptions(options);
  const { dryRun, signal } = frozen ?? {};
  return runTransfer(sources, dryRun ? undefined : target, signal, () => call(frozen));
}
