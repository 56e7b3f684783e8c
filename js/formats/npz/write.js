// Writes .npz: each array as a .npy in a zip.
/** @import { Deflater } from '../zip/deflater.js' */
/** @import { Entry, FormatWriter, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Output } from '../../io/targets/output.js' */
import '../core.js';
import { NpyError, quote } from '../../base/errors.js';
import { payloadSize, streamPayload } from '../../engine/write/payload.js';
import { updateCrc } from '../../wasm/codecs.js';
import { formatNpyHeader, formatZipRecords } from '../../wasm/writers.js';
import { PART, ZipWriter } from '../zip/write.js';
import { NPY_SUFFIX } from './read.js';

/** How far back deflate's matches reach. */
const HISTORY = 32 << 10;

/** @param {Entry} entry */
const headerOf = (entry) => (entry.verbatim ? new Uint8Array() : formatNpyHeader(entry));

/**
 * The most that data can take up, stored or deflated.
 * @param {number} size
 */
const maxStoredSize = (size) => size + Math.ceil(size / 256) + 64;

/**
 * The most that an entry adds to an archive: its data, and its name up to three times among the zip records.
 * @param {Entry} entry
 */
export const maxMemberSize = (entry) =>
  maxStoredSize(headerOf(entry).length + payloadSize(entry)) + 9 * entry.name.length + 512;

/** @param {Entry} entry */
function fileNameOf({ name, verbatim }) {
  const fileName = verbatim ? name : name + NPY_SUFFIX;
  // Readers skip such members as clutter, or unzip would write them outside its folder.
  if (/^(\/|\w:|__MACOSX\/)|(^|\/)\.\.(\/|$)|\\|\/$/.test(fileName)) {
    throw new NpyError(
      'argument',
      `the name ${quote(name)} is not safe as a path in a zip; rename the array`,
    );
  }
  return fileName;
}

/**
 * Cuts each array, with its .npy header, into the parts of a zip member.
 * @implements {FormatWriter}
 */
export class Writer {
  #output;
  #job;
  #deflater;
  #member = { fileName: '', size: 0, headerSize: 0, isStarted: false };
  /** The end of the part before, then the part that is being filled. */
  #buffer = new Uint8Array(256);
  #history = 0;
  #used = 0;

  /**
   * @param {Output} output
   * @param {Job} job
   * @param {Deflater} [deflater] see write-deflated.js
   */
  constructor(output, job, deflater) {
    this.#output = output;
    this.#job = job;
    this.#deflater = deflater;
    this.zip = new ZipWriter(output, deflater);
  }

  /** @type {FormatWriter['plan']} */
  plan(entries) {
    const shadowed = entries.filter(({ name, verbatim }) => !verbatim && name.endsWith(NPY_SUFFIX));
    const fileNames = new Set(shadowed.length ? entries.map(fileNameOf) : []);
    const clash = shadowed.find(({ name }) => fileNames.has(name));
    if (clash)
      throw new NpyError(
        'argument',
        `the name ${quote(clash.name)} would read back as another array's file; rename one`,
      );
    // Bytes in memory are simply dropped if a later member is refused.
    if (this.#output.isInMemory) return entries;
    for (const entry of entries) {
      this.#job.member = entry.name;
      formatZipRecords(this.zip.recordOf(fileNameOf(entry), headerOf(entry).length));
    }
    return entries;
  }

  /** @type {FormatWriter['begin']} */
  *begin(entry, growing) {
    const header = headerOf(entry);
    const size = growing ? Infinity : header.length + payloadSize(entry);
    this.#member = {
      fileName: fileNameOf(entry),
      size,
      headerSize: header.length,
      isStarted: false,
    };
    const capacity = Math.min(size, Math.max(PART, header.length) + HISTORY);
    if (capacity > this.#buffer.length)
      this.#buffer = new Uint8Array(Math.max(capacity, Math.min(PART, 2 * this.#buffer.length)));
    this.#buffer.set(header);
    this.#history = 0;
    this.#used = header.length;
    if (growing || size <= PART || this.zip.deflated) return;

    // A stream cannot go back to fill in the CRC. Taking it first gives the same bytes as a file gets.
    this.#start(
      !this.#output.seekable && entry.held ? { crc: yield* this.#crcOf(entry), size } : undefined,
    );
  }

  /** @type {(entry: Entry) => Task<number>} */
  *#crcOf(entry) {
    let crc = updateCrc(0, this.#buffer.subarray(0, this.#used));
    yield* streamPayload(entry, this.#job, function* (bytes) {
      crc = updateCrc(crc, bytes);
      yield;
    });
    return crc;
  }

  /** @param {() => void} step to follow the parts that are being deflated */
  #inTurn(step) {
    if (this.#deflater) this.#deflater.inTurn(step);
    else step();
  }

  /** @param {{ crc: number, size: number }} [known] */
  #start(known) {
    const { fileName, size, headerSize } = this.#member;
    this.#member.isStarted = true;
    this.#inTurn(() => this.zip.startMember(fileName, maxStoredSize(size), known));
    if (size === Infinity) {
      const header = this.#buffer.slice(0, headerSize);
      this.#inTurn(() => this.zip.reserveHeader(header));
      this.#buffer.copyWithin(0, headerSize, this.#used);
      this.#used -= headerSize;
    }
    if (!this.zip.deflated) this.zip.addStored(this.#buffer.subarray(0, this.#used), false);
  }

  /** @param {boolean} isLast */
  #deflate(isLast) {
    this.#deflater?.add(this.#buffer.subarray(0, this.#used), this.#history, isLast, (part) =>
      this.zip.addDeflated(part),
    );
    this.#history = Math.min(HISTORY, this.#used);
    this.#buffer.copyWithin(0, this.#used - this.#history, this.#used);
    this.#used = this.#history;
  }

  /** @type {FormatWriter['write']} */
  *write(bytes, lasting) {
    for (;;) {
      if (this.#member.isStarted && !this.zip.deflated) {
        this.zip.addStored(bytes, lasting);
        return yield this.#output.backlog();
      }
      const room = Math.max(0, this.#history + PART - this.#used);
      this.#buffer.set(bytes.length > room ? bytes.subarray(0, room) : bytes, this.#used);
      this.#used += Math.min(room, bytes.length);
      if (bytes.length <= room) return;
      bytes = bytes.subarray(room);
      if (!this.#member.isStarted) this.#start();
      if (!this.#deflater) continue;
      this.#deflate(false);
      yield* this.#deflater.catchUp();
      yield this.#output.backlog();
    }
  }

  /** @type {FormatWriter['end']} */
  *end(entry) {
    const { fileName, size, isStarted } = this.#member;
    const finalHeader = size === Infinity ? headerOf(entry).slice() : undefined;
    if (isStarted) {
      if (this.zip.deflated) this.#deflate(true);
      this.#inTurn(() => this.zip.endMember(finalHeader));
    } else {
      const bytes = this.#buffer.subarray(0, this.#used);
      if (finalHeader) bytes.set(finalHeader);
      if (this.#deflater)
        this.#deflater.add(bytes, 0, true, (part) => this.zip.addMember(fileName, part));
      else this.zip.addMember(fileName, { bytes, crc: updateCrc(0, bytes), size: bytes.length });
    }
    if (this.#deflater) yield* this.#deflater.catchUp();
    yield this.#output.backlog();
  }

  /** @type {FormatWriter['finish']} */
  *finish() {
    if (this.#deflater) yield* this.#deflater.catchUp(0);
    this.zip.finish();
  }
}
