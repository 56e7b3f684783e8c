// Finds the dataset for a value that may have come from a pickle.
/** @import { TaskOptions } from '../../index.js' */
/** @import { Dataset } from '../internal.js' */
import { toSparse } from '../../index.js';
import { heldDataset } from './dataset.js';
import { sparseDataset } from './sparse.js';

/** @param {any} value */
export const isSciPyMatrix = (value) =>
  !!value?.state && /^scipy\.sparse\..*\b(cs[rc]|coo|bsr|dia)_(matrix|array)$/.test(value.pyClass);

/** Any Python value, as np.save would wrap it. @param {unknown} value */
export const asObjectArray = (value) => ({ data: [value], shape: [], dtype: 'object' });

/** @type {(value: any, task: TaskOptions) => Promise<Dataset>} */
export function valueDataset(value, task) {
  const inner = value?.dtype === 'object' && !value.shape?.length ? value.data[0] : value;
  if (isSciPyMatrix(inner)) return sparseDataset(toSparse(inner), task);
  return heldDataset(inner?.dtype ? inner : value);
}
