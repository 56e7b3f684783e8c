// format(): a summary of an array for people, after NumPy's repr.
/** @import { AnyArray, Complex } from '../index.js' */
/** @import { Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { maskOf } from '../arrays/masks.js';
import { floatText } from '../arrays/number-text.js';
import { describe, quote } from '../base/errors.js';
import { countOf, stridesOf } from '../base/shape.js';
import { checkElements, pick } from '../engine/values/arrange.js';
import { readField } from '../engine/values/fields.js';
import { runHelper, unlessIndex } from '../engine/values/helper.js';
import { flatValues } from '../engine/values/lists.js';
import { HIDDEN, aroundMask, stringsOf } from '../engine/values/strings.js';

/** Arrays with more elements than this show only the ends of their long axes. */
const THRESHOLD = 1000;
const EDGE = 3;
const LINE_WIDTH = 75;
/** For what is inside a record or a Python object. */
const MAX_ITEMS = 8;
const MAX_DEPTH = 3;

const PREFIX = 'array(';
const ELIDED = -1;

/** A float64 is rounded to this many digits, but never before its first decimal. */
const MAX_DIGITS = 9;

/** @type {(value: number, dtype: string) => string} */
function formatFloat(value, dtype) {
  if (!/^(float64|complex128|object)$/.test(dtype)) return floatText(value, dtype, '.');
  const wholeDigits = Math.abs(value) < 1e16 ? `${Math.trunc(Math.abs(value))}`.length : 0;
  const rounded = value && Number(value.toPrecision(Math.max(MAX_DIGITS, wholeDigits + 1)));
  return floatText(Number.isFinite(rounded) ? rounded : value, 'float64', '.');
}

/** @type {(value: Complex, dtype: string) => string} */
const formatComplex = ({ re, im }, dtype) =>
  `${formatFloat(re, dtype)}${formatFloat(im, dtype).replace(/^(?!-)/, '+')}j`;

