// Lays out an array's items, or a record's fields, as the columns of a table.
/** @import { Conversion, Dtype, Entry } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { conversionOf, storedForm } from '../../arrays/item-form.js';
import { NpyError, quote } from '../../base/errors.js';
import { countOf, showShape } from '../../base/shape.js';
import { dtypeNamed } from '../../wasm/dtype.js';

/**
 * Neighbouring cells of one type.
 * @typedef {object} Run
 * @property {number} offset of the first, in bytes from the start of a row
 * @property {number} count
 * @property {Dtype} wide the type that is formatted in place of theirs, and holds all of its values
 * @property {Conversion} widening
 */

/** About what the name of a column takes in memory, besides its characters. */
const NAME_BYTES = 64;

/** @param {Dtype} dtype */
function widest({ name, kind, itemSize }) {
  if (kind === 'integer' || kind === 'bool') return dtypeNamed(name === 'uint64' ? name : 'int64');
  if (kind === 'void' || kind === 'opaque' || kind === 'object' || !itemSize)
    throw new NpyError('unsupported', `text cannot hold ${name}`, { hint: 'write .npy or .npz' });
  if (kind !== 'float' && kind !== 'complex') return dtypeNamed(name);
  const wide = dtypeNamed(kind === 'float' ? 'float64' : 'complex128');
  if (itemSize <= wide.itemSize) return wide;
  throw new NpyError('unsupported', `text cannot hold ${name}`, {
    hint: `use \`dtype: '${wide.name}'\` to round it`,
  });
}

/** @type {(dtype: Dtype, offset: number, count: number) => Run} */
export function runOf(dtype, offset, count) {
  const wide = widest(dtype);
  return { offset, count, wide, widening: conversionOf(storedForm(dtype), storedForm(wide), {}) };
}

/**
 * Refuses what cannot be rows of cells, and returns how many items a row has.
 * @param {Entry} entry
 */
export function itemsPerRow({ shape, dtype, columns }) {
  const width = shape[1] ?? 1;
  if (shape.length > (dtype.fields ? 1 : 2))
    throw new NpyError(
      'unsupported',
      `text holds ${dtype.fields ? 'records in one dimension' : 'one or two dimensions'}, not shape ${showShape(shape)}`,
      { hint: 'choose a part with `slice`' },
    );
  if (
    columns &&
    (columns.length !== width || [...columns].some((name) => typeof name !== 'string'))
  )
    throw new NpyError('argument', `columns must be ${width} strings, one for each column`);
  return width;
}

/** @param {ReadonlyArray<string>} names */
export function checkNames(names) {
  const unwritable = names.find((name) => /[\0\p{Surrogate}]/u.test(name));
  if (unwritable)
    throw new NpyError(
      'argument',
      `the column name ${quote(unwritable)} has a NUL or a lone surrogate`,
    );
}

/**
 * The name of each item of a subarray: `pos[0]`, `pos[1]` and so on.
 * @type {(name: string, shape: number[]) => string[]}
 */
const indexedNames = (name, shape) =>
  shape.reduce(
    (names, length) =>
      names.flatMap((outer) => Array.from({ length }, (_, index) => `${outer}[${index}]`)),
    [name],
  );

/**
 * The columns that one row of an array gives, with records flattened.
 * @param {Entry} entry
 * @param {string} name to go before the names of its fields or columns, unless it is empty
 * @param {Job} job
 */
export function columnsOf({ dtype, shape, columns }, name, job) {
  /** @type {string[]} */
  const names = [];
  /** @type {Run[]} */
  const runs = [];

  /** @type {(type: Dtype, inner: number[], path: string, offset: number) => void} */
  function add(type, inner, path, offset) {
    const count = countOf(inner);
    if (!count) return;
    job.budget.charge(count * (NAME_BYTES + 2 * path.length), count * 4);
    for (const [index, item] of indexedNames(path, inner).entries()) {
      if (!type.fields) names.push(item);
      for (const field of type.fields ?? []) {
        const start = offset + index * type.itemSize + field.offset;
        add(field.dtype, field.shape, item ? `${item}.${field.name}` : field.name, start);
      }
    }
    if (type.fields) return;
    const last = runs.at(-1);
    const follows =
      last?.widening.from.dtype.key === type.key &&
      last.offset + last.count * type.itemSize === offset;
    if (follows) last.count += count;
    else runs.push(runOf(type, offset, count));
  }

  add(dtype, shape.slice(1), name, 0);
  const given = dtype.fields ? undefined : columns?.map((column) => `${name}.${column}`);
  return { names: given ?? names, runs };
}
