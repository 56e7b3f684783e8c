// Small things that the modules for Node's files share.
/** @import { BigIntStats, Stats } from 'node:fs' */
import { lstatSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { io } from '../failures.js';

/** As in Linux. */
const MAX_LINKS = 40;

/** @param {string | URL} location */
export const toPath = (location) =>
  typeof location === 'string' && !/^file:/i.test(location) ? location : fileURLToPath(location);

/**
 * Turns one kind of failure into undefined.
 * @param {...string} codes
 */
export const unless =
  (...codes) =>
  (/** @type {NodeJS.ErrnoException} */ error) =>
    codes.includes(error.code ?? '') ? undefined : Promise.reject(error);

export const uniqueName = () => Math.random().toString(36).slice(2, 12).padEnd(10, '0');

/** @type {<S extends Stats | BigIntStats>(a: S | undefined, b: S | undefined) => boolean} */
export const isSameFile = (a, b) => !!a && !!b && a.ino === b.ino && a.dev === b.dev;

/**
 * Undefined if there is no such file.
 * @param {string} file
 */
export const statOf = (file) => fs.stat(file, { bigint: true }).catch(unless('ENOENT'));

/**
 * Does not follow a symbolic link. Undefined if there is no such entry.
 * @param {string} file
 */
export function statEntry(file) {
  try {
    return lstatSync(file, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ENAMETOOLONG') throw error;
    return undefined;
  }
}

/**
 * The real path of a directory, whose last components need not exist. `path.resolve` would cancel a
 * ".." against a symbolic link.
 * @type {(directory: string) => Promise<string>}
 */
export const resolveDirectory = async (directory) =>
  (await fs
    .realpath(directory)
    .catch(unless(path.dirname(directory) === directory ? '' : 'ENOENT'))) ??
  path.join(await resolveDirectory(path.dirname(directory)), path.basename(directory));

/**
 * The path, then each that its symbolic links lead to, all in real folders. The last may not exist.
 * @param {string} file
 */
export async function followLinks(file) {
  const steps = [];
  while (steps.length <= MAX_LINKS) {
    const folder = await fs.realpath(path.dirname(file));
    steps.push((file = path.join(folder, path.basename(file))));
    const link = await fs.readlink(file).catch(unless('ENOENT', 'EINVAL', 'UNKNOWN'));
    if (!link) return steps;
    // Joining would cancel a ".." against a name that may itself be a link.
    file = path.isAbsolute(link) ? link : folder + path.sep + link;
  }
  throw new Error('ELOOP: too many symbolic links');
}

/**
 * The file that writing to a path would reach, even through a link to nothing yet.
 * @param {string} file
 */
export const resolveLinks = async (file) => /** @type {string} */ ((await followLinks(file)).pop());

/** @type {(handle: fs.FileHandle, bytes: Uint8Array, position: number) => Promise<void>} */
export const writeAll = (handle, bytes, position) =>
  io(async () => {
    for (let done = 0; done < bytes.length;)
      done += (await handle.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  });
