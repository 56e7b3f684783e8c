// fromColumns(): a record array from its columns.
/** @import { NamedArrays } from '../index.js' */
import { joinColumns } from '../engine/values/columns.js';
import { runHelper, unlessIndex } from '../engine/values/helper.js';

/**
 * @param {NamedArrays} columns
 * @param {never} [options]
 */
export function fromColumns(columns, options) {
  return runHelper('fromColumns', (job) => joinColumns(columns, job), unlessIndex(options));
}
