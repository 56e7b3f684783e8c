// Writes through a FileSystemFileHandle. The browser writes to a swap file, and moves it into place
// on close, so every change is atomic.
/** @import { EditableFile, TargetSink } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { Queue } from '../../base/queue.js';
import { io, takeTurn } from '../failures.js';
import { openSource } from '../sources/source.js';

/** Where Web Locks are missing, the calls in this page still take turns. */
const turns = new Queue();

/**
 * @template T
 * @param {FileSystemFileHandle} handle
 * @param {AbortSignal | undefined} signal
 * @param {() => Promise<T>} action
 * @returns {Promise<T>}
 */
export async function lockHandle(handle, signal, action) {
  const locks = globalThis.navigator?.locks;
  return locks
    ? locks.request(`npy-wasm append ${handle.name}`, { signal }, action)
    : takeTurn(turns, action, signal);
}

/** The handles that are being replaced by a call that holds their lock. */
const rewrites = new Set();

/**
 * @template T
 * @param {FileSystemFileHandle} handle
 * @param {() => Promise<T>} call
 */
export function rewriting(handle, call) {
  rewrites.add(handle);
  return call().finally(() => rewrites.delete(handle));
}

/** @type {(handle: FileSystemFileHandle, keepExistingData: boolean, signal?: AbortSignal) => Promise<FileSystemWritableFileStream>} */
async function openSwapFile(handle, keepExistingData, signal) {
  const opening = io(() => handle.createWritable({ keepExistingData }));
  try {
    return await io(() => opening, signal);
  } catch (error) {
    opening.then((writable) => writable.abort()).catch(() => {});
    throw error;
  }
}

/** @type {(writable: FileSystemWritableFileStream, signal?: AbortSignal) => TargetSink} */
function swapFileSink(writable, signal) {
  return {
    seekable: true,
    retains: false,
    // Each write is several trips to another process.
    pageSize: 8 << 20,
    write(bytes, position) {
      // The stream does not take shared memory, and WebKit writes all of a view's buffer.
      const isWhole =
        bytes.buffer instanceof ArrayBuffer && bytes.length === bytes.buffer.byteLength;
      const data = /** @type {Uint8Array<ArrayBuffer>} */ (isWhole ? bytes : bytes.slice());
      return io(() => writable.write({ type: 'write', position, data }), signal);
    },
    commit: () => io(() => writable.close()),
    abort: (reason) => writable.abort(reason).catch(() => {}),
  };
}

/**
 * @param {FileSystemFileHandle} handle
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<TargetSink>}
 */
export async function handleSink(handle, signal) {
  const sink = swapFileSink(await openSwapFile(handle, false, signal), signal);
  const commit = () =>
    rewrites.has(handle) ? sink.commit() : lockHandle(handle, signal, sink.commit);
  return { ...sink, commit };
}

/**
 * @param {FileSystemFileHandle} handle
 * @param {Job} job
 * @param {(file: EditableFile | undefined) => Promise<void>} edit
 */
export async function editHandle(handle, job, edit) {
  const { signal } = job.options;
  const source = await openSource(handle, job);
  if (!source.size) return rewriting(handle, () => edit(undefined));
  const writable = await openSwapFile(handle, true, signal);
  const sink = swapFileSink(writable, signal);
  let isSuperseded = false;
  try {
    await edit({
      ...sink,
      source,
      truncate: (size) => io(() => writable.truncate(size)),
      supersede: (replace) => ((isSuperseded = true), rewriting(handle, replace)),
      sync: async () => {},
    });
    await (isSuperseded ? sink.abort(undefined) : sink.commit());
  } catch (error) {
    await sink.abort(error);
    throw error;
  }
}
