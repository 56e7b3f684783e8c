// What safetensors holds and .npy files cannot, as a file beside them: unpack and pack lose nothing.
import fs from 'node:fs';
import { Refusal } from './failures.js';

/**
 * @typedef {object} Extras
 * @property {Record<string, string>} metadata
 * @property {Record<string, string>} dtypes by file name, for the types that .npy stores as plain V1
 */

/** The library's `unpack` writes it. */
export const METADATA_FILE = '__metadata__.json';

/** @param {unknown} value */
const isTable = (value) => Object(value) === value && !Array.isArray(value);

/** @type {(file: string) => Extras} */
export function readExtras(file) {
  const text = new TextDecoder().decode(fs.readFileSync(file));
  try {
    const { metadata, dtypes = {} } = JSON.parse(text);
    if (isTable(metadata) && isTable(dtypes)) return { metadata, dtypes };
  } catch {
    // Refused below.
  }
  throw new Refusal(`"${file}" must be JSON of the form {"metadata": {...}, "dtypes": {...}}`);
}
