// Repeats a command's work on a file when an append interrupts it, as the library's calls do.
import { messageOf } from './advice.js';
import { Refusal, isFileChange } from './failures.js';
import { getWriteCount } from './terminal.js';

/** Ends the retries, and the work on this file only. @param {any} error */
const toFinalError = (error) => (isFileChange(error) ? new Refusal(messageOf(error)) : error);

/**
 * Runs `read`, and again after an append to `source`, unless it has printed something.
 * @template T
 * @param {unknown} source
 * @param {AbortSignal} signal
 * @param {() => Promise<T>} read
 * @returns {Promise<T>}
 */
export function retryUnlessPrinted(source, signal, read) {
  const writeCount = getWriteCount();
  const attempt = () =>
    read().catch((error) => {
      throw getWriteCount() === writeCount ? error : toFinalError(error);
    });
  return attempt()
    .catch(async (error) => {
      if (!isFileChange(error)) throw error;
      return (await error.cause.loadRetry()).retryRead(error, [source], signal, attempt);
    })
    .catch((error) => Promise.reject(toFinalError(error)));
}
