// Built from js/node.js by `make`. Do not edit.
import {
  StreamReader,
  createSequentialSource,
  streamSource
} from "./chunk-ZRDSBSVL.js";
import {
  RangeQueue
} from "./chunk-VOAA7CF4.js";
import {
  BufferedCursor,
  readQueued
} from "./chunk-5NJFMCEU.js";
import {
  NpyError,
  drive,
  io,
  pause,
  seekable,
  updateCrc
} from "./chunk-ABFAAXW3.js";

// js/io/sources/http-reply.js
var WITHOUT_FILE = [202, 204, 205];
var RANGE_REJECTIONS = [400, 405, 416, 501];
var PASSING = [408, 429, 500, 502, 503, 504];
var MAX_RETRY_AFTER = 3e5;
var Refusal = class _Refusal extends NpyError {
  /** @type {(message: string, cause?: unknown) => Refusal} */
  static of = (message, cause) => new _Refusal("io", message, { cause });
};
var Busy = class extends Refusal {
};
function retryAfter({ headers }) {
  const when = headers.get("retry-after") ?? "";
  if (/^\d+$/.test(when)) return 1e3 * Number(when);
  return Date.parse(when) - (Date.parse(headers.get("date") ?? "") || Date.now());
}
function checkStatus(response) {
  const { status } = response;
  if (response.ok && !WITHOUT_FILE.includes(status)) return response;
  discard(response);
  const message = `the server answered with HTTP status ${status}`;
  if (!PASSING.includes(status)) throw Refusal.of(message, { status });
  const wait = retryAfter(response) || 0;
  const cause = { status, retryAfter: wait };
  if (wait <= MAX_RETRY_AFTER) throw new Busy("io", message, { cause });
  throw Refusal.of(`${message}, and asks to wait ${Math.round(wait / 1e3)} seconds`, cause);
}
function discard(response) {
  response.body?.cancel().catch(() => {
  });
}
var bodyOf = (response) => response.body ?? new Blob().stream();
var contentLength = (response) => Number(response.headers.get("content-length") ?? NaN);
var isEncoded = (response) => !/^(identity)?$/i.test(response.headers.get("content-encoding") ?? "");
var mayBeEncoded = (response) => response.type === "cors" || isEncoded(response);
var isMultipart = (response) => /^multipart\/(x-)?byteranges/i.test(response.headers.get("content-type") ?? "");
function contentRange(response) {
  const header = response.headers.get("content-range") ?? "";
  const [, first, last, size] = /^bytes (?:(\d+)-(\d+)|\*)\/(?:(\d+)|\*)$/i.exec(header) ?? [];
  return { start: Number(first), end: Number(last) + 1, size: Number(size) };
}
function getVersion({ headers }) {
  const [etag, lastModified] = [headers.get("etag"), headers.get("last-modified")];
  const validators = etag ? [["ETag", etag]] : [];
  if (etag && !etag.startsWith("W/")) return { validators, isStrong: true };
  if (!lastModified || Date.parse(lastModified) >= Date.parse(headers.get("date") ?? ""))
    return { validators, isStrong: false };
  return { validators: [...validators, ["Last-Modified", lastModified]], isStrong: true };
}

