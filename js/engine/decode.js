// Turns a view's stored items into an array, cast as the options ask.
/** @import { AnyArray, NumericArray } from '../index.js' */
/** @import { Cursor, Form, Layout, Task, TypedArrayClass, View } from '../internal.js' */
/** @import { Job, JobOptions } from '../base/job.js' */
import {
  arrayClassOf,
  conversionOf,
  heldForm,
  isNumeric,
  isSmallFloat,
  makeArray,
} from '../arrays/item-form.js';
import { WINDOW, typedArray, viewBytes } from '../base/bytes.js';
import { VALUE_BYTES } from '../base/limits.js';
import { countOf, isContiguous, stridesOf, transposed } from '../base/shape.js';
import { checkAttached } from '../io/cursor.js';
import { dtypeNamed } from '../wasm/dtype.js';
import { unpackStrings } from '../wasm/items.js';
import { extract, isIdentity, unravel } from './extract.js';

/**
 * @param {Uint8Array} items
 * @param {number} count
 * @param {number} itemSize
 * @param {Job['budget']} [budget] charged for the characters
 * @returns {Task<string[]>}
 */
export function* toJsStrings(items, count, itemSize, budget) {
  const strings = new Array(count).fill('');
  const step = Math.ceil(WINDOW / itemSize);
  for (let first = 0; itemSize && first < count; first += step) {
    const length = unpackStrings(
      items.subarray(first * itemSize, Math.min(first + step, count) * itemSize),
      itemSize,
      strings,
      first,
    );
    budget?.charge(0, Math.floor((2 * length) / VALUE_BYTES));
    yield;
  }
  return strings;
}

/**
 * A view of a stored array's data, if it is aligned for one.
 * @param {Layout} layout
 * @param {Uint8Array} [region]
 */
function dataIn({ dtype, offset, size }, region) {
  const Bits = /** @type {TypedArrayClass} */ (dtype.Bits);
  const width = Bits.BYTES_PER_ELEMENT;
  if (!region || (offset += region.byteOffset) % width) return undefined;
  return new Bits(region.buffer, offset, size / width);
}

/**
 * The shortcut for data that needs no work, which spares a small array the cost of a task.
 * @param {Layout} layout
 * @param {Uint8Array} [shared] bytes to make a view of
 * @param {Uint8Array} [content] the same bytes, to copy if there can be no view
 */
export function readyArray(layout, shared, content) {
  const { dtype, shape } = layout;
  if (dtype.bigEndian || !dtype.Bits || !isNumeric(dtype) || isSmallFloat(dtype)) return undefined;
  if (!isContiguous(layout, dtype.itemSize)) return undefined;
  const { offset, size } = layout;
  const data =
    dataIn(layout, shared) ??
    (content &&
      new dtype.Bits(
        content.slice(offset, offset + size).buffer,
        0,
        size / dtype.Bits.BYTES_PER_ELEMENT,
      ));
  return /** @type {NumericArray | undefined} */ (
    data && { data, shape, dtype: dtype.name, order: 'C', strides: stridesOf(shape, 1) }
  );
}

/**
 * Makes an array of a view's items.
 * @param {Cursor} cursor
 * @param {View} view
 * @param {Form} from
 * @param {Job} job
 * @param {JobOptions} options
 * @param {boolean} [fortran] whether to leave the result in Fortran order
 * @param {number} [firstRow] the view's place in a larger result, for messages
 * @returns {Task<AnyArray>}
 */
export function* decodeView(cursor, view, from, job, options, fortran, firstRow = 0) {
  const dtype = options.dtype === undefined ? from.dtype : dtypeNamed(options.dtype);
  const conversion = conversionOf(from, heldForm(dtype, options.bits), options);
  const { to } = conversion;
  const Class = arrayClassOf(to);
  const { shape } = view;
  const count = countOf(shape);
  const byteLength = count * to.size;
  const isText = dtype.kind === 'unicode';
  if (fortran) view = transposed(view);

  const isAsStored = byteLength && isIdentity(conversion) && isContiguous(view, to.size);
  let region =
    isAsStored && (!options.copy || isText) ? cursor.share?.(view.offset, byteLength) : undefined;
  if (region && region.byteOffset % Class.BYTES_PER_ELEMENT) region = undefined;
  job.budget.charge(region ? 0 : byteLength, isText ? count : 0);
  if (isAsStored && cursor.take && !region && (!job.options.onProgress || job.progress.isSettled))
    region = yield* cursor.take(view.offset, byteLength);
  const data = typedArray(Class, byteLength, region);
  try {
    if (byteLength && !region) {
      /** @param {number} flat */
      const indexOf = (flat) => {
        const index = unravel(flat, view.shape);
        return (fortran ? index.reverse() : index).map((at, axis) => (axis ? at : at + firstRow));
      };
      yield* extract(
        {
          cursor,
          conversion,
          target: viewBytes(data),
          advance: (bytes) => job.progress.advance(bytes),
          indexOf,
        },
        view,
      );
    }
    return makeArray(
      isText ? yield* toJsStrings(viewBytes(data), count, to.size, job.budget) : data,
      shape,
      to,
      fortran,
    );
  } finally {
    checkAttached(cursor);
  }
}
