// What one Response says of itself. Across origins, Content-Range, Content-Encoding and ETag are
// hidden unless the server exposes them.
import { NpyError } from '../../base/errors.js';

/** Successes whose body is not the file: Accepted, No Content and Reset Content. */
const WITHOUT_FILE = [202, 204, 205];
/** Statuses with which a server rejects a range of a file that it may serve complete. */
export const RANGE_REJECTIONS = [400, 405, 416, 501];
/** Failures that may pass: a timeout, a rate limit, and trouble in a server or a gateway. */
const PASSING = [408, 429, 500, 502, 503, 504];
/** In milliseconds. A longer wait would look like a hang. Five minutes is a usual rate-limit window. */
const MAX_RETRY_AFTER = 300_000;

/** A failure that asking again would not mend. */
export class Refusal extends NpyError {
  /** @type {(message: string, cause?: unknown) => Refusal} */
  static of = (message, cause) => new Refusal('io', message, { cause });
}

/** A status that asks the client to come back later. Its cause has `retryAfter`, in milliseconds. */
export class Busy extends Refusal {}

/**
 * In milliseconds, from a number of seconds or a date. NaN if the reply does not say.
 * @param {Response} response
 */
function retryAfter({ headers }) {
  const when = headers.get('retry-after') ?? '';
  if (/^\d+$/.test(when)) return 1000 * Number(when);
  return Date.parse(when) - (Date.parse(headers.get('date') ?? '') || Date.now());
}

/** Returns `response` if it carries the file, and otherwise throws. @param {Response} response */
export function checkStatus(response) {
  const { status } = response;
  if (response.ok && !WITHOUT_FILE.includes(status)) return response;
  discard(response);
  const message = `the server answered with HTTP status ${status}`;
  if (!PASSING.includes(status)) throw Refusal.of(message, { status });
  const wait = retryAfter(response) || 0;
  const cause = { status, retryAfter: wait };
  if (wait <= MAX_RETRY_AFTER) throw new Busy('io', message, { cause });
  throw Refusal.of(`${message}, and asks to wait ${Math.round(wait / 1000)} seconds`, cause);
}

/** @param {Response} response */
export function discard(response) {
  response.body?.cancel().catch(() => {});
}

/** @type {(response: Response) => ReadableStream<Uint8Array>} */
export const bodyOf = (response) => response.body ?? new Blob().stream();

/** NaN if there is none. @param {Response} response */
export const contentLength = (response) => Number(response.headers.get('content-length') ?? NaN);

/** @param {Response} response */
export const isEncoded = (response) =>
  !/^(identity)?$/i.test(response.headers.get('content-encoding') ?? '');

/** @param {Response} response */
export const mayBeEncoded = (response) => response.type === 'cors' || isEncoded(response);

/** @param {Response} response */
export const isMultipart = (response) =>
  /^multipart\/(x-)?byteranges/i.test(response.headers.get('content-type') ?? '');

/**
 * Whatever the reply does not state, or states wrongly, is NaN.
 * @param {Response} response
 */
export function contentRange(response) {
  const header = response.headers.get('content-range') ?? '';
  const [, first, last, size] = /^bytes (?:(\d+)-(\d+)|\*)\/(?:(\d+)|\*)$/i.exec(header) ?? [];
  return { start: Number(first), end: Number(last) + 1, size: Number(size) };
}

/**
 * The headers that identify the file's version, and whether ranges that share them may be joined
 * (RFC 9110, sections 8.8 and 15.3.7.3).
 * @param {Response} response
 * @returns {{ validators: [name: string, value: string][], isStrong: boolean }}
 */
export function getVersion({ headers }) {
  const [etag, lastModified] = [headers.get('etag'), headers.get('last-modified')];
  /** @type {[string, string][]} */
  const validators = etag ? [['ETag', etag]] : [];
  // A strong ETag identifies the bytes, whatever date each mirror gives them.
  if (etag && !etag.startsWith('W/')) return { validators, isStrong: true };
  // A date counts seconds, so a file that is as new as the response can change again under it.
  if (!lastModified || Date.parse(lastModified) >= Date.parse(headers.get('date') ?? ''))
    return { validators, isStrong: false };
  return { validators: [...validators, ['Last-Modified', lastModified]], isStrong: true };
}
