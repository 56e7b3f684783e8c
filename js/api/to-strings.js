// toStrings(): each element of an array as a string.
/** @import { ArrayInput, StringOptions } from '../index.js' */
/** @import { Job } from '../base/job.js' */
import { OBJECT, STRING } from '../base/options.js';
import { arrayOf, rowMajor } from '../engine/values/arrange.js';
import { runHelper, unlessIndex } from '../engine/values/helper.js';
import { decoderFor, stringsOf } from '../engine/values/strings.js';

/**
 * @param {ArrayInput} array
 * @param {string | StringOptions} [given]
 */
export function toStrings(array, given) {
  const options = typeof given === 'string' ? { encoding: given } : unlessIndex(given);
  /** @param {Job} job */
  function* task(job) {
    if (options?.encoding !== undefined) decoderFor(options.encoding);
    return yield* stringsOf(
      yield* rowMajor(yield* arrayOf(array, job), job),
      job,
      options?.encoding,
    );
  }
  return runHelper('toStrings', task, options, { encoding: STRING, limits: OBJECT });
}
