// Tells what kind of thing a call was given to read, and opens it.
/** @import { Sliceable } from '../../index.js' */
/** @import { ByteSource } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { toBytes } from '../../base/bytes.js';
import { NpyError, describe } from '../../base/errors.js';
import { host } from '../../base/host.js';
import { isSize } from '../../base/shape.js';
import { MemoryCursor } from '../cursor.js';
import { guardStreams, io } from '../failures.js';

/**
 * For messages. A URL loses its password and query, which often hold secrets.
 * @param {string | URL} location
 */
export function labelOf(location) {
  const text = String(location);
  if (isPath(location)) return text;
  if (text.startsWith('data:')) return 'data:';
  // An unescaped "/", "?" or "#" in a password makes the URL invalid.
  const userInfo = URL.canParse(text, 'http://base') ? /\/\/[^/?#]*@/ : /\/\/.*@/s;
  return text.replace(userInfo, '//').replace(/[?#].*/s, '');
}

/**
 * @param {string | URL} location
 */
export function isPath(location) {
  return (
    !!host.files &&
    (typeof location === 'string'
      ? !/^(https?|data|blob):/i.test(location)
      : location.protocol === 'file:')
  );
}

/**
 * Goes by what the input can do, so objects from other realms and libraries work too.
 * @param {any} input
 * @param {Job} job gets its label
 * @returns {Promise<ByteSource>}
 */
export async function openSource(input, job) {
  guardStreams(input);
  if (typeof input?.then === 'function') input = await io(() => input, job.options.signal);
  const region = toBytes(input);
  if (region) return new MemoryCursor(region);
  if (typeof input === 'string' || input instanceof URL) {
    job.label = labelOf(input);
    if (job.options.requestInit?.signal)
      throw new NpyError('argument', 'pass signal as an option of its own, not in requestInit');
    return host.files && isPath(input)
      ? (await host.files()).openSource(input, job.options.signal)
      : (await import('./http.js')).openUrl(String(input), job);
  }
  if (typeof input?.getFile === 'function')
    input = await io(() => input.getFile(), job.options.signal);
  if (typeof input?.name === 'string') job.label = input.name;

  if (typeof input?.status === 'number' && 'body' in input) {
    if (input.url) job.label = labelOf(input.url);
    return (await import('./http.js')).openResponse(input, job);
  }
  if (input instanceof Blob) return (await import('./sliced.js')).blobSource(input);
  if (isSize(input?.size) && typeof input.arrayBuffer === 'function') {
    /** @type {Sliceable['slice']} */
    const slice = (start, end) => input.slice(start, end).arrayBuffer();
    return (await import('./sliced.js')).sliceableSource({ byteLength: input.size, slice });
  }
  if (isSize(input?.byteLength) && typeof input.slice === 'function')
    return (await import('./sliced.js')).sliceableSource(input);
  if (typeof input?.getReader === 'function' || input?.[Symbol.asyncIterator]) {
    if (input.locked) throw new NpyError('argument', 'the stream is being read already');
    return (await import('./stream.js')).streamSource(input);
  }
  throw new NpyError(
    'argument',
    `expected bytes, a path, a URL, a Blob, a Response or a stream, not ${describe(input)}`,
  );
}
