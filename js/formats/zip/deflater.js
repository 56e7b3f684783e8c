// Deflates a zip file's parts, here or on workers, and indexes them so that a reader can seek.
/** @import { Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Result } from '../../io/workers/pool.js' */
/** @import { Part } from './write.js' */
import { host } from '../../base/host.js';
import {
  AUTOMATIC,
  deflateModule,
  deflatePart,
  formatChunkIndex,
  storedBlocks,
} from './deflate-wasm.js';

/** A smaller part is not worth the trip to a worker, nor a smaller job starting one. */
const MIN_PART = 64 << 10;
const MIN_JOB = 2 << 20;
/** How many steps may wait behind a part that a worker has. */
const MAX_WAITING = 12;

/** Hands the parts on in the order they came, whichever is ready first. */
export class Deflater {
  #level;
  #job;
  #pool;
  #isAwake = false;
  /** @type {{ ready?: Promise<unknown>, run: () => void }[]} */
  #steps = [];
  storedBlocks = storedBlocks;
  formatChunkIndex = formatChunkIndex;

  /**
   * @param {Job} job
   * @param {typeof import('../../io/workers/pool.js')} [pool] left out of the sync calls
   */
  constructor(job, pool) {
    this.#pool = pool;
    const { compress } = job.options;
    this.#level = compress === true ? AUTOMATIC : Number(compress);
    this.#job = job;
  }

  /**
   * Runs a step once all before it have run.
   * @param {() => void} run
   */
  inTurn(run) {
    if (this.#steps.length) this.#steps.push({ run });
    else run();
  }

  /**
   * @param {Uint8Array} bytes copied before this returns
   * @param {number} history how many of them end the part before
   * @param {boolean} isLast
   * @param {(part: Part) => void} use
   */
  add(bytes, history, isLast, use) {
    const size = bytes.length - history;
    /** @type {(input: Uint8Array) => Result} */
    const here = (input) => {
      const result = deflatePart(input, history, this.#level, isLast);
      return { ...result, bytes: result.bytes.slice() };
    };
    /** @param {Result} result */
    const useResult = ({ bytes, numbers: [crc, standsAlone] }) =>
      use({ bytes, crc, size, standsAlone: !!standsAlone });
    const isLarge = size >= MIN_PART && this.#job.progress.total >= MIN_JOB;
    if (isLarge && !this.#isAwake) this.#pool?.wakeWorkers();
    this.#isAwake ||= isLarge;
    const worker = isLarge && this.#pool?.freeWorker(2);
    if (!worker) {
      const result = here(bytes);
      return this.inTurn(() => useResult(result));
    }
    const input = bytes.slice();
    const ready = worker
      .call(deflateModule, 'deflate', input.slice(), [history, this.#level, +isLast])
      .then((answer) => {
        step.run = () => useResult(answer ?? here(input));
        step.ready = undefined;
      });
    /** @type {{ ready?: Promise<unknown>, run: () => void }} */
    const step = { ready, run() {} };
    this.#steps.push(step);
  }

  /**
   * Runs the steps that are ready, and waits until no more than `maxWaiting` are left.
   * @returns {Task<void>}
   */
  *catchUp(maxWaiting = MAX_WAITING) {
    if (this.#steps.length && this.#pool?.areWorkersBusy()) yield host.nextTurn();
    for (let step; (step = this.#steps[0]) && (!step.ready || this.#steps.length > maxWaiting);) {
      if (step.ready) yield step.ready;
      this.#steps.shift()?.run();
    }
  }
}
