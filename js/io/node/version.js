// Detects that an open file has changed, by its status.
/** @import { BigIntStats } from 'node:fs' */
/** @import { FileHandle } from 'node:fs/promises' */
import { fstatSync } from 'node:fs';
import { NpyError } from '../../base/errors.js';

/** The `cause` of a read that failed because its file changed. */
class FileChange extends Error {
  code = 'ERR_FILE_CHANGED';

  /** @param {string} file */
  constructor(file) {
    super('the file changed while it was being read');
    this.path = file;
  }

  /** Lets `retryAfterAppend` reach code that only Node can load. */
  loadRetry() {
    return import('./retry-read.js');
  }
}

/** @param {string} file an absolute path */
export function fileChanged(file) {
  const cause = new FileChange(file);
  return new NpyError('io', cause.message, { cause, hint: 'reopen it to read its new content' });
}

/** An open file's status is in memory, so it is not worth a trip to the thread pool. @param {FileHandle} handle */
export const statNow = (handle) => fstatSync(handle.fd, { bigint: true });

/** @type {(a: BigIntStats, b: BigIntStats) => boolean} */
export const isUnchanged = (a, b) => a.size === b.size && a.mtimeNs === b.mtimeNs;
