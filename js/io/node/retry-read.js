// Repeats a read that an append interrupted, while further appends wait.
/** @import { Lock } from './lock-file.js' */
import { NpyError } from '../../base/errors.js';
import { io, pause } from '../failures.js';
import { flattenSources } from '../sources/release.js';
import { blockNewWriters, mayHaveChangedUnderLock } from './lock.js';
import { resolveLinks } from './paths.js';

/** Together, about a minute for the append in progress to end. */
const [MAX_ATTEMPTS, MAX_DELAY_MS] = [70, 1000];

/** A stream cannot be read again, and an open file would fail again. @param {unknown} source */
const isRereadable = (source) =>
  typeof source === 'string' ||
  ArrayBuffer.isView(source) ||
  [URL, Blob, ArrayBuffer].some((type) => source instanceof type);

/**
 * @template T
 * @param {any} error of the first attempt, from `fileChanged`
 * @param {unknown[]} sources
 * @param {AbortSignal | undefined} signal
 * @param {() => Promise<T>} call
 * @returns {Promise<T>}
 */
export async function retryRead(error, sources, signal, call) {
  if (!sources.flatMap(flattenSources).every(isRereadable)) throw error;
  /** By real path. @type {Map<string, Lock | undefined>} */
  const locks = new Map();
  try {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const file = await io(() => resolveLinks(error.cause.path)).catch(() => error.cause.path);
      // Another program's write may be incomplete, so a new attempt could return a mixture.
      if (!(await io(() => mayHaveChangedUnderLock(file)).catch(() => true))) throw error;
      const delayMs = Math.min(2 ** attempt, MAX_DELAY_MS);
      if (locks.get(file)) await pause(delayMs, signal);
      else locks.set(file, await blockNewWriters(file, delayMs, signal));
      try {
        return await call();
      } catch (nextError) {
        error = nextError;
        if (error?.cause?.code !== 'ERR_FILE_CHANGED') throw error;
      }
    }
    // Without the cause, an enclosing call does not retry too.
    throw new NpyError('io', `${error.message} (${MAX_ATTEMPTS} attempts)`);
  } catch (failure) {
    throw signal?.aborted ? signal.reason : failure;
  } finally {
    for (const lock of locks.values()) lock?.release();
  }
}
