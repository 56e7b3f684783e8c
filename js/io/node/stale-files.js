// Names temporary files so that those of a killed process can be identified, and deletes those.
//
// - `.npy-ID.RANDOM.tmp` is stale if the lock of `npy-ID` is free.
// - `.npy-PID-NAMESPACE-RANDOM.tmp` has no lock. It is stale if that process has ended. A process in
//   another PID namespace cannot be seen, so its file must also be long idle.
import { readFileSync, readlinkSync, statSync } from 'node:fs';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { hasLockFile, tryLock } from './lock.js';
import { uniqueName } from './paths.js';

/** Also matches the lock file. */
const LOCKED_FILE = /^\.(npy-[\da-z]{10})\.(?:[\da-z]{10}\.tmp|npy-lock)$/;
/** Version 0.1.0 wrote no namespace. */
const UNLOCKED_FILE = /^\.npy-(\d+)-(?:([\da-z]{10})-)?[\da-z]{10}\.tmp$/;
const MAX_IDLE_MS = 24 * 3600_000;
/** The mean number of directory entries that one write may list. */
const LISTING_BUDGET = 128;
const BYTES_PER_ENTRY = 32;
const MAX_CACHED_COUNTS = 1024;

/** @typedef {{ id: string, prefix: string, release(): void }} PrefixLock */

/** The paths that this thread has locked. @type {Set<string>} */
const lockedPaths = new Set();
/** Of large directories, since some file systems give them no size. @type {Map<string, number>} */
const entryCounts = new Map();
/** @type {string | undefined} */
let namespace;

/** Ten characters of base 36. @param {string} text */
function hashText(text) {
  let hash = 0;
  for (const byte of Buffer.from(text)) hash = (hash * 131 + byte) % (2 ** 45 - 55);
  return hash.toString(36).padStart(10, '0');
}

/** Identifies this PID namespace among all machines. It is random if it cannot be read. */
function getNamespace() {
  try {
    // Deno would prompt for a permission.
    if ('Deno' in globalThis) return (namespace ??= uniqueName());
    return (namespace ??= hashText(
      process.platform === 'linux'
        ? readFileSync('/proc/sys/kernel/random/boot_id') + readlinkSync('/proc/self/ns/pid')
        : os.hostname(),
    ));
  } catch {
    return (namespace = uniqueName());
  }
}

/** For the names of temporary files that have no lock. */
export const getProcessPrefix = () => `npy-${process.pid}-${getNamespace()}-`;

/** The first ID that a write of `name` tries. @param {string} name */
const getDefaultId = (name) => `npy-${hashText(name)}`;

/**
 * @param {string} directory
 * @param {string} name of the file or model
 * @returns {Promise<PrefixLock | undefined>} undefined on a file system without locks
 */
export async function lockPrefix(directory, name) {
  for (const id of [getDefaultId(name), `npy-${uniqueName()}`]) {
    const lockedPath = path.join(directory, id);
    const lock = await tryLock(lockedPath).catch(() => undefined);
    if (!lock) continue;
    lockedPaths.add(lockedPath);
    const release = () => (lockedPaths.delete(lockedPath), lock.release());
    return { id, prefix: `${id}.`, release };
  }
  return undefined;
}

/** @param {string} file */
export const removeQuietly = (file) =>
  fs.rm(file, { recursive: true, force: true }).catch(() => {});

/** @param {number} pid */
function hasEnded(pid) {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH';
  }
}

/** @param {string} file */
async function removeIfProcessEnded(file) {
  const [, pid, fileNamespace] = UNLOCKED_FILE.exec(path.basename(file)) ?? [];
  if (!pid) return;
  const isComparable = fileNamespace === getNamespace();
  if (!isComparable && Date.now() - (await fs.lstat(file)).mtimeMs < MAX_IDLE_MS) return;
  if (hasEnded(Number(pid))) await removeQuietly(file);
}

/** @type {(files: string[], lockedPath: string, isOwn: boolean) => Promise<void>} */
async function removeIfUnlocked(files, lockedPath, isOwn) {
  const lock = lockedPaths.has(lockedPath) ? undefined : await tryLock(lockedPath);
  if (!lock && !isOwn) return;
  for (const file of files) if (file.endsWith('.tmp')) await removeQuietly(file);
  lock?.release();
}

/**
 * Always true for a small directory, and for the repetition of a killed write. Otherwise it is
 * random, so that the mean cost of a write is constant.
 * @type {(directory: string, name: string) => Promise<boolean>}
 */
export async function shouldSearch(directory, name) {
  if (await hasLockFile(path.join(directory, getDefaultId(name))).catch(() => false)) return true;
  const count = entryCounts.get(directory) ?? statSync(directory).size / BYTES_PER_ENTRY;
  return Math.random() * count < LISTING_BUDGET;
}

/** @param {string} directory */
async function listTemporaryFiles(directory) {
  const names = await fs.readdir(directory);
  if (entryCounts.size >= MAX_CACHED_COUNTS) entryCounts.clear();
  if (names.length > LISTING_BUDGET) entryCounts.set(directory, names.length);
  else entryCounts.delete(directory);
  return names.filter((name) => name.startsWith('.npy-')).map((name) => path.join(directory, name));
}

/**
 * Never rejects: a directory may be writable and not readable, and a file may be another user's.
 * @param {string} directory
 * @param {PrefixLock} [ownLock] under which the caller has created no file yet
 */
export async function removeStaleFiles(directory, ownLock) {
  const files = await listTemporaryFiles(directory).catch(() => []);
  const groups = Map.groupBy(files, (file) => LOCKED_FILE.exec(path.basename(file))?.[1]);
  for (const [id, group] of groups) {
    await Promise.allSettled(
      id
        ? [removeIfUnlocked(group, path.join(directory, id), id === ownLock?.id)]
        : group.map(removeIfProcessEnded),
    );
  }
}
