// The `mask` of an array from np.ma: a byte for each element in row-major order, not 0 if hidden.
import { NpyError, describe } from '../base/errors.js';
import { countOf } from '../base/shape.js';

/**
 * The mask, if it hides anything.
 * @param {any} array
 * @returns {Uint8Array | undefined}
 */
export function maskOf(array) {
  const mask = array?.mask;
  if (mask === undefined) return undefined;
  if (
    describe(mask) !== 'Uint8Array' ||
    mask.length !== countOf(array.shape ?? [array.data?.length])
  )
    throw new NpyError('argument', 'a mask must be a Uint8Array with a byte for each element');
  return mask.some(Boolean) ? mask : undefined;
}

/**
 * The array with all its elements in view.
 * @template A
 * @param {A} array
 * @returns {A}
 */
export const unmasked = (array) => (Object(array).mask ? { ...array, mask: undefined } : array);
