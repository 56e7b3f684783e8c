// Puts a staged file in the place of an existing one, under that file's lock.
/** @import { BigIntStats } from 'node:fs' */
/** @import { FileHandle } from 'node:fs/promises' */
import fs from 'node:fs/promises';
import path from 'node:path';
import { NpyError } from '../../base/errors.js';
import { Queue } from '../../base/queue.js';
import { io } from '../failures.js';
import { tryLock, withLock } from './lock.js';
import { isSameFile, statOf, unless, writeAll } from './paths.js';
import { SYNC_FLAG, syncData } from './sync.js';

const COPY_BYTES = 1 << 20;
const STICKY = 0o1000n;

/** @type {(from: FileHandle, to: FileHandle) => Promise<void>} */
async function copyContent(from, to) {
  const buffer = new Uint8Array(COPY_BYTES);
  const { size } = await from.stat();
  // First, since synchronous writes then make the new size durable too.
  await to.truncate(size);
  for (
    let done = 0, count;
    (count = (await from.read(buffer, 0, COPY_BYTES, done)).bytesRead);
    done += count
  )
    await writeAll(to, buffer.subarray(0, count), done);
  await syncData(to);
}

/**
 * Overwrites the old inode under `linkPath`, while the staged file has its name. So the path always
 * has complete content, and ends with the old owner and ACL.
 * @type {(staged: string, file: string, linkPath: string) => Promise<boolean>} false if the file cannot be linked
 */
async function overwriteInode(staged, file, linkPath) {
  const from = await fs.open(staged, 'r');
  let to;
  try {
    to = await fs.open(file, fs.constants.O_WRONLY | SYNC_FLAG);
    if (!(await fs.link(file, linkPath).then(() => true, unless('EPERM', 'ENOTSUP', 'ENOSYS'))))
      return false;
    await fs.rename(staged, file);
    try {
      await copyContent(from, to);
      await fs.rename(linkPath, file);
    } catch (cause) {
      const { message } = /** @type {Error} */ (cause);
      const outcome = 'the file has the new content, but may lack its old owner and ACL';
      throw new NpyError('io', `${outcome}: ${message}`, { cause });
    }
    return true;
  } finally {
    await Promise.allSettled([from.close(), to?.close()]);
  }
}

/**
 * Renames a staged file that could not be given the owner or the ACL of the one that it replaces.
 * @param {string} staged
 * @param {string} file a real path
 * @param {string} linkPath an unused path beside it, which the caller deletes
 */
export async function replaceKeepingInode(staged, file, linkPath) {
  const [old, { uid, gid }, directory] = await Promise.all([
    statOf(file),
    fs.stat(staged, { bigint: true }),
    fs.stat(path.dirname(file), { bigint: true }),
  ]);
  if (old) {
    // In a directory such as /tmp, a link to another user's file could not be deleted again.
    if (directory.mode & STICKY && ![0n, directory.uid, old.uid].includes(uid))
      throw new Error("EPERM: in a sticky directory, only the file's owner may replace it");
    // The other hard links of a file keep the old content.
    if (old.nlink === 1n && (await overwriteInode(staged, file, linkPath))) return;
    if (uid !== old.uid || gid !== old.gid)
      throw new Error(`EPERM: the file's owner and group (${old.uid}:${old.gid}) cannot be kept`);
  }
  await fs.rename(staged, file);
}

/**
 * The files whose lock this thread holds while it computes their next content from the present one.
 * @type {Map<string, { old: BigIntStats | undefined, commits: Queue, isReplaced: boolean }>}
 */
const rewrites = new Map();

/**
 * Runs a call that replaces a file whose lock the caller holds.
 * @template T
 * @param {string} file a real path
 * @param {() => Promise<T>} call
 */
export async function rewriting(file, call) {
  const commits = new Queue();
  rewrites.set(file, { old: await io(() => statOf(file)), commits, isReplaced: false });
  try {
    return await call();
  } finally {
    rewrites.delete(file);
    await commits.run(() => {});
  }
}

/**
 * On a file system without locks, no append can be in progress.
 * @type {(file: string, signal: AbortSignal | undefined, commit: () => Promise<unknown>) => Promise<unknown>}
 */
async function withLockIfSupported(file, signal, commit) {
  const lock = await tryLock(file).catch(() => ({ release() {} }));
  return lock ? commit().finally(lock.release) : withLock(file, signal, commit);
}

/**
 * Runs `commit` under the lock of `file`. If a rewrite in this thread holds that lock, only the
 * first commit succeeds, so the rewrite never undoes another call's.
 * @param {string} file a real path
 * @param {AbortSignal | undefined} signal
 * @param {() => Promise<unknown>} commit
 */
export function withCommitLock(file, signal, commit) {
  const rewrite = rewrites.get(file);
  if (!rewrite) return withLockIfSupported(file, signal, commit);
  return rewrite.commits.run(async () => {
    const { old, isReplaced } = rewrite;
    const stats = await io(() => statOf(file));
    if (isReplaced || ((stats || old) && !isSameFile(stats, old)))
      throw new NpyError('io', 'another call replaced the file meanwhile');
    await commit();
    rewrite.isReplaced = true;
  });
}
