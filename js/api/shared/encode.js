// What the sync writing calls share.
/** @import { Format } from '../../index.js' */
/** @import { WriterModule } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { runSync } from '../../base/run-sync.js';
import { NpyError } from '../../base/errors.js';
import { chooseFormat } from '../../formats/write-options.js';
import { inputEntries, writeWith } from '../../formats/write.js';
import { MemorySink, Output } from '../../io/targets/output.js';

/**
 * @param {Partial<Record<Format, WriterModule>>} writers
 * @param {unknown} arrays
 * @param {Job} job
 * @param {Format} fallback
 */
function* encodeTask(writers, arrays, job, fallback) {
  const format = chooseFormat(job, fallback);
  const { Writer } = writers[format] ?? {};
  if (!Writer)
    throw new NpyError('argument', `this call does not write ${format}`, {
      hint: 'use `encodeText()`',
    });
  const sink = new MemorySink();
  const output = new Output(sink);
  yield* writeWith(new Writer(output, job), inputEntries(arrays, format, job), job);
  output.flush();
  return sink.join(output.position);
}

/** @type {(...args: Parameters<typeof encodeTask>) => Uint8Array<ArrayBuffer>} */
export const encodeWith = (writers, arrays, job, fallback) =>
  runSync(encodeTask(writers, arrays, job, fallback), job);
