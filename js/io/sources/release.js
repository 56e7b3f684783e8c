// Ownership of the streams that a call is given to read.
import { closeAll } from '../../base/closing.js';
import { guardStreams } from '../failures.js';

/**
 * The items of nested lists, with each `{ source, prefix }` replaced by its source.
 * @type {(source: any) => unknown[]}
 */
export const flattenSources = (source) =>
  Array.isArray(source)
    ? source.flatMap(flattenSources)
    : source?.constructor === Object && source.source
      ? flattenSources(source.source)
      : [source];

/**
 * Does nothing for a source that is not a stream, and rejects for a web stream that has a reader.
 * @param {any} source
 */
async function cancelStream(source) {
  const stream = (await source)?.body ?? (await source);
  if (stream?.getReader) await stream.cancel();
  else if (stream?.[Symbol.asyncIterator]) await (stream.destroy ?? stream.return)?.call(stream);
}

/**
 * Runs `call` at once. If it fails, every stream among `sources` is cancelled, read or not.
 * @template T
 * @param {unknown[]} sources
 * @param {() => Promise<T>} call
 */
export async function withSources(sources, call) {
  const inputs = sources.flatMap(flattenSources);
  for (const input of inputs) guardStreams(input);
  try {
    return await call();
  } catch (error) {
    // Not awaited: a stalled or teed stream may never confirm.
    closeAll(inputs.map((input) => ({ close: () => cancelStream(input) })));
    throw error;
  }
}
