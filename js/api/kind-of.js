// kindOf(): what sort of value a dtype is.
/** @import { Kind } from '../index.js' */
import { NpyError, describe } from '../base/errors.js';
import { dtypeNamed } from '../wasm/dtype.js';

/**
 * @param {string | { dtype: string }} typed
 * @returns {Kind}
 */
export function kindOf(typed) {
  const dtype = typeof typed === 'string' ? typed : typed?.dtype;
  if (typeof dtype !== 'string')
    throw new NpyError('argument', `kindOf: expected a dtype or an array, not ${describe(typed)}`);
  return dtype === 'record' ? dtype : dtypeNamed(dtype).kind;
}
