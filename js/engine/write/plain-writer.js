// The base of the writers that put out the data as it is, perhaps after a header.
/** @import { Entry, FormatWriter } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Output } from '../../io/targets/output.js' */
import { NpyError } from '../../base/errors.js';
import { payloadSize } from './payload.js';

/**
 * @param {Entry[]} entries
 * @param {string} format
 */
export function onlyEntry(entries, format) {
  if (entries.length === 1) return entries[0];
  throw new NpyError('argument', `${format} holds one array, and there are ${entries.length}`, {
    hint: 'use npz or safetensors, or choose one with `include`',
  });
}

/** @implements {FormatWriter} */
export class RawWriter {
  /**
   * @param {Output} output
   * @param {Job} job
   */
  constructor(output, job) {
    this.output = output;
    this.job = job;
  }

  /** @type {FormatWriter['plan']} */
  plan(entries) {
    this.output.reserve(payloadSize(onlyEntry(entries, 'raw')));
    return entries;
  }

  /** @type {FormatWriter['begin']} */
  *begin() {}

  /** @type {FormatWriter['write']} */
  *write(bytes, lasting) {
    yield this.output.write(bytes, lasting);
  }

  /** @type {FormatWriter['end']} */
  *end() {}

  /** @type {FormatWriter['finish']} */
  *finish() {}
}
