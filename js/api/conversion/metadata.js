// Decides which metadata and Python values a conversion writes.
/** @import { ConvertOptions, Format, MetadataValue } from '../../index.js' */
/** @import { Rules } from './rules.js' */
/** @import { Contents } from './source.js' */
import { NpyError } from '../../base/errors.js';
import { FORMATS } from '../../formats/table.js';
import { pairsOf } from '../shared/patterns.js';

/** huggingface_hub and transformers 4 reject a file whose metadata has no `format`. */
const DEFAULT_FORMAT = 'pt';

/** JSON, but for NaN and the infinities, which are as Python writes them. @type {(value: MetadataValue) => string} */
function toJson(value) {
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

/** As safetensors stores it. @param {MetadataValue} value */
export const formatMetadataValue = (value) => (typeof value === 'string' ? value : toJson(value));

/**
 * Splits the source's metadata and values into those to write and the rest. A pickle's values often
 * include credentials and paths, so only those that `includeValues` matches are written. The
 * `metadata` option overrides any of them.
 * @param {Contents} contents
 * @param {Format} format the target's
 * @param {Rules} rules
 * @param {ConvertOptions} options
 */
export function planMetadata({ metadata, values, superseded, isTorch }, format, rules, options) {
  /** @type {Map<string, string>} */
  const written = new Map();
  /** @type {Map<string, MetadataValue>} */
  const dropped = new Map();
  const hasMetadata = !!FORMATS[format].holds?.metadata;
  if (options.includeValues && !hasMetadata)
    throw new NpyError('argument', `the format is ${format}`, {
      hint: '`includeValues` is for safetensors',
    });
  rules.values.checkUsed([...values.keys()], 'value');

  /** @type {(key: string, value: MetadataValue, isSelected: boolean) => void} */
  const add = (key, value, isSelected) => {
    const text = formatMetadataValue(value);
    const isWritable = hasMetadata && !written.has(key) && `${key} ${text}`.isWellFormed();
    if (isSelected && isWritable) written.set(key, text);
    else dropped.set(key, value);
  };
  for (const [key, value] of metadata) add(key, value, true);
  for (const [key, { value, isPlaceholder }] of values)
    add(key, value, !isPlaceholder && key !== 'format' && rules.includesValue(key));
  for (const [key, value] of superseded) add(key, value, false);

  for (const [key, text] of pairsOf(options.metadata) ?? [])
    written.set(/** @type {string} */ (key), text);
  if (hasMetadata && (written.size || isTorch) && !written.has('format'))
    written.set('format', DEFAULT_FORMAT);
  return { written, dropped };
}
