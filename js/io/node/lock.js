// The lock of a path, across processes and threads. It is a hidden lock file beside the path.
/** @import { Lock } from './lock-file.js' */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { NpyError } from '../../base/errors.js';
import { io, pause } from '../failures.js';
import { createLockFile, tryLockFile } from './lock-file.js';
import { statEntry, statOf } from './paths.js';

/** Timeout of a wait for another writer. It restarts when the locked file's mtime changes. */
const LOCK_TIMEOUT_MS = 60_000;
const MAX_POLL_INTERVAL_MS = 20;
/** SQLite's limit of 512 bytes and a file name's of 255, each less SQLite's "-journal" suffix. */
const [MAX_PATH_BYTES, MAX_NAME_BYTES] = [504, 247];

/** @param {string} name */
const hashName = (name) =>
  process.getBuiltinModule('node:crypto').hash('sha256', name).slice(0, 32);

/**
 * @param {string} file a real path
 * @param {'lock' | 'wait'} kind
 */
function getLockPath(file, kind) {
  const [directory, name] = [path.dirname(file), path.basename(file)];
  let lockName = `.${name}.npy-${kind}`;
  if (Buffer.byteLength(lockName) > MAX_NAME_BYTES) lockName = `.${hashName(name)}.npy-${kind}`;
  const lockPath = path.join(directory, lockName);
  if (Buffer.byteLength(lockPath) <= MAX_PATH_BYTES) return lockPath;
  // TMPDIR differs among processes.
  const sharedDirectory = process.platform === 'win32' ? os.tmpdir() : '/tmp';
  return path.join(sharedDirectory, `.${hashName(file)}.npy-${kind}`);
}

/** @param {string} lockPath */
function tryWriteLock(lockPath) {
  createLockFile(lockPath);
  return tryLockFile(lockPath, 'writeAfterReads');
}

/**
 * @param {string} file a real path, which need not exist
 * @returns {Promise<Lock | undefined>} undefined if another process, thread or call has the lock
 */
export const tryLock = (file) => io(() => tryWriteLock(getLockPath(file, 'lock')));

/** False only if nobody has the lock or is taking it. @param {string} file a real path */
export const hasLockFile = (file) => io(() => !!statEntry(getLockPath(file, 'lock')));

/** @param {string} file */
function isHeldOnlyByReaders(file) {
  const lock = tryLockFile(getLockPath(file, 'lock'), 'write');
  lock?.release();
  return !!lock;
}

/**
 * Polls, since a blocking wait would stall the event loop.
 * @type {(lockPath: string, file: string, signal?: AbortSignal) => Promise<Lock>}
 */
async function waitForLockFile(lockPath, file, signal) {
  let [lastMtime, deadline] = [-1n, 0];
  for (let attempt = 1; ; attempt++) {
    const lock = tryWriteLock(lockPath);
    if (lock) return lock;
    const mtime = (await statOf(file))?.mtimeNs ?? 0n;
    if (mtime !== lastMtime || isHeldOnlyByReaders(file))
      [lastMtime, deadline] = [mtime, Date.now() + LOCK_TIMEOUT_MS];
    if (Date.now() > deadline) {
      throw new NpyError(
        'io',
        `timed out waiting for the lock ${lockPath}: the file has not changed for ${LOCK_TIMEOUT_MS / 1000} s`,
        { hint: 'if no process is writing the file, delete the lock file' },
      );
    }
    await pause(Math.random() * Math.min(attempt, MAX_POLL_INTERVAL_MS), signal);
  }
}

/**
 * The next waiter holds a second lock, so a caller that locks in a loop cannot starve it.
 * @type {(file: string, signal?: AbortSignal) => Promise<Lock>}
 */
async function acquireLock(file, signal) {
  signal?.throwIfAborted();
  const [lockPath, waitPath] = [getLockPath(file, 'lock'), getLockPath(file, 'wait')];
  const lock = !statEntry(waitPath) && tryWriteLock(lockPath);
  if (lock) return lock;
  const waitLock = await waitForLockFile(waitPath, file, signal);
  return waitForLockFile(lockPath, file, signal).finally(waitLock.release);
}

/**
 * Runs `action` while holding the lock of `file`. The lock is not reentrant.
 * @template T
 * @param {string} file a real path, which need not exist
 * @param {AbortSignal | undefined} signal aborts the wait
 * @param {() => Promise<T>} action
 * @returns {Promise<T>}
 */
export async function withLock(file, signal, action) {
  const lock = await io(() => acquireLock(file, signal));
  try {
    return await action();
  } finally {
    lock.release();
  }
}

/**
 * Makes later writers wait. The one that has the lock now goes on. A process that may not create
 * the lock file has to poll until a writer does.
 * @param {string} file a real path
 * @param {number} timeoutMs
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<Lock | undefined>} undefined after the timeout
 */
export async function blockNewWriters(file, timeoutMs, signal) {
  const lockPath = getLockPath(file, 'lock');
  const deadline = performance.now() + timeoutMs;
  do {
    await io(() => createLockFile(lockPath)).catch(() => {});
    const lock = await io(() => tryLockFile(lockPath, 'read')).catch(() => undefined);
    if (lock) return lock;
    await pause(1, signal);
  } while (performance.now() < deadline);
  return undefined;
}

/**
 * False if no holder of the lock can have made the last change to `file`. Such a holder's lock file
 * either exists, or was deleted from its directory afterwards.
 * @param {string} file a real path
 */
export function mayHaveChangedUnderLock(file) {
  const lockPath = getLockPath(file, 'lock');
  const { ctimeNs } = fs.statSync(file, { bigint: true });
  if (statEntry(lockPath)) return true;
  return fs.statSync(path.dirname(lockPath), { bigint: true }).mtimeNs >= ctimeNs;
}
