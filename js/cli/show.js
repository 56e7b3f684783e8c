// npy show: an array's values.
/** @import { AnyArray, ArrayFile, ArrayInfo, ReadOptions } from 'npy-wasm' */
/** @import { Flags } from './arguments.js' */
/** @import { Run } from './commands.js' */
import { format } from 'npy-wasm';
import { forEachArray, forEachFile } from './input.js';
import { MAX_VALUES, jsonValues, tooManyValues } from './json-values.js';
import { withTrailingNames } from './operands.js';
import { print, printSection, warn } from './terminal.js';
import { listed, showShape, toJson } from './text.js';

/** Only a few values are printed, so no more than this is read unless a slice asks for it. */
const MAX_BYTES = 64e6;
const MAX_STRINGS = 1e6;
/** How much of each axis is shown of an array that is larger. */
const CORNER = 6;

/** The type to round to, for one that is wider than JS has. @param {ArrayInfo} info */
function nearestTo({ kind, itemSize }) {
  if (kind === 'float' && itemSize > 8) return 'float64';
  return kind === 'complex' && itemSize > 16 ? 'complex128' : undefined;
}

/** A slice for the start of a large array, or undefined to read it all. @param {ArrayInfo} info */
function cornerOf({ kind, shape, bytes, size }) {
  const isLarge = bytes > MAX_BYTES || (kind === 'unicode' && size > MAX_STRINGS);
  if (!isLarge || kind === 'object' || !shape.length) return undefined;
  return shape
    .map((length, axis) => (axis < shape.length - 3 ? ':1' : length > CORNER ? `:${CORNER}` : ':'))
    .join(', ');
}

/** @type {(file: ArrayFile, info: ArrayInfo, flags: Flags) => Promise<AnyArray>} */
function read(file, info, { slice, take, dtype = nearestTo(info) }) {
  /** @type {ReadOptions} */
  const options = { name: info.name, slice, take, dtype, order: 'keep' };
  return file.read(options);
}

/** @type {(file: ArrayFile, info: ArrayInfo, flags: Flags) => Promise<string[]>} */
async function describe(file, info, flags) {
  const corner = flags.slice === undefined && !flags.take ? cornerOf(info) : undefined;
  const array = await read(file, info, { slice: corner, ...flags });
  return [
    ...(corner
      ? [`# [${corner}] of ${showShape(info.shape)}; choose another part with --slice`]
      : []),
    ...(!flags.dtype && nearestTo(info) ? [`# rounded from ${info.dtype}`] : []),
    ...(info.quantization ? [`# decoded from ${info.quantization}`] : []),
    ...(array.columns ? [`# columns: ${listed(array.columns)}`] : []),
    ...format(array).split('\n'),
  ];
}

/** @type {(file: ArrayFile, info: ArrayInfo, flags: Flags) => Promise<object>} */
async function forJson(file, info, flags) {
  if (flags.slice === undefined && !flags.take && info.size > MAX_VALUES) throw tooManyValues();
  const array = await read(file, info, flags);
  const { dtype, shape, columns } = array;
  if (shape.reduce((count, length) => count * length, 1) > MAX_VALUES) throw tooManyValues();
  return { name: info.name, dtype, shape, columns, data: jsonValues(array) };
}

/**
 * Prints the whole value of a pickle that has no arrays.
 * @type {(file: ArrayFile, label: string, title: string[], flags: Flags) => Promise<void>}
 */
async function printValue(file, label, title, { json }) {
  if (file.format !== 'pickle' && file.format !== 'torch') {
    const message = `${label}: no arrays`;
    return json ? warn(message) : printSection([message]);
  }
  /** @type {AnyArray} */
  const array = {
    data: [await file.object()],
    dtype: 'object',
    shape: [],
    order: 'C',
    strides: [],
  };
  if (json) print(toJson({ file: label, dtype: 'object', shape: [], data: jsonValues(array) }));
  else printTitled(title, format(array).split('\n'));
}

/** @type {(title: string[], lines: string[]) => void} */
const printTitled = (title, lines) =>
  printSection(title.length ? [`${title.join(': ')}:`, ...lines] : lines);

/** @type {Run} */
export function run(words, given, task) {
  const [operands, flags] = withTrailingNames(words, given);
  return forEachFile(operands, flags, task, (file, label) => {
    const title = operands.length > 1 ? [label] : [];
    if (!flags.name && !file.names.length) return printValue(file, label, title, flags);
    // A pickled member is shown whole, as Python would show it.
    return forEachArray(file, flags, { signal: task.signal, expand: false }, async (info) => {
      if (flags.json) return print(toJson({ file: label, ...(await forJson(file, info, flags)) }));
      const lines = await describe(file, info, flags);
      const { name } = info;
      const isNamed = flags.name
        ? flags.name.length > 1
        : name !== 'arr_0' || file.names.length > 1;
      printTitled(isNamed ? [...title, name] : title, lines);
    });
  });
}