// js/io/sources/http-address.js
var CREDENTIALS = ["authorization", "cookie", "proxy-authorization"];
var NOT_HERE = [400, 401, 403, 404, 410];
var parseUrl = (url) => URL.parse(url, globalThis.document?.baseURI ?? globalThis.location?.href);
function checkUrl(url) {
  const parsed = parseUrl(url);
  if (!parsed && /^https?:/i.test(url)) throw new NpyError("argument", "the URL is invalid");
  if (parsed?.username || parsed?.password) {
    throw new NpyError("argument", "a URL with a user name or a password is not supported", {
      hint: "send an Authorization header with `requestInit`"
    });
  }
}
var HttpAddress = class _HttpAddress {
  #url;
  /** Where the last redirect led. @type {string | undefined} */
  #target;
  /**
   * @param {string} url
   * @param {JobOptions} options
   */
  constructor(url, options) {
    this.#url = url;
    this.options = options;
  }
  /** Object stores sign the method along with the URL, and put the signature in the query. */
  get mayBeSigned() {
    return (this.#target ?? this.#url).includes("?");
  }
  /** @param {string} url */
  #isForeign(url) {
    return parseUrl(url)?.origin !== parseUrl(this.#url)?.origin;
  }
  /** @type {(url: string, range: string | undefined, init: RequestInit) => Promise<Response>} */
  async #fetch(url, range, init) {
    const { fetch = globalThis.fetch, requestInit } = this.options;
    let headers;
    try {
      headers = new Headers(requestInit?.headers);
    } catch {
      throw new NpyError("argument", "requestInit has an invalid header");
    }
    if (this.#isForeign(url)) for (const name of CREDENTIALS) headers.delete(name);
    new Headers(init.headers).forEach((value, name) => headers.set(name, value));
    if (range) headers.set("Range", `bytes=${range}`);
    const send = () => fetch(url, { ...requestInit, ...init, headers });
    return io(send, init.signal ?? void 0).catch((error) => {
      const query = /[?#].+/s.exec(url)?.[0] ?? "";
      const message = error.message.replaceAll(query, "").replace(/\w+:\/\/\S+/g, "the URL");
      throw new NpyError(error.code, message, { cause: error.cause });
    });
  }
  /**
   * Goes straight to where the last redirect led, for as long as that answers.
   * @param {string | undefined} range
   * @param {RequestInit} init is merged into `requestInit`
   */
  async request(range, init) {
    const target = this.#target;
    if (target && !(this.options.fetch && this.#isForeign(target))) {
      const response2 = await this.#fetch(target, range, init).catch(() => {
      });
      if (response2 && !NOT_HERE.includes(response2.status)) return response2;
      if (response2) discard(response2);
    }
    const response = await this.#fetch(this.#url, range, init);
    if (response.ok && !init.method) this.#target = response.redirected ? response.url : void 0;
    return response;
  }
  /**
   * Bypasses a browser's cache, and the last redirect, whose target may be an immutable blob.
   * @type {(range: string | undefined, signal?: AbortSignal) => Promise<Response>}
   */
  requestLatest(range, signal) {
    return this.#fetch(this.#url, range, {
      signal,
      ...globalThis.location && { cache: "no-cache" }
    });
  }
  /**
   * The file at a relative path from the URL that was given, with the same query. A redirect's
   * target is never the base: its directory may be a blob store, or belong to another model.
   * @param {string} name
   */
  getSibling(name) {
    const base = parseUrl(this.#url);
    const path = name.split("/").map(encodeURIComponent).join("/");
    const url = base && URL.parse(path + base.search, base);
    if (url) return new _HttpAddress(url.href, this.options);
    throw new NpyError("argument", "the URL has no directory to find other files in");
  }
};

// js/io/sources/http-digest.js
var BodyDigest = class _BodyDigest {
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
    const other = new _BodyDigest();
    const reader = new StreamReader(bodyOf(response));
    reader.signal = signal;
    reader.onChunk = (chunk) => other.update(chunk);
    await reader.readInto(this.#byteCount, new Uint8Array(1)).finally(() => reader.close());
    return other.#byteCount === this.#byteCount && other.#crc === this.#crc;
  }
};

// js/io/sources/http-retry.js
var DELAYS_AFTER_DROP = [50, 250, 1e3];
var DELAYS_WHILE_BUSY = [250, 500, 1e3, 2e3, 4e3];
var isConnectionError = (error) => error instanceof NpyError && error.code === "io" && !(error instanceof Refusal);
async function withRetries(attempt, signal) {
  for (let dropCount = 0, busyCount = 0; ; ) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Busy && busyCount < DELAYS_WHILE_BUSY.length) {
        const delay = DELAYS_WHILE_BUSY[busyCount++] * (1 + Math.random() / 2);
        const { retryAfter: retryAfter2 } = (
          /** @type {{ retryAfter: number }} */
          error.cause
        );
        await pause(Math.max(delay, retryAfter2), signal);
      } else if (isConnectionError(error) && dropCount < DELAYS_AFTER_DROP.length) {
        await pause(DELAYS_AFTER_DROP[dropCount++], signal);
      } else throw error;
    }
  }
}

