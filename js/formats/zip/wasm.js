// The other half of src/exports/zip.c.
/** @import { Limits } from '../../index.js' */
import { readModule } from '../../wasm/read-module.js';

/** @typedef {{ offset: number, size: number, count: number, comment: Uint8Array, trailing?: number }} ZipDirectory */

/**
 * @param {Uint8Array} tail
 * @param {number} fileSize
 * @param {Limits} limits
 * @returns {ZipDirectory | number}
 */
export function parseZipEnd(tail, fileSize, limits) {
  const reply = readModule
    .begin()
    .bytes(tail)
    .number(fileSize)
    .number(limits.directoryBytes)
    .call('zip_end');
  return (
    reply.number() || {
      offset: reply.number(),
      size: reply.number(),
      count: reply.number(),
      comment: reply.bytes().slice(),
      trailing: reply.number(),
    }
  );
}

/**
 * @typedef {object} ZipEntry
 * @property {string} fileName
 * @property {number} offset of the local header
 * @property {number} headerSize up to the end of its name
 * @property {number} limit where the next member starts
 * @property {number} storedSize
 * @property {number} size
 * @property {number} crc
 * @property {number} method 0 if stored
 * @property {number} flags
 * @property {number} nameCrc
 */

/**
 * @param {Uint8Array} bytes
 * @param {ZipDirectory} directory
 * @param {Limits} limits
 */
export function parseZipDirectory(bytes, directory, limits) {
  const reply = readModule
    .begin()
    .bytes(bytes)
    .number(directory.offset)
    .number(directory.count)
    .number(limits.members)
    .call('zip_directory');
  const [count, firstOffset] = [reply.number(), reply.number()];
  /** @type {ZipEntry[]} */
  const entries = [];
  while (reply.hasMore) {
    entries.push({
      fileName: reply.text(),
      offset: reply.number(),
      headerSize: reply.number(),
      limit: reply.number(),
      storedSize: reply.number(),
      size: reply.number(),
      crc: reply.number(),
      method: reply.number(),
      flags: reply.number(),
      nameCrc: reply.number(),
    });
  }
  return { entries, count, firstOffset };
}

/** @type {(bytes: Uint8Array, entry: ZipEntry) => import('../../wasm/instance.js').Instance} */
function beginMember(bytes, entry) {
  const request = readModule.begin().bytes(bytes).number(entry.headerSize).number(entry.offset);
  request.number(entry.limit).number(entry.storedSize).number(entry.size).number(entry.crc);
  return request.number(entry.method).number(entry.flags).number(entry.nameCrc);
}

/**
 * Checks a local header against the directory. Returns where the data starts, and the CRC to check.
 * @param {Uint8Array} header up to the end of its name
 * @param {ZipEntry} entry
 */
export function parseZipLocalHeader(header, entry) {
  const reply = beginMember(header, entry).call('zip_local_header');
  return { start: reply.number(), crc: reply.number() };
}

/**
 * Checks and inflates a small file. `content` is wasm memory.
 * @param {Uint8Array} bytes from its local header to its end
 * @param {ZipEntry} entry
 * @param {boolean} verify
 */
export function unzipWhole(bytes, entry, verify) {
  const reply = beginMember(bytes, entry).number(verify).call('zip_content');
  return { start: reply.number(), content: reply.bytes() };
}
