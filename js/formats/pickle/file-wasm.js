// The other half of src/exports/pickle_file.c.
/** @import { PyValue } from '../../index.js' */
/** @import { Layout } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Reply } from '../../wasm/instance.js' */
/** @import { PickledArray } from './wasm.js' */
import embedded from '../../../wasm/checkpoint.js';
import { takeLayout } from '../../wasm/dtype.js';
import { Module } from '../../wasm/runtime.js';
import { graphReader } from './wasm.js';

export const checkpointModule = new Module(embedded);

const PLACES = /** @type {const} */ (['memory', 'file', 'zip']);
const ENCODINGS = /** @type {const} */ ([
  'plain',
  'objects',
  'unreadable',
  'nibbles',
  'signs',
  'quantized',
  'sparse',
]);
const DIALECTS = /** @type {const} */ (['torch', 'pickle', 'npy']);
const PURPOSES = /** @type {const} */ (['listing', 'objectArrays', 'typedArrays', 'whole']);
/** By EntryKind, from 1. See src/formats/pickle/walk.h. */
const ENTRY_KINDS = [
  {},
  { isPlaceholder: true },
  { isAttribute: true },
  { isPlaceholder: true, isAttribute: true },
];

/**
 * See src/formats/pickle/tensor.h. A `count` is -1 unless the file has it before `position`.
 * @typedef {{ size: number } & ({ place: 'memory', bytes: Uint8Array } | { place: 'zip', key: string } | { place: 'file', position: number, count: number })} Storage
 * @typedef {{ encoding: 'plain', layout: Layout, note: string, storage: Storage }} PlainTensor
 * @typedef {{ encoding: Exclude<(typeof ENCODINGS)[number], 'plain'>, layout: Layout, note: string, options: number[], inputs: PlainTensor[] }} EncodedTensor
 * @typedef {PlainTensor | EncodedTensor} Tensor
 */

/**
 * A pickle, with or without the bytes of its arrays. See src/formats/pickle/file.h.
 * @typedef {object} Outline
 * @property {Uint8Array} bytes
 * @property {number} known how many of them are known to have no array's bytes among them
 * @property {number} fileSize
 * @property {(typeof DIALECTS)[number]} dialect
 * @property {string} prefix of every name
 */

/**
 * @typedef {object} Walk
 * @property {[name: string, value: PyValue, kind: { isPlaceholder?: boolean, isAttribute?: boolean }][]} entries
 * @property {Map<unknown, Tensor>} tensors by the empty object that stands for each among the values
 * @property {PickledArray[]} arrays
 * @typedef {(typeof PURPOSES)[number]} Purpose
 */

/** @type {(reply: Reply, storages: Storage[]) => Storage} */
function takeStorage(reply, storages) {
  const id = reply.number();
  if (id) return storages[id - 1];
  const [place, size] = [PLACES[reply.number()], reply.number()];
  if (place === 'memory') storages.push({ place, size, bytes: reply.bytes().slice() });
  else if (place === 'zip') storages.push({ place, size, key: reply.text() });
  else storages.push({ place, size, position: reply.number(), count: reply.number() });
  return storages[storages.length - 1];
}

/** @type {(reply: Reply, storages: Storage[]) => Tensor} */
function takeTensor(reply, storages) {
  const [encoding, layout, note] = [ENCODINGS[reply.number()], takeLayout(reply), reply.text()];
  if (encoding === 'plain')
    return { encoding, layout, note, storage: takeStorage(reply, storages) };
  const options = [reply.number(), reply.number()];
  const inputs = Array.from({ length: reply.number() }, () => takeTensor(reply, storages));
  return { encoding, layout, note, options, inputs: /** @type {PlainTensor[]} */ (inputs) };
}

/** @type {(reply: Reply, job: Job) => Walk} */
function takeWalk(reply, job) {
  /** @type {Storage[]} */
  const storages = [];
  const tensors = new Map();
  const { take, arrays } = graphReader(reply, job, (placeholder) =>
    tensors.set(placeholder, takeTensor(reply, storages)),
  );
  /** @type {Walk['entries']} */
  const entries = [];
  for (let kind; (kind = reply.number());)
    entries.push([reply.text(), take(), ENTRY_KINDS[kind - 1]]);
  return { entries, tensors, arrays };
}

/**
 * `additions` are views of wasm memory, and `end` is where the outline has got to in the file.
 * @param {Outline} outline
 * @param {Purpose} purpose
 * @param {Job} job
 * @returns {{ end: number, additions: Uint8Array[], walk?: Walk }} no walk if the bytes end first
 */
export function walkPickle({ bytes, known, fileSize, dialect, prefix }, purpose, job) {
  const { values, depth, members } = job.limits;
  const request = checkpointModule.begin().bytes(bytes).number(known).number(fileSize);
  request.number(values).number(depth).number(members);
  request.number(DIALECTS.indexOf(dialect)).number(PURPOSES.indexOf(purpose)).text(prefix);
  const reply = request.call('walk_pickle');
  const end = reply.number();
  const additions = Array.from({ length: reply.number() }, () => reply.bytes());
  return { end, additions, walk: reply.number() ? takeWalk(reply, job) : undefined };
}

/** @type {(checksum: number, bytes: Uint8Array) => number} */
export const updateAdler = (checksum, bytes) =>
  checkpointModule.begin().bytes(bytes).number(checksum).call('adler').number();
