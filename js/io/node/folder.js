// Lists a directory on disk.
/** @import { Dirent } from 'node:fs' */
/** @import { DirectoryEntry } from '../types.js' */
import fs from 'node:fs/promises';
import path from 'node:path';
import { io } from '../failures.js';
import { toPath } from './paths.js';

/**
 * A link to a directory has a kind of its own, so that a walk cannot loop or leave its tree.
 * @type {(entry: Dirent, file: string) => Promise<DirectoryEntry['kind']>}
 */
async function getKind(entry, file) {
  if (entry.isDirectory()) return 'directory';
  const target = entry.isSymbolicLink() ? await fs.stat(file).catch(() => entry) : entry;
  return target.isFile() ? 'file' : target.isDirectory() ? 'link' : 'special';
}

/**
 * @param {string | URL} location
 * @returns {Promise<DirectoryEntry[] | undefined>} undefined if it is not a directory
 */
export function listFolder(location) {
  return io(async () => {
    if (!(await fs.stat(toPath(location))).isDirectory()) return undefined;
    // path.resolve would cancel a ".." against a link.
    const directory = await fs.realpath(toPath(location));
    const entries = await fs.readdir(directory, { withFileTypes: true });
    return Promise.all(
      entries.map(async (entry) => {
        const input = path.join(directory, entry.name);
        return { name: entry.name, input, kind: await getKind(entry, input) };
      }),
    );
  });
}
