// Casts the items that were packed from a JS list.
/** @import { Form } from '../internal.js' */
import { allocateBytes } from '../base/bytes.js';
import { NpyError } from '../base/errors.js';
import { convertItems } from '../wasm/items.js';
import { windows } from '../wasm/input.js';
import { getStoringConversion } from './item-form.js';

/**
 * @param {Uint8Array} items end to end
 * @param {Form} from
 * @param {Form} to
 * @returns {Uint8Array}
 */
export function castList(items, from, to) {
  const conversion = getStoringConversion(from, to, {});
  const total = items.byteLength / from.size || 0;
  const result = allocateBytes(total * to.size);
  for (const [first, count] of windows(total, Math.max(from.size, to.size))) {
    const cast = convertItems(
      conversion,
      items.subarray(first * from.size, (first + count) * from.size),
    );
    if ('index' in cast)
      throw new NpyError(
        'range',
        `the value ${cast.value} at item ${first + cast.index} does not fit ${to.dtype.name}`,
      );
    result.set(cast, first * to.size);
  }
  return result;
}
