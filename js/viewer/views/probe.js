// Reads out the exact value under the pointer or the cursor.
/** @import { Context, Selection } from '../internal.js' */
import { formatElements } from '../cells.js';
import { readValues } from '../data/dataset.js';
import { roundedTo } from '../data/kinds.js';
import { sliceOf } from '../data/selection.js';
import { messageOf } from '../messages.js';

/** The value at an index, or the channels of a pixel. @type {(context: Context, at: Selection, signal: AbortSignal) => Promise<string>} */
export async function describeValue({ dataset }, at, signal) {
  const array = await readValues(dataset, at, { signal });
  const [text] = formatElements(array, array.shape.length);
  return `[${sliceOf(at, dataset.info.shape)}] ${roundedTo(dataset.info) ? '≈' : '='} ${text}`;
}

/**
 * Returns a function that reads out what is at an index. Given nothing, it clears the readout.
 * @param {Context} context
 */
export function prober(context, describe = describeValue) {
  let stop = new AbortController();
  return async (/** @type {Selection | undefined} */ at) => {
    stop.abort();
    const { signal } = (stop = new AbortController());
    const text = at ? await describe(context, at, signal).catch(messageOf) : '';
    if (!signal.aborted) context.readout(text);
  };
}
