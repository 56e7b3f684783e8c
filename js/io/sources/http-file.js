// Requests ranges of one file (RFC 9110, section 14), and checks that every response is of the
// version that the first one was. It adds no header but a simple Range, so a cross-origin request
// needs no preflight.
/** @import { HttpAddress } from './http-address.js' */
import { BodyDigest } from './http-digest.js';
import {
  RANGE_REJECTIONS,
  Refusal,
  bodyOf,
  checkStatus,
  contentLength,
  contentRange,
  discard,
  getVersion,
  isEncoded,
  isMultipart,
  mayBeEncoded,
} from './http-reply.js';
import { withRetries } from './http-retry.js';
import { getVerifiedBody, requestSize } from './http-size.js';
import { StreamReader } from './stream.js';

/** The body of one reply. It ends at `end` in the file, or with the file if that is Infinity. @typedef {{ body: StreamReader, end: number }} Connection */

/** @param {string} how */
export const fileChanged = (how) =>
  Refusal.of(`the file changed on the server while it was being read: ${how}`);

/** A server weakens a file's ETag when it compresses it. @param {string | null} value */
const stripWeakPrefix = (value) => value?.replace(/^W\//, '');

export class HttpFile {
  /** As the server states it. */
  size = Infinity;
  /** How many bytes the file is known to have had. */
  minSize = 0;
  /** The length of a whole reply, which may count encoded bytes. @type {number | undefined} */
  sizeHint;
  /** Whether to expect that a request can start anywhere. */
  isSeekable = true;
  /** That of the first response. @type {ReturnType<typeof getVersion> | undefined} */
  version;
  /** Whether `version` is of a plain request, which may get another encoding and ETag than a range. */
  #isVersionPlain = false;
  /** Of the only response, if `version` has no validator. @type {BodyDigest | undefined} */
  #digest;
  /** Stays true if ranges are only ignored, for the same reason. */
  #sendsRanges = true;
  #address;

  /** @param {HttpAddress} address */
  constructor(address) {
    this.#address = address;
  }

  /** Fails if the caller insists on ranges, and the server gives none. @param {boolean} givesRanges */
  demandRanges(givesRanges) {
    if (givesRanges || !this.#address.options.requireRanges) return;
    throw new Refusal(
      'io',
      'the server does not answer requests for ranges with a strong ETag or a Last-Modified',
      { hint: 'leave out `requireRanges` to download the file from its start' },
    );
  }

  /**
   * The body starts at `start` or before it, and may end before `end`.
   * @param {number} start
   * @param {number} end Infinity for all the rest
   * @param {AbortSignal} [signal]
   * @returns {Promise<Connection>}
   */
  async connect(start, end, signal) {
    let isRanged = this.#sendsRanges && (start > 0 || end < Infinity);
    const range = isRanged ? `${start}-${end < Infinity ? end - 1 : ''}` : undefined;
    let response = await this.#address.request(range, { signal });
    if (isRanged && this.#isEndOfFile(response, start)) {
      discard(response);
      return { end: Infinity, body: new StreamReader(new Blob().stream(), start) };
    }
    if (isRanged && this.#needsPlainRequest(response)) {
      discard(response);
      [response, isRanged] = [await this.#address.request(undefined, { signal }), false];
      // An expired token also gets a 400, which must not disable ranges.
      if (response.ok) this.#sendsRanges = this.isSeekable = false;
    }
    try {
      checkStatus(response);
      this.#checkVersion(response);
      if (response.status !== 206 && start && end < Infinity) this.demandRanges(false);
      const connection =
        response.status === 206
          ? this.#acceptPart(response, start, end, isRanged)
          : this.#acceptWhole(response, isRanged);
      if (!this.version) this.#recordVersion(response, connection, isRanged);
      return connection;
    } catch (error) {
      discard(response);
      throw error;
    }
  }

  /** @type {(response: Response, connection: Connection, isRanged: boolean) => void} */
  #recordVersion(response, { body }, isRanged) {
    this.version = getVersion(response);
    this.#isVersionPlain = !isRanged;
    const digest = (this.#digest = this.version.validators.length ? undefined : new BodyDigest());
    if (digest) body.onChunk = (chunk) => digest.update(chunk);
  }

  /** Forgets the responses so far, none of whose bytes may have been used. */
  restartWithoutRanges() {
    this.#sendsRanges = this.isSeekable = false;
    [this.size, this.minSize, this.version] = [Infinity, 0, undefined];
  }

  /** For when Content-Range is hidden, as Content-Length never is. @param {AbortSignal} [signal] */
  async requestSize(signal) {
    /** @param {Response} response */
    const isSameFile = (response) => !this.#findChangedValidator(response);
    const request = () => requestSize(this.#address, { isSameFile, signal });
    this.#checkSize(await withRetries(request, signal));
  }

  /**
   * Rejects if the URL now names another version. With no validator, this downloads the file again,
   * and the first response must have been read to its end.
   * @param {AbortSignal} [signal]
   */
  checkUnchanged(signal) {
    const digest = this.#digest;
    const range = this.#isVersionPlain || digest ? undefined : '0-0';
    return withRetries(async () => {
      const response = checkStatus(await this.#address.requestLatest(range, signal));
      if (!digest) discard(response);
      else if (!(await digest.matches(response, signal))) throw fileChanged('its content differs');
      this.#checkVersion(response);
      this.#checkSize(contentRange(response).size);
    }, signal);
  }

  /** Whether a resumed download already had every byte. @type {(response: Response, start: number) => boolean} */
  #isEndOfFile(response, start) {
    const size = contentRange(response).size || this.sizeHint;
    return response.status === 416 && this.size === Infinity && start === size;
  }

  /**
   * Whether the response to a range is of no use, though the file may be there and unchanged. An
   * encoded file has offsets and an ETag of its own, and cannot be decoded from the middle.
   * @param {Response} response
   */
  #needsPlainRequest(response) {
    if (RANGE_REJECTIONS.includes(response.status)) return true;
    if (this.#isVersionPlain && response.ok && this.#findChangedValidator(response)) return true;
    if (response.status !== 206) return false;
    const { start, end, size } = contentRange(response);
    const isComplete = start === 0 && end === size;
    return isEncoded(response) || !(isComplete || (this.version ?? getVersion(response)).isStrong);
  }

  /** The name of a validator that differs or is missing. @param {Response} response */
  #findChangedValidator({ headers }) {
    return this.version?.validators.find(
      ([name, value]) => stripWeakPrefix(headers.get(name)) !== stripWeakPrefix(value),
    )?.[0];
  }

  /** @param {Response} response */
  #checkVersion(response) {
    const name = this.#findChangedValidator(response);
    if (name) throw fileChanged(`its ${name} differs or is missing`);
  }

  /** @param {number} size NaN if the reply does not say */
  #checkSize(size) {
    if (Number.isNaN(size)) return;
    if (size < this.minSize || (this.size < Infinity && size !== this.size))
      throw fileChanged('its size differs');
    this.size = size;
  }

  /** @type {(response: Response, start: number, end: number, isRanged: boolean) => Connection} */
  #acceptPart(response, start, end, isRanged) {
    if (isEncoded(response))
      throw Refusal.of('the server sent part of the file when asked for all of it');
    const isHidden = response.type !== 'basic' && !response.headers.has('content-range');
    const part =
      isHidden && isRanged && !isMultipart(response)
        ? this.#guessRange(contentLength(response), start, Math.min(end, this.size))
        : contentRange(response);
    if (!(part.start <= start && start < part.end) || part.end > part.size) {
      throw Refusal.of(
        `the server answered a request for the bytes from ${start} with another range`,
      );
    }
    this.#checkSize(part.size);
    return { end: part.end, body: new StreamReader(bodyOf(response), part.start) };
  }

  /**
   * With Content-Range hidden, a reply can be judged only by its length.
   * @type {(length: number, start: number, end: number) => ReturnType<typeof contentRange>}
   */
  #guessRange(length, start, end) {
    if (length > end - start || (this.size < Infinity && length < end - start)) {
      throw Refusal.of(
        `the server sent ${length} bytes for a range of ${end - start}; the file may have changed, or the server must expose Content-Range`,
      );
    }
    return { start, end: length > 0 ? start + length : end, size: NaN };
  }

  /** @type {(response: Response, isRanged: boolean) => Connection} */
  #acceptWhole(response, isRanged) {
    if (isRanged) this.isSeekable = false;
    if (!mayBeEncoded(response)) this.#checkSize(contentLength(response));
    this.sizeHint = contentLength(response) || undefined;
    return { end: Infinity, body: new StreamReader(getVerifiedBody(response, this.#address)) };
  }
}
