// The elements of an array as strings.
/** @import { AnyArray, TypedArray } from '../../index.js' */
/** @import { Dtype, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { viewBytes } from '../../base/bytes.js';
import { isNumeric, isTime } from '../../arrays/item-form.js';
import { hold } from '../../arrays/input.js';
import { maskOf, unmasked } from '../../arrays/masks.js';
import { complexText, floatText } from '../../arrays/number-text.js';
import { NpyError, describe } from '../../base/errors.js';
import { countOf } from '../../base/shape.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { formatTimes, trimmedLengths } from '../../wasm/values.js';
import { toJsStrings } from '../decode.js';
import { decodeHeld, pick, visiblePlaces } from './arrange.js';
import { chargeHeap } from './helper.js';

/** How NumPy shows a value that a mask hides. */
export const HIDDEN = '--';

/** On the heap: a string in a list, without its characters; and one that spells a number or a time. */
const [STRING_BYTES, SPELT_BYTES] = [32, 96];

/** TextDecoder means windows-1252 by both of these names, and so refuses no byte. */
const [LATIN1, ASCII] = [/^(latin-?1|iso-?8859-1)$/i, /^(us-)?ascii$/i];

/** @param {string} encoding */
export function decoderFor(encoding) {
  try {
    return new TextDecoder(LATIN1.test(encoding) ? 'latin1' : encoding, {
      fatal: true,
      ignoreBOM: true,
    });
  } catch {
    throw new NpyError('argument', `unknown encoding ${describe(encoding)}`);
  }
}

/**
 * Makes a value of each S or V item, from a view of a copy. An S item ends before its trailing NULs.
 * @template T
 * @param {Uint8Array} data
 * @param {number} count
 * @param {Dtype} dtype
 * @param {(item: Uint8Array, index: number) => T} make
 */
export function mapByteItems(data, count, { kind, itemSize }, make) {
  const lengths = kind === 'bytes' && itemSize ? trimmedLengths(data, itemSize) : [];
  const copy = new Uint8Array(data);
  return Array.from({ length: count }, (_, i) =>
    make(copy.subarray(i * itemSize, i * itemSize + (lengths[i] ?? itemSize)), i),
  );
}

/** @type {(data: Uint8Array, count: number, dtype: Dtype, encoding: string, job: Job) => Task<string[]>} */
function* decodeBytes(data, count, dtype, encoding, job) {
  chargeHeap(job, STRING_BYTES * count);
  if (LATIN1.test(encoding)) {
    // In true Latin-1 each byte is its code point.
    const codes = (yield* decodeHeld(hold(data, dtypeNamed('uint32')), job)).data;
    return yield* toJsStrings(
      viewBytes(/** @type {Uint32Array} */ (codes)),
      count,
      4 * dtype.itemSize,
      job.budget,
    );
  }
  const decoder = decoderFor(encoding);
  const isAscii = ASCII.test(encoding);
  /** @type {(index: number) => never} */
  const refuse = (index) => {
    throw new NpyError(
      'format',
      `item ${index} is not valid ${isAscii ? 'ascii' : decoder.encoding}`,
      {
        hint: "give `toStrings()` its encoding, such as 'latin1'",
      },
    );
  };
  return mapByteItems(data, count, dtype, (item, index) => {
    if (item.length > 8) chargeHeap(job, 2 * item.length);
    let text;
    try {
      text = decoder.decode(item);
    } catch {
      refuse(index);
    }
    return isAscii && /[^\0-\x7f]/.test(text) ? refuse(index) : text;
  });
}

/** @type {(data: any, count: number, dtype: Dtype) => string[]} */
function spellNumbers(data, count, { kind, name }) {
  return Array.from({ length: count }, (_, i) => {
    if (kind === 'float') return floatText(data[i], name);
    if (kind === 'complex') return complexText({ re: data[2 * i], im: data[2 * i + 1] }, name);
    return kind === 'bool' ? (data[i] ? 'True' : 'False') : `${data[i]}`;
  });
}

/**
 * Makes the values of the elements in view, so that a hidden one can cause no error.
 * @template T
 * @param {AnyArray} array row-major
 * @param {Uint8Array} mask
 * @param {T} hidden what stands for the others
 * @param {(visible: AnyArray) => Task<ArrayLike<T>>} make
 * @param {Job} job
 * @returns {Task<T[]>}
 */
export function* aroundMask(array, mask, hidden, make, job) {
  chargeHeap(job, 24 * mask.length);
  const values = yield* make(pick(array, visiblePlaces(mask)));
  let next = 0;
  return Array.from(mask, (isHidden) => (isHidden ? hidden : values[next++]));
}

/**
 * @param {AnyArray} array row-major
 * @param {Job} job
 * @param {string} [encoding]
 * @returns {Task<string[]>}
 */
export function* stringsOf(array, job, encoding = 'utf-8') {
  const mask = maskOf(array);
  if (mask)
    return yield* aroundMask(array, mask, HIDDEN, (part) => stringsOf(part, job, encoding), job);
  const { data } = array;
  if (Array.isArray(data) && data.every((item) => typeof item === 'string'))
    return /** @type {string[]} */ (data.slice());
  const held = array.dtype === 'object' ? undefined : hold(unmasked(array));
  if (!held || !(isNumeric(held.dtype) || isTime(held.dtype) || held.dtype.kind === 'bytes'))
    throw new NpyError('argument', `expected strings, times or numbers, not ${array.dtype}`, {
      hint: 'see `toList()` and `format()`',
    });

  const { dtype } = held;
  const count = countOf(held.view.shape);
  const items = /** @type {TypedArray} */ ((yield* decodeHeld(held, job)).data);
  if (dtype.kind === 'bytes')
    return yield* decodeBytes(/** @type {Uint8Array} */ (items), count, dtype, encoding, job);
  chargeHeap(job, SPELT_BYTES * count * (dtype.kind === 'complex' ? 3 : 1));
  return isTime(dtype) ? formatTimes(viewBytes(items), dtype) : spellNumbers(items, count, dtype);
}
