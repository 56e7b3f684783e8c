// Gives a new file the owner, group, mode and POSIX ACL of the one that it will replace.
/** @import { BigIntStats } from 'node:fs' */
/** @import { FileHandle } from 'node:fs/promises' */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { unless } from './paths.js';

/** How a tool names the new file. Its path could be swapped for a link meanwhile. */
const NEW_FILE = '/proc/self/fd/3';

/**
 * Node cannot see ACLs, so the system's tools are asked. Rejects if one is missing or fails.
 * @type {(handle: FileHandle, tool: string, ...args: string[]) => Promise<string>}
 */
async function run(handle, tool, ...args) {
  const child = spawn(tool, args, {
    stdio: ['ignore', 'pipe', 'ignore', handle.fd],
    env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' },
  });
  const [[status], output] = await Promise.all([
    once(child, 'close'),
    text(/** @type {NodeJS.ReadableStream} */ (child.stdout)),
  ]);
  if (status !== 0) throw new Error(`${tool} failed`);
  return output;
}

/**
 * The new file may have an ACL of its own, from its folder. GNU's ls marks one with a plus.
 * BusyBox's marks none, and does not know the long option.
 * @type {(handle: FileHandle, file: string) => Promise<boolean>}
 */
const eitherHasAcl = async (handle, file) =>
  /^.{10}\+/m.test(await run(handle, 'ls', '-dLn', '--quoting-style=escape', file, NEW_FILE));

/** @type {(handle: FileHandle, file: string) => Promise<unknown>} */
async function copyAcl(handle, file) {
  const entries = await run(handle, 'getfacl', '-cEnp', file);
  return run(handle, 'setfacl', '--set', entries.trim().replaceAll('\n', ','), NEW_FILE);
}

/** @param {Promise<unknown>} step */
const hasSucceeded = (step) =>
  step.then(
    () => true,
    () => false,
  );

/**
 * The mode is always copied. Its group bits are limited to those of others where they would apply to
 * another group, or are known to be the mask of an ACL that was not copied.
 * @param {{ handle: FileHandle, file: string }} staged the new file
 * @param {string} oldFile a real path
 * @param {BigIntStats} old
 * @returns {Promise<boolean>} whether the owner, the group and the ACL are known to be the same
 */
export async function copyAccess({ handle, file }, oldFile, old) {
  // The permission model denies these calls on a descriptor.
  /** @type {Pick<FileHandle, 'chmod' | 'chown'>} */
  const target = process.permission
    ? { chmod: (mode) => fs.chmod(file, mode), chown: (uid, gid) => fs.lchown(file, uid, gid) }
    : handle;
  const [oldUid, oldGid, oldMode] = [old.uid, old.gid, old.mode].map(Number);
  const { uid, gid } = await handle.stat();
  const hasGroup = gid === oldGid || (await hasSucceeded(target.chown(uid, oldGid)));
  const hasOwner = uid === oldUid || (await hasSucceeded(target.chown(oldUid, oldGid)));

  // Under a mode that gives the group and others nothing, an ACL gives nothing either.
  const mayHaveAcl = process.platform === 'linux' && !!(oldMode & 0o077);
  const hasAcl = mayHaveAcl && (await eitherHasAcl(handle, oldFile).catch(() => undefined));
  const lacksAcl = hasAcl && !(hasGroup && (await hasSucceeded(copyAcl(handle, oldFile))));

  let mode = oldMode & (hasOwner && hasGroup ? 0o7777 : 0o777);
  if (!hasGroup || lacksAcl) mode &= ~0o070 | ((mode & 0o007) << 3);
  const hasMode = await hasSucceeded(target.chmod(mode).catch(unless('EPERM', 'ENOTSUP')));
  return hasOwner && hasGroup && hasMode && hasAcl !== undefined && !lacksAcl;
}
