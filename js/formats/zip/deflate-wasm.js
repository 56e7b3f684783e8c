// The other half of src/exports/deflate.c. The bytes that these return are views of wasm memory.
import embedded from '../../../wasm/deflate.js';
import { Module } from '../../wasm/runtime.js';

export const deflateModule = new Module(embedded);

/** The level at which C chooses how to compress. */
export const AUTOMATIC = -1;

/**
 * @param {Uint8Array} bytes
 * @param {number} history how many of them end the part before
 * @param {number} level
 * @param {boolean} isLast
 * @returns {import('../../io/workers/pool.js').Result} its numbers are the CRC, and whether it needs no history
 */
export function deflatePart(bytes, history, level, isLast) {
  const request = deflateModule.begin().bytes(bytes).number(history).number(level);
  const reply = request.number(isLast).call('deflate');
  return { numbers: [reply.number(), reply.number()], bytes: reply.bytes() };
}

/**
 * Deflate's uncompressed form, whose length depends only on that of the bytes.
 * @param {Uint8Array} bytes
 */
export const storedBlocks = (bytes) =>
  deflateModule.begin().bytes(bytes).call('stored_blocks').bytes();

/**
 * @param {number} chunkSize
 * @param {{ size: number, storedSize: number }} member
 * @param {{ start: number, crc: number }[]} chunks
 */
export function formatChunkIndex(chunkSize, { size, storedSize }, chunks) {
  const request = deflateModule.begin().number(chunkSize).number(size).number(storedSize);
  for (const { start, crc } of chunks) request.number(start).number(crc);
  return request.call('chunk_index').bytes();
}