// js/io/sources/http-size.js
async function requestIdentity(address, init) {
  const response = await address.request("0-", init);
  if (!RANGE_REJECTIONS.includes(response.status)) return response;
  discard(response);
  return address.request(void 0, { ...init, headers: { "Accept-Encoding": "identity" } });
}
var getStatedSize = (response) => isEncoded(response) ? NaN : contentRange(response).size || contentLength(response) || NaN;
async function requestSize(address, { isSameFile, measure, signal }) {
  if (!address.mayBeSigned) {
    const head = await requestIdentity(address, { method: "HEAD", signal }).catch(() => {
    });
    if (head) discard(head);
    if (head?.ok && isSameFile(head) && getStatedSize(head)) return getStatedSize(head);
  }
  const response = checkStatus(await requestIdentity(address, { signal }));
  const size = isSameFile(response) ? getStatedSize(response) : void 0;
  if (Number.isNaN(size) && measure) return measure(response);
  discard(response);
  if (!size || response.status !== 206 || contentRange(response).size) return size ?? NaN;
  const lastByte = checkStatus(await address.request(`${size - 1}-${size}`, { signal }));
  discard(lastByte);
  return lastByte.status === 206 && contentLength(lastByte) === 1 ? size : NaN;
}
async function countBytes(response) {
  const reader = bodyOf(response).getReader();
  let byteCount = 0;
  for (let chunk; chunk = (await reader.read()).value; ) byteCount += chunk.length;
  return byteCount;
}
async function requestExpectedSize(response, byteCount, address, signal) {
  const { headers } = response;
  const isFramed = headers.has("content-length") || headers.has("transfer-encoding");
  const isSameFile = (other) => other.headers.get("content-type") === headers.get("content-type");
  async function measure(other) {
    if (isEncoded(other) && contentLength(other) === contentLength(response))
      return discard(other), NaN;
    return Math.max(byteCount, await io(() => countBytes(other), signal));
  }
  try {
    const attempt = () => requestSize(address, { isSameFile, measure, signal });
    const size = await withRetries(attempt, signal);
    return size === contentLength(response) && !isEncoded(response) ? NaN : size;
  } catch (error) {
    const isDown = isConnectionError(error) && !isFramed && response.type !== "cors";
    const { reason, cause } = (
      /** @type {NpyError} */
      error
    );
    if (!isDown && !("retryAfter" in Object(cause))) return NaN;
    throw Refusal.of(
      `cannot confirm that ${byteCount} bytes are the complete file: ${reason}`,
      cause
    );
  }
}
function getVerifiedBody(response, address) {
  const reader = bodyOf(response).getReader();
  const cancellation = new AbortController();
  let byteCount = 0;
  async function getExpectedSize() {
    const length = contentLength(response);
    if (!isEncoded(response)) {
      if (byteCount === length || byteCount < length && !mayBeEncoded(response)) return length;
      if (response.headers.has("transfer-encoding") && !mayBeEncoded(response)) return byteCount;
    }
    const { method = "GET" } = address?.options.requestInit ?? {};
    if (!address || method.toUpperCase() !== "GET") return NaN;
    return requestExpectedSize(response, byteCount, address, cancellation.signal);
  }
  async function pull(controller) {
    const { done, value } = await reader.read();
    byteCount += value?.length ?? 0;
    if (!done) return controller.enqueue(value);
    const size = await getExpectedSize();
    if (!size || size === byteCount) return controller.close();
    const message = `the response ended after ${byteCount} bytes; expected ${size}`;
    throw byteCount < size ? new NpyError("io", message) : Refusal.of(message);
  }
  const cancel = () => (cancellation.abort(), reader.cancel());
  return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
}

