// Opens one listed file of a set, whatever its format.
/** @import { ByteSource, Container } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { SetFile } from './file-set.js' */
/** @import { ListedFile } from './list-files.js' */
import { drive } from '../../base/drivers.js';
import { NpyError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { partsOf, scanHeaders } from '../../engine/find-member.js';
import { MemoryCursor, PREFIX, cursorOf, readExactly } from '../../io/cursor.js';
import { io } from '../../io/failures.js';
import { openSource } from '../../io/sources/source.js';
import { seekable } from '../../io/spool.js';
import { openAnyFormat, openFile } from '../file.js';
import { FORMATS, WRAPPERS } from '../table.js';
import { FileSet } from './file-set.js';
import { isLocalPath } from './list-files.js';
import { EXTENSION, INDEX, getDirectory, getExpectedFormat } from './names.js';

/**
 * A file that is opened by itself. `companions` are the others that it reads. `head` has its first
 * bytes, as Latin-1, if its name promises no format.
 * @typedef {ListedFile & SetFile<Container> & { companions: ListedFile[], head?: string }} Entry
 */

/** An LFS pointer and an HTML page are what a failed download leaves. */
const LFS_POINTER = /^(\xef\xbb\xbf)?\s*version https:\/\/git-lfs/;
const HTML_PAGE = /^\s*<(!doctype html|html)/i;

/** Whether a failure to open a file with such content is damage. @param {Entry} entry */
export const isArrayFile = ({ name, head = '' }) =>
  [...Object.values(FORMATS), WRAPPERS.zip].some(({ signature }) => signature?.test(head)) ||
  LFS_POINTER.test(head) ||
  (/\.bin$/i.test(name) && HTML_PAGE.test(head));

/** In a directory, it has only its content to go by. @param {ListedFile} file */
export const isUntyped = ({ name, isInDirectory }) => isInDirectory && !EXTENSION.test(name);

/**
 * A stream is copied to memory, since the set returns to it later. A nested set has no bytes.
 * @type {(file: ListedFile, job: Job) => Promise<ByteSource>}
 */
async function openInput({ input, kind }, job) {
  if (kind === 'directory') return new MemoryCursor(new Uint8Array());
  const { label } = job;
  const snapshot = input?.getFile && (await io(() => input.getFile(), job.options.signal));
  const source = await openSource(snapshot ?? input, job).finally(() => (job.label = label));
  // A File is unreadable once its handle's file has changed.
  if (snapshot) source.checkUnchanged = () => io(() => snapshot.slice(0, 1).arrayBuffer());
  return source.once ? drive(seekable(source, job), job).finally(() => source.close?.()) : source;
}

/** @type {<T>(file: ListedFile, read: SetFile<T>['read']) => ListedFile & SetFile<T>} */
const createSetFile = (file, read) => ({
  ...file,
  noun: file.kind === 'directory' ? 'set' : 'file',
  isLocal: file.kind !== 'directory' && isLocalPath(file.input),
  open: (job) => openInput(file, job),
  read,
});

/** @type {(file: ListedFile, filesByName: Map<string, ListedFile>) => Entry} */
export function createEntry(file, filesByName) {
  const { name, input, prefix, kind } = file;
  /** @type {Entry} */
  const entry = { ...createSetFile(file, read), companions: [] };

  /** @type {Entry['read']} */
  function* read(source, job) {
    if (kind === 'directory') return (yield openFile(input, job)).container;
    const { sibling } = source;
    source.sibling = async (path, siblingJob, isConfined) => {
      const listed = filesByName.get(getDirectory(name) + path);
      if (listed && !(entry.isLocal && isConfined)) return openInput(listed, siblingJob);
      if (sibling) return sibling(path, siblingJob, isConfined);
      throw new NpyError('io', 'it is not among the files that were given');
    };
    if (prefix === undefined && !getExpectedFormat(name) && !INDEX.test(name))
      entry.head = String.fromCharCode(...(yield* cursorOf(source, job).read(0, PREFIX)));
    // `storedAs` or `format` would make an array of a LICENSE.
    if (isUntyped(file) && !/[^\t-\r -~]/.test(entry.head ?? '') && !isArrayFile(entry))
      throw new NpyError('format', 'this is text');

    const container = yield* openAnyFormat(source, job);
    yield* scanHeaders(container, source, job);
    if (prefix === undefined || !container.firstIsDefault || container.members.size > 1)
      return container;
    // By itself, a .npy that holds a pickled dict is converted under the dict's own keys.
    const [member] = container.members.values();
    const parts = yield* partsOf(container, member, job);
    return parts ? { ...parts, resources: container.resources } : container;
  }
  return entry;
}

/**
 * The value of `transformers_weights` in a config.json.
 * @type {(config: ListedFile, job: Job) => Promise<string | undefined>}
 */
export async function readWeightsName(config, job) {
  const fileSet = new FileSet(job);
  const file = createSetFile(config, function* (source, job) {
    const whole = yield* seekable(source, job);
    checkLimit('its size', whole.size, job.limits.directoryBytes, 'directoryBytes');
    const text = new TextDecoder().decode(yield* readExactly(cursorOf(whole, job), 0, whole.size));
    if (!text.includes('"transformers_weights"')) return {};
    try {
      // Python writes NaN and Infinity, which JSON lacks.
      const json = text.replace(/("(?:[^"\\]|\\.)*")|NaN|Infinity/g, (_, string) => string ?? '0');
      return { name: JSON.parse(json).transformers_weights?.toString() };
    } catch (cause) {
      throw new NpyError('format', 'this is not valid JSON', { cause });
    }
  });
  await fileSet.open([file], job).finally(() => fileSet.close());
  return file.content?.name;
}
