// Turns whatever view() is given into a list of arrays.
/** @import { ArrayFile, ArrayInput, Source, SourceOptions, Stats, TaskOptions } from '../../index.js' */
/** @import { ViewOptions } from '../index.js' */
/** @import { Catalogue, Dataset } from '../internal.js' */
import { NpyError, loadStats, open } from '../../index.js';
import { heldDataset, maskedDataset, storedDataset } from './dataset.js';
import { isSet, labelOf, locate } from './location.js';
import { asObjectArray, valueDataset } from './python.js';
import { surveyOf } from './scan.js';
import { withSparse } from './sparse-archive.js';

/** The formats whose arrays are called parameters. */
const MODELS = ['safetensors', 'torch', 'gguf', 'onnx'];
const OBJECT_NAME = '(Python object)';

/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/**
 * The arrays, unless the input is a source.
 * @param {any} input
 * @returns {Map<string, ArrayInput> | undefined}
 */
function arraysIn(input) {
  const tag = tagOf(input);
  if (tag === 'Map') return new Map(Array.from(input, ([key, array]) => [String(key), array]));
  const isBare = /Array$/.test(tag) && tag !== 'Uint8Array' && !isSet(input);
  const isDescribed =
    /Array$/.test(tagOf(input?.data)) &&
    Object.keys(input).every((key) => key === 'data' || key === 'shape' || 'dtype' in input);
  if (isBare || isDescribed) return new Map([['arr_0', input]]);
  const hasMethods = ['slice', 'getFile', 'url', Symbol.asyncIterator].some(
    (key) => typeof input?.[key] === 'function',
  );
  return tag === 'Object' && !hasMethods ? new Map(Object.entries(input)) : undefined;
}

/** @type {(dataset: Dataset, task: TaskOptions) => Promise<Stats>} */
const figuresOf = async (dataset, task) => (await surveyOf(dataset, 'magnitude', task)).figures;

/** @type {(arrays: Map<string, ArrayInput>) => Omit<Catalogue, 'label'>} */
function heldCatalogue(arrays) {
  /** @type {(name: string, task?: TaskOptions) => Promise<Dataset>} */
  async function dataset(name, task = {}) {
    if (arrays.has(name)) return valueDataset(arrays.get(name), task);
    throw new NpyError('not-found', `there is no array ${JSON.stringify(name)}`);
  }
  const names = [...arrays.keys()];
  return {
    names,
    members: names,
    metadata: {},
    dataset,
    info: async (name) => (await dataset(name)).info,
    stats: async (name, task) => figuresOf(await dataset(name), task),
    close() {},
  };
}

/** @type {(file: ArrayFile) => Omit<Catalogue, 'label'>} */
function fileCatalogue(file) {
  const { names, metadata } = file;
  const members = new Set(names);
  const isPickle = file.format === 'pickle';

  /** A pickled masked array is listed as its values, and its mask under the same name. @param {string} name */
  async function maskOf(name) {
    if (!isPickle && members.has(name)) return undefined;
    const mask = await file.info(`${name}.mask`).catch(() => undefined);
    const fits = mask?.kind === 'bool' && `${mask.shape}` === `${(await file.info(name)).shape}`;
    return fits ? storedDataset(file, mask, `${name}.mask`) : undefined;
  }

  /** @type {Catalogue['dataset']} */
  async function dataset(name, task) {
    const info = await file.info(name);
    // A pickle, or a table whose rows had to be counted, can only be read from its start.
    const isReadWhole = info.kind === 'object' || info.rows !== undefined;
    const values = isReadWhole
      ? await valueDataset(await file.read({ ...task, name }), task)
      : storedDataset(file, info, name);
    const mask = await maskOf(name);
    return mask ? maskedDataset(values, mask) : values;
  }

  /** @type {Omit<Catalogue, 'label'>} */
  const catalogue = {
    isModel: MODELS.includes(file.format),
    names,
    members: names,
    skipped: file.skipped,
    metadata,
    dataset,
    info: (name) => file.info(name),
    stats: async (name, task) =>
      (await maskOf(name))
        ? figuresOf(await dataset(name, task), task)
        : loadStats(file, { ...task, name }),
    listArrays: (name) => file.listArrays({ name }),
    close: () => file.close(),
  };
  return isPickle && `${names}` !== 'arr_0' ? withObject(catalogue, file) : catalogue;
}

/**
 * Lists a pickle's whole value too. It comes first if it is a SciPy matrix, whose arrays say little.
 * @type {(catalogue: Omit<Catalogue, 'label'>, file: ArrayFile) => Omit<Catalogue, 'label'>}
 */
function withObject(catalogue, file) {
  const { names, metadata } = catalogue;
  const isMatrix = '_shape' in metadata;
  return {
    ...catalogue,
    names: isMatrix ? [OBJECT_NAME, ...names] : [...names, OBJECT_NAME],
    info: async (name) =>
      name === OBJECT_NAME ? (await heldDataset(asObjectArray(null))).info : catalogue.info(name),
    dataset: async (name, task) =>
      name === OBJECT_NAME
        ? valueDataset(asObjectArray(await file.object()), task)
        : catalogue.dataset(name, task),
  };
}

/** The options of open() outlast it, and the task's must not. @type {(source: Source, read: SourceOptions, task: TaskOptions) => Promise<ArrayFile>} */
async function openDuring(source, read, task) {
  const stop = new AbortController();
  const abort = () => stop.abort(task.signal?.reason);
  let { onProgress } = task;
  task.signal?.throwIfAborted();
  task.signal?.addEventListener('abort', abort);
  /** @type {SourceOptions} */
  const opening = {
    ...read,
    signal: stop.signal,
    onProgress: (progress) => onProgress?.(progress),
  };
  const file = await open(source, opening);
  task.signal?.removeEventListener('abort', abort);
  onProgress = undefined;
  return file;
}

/** @type {(input: unknown, options: ViewOptions, task: TaskOptions) => Promise<Catalogue>} */
export async function openCatalogue(input, { label, read = {} }, task) {
  input = await input;
  const arrays = arraysIn(input);
  if (arrays) return withSparse({ ...heldCatalogue(arrays), label: label ?? '' });
  const { source, opened, version } = await locate(input, read, task);
  return withSparse({
    ...fileCatalogue(await openDuring(source, read, task)),
    label: label ?? labelOf(input),
    hasChanged: version && (async (signal) => ((await version(signal)) ?? opened) !== opened),
  });
}

/** @param {Pick<Catalogue, 'names'>} catalogue */
export function firstName({ names }) {
  if (!names.length) throw new NpyError('not-found', 'This file holds no arrays.');
  return names[0];
}
