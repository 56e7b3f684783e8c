// Which failures of a request are retried, and after what delay.
import { NpyError } from '../../base/errors.js';
import { pause } from '../failures.js';
import { Busy, Refusal } from './http-reply.js';

/** In milliseconds. */
const DELAYS_AFTER_DROP = [50, 250, 1000];
const DELAYS_WHILE_BUSY = [250, 500, 1000, 2000, 4000];

/** Whether a connection failed, as opposed to a server rejecting a request. @param {unknown} error */
export const isConnectionError = (error) =>
  error instanceof NpyError && error.code === 'io' && !(error instanceof Refusal);

/**
 * Calls `attempt` again after a connection error or a `Busy` status, a bounded number of times.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function withRetries(attempt, signal) {
  for (let dropCount = 0, busyCount = 0; ;) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Busy && busyCount < DELAYS_WHILE_BUSY.length) {
        // Jitter, so that requests that were rejected together do not all return together.
        const delay = DELAYS_WHILE_BUSY[busyCount++] * (1 + Math.random() / 2);
        const { retryAfter } = /** @type {{ retryAfter: number }} */ (error.cause);
        await pause(Math.max(delay, retryAfter), signal);
      } else if (isConnectionError(error) && dropCount < DELAYS_AFTER_DROP.length) {
        await pause(DELAYS_AFTER_DROP[dropCount++], signal);
      } else throw error;
    }
  }
}
