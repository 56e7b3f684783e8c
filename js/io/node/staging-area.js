// A transaction's temporary files in one directory.
/** @import { FileHandle } from 'node:fs/promises' */
import fs from 'node:fs/promises';
import path from 'node:path';
import { NpyError } from '../../base/errors.js';
import { uniqueName } from './paths.js';
import {
  getProcessPrefix,
  lockPrefix,
  removeQuietly,
  removeStaleFiles,
  shouldSearch,
} from './stale-files.js';

export class StagingArea {
  #directory;
  #prefix = '';
  /** @type {{ prefix: string, release(): void } | undefined} */
  #lock;
  /** The paths that `close` deletes. @type {Set<string>} */
  #paths = new Set();
  /** @type {FileHandle[]} */
  #handles = [];

  /** @param {string} directory a real path */
  constructor(directory) {
    this.#directory = directory;
  }

  /**
   * Also deletes the files of killed transactions.
   * @param {string} name of the file or model
   * @param {boolean} isShortLived whether to go without a lock, which costs more than a small file
   */
  async open(name, isShortLived) {
    const hasToSearch = await shouldSearch(this.#directory, name);
    const lock = isShortLived ? undefined : await lockPrefix(this.#directory, name);
    this.#lock = lock;
    this.#prefix = lock?.prefix ?? getProcessPrefix();
    if (hasToSearch) await removeStaleFiles(this.#directory, lock);
  }

  /** A new path, which `close` deletes with whatever is under it. */
  reservePath() {
    const file = path.join(this.#directory, `.${this.#prefix}${uniqueName()}.tmp`);
    this.#paths.add(file);
    return file;
  }

  /** @param {string} file from `reservePath`, which has been renamed */
  releasePath(file) {
    this.#paths.delete(file);
  }

  /**
   * @param {number} flags in addition to those that create a file
   * @param {number} mode
   */
  async createFile(flags, mode) {
    const { O_WRONLY, O_CREAT, O_EXCL } = fs.constants;
    const file = this.reservePath();
    const handle = await fs.open(file, O_WRONLY | O_CREAT | O_EXCL | flags, mode).catch((cause) => {
      if (cause.code !== 'EACCES' && cause.code !== 'ERR_ACCESS_DENIED') throw cause;
      const message = `${cause.code}: a file is written beside its target first, so the folder must be writable`;
      throw new NpyError('io', message, { cause });
    });
    this.#handles.push(handle);
    return { file, handle };
  }

  /** Never rejects. */
  async close() {
    await Promise.allSettled(this.#handles.splice(0).map((handle) => handle.close()));
    for (const file of this.#paths) await removeQuietly(file);
    this.#lock?.release();
    this.#lock = undefined;
  }
}
