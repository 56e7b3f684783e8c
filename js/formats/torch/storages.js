// The storages of a zip checkpoint: one file for each, which several tensors may share.
/** @import { Extent, Layout, Stored, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { ZipFile } from '../zip/read.js' */
import { NpyError, quote } from '../../base/errors.js';
import { countOf } from '../../base/shape.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { NO_BYTES } from '../pickle/tensor-member.js';

export class ZipStorages {
  /** The storages that have been looked up. @type {Set<ZipFile>} */
  usedFiles = new Set();
  #records;
  #folder;
  #bigEndian;
  /** The storages that `#verify` has read, each with the error if it is damaged. @type {Map<ZipFile, NpyError | undefined>} */
  #checkResults = new Map();

  /**
   * @param {Map<string, ZipFile>} records
   * @param {string} folder
   * @param {boolean} bigEndian
   */
  constructor(records, folder, bigEndian) {
    this.#records = records;
    this.#folder = folder;
    this.#bigEndian = bigEndian;
  }

  /** @param {string} key */
  file(key) {
    const file = this.#records.get(`${this.#folder}/${key}`);
    if (file) this.usedFiles.add(file);
    return file;
  }

  /**
   * A CRC covers a whole storage, which many tensors may share, so each storage is checked once.
   * @type {(file: ZipFile, job: Job) => Task<void>}
   */
  *#verify(file, job) {
    const results = this.#checkResults;
    if (job.options.verify === false) return;
    if (results.get(file)) throw results.get(file);
    if (results.has(file)) return;
    try {
      const cursor = yield* file.open(job, 'whole');
      cursor.expectWhole?.();
      if (cursor.verify) yield* cursor.verify();
      results.set(file, undefined);
    } catch (error) {
      if (error instanceof NpyError && error.code === 'checksum') results.set(file, error);
      throw error;
    }
  }

  /**
   * @param {string} key
   * @param {number} size of the storage, as the pickle gives it
   * @param {Layout} layout within the storage
   * @param {Job} job
   * @param {Extent} extent
   * @returns {Task<Stored>}
   */
  *locate(key, size, layout, job, extent) {
    const file = this.file(key);
    if (!file)
      throw new NpyError('format', `the storage ${quote(key)} is missing from the archive`);
    if (file.size < size)
      throw new NpyError(
        'format',
        `the storage ${quote(key)} should have ${size} bytes, and has ${file.size}`,
      );
    if (this.#bigEndian) layout = { ...layout, dtype: dtypeNamed(`>${layout.dtype.name}`) };
    if (extent === 'header') return { cursor: NO_BYTES, layout };
    const itemBytes = countOf(layout.shape) * layout.dtype.itemSize;
    const isMost = 2 * Math.min(layout.size, itemBytes) > file.size || !file.size;
    const cursor = yield* file.open(job, isMost ? extent : 'part');
    if (isMost) return { cursor, layout };
    // One tensor that spans little goes unchecked, as a slice of any uncompressed member does.
    const isChecked =
      job.options.name === undefined || 2 * layout.size > file.size || cursor.isUnverified;
    const verify = isChecked ? () => this.#verify(file, job) : undefined;
    return { cursor: Object.assign(cursor, { expectWhole: undefined, verify }), layout };
  }
}
