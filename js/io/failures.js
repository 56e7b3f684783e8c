// Waits for the host's I/O, as long as the signal allows, and turns its failures into NpyErrors.
import { NpyError } from '../base/errors.js';

/**
 * Runs the host's I/O, and makes its failure an NpyError.
 * @template T
 * @param {() => T | Promise<T>} action
 * @param {AbortSignal} [signal] stops the wait, for an action that might stall
 * @returns {Promise<T>}
 */
export async function io(action, signal) {
  let onAbort = () => {};
  try {
    signal?.throwIfAborted();
    if (!signal) return await action();
    return await new Promise((resolve, reject) => {
      onAbort = () => reject(signal.reason);
      signal.addEventListener('abort', onAbort);
      Promise.resolve(action()).then(resolve, reject);
    });
  } catch (cause) {
    if (cause instanceof NpyError) throw cause;
    throw new NpyError('io', cause instanceof Error ? cause.message : String(cause), { cause });
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export function pause(milliseconds, signal) {
  /** @type {ReturnType<typeof setTimeout>} */
  let timer;
  const wait = () => new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)));
  return io(wait, signal).finally(() => clearTimeout(timer));
}

const ignore = () => {};

/**
 * A Node stream that fails with no listener ends the process. Call this before the first await;
 * reading or writing the stream reports its failure later. Standard output and error outlive the
 * call, and fail only when they are written to.
 * @param {...any} inputs
 */
export function guardStreams(...inputs) {
  for (const input of inputs) {
    if (typeof input?.on !== 'function' || input.fd === 1 || input.fd === 2) continue;
    input.off?.('error', ignore);
    input.on('error', ignore);
  }
}

/**
 * Runs `action` in its turn. The signal ends the wait for that turn, and no more.
 * @template T
 * @param {import('../base/queue.js').Queue} queue
 * @param {() => Promise<T>} action
 * @param {AbortSignal} [signal]
 */
export async function takeTurn(queue, action, signal) {
  const { promise: started, resolve: start } = /** @type {PromiseWithResolvers<void>} */ (
    Promise.withResolvers()
  );
  const result = queue.run(() => (signal?.throwIfAborted(), start(), action()));
  await io(() => started, signal);
  return result;
}
