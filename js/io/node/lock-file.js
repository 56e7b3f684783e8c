// Kernel locks on an empty file, which end when their process or thread does. Node's only stable
// access to them is a SQLite transaction. The last holder deletes the file.
//
// Closing any descriptor of a file drops all of the process's POSIX locks on it. SQLite allows for
// that among its connections, so nothing else may open a lock file.
/** @import { DatabaseSync } from 'node:sqlite' */
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { NpyError } from '../../base/errors.js';
import { isSameFile, statEntry, uniqueName } from './paths.js';

/** @typedef {{ release(): void }} Lock `release` never throws, and may be called again */

/** A read-only connection gets a shared lock from any BEGIN, so this makes it fail. */
const TEST_WRITE = 'PRAGMA application_id = 1';

const LOCK_STATEMENTS = {
  /** Compatible with other readers and with a writer. Needs no write permission. */
  read: 'BEGIN',
  /** Excludes other writers. */
  write: `BEGIN IMMEDIATE; ${TEST_WRITE}`,
  /** As `write`, but not granted while there is a reader. */
  writeAfterReads: `BEGIN EXCLUSIVE; ROLLBACK; BEGIN IMMEDIATE; ${TEST_WRITE}`,
  /** Excludes all others. Its commit needs no sync. */
  exclusive: `PRAGMA synchronous = OFF; BEGIN EXCLUSIVE; ${TEST_WRITE}`,
};

/**
 * Runs a step whose failure does no harm.
 * @param {() => unknown} step
 */
function tryStep(step) {
  try {
    step();
  } catch {
    // The next holder finds a usable lock file, or none.
  }
}

/**
 * In a sticky directory, Linux may deny O_CREAT on another user's file. Only a URI can omit that
 * flag, and the permission models of Node and Deno reject URIs.
 * @param {string} lockPath
 * @param {{ mayCreate?: boolean, readOnly?: boolean }} options
 */
function openDatabase(lockPath, { mayCreate, readOnly = false }) {
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite');
  const usesPath = mayCreate || readOnly || process.permission || 'Deno' in globalThis;
  const location = usesPath ? lockPath : `${pathToFileURL(lockPath)}?mode=rw`;
  return new DatabaseSync(location, { readOnly });
}

/**
 * Creates a lock file that every user may lock. It is prepared under a temporary name, so that its
 * descriptor is closed before anyone can lock it. A chmod by path could follow a symbolic link.
 * @param {string} lockPath
 */
function createSharedLockFile(lockPath) {
  const temporaryPath = path.join(path.dirname(lockPath), `.${uniqueName()}.npy-lock`);
  const fd = fs.openSync(temporaryPath, 'wx');
  tryStep(() => fs.fchmodSync(fd, 0o666));
  fs.closeSync(fd);
  // This fails if the lock file exists by now, or if the file system has no hard links.
  tryStep(() => fs.linkSync(temporaryPath, lockPath));
  fs.unlinkSync(temporaryPath);
}

/**
 * Creates the lock file unless it exists, for everyone who may write its directory.
 * @param {string} lockPath
 */
export function createLockFile(lockPath) {
  if (statEntry(lockPath)) return;
  const { mode, uid } = fs.statSync(path.dirname(lockPath));
  if (mode & 0o022) createSharedLockFile(lockPath);
  if (statEntry(lockPath)) return;
  try {
    openDatabase(lockPath, { mayCreate: true }).close();
  } catch (cause) {
    const reason = `cannot create the lock file ${lockPath}; its directory must be writable`;
    throw new NpyError('io', `${reason}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
  // The caller may be root, in another user's directory.
  tryStep(() => fs.lchownSync(lockPath, uid, -1));
}

/**
 * Begins a transaction on the file that `lockPath` names.
 * @param {string} lockPath
 * @param {keyof typeof LOCK_STATEMENTS} kind
 * @returns {DatabaseSync | undefined} undefined if the file is missing, locked or inaccessible
 */
function tryBegin(lockPath, kind) {
  const stats = statEntry(lockPath);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new NpyError('io', `the lock file ${lockPath} is not a regular file`);
  const isLinked = () => isSameFile(stats, statEntry(lockPath));
  let database;
  try {
    database = openDatabase(lockPath, { readOnly: kind === 'read' });
    database.exec(`PRAGMA journal_mode = MEMORY; ${LOCK_STATEMENTS[kind]}`);
    // The last holder may have deleted the file. Inode numbers are reused, so it also marks it.
    if (!database.prepare('PRAGMA user_version').get()?.user_version && isLinked()) return database;
  } catch (cause) {
    // Deno's errors have no `errcode`.
    const { message } = /** @type {Error} */ (cause);
    if (!/database is locked|readonly database|unable to open/.test(message) && isLinked()) {
      database?.close();
      throw new NpyError('io', `cannot lock ${lockPath}: ${message}`, { cause });
    }
  }
  database?.close();
  return undefined;
}

/** @param {string} lockPath */
function deleteIfUnused(lockPath) {
  // Windows does not delete a file that a connection has open.
  if (process.platform === 'win32') return fs.unlinkSync(lockPath);
  const database = tryBegin(lockPath, 'exclusive');
  if (!database) return;
  try {
    fs.unlinkSync(lockPath);
    database.exec('PRAGMA user_version = 1; COMMIT');
  } finally {
    database.close();
  }
}

/**
 * @param {string} lockPath
 * @param {'read' | 'write' | 'writeAfterReads'} kind
 * @returns {Lock | undefined} undefined if the file is missing, locked or inaccessible
 */
export function tryLockFile(lockPath, kind) {
  const database = tryBegin(lockPath, kind);
  if (!database) return undefined;
  return {
    release: () =>
      tryStep(() => {
        database.close();
        deleteIfUnused(lockPath);
      }),
  };
}
