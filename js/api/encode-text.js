// encodeText: arrays to a table's bytes, at once.
/** @import { ArrayInput, NamedArrays, WriteOptions } from '../index.js' */
import * as text from '../formats/text/write.js';
import { Job } from '../base/job.js';
import { oneOf } from '../base/options.js';
import { WRITE_RULES } from '../formats/write-options.js';
import { encodeWith } from './shared/encode.js';
import { withObjectsAsCells } from './shared/object-cells.js';

const RULES = { ...WRITE_RULES, format: oneOf('text') };

/**
 * @param {ArrayInput | NamedArrays} arrays
 * @param {WriteOptions} [options]
 */
export function encodeText(arrays, options) {
  return encodeWith(
    { text },
    withObjectsAsCells(arrays),
    new Job('encodeText', options, RULES),
    'text',
  );
}
