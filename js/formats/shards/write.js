// Splits a model into several safetensors files and an index, under the names that Hugging Face uses.
/** @import { ConvertReport, Format } from '../../index.js' */
/** @import { Entry } from '../../internal.js' */
/** @import { FileWriter } from '../../io/targets/types.js' */
import { NpyError } from '../../base/errors.js';
import { payloadSize } from '../../engine/write/payload.js';
import { encodeJson } from './write-plan.js';

/**
 * @template {Entry} E
 * @typedef {{ fileName: string, entries: E[] }} Shard
 */

/** A model's file, its index, a shard, or the copy of an old shard. The first group is its stem. */
const FILE_NAME = /^(.+?)(-\d{5,}-of-\d{5,}(?:\.old)?)?\.safetensors(\.index\.json)?$/s;

/** @param {number} number */
const padded = (number) => String(number).padStart(5, '0');

/**
 * Fills each shard in turn. A model that fits one is a plain file, unless the target is an index.
 * @template {Entry} E
 * @param {E[]} entries
 * @param {Format} format
 * @param {string | undefined} fileName the target's
 * @param {number} shardBytes
 * @returns {{ shards: Shard<E>[], indexName?: string }}
 */
export function splitIntoShards(entries, format, fileName = '', shardBytes) {
  const [, stem, number, isIndex] = FILE_NAME.exec(fileName) ?? [];
  if (format !== 'safetensors' || !stem || number)
    throw new NpyError('argument', 'the target is not a file such as model.safetensors', {
      hint: '`shardBytes` splits safetensors, and calls the shards after it',
    });
  /** @type {E[][]} */
  const groups = [[]];
  let used = 0;
  for (const entry of entries) {
    const size = payloadSize(entry);
    if (used && used + size > shardBytes) {
      groups.push([]);
      used = 0;
    }
    groups[groups.length - 1].push(entry);
    used += size;
  }
  if (groups.length === 1 && !isIndex) return { shards: [{ fileName, entries }] };
  const shards = groups.map((group, index) => ({
    fileName: `${stem}-${padded(index + 1)}-of-${padded(groups.length)}.safetensors`,
    entries: group,
  }));
  return { shards, indexName: `${stem}.safetensors.index.json` };
}

/**
 * transformers takes `dtype` in an index's metadata for the type in which to load the model, so the
 * index has it only from the caller. A source's entry goes into the shards alone.
 * @param {ConvertReport} report
 * @param {boolean} isDtypeExplicit
 * @returns {FileWriter}
 */
export function createIndexWriter({ arrays, bytes, metadata }, isDtypeExplicit) {
  const index = {
    metadata: { ...metadata, ...(!isDtypeExplicit && { dtype: undefined }), total_size: bytes },
    weight_map: Object.fromEntries(arrays.map(({ name, shard }) => [name, shard])),
  };
  return function* (output) {
    yield output.write(encodeJson(index));
  };
}
