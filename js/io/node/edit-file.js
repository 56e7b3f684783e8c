// Changes a file that exists, while no other call does.
/** @import { EditableFile } from '../../internal.js' */
import fs from 'node:fs/promises';
import { NpyError } from '../../base/errors.js';
import { Queue } from '../../base/queue.js';
import { io, takeTurn } from '../failures.js';
import { lockedFile } from './local-file.js';
import { withLock } from './lock.js';
import { isSameFile, resolveLinks, statOf, toPath, unless, writeAll } from './paths.js';
import { rewriting } from './replace-file.js';
import { SYNC_FLAG, syncData, truncateFile } from './sync.js';
import { statNow } from './version.js';

/** @typedef {(file: EditableFile | undefined) => Promise<void>} Edit */

/** Calls from this thread keep their order. @type {Map<string, { queue: Queue, users: number }>} */
const queues = new Map();

/**
 * @template T
 * @param {string | URL} location
 * @param {AbortSignal | undefined} signal
 * @param {(file: string) => Promise<T>} action
 */
async function lockFile(location, signal, action) {
  const key = String(location);
  const entry = queues.get(key) ?? { queue: new Queue(), users: 0 };
  queues.set(key, entry);
  entry.users++;
  async function run() {
    const file = await io(() => resolveLinks(toPath(location)));
    return withLock(file, signal, () => action(file));
  }
  try {
    return await takeTurn(entry.queue, run, signal);
  } finally {
    if (--entry.users === 0) queues.delete(key);
  }
}

/**
 * @param {string} file
 * @param {Edit} edit
 */
async function editLocked(file, edit) {
  const handle = await io(() =>
    fs.open(file, fs.constants.O_RDWR | SYNC_FLAG).catch(unless('ENOENT')),
  );
  const create = () => rewriting(file, () => edit(undefined));
  if (!handle) return create();
  const stats = await io(() => statNow(handle));
  let isSuperseded = false;
  try {
    if (!stats.isFile()) throw new NpyError('argument', 'only a regular file can be appended to');
    if (stats.nlink > 1) {
      throw new NpyError(
        'unsupported',
        `the file has ${stats.nlink} hard links; expected 1, since its lock covers only one name`,
        { hint: 'append to a copy, or use symbolic links' },
      );
    }
    if (!stats.size) return ((isSuperseded = true), await create());
    await edit({
      seekable: true,
      retains: false,
      source: lockedFile(handle, Number(stats.size)),
      supersede: (replace) => ((isSuperseded = true), rewriting(file, replace)),
      write: (bytes, position) => writeAll(handle, bytes, position),
      truncate: (size) => io(() => truncateFile(handle, size)),
      sync: () => io(() => syncData(handle)),
    });
    if (!isSuperseded && !isSameFile(stats, await io(() => statOf(file))))
      throw new NpyError('io', 'another program moved or replaced the file during the append');
  } finally {
    await handle.close().catch(() => {});
  }
}

/** @type {(location: string | URL, signal: AbortSignal | undefined, edit: Edit) => Promise<void>} */
export const editFile = (location, signal, edit) =>
  lockFile(location, signal, (file) => editLocked(file, edit));

/**
 * Whether `a` is a file, and `b` is the same one or a folder, which may hold it.
 * @type {(a: string | URL, b: string | URL) => Promise<boolean>}
 */
export async function mayBeReadWith(a, b) {
  const stat = (/** @type {string | URL} */ it) => io(() => statOf(toPath(it))).catch(() => {});
  const [first, second] = await Promise.all([stat(a), stat(b)]);
  return (
    !!first && !!second && first.isFile() && (second.isDirectory() || isSameFile(first, second))
  );
}

/**
 * Runs a call that reads a file and replaces it, while no other call changes it.
 * @template T
 * @param {string | URL} location
 * @param {AbortSignal | undefined} signal
 * @param {() => Promise<T>} call
 */
export const rewriteFile = (location, signal, call) =>
  lockFile(location, signal, (file) => rewriting(file, call));
