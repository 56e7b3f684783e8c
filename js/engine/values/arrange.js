// Copies the elements of an array in memory, in another order or type.
/** @import { AnyArray } from '../../index.js' */
/** @import { Task, TypedArrayClass } from '../../internal.js' */
/** @import { Held } from '../../arrays/input.js' */
/** @import { Job, JobOptions } from '../../base/job.js' */
import { checkArray, hold } from '../../arrays/input.js';
import { maskOf, unmasked } from '../../arrays/masks.js';
import { rearranged } from '../../arrays/views.js';
import { viewBytes } from '../../base/bytes.js';
import { NpyError } from '../../base/errors.js';
import { countOf, pickItems, showShape, stridesOf, viewOf } from '../../base/shape.js';
import { MemoryCursor } from '../../io/cursor.js';
import { decodeView } from '../decode.js';
import { chargeHeap } from './helper.js';

/**
 * A row-major array of the held items, cast to `held.dtype`.
 * @param {Held} held
 * @param {Job} job
 * @param {JobOptions} [options]
 */
export function decodeHeld({ region, view, form, dtype }, job, options) {
  return decodeView(new MemoryCursor(region), view, form, job, {
    ...options,
    dtype: dtype.fields ? undefined : dtype.name,
  });
}

/**
 * Checks an array whose data may be a list, which `hold` would not be asked about.
 * @param {unknown} array
 * @returns {asserts array is AnyArray}
 */
export function checkElements(array) {
  checkArray(array);
  const { data, shape } = array;
  if (!Array.isArray(data)) hold(unmasked(array));
  else if (data.length !== countOf(shape))
    throw new NpyError(
      'argument',
      `shape ${showShape(shape)} has ${countOf(shape)} elements, and the data has ${data.length}`,
    );
  maskOf(array);
}

/**
 * Whatever a write takes, as an array like those that a read gives.
 * @type {(input: any, job: Job) => Task<AnyArray>}
 */
export function* arrayOf(input, job) {
  const { dtype, shape, data, bits, mask } = Object(input);
  const isAsRead = dtype && shape && (!Array.isArray(data) || /^(object|U\d+)$/.test(dtype));
  const array = isAsRead ? input : yield* decodeHeld(hold(unmasked(input)), job, { bits });
  if (mask && !isAsRead) array.mask = mask;
  checkElements(array);
  return array;
}

/**
 * A row-major copy whose axis i is the array's `axes[i]`. It has no mask.
 * @template {AnyArray} A
 * @param {A} array
 * @param {number[]} axes
 * @param {Job} job
 * @returns {Task<A>}
 */
export function* withAxes(array, axes, job) {
  if (!Array.isArray(array.data)) {
    const held = hold(unmasked(array));
    const options = { bits: 'bits' in array && array.bits, copy: true };
    return /** @type {A} */ (
      yield* decodeHeld({ ...held, view: rearranged(held.view, axes) }, job, options)
    );
  }
  const view = rearranged(
    viewOf({ offset: 0, shape: array.shape, fortran: array.order === 'F' }, 1),
    axes,
  );
  chargeHeap(job, 20 * array.data.length);
  const result = { ...array, shape: view.shape, order: 'C', strides: stridesOf(view.shape, 1) };
  delete result.mask;
  delete result.columns;
  return { ...result, data: pickItems(/** @type {unknown[]} */ (array.data), view) };
}

/**
 * The array itself if it is row-major, and otherwise a copy that is.
 * @template {AnyArray} A
 * @param {A} array
 * @param {Job} job
 * @returns {Task<A>}
 */
export function* rowMajor(array, job) {
  checkElements(array);
  const isFortran = Array.isArray(array.data) ? array.order === 'F' : hold(unmasked(array)).fortran;
  if (!isFortran) return array;
  const copy = yield* withAxes(array, [...array.shape.keys()], job);
  return array.mask ? { ...copy, mask: array.mask } : copy;
}

/**
 * The elements at some positions of `data`, as a 1-d array with no mask.
 * @param {AnyArray} array not empty
 * @param {ReadonlyArray<number> | Float64Array} positions
 * @returns {AnyArray}
 */
export function pick(array, positions) {
  const shape = [positions.length];
  const rest = { ...unmasked(array), shape, order: 'C', strides: [1] };
  const { data } = array;
  if (Array.isArray(data))
    return /** @type {AnyArray} */ ({ ...rest, data: Array.from(positions, (at) => data[at]) });
  // Bytes are moved, since reading a NaN as a number could change its payload.
  const from = viewBytes(data);
  const size = from.length / countOf(array.shape);
  const to = new Uint8Array(positions.length * size);
  for (let i = 0; i < positions.length; i++)
    for (let byte = 0; byte < size; byte++) to[i * size + byte] = from[positions[i] * size + byte];
  const Class = /** @type {TypedArrayClass} */ (
    data instanceof Uint8Array ? Uint8Array : data.constructor
  );
  return /** @type {AnyArray} */ ({
    ...rest,
    data: new Class(to.buffer, 0, to.length / Class.BYTES_PER_ELEMENT),
  });
}

/**
 * The places of the elements that no mask hides.
 * @param {Uint8Array[]} masks of one length
 */
export function visiblePlaces(...masks) {
  const places = new Float64Array(masks[0].length);
  let count = 0;
  for (let place = 0; place < places.length; place++)
    if (!masks.some((mask) => mask[place])) places[count++] = place;
  return places.subarray(0, count);
}
