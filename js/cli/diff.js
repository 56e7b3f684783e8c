// npy diff: where two files differ.
/** @import { ArrayDiff, ArrayFile, ElementPair, FileDiff, Source, Uncompared } from 'npy-wasm' */
/** @import { Flags } from './arguments.js' */
/** @import { Run, Task } from './commands.js' */
import { NpyError, astype, format, kindOf, loadDiff, open } from 'npy-wasm';
import { generalOptions, sourceOptions } from './flags.js';
import { sourceOf } from './input.js';
import { labelOf } from './operands.js';
import { print } from './terminal.js';
import { counted, listed, showCount, showNumber, showShape, toJson } from './text.js';

/**
 * Opens one side. The flags that describe raw bytes or text are for a side that does not describe
 * itself, so that such a file can be compared with a .npy.
 * @type {(source: Source, flags: Flags, task: Task) => Promise<ArrayFile>}
 */
async function openSide(source, flags, { signal }) {
  const options = { ...sourceOptions(flags), signal };
  const general = { ...generalOptions(flags), recover: options.recover, signal };
  try {
    const file = await open(source, general);
    if (file.format !== 'text') return file;
    await file.close();
  } catch (error) {
    if (!(error instanceof NpyError) || Symbol.asyncIterator in Object(source)) throw error;
  }
  return open(source, options);
}

/** @param {string} dtype */
function isHeldAsFloat32(dtype) {
  try {
    return astype([], dtype).data instanceof Float32Array;
  } catch {
    return false;
  }
}

/** @type {(value: any, dtype: string) => string} */
function showValue(value, dtype) {
  if (typeof value === 'number' && isHeldAsFloat32(dtype)) {
    // The fewest digits that tell it from its neighbours.
    for (let digits = 6; digits < 9; digits++)
      if (Math.fround(Number(value.toPrecision(digits))) === value)
        return showNumber(value, digits);
    return showNumber(value, 9);
  }
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : showNumber(value);
  if (kindOf(dtype) === 'complex' && 're' in value)
    return `${showValue(value.re, dtype)}${showValue(value.im, dtype).replace(/^(?!-)/, '+')}j`;
  if (kindOf(dtype) === 'record') return toJson(value).replace(/^(.{200}).+/s, '$1...');
  const text = format({ data: [value], dtype: 'object', shape: [], order: 'C', strides: [] });
  return text.replace(/^array\(|, dtype=object\)$/g, '');
}

/** @type {(pair: ElementPair, found: ArrayDiff) => string} */
const showPair = ({ index, a, b }, { dtypes }) =>
  `${index.length ? `[${index.join(', ')}]` : 'value'}: ${showValue(a, dtypes[0])} vs ${showValue(b, dtypes[1])}`;

/** @param {ArrayDiff} found */
const isRetyped = ({ dtypes }) => dtypes[0] !== dtypes[1];

/** @type {(name: string, found: ArrayDiff) => string[]} */
function describe(name, found) {
  const { incomparable, shapes, dtypes, count, mismatches, first, largest } = found;
  if (incomparable === 'shape')
    return [`${name}: shapes differ: ${shapes.map(showShape).join(' vs ')}`];
  if (incomparable && !isRetyped(found)) return [`${name}: the records have different fields`];
  if (!first) return [`${name}: dtypes differ: ${dtypes.join(' vs ')}`];
  const types = isRetyped(found) ? ` (${dtypes.join(' vs ')})` : '';
  return [
    `${name}: ${showCount(mismatches)} of ${counted(count, 'element')} ${mismatches === 1 ? 'differs' : 'differ'}${types}`,
    `  first    ${showPair(first, found)}`,
    ...(largest && `${largest.index}` !== `${first.index}`
      ? [`  largest  ${showPair(largest, found)}`]
      : []),
    ...(largest ? [`  ${showExtremes([found])}`] : []),
  ];
}

/** @param {ArrayDiff[]} diffs */
function showExtremes(diffs) {
  /** @param {'maxAbsolute' | 'maxRelative'} key */
  const most = (key) =>
    showNumber(
      diffs.reduce((max, found) => Math.max(max, found[key]), 0),
      3,
    );
  return `off by up to ${most('maxAbsolute')} (absolute), ${most('maxRelative')} (relative)`;
}

