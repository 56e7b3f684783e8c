// Expands a directory or a list into files with relative names.
/** @import { DirectoryEntry } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { NpyError, describe } from '../../base/errors.js';
import { host } from '../../base/host.js';
import { checkLimit } from '../../base/limits.js';
import { io } from '../../io/failures.js';
import { isSet } from '../../io/sources/file-list.js';
import { isPath, labelOf } from '../../io/sources/source.js';
import { formatOfName } from '../table.js';
import { getFileName } from './names.js';

/**
 * @typedef {object} ListedFile
 * @property {string} name relative to the set, with / after each directory. A hidden directory is one entry
 * @property {any} input what `openSource` takes
 * @property {boolean} isInDirectory false if the caller listed this file itself
 * @property {DirectoryEntry['kind']} [kind] 'directory' for a nested set
 * @property {string} [prefix] if the caller gave one, the input is opened by itself
 */

/** Puts 2.npy before 10.npy. */
const { compare } = new Intl.Collator('en', { numeric: true });

/** This library's locks and temporary files, which come and go while a directory is written. */
const TRANSIENT_FILE = /(^|\/)(\.npy-[^/]*\.tmp\/?|\.[^/]*\.npy-(lock|wait|journal|tmp))$/;
const HIDDEN_DIRECTORY = /^([^/]*\/)*?(\.[^/]*|__MACOSX)\//;

/** @type {(input: unknown) => input is string | URL} */
export const isLocation = (input) => typeof input === 'string' || input instanceof URL;
/** @param {unknown} input */
export const isLocalPath = (input) => isLocation(input) && isPath(input);

/**
 * @param {any} input
 * @returns {Promise<DirectoryEntry[] | undefined>} undefined if it is not a directory
 */
export async function readDirectory(input) {
  if (host.files && isLocalPath(input)) return (await host.files()).listFolder(input);
  if (input?.kind !== 'directory') return undefined;
  const handles = await io(() => Array.fromAsync(input.values()));
  return handles.map((handle) => ({ name: handle.name, input: handle, kind: handle.kind }));
}

/** @param {any} item of a list */
function getItemName(item) {
  const location = isLocation(item) ? item : item?.url;
  const name = item?.webkitRelativePath || item?.name;
  if (typeof name === 'string' && name) return name.replace(/^(\.?\/)+/, '');
  if (location) return getFileName(labelOf(location), !isPath(location));
  throw new NpyError(
    'argument',
    `each file in a list needs a name, as a path, a URL or a File has, and ${describe(item)} has none`,
  );
}

/**
 * Removes transient files, and replaces the files of each hidden directory with one entry.
 * @param {ListedFile[]} files
 */
function collapseHiddenFiles(files) {
  const directories = new Set();
  return files.flatMap((file) => {
    if (!file.isInDirectory) return file;
    const [name] = HIDDEN_DIRECTORY.exec(file.name) ?? [];
    if (TRANSIENT_FILE.test(name ?? file.name) || directories.has(name)) return [];
    if (!name) return file;
    directories.add(name);
    return /** @type {ListedFile} */ ({ ...file, name, kind: 'special' });
  });
}

/**
 * @param {any} input a directory's path or handle, or an array
 * @param {Job} job
 */
export async function listFiles(input, job) {
  /** @type {ListedFile[]} */
  const files = [];
  /** @param {ListedFile} file */
  const addFile = (file) =>
    checkLimit('the number of files', files.push(file), job.limits.members, 'members');
  /** @type {(directory: string, entries?: DirectoryEntry[]) => Promise<void>} */
  async function addDirectory(directory, entries = []) {
    job.options.signal?.throwIfAborted();
    for (const entry of entries.sort((a, b) => compare(a.name, b.name))) {
      const name = directory + entry.name;
      // Version control and caches may have any number of files.
      if (entry.name.startsWith('.') && (entry.kind === 'directory' || entry.kind === 'link'))
        addFile({ ...entry, name: `${name}/`, isInDirectory: true });
      else if (entry.kind !== 'directory') addFile({ ...entry, name, isInDirectory: true });
      else await addDirectory(`${name}/`, await readDirectory(entry.input));
    }
  }
  if (!Array.isArray(input)) {
    await addDirectory('', await readDirectory(input));
    return collapseHiddenFiles(files);
  }

  for (const item of input) {
    const { source, prefix = '' } = item ?? {};
    if (source === undefined) {
      const name = getItemName(item);
      const entries = !(isLocation(item) && formatOfName(name)) && (await readDirectory(item));
      if (entries) await addDirectory(`${name}/`, entries);
      else addFile({ name, input: item, isInDirectory: name.includes('/') });
    } else if (typeof prefix === 'string') {
      const name = isLocation(source) || source?.name ? getItemName(source) : prefix;
      const kind = isSet(source) || (await readDirectory(source)) ? 'directory' : 'file';
      addFile({ name, input: source, isInDirectory: false, prefix, kind });
    } else throw new NpyError('argument', `a prefix must be a string, not ${describe(prefix)}`);
  }
  // The files of one directory are named from inside it.
  const top = /^[^/]*\//.exec(files[0]?.name ?? '')?.[0] ?? '';
  if (files.every(({ name }) => name.startsWith(top)))
    for (const file of files) file.name = file.name.slice(top.length);
  return collapseHiddenFiles(files);
}
