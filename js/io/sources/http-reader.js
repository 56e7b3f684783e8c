// Reads a URL for one job or one range: which reply to read on in, and what to do when one fails.
/** @import { Connection, HttpFile } from './http-file.js' */
import { NpyError } from '../../base/errors.js';
import { fileChanged } from './http-file.js';
import { Refusal } from './http-reply.js';
import { isConnectionError, withRetries } from './http-retry.js';

/** It stays with a reply for as long as the reads go on within it. */
export class HttpReader {
  #file;
  /** @type {Connection | undefined} */
  #connection;

  /**
   * @param {HttpFile} file
   * @param {AbortSignal} [signal]
   */
  constructor(file, signal) {
    this.#file = file;
    this.signal = signal;
  }

  get isConnected() {
    return !!this.#connection;
  }

  /** Sends the first request, for the bytes up to `end`. @param {number} end */
  async connect(end) {
    this.#connection = await withRetries(
      () => this.#file.connect(0, end, this.signal),
      this.signal,
    );
  }

  /**
   * Whether the reply under way has this position, at most `maxSkip` bytes on.
   * @type {(position: number, maxSkip: number) => boolean}
   */
  reaches(position, maxSkip) {
    const connection = this.#connection;
    if (!connection || position >= connection.end) return false;
    const skip = position - connection.body.position;
    return skip >= 0 && (skip <= maxSkip || !this.#file.isSeekable);
  }

  /**
   * @param {number} position
   * @param {Uint8Array} target
   * @param {number} [until] where a new request ends
   * @param {number} [maxSkip] how many bytes of the reply under way may be skipped
   * @returns {Promise<number>} how much of `target` is filled: 0 only at the end
   */
  async readInto(position, target, until = Infinity, maxSkip = Infinity) {
    if (!this.reaches(position, maxSkip)) this.close();
    /** @param {unknown} error */
    const disconnect = (error) => {
      this.close();
      if (isConnectionError(error)) this.#checkResumable(/** @type {NpyError} */ (error));
      throw error;
    };
    return withRetries(() => this.#read(position, target, until).catch(disconnect), this.signal);
  }

  /**
   * Reads a range, or as much of it as the file has.
   * @type {(start: number, end: number) => Promise<Uint8Array>}
   */
  async readRange(start, end) {
    const bytes = new Uint8Array(end - start);
    let at = start;
    for (let count = 1; count && at < end; at += count)
      count = await this.readInto(at, bytes.subarray(at - start), end);
    return bytes.subarray(0, at - start);
  }

  /** Without a strong validator, another response may be of another version. @param {NpyError} [error] */
  #checkResumable(error) {
    const { minSize, version } = this.#file;
    if (!minSize || version?.isStrong) return;
    const reason = error?.reason ?? `the response ended after ${minSize} bytes`;
    const rule = 'a download cannot be resumed without a strong ETag or a Last-Modified';
    throw Refusal.of(`${reason}; ${rule}`, error?.cause);
  }

  /** @type {(position: number, target: Uint8Array, until: number) => Promise<number>} */
  async #read(position, target, until) {
    const file = this.#file;
    if (!this.#connection) {
      if (position >= file.size) return 0;
      this.#checkResumable();
      this.#connection = await file.connect(position, until, this.signal);
    }
    const { body, end } = this.#connection;
    body.signal = this.signal;
    const count = await body.readInto(position, target.subarray(0, Math.max(0, end - position)));
    if (!count && end < Infinity)
      throw new NpyError('io', `the connection ended at byte ${position}, before the range did`);
    if (!count && body.position < file.minSize) throw fileChanged('it is shorter');
    // Reading the end of a finished reply also lets its connection be used again.
    if (position + count === end && (await body.readInto(end, new Uint8Array(1))))
      throw Refusal.of('the server sent more bytes than the range has');
    if (count) file.minSize = Math.max(file.minSize, position + count);
    return count;
  }

  close() {
    this.#connection?.body.close();
    this.#connection = undefined;
  }
}
