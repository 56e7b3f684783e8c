// Casts an object array of numbers, as astype does in NumPy.
/** @import { AnyArray, ObjectArray } from '../../index.js' */
/** @import { Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { viewBytes } from '../../base/bytes.js';
import { storedForm } from '../../arrays/item-form.js';
import { NpyError } from '../../base/errors.js';
import { denseLayout } from '../../base/shape.js';
import { decodeView } from '../../engine/decode.js';
import { MemoryCursor } from '../../io/cursor.js';
import { dtypeNamed } from '../../wasm/dtype.js';

/**
 * Casts to the job's dtype, if it has one. None and masked values become NaN.
 * @param {ObjectArray} array
 * @param {Job} job
 * @returns {Task<AnyArray>}
 */
export function* castObjects(array, job) {
  const { data, shape, mask } = array;
  const { kind, name } = dtypeNamed(job.options.dtype ?? 'object');
  if (kind === 'object') return array;
  /** @type {any[]} */
  const values = data.map((value, i) => (mask?.[i] ? null : value) ?? (kind === 'bool' ? 0 : NaN));
  const misfit = values.findIndex(
    (value) =>
      typeof value === 'string' ||
      (typeof value === 'object' && !(kind === 'complex' && 're' in value)),
  );
  if (misfit >= 0)
    throw new NpyError(
      'unsupported',
      `cannot cast object to ${name}: value ${misfit} is not a number`,
    );

  let [from, items] = /** @type {[string, ArrayBufferView]} */ (
    kind === 'complex'
      ? [
          'c16',
          Float64Array.from(
            values.flatMap((value) => [value.re ?? value, value.im ?? 0]),
            Number,
          ),
        ]
      : ['f8', Float64Array.from(values, Number)]
  );
  // Doubles would round the largest integers. If any value does not fit, they still show which.
  if (/int64/.test(name) && values.every((value) => Number.isFinite(Number(value)))) {
    const whole = values.map((value) =>
      typeof value === 'bigint' ? value : BigInt(Math.trunc(value)),
    );
    const exact = name === 'int64' ? new BigInt64Array(whole) : new BigUint64Array(whole);
    if (whole.every((value, i) => value === exact[i])) [from, items] = [name, exact];
  }
  const layout = denseLayout(dtypeNamed(from), shape);
  const cast = yield* decodeView(
    new MemoryCursor(viewBytes(items)),
    layout,
    storedForm(layout.dtype),
    job,
    job.options,
  );
  return mask ? { ...cast, mask } : cast;
}
