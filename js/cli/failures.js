// Reports failures, and goes on after those that concern only one file or array.
import { NpyError } from 'npy-wasm';
import { messageOf, systemReasonOf } from './advice.js';
import { UsageError } from './arguments.js';
import { warn } from './terminal.js';

/** Something that the command itself refuses to do. */
export class Refusal extends Error {}

/** Whether a read failed because its file changed. @param {any} error */
export const isFileChange = (error) => error?.cause?.code === 'ERR_FILE_CHANGED';

/** Names the file as the library does. @param {NodeJS.ErrnoException & { dest?: string }} error */
function systemMessageOf(error) {
  const file = error.dest ?? error.path;
  return file === undefined
    ? error.message
    : `"${file}": ${systemReasonOf(error) ?? error.message}`;
}

/**
 * Prints a failure, and returns whether it was a mistake on the command line. A bug gets its stack.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof NpyError) warn(messageOf(error));
  else if (error instanceof UsageError || error instanceof Refusal) warn(error.message);
  else if (error instanceof Error && 'syscall' in error)
    warn(systemMessageOf(/** @type {Error} */ (error)));
  else console.error(error);
  return error instanceof UsageError || (error instanceof NpyError && error.code === 'argument');
}

/**
 * Goes on to the other items after one fails, as `ls` and `cat` do. A failure to find the next
 * item ends the loop, and keeps the results so far. Returns the exit status.
 * @template T
 * @param {Iterable<T> | AsyncIterable<T>} items
 * @param {AbortSignal} signal
 * @param {(item: T) => Promise<number | void>} action
 */
export async function forEach(items, signal, action) {
  let status = 0;
  /** @param {unknown} error */
  function failed(error) {
    signal.throwIfAborted();
    // The file's other arrays would fail too.
    if (isFileChange(error)) throw error;
    return report(error) ? 2 : 1;
  }
  try {
    for await (const item of items) {
      status = Math.max(status, (await action(item).catch(failed)) ?? 0);
    }
  } catch (error) {
    status = Math.max(status, failed(error));
  }
  return status;
}
