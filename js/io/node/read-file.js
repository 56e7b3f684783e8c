// Opens a path to read, and finds the files beside it.
/** @import { BigIntStats } from 'node:fs' */
/** @import { ByteSource } from '../../internal.js' */
import fs from 'node:fs/promises';
import path from 'node:path';
import { NpyError, quote } from '../../base/errors.js';
import { io } from '../failures.js';
import { localFile } from './local-file.js';
import { followLinks, statOf, toPath } from './paths.js';
import { fileChanged, statNow } from './version.js';

/** @type {(file: string, signal?: AbortSignal) => Promise<fs.FileHandle>} */
async function openToRead(file, signal) {
  signal?.throwIfAborted();
  const opening = fs.open(file);
  if (!signal) return opening;
  try {
    return await io(() => opening, signal);
  } catch (error) {
    opening.then((handle) => handle.close()).catch(() => {});
    if (signal.aborted) void (await import('./pipes.js')).endWaitForWriter(file, opening);
    throw error;
  }
}

/** The store that Hugging Face's cache shares between repositories, with a directory for each hash prefix. */
const SHARED_BLOB = /[/\\]blobs[/\\][\da-f]+[/\\][\da-f]{64}$/;

/**
 * The real path of `file`, which must be in the directory of `model` or of one of its link targets.
 * Hugging Face's cache has the names in a directory of links, and the bytes in another.
 * @type {(file: string, model: string) => Promise<string>}
 */
async function resolveConfined(file, model) {
  const [target, steps] = await Promise.all([fs.realpath(file), followLinks(model)]);
  const isInside = steps.some((step) => target.startsWith(path.join(path.dirname(step), path.sep)));
  if (isInside || (steps.length > 1 && SHARED_BLOB.test(target))) return target;
  throw new NpyError('format', `${quote(file)} is a link that leads out of the model's folder`);
}

/** A writer can restore mtime, but not ctime. @param {BigIntStats} stats */
const getVersion = ({ dev, ino, ctimeNs, size, mtimeNs }) =>
  `${dev} ${ino} ${ctimeNs} ${size} ${mtimeNs}`;

/**
 * The operations that need only a path. They outlive the source, and do not retain it.
 * @type {(file: string, version: string) => Pick<ByteSource, 'reopen' | 'checkUnchanged' | 'sibling'>}
 */
const createPathOperations = (file, version) => ({
  reopen: ({ options }) => openSource(file, options.signal, version),
  checkUnchanged: () =>
    io(async () => {
      const stats = await statOf(file);
      if (!stats || getVersion(stats) !== version) throw fileChanged(file);
    }),
  sibling: (name, { options }, isConfined) =>
    io(async () => {
      const sibling = path.dirname(file) + path.sep + name;
      return openSource(
        isConfined ? await resolveConfined(sibling, file) : sibling,
        options.signal,
      );
    }),
});

/**
 * @param {string | URL} location
 * @param {AbortSignal} [signal]
 * @param {string} [expectedVersion]
 * @returns {Promise<ByteSource>}
 */
export function openSource(location, signal, expectedVersion) {
  return io(async () => {
    const named = toPath(location);
    // The working directory may change, and resolving would cancel a ".." against a link.
    const file = path.isAbsolute(named) ? named : process.cwd() + path.sep + named;
    const handle = await openToRead(named, signal);
    try {
      const stats = statNow(handle);
      const version = getVersion(stats);
      if (version !== (expectedVersion ?? version)) throw fileChanged(file);
      if (stats.isFile()) {
        const source = await localFile(handle, file, stats);
        return Object.assign(source, createPathOperations(file, version));
      }
      // A directory fails at its first read.
      const source = await (await import('./pipes.js')).pipeSource(named);
      await handle.close();
      return source;
    } catch (error) {
      await handle.close();
      throw error;
    }
  });
}
