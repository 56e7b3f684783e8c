// Decides by their names which files of a set are read, and gives the reason for each other one.
/** @import { Format, UnreadReason } from '../../index.js' */
/** @import { ListedFile } from './list-files.js' */
import { NpyError, quote } from '../../base/errors.js';
import { normalizeName } from './file-set.js';
import { EXTENSION, INDEX, WEIGHTS } from './names.js';
import { getBaseName, getDirectory, getExpectedFormat } from './names.js';

/** The order in which transformers and diffusers look for weights. They disagree about the index. */
const PRECEDENCE = [
  'model.safetensors',
  'model.safetensors.index.json',
  'pytorch_model.bin',
  'pytorch_model.bin.index.json',
  'diffusion_pytorch_model.safetensors.index.json',
  'diffusion_pytorch_model.safetensors',
  'diffusion_pytorch_model.bin',
  'diffusion_pytorch_model.bin.index.json',
  'adapter_model.safetensors',
  'adapter_model.bin',
];
/** What transformers' Trainer saves beside the weights. */
const TRAINING_STATE = /^(training_args|optimizer|scheduler|scaler|rng_state(_\d+)?)\.(bin|pth?)$/;
/** Only a hidden directory is listed as an entry. */
const HIDDEN = /(^|\/)\.[^/]*$|\/$/;
/** The directory of a sentence-transformers module, such as 2_Dense. */
const MODULE = /^\d+_[A-Z]\w*\//;
const SHARDED = /^(.+)(?:-\d+-of-\d+(?:\.old)?\.safetensors|(\.safetensors\.index\.json))$/;
export const NUMBERED = /^(.*-)(\d{5})(-of-(\d{5})\.(?:safetensors|bin|gguf))$/;

/**
 * The lowest rank is read. Infinity is for a file that does not have a name for weights.
 * @param {string} name
 */
function getRank(name) {
  const parts = WEIGHTS.exec(getBaseName(name))?.groups;
  if (!parts) return Infinity;
  const { stem, variant, lateVariant, indexVariant, extension, shard, index } = parts;
  const row = PRECEDENCE.indexOf(stem + extension + (index ? '.index.json' : ''));
  const penalties = [stem === 'adapter_model', variant ?? lateVariant ?? indexVariant, shard];
  const tier = penalties.reduce((sum, penalty) => 2 * sum + Number(!!penalty), 0);
  // A name that no loader looks for, such as model.bin, comes after the rows.
  const lastRow = PRECEDENCE.length + 2 * Number(extension === '.bin') + Number(!!index);
  return 100 * tier + (row < 0 ? lastRow : row);
}

/**
 * Rejects a directory whose arrays cannot be read file by file.
 * @type {(directory: string, all: Map<string, ListedFile>, names: string[]) => void}
 */
function rejectUnreadableDirectory(directory, all, names) {
  const subject = directory ? quote(directory) : 'this';
  const has = (/** @type {string} */ name) => all.has(directory + name);
  if (names.some((name) => name.endsWith('.distcp')))
    throw new NpyError(
      'unsupported',
      `${subject} is a checkpoint of torch.distributed.checkpoint, whose tensors are split between .distcp files`,
      {
        hint: 'join it with python -m torch.distributed.checkpoint.format_utils dcp_to_torch DIRECTORY model.pt',
      },
    );
  const hasStorages = () =>
    has('constants.pkl') ||
    all.keys().some((name) => name.replace(/\d+$/, '') === `${directory}data/`);
  if (has('data.pkl') && (has('byteorder') || (has('version') && hasStorages())))
    throw new NpyError('unsupported', `${subject} is a PyTorch checkpoint that was unzipped`, {
      hint: 'open the original file, or run zip -r0 model.pt DIRECTORY in its parent directory',
    });
}

/**
 * @param {ListedFile[]} files
 * @param {Format | undefined} format the caller's option
 * @param {(config: ListedFile) => Promise<string | undefined>} readWeightsName
 * @returns {Promise<Map<ListedFile, UnreadReason>>} the files that are not to be opened by themselves
 */
