// Reads the pickle that is the data of a .npy object array.
/** @import { ObjectArray } from '../../index.js' */
/** @import { Cursor, Layout, Pickle, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { PickledArray } from './wasm.js' */
import { heldForm, makeArray, storedForm } from '../../arrays/item-form.js';
import { NpyError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { showShape, viewOf } from '../../base/shape.js';
import { decodeView } from '../../engine/decode.js';
import { MemoryCursor, truncated } from '../../io/cursor.js';
import { onDemand } from '../on-demand.js';
import { castObjects } from './cast.js';
import { unpickle } from './wasm.js';

/** A pickle does not state its length. Where other data may follow, this is the first guess. */
const FIRST_GUESS = 4096;
/** What the description of a record's field costs, in values. */
const VALUES_IN_A_FIELD = 4;

/**
 * Gives `parse` more and more of a pickle until it has it all, and records the size in `layout`.
 * @template {{ size: number }} T
 * @param {Cursor} cursor
 * @param {Layout} layout
 * @param {Job} job
 * @param {(bytes: Uint8Array) => T | undefined} parse undefined if the bytes end first
 * @returns {Task<T>}
 */
export function* parsePickleAt(cursor, layout, job, parse) {
  const { pickleBytes, decodedBytes } = job.limits;
  const limit = Math.min(pickleBytes, decodedBytes);
  const rest = cursor.size - layout.offset;
  const isFirst = !layout.follows && rest < Infinity;
  let length = isFirst ? rest : FIRST_GUESS;
  for (; ; length = Math.max(length + 1, Math.min(8 * length, limit))) {
    if (length > FIRST_GUESS || isFirst) checkPickleSize(length, job);
    const bytes = yield* cursor.read(layout.offset, length);
    const isAll = bytes.length < length || length >= rest;
    const end = layout.offset + bytes.length;
    const pickle = parse(bytes);
    if (pickle) {
      job.budget.charge((layout.size = pickle.size));
      return pickle;
    }
    if (isAll) truncated(end + 1);
  }
}

/** @type {(size: number, job: Job) => void} */
export function checkPickleSize(size, { limits }) {
  for (const name of /** @type {const} */ (['pickleBytes', 'decodedBytes']))
    checkLimit("the pickle's size", size, limits[name], name);
}

/**
 * Decodes each array into its placeholder.
 * @param {PickledArray[]} arrays
 * @param {Job} job
 * @returns {Task<void>}
 */
export function* fillArrays(arrays, job) {
  const { dtype: wanted, bits } = job.options;
  for (const { placeholder, dtype, shape, fortran, axisOrder, items } of arrays) {
    // Each array gets its own description of the fields, which many arrays can share in the pickle.
    job.budget.charge(0, VALUES_IN_A_FIELD * dtype.fieldCount);
    if (Array.isArray(items)) {
      Object.assign(placeholder, makeArray(items, shape, heldForm(dtype)));
      continue;
    }
    const view = viewOf({ offset: 0, shape, fortran }, dtype.itemSize);
    if (axisOrder.length) {
      view.shape = axisOrder.map((axis) => shape[axis]);
      view.strides = axisOrder.map((axis) => view.strides[axis]);
    }
    // Long doubles cannot be read without the dtype option.
    const options = { bits, dtype: dtype.Bits ? undefined : wanted };
    Object.assign(
      placeholder,
      yield* decodeView(new MemoryCursor(items), view, storedForm(dtype), job, options),
    );
  }
}

/**
 * Reads the pickle of an object array, and records its size in `layout`.
 * @param {Cursor} cursor
 * @param {Layout} layout
 * @param {Job} job
 */
export function* readObjects(cursor, layout, job) {
  const { root, arrays } = yield* parsePickleAt(cursor, layout, job, (bytes) =>
    unpickle(bytes, job),
  );
  const top = arrays.at(-1);
  if (top?.placeholder !== root || !top.dtype.hasObjects || `${top.shape}` !== `${layout.shape}`) {
    throw new NpyError(
      'format',
      `the pickle does not hold the object array of shape ${showShape(layout.shape)} that the header describes`,
    );
  }
  yield* fillArrays(arrays, job);
  return { root: /** @type {ObjectArray} */ (root), arrays };
}

/** @type {(cursor: Cursor, layout: Layout, job: Job) => Pickle} */
export function pickleAt(cursor, layout, job) {
  let hasLongDoubles = false;
  return {
    *read() {
      const { root, arrays } = yield* readObjects(cursor, layout, job);
      hasLongDoubles = arrays.some(({ dtype }) => !dtype.Bits);
      return root;
    },
    *cast(array) {
      // The dtype option has then been used up on those.
      return hasLongDoubles ? array : yield* castObjects(array, job);
    },
    *parts(member, prefix) {
      if (!job.isAsync)
        throw new NpyError('not-found', 'there is no such array, unless it is inside this pickle', {
          hint: 'use `load()`',
        });
      /** @type {typeof import('./parts.js')} */
      const { openParts } = yield onDemand.pickleParts();
      return yield* openParts(member, prefix, job);
    },
  };
}
