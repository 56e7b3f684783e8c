// Storage for data that is too large to hold while it is put in another order.
/** @import { Cursor } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { host } from '../base/host.js';
import { io } from './failures.js';

/**
 * Numbered bins, which are filled in any order and each emptied once.
 * @typedef {object} Scratch
 * @property {(bin: number, bytes: Uint8Array<ArrayBuffer>) => Promise<void>} add appends to a bin
 * @property {(bin: number, target: Uint8Array) => Promise<void>} take fills `target`, of the bin's size
 * @property {() => Promise<void>} close
 */

/**
 * A browser may keep blobs on disk.
 * @returns {Scratch}
 */
function blobScratch() {
  /** @type {Blob[][]} */
  const bins = [];
  return {
    add: async (bin, bytes) => void (bins[bin] ??= []).push(new Blob([bytes])),
    take: (bin, target) =>
      io(async () => target.set(new Uint8Array(await new Blob(bins[bin].splice(0)).arrayBuffer()))),
    close: async () => void bins.splice(0),
  };
}

/**
 * A temporary file if one can be made, and otherwise blobs. If the job fails, it is closed with
 * the job's cursors.
 * @param {number} binSize the most that a bin will hold
 * @param {Job} job
 */
export async function openScratch(binSize, job) {
  const files = await host.files?.();
  const scratch = (await files?.openScratch(binSize).catch(() => undefined)) ?? blobScratch();
  job.hold(scratch, /** @type {Cursor} */ ({ close: scratch.close }));
  return scratch;
}
