// Which files a call will write, replace and delete.
/** @import { OutputDirectory } from './types.js' */
import { NpyError, quote } from '../../base/errors.js';

export class OutputPlan {
  /** The names in `written` that exist. @type {string[]} */
  replaced = [];
  /** The other files that the commit deletes. @type {string[]} */
  deleted = [];

  /** Whether the content is small and in memory, so that the transaction takes milliseconds. */
  isShortLived = false;

  /**
   * @param {OutputDirectory} directory
   * @param {string[]} written in commit order
   * @param {boolean} [mayOverwrite] whether existing files may be replaced and deleted
   */
  constructor(directory, written, mayOverwrite = true) {
    this.directory = directory;
    this.written = written;
    /** The name whose lock covers the whole commit. Without one, each file is locked in turn. */
    this.lockName = directory.targetName;
    this.mayOverwrite = mayOverwrite;
  }

  /** @param {Iterable<string>} names */
  async filterExisting(names) {
    const existing = [];
    for (const name of names) if (await this.directory.has?.(name)) existing.push(name);
    return existing;
  }

  /** Inspects the directory. The commit repeats this, since writing may take long. */
  async update() {
    this.replaced = await this.filterExisting(this.written);
    this.deleted = await this.listObsoleteFiles();
    this.checkOverwrite([...this.replaced, ...this.deleted]);
    return this;
  }

  /** Throws unless these existing files may be replaced or deleted. @param {string[]} names */
  checkOverwrite([name]) {
    if (name === undefined || this.mayOverwrite) return;
    const subject = name === this.directory.targetName ? 'the file' : quote(name);
    throw new NpyError('io', `${subject} exists`, {
      hint: 'use `overwrite: true` to overwrite it',
    });
  }

  /** @returns {Promise<string[]>} */
  async listObsoleteFiles() {
    return [];
  }

  /** @param {() => Promise<void>} commitFiles commits each file in `written` */
  apply(commitFiles) {
    return commitFiles();
  }
}
