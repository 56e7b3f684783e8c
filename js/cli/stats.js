// npy stats: figures for each array, column, field, or place along the axes that remain.
/** @import { ArrayFile, ArrayInfo, AxisStats, Kind, Stats } from 'npy-wasm' */
/** @import { Flags } from './arguments.js' */
/** @import { Run } from './commands.js' */
import { loadStats } from 'npy-wasm';
import { UsageError } from './arguments.js';
import { forEachArray, forEachFile } from './input.js';
import { withTrailingNames } from './operands.js';
import { print, printSection, warn } from './terminal.js';
import { showCount, showNumber, table, toJson } from './text.js';

/** @type {Kind[]} */
const NUMERIC = ['bool', 'integer', 'float', 'complex'];
/** A table shows this many places along the axes of one array. JSON has them all. */
const MAX_PLACES = 1000;
const HEADINGS = ['name', 'dtype', 'count', 'min', 'max', 'mean', 'std', 'zeros', 'nan', 'inf'];

/** @typedef {{ name: string, column?: string, dtype: string, stats?: Stats }} Result */

/** @type {(result: Result) => string[]} */
function rowOf({ name, column, dtype, stats }) {
  if (column !== undefined) name = name === 'arr_0' ? column : `${name}.${column}`;
  if (!stats) return [name, dtype, ...HEADINGS.slice(2).map(() => '-')];
  const { count, finite, min, max, mean, std, zeros, nan, inf } = stats;
  const figures = [min, max, mean, std].map((value) => (finite ? showNumber(value) : '-'));
  return [name, dtype, showCount(count), ...figures, ...[zeros, nan, inf].map(showCount)];
}

/** Two columns of zeros are said in words, which keeps most tables within 80 columns. @param {string[][]} rows */
function describe(rows) {
  const counts = rows.slice(1).flatMap((row) => row.slice(-2));
  if (counts.some((count) => count !== '0' && count !== '-')) return table(rows, 2);
  const lines = table(
    rows.map((row) => row.slice(0, -2)),
    2,
  );
  return counts.includes('0') ? [...lines, 'no NaN or infinity'] : lines;
}

/**
 * The first results along some axes, each named by its index.
 * @type {(result: Omit<Result, 'stats'>, along: AxisStats) => Result[]}
 */
function placesOf({ name, dtype }, { shape, ...figures }) {
  const count = figures.count.length;
  if (count > MAX_PLACES)
    warn(`"${name}" has ${showCount(count)} results, of which only --json prints all`);
  return Array.from({ length: Math.min(count, MAX_PLACES) }, (_, flat) => {
    let stride = count;
    const index = shape.map((length) => Math.floor(flat / (stride /= length)) % length);
    const entries = Object.entries(figures).map(([key, values]) => [key, values[flat]]);
    const stats = /** @type {Stats} */ (Object.fromEntries(entries));
    return { name: shape.length ? `${name}[${index.join(', ')}]` : name, dtype, stats };
  });
}

/**
 * The type of a field, which may be nested. A table's columns have the table's.
 * @type {(outer: Pick<ArrayInfo, 'dtype' | 'fields'>, column: string) => string}
 */
function dtypeOfColumn({ dtype, fields = [] }, column) {
  const exact = fields.find(({ name }) => name === column);
  const holder = fields.find(({ name }) => column.startsWith(`${name}.`));
  return (
    exact?.dtype ?? (holder ? dtypeOfColumn(holder, column.slice(holder.name.length + 1)) : dtype)
  );
}

/** @type {(file: ArrayFile, info: ArrayInfo, flags: Flags) => Promise<Result[]>} */
async function summarise(file, info, flags) {
  const { name, dtype, kind, shape } = info;
  const options = { name, slice: flags.slice, take: flags.take, dtype: flags.dtype };
  // An array that was asked for by name gets the library's reason, and not dashes.
  const isWanted = NUMERIC.includes(kind) || flags.name || (kind === 'object' && flags.dtype);
  if (info.fields || (isWanted && flags.perColumn && (shape.length > 1 || flags.name))) {
    const columns = await loadStats(file, { ...options, perColumn: true });
    if (!columns.size) return [{ name, dtype }];
    return Array.from(columns, ([column, stats]) => ({
      name,
      column,
      dtype: dtypeOfColumn(info, column),
      stats,
    }));
  }
  if (!isWanted) return [{ name, dtype }];
  if (!flags.axis) return [{ name, dtype, stats: await loadStats(file, options) }];
  const along = await loadStats(file, { ...options, axis: /** @type {number[]} */ (flags.axis) });
  return flags.json
    ? [{ name, dtype, stats: /** @type {any} */ (along) }]
    : placesOf({ name, dtype }, along);
}

/** @type {Run} */
export function run(words, given, task) {
  const [operands, flags] = withTrailingNames(words, given);
  if (flags.axis && flags.perColumn) throw new UsageError('give --axis or --per-column, not both');
  return forEachFile(operands, flags, task, async (file, label) => {
    const rows = [HEADINGS];
    const status = await forEachArray(file, flags, { signal: task.signal }, async (info) => {
      for (const result of await summarise(file, info, flags)) {
        const { stats, ...subject } = result;
        if (flags.json) print(toJson({ file: label, ...subject, ...stats }));
        else rows.push(rowOf(result));
      }
    });
    if (!status && !file.names.length) {
      const message = `${label}: no arrays, so there is nothing numeric to summarise`;
      if (flags.json) warn(message);
      else printSection([message]);
    }
    if (rows.length > 1)
      printSection([...(operands.length > 1 ? [`${label}:`] : []), ...describe(rows)]);
    return status;
  });
}
