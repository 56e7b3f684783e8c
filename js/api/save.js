// save: arrays to a path, a stream or a file handle.
/** @import { ArrayInput, Format, NamedArrays, Target, WriteOptions } from '../index.js' */
/** @import { Entry, Task } from '../internal.js' */
import { captureArrays } from '../arrays/input.js';
import { drive } from '../base/drivers.js';
import { Job } from '../base/job.js';
import { payloadSize } from '../engine/write/payload.js';
import { WRITE_RULES, chooseFormat, naturalFormat } from '../formats/write-options.js';
import { inputEntries, writeFile } from '../formats/write.js';
import { copyTarget, labelOfTarget, writingTo } from '../io/targets/target.js';
import { replaceTarget } from './shared/output.js';

const MAX_SHORT_LIVED_BYTES = 4 << 20;

/**
 * @param {Target} target
 * @param {ArrayInput | NamedArrays} arrays
 * @param {WriteOptions} [options]
 * @returns {Promise<void>}
 */
async function saveArrays(target, arrays, options) {
  target = copyTarget(target);
  const job = new Job('save', options, WRITE_RULES);
  job.label = labelOfTarget(target);
  arrays = captureArrays(arrays);
  /** @returns {Task<{ format: Format, entries: Entry[] }>} */
  function* planEntries() {
    const format = chooseFormat(job, naturalFormat(arrays));
    if (format === 'text')
      arrays = (yield import('./shared/object-cells.js')).withObjectsAsCells(arrays);
    return { format, entries: inputEntries(arrays, format, job) };
  }
  const { format, entries } = await drive(planEntries(), job);
  const byteCount = entries.reduce((sum, entry) => sum + payloadSize(entry), 0);
  await replaceTarget(target, job, (output) => writeFile(output, format, entries, job), {
    isShortLived: byteCount <= MAX_SHORT_LIVED_BYTES,
  });
}

/** @type {typeof saveArrays} */
export const save = (target, arrays, options) =>
  writingTo(target, () => saveArrays(target, arrays, options));
