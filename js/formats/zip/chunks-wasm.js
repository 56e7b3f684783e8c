// The other half of src/exports/chunks.c.
import { chunksModule } from '../../wasm/chunks-module.js';

/** @typedef {{ chunkSize: number, starts: number[], crcs: number[] }} ChunkIndex `starts` ends with the stored size */

/**
 * @param {Uint8Array} following the bytes after a member's data
 * @param {{ size: number, storedSize: number, crc: number }} member
 * @returns {ChunkIndex | undefined}
 */
export function parseChunkIndex(following, { size, storedSize, crc }) {
  const request = chunksModule.begin().bytes(following).number(size).number(storedSize);
  const reply = request.number(crc).call('read_chunk_index');
  if (!reply.hasMore) return undefined;
  /** @type {ChunkIndex} */
  const index = { chunkSize: reply.number(), starts: [], crcs: [] };
  while (reply.hasMore) {
    index.starts.push(reply.number());
    index.crcs.push(reply.number());
  }
  index.starts.push(storedSize);
  return index;
}

/**
 * A view of wasm memory, or undefined if the chunk is not as described.
 * @param {Uint8Array} bytes
 * @param {number[]} numbers the chunk's size, its CRC, whether it is the last, and how much to skip
 */
export function inflateChunk(bytes, numbers) {
  const request = chunksModule.begin().bytes(bytes);
  for (const number of numbers) request.number(number);
  const reply = request.call('inflate_chunk');
  return reply.hasMore ? reply.bytes() : undefined;
}
