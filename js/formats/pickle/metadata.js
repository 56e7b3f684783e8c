// Python's plain values as metadata.
/** @import { MetadataValue } from '../../index.js' */
/** @import { Task } from '../../internal.js' */
import { viewBytes } from '../../base/bytes.js';
import { dtypeNamed } from '../../wasm/dtype.js';

/** Whether a value is the 0-d array of a date or a duration. @param {any} value */
export const isTime = (value) => value?.data instanceof BigInt64Array;

/**
 * Dates, complex numbers and classes become text.
 * @param {any} value what is_plain() in src/formats/pickle/walk.c accepts
 * @param {() => void} markPlaceholder called if the result has a summary in place of a value
 * @returns {Task<MetadataValue>}
 */
export function* toMetadata(value, markPlaceholder) {
  if (Object(value) !== value) return value;
  if (isTime(value)) {
    /** @type {typeof import('./time-text.js')} */
    const { formatTimes } = yield import('./time-text.js');
    return formatTimes(viewBytes(value.data), dtypeNamed(value.dtype))[0];
  }
  if ('re' in value) return `(${value.re}${value.im < 0 ? '' : '+'}${value.im}j)`;
  if (value.args === null) return value.pyClass;
  if (!value[Symbol.iterator]) {
    markPlaceholder();
    return `<${value.pyClass ?? value.dtype}>`;
  }
  const list = [];
  for (const item of value)
    list.push(Object(item) === item ? yield* toMetadata(item, markPlaceholder) : item);
  return list;
}
