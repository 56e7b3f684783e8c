// Saved arrays and streams as Blobs, since a browser can keep a large one on disk.
/** @import { ArrayInput, BlobOptions, WriteOptions } from '../../index.js' */
import { NpyError, loadBlob, save } from '../../index.js';

/**
 * An array as a file. Unlike `encode` and `encodeText`, `save` loads a writer only when it needs it.
 * @type {(array: ArrayInput, options: WriteOptions) => Promise<Blob>}
 */
export async function saveBlob(array, options) {
  const { readable, writable } = new TransformStream();
  const blob = new Response(readable).blob();
  // A failure of `save` aborts the stream, and is the one to report.
  blob.catch(() => {});
  await save(writable, array, options);
  return blob;
}

/** @type {WeakMap<object, Promise<Blob>>} */
const downloads = new WeakMap();

/**
 * Downloads a stream once, however often a viewer of it is put back in the page.
 * @param {Response | ReadableStream | AsyncIterable<Uint8Array>} input
 * @param {BlobOptions} options
 */
export function downloadOnce(input, options) {
  const earlier = downloads.get(input)?.catch((cause) => {
    const message = 'This stream stopped before its end, and cannot be read again.';
    throw new NpyError('io', message, { cause });
  });
  const blob = earlier ?? loadBlob(input, options);
  if (!earlier) downloads.set(input, blob);
  return blob;
}
