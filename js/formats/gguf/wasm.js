// The other half of src/exports/gguf.c.
/** @import { MetadataValue } from '../../index.js' */
/** @import { Layout } from '../../internal.js' */
/** @import { Budget } from '../../base/limits.js' */
/** @import { Reply } from '../../wasm/instance.js' */
import embedded from '../../../wasm/gguf.js';
import { takeLayout } from '../../wasm/dtype.js';
import { Module } from '../../wasm/runtime.js';

const ggufModule = new Module(embedded);

const FLOAT32_BYTES = 4;

/**
 * @typedef {object} Tensor
 * @property {string} name
 * @property {number} typeId
 * @property {string} typeName empty if the id is unknown
 * @property {number} storedSize
 * @property {Layout} [layout] of its stored items, if they have a dtype
 * @property {Blocks} [blocks] if its type can be dequantised
 */

/**
 * @typedef {object} Blocks
 * @property {Layout} layout of the float32 values, but with the offset of the stored bytes
 * @property {number} storedBytes of one block
 * @property {number} decodedBytes of one block
 * @property {boolean} hasScale whether a second tensor may hold a scale for it
 */

/** By JsForm in src/formats/gguf/read.c. @type {((reply: Reply) => MetadataValue)[]} */
const READERS = [
  (reply) => reply.number(),
  (reply) => !!reply.number(),
  (reply) => reply.text(),
  (reply) => {
    const read = READERS[reply.number()];
    return Array.from({ length: reply.number() }, () => read(reply));
  },
  (reply) => {
    const [high, low] = [reply.number(), reply.number()];
    const value = high * 2 ** 32 + low;
    return Number.isSafeInteger(value) ? value : (BigInt(high) << 32n) + BigInt(low);
  },
];

/**
 * @param {Reply} reply
 * @returns {Tensor}
 */
function takeTensor(reply) {
  return {
    name: reply.text(),
    typeId: reply.number(),
    typeName: reply.text(),
    storedSize: reply.number(),
    layout: reply.number() ? takeLayout(reply) : undefined,
    blocks: reply.number()
      ? {
          layout: takeLayout(reply),
          storedBytes: reply.number(),
          decodedBytes: reply.number(),
          hasScale: !!reply.number(),
        }
      : undefined,
  };
}

/**
 * @param {number} typeId
 * @param {Uint8Array} blocks
 * @param {number} position of their first value among the tensor's, in bytes
 * @param {number} size of all the tensor's values, in bytes
 * @param {Uint8Array} [scales] float32 factors, each for an equal share of the tensor's values
 */
export function dequantizeBlocks(typeId, blocks, position, size, scales) {
  const request = ggufModule.begin().number(typeId).bytes(blocks);
  if (!scales) return request.number(0).call('gguf_dequantize').bytes();
  const valuesPerScale = size / scales.length;
  const firstValue = position / FLOAT32_BYTES;
  const firstScale = Math.floor(firstValue / valuesPerScale);
  // A stored byte holds at most two values of a scaled type.
  const scaleCount = Math.ceil((2 * blocks.length) / valuesPerScale) + 1;
  return request
    .number(valuesPerScale)
    .number(firstValue % valuesPerScale)
    .bytes(scales.subarray(FLOAT32_BYTES * firstScale, FLOAT32_BYTES * (firstScale + scaleCount)))
    .call('gguf_dequantize')
    .bytes();
}

/**
 * @param {Uint8Array} prefix
 * @param {number} fileSize
 * @param {Budget} budget
 * @returns a size that the header at least has, if `prefix` is too short
 */
export function parseGgufHeader(prefix, fileSize, budget) {
  const { directoryBytes, members, depth, values } = budget.limits;
  const request = ggufModule.begin().bytes(prefix).number(fileSize).number(directoryBytes);
  const reply = request.number(members).number(depth).number(values).call('gguf_header');
  const needed = reply.number();
  if (needed) return needed;
  budget.charge(0, reply.number());
  /** @type {Map<string, MetadataValue>} */
  const metadata = new Map();
  for (let count = reply.number(); count > 0; count--) {
    const [offset, key] = [reply.number(), reply.text()];
    // The gguf package names a repeated key in the same way.
    metadata.set(metadata.has(key) ? `${key}_${offset}` : key, READERS[reply.number()](reply));
  }
  const tensors = [];
  while (reply.hasMore) tensors.push(takeTensor(reply));
  return { metadata, tensors };
}
