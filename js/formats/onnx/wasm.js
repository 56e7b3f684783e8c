// The other half of src/exports/onnx.c.
/** @import { Layout } from '../../internal.js' */
/** @import { Reply } from '../../wasm/instance.js' */
import embedded from '../../../wasm/onnx.js';
import { takeLayout } from '../../wasm/dtype.js';
import { Module } from '../../wasm/runtime.js';

const onnxModule = new Module(embedded);

/** By Storage in src/formats/onnx/onnx.h. */
const STORAGES = /** @type {const} */ (['badly', 'raw', 'outside', 'entries', 'nowhere']);

/**
 * As Stored in src/formats/onnx/onnx.h.
 * @typedef {object} Stored
 * @property {(typeof STORAGES)[number]} storage
 * @property {string} location
 * @property {Layout} layout
 * @property {number} start
 * @property {number} end
 * @property {number} size
 * @property {number} field
 * @property {number} entrySize
 * @property {number} packedBits
 * @property {number} codeType
 */

/** Why one tensor cannot be read. @typedef {{ code: 'unsupported' | 'format', reason: string }} Fault */

/**
 * @typedef {object} Tensor
 * @property {string} name
 * @property {boolean} isInner whether it is in a subgraph or a function
 * @property {Stored | Fault} stored
 * @property {{ values: Stored, indices: Stored }} [sparse]
 */

/** Where a scan goes on, how many bytes it needs there, and the messages that it is inside. @typedef {{ position: number, needed: number, frames: number[] }} Scan */

/**
 * @param {Uint8Array} window
 * @param {Scan} scan
 * @param {number} fileSize
 * @param {number} maxDepth
 */
export function scanWindow(window, { position, frames }, fileSize, maxDepth) {
  const request = onnxModule.begin().bytes(window).number(position).number(fileSize);
  const reply = request.number(maxDepth).numbers(frames).call('onnx_scan');
  const [outline, values, longestField] = [reply.bytes().slice(), reply.number(), reply.number()];
  const next = reply.hasMore
    ? { position: reply.number(), needed: reply.number(), frames: reply.numbers() }
    : undefined;
  return { outline, values, longestField, next };
}

/** @type {(reply: Reply) => Tensor['stored']} */
function takeStored(reply) {
  const [storage, text] = [STORAGES[reply.number()], reply.text()];
  if (storage === 'badly') return { code: reply.number() ? 'unsupported' : 'format', reason: text };
  return {
    storage,
    location: text,
    layout: takeLayout(reply),
    start: reply.number(),
    end: reply.number(),
    size: reply.number(),
    field: reply.number(),
    entrySize: reply.number(),
    packedBits: reply.number(),
    codeType: reply.number(),
  };
}

/** @param {Uint8Array} outline */
export function listTensors(outline) {
  const reply = onnxModule.begin().bytes(outline).call('onnx_list');
  const takeSound = () => /** @type {Stored} */ (takeStored(reply));
  /** @type {Tensor[]} */
  const tensors = [];
  /** @type {Map<string, string>} */
  const metadata = new Map();
  while (reply.hasMore) {
    if (!reply.number()) {
      metadata.set(reply.text(), reply.text());
      continue;
    }
    tensors.push({
      name: reply.text(),
      isInner: !!reply.number(),
      stored: takeStored(reply),
      sparse: reply.number() ? { values: takeSound(), indices: takeSound() } : undefined,
    });
  }
  return { tensors, metadata };
}

/**
 * @param {Uint8Array} window
 * @param {{ position: number, packedEnd: number }} from where it starts
 * @param {Stored} stored
 */
export function decodeEntries(window, { position, packedEnd }, { end, field, entrySize }) {
  const request = onnxModule.begin().bytes(window).number(position).number(packedEnd).number(end);
  const reply = request.number(field).number(entrySize).call('onnx_entries');
  return { items: reply.bytes().slice(), position: reply.number(), packedEnd: reply.number() };
}

/** @type {(bytes: Uint8Array, stored: Stored) => string[]} */
export function decodeStrings(bytes, { field }) {
  const reply = onnxModule.begin().bytes(bytes).number(field).call('onnx_strings');
  const strings = [];
  while (reply.hasMore) strings.push(reply.text());
  return strings;
}

/** @type {(packed: Uint8Array, stored: Stored) => Uint8Array} */
export function unpackBits(packed, { packedBits, codeType }) {
  const request = onnxModule.begin().bytes(packed).number(packedBits);
  return request.number(codeType).call('onnx_unpack').bytes();
}

/** @type {(values: Uint8Array, indices: Uint8Array, layout: Layout) => Uint8Array} */
export function scatter(values, indices, { shape, dtype }) {
  const request = onnxModule.begin().bytes(values).bytes(indices).numbers(shape);
  return request.number(dtype.itemSize).call('onnx_scatter').bytes();
}
