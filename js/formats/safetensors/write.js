// Writes safetensors: one header for all tensors, then their data.
/** @import { Entry, FormatWriter } from '../../internal.js' */
import '../core.js';
import { NpyError } from '../../base/errors.js';
import { payloadSize } from '../../engine/write/payload.js';
import { RawWriter } from '../../engine/write/plain-writer.js';
import { NibblePacker } from '../../wasm/input.js';
import { formatSafetensorsHeader } from '../../wasm/writers.js';

/** The format stores these two a byte. @param {Entry} entry */
const isPacked = ({ dtype }) => dtype.name === 'float4_e2m1fn';
/** @param {Entry} entry */
const storedSize = (entry) => payloadSize(entry) / (isPacked(entry) ? 2 : 1);

export class Writer extends RawWriter {
  /** @type {Uint8Array | undefined} */
  #header;
  /** @type {NibblePacker | undefined} */
  #packer;

  /** @type {FormatWriter['plan']} */
  plan(entries) {
    const { metadata } = this.job.options;
    const pairs = metadata && (metadata instanceof Map ? [...metadata] : Object.entries(metadata));
    if (pairs?.flat().some((text) => typeof text !== 'string'))
      throw new NpyError('argument', 'metadata must map strings to strings');
    const { header, ordered } = formatSafetensorsHeader(entries, pairs);
    this.#header = header.slice();
    this.output.reserve(entries.reduce((sum, entry) => sum + storedSize(entry), header.length));
    return ordered;
  }

  #writeHeader() {
    if (this.#header) this.output.write(this.#header);
    this.#header = undefined;
  }

  /** @type {FormatWriter['begin']} */
  *begin(entry) {
    this.#writeHeader();
    this.#packer = isPacked(entry) ? new NibblePacker() : undefined;
  }

  /** @type {FormatWriter['write']} */
  write(bytes, lasting) {
    return super.write(this.#packer?.pack(bytes) ?? bytes, lasting);
  }

  /** A file with no tensors still has its header. @type {FormatWriter['finish']} */
  *finish() {
    this.#writeHeader();
  }
}
