// Writes the zip container: each file's records, and then the directory.
/** @import { Deflater } from './deflater.js' */
/** @import { ZipRecord } from '../../wasm/writers.js' */
import { MemorySink, Output } from '../../io/targets/output.js';
import { updateCrc } from '../../wasm/codecs.js';
import { combineCrcs, formatZipEnd, formatZipRecords } from '../../wasm/writers.js';

/** Members are deflated in parts of this size, which are also the chunks that a reader seeks to. */
export const PART = 1 << 20;

/**
 * Some of a member, as it is stored. One that `standsAlone` can be inflated without the others.
 * @typedef {{ bytes: Uint8Array, crc: number, size: number, standsAlone?: boolean }} Part
 */

/** In UTF-16 units, each of which may take three of the 65,535 bytes that a name can have. */
const MAX_INDEX_NAME = 20_000;

/** Lays out the members of a zip, and keeps its directory. */
export class ZipWriter {
  #output;
  #directorySink = new MemorySink();
  #directory = new Output(this.#directorySink);
  #count = 0;
  /** @type {Uint8Array} */
  #comment = new Uint8Array();
  /** The member under way. @type {ZipRecord} */
  #record = /** @type {any} */ (undefined);
  #dataStart = 0;
  /** Its parts so far, unless they cannot be indexed. @type {{ start: number, crc: number, size: number }[] | undefined} */
  #chunks;
  #deflater;

  /**
   * @param {Output} output
   * @param {Deflater} [deflater] if the members are deflated
   */
  constructor(output, deflater) {
    this.#output = output;
    this.#deflater = deflater;
    this.deflated = !!deflater;
  }

  /**
   * Continues an archive that has these members already.
   * @param {{ bytes: Uint8Array, count: number, comment: Uint8Array }} directory
   */
  extend({ bytes, count, comment }) {
    this.#directory.write(bytes);
    this.#count = count;
    this.#comment = comment;
  }

  /** @type {(fileName: string, maxSize: number, crc?: number, storedSize?: number, size?: number) => ZipRecord} */
  recordOf(fileName, maxSize, crc = 0, storedSize = 0, size = 0) {
    return {
      fileName,
      offset: this.#output.position,
      deflated: this.deflated,
      hasDescriptor: false,
      maxSize,
      crc,
      storedSize,
      size,
    };
  }

  /** @type {(fileName: string, part: Part) => void} */
  addMember(fileName, { bytes, crc, size }) {
    const { local, central } = formatZipRecords(
      this.recordOf(fileName, bytes.length, crc, bytes.length, size),
    );
    this.#count++;
    this.#directory.write(central);
    this.#output.write(local);
    this.#output.write(bytes);
  }

  /**
   * Starts a member that comes in parts. Its CRC and sizes follow its data if a stream would not
   * know them in time, so that files and streams get the same bytes. A member of unbounded size is
   * never on a stream.
   * @param {string} fileName
   * @param {number} maxSize
   * @param {{ crc: number, size: number }} [known]
   */
  startMember(fileName, maxSize, known) {
    const hasDescriptor =
      maxSize < Infinity && (this.deflated || (!this.#output.seekable && !known));
    this.#record = { ...this.recordOf(fileName, maxSize), hasDescriptor };
    this.#output.write(
      formatZipRecords({ ...this.#record, ...known, storedSize: known?.size ?? 0 }).local,
    );
    this.#dataStart = this.#output.position;
    this.#chunks = this.deflated ? [] : undefined;
  }

  /** @param {Uint8Array} header */
  #uncompressed(header) {
    return this.#deflater?.storedBlocks(header) ?? header;
  }

  /**
   * Leaves room for a header that endMember() will be given, at the same length.
   * @param {Uint8Array} header
   */
  reserveHeader(header) {
    this.#output.write(this.#uncompressed(header));
  }

  /** @type {(bytes: Uint8Array, lasting: boolean) => void} */
  addStored(bytes, lasting) {
    this.#record.crc = updateCrc(this.#record.crc, bytes);
    this.#record.size += bytes.length;
    this.#output.write(bytes, lasting);
  }

  /** @param {Part} part */
  addDeflated({ bytes, crc, size, standsAlone }) {
    if (!standsAlone) this.#chunks = undefined;
    this.#chunks?.push({ start: this.#output.position - this.#dataStart, crc, size });
    this.#output.write(bytes);
    this.#record.crc = combineCrcs(this.#record.crc, crc, size);
    this.#record.size += size;
  }

  /** @param {Uint8Array} [header] */
  endMember(header) {
    const record = this.#record;
    if (header) {
      this.#output.patch(this.#uncompressed(header), this.#dataStart);
      record.crc = combineCrcs(updateCrc(0, header), record.crc, record.size);
      record.size += header.length;
      const [first] = this.#chunks ?? [];
      if (first) {
        const crc = combineCrcs(updateCrc(0, header), first.crc, first.size);
        Object.assign(first, { start: 0, crc, size: header.length + first.size });
      }
    }
    record.storedSize = this.#output.position - this.#dataStart;
    const { local, descriptor, central } = formatZipRecords(record);
    this.#count++;
    this.#directory.write(central);
    if (!record.hasDescriptor && this.#output.seekable) this.#output.patch(local, record.offset);
    this.#output.write(descriptor);
    this.#writeChunkIndex();
  }

  /** As a stored file that the directory does not list. See src/formats/zip/chunk_index.h. */
  #writeChunkIndex() {
    const chunks = this.#chunks ?? [];
    const fileName = this.#record.fileName.replace(/[^/]*$/, '.$&.sozip.idx');
    const isRegular = chunks.length > 1 && chunks[0].size === PART;
    if (!this.#deflater || !isRegular || fileName.length > MAX_INDEX_NAME) return;
    const index = this.#deflater.formatChunkIndex(PART, this.#record, chunks).slice();
    const { length } = index;
    const record = this.recordOf(fileName, length, updateCrc(0, index), length, length);
    this.#output.write(formatZipRecords({ ...record, deflated: false }).local);
    this.#output.write(index);
  }

  finish() {
    const size = this.#directory.position;
    const offset = this.#output.position;
    this.#directory.flush();
    this.#output.write(this.#directorySink.join(size), true);
    this.#output.write(formatZipEnd({ offset, size, count: this.#count, comment: this.#comment }));
  }
}
