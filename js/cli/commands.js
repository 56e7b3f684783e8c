// Every subcommand. Its code is imported only when it runs.
/** @import { TaskOptions } from 'npy-wasm' */
/** @import { Flags } from './arguments.js' */
/** @import { FlagTable } from './flags.js' */
import * as F from './flags.js';
import { CHOOSING, RESHAPING, WRITING } from './rule-flags.js';

/** @typedef {TaskOptions & { signal: AbortSignal }} Task */
/** Resolves to the exit status, or to nothing for 0. @typedef {(operands: string[], flags: Flags, task: Task) => Promise<number | void>} Run */

/**
 * @typedef {object} Command
 * @property {string} summary
 * @property {string} operands as the help shows them: `[NAME]` is optional, and `NAME...` repeats
 * @property {string[]} [notes]
 * @property {FlagTable} flags
 * @property {Record<string, FlagTable>} [groups] more flags, under headings
 * @property {string[]} [examples]
 * @property {number} [failureStatus] if not 1
 * @property {Run} run
 */

/** @type {(load: () => Promise<{ run: Run }>) => Run} */
const lazily =
  (load) =>
  async (...args) =>
    (await load()).run(...args);

/** @type {Record<string, Command>} */
export const COMMANDS = {
  info: {
    summary: 'list the arrays in a file, with their types, shapes and sizes',
    operands: 'FILE...',
    flags: F.JSON_OUTPUT,
    groups: F.READING,
    examples: ['model.safetensors', '--json https://example.com/data.npz'],
    run: lazily(() => import('./info.js')),
  },
  show: {
    summary: 'print values',
    operands: 'FILE...',
    notes: ['Long axes are cut short. To print every number: npy convert FILE - --to text'],
    flags: {
      ...F.NAMES,
      ...F.PART,
      ...F.CAST,
      json: { help: 'print every value as JSON, one line for each array' },
      ...F.NO_VERIFY,
    },
    groups: F.READING,
    examples: ['weights.npy', "train.npz --name images --slice '0, :4, :4'"],
    run: lazily(() => import('./show.js')),
  },
  stats: {
    summary: 'print the range, mean and standard deviation of each array',
    operands: 'FILE...',
    notes: [
      'NaNs and infinities are counted, and left out of the other figures.',
      'A complex number counts as its magnitude.',
    ],
    flags: {
      ...F.NAMES,
      ...F.PART,
      ...F.CAST,
      axis: {
        value: 'N,N',
        parse: F.integers,
        expected: 'axes such as 0 or 0,2,3',
        help: 'summarise along these axes, as NumPy does',
      },
      'per-column': { help: 'summarise each column of a table, as records are by default' },
      ...F.JSON_OUTPUT,
      ...F.NO_VERIFY,
    },
    groups: F.READING,
    examples: ['checkpoint.npz', 'table.csv --per-column', 'images.npy --axis 0,2,3'],
    run: lazily(() => import('./stats.js')),
  },
  convert: {
    summary: 'change the format, the precision or the choice of arrays',
    operands: 'INPUT OUTPUT',
    notes: [
      'The extension of OUTPUT gives its format.',
      '--dtype, --slice and --transpose also take PATTERN=VALUE, any number of times.',
      "The first pattern to match an array's name in INPUT wins; 'keep' leaves it be.",
    ],
    flags: { ...CHOOSING, ...RESHAPING, ...F.NO_VERIFY },
    groups: { Writing: WRITING, ...F.READING },
    examples: [
      'model.npz model.safetensors --dtype float16',
      "m.ckpt m.safetensors --rename 'state_dict.*=*' --dry-run",
      "model/ m.safetensors --dtype '*.weight=float16' --shard-bytes 2GB",
      'data.npz labels.csv --include labels',
      'scan.bin scan.npy --stored-as float32 --shape -1,4',
    ],
    run: lazily(() => import('./convert.js')),
  },
  concat: {
    summary: 'join arrays end to end, along their first axis',
    operands: 'INPUT... OUTPUT',
    notes: ['Archives are joined name by name.'],
    flags: { ...CHOOSING, ...F.NO_VERIFY },
    groups: { Writing: WRITING, ...F.READING },
    examples: ['monday.npy tuesday.npy week.npy', 'parts/*.npz all.npz --compress'],
    run: lazily(() => import('./concat.js')),
  },
  pack: {
    summary: 'put .npy files into a .npz or safetensors archive',
    operands: 'ARCHIVE FILE...',
    notes: [
      'A folder stands for every file under it, and NAME=FILE names an array.',
      'A .npz gets the files byte for byte.',
    ],
    flags: {
      to: F.formatFlag(({ named, writable }) => named && writable, 'by extension'),
      ...F.ARCHIVE,
      ...F.STORED_AS,
      ...F.LIMIT,
      ...F.FORCE,
      ...F.QUIET,
    },
    examples: ['data.npz x.npy y.npy --compress', 'model.safetensors weights/'],
    run: lazily(() => import('./pack.js')),
  },
  unpack: {
    summary: 'write the members of an archive as .npy files',
    operands: 'ARCHIVE [FOLDER]',
    notes: [
      'FOLDER defaults to the name of the archive, without its extension.',
      'Files appear only once all of them have been written and checked.',
    ],
    flags: { ...F.FILTER, ...F.RENAME, ...F.NO_VERIFY, ...F.LIMIT, ...F.FORCE, ...F.QUIET },
    examples: ['data.npz', "model.safetensors weights --include 'encoder.*'"],
    run: lazily(() => import('./unpack.js')),
  },
  diff: {
    summary: 'compare the arrays of two files',
    operands: 'A B',
    notes: [
      'Numbers match if |a - b| <= atol + rtol * |b|, whatever their types.',
      'The exit status is 0 if the files match, 1 if they differ, and 2 for trouble.',
    ],
    flags: {
      rtol: { ...F.TOLERANCE, help: 'relative tolerance (default: 0)' },
      atol: { ...F.TOLERANCE, help: 'absolute tolerance (default: 0)' },
      'nan-differs': { help: 'NaN does not match NaN' },
      strict: { help: 'dtypes, metadata and other files must be the same too' },
      name: { short: 'n', value: 'NAME', help: 'only this array' },
      ...F.PART,
      ...F.CAST,
      ...F.FILTER,
      ...F.JSON_OUTPUT,
      ...F.NO_VERIFY,
      quiet: { short: 'q', help: 'print nothing but errors' },
    },
    groups: F.READING,
    examples: ['expected.npy actual.npy', 'model.safetensors model.npz --rtol 1e-3 --atol 1e-7'],
    failureStatus: 2,
    run: lazily(() => import('./diff.js')),
  },
  verify: {
    summary: 'read files to the end, and check their structure and checksums',
    operands: 'FILE...',
    flags: { ...F.JSON_OUTPUT, quiet: { short: 'q', help: 'print nothing but errors' } },
    groups: F.READING,
    examples: ['downloads/*.npz'],
    run: lazily(() => import('./verify.js')),
  },
  view: {
    summary: 'look at a file or a model in the browser, or open the converter',
    operands: '[FILE]',
    notes: [
      'It serves the viewer and the files of that one model, on this machine only,',
      'until Ctrl-C. With no FILE, it serves the converter page.',
    ],
    flags: {
      port: { ...F.wholeNumber(65535), help: 'the port to listen on (default: any free one)' },
    },
    examples: ['model.safetensors'],
    run: lazily(() => import('./view.js')),
  },
};
