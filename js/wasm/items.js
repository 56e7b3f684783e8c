// The other half of src/exports/items.c.
/** @import { Conversion, Form, View } from '../internal.js' */
/** @import { Instance, Reply } from './instance.js' */
import { countOf } from '../base/shape.js';
import { readModule } from './read-module.js';

/** An item that a cast cannot hold. @typedef {{ index: number, value: string }} Misfit */
/** @typedef {{ size: number, offsets: number[] }} Runs */

/** @type {(request: Instance, view: View) => Instance} */
const putView = (request, view) =>
  request.number(view.offset).numbers(view.shape).numbers(view.strides);

/** @type {(reply: Reply) => View} */
const takeView = (reply) => ({
  offset: reply.number(),
  shape: reply.numbers(),
  strides: reply.numbers(),
});

/** @type {(request: Instance, form: Form) => Instance} */
const putForm = (request, form) =>
  request.number(form.dtype.key).number(form.bigEndian).number(form.widened).number(form.size);

/** As in src/kernels/convert.h. */
const FIT_EXACT = 2;

/** @type {(conversion: Conversion) => Instance} */
const beginConversion = ({ from, to, saturate, exact }) =>
  putForm(putForm(readModule.begin(), from), to).number(exact ? FIT_EXACT : saturate);

/**
 * @param {Reply} reply
 * @returns {Uint8Array | Misfit}
 */
function takeConverted(reply) {
  const index = reply.number();
  if (index < 0) return reply.bytes();
  const [re, im] = [reply.number(), reply.number()];
  return { index, value: reply.text() || (im === 0 ? `${re}` : `${re}${im < 0 ? '' : '+'}${im}j`) };
}

/**
 * @param {Conversion} conversion
 * @param {Uint8Array} items
 */
export const convertItems = (conversion, items) =>
  takeConverted(beginConversion(conversion).bytes(items).call('convert'));

/**
 * @param {View} view
 * @param {string} slice
 */
export const sliceView = (view, slice) =>
  takeView(putView(readModule.begin(), view).text(slice).call('slice'));

/**
 * Splits a view into its items in stored order, and the view that puts those back in its order.
 * @param {View} view
 * @param {number} itemSize
 */
export function planView(view, itemSize) {
  const reply = putView(readModule.begin(), view).number(itemSize).call('plan_view');
  return { ascending: takeView(reply), packed: takeView(reply) };
}

/**
 * The ranges of bytes that hold a view's items, in turn. `until` is where the next gap of over
 * `maxGap` bytes starts.
 * @param {View} ascending
 * @param {number} itemSize
 * @param {number} maxCount items in a span
 * @param {number} maxGap
 */
export function* spansOf(ascending, itemSize, maxCount, maxGap) {
  for (let first = 0, total = countOf(ascending.shape); first < total;) {
    const request = putView(readModule.begin(), ascending).number(itemSize).number(first);
    const reply = request
      .number(maxCount)
      .number(Math.min(maxGap, 2 ** 53))
      .call('spans');
    const spans = [];
    while (reply.hasMore)
      spans.push({
        start: reply.number(),
        end: reply.number(),
        count: reply.number(),
        until: reply.number(),
      });
    for (const span of spans) {
      yield span;
      first += span.count;
    }
  }
}

/**
 * @param {Conversion} conversion
 * @param {View} ascending
 * @param {number} first
 * @param {number} count
 * @param {Uint8Array} span
 */
export function gatherItems(conversion, ascending, first, count, span) {
  return takeConverted(
    putView(beginConversion(conversion), ascending)
      .number(first)
      .number(count)
      .bytes(span)
      .call('gather'),
  );
}

/**
 * Rearranges and converts one tile of `from`, a view of `source`.
 * @param {Conversion} conversion
 * @param {Uint8Array} source
 * @param {View} from
 * @param {View} to
 * @param {number} index
 * @returns {{ items: Uint8Array | Misfit, runs: Runs } | undefined} undefined after the last tile
 */
export function arrangeTile(conversion, source, from, to, index) {
  const begin = () => putView(putView(beginConversion(conversion), from), to).number(index);
  const reply = begin().call('tile_runs');
  if (!reply.hasMore) return undefined;
  const [input, runs] = [0, 1].map(() => ({ size: reply.number(), offsets: reply.numbers() }));
  return {
    items: takeConverted(begin().runs(source, input.offsets, input.size).call('tile')),
    runs,
  };
}

/**
 * @param {Uint8Array} items little-endian U items
 * @param {number} itemSize
 * @param {string[]} strings filled from `index`
 * @param {number} index
 * @returns {number} the strings' length in all
 */
export function unpackStrings(items, itemSize, strings, index) {
  const reply = readModule.begin().number(itemSize).bytes(items).call('unpack_strings');
  let length = 0;
  while (reply.hasMore) length += (strings[index++] = reply.text()).length;
  return length;
}
