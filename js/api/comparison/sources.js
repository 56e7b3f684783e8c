// Opens the two inputs of loadDiff, and compares all that they contain.
/** @import { DiffOptions, FileDiff } from '../../index.js' */
/** @import { Container, Task } from '../../internal.js' */
/** @import { Borrowed } from '../shared/borrow.js' */
/** @import { Inputs } from './inputs.js' */
import { NpyError } from '../../base/errors.js';
import { Job } from '../../base/job.js';
import { retryAfterAppend } from '../../formats/file.js';
import { cursorOf } from '../../io/cursor.js';
import { copySource } from '../../io/sources/file-list.js';
import { SCAN_RULES, withFile } from '../shared/borrow.js';
import { Selection } from '../shared/select.js';
import { haveSameBytes } from './bytes.js';
import { Comparison } from './comparison.js';
import { runOnInputs } from './inputs.js';
import { diffSkippedFiles } from './skipped-files.js';

/** An ONNX graph, or TorchScript's code and extra files. @type {(container: Container) => boolean} */
const hasProgram = ({ format, otherZipFiles = [], children = [] }) =>
  format === 'onnx' ||
  otherZipFiles.some(({ name }) => name.endsWith('/constants.pkl')) ||
  children.some(({ container }) => hasProgram(container));

/** Whether the inputs are two files with the same bytes. @type {(files: Borrowed[]) => Task<boolean>} */
function* areIdentical(files) {
  if (files.some(({ source }) => source.size === Infinity)) return false;
  return yield* haveSameBytes(
    files.map(({ source, job }) => ({ cursor: cursorOf(source, job), start: 0 })),
  );
}

/**
 * @param {Inputs} inputs
 * @param {DiffOptions} options
 * @returns {Task<FileDiff>}
 */
function* diffInputs(inputs, options) {
  const { files } = inputs;
  const selection = new Selection(options);
  const hasName = files.some(({ job }) => job.options.name !== undefined);
  const isWhole = !selection.isPartial && !hasName && (options.slice ?? options.take) === undefined;
  // Over a network, the other file's order could make reading ahead costly.
  for (const { source, job } of files)
    job.readsAll = isWhole && source.size < Infinity && !source.remote;

  const comparison = new Comparison(inputs, options);
  yield* comparison.compareFiles(selection);
  const { result, names } = comparison;
  selection.check([...names, ...files.flatMap(({ container }) => container.skipped ?? [])]);

  /** @type {Awaited<ReturnType<typeof diffSkippedFiles>>} */
  let skipped = yield diffSkippedFiles(files, (name) => !hasName && selection.has(name));
  if (!hasName && !selection.isPartial && files.some(({ container }) => hasProgram(container)))
    skipped.push({ name: 'graph', reason: 'program', isChanged: false });
  if (skipped.length && result.equal && (yield* areIdentical(files))) skipped = [];
  for (const { name, reason, isChanged } of skipped) {
    if (isChanged) result.changedFiles.push(name);
    else result.notCompared.push({ name, reason });
    // A model with no tensors, such as a tree ensemble, has its parameters in its graph.
    const mayHaveArrays = reason === 'program' ? !result.arrays.size : reason !== 'no-arrays';
    if (options.strict || mayHaveArrays) result.equal = false;
  }
  if (selection.isPartial && result.equal && !result.arrays.size)
    throw new NpyError('not-found', 'include and exclude leave no array');
  return result;
}

/**
 * Both files' directories and pickles are in memory at once, so they share one budget.
 * @type {(sources: unknown[], options: DiffOptions) => Promise<FileDiff>}
 */
function openAndDiff([a, b], options) {
  const job = new Job('loadDiff', options);
  const read = Object.fromEntries(Object.entries(options).filter(([key]) => key in SCAN_RULES));
  /** @type {(first: Borrowed) => Promise<FileDiff>} */
  const openSecond = (first) => {
    const { limits } = job;
    /** @param {Borrowed} second */
    const compareFiles = (second) =>
      runOnInputs([first, second], job, [limits, job.limits], (inputs) =>
        diffInputs(inputs, options),
      );
    return withFile(b, 'loadDiff', { ...read, onProgress: undefined }, compareFiles, job.budget);
  };
  return withFile(a, 'loadDiff', read, openSecond, job.budget);
}

/** @type {(sources: unknown[], options: DiffOptions) => Promise<FileDiff>} */
export function diffSources(sources, options) {
  const copies = sources.map(copySource);
  return retryAfterAppend(copies, options.signal, () => openAndDiff(copies, options));
}
