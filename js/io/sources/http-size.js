// Gets a file's size from the server, to open it by ranges or to confirm that a body is complete.
// fetch reports no error for truncated gzip or brotli, nor in Node for an HTTP/2 stream that is
// reset and has no Content-Length.
/** @import { HttpAddress } from './http-address.js' */
import { NpyError } from '../../base/errors.js';
import { io } from '../failures.js';
import {
  RANGE_REJECTIONS,
  Refusal,
  bodyOf,
  checkStatus,
  contentLength,
  contentRange,
  discard,
  isEncoded,
  mayBeEncoded,
} from './http-reply.js';
import { isConnectionError, withRetries } from './http-retry.js';

/**
 * Requests the complete file in the identity encoding. Browsers forbid Accept-Encoding, but fetch
 * sets it for a range.
 * @type {(address: HttpAddress, init: RequestInit) => Promise<Response>}
 */
async function requestIdentity(address, init) {
  const response = await address.request('0-', init);
  if (!RANGE_REJECTIONS.includes(response.status)) return response;
  discard(response);
  return address.request(undefined, { ...init, headers: { 'Accept-Encoding': 'identity' } });
}

/** NaN if there is none. @param {Response} response */
const getStatedSize = (response) =>
  isEncoded(response) ? NaN : contentRange(response).size || contentLength(response) || NaN;

/**
 * Sends HEAD, and if that does not tell, a GET.
 * @param {HttpAddress} address
 * @param {object} options
 * @param {(response: Response) => boolean} options.isSameFile
 * @param {(response: Response) => Promise<number>} [options.measure] for a GET that states no size.
 *   Otherwise the GET is cancelled after its headers
 * @param {AbortSignal} [options.signal]
 * @returns {Promise<number>} NaN if the server offers no way to tell
 */
export async function requestSize(address, { isSameFile, measure, signal }) {
  if (!address.mayBeSigned) {
    const head = await requestIdentity(address, { method: 'HEAD', signal }).catch(() => {});
    if (head) discard(head);
    if (head?.ok && isSameFile(head) && getStatedSize(head)) return getStatedSize(head);
  }
  const response = checkStatus(await requestIdentity(address, { signal }));
  const size = isSameFile(response) ? getStatedSize(response) : undefined;
  if (Number.isNaN(size) && measure) return measure(response);
  discard(response);
  if (!size || response.status !== 206 || contentRange(response).size) return size ?? NaN;
  // A 206 may be shorter than its request. A range that straddles the end gives one byte.
  const lastByte = checkStatus(await address.request(`${size - 1}-${size}`, { signal }));
  discard(lastByte);
  return lastByte.status === 206 && contentLength(lastByte) === 1 ? size : NaN;
}

/** @param {Response} response */
async function countBytes(response) {
  const reader = bodyOf(response).getReader();
  let byteCount = 0;
  for (let chunk; (chunk = (await reader.read()).value);) byteCount += chunk.length;
  return byteCount;
}

/**
 * The size of a complete body after decoding, or NaN if the server offers no way to tell.
 * @type {(response: Response, byteCount: number, address: HttpAddress, signal: AbortSignal) => Promise<number>}
 */
async function requestExpectedSize(response, byteCount, address, signal) {
  const { headers } = response;
  const isFramed = headers.has('content-length') || headers.has('transfer-encoding');
  /** A request without the caller's credentials may get a login page. @param {Response} other */
  const isSameFile = (other) => other.headers.get('content-type') === headers.get('content-type');
  /** @param {Response} other */
  async function measure(other) {
    // The same encoded bytes would only decode the same way again.
    if (isEncoded(other) && contentLength(other) === contentLength(response))
      return (discard(other), NaN);
    return Math.max(byteCount, await io(() => countBytes(other), signal));
  }
  try {
    const attempt = () => requestSize(address, { isSameFile, measure, signal });
    const size = await withRetries(attempt, signal);
    // Both then count encoded bytes, under a hidden Content-Encoding.
    return size === contentLength(response) && !isEncoded(response) ? NaN : size;
  } catch (error) {
    // A server's failure is the likely cause of a short body. Across origins, a rejection without
    // CORS headers also looks like a connection error.
    const isDown = isConnectionError(error) && !isFramed && response.type !== 'cors';
    const { reason, cause } = /** @type {NpyError} */ (error);
    if (!isDown && !('retryAfter' in Object(cause))) return NaN;
    throw Refusal.of(
      `cannot confirm that ${byteCount} bytes are the complete file: ${reason}`,
      cause,
    );
  }
}

/**
 * The body of a 200 response, which ends in an `io` error if it is not as long as the file.
 * @param {Response} response
 * @param {HttpAddress} [address] where to ask for the size, if the response does not state it
 * @returns {ReadableStream<Uint8Array>}
 */
export function getVerifiedBody(response, address) {
  const reader = bodyOf(response).getReader();
  const cancellation = new AbortController();
  let byteCount = 0;

  async function getExpectedSize() {
    const length = contentLength(response);
    if (!isEncoded(response)) {
      if (byteCount === length || (byteCount < length && !mayBeEncoded(response))) return length;
      if (response.headers.has('transfer-encoding') && !mayBeEncoded(response)) return byteCount;
    }
    const { method = 'GET' } = address?.options.requestInit ?? {};
    if (!address || method.toUpperCase() !== 'GET') return NaN;
    return requestExpectedSize(response, byteCount, address, cancellation.signal);
  }

  /** @param {ReadableStreamDefaultController<Uint8Array>} controller */
  async function pull(controller) {
    const { done, value } = await reader.read();
    byteCount += value?.length ?? 0;
    if (!done) return controller.enqueue(value);
    const size = await getExpectedSize();
    if (!size || size === byteCount) return controller.close();
    const message = `the response ended after ${byteCount} bytes; expected ${size}`;
    // Only a short body can be resumed.
    throw byteCount < size ? new NpyError('io', message) : Refusal.of(message);
  }
  const cancel = () => (cancellation.abort(), reader.cancel());
  // With no read-ahead, a reader that stops before the end causes no request.
  return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
}
