// Describes a pickled value one level at a time: a line about it, and what it holds.
/** @import { Field, ObjectArray } from '../index.js' */
import { isSciPyMatrix } from './data/python.js';
import { product } from './data/selection.js';
import { counted, formatByteString, formatNumber, formatPlain, formatType } from './text.js';

/** A longer string is folded, and a longer preview cut. */
const LINE = 100;
/** Laying out more of a string than this would stall the page. */
export const MAX_CHARACTERS = 50_000;

/** Stands for a masked item. */
const HIDDEN = Symbol('masked');

/**
 * @typedef {object} Node
 * @property {string} summary
 * @property {number} [count]
 * @property {Iterable<[key: string, value: unknown]>} [children]
 * @property {string} [text] a long string, which the summary cuts short
 * @property {boolean} [opens] whether it is an array or a matrix, which has views of its own
 */

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T, i: number) => [string, unknown]} entryOf
 */
function* entries(items, entryOf) {
  let i = 0;
  for (const item of items) yield entryOf(item, i++);
}

/** @type {(kind: string, count: number, children: Node['children']) => Node} */
const branch = (kind, count, children) => ({
  summary: `${kind} · ${counted(count, 'item')}`,
  count,
  children,
});

/** @type {(row: any, fields: Field[] | undefined) => unknown} */
const named = (row, fields) =>
  fields ? new Map(fields.map(({ name }, i) => [name, row?.[i]])) : row;

/** An array of objects, one axis at a time. @type {(array: ObjectArray, depth: number) => Node} */
function objectsNode(array, depth) {
  const { fields, shape, mask } = array;
  const data = mask ? array.data.map((item, i) => (mask[i] ? HIDDEN : item)) : array.data;
  if (!shape.length)
    return depth > 8 ? { summary: '…' } : nodeOf(named(data[0], fields), depth + 1);
  const [count, ...inner] = shape;
  const size = product(inner);
  function* children() {
    for (let i = 0; i < count; i++) {
      const items = data.slice(i * size, (i + 1) * size);
      yield /** @type {[string, unknown]} */ ([
        `${i}`,
        inner.length
          ? { ...array, shape: inner, data: items, mask: undefined }
          : named(items[0], fields),
      ]);
    }
  }
  return { summary: formatType(array), count, children: children(), opens: !!fields };
}

/**
 * A float32 scalar arrives as a plain number. It is known by having all the digits of a float64
 * while it is exactly a float32, which one float64 in 500 million is by chance.
 * @param {number} value
 */
function formatScalar(value) {
  if (Number.isSafeInteger(value)) return `${value}`;
  const isSingle = Math.fround(value) === value && Number(value.toPrecision(14)) !== value;
  return formatNumber(value, isSingle ? 'float32' : 'float64');
}

/** @type {(value: string | Uint8Array) => Node} */
function stringNode(value) {
  const start = value.slice(0, MAX_CHARACTERS);
  const [prefix, text] = typeof start === 'string' ? ['', start] : ['b', formatByteString(start)];
  if (text.length <= LINE) return { summary: `${prefix}"${text}"` };
  const cut = value.length > MAX_CHARACTERS ? '…' : '';
  return { summary: `${prefix}"${text.slice(0, LINE)}…"`, text: text + cut };
}

/**
 * @param {any} value
 * @param {number} [depth] bounds the descent into what contains itself
 * @returns {Node}
 */
export function nodeOf(value, depth = 0) {
  if (value === HIDDEN) return { summary: '--' };
  if (value === null || value === undefined) return { summary: 'None' };
  if (typeof value === 'string' || value instanceof Uint8Array) return stringNode(value);
  if (typeof value === 'boolean') return { summary: value ? 'True' : 'False' };
  if (typeof value === 'bigint')
    return { summary: BigInt.asIntN(4096, value) === value ? `${value}` : 'a huge int' };
  if (typeof value === 'number') return { summary: formatScalar(value) };
  if ('re' in value)
    return nodeOf({ data: Float64Array.of(value.re, value.im), dtype: 'complex128', shape: [] });
  if (value instanceof Map)
    return branch(
      'dict',
      value.size,
      entries(value, ([key, item]) => [typeof key === 'string' ? key : preview(key), item]),
    );
  if (Array.isArray(value) || value instanceof Set) {
    const [kind, count] = value instanceof Set ? ['set', value.size] : ['list', value.length];
    return branch(
      kind,
      count,
      entries(value, (item, i) => [`${i}`, item]),
    );
  }
  if (value.dtype === 'object') return objectsNode(value, depth);
  if (value.shape?.length === 0 && !value.fields)
    return { summary: value.mask?.[0] ? '--' : formatPlain(value)[0] };
  if ('shape' in value) return { summary: formatType(value), opens: true };
  if (isSciPyMatrix(value)) return { summary: value.pyClass.split('.').at(-1), opens: true };
  const { pyClass, ...parts } = value;
  const children = Object.entries(parts).filter(([, part]) => part !== null && part?.length !== 0);
  return { summary: pyClass, count: children.length, children };
}

/** A line about a value, with the start of a list. @param {any} value */
export function preview(value) {
  const items =
    value?.dtype === 'object' && value.shape.length === 1 && !value.mask ? value.data : value;
  if (!Array.isArray(items)) return nodeOf(value).summary;
  const shown = items.slice(0, 8).map((item) => nodeOf(item).summary.split(' · ')[0]);
  const text = `[${shown.join(', ')}${items.length > shown.length ? ', …' : ''}]`;
  return text.length > LINE ? `${text.slice(0, LINE)}…` : text;
}
