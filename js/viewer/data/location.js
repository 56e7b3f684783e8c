// What the viewer learns of a source before it opens it: its name, and how to tell that it changed.
/** @import { Source, SourceOptions, TaskOptions } from '../../index.js' */
import { downloadOnce } from './blob.js';

/** Each look at a set's version takes a request for every file, so a larger one is not watched. */
const MAX_WATCHED = 16;

/** @param {unknown} input */
const isLocation = (input) => typeof input === 'string' || input instanceof URL;

/** Tells an item of a set from a value or a row. @param {any} item */
const isFile = (item) =>
  item instanceof URL ||
  item instanceof Response ||
  (typeof item?.name === 'string' &&
    ['slice', 'getFile', 'getFileHandle'].some((key) => typeof item[key] === 'function')) ||
  (typeof item?.prefix === 'string' && 'source' in item);

/** Whether it lists files. A list of strings is an array of strings. @param {any} input */
export const isSet = (input) =>
  (Array.isArray(input) || typeof input?.item === 'function') && isFile(input[0]);

/** @type {(input: any) => string} */
export function labelOf(input) {
  if (isSet(input)) return input.length > 1 ? `${input.length} files` : labelOf(input[0]);
  if (typeof input?.name === 'string') return input.name;
  const location = input instanceof Response ? input.url : input;
  if (!isLocation(location) || /^(data|blob):/i.test(`${location}`)) return '';
  const name = `${location}`.replace(/[/\\]*([?#].*)?$/s, '').replace(/.*[/\\]/s, '');
  return new URLSearchParams(`n=${name.replace(/[+&]/g, encodeURIComponent)}`).get('n') ?? '';
}

/** Asks for one byte. @type {(url: string | URL, read: SourceOptions, signal?: AbortSignal) => Promise<Response | undefined>} */
function probe(url, { fetch = globalThis.fetch, requestInit }, signal) {
  const headers = new Headers(requestInit?.headers);
  headers.set('Range', 'bytes=0-0');
  // If this fails, so will a read, which explains why.
  return fetch(`${url}`, { signal, cache: 'no-cache', ...requestInit, headers }).catch(
    () => undefined,
  );
}

/** Undefined unless each is an answer to a range. @param {(Response | undefined)[]} responses */
function versionOf(responses) {
  const versions = responses.map((response) => {
    response?.body?.cancel().catch(() => {});
    if (response?.status !== 206) return undefined;
    const { headers } = response;
    const validator = headers.get('etag')?.replace(/^W\//, '') ?? headers.get('last-modified');
    return `${validator} ${headers.get('content-range')}`;
  });
  return versions.includes(undefined) ? undefined : `${versions}`;
}

/**
 * A source that can be read again and again, at any position. `version` gives a text that changes
 * when the file does, and `opened` is that text now.
 * @param {any} input
 * @param {SourceOptions} read
 * @param {TaskOptions} task
 * @returns {Promise<{ source: Source, opened?: string, version?(signal?: AbortSignal): Promise<string | undefined> }>}
 */
export async function locate(input, read, task) {
  const name = labelOf(input);
  /** @param {Parameters<typeof downloadOnce>[0]} stream */
  async function download(stream) {
    const { fetch, requestInit } = read;
    const blob = await downloadOnce(stream, { ...task, fetch, requestInit });
    return { source: name ? new File([blob], name) : blob };
  }
  if (typeof input?.url === 'function') input = await input.url();
  const isStream = typeof input?.getReader === 'function' || input?.[Symbol.asyncIterator];
  // A folder's handle can be iterated too.
  if ((isStream && input.kind !== 'directory') || (input instanceof Response && input.ok))
    return download(input);
  if (input?.kind === 'file') {
    const version = async () => `${(await input.getFile().catch(() => ({}))).lastModified}`;
    return { source: input, opened: await version(), version };
  }
  if (!globalThis.document) return { source: input };
  const urls = [input].flat();
  if (urls.length > MAX_WATCHED || !urls.every(isLocation)) return { source: input };

  /** @param {AbortSignal} [signal] */
  const probeAll = (signal) => Promise.all(urls.map((url) => probe(url, read, signal)));
  const responses = await probeAll(task.signal);
  // A server without ranges would send the whole file for each read. An index needs its URL.
  if (isLocation(input) && responses[0]?.status === 200 && !name.endsWith('.json'))
    return download(responses[0]);
  const opened = versionOf(responses);
  if (!opened) return { source: input };
  return { source: input, opened, version: async (signal) => versionOf(await probeAll(signal)) };
}
