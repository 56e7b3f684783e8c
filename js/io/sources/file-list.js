// Recognises the sources that consist of several files, and copies the mutable ones.
import { toBytes } from '../../base/bytes.js';

/** A list, a FileList or a directory handle. @param {any} input */
export const isSet = (input) =>
  Array.isArray(input) || typeof input?.item === 'function' || input?.kind === 'directory';

/**
 * Copies a list, with its `{ source, prefix }` items, or a URL, so that the caller may modify it
 * once the call has returned. Resizable bytes keep their present length.
 * @template T
 * @param {T} source
 * @returns {T}
 */
export function copySource(source) {
  const input = /** @type {any} */ (source);
  // In a list, a `name` property gives a URL its relative path.
  if (source instanceof URL)
    return /** @type {T} */ (Object.assign(new URL(source), { name: input.name }));
  if ((ArrayBuffer.isView(input) ? input.buffer : input)?.resizable && input.byteLength)
    return /** @type {T} */ (toBytes(input)?.subarray(0, input.byteLength));
  if (!isSet(input) || input.kind === 'directory') return source;
  /** @param {any} item */
  const copyItem = (item) =>
    item?.source === undefined
      ? copySource(item)
      : { source: copySource(item.source), prefix: item.prefix };
  return /** @type {T} */ (Array.from(input, copyItem));
}
