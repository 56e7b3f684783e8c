// Opens a directory or a list of files as one model, or as an archive of all their arrays.
/** @import { FileGroup, UnreadReason } from '../../index.js' */
/** @import { ByteSource, Container } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Entry } from './entry.js' */
/** @import { JoinRules } from './joined-container.js' */
/** @import { ListedFile } from './list-files.js' */
import '../core.js';
import { drive } from '../../base/drivers.js';
import { NpyError, quote } from '../../base/errors.js';
import { FORMATS } from '../table.js';
import { createEntry, isArrayFile, isUntyped, readWeightsName } from './entry.js';
import { FileSet, isFileError } from './file-set.js';
import { JoinedContainer } from './joined-container.js';
import { isLocalPath, isLocation, listFiles } from './list-files.js';
import { INDEX, getDirectory, getExpectedFormat, getStem } from './names.js';
import { NUMBERED, checkNumbering, findSkippedFiles } from './select-files.js';

/** Extensions of array files that have no reader here. */
const OTHER_ARRAYS =
  /\.(bin|raw|dat|data(-\d+-of-\d+)?|h5|hdf5?|keras|msgpack|ot|pb|tflite|mlmodel|pdparams|onnx_data|nemo|pt2|distcp|mat|nc|parquet|arrow|feather|zip|tar|tgz)(\.gz)?$/i;

/** What Git, huggingface_hub, Jupyter and macOS add to a directory. */
const TOOL_FILE = /(^|\/)((\.git|\.cache|\.ipynb_checkpoints|__MACOSX)\/|\._[^/]*)$/;

/** @type {(skipped: ListedFile, reason: UnreadReason, head?: string) => boolean} */
function mayContainArrays({ name, kind }, reason, head = '') {
  if (TOOL_FILE.test(name)) return false;
  // A model's .txt files are its tokenizer's.
  const isReadable = getExpectedFormat(name) && (reason === 'table' || !/\.txt$/i.test(name));
  const isDirectory = kind === 'link' || name.endsWith('/');
  return !!isReadable || isDirectory || OTHER_ARRAYS.test(name) || head.includes('\0');
}

/** Whether a file may name others as its parts. @param {Entry} entry */
const mayHaveCompanions = ({ name, prefix }) =>
  prefix === undefined &&
  (INDEX.test(name) ||
    (['gguf', 'onnx'].includes(getExpectedFormat(name) ?? '') &&
      !(Number(NUMBERED.exec(name)?.[2]) > 1)));

/**
 * Lists a set and selects its files. It opens those that may have companions, and no others.
 * @param {unknown} input a directory's path or handle, or an array
 * @param {FileSet<Container>} fileSet
 * @param {Job} job
 * @param {(error: NpyError) => boolean} [isTolerated]
 */
async function scanSet(input, fileSet, job, isTolerated) {
  const files = await listFiles(input, job);
  const plain = files.filter(({ prefix }) => prefix === undefined);
  const all = new Map(plain.map((file) => [file.name, file]));
  const skipped = await findSkippedFiles(plain, job.options.format, (config) =>
    readWeightsName(config, job),
  );
  const selected = files.filter((file) => !skipped.has(file));
  const entries = new Map(selected.map((file) => [file, fileSet.add(createEntry(file, all))]));
  const primaries = [...entries.values()].filter(mayHaveCompanions);
  await fileSet.open(primaries, job, isTolerated);
  for (const primary of primaries) {
    for (const path of primary.content?.files ?? []) {
      const companion = all.get(getDirectory(primary.name) + path);
      if (!companion || companion.name === primary.name) continue;
      primary.companions.push(companion);
      entries.delete(companion);
      skipped.delete(companion);
    }
  }
  return { files, entries, skipped };
}

/** Its array can be named without opening it. @param {Entry} entry */
const isNpy = ({ name, prefix }) => prefix === undefined && /\.npy$/i.test(name);

/**
 * Opens the entries, and moves to `skipped` those that neither promise nor prove to have arrays.
 * @type {(scan: Awaited<ReturnType<typeof scanSet>>, fileSet: FileSet<Container>, job: Job) => Promise<Entry[]>}
 */
async function openEntries({ files, entries, skipped }, fileSet, job) {
  const { name, format } = job.options;
  const isRemote = files.some(({ input }) => isLocation(input) && !isLocalPath(input));
  const isLazy = name !== undefined || (isRemote && job.operation === 'open');
  /** @type {NpyError | undefined} */
  let firstError;
  await fileSet.open(
    [...entries.values()].filter((entry) => !(isLazy && isNpy(entry))),
    job,
    (error, entry) => {
      if (!isFileError(error)) return false;
      if (isUntyped(entry)) return !isArrayFile(entry) || (!!format && error.code === 'format');
      if (entry.head === undefined || format) return isNpy(entry);
      firstError ??= error;
      return error.code !== 'io' && !isArrayFile(entry);
    },
  );
  for (const [file, entry] of entries)
    if (!entry.content && !isNpy(entry)) skipped.set(file, 'unrecognized');
  const used = [...entries].filter(([file]) => !skipped.has(file)).map(([, entry]) => entry);
  if (used.length) return used;
  if (firstError) throw firstError;
  const reason = `none of the ${files.length} files holds arrays`;
  const unopened = files.find((file) => skipped.get(file) === 'unrecognized' && !entries.has(file));
  if (!unopened) throw new NpyError('not-found', reason);
  throw new NpyError(
    'not-found',
    `${reason}, but those such as ${quote(unopened.name)} were skipped for their extensions`,
    { hint: 'list the files themselves, and each is identified by its content' },
  );
}

