// Sends the requests for one URL. A query or a credential goes only to the origin that it was given for.
/** @import { JobOptions } from '../../base/job.js' */
import { NpyError } from '../../base/errors.js';
import { io } from '../failures.js';
import { discard } from './http-reply.js';

/** What fetch itself leaves out when a redirect leads to another origin. */
const CREDENTIALS = ['authorization', 'cookie', 'proxy-authorization'];
/** How servers say that a URL leads nowhere, or that its signature is wrong or has run out. */
const NOT_HERE = [400, 401, 403, 404, 410];

/** Null if `url` is invalid, or is relative on a host that has no base URL. @param {string} url */
const parseUrl = (url) => URL.parse(url, globalThis.document?.baseURI ?? globalThis.location?.href);

/**
 * Rejects what fetch would report as a network failure, with the complete URL in its error.
 * @param {string} url
 */
export function checkUrl(url) {
  const parsed = parseUrl(url);
  if (!parsed && /^https?:/i.test(url)) throw new NpyError('argument', 'the URL is invalid');
  if (parsed?.username || parsed?.password) {
    throw new NpyError('argument', 'a URL with a user name or a password is not supported', {
      hint: 'send an Authorization header with `requestInit`',
    });
  }
}

export class HttpAddress {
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
    return (this.#target ?? this.#url).includes('?');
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
      // The host's error quotes the value, which may be a credential.
      throw new NpyError('argument', 'requestInit has an invalid header');
    }
    if (this.#isForeign(url)) for (const name of CREDENTIALS) headers.delete(name);
    new Headers(init.headers).forEach((value, name) => headers.set(name, value));
    if (range) headers.set('Range', `bytes=${range}`);
    const send = () => fetch(url, { ...requestInit, ...init, headers });
    return io(send, init.signal ?? undefined).catch((error) => {
      // Hosts quote the URL, whose query must stay out of messages.
      const query = /[?#].+/s.exec(url)?.[0] ?? '';
      const message = error.message.replaceAll(query, '').replace(/\w+:\/\/\S+/g, 'the URL');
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
    // A caller's own `fetch` may add a credential to whatever it is given.
    if (target && !(this.options.fetch && this.#isForeign(target))) {
      // Across origins, a refusal without CORS headers looks like a network failure.
      const response = await this.#fetch(target, range, init).catch(() => {});
      if (response && !NOT_HERE.includes(response.status)) return response;
      if (response) discard(response);
    }
    const response = await this.#fetch(this.#url, range, init);
    if (response.ok && !init.method) this.#target = response.redirected ? response.url : undefined;
    return response;
  }

  /**
   * Bypasses a browser's cache, and the last redirect, whose target may be an immutable blob.
   * @type {(range: string | undefined, signal?: AbortSignal) => Promise<Response>}
   */
  requestLatest(range, signal) {
    return this.#fetch(this.#url, range, {
      signal,
      ...(globalThis.location && { cache: 'no-cache' }),
    });
  }

  /**
   * The file at a relative path from the URL that was given, with the same query. A redirect's
   * target is never the base: its directory may be a blob store, or belong to another model.
   * @param {string} name
   */
  getSibling(name) {
    const base = parseUrl(this.#url);
    const path = name.split('/').map(encodeURIComponent).join('/');
    const url = base && URL.parse(path + base.search, base);
    if (url) return new HttpAddress(url.href, this.options);
    throw new NpyError('argument', 'the URL has no directory to find other files in');
  }
}
