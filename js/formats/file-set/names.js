// What a file's name tells: its parts, and the format that it promises.
import { formatOfName } from '../table.js';

/** The names under which transformers, diffusers and PEFT save weights, in parts. */
export const WEIGHTS =
  /^(?<stem>(?:diffusion_)?pytorch_model|(?:adapter_)?model)(?<variant>\.\w+)?(?<shard>-\d+-of-\d+)?(?<lateVariant>\.\w+)?(?<extension>\.safetensors|\.bin)(?<index>\.index(?<indexVariant>\.\w+)?\.json)?$/;
export const INDEX = /\.index(\.\w+)?\.json$/i;
/** It starts with a letter, so `step_0.5` has none. */
export const EXTENSION = /(?<=[^/])\.[a-z]\w*(\.gz)?$/i;

/** With its last slash. @param {string} name */
export const getDirectory = (name) => name.slice(0, name.lastIndexOf('/') + 1);
/** @param {string} name */
export const getBaseName = (name) => name.slice(name.lastIndexOf('/') + 1);
/** @param {string} name */
export const getStem = (name) => name.replace(EXTENSION, '');

/**
 * The last segment of a path or URL.
 * @param {string} label with no query
 * @param {boolean} [isUrl]
 */
export function getFileName(label, isUrl) {
  const segment = label.split(/[/\\]/).findLast(Boolean) ?? '';
  if (!isUrl && !/^file:/i.test(label)) return segment;
  // Unlike decodeURIComponent, this accepts a stray percent sign.
  return new URLSearchParams(`=${segment.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';
}

/**
 * The format that a name promises, or for an index that of its shards.
 * @param {string} name
 */
export function getExpectedFormat(name) {
  const format = formatOfName(name.replace(INDEX, '').replace(/\.gz$|(?<=\.pth?)\.tar$/i, ''));
  if (format !== 'raw') return format;
  return INDEX.test(name) || WEIGHTS.test(getBaseName(name)) ? 'torch' : undefined;
}