/** @type {JoinRules} */
const ARCHIVE_RULES = {
  getName(file, ownName) {
    const { name, prefix, content } = /** @type {Entry} */ (file);
    const { format, members } = /** @type {Container} */ (content);
    const isBare = members.size === 1 && members.has('arr_0') && format !== 'npz';
    if (prefix !== undefined || (FORMATS[format].named && !isBare))
      return (prefix ?? getDirectory(name)) + ownName;
    return ownName === 'arr_0' ? getStem(name) : `${getStem(name)}.${ownName}`;
  },
  createDuplicateError: (name, first, second) =>
    new NpyError(
      'argument',
      `${quote(first.name)} and ${quote(second.name)} both hold an array named ${quote(name)}`,
      { hint: 'open them separately, or list each as { source, prefix }' },
    ),
  createAbsentError: ({ name, content }) =>
    new NpyError('format', `${quote(name)} is ${content?.format}, despite its name`),
  rejectsDuplicates: true,
};

/** @type {(entries: Entry[], fileSet: FileSet<Container>, job: Job) => Container} */
function joinEntries(entries, fileSet, job) {
  const [{ content, prefix }] = entries;
  const formats = new Set(entries.map((entry) => entry.content?.format));
  const format = formats.size === 1 && content && FORMATS[content.format].named && content.format;
  if (format && entries.length === 1 && !prefix && (prefix === '' || !content.members.has('arr_0')))
    return content;
  const joined = new JoinedContainer(fileSet, ARCHIVE_RULES);
  joined.format = format || 'npz';
  for (const entry of entries)
    joined.addFile(entry, entry.content ? [] : [getStem(entry.name)], job);
  return joined;
}

/** @type {(input: unknown, fileSet: FileSet<Container>, job: Job) => Promise<Container>} */
async function readSet(input, fileSet, job) {
  const scan = await scanSet(input, fileSet, job);
  checkNumbering([...scan.entries.values()].filter(({ content }) => !content));
  const entries = await openEntries(scan, fileSet, job);

  const [skipped, unread, skippedInputs] = [/** @type {string[]} */ ([]), new Map(), new Map()];
  for (const file of scan.files) {
    const { name, prefix = `${name}:`, kind = 'file' } = file;
    const { head, content: nested } = scan.entries.get(file) ?? {};
    for (const path of nested?.skipped ?? []) skipped.push(prefix + path);
    for (const [path, reason] of nested?.unread ?? []) unread.set(prefix + path, reason);
    for (const [path, input] of nested?.skippedInputs ?? [])
      skippedInputs.set(prefix + path, input);
    const reason = scan.skipped.get(file);
    if (!reason) continue;
    skipped.push(name);
    if (kind === 'file') skippedInputs.set(name, file.input);
    if (mayContainArrays(file, reason, head)) unread.set(name, reason);
  }
  const files = entries.flatMap((entry) => [entry, ...entry.companions]).map(({ name }) => name);
  const summary = { files, skipped, unread, skippedInputs, resources: [fileSet] };
  return Object.assign(joinEntries(entries, fileSet, job), summary);
}

/**
 * @param {unknown} input a directory's path or handle, or an array
 * @param {Job} job
 * @returns {Promise<{ source: ByteSource, container: Container }>}
 */
export async function openSet(input, job) {
  /** @type {FileSet<Container>} */
  const fileSet = new FileSet(job);
  const container = await drive(
    fileSet.closeOnFailure(() => readSet(input, fileSet, job)),
    job,
  );
  const cursor = () => {
    throw new NpyError('argument', 'a set of files has no bytes of its own; give one file');
  };
  return { source: { size: Infinity, cursor }, container };
}

/** @type {(input: unknown, job: Job) => Promise<FileGroup[]>} */
export async function groupSet(input, job) {
  /** @type {FileSet<Container>} */
  const fileSet = new FileSet(job);
  try {
    // A model that fails to open is a group of its own, which fails again for the caller.
    const entries = [...(await scanSet(input, fileSet, job, () => true)).entries.values()];
    await fileSet.open(entries.filter(isUntyped), job, () => true);
    return entries
      .filter((entry) => !isUntyped(entry) || entry.content || isArrayFile(entry))
      .map(({ name, input, companions }) => ({
        name,
        source: companions.length ? [input, ...companions.map((file) => file.input)] : input,
      }));
  } finally {
    await fileSet.close();
  }
}