/** @type {(shape: number[]) => string} */
const formatShape = (shape) => `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;

/** @param {Uint8Array} bytes */
function formatBytes(bytes) {
  const shown = Array.from(bytes.subarray(0, 64), (byte) =>
    byte >= 32 && byte < 127 && byte !== 34 && byte !== 92
      ? String.fromCharCode(byte)
      : `\\x${byte.toString(16).padStart(2, '0')}`,
  );
  return `b"${shown.join('')}${bytes.length > shown.length ? '...' : ''}"`;
}

/**
 * Any element, or anything inside a Python object.
 * @param {any} value
 * @param {string} dtype
 * @returns {string}
 */
function formatValue(value, dtype, depth = 0) {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'bigint')
    return BigInt.asIntN(256, value) === value ? `${value}` : '<huge int>';
  if (typeof value === 'number')
    return /int/.test(dtype) || (dtype === 'object' && Number.isInteger(value))
      ? `${value}`
      : formatFloat(value, dtype);
  if (typeof value !== 'object') return `<${typeof value}>`;
  if (value instanceof Uint8Array) return formatBytes(value);
  if ('re' in value) return formatComplex(value, dtype);
  // Python's dates and durations are arrays with no dimensions.
  if (value.shape?.length === 0 && /^(datetime|timedelta)/.test(value.dtype))
    return quote(runHelper('format', (job) => stringsOf(value, job))[0]);
  if ('shape' in value) return `array(shape=${formatShape(value.shape)}, dtype=${value.dtype})`;

  /** @type {(items: Iterable<any>, show?: (item: any) => string) => string} */
  const list = (items, show = (item) => formatValue(item, dtype, depth + 1)) => {
    const shown = [];
    for (const item of items) {
      if (depth >= MAX_DEPTH || shown.length === MAX_ITEMS) return [...shown, '...'].join(', ');
      shown.push(show(item));
    }
    return shown.join(', ');
  };
  if (value instanceof Map)
    return `{${list(value, (pair) => pair.map((/** @type {unknown} */ part) => formatValue(part, dtype, depth + 1)).join(': '))}}`;
  if (value instanceof Set) return `{${list(value)}}`;
  if (Array.isArray(value)) return `[${list(value)}]`;
  if (typeof value.pyClass !== 'string') return `<${describe(value)}>`;
  return quote(value.pyClass).slice(1, -1) + (value.args ? `(${list(value.args)})` : '');
}

/**
 * The text of each element of a 1-d array.
 * @param {AnyArray} array
 * @param {Job} job
 * @returns {Task<string[]>}
 */
function* formatElements(array, job) {
  const mask = maskOf(array);
  if (mask) return yield* aroundMask(array, mask, HIDDEN, (part) => formatElements(part, job), job);
  if (/^(datetime|timedelta)/.test(array.dtype)) return (yield* stringsOf(array, job)).map(quote);
  if (!('fields' in array) || !array.fields)
    return Array.from(yield* flatValues(array, job), (value) => formatValue(value, array.dtype));

  const { fields } = array;
  /** @type {string[][]} */
  const columns = [];
  for (const [index, { shape = [], dtype }] of fields.slice(0, 2 * MAX_ITEMS).entries()) {
    const isShown = !shape.length && dtype !== 'float128' && dtype !== 'complex256';
    columns.push(isShown ? yield* formatElements(yield* readField(array, index, job), job) : []);
  }
  const more = fields.length > columns.length ? ', ...' : '';
  /** @type {(row: number) => string[]} */
  const cells = (row) =>
    columns.map(
      (column, i) => column[row] ?? `<${fields[i].dtype} ${formatShape(fields[i].shape)}>`,
    );
  return Array.from({ length: array.shape[0] }, (_, row) => `(${cells(row).join(', ')}${more})`);
}

/**
 * The indices to show on each axis. Leading axes give way first when there are many.
 * @param {number[]} shape
 */
function shownIndices(shape) {
  const isLong = countOf(shape) > THRESHOLD;
  let shown = 1;
  return shape
    .toReversed()
    .map((length) => {
      const edge = shown * 2 * EDGE > THRESHOLD ? 1 : EDGE;
      const indices = Array.from(
        { length: isLong ? Math.min(length, 2 * edge) : length },
        (_, i) => (i < edge || !isLong || length <= 2 * edge ? i : length - 2 * edge + i),
      );
      if (isLong && shown > THRESHOLD && length > 1) return [0, ELIDED];
      shown *= indices.length;
      return indices.length < length ? indices.toSpliced(edge, 0, ELIDED) : indices;
    })
    .reverse();
}

/**
 * Pads numbers so that their points line up.
 * @param {string[]} texts
 */
function align(texts) {
  const heads = texts.map((text) => (text + '.').indexOf('.'));
  const head = Math.max(...heads);
  const tail = Math.max(...texts.map((text, i) => text.length - heads[i]));
  return texts.map((text, i) => (' '.repeat(head - heads[i]) + text).padEnd(head + tail));
}

/**
 * @param {string[]} cells
 * @param {number} indent
 */
function wrap(cells, indent) {
  let column = indent;
  return cells.reduce((line, cell) => {
    const fits = !line || column + cell.length + 4 <= LINE_WIDTH;
    column = (fits ? column + (line ? 2 : 0) : indent) + cell.length;
    return line + (line ? (fits ? ', ' : `,\n${' '.repeat(indent)}`) : '') + cell;
  }, '');
}

/**
 * @param {AnyArray} array
 * @param {Job} job
 * @returns {Task<string>}
 */
function* formatBody(array, job) {
  const axes = shownIndices(array.shape);
  /** @param {number[]} strides */
  const positionsBy = (strides) =>
    axes.reduce(
      (starts, indices, axis) =>
        starts.flatMap((start) =>
          indices.filter((i) => i !== ELIDED).map((i) => start + i * strides[axis]),
        ),
      [0],
    );
  const shown = pick(array, positionsBy(stridesOf(array.shape, 1, array.order === 'F')));
  const { mask } = array;
  if (mask) shown.mask = Uint8Array.from(positionsBy(stridesOf(array.shape, 1)), (at) => mask[at]);
  let texts = yield* formatElements(shown, job);
  if (/^(bool|u?int|b?float)/.test(array.dtype)) texts = align(texts);

  let next = 0;
  /** @type {(axis: number) => string} */
  const build = (axis) => {
    if (axis === axes.length) return texts[next++];
    const cells = axes[axis].map((index) => (index === ELIDED ? '...' : build(axis + 1)));
    const indent = PREFIX.length + axis + 1;
    const gap = '\n'.repeat(Math.min(2, axes.length - axis - 1));
    return `[${gap ? cells.join(`,${gap}${' '.repeat(indent)}`) : wrap(cells, indent)}]`;
  };
  return build(0);
}

/**
 * @param {AnyArray} array
 * @param {never} [options]
 */
export function format(array, options) {
  /** @param {Job} job */
  function* task(job) {
    checkElements(array);
    const count = countOf(array.shape);
    const shape = count === 0 || count > THRESHOLD ? `, shape=${formatShape(array.shape)}` : '';
    const fields = 'fields' in array ? array.fields : undefined;
    const names = fields
      ?.slice(0, 2 * MAX_ITEMS)
      .map(({ name, dtype }) => `${quote(name)}: ${dtype}`);
    const dtype =
      fields && names
        ? `{${names.join(', ')}${fields.length > names.length ? ', ...' : ''}}`
        : array.dtype;
    return `${PREFIX}${count ? yield* formatBody(array, job) : '[]'}${shape}, dtype=${dtype})`;
  }
  return runHelper('format', task, unlessIndex(options));
}