/** @type {Record<Uncompared['reason'], string>} */
const REASONS = {
  copy: 'another copy of the weights',
  'training-state': 'training state',
  checkpoint: 'an earlier checkpoint',
  'outside-model': 'not part of the model',
  table: 'a table beside arrays',
  unrecognized: 'unknown format',
  link: 'a link to a directory',
  hidden: 'hidden',
  'no-arrays': 'no arrays',
  'trailing-data': 'data follows the array; see --recover',
  program: "the model's program",
  'python-value': 'Python values',
};

/** @param {FileDiff} result */
const describeOtherContent = ({ changedMetadata, changedFiles, notCompared }) => [
  ...(changedMetadata.length ? [`metadata differs: ${listed(changedMetadata)}`] : []),
  ...(changedFiles.length ? [`other files differ: ${listed(changedFiles)}`] : []),
  ...Array.from(
    Map.groupBy(notCompared, ({ reason }) => REASONS[reason]),
    ([reason, items]) => `not compared (${reason}): ${listed(items.map(({ name }) => name))}`,
  ),
];

/**
 * @param {FileDiff} result
 * @param {[string, ArrayDiff][]} differing
 */
function summaryOf(result, differing) {
  const { equal, arrays, onlyInA, onlyInB } = result;
  const unpaired = onlyInA.length + onlyInB.length;
  const diffs = [...arrays.values()];
  if (differing.length || unpaired) {
    const total = arrays.size + unpaired;
    const count = differing.length + unpaired;
    return total > 1
      ? [`${showCount(count)} of ${counted(total, 'array')} ${count === 1 ? 'differs' : 'differ'}`]
      : [];
  }
  if (!equal) {
    const isChanged = result.changedMetadata.length || result.changedFiles.length;
    const verdict = isChanged ? 'the files differ' : 'the comparison is incomplete';
    return [
      arrays.size
        ? `${verdict}; ${counted(arrays.size, 'array')} compared, with no difference`
        : verdict,
    ];
  }
  if (!arrays.size) return ['the files match, and have no arrays'];
  const subject = arrays.size === 1 ? 'the arrays match' : `${counted(arrays.size, 'array')} match`;
  const types = new Set(diffs.filter(isRetyped).map(({ dtypes }) => dtypes.join(' vs ')));
  const isExact = diffs.every(({ maxAbsolute }) => !maxAbsolute);
  return [
    `${subject}${types.size ? ` (${[...types].join(', ')})` : ''}${isExact ? '' : `, ${showExtremes(diffs)}`}`,
  ];
}

/** Python objects can have cycles, so JSON gets their text. @type {(found: ArrayDiff) => ArrayDiff} */
function forJson(found) {
  const { first, dtypes } = found;
  if (!first || kindOf(dtypes[0]) !== 'object') return found;
  return {
    ...found,
    first: { ...first, a: showValue(first.a, 'object'), b: showValue(first.b, 'object') },
  };
}

/** @type {Run} */
export async function run(operands, flags, task) {
  const { rtol, atol, dtype, name, slice, take, include, exclude, strict } = flags;
  const options = { rtol, atol, dtype, name, slice, take, include, exclude, strict, ...task };
  const sources = [await sourceOf(operands[0], task), await sourceOf(operands[1], task)];
  /** @type {ArrayFile[]} */
  const files = [];
  let result;
  try {
    const read = sourceOptions(flags);
    const hasOwnOptions = read.format !== undefined || read.shape !== undefined;
    if (hasOwnOptions)
      for (const source of sources) files.push(await openSide(source, flags, task));
    const [a, b] = hasOwnOptions ? files : sources;
    result = await loadDiff(a, b, {
      ...(!hasOwnOptions && read),
      ...options,
      equalNan: !flags.nanDiffers,
    });
  } finally {
    await Promise.all(files.map((file) => file.close()));
  }

  const { equal, onlyInA, onlyInB } = result;
  const differing = [...result.arrays].filter(
    ([, found]) => !found.equal || (strict && isRetyped(found)),
  );
  if (flags.json) {
    const arrays = Array.from(result.arrays, ([key, found]) => ({ name: key, ...forJson(found) }));
    print(toJson({ ...result, arrays }));
  } else if (!flags.quiet) {
    print([
      ...differing.flatMap((entry) => describe(...entry)),
      ...[onlyInA, onlyInB].flatMap((names, side) =>
        names.map((key) => `${key}: only in ${labelOf(operands[side])}`),
      ),
      ...describeOtherContent(result),
      ...summaryOf(result, differing),
    ]);
  }
  return equal ? 0 : 1;
}
