// Writes .npy: a header, then the data as it is.
/** @import { FormatWriter } from '../../internal.js' */
import '../core.js';
import { payloadSize } from '../../engine/write/payload.js';
import { RawWriter, onlyEntry } from '../../engine/write/plain-writer.js';
import { formatNpyHeader } from '../../wasm/writers.js';

export class Writer extends RawWriter {
  #growing = false;

  /** @type {FormatWriter['plan']} */
  plan(entries) {
    const entry = onlyEntry(entries, 'npy');
    // Bytes in memory are simply dropped if the header is refused later.
    if (!this.output.isInMemory) formatNpyHeader(entry);
    return entries;
  }

  /** @type {FormatWriter['begin']} */
  *begin(entry, growing) {
    const header = formatNpyHeader(entry);
    this.#growing = growing;
    this.output.reserve(header.length + payloadSize(entry));
    this.output.write(header);
  }

  /** NumPy's padding keeps the header's length the same as the rows grow. @type {FormatWriter['end']} */
  *end(entry) {
    if (this.#growing) this.output.patch(formatNpyHeader(entry), 0);
  }
}
