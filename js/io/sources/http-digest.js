// Identifies a response by its content, for a server that sends no validator.
import { updateCrc } from '../../wasm/codecs.js';
import { bodyOf } from './http-reply.js';
import { StreamReader } from './stream.js';

export class BodyDigest {
  #byteCount = 0;
  #crc = 0;

  /** @param {Uint8Array} chunk the next bytes of the body */
  update(chunk) {
    this.#byteCount += chunk.length;
    this.#crc = updateCrc(this.#crc, chunk);
  }

  /**
   * Reads a response, and returns whether it has the same body.
   * @type {(response: Response, signal?: AbortSignal) => Promise<boolean>}
   */
  async matches(response, signal) {
    const other = new BodyDigest();
    const reader = new StreamReader(bodyOf(response));
    reader.signal = signal;
    reader.onChunk = (chunk) => other.update(chunk);
    // Skips to the first byte that the body must not have.
    await reader.readInto(this.#byteCount, new Uint8Array(1)).finally(() => reader.close());
    return other.#byteCount === this.#byteCount && other.#crc === this.#crc;
  }
}
