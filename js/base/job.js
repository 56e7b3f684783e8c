// What one call carries through every layer.
/** @import { ReadOptions, WriteOptions } from '../index.js' */
/** @import { Cursor } from '../internal.js' */
/** @import { Rule } from './options.js' */
import { NpyError } from './errors.js';
import { Budget, resolveLimits } from './limits.js';
import { checkOptions, freezeOptions } from './options.js';
import { Progress } from './progress.js';

/** @typedef {Omit<ReadOptions, 'order' | 'dtype'> & Omit<WriteOptions, 'order' | 'dtype' | 'format'> & { order?: string, dtype?: string, exact?: boolean }} JobOptions */

/** @type {JobOptions} */
const NO_OPTIONS = {};

/** One call's options, budget and progress, the cursors that it has open, and where it has got to. */
export class Job {
  /** The file, for messages and for its extension. @type {string | undefined} */
  label;
  /** The member at hand. @type {string | undefined} */
  member;
  budget = new Budget();
  /** Whether the job reads its file from end to end, so that reading ahead is never wasted. */
  readsAll = false;
  /** Whether other jobs may read its file after it. */
  isOnOpenFile = false;
  /** Whether a driver that can wait is running it. */
  isAsync = false;
  /** To be closed when the job ends. @type {Map<object, Pick<Cursor, 'close'>> | undefined} */
  cursors;
  /** @type {NpyError | undefined} */
  #explained;

  /**
   * @param {string} operation
   * @param {JobOptions} [options]
   * @param {Record<string, Rule>} [rules] given for a caller's options, which are then copied,
   *   frozen and checked
   */
  constructor(operation, options, rules) {
    this.operation = operation;
    if (rules) options = freezeOptions(options);
    this.options = options ?? NO_OPTIONS;
    const { onProgress } = this.options;
    this.progress = new Progress(
      onProgress && ((done, total) => onProgress({ done, total, name: this.member })),
    );
    if (options === undefined) return;
    try {
      if (rules) checkOptions(options, rules);
      this.limits = resolveLimits(options.limits);
    } catch (error) {
      throw this.explain(error);
    }
  }

  get limits() {
    return this.budget.limits;
  }

  set limits(limits) {
    this.budget.limits = limits;
  }

  /**
   * Keeps a cursor open, in place of the last one with the same key.
   * @template {Pick<Cursor, 'close'>} C
   * @param {object} key
   * @param {C} cursor
   */
  hold(key, cursor) {
    (this.cursors ??= new Map()).get(key)?.close?.();
    this.cursors.set(key, cursor);
    return cursor;
  }

  /**
   * Adds the call, the file and the member to an NpyError, once.
   * @param {unknown} error
   */
  explain(error) {
    if (!(error instanceof NpyError) || error === this.#explained) return error;
    const { operation, label: file, member } = this;
    return (this.#explained = error.at({ operation, file, member }));
  }
}
