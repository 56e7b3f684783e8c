// The options of the writing calls, and the format that they and the target's name choose.
/** @import { Format } from '../index.js' */
/** @import { Job } from '../base/job.js' */
/** @import { Rule } from '../base/options.js' */
import { isOneArray } from '../arrays/input.js';
import { NpyError } from '../base/errors.js';
import { CAST_RULES, OBJECT, STRING, oneOf } from '../base/options.js';
import { isSize } from '../base/shape.js';
import { COMMON_RULES } from './options.js';
import { FORMATS, FORMAT_NAMES, formatOfName } from './table.js';

/** @type {Record<string, Rule>} */
export const WRITE_RULES = {
  ...COMMON_RULES,
  ...CAST_RULES,
  order: oneOf('C', 'F', 'keep'),
  compress: [
    'true, false or a level from 0 to 12',
    (value) => typeof value === 'boolean' || (isSize(value) && value <= 12),
  ],
  metadata: OBJECT,
  delimiter: STRING,
};

/** Extensions that promise a format which we neither read nor write. */
const FOREIGN_EXTENSION =
  /\.(h5|hdf5?|he5|keras|pb|tflite|tfrecords?|mlmodel|mlpackage|msgpack|ggml|pt2|mat|nc|cdf|fits|nii|zarr|parquet|feather|arrow|orc|avro|xls[xmb]?|ods|rds|rdata|sav|dta|sqlite3?|jsonl?|ya?ml|xml|html?|pdf|png|jpe?g|gif|bmp|webp|tiff?|wav|mp[34]|tar|tgz|7z|rar|bz2|xz|zst|lz4)$/i;

/** @param {string} fileName */
function checkExtension(fileName) {
  if (/\.gz$/i.test(fileName))
    throw new NpyError('unsupported', 'gzip is not written', {
      hint: 'use .npz with `compress: true`',
    });
  const [foreign] = FOREIGN_EXTENSION.exec(fileName) ?? [];
  if (foreign)
    throw new NpyError('unsupported', `${foreign} files are not written`, {
      hint: 'write .npy, .npz, .safetensors or .csv, or keep the name and give `format`',
    });
}

/**
 * The job's `format`, else the one that its file's extension names, else `fallback`.
 * @param {Job} job
 * @param {Format} fallback
 * @returns {Format}
 */
export function chooseFormat({ options, label = '' }, fallback) {
  if (!options.format) checkExtension(label);
  const format = options.format ?? formatOfName(label) ?? fallback;
  if (!FORMATS[format].holds)
    throw new NpyError('unsupported', `${format} is read and not written`, {
      hint: 'write safetensors or .npz',
    });
  return checkFormatOptions(options, format);
}

/**
 * @param {Job['options']} options
 * @param {Format} format
 */
export function checkFormatOptions(options, format) {
  for (const [key, value] of Object.entries(options)) {
    const owner = value && FORMAT_NAMES.find((name) => FORMATS[name].writeOptions?.includes(key));
    if (owner && owner !== format)
      throw new NpyError('argument', `the format is ${format}`, {
        hint: `\`${key}\` is for ${owner}`,
      });
  }
  if (options.order === 'F' && !FORMATS[format].holds?.fortran)
    throw new NpyError('argument', `${format} is always row-major, so order cannot be 'F'`);
  return format;
}

/** @param {unknown} arrays */
export const naturalFormat = (arrays) => (isOneArray(arrays) ? 'npy' : 'npz');
