// The fields of a record array, as columns and as arrays of their own.
/** @import { Field, NdArray } from '../../index.js' */
/** @import { Dataset, ValueType } from '../internal.js' */
import { field, kindOf } from '../../index.js';
import { heldDataset } from './dataset.js';
import { everything, product, storedAxes } from './selection.js';

/** A field that holds no others, with the names that lead to it. @typedef {ValueType & { path: string[], shape: number[] }} Leaf */

/** @type {(fields: Field[]) => Leaf[]} */
export const leafFields = (fields) =>
  fields.flatMap(({ name, dtype, itemSize, shape, fields: inner }) =>
    inner
      ? leafFields(inner).map((leaf) => ({
          ...leaf,
          path: [name, ...leaf.path],
          shape: [...shape, ...leaf.shape],
        }))
      : { path: [name], dtype, kind: kindOf(dtype), itemSize, shape },
  );

/** @type {(records: NdArray, path: string[], dtype?: string) => NdArray} */
export const fieldAt = (records, path, dtype) =>
  path.reduce(
    (array, name, i) => field(array, name, i === path.length - 1 ? { dtype } : {}),
    records,
  );

/** A subarray's axes follow the records' own. @type {(records: Dataset, leaf: Leaf) => Dataset} */
export function fieldDataset(records, { path, shape: inner, ...type }) {
  const rank = records.info.shape.length;
  const shape = [...records.info.shape, ...inner];
  const info = { ...records.info, ...type, fields: undefined, shape, size: product(shape) };
  const innerAxes = storedAxes({ ...info, order: 'C' }).slice(0, inner.length);
  return {
    info: { ...info, stored: [...innerAxes, ...storedAxes(records.info)] },
    async read(selection, { dtype, ...task }) {
      const array = fieldAt(await records.read(selection.slice(0, rank), task), path, dtype);
      if (!inner.length) return array;
      const rows = everything(array.shape.slice(0, -inner.length));
      return (await heldDataset(array)).read([...rows, ...selection.slice(rank)], {});
    },
    isInMemory: records.isInMemory,
  };
}
