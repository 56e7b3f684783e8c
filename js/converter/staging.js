// Results that go to the browser's downloads. Each is finished first, in the page's private storage
// on disk or else in memory, so a failed conversion downloads nothing.
/** @import { Target } from '../index.js' */

const FOLDER = 'npy-wasm-converter';

/** Nothing tells when a download has ended, so a copy is kept for as long as a slow disk could need. */
const lifetimeOf = (/** @type {number} */ bytes) => 10_000 + bytes / 10_000;

/** Deletes what closed pages left. A page holds a lock on each of its copies. */
async function openFolder() {
  const root = await navigator.storage.getDirectory();
  const folder = await root.getDirectoryHandle(FOLDER, { create: true });
  for await (const name of /** @type {any} */ (folder).keys()) {
    const remove = () => folder.removeEntry(name).catch(() => {});
    await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && remove());
  }
  return folder;
}

const canWriteFiles = 'createWritable' in (globalThis.FileSystemFileHandle?.prototype ?? {});
/** Undefined in a private window, and where the page is not served securely. */
const opening = canWriteFiles ? openFolder().catch(() => undefined) : undefined;

/** @typedef {{ target: Target, content(): Promise<Blob> | Blob, free(): Promise<void> }} Copy */

/** @returns {Copy} */
function copyInMemory() {
  /** @type {Blob[]} */
  let parts = [];
  return {
    target: new WritableStream({
      write: (bytes) => void parts.push(new Blob([/** @type {BlobPart} */ (bytes)])),
    }),
    content: () => new Blob(parts),
    free: async () => void (parts = []),
  };
}

/** @returns {Promise<Copy>} */
async function newCopy() {
  const folder = await opening;
  if (!folder) return copyInMemory();
  const name = crypto.randomUUID();
  /** @type {(value?: unknown) => void} */
  const unlock = await new Promise((locked) =>
    navigator.locks.request(name, () => new Promise(locked)),
  );
  const handle = await folder.getFileHandle(name, { create: true });
  return {
    target: handle,
    content: () => handle.getFile(),
    free: () => folder.removeEntry(name).then(unlock, unlock),
  };
}

/** Frees a copy that has been handed to the downloads. @type {Set<() => Promise<void>>} */
const downloaded = new Set();

/** @type {(name: string, copy: Copy) => Promise<void>} */
async function download(name, copy) {
  // With no type, a browser may add an extension of its own guessing.
  const content = new Blob([await copy.content()], { type: 'application/octet-stream' });
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  function free() {
    downloaded.delete(free);
    URL.revokeObjectURL(href);
    return copy.free();
  }
  downloaded.add(free);
  setTimeout(free, lifetimeOf(content.size));
}

/** @param {any} error */
const isOutOfRoom = (error) => (error.cause ?? error).name === 'QuotaExceededError';

/**
 * Downloads the files that `write` makes, once it has made them all.
 * @template T
 * @param {(targetFor: (name: string) => Promise<Target>) => Promise<T>} write
 * @returns {Promise<T>}
 */
export async function downloadWritten(write) {
  /** @type {Map<string, Copy>} */
  const copies = new Map();
  try {
    const result = await write(async (name) => {
      const copy = await newCopy();
      copies.set(name, copy);
      return copy.target;
    });
    for (const [name, copy] of copies) {
      // Chromium drops all but ten of the downloads that start within a second.
      if (downloaded.size) await new Promise((resolve) => setTimeout(resolve, 150));
      await download(name, copy);
    }
    return result;
  } catch (error) {
    await Promise.all(Array.from(copies.values(), (copy) => copy.free()));
    if (!isOutOfRoom(error)) throw error;
    if (!downloaded.size) {
      const advice = 'free some disk space, save fewer arrays, or use the npy command';
      throw new Error(`the browser has no room to prepare this download; ${advice}`, {
        cause: error,
      });
    }
    await Promise.all(Array.from(downloaded, (free) => free()));
    return downloadWritten(write);
  }
}