// js/io/sources/http-file.js
var fileChanged = (how) => Refusal.of(`the file changed on the server while it was being read: ${how}`);
var stripWeakPrefix = (value) => value?.replace(/^W\//, "");
var HttpFile = class {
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
      "io",
      "the server does not answer requests for ranges with a strong ETag or a Last-Modified",
      { hint: "leave out `requireRanges` to download the file from its start" }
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
    const range = isRanged ? `${start}-${end < Infinity ? end - 1 : ""}` : void 0;
    let response = await this.#address.request(range, { signal });
    if (isRanged && this.#isEndOfFile(response, start)) {
      discard(response);
      return { end: Infinity, body: new StreamReader(new Blob().stream(), start) };
    }
    if (isRanged && this.#needsPlainRequest(response)) {
      discard(response);
      [response, isRanged] = [await this.#address.request(void 0, { signal }), false];
      if (response.ok) this.#sendsRanges = this.isSeekable = false;
    }
    try {
      checkStatus(response);
      this.#checkVersion(response);
      if (response.status !== 206 && start && end < Infinity) this.demandRanges(false);
      const connection = response.status === 206 ? this.#acceptPart(response, start, end, isRanged) : this.#acceptWhole(response, isRanged);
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
    const digest = this.#digest = this.version.validators.length ? void 0 : new BodyDigest();
    if (digest) body.onChunk = (chunk) => digest.update(chunk);
  }
  /** Forgets the responses so far, none of whose bytes may have been used. */
  restartWithoutRanges() {
    this.#sendsRanges = this.isSeekable = false;
    [this.size, this.minSize, this.version] = [Infinity, 0, void 0];
  }
  /** For when Content-Range is hidden, as Content-Length never is. @param {AbortSignal} [signal] */
  async requestSize(signal) {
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
    const range = this.#isVersionPlain || digest ? void 0 : "0-0";
    return withRetries(async () => {
      const response = checkStatus(await this.#address.requestLatest(range, signal));
      if (!digest) discard(response);
      else if (!await digest.matches(response, signal)) throw fileChanged("its content differs");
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
      ([name, value]) => stripWeakPrefix(headers.get(name)) !== stripWeakPrefix(value)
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
    if (size < this.minSize || this.size < Infinity && size !== this.size)
      throw fileChanged("its size differs");
    this.size = size;
  }
  /** @type {(response: Response, start: number, end: number, isRanged: boolean) => Connection} */
  #acceptPart(response, start, end, isRanged) {
    if (isEncoded(response))
      throw Refusal.of("the server sent part of the file when asked for all of it");
    const isHidden = response.type !== "basic" && !response.headers.has("content-range");
    const part = isHidden && isRanged && !isMultipart(response) ? this.#guessRange(contentLength(response), start, Math.min(end, this.size)) : contentRange(response);
    if (!(part.start <= start && start < part.end) || part.end > part.size) {
      throw Refusal.of(
        `the server answered a request for the bytes from ${start} with another range`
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
    if (length > end - start || this.size < Infinity && length < end - start) {
      throw Refusal.of(
        `the server sent ${length} bytes for a range of ${end - start}; the file may have changed, or the server must expose Content-Range`
      );
    }
    return { start, end: length > 0 ? start + length : end, size: NaN };
  }
  /** @type {(response: Response, isRanged: boolean) => Connection} */
  #acceptWhole(response, isRanged) {
    if (isRanged) this.isSeekable = false;
    if (!mayBeEncoded(response)) this.#checkSize(contentLength(response));
    this.sizeHint = contentLength(response) || void 0;
    return { end: Infinity, body: new StreamReader(getVerifiedBody(response, this.#address)) };
  }
};

// js/io/sources/http-reader.js
var HttpReader = class {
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
      this.signal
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
    const disconnect = (error) => {
      this.close();
      if (isConnectionError(error)) this.#checkResumable(
        /** @type {NpyError} */
        error
      );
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
    const rule = "a download cannot be resumed without a strong ETag or a Last-Modified";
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
      throw new NpyError("io", `the connection ended at byte ${position}, before the range did`);
    if (!count && body.position < file.minSize) throw fileChanged("it is shorter");
    if (position + count === end && await body.readInto(end, new Uint8Array(1)))
      throw Refusal.of("the server sent more bytes than the range has");
    if (count) file.minSize = Math.max(file.minSize, position + count);
    return count;
  }
  close() {
    this.#connection?.body.close();
    this.#connection = void 0;
  }
};

// js/io/sources/http.js
var [HEAD_BYTES, TAIL_BYTES] = [32 << 10, 64 << 10];
var [MAX_KEPT, KEPT_BYTES] = [256 << 10, 2 << 20];
var MAX_KEPT_REPLIES = 64;
var MAX_QUEUED = 1 << 20;
var [WIDTH, MIN_GAP] = [12, 8 << 10];
var MAX_SKIP = 1 << 20;
var NO_BYTES = new Uint8Array();
var HttpSource = class {
  size = Infinity;
  #file;
  #queue = new RangeQueue((start, end, signal) => this.#fetch(start, end, signal), WIDTH, MIN_GAP);
  /** The head, then recent small replies. @type {{ start: number, bytes: Uint8Array }[]} */
  #kept = [];
  #isZip = false;
  /** Has a reply of the whole file, which the next job takes over. @type {HttpReader | undefined} */
  #spare;
  /** @param {HttpFile} file */
  constructor(file) {
    this.#file = file;
  }
  get sizeHint() {
    return this.#file.sizeHint;
  }
  /**
   * Sends the first request. If its validator is strong, reads the head and learns the size.
   * @param {HttpReader} reader
   */
  async probe(reader) {
    const file = this.#file;
    await this.#queue.measure(() => reader.connect(HEAD_BYTES).then(() => NO_BYTES));
    if (!file.version?.isStrong) return;
    if (file.isSeekable && file.size === Infinity) await file.requestSize(reader.signal);
    const head = await reader.readRange(0, HEAD_BYTES);
    this.#kept.push({ start: 0, bytes: head });
    this.#isZip = head[0] === 80 && head[1] === 75;
    this.size = head.length < HEAD_BYTES ? head.length : file.isSeekable ? file.size : Infinity;
    if (this.size === Infinity) return void (this.#spare = reader);
    file.minSize = this.size;
    reader.close();
  }
  /** @type {(position: number, length: number) => Uint8Array | undefined} */
  #recall(position, length) {
    const kept = this.#kept.find(
      ({ start, bytes }) => start <= position && position < start + bytes.length
    );
    return kept?.bytes.subarray(position - kept.start, position - kept.start + length);
  }
  /** @type {(start: number, bytes: Uint8Array) => void} */
  #keep(start, bytes) {
    const kept = this.#kept;
    if (bytes.length <= MAX_KEPT) kept.push({ start, bytes });
    const total = () => kept.reduce((sum, { bytes: bytes2 }) => sum + bytes2.length, 0);
    while (kept.length > MAX_KEPT_REPLIES || total() > KEPT_BYTES) kept.splice(1, 1);
  }
  /** @type {(start: number, end: number, signal: AbortSignal) => Promise<Uint8Array>} */
  async #fetch(start, end, signal) {
    end = Math.max(start, Math.min(end, this.size));
    const isTail = this.#isZip && end === this.size;
    const from = isTail ? Math.max(0, Math.min(start, end - TAIL_BYTES)) : start;
    const reader = new HttpReader(this.#file, signal);
    const bytes = await reader.readRange(from, end).finally(() => reader.close());
    this.#keep(from, bytes);
    return bytes.subarray(start - from);
  }
  /** @param {Job} job */
  cursor(job) {
    const { readsAll, options } = job;
    const [file, queue] = [this.#file, this.#queue];
    let reader = new HttpReader(file, options.signal);
    const readInto = (position, target, until) => {
      if (position >= this.size) return 0;
      const maxSkip = readsAll ? MAX_SKIP : queue.gap;
      if (!reader.reaches(position, maxSkip)) {
        const kept = this.#recall(position, target.length);
        if (kept) return target.set(kept), kept.length;
        if (this.#spare) {
          [reader, this.#spare] = [this.#spare, void 0];
          reader.signal = options.signal;
        }
        const isShort = readsAll ? reader.isConnected && target.length < MAX_KEPT : until - position <= Math.min(target.length, MAX_QUEUED);
        if (isShort && file.isSeekable) return readQueued(queue, position, target, options.signal);
      }
      return reader.readInto(position, target, readsAll ? Infinity : until, maxSkip);
    };
    const isRanged = file.isSeekable && !readsAll;
    return new BufferedCursor(
      {
        readInto,
        // Each queued request to a server that has begun to ignore ranges would start from 0.
        skips: (start, end) => !file.isSeekable || this.#recall(start, end - start)?.length === end - start,
        get queue() {
          return isRanged && file.isSeekable ? queue : void 0;
        },
        close: () => reader.close()
      },
      this.size,
      isRanged ? queue.gap : Infinity,
      { options }
    );
  }
  close() {
    this.#spare?.close();
  }
};
async function openFile(file, reader, job, mayStream) {
  if (mayStream && job.readsAll) {
    await reader.connect(Infinity);
  } else {
    const source = new HttpSource(file);
    await source.probe(reader).catch((error) => {
      if (error.code !== "io" || error.cause?.status || !file.isSeekable) throw error;
      reader.close();
      file.restartWithoutRanges();
      return source.probe(reader);
    });
    file.demandRanges(file.isSeekable || Math.min(source.size, file.size) <= HEAD_BYTES);
    if (file.version?.isStrong) return source;
  }
  const stream = createSequentialSource(reader, file.sizeHint);
  return mayStream ? stream : drive(seekable(stream, job), job);
}
async function openAddress(address, job, mayStream) {
  const file = new HttpFile(address);
  const reader = new HttpReader(file, job.options.signal);
  const source = await openFile(file, reader, job, mayStream).catch((error) => {
    reader.close();
    throw error;
  });
  const sibling = async (name, siblingJob) => openAddress(address.getSibling(name), siblingJob, false);
  const checkUnchanged = ({ options }) => file.checkUnchanged(options.signal);
  return Object.assign(source, { remote: true, sibling, checkUnchanged });
}
async function openUrl(url, job) {
  checkUrl(url);
  const mayStream = ["load", "loadAll", "loadBlob"].includes(job.operation);
  return openAddress(new HttpAddress(url, job.options), job, mayStream);
}
function openResponse(response, job) {
  checkStatus(response);
  if (response.bodyUsed || response.body?.locked)
    throw new NpyError("argument", "the Response's body has been read already");
  const options = response.redirected ? {} : job.options;
  const canRequest = response.status === 200 && /^https?:/.test(response.url);
  const address = canRequest ? new HttpAddress(response.url, options) : void 0;
  return streamSource(getVerifiedBody(response, address), contentLength(response) || void 0);
}
export {
  openResponse,
  openUrl
};
