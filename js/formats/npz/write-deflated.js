// The .npz writer with the compressor and its workers, which are too large to load for stored archives.
/** @import { Job } from '../../base/job.js' */
/** @import { Output } from '../../io/targets/output.js' */
import '../core.js';
import { Writer as StoringWriter } from './write.js';
import * as pool from '../../io/workers/pool.js';
import { Deflater } from '../zip/deflater.js';

export class Writer extends StoringWriter {
  /**
   * @param {Output} output
   * @param {Job} job
   */
  constructor(output, job) {
    super(output, job, job.options.compress ? new Deflater(job, pool) : undefined);
  }
}
