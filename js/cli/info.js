// npy info: a file's arrays and metadata.
/** @import { ArrayFile, ArrayInfo, Field, MetadataValue } from 'npy-wasm' */
/** @import { Run } from './commands.js' */
import { verify } from 'npy-wasm';
import { messageOf } from './advice.js';
import { forEach, report } from './failures.js';
import { forEachFile } from './input.js';
import { isFolder } from './operands.js';
import { print, printSection } from './terminal.js';
import {
  counted,
  cutShort,
  listed,
  showBytes,
  showCount,
  showShape,
  table,
  toJson,
} from './text.js';

const MAX_METADATA_LINES = 100;

/** @param {Field} field */
const showField = ({ name, dtype, shape }) =>
  `${name} ${dtype}${shape.length ? showShape(shape) : ''}`;

/** @type {(value: MetadataValue, isItem?: boolean) => string} */
function showValue(value, isItem) {
  if (Array.isArray(value)) return `[${listed(value, (item) => cutShort(showValue(item, true)))}]`;
  if (typeof value !== 'string') return String(value ?? 'None');
  return isItem ? JSON.stringify(cutShort(value)) : cutShort(value);
}

/** @param {Record<string, MetadataValue>} metadata */
function describeMetadata(metadata) {
  const keys = Object.keys(metadata);
  const more = keys.length - MAX_METADATA_LINES;
  return [
    ...keys
      .slice(0, MAX_METADATA_LINES)
      .map((key) => `metadata ${cutShort(key)}: ${showValue(metadata[key])}`),
    ...(more > 0 ? [`and ${showCount(more)} more; --json has them all`] : []),
  ];
}

/** What the table has no column for. @param {ArrayInfo} info */
function* detailsOf({ name, fields, columns, bytesPerRow, bytesPerColumn }) {
  if (fields) yield `fields of ${name}: ${listed(fields, showField)}`;
  if (columns) yield `columns: ${listed(columns)}`;
  if (bytesPerRow)
    yield `fixed width: ${bytesPerRow} bytes a row${bytesPerColumn ? `, ${bytesPerColumn} a column` : ''}`;
}

/** @param {ArrayInfo[]} arrays */
function totalOf(arrays) {
  /** @param {'size' | 'bytes' | 'storedBytes'} key */
  const sum = (key) => arrays.reduce((total, info) => total + info[key], 0);
  return { size: sum('size'), bytes: sum('bytes'), storedBytes: sum('storedBytes') };
}

/** @param {ArrayInfo[]} arrays */
function describe(arrays) {
  const isDeflated = arrays.some(({ compression }) => compression === 'deflate');
  const isQuantized = arrays.some(({ quantization }) => quantization);
  const stored = isQuantized ? ['stored'] : isDeflated ? ['compressed'] : [];
  /** @param {ReturnType<typeof totalOf>} sizes */
  const amounts = ({ size, bytes, storedBytes }) => [
    showCount(size),
    showBytes(bytes),
    ...stored.map(() => showBytes(storedBytes)),
  ];
  const rows = [
    ['name', 'dtype', 'shape', 'elements', 'size', ...stored],
    ...arrays.map((info) => [
      info.name,
      info.quantization ? `${info.dtype} (${info.quantization})` : info.dtype,
      showShape(info.shape) + (info.order === 'F' ? ' Fortran' : ''),
      ...amounts(info),
    ]),
  ];
  if (arrays.length > 1) rows.push(['total', '', '', ...amounts(totalOf(arrays))]);
  const lines = arrays.length ? table(rows, 3) : [];
  if (arrays.length > 1) lines.splice(-1, 0, '-'.repeat(lines[0].length));
  return [...lines, ...arrays.flatMap((info) => [...detailsOf(info)])];
}

/**
 * Counting a table's rows does not show that they are numbers, so this reads them. If they are
 * not, it prints what the table is instead of an array, and returns true.
 * @type {(file: ArrayFile, label: string, asJson: boolean) => Promise<boolean>}
 */
async function describesBadTable(file, label, asJson) {
  const { rows = 0, dialect } = await file.info();
  const [error] = (await verify(file)).errors.values();
  if (!error || !dialect) return false;
  const { width, names, textColumns } = dialect;
  if (asJson) {
    const { format } = file;
    print(toJson({ file: label, format, arrays: [], rows, dialect, error: messageOf(error) }));
  } else {
    const textual = textColumns.map((position) => names?.[position] ?? position);
    printSection([
      `${label}: text, ${counted(rows, 'row')} of ${counted(width, 'column')}, not an array of numbers as it stands`,
      ...(names ? [`columns: ${listed(names)}`] : []),
      ...(textual.length ? [`columns with text: ${listed(textual)}`] : []),
    ]);
  }
  report(error);
  return true;
}

/** @type {Run} */
export const run = (operands, flags, task) =>
  forEachFile(operands, flags, task, async (file, label) => {
    const { format, skipped } = file;
    if (format === 'text' && (await describesBadTable(file, label, flags.json))) return 1;
    /** @type {ArrayInfo[]} */
    const arrays = [];
    /** @type {Set<string>} */
    const pickles = new Set();
    const status = await forEach(
      file.listArrays(),
      task.signal,
      async ({ info, error, pickle }) => {
        if (error) throw error;
        arrays.push(info);
        if (pickle !== undefined) pickles.add(pickle);
      },
    );
    const tables = [file.metadata];
    for (const pickle of pickles) tables.push((await file.parts(pickle)).metadata);
    const metadata = Object.fromEntries(tables.flatMap(Object.entries));
    const pickled = pickles.size > 0;
    if (flags.json) {
      const total = totalOf(arrays);
      print(toJson({ file: label, format, pickled, metadata, arrays, total, skipped }));
    } else {
      const isGzipped = arrays.some(({ compression }) => compression === 'gzip');
      const kind = isFolder(label)
        ? `a folder, read as ${format}`
        : `${isGzipped ? 'gzipped ' : ''}${format}`;
      const holder = pickled && file.names.length === 1 ? 'a pickle of ' : '';
      printSection([
        `${label}: ${kind}, ${holder}${counted(arrays.length, 'array')}`,
        ...describe(arrays),
        ...describeMetadata(metadata),
        ...(skipped?.length ? [`not read: ${listed(skipped)}`] : []),
      ]);
    }
    return status;
  });
