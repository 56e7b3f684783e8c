// encode: arrays to a file's bytes, at once.
/** @import { ArrayInput, NamedArrays, WriteOptions } from '../index.js' */
/** @import { Output } from '../io/targets/output.js' */
import * as npy from '../formats/npy/write.js';
import { Writer as NpzWriter } from '../formats/npz/write.js';
import * as raw from '../formats/raw/write.js';
import * as safetensors from '../formats/safetensors/write.js';
import { Job } from '../base/job.js';
import { WRITE_RULES, naturalFormat } from '../formats/write-options.js';
import { Deflater } from '../formats/zip/deflater.js';
import { encodeWith } from './shared/encode.js';

const npz = {
  Writer: class extends NpzWriter {
    /** @param {[Output, Job]} args */
    constructor(...[output, job]) {
      super(output, job, job.options.compress ? new Deflater(job) : undefined);
    }
  },
};

/** Text is left to encodeText, so that a page does not pay for it here. */
const WRITERS = { npy, npz, safetensors, raw };

/**
 * @param {ArrayInput | NamedArrays} arrays
 * @param {WriteOptions} [options]
 */
export function encode(arrays, options) {
  return encodeWith(
    WRITERS,
    arrays,
    new Job('encode', options, WRITE_RULES),
    naturalFormat(arrays),
  );
}
