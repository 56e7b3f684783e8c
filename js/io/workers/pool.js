// Spare cores for the async calls. A worker only makes calls that the caller could make itself, so
// whenever none is free, allowed or successful, the caller does, and gets the same bytes.
/** @import { Thread } from '../../base/host.js' */
/** @import { Module } from '../../wasm/runtime.js' */
import workerSource from '../../../wasm/worker.js';
import { host } from '../../base/host.js';

const MAX_WORKERS = 7;
/** In milliseconds. */
const IDLE_LIFETIME = 5000;

/** @typedef {{ numbers: number[], bytes: Uint8Array }} Result */
/** @typedef {Result | null} Answer null if the call failed */

class Worker {
  /** The first answer says that it has started. @type {((answer: Answer) => void)[]} */
  #waiting = [() => (this.isReady = true)];
  /** @type {Thread} */
  #thread;
  /** @type {any} */
  #idleTimer;
  isReady = false;

  /** @param {import('../../base/host.js').Threads} threads */
  constructor(threads) {
    this.#thread = threads.start(
      workerSource,
      (answer) => this.#answer(answer),
      () => this.#stop(),
    );
  }

  get load() {
    return this.#waiting.length;
  }

  /** @param {Answer} answer */
  #answer(answer) {
    this.#waiting.shift()?.(answer);
    if (this.load) return;
    this.#thread.keepAlive(false);
    this.#idleTimer = setTimeout(() => this.#stop(), IDLE_LIFETIME);
    this.#idleTimer.unref?.();
  }

  #stop() {
    if (!workers.delete(this)) return;
    isForbidden ||= !this.isReady;
    this.#thread.stop();
    for (const resolve of this.#waiting.splice(0)) resolve(null);
  }

  /**
   * @param {Module} module
   * @param {string} entry
   * @param {Uint8Array<ArrayBuffer>} bytes given away
   * @param {number[]} numbers
   * @returns {Promise<Answer>}
   */
  call(module, entry, bytes, numbers) {
    if (!workers.has(this)) return Promise.resolve(null);
    clearTimeout(this.#idleTimer);
    this.#thread.keepAlive(true);
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      try {
        this.#thread.post({ module: module.compile(), entry, bytes, numbers }, [bytes.buffer]);
      } catch {
        this.#stop();
      }
    });
  }
}

/** @type {Set<Worker>} */
const workers = new Set();
let isForbidden = false;

/** Starts the workers, without waiting for them. Call it when a job is large enough to gain. */
export function wakeWorkers() {
  if (isForbidden) return;
  host
    .threads()
    .then((threads) => {
      while (workers.size < Math.min(threads.cores - 1, MAX_WORKERS))
        workers.add(new Worker(threads));
    })
    .catch(() => (isForbidden = true));
}

/**
 * The least busy worker, if it has fewer than `maxLoad` calls to answer.
 * @param {number} maxLoad
 */
export function freeWorker(maxLoad) {
  const free = [...workers].filter((worker) => worker.isReady && worker.load < maxLoad);
  return free.sort((a, b) => a.load - b.load)[0];
}

/** Whether answers are due, which only a turn of the event loop can deliver. */
export const areWorkersBusy = () => [...workers].some((worker) => worker.load);