export async function findSkippedFiles(files, format, readWeightsName) {
  const all = new Map(files.map((file) => [file.name, file]));
  /** @type {Map<ListedFile, UnreadReason>} */
  const skipped = new Map();
  /** @type {(list: ListedFile[], reason: UnreadReason, test?: (file: ListedFile) => unknown) => void} */
  function skip(list, reason, test = () => true) {
    for (const file of list) if (!skipped.has(file) && test(file)) skipped.set(file, reason);
  }
  skip(files, 'hidden', ({ name, isInDirectory }) => isInDirectory && HIDDEN.test(name));
  skip(files, 'link', ({ kind }) => kind === 'link');
  skip(files, 'format', ({ name }) => format && (getExpectedFormat(name) ?? format) !== format);

  /** The directories of models and pipelines, parents first. @type {string[]} */
  const roots = [];
  /** The files that a config.json names. @type {Set<ListedFile>} */
  const named = new Set();
  const directories = Map.groupBy(files, ({ name }) => getDirectory(name));
  for (const [directory, siblings] of [...directories].sort(([a], [b]) => a.length - b.length)) {
    const root = roots.findLast((it) => directory.startsWith(it));
    if (root !== undefined) {
      const path = directory.slice(root.length);
      const isCheckpoint = /^checkpoint-\d+\//.test(path);
      if (isCheckpoint || !(MODULE.test(path) || all.has(`${root}model_index.json`))) {
        skip(siblings, isCheckpoint ? 'checkpoint' : 'outside-model', (file) => !named.has(file));
        continue;
      }
    }
    const names = siblings.filter((file) => !skipped.has(file)).map(({ name }) => name);
    rejectUnreadableDirectory(directory, all, names);

    const config = all.get(`${directory}config.json`);
    const hasConfig = !!config || all.has(`${directory}adapter_config.json`);
    const weights = names.filter((name) => getRank(name) < Infinity);
    const hasCopies =
      hasConfig ||
      weights.some((name) => INDEX.test(name)) ||
      new Set(weights.map(getExpectedFormat)).size > 1;
    const bestRank = weights.reduce((best, name) => Math.min(best, getRank(name)), Infinity);
    let selected = new Set(weights.filter((name) => !hasCopies || getRank(name) === bestRank));

    const path =
      config && (format ?? 'safetensors') === 'safetensors' && (await readWeightsName(config));
    if (path) {
      const file = all.get(directory + normalizeName('transformers_weights', path));
      if (!file)
        throw new NpyError(
          'io',
          `transformers_weights in ${quote(config.name)} is ${quote(path)}, and there is no such file`,
        );
      named.add(file);
      selected = new Set([file.name]);
    }

    // A killed writer leaves these under any stem. An index takes back the shards that it names.
    skip(siblings, 'copy', (file) => {
      const [, stem, index] = SHARDED.exec(file.name) ?? [];
      if (!stem || named.has(file) || (index && selected.has(file.name))) return false;
      return (
        all.has(`${stem}.safetensors`) || (!index && all.has(`${stem}.safetensors.index.json`))
      );
    });
    const isModel = hasConfig && selected.size > 0;
    if (isModel || all.has(`${directory}model_index.json`)) roots.push(directory);
    const others = siblings.filter(({ name }) => !selected.has(name));
    // An adapter is no copy of the model that it adapts.
    if (isModel && ![...selected].some((name) => getBaseName(name).startsWith('adapter_')))
      skip(others, 'outside-model', ({ name }) => getBaseName(name).startsWith('adapter_'));
    skip(others, 'copy', ({ name }) => getRank(name) < Infinity);
    if (hasConfig || weights.length)
      skip(others, 'training-state', ({ name }) => TRAINING_STATE.test(getBaseName(name)));
    if (isModel) skip(others, 'outside-model');
  }

  skip(files, 'unrecognized', ({ name, kind, isInDirectory }) => {
    if (!isInDirectory || getExpectedFormat(name) || INDEX.test(name)) return false;
    return kind === 'special' || (EXTENSION.test(name) && !/\.(bin|raw)$/i.test(name));
  });

  // Beside arrays, tables are labels and vocabularies. Beside tables, .txt files are notes.
  const remaining = files.filter((file) => !skipped.has(file));
  const tables = remaining.filter(({ name }) => getExpectedFormat(name) === 'text');
  const isNote = (/** @type {ListedFile} */ { name }) => /\.txt(\.gz)?$/i.test(name);
  const hasArrays = remaining.some(({ name }) => (getExpectedFormat(name) ?? 'text') !== 'text');
  const hasTables = !tables.every(isNote);
  const hasConfig = files.some(({ name }) => /(^|\/)(adapter_)?config\.json$/.test(name));
  skip(
    tables.filter(({ isInDirectory }) => isInDirectory || hasConfig),
    'table',
    (file) => hasArrays || (hasTables && isNote(file)),
  );
  return skipped;
}

/**
 * Rejects a directory that has only some of a model's numbered files, as after a failed download.
 * @param {ListedFile[]} files
 */
export function checkNumbering(files) {
  const names = new Set(files.map(({ name }) => name));
  for (const { name, isInDirectory } of files) {
    const [, before, number, after, count] = (isInDirectory && NUMBERED.exec(name)) || [];
    if (!number) continue;
    // Some writers count from 0, so the last number is not required beside a file numbered 0.
    const last = Number(count) - Number(names.has(`${before}00000${after}`));
    for (const neighbour of [Number(number) - 1, Number(number) + 1]) {
      const other = before + `${neighbour}`.padStart(5, '0') + after;
      if (neighbour >= 1 && neighbour <= last && !names.has(other))
        throw new NpyError('io', `the folder has ${quote(name)}, and lacks ${quote(other)}`);
    }
  }
}
