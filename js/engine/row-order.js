// Lets a view be read some rows at a time, even where that is not the order of its bytes.
/** @import { Cursor, Form, Task, View } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { countOf, rowsInterleave } from '../base/shape.js';
import { privateMemory } from '../io/cursor.js';
import { planView } from '../wasm/items.js';
import { copying, extract } from './extract.js';

/**
 * Whether any range of rows can be read for about its own cost.
 * @type {(cursor: Cursor, view: View, form: Form) => boolean}
 */
export const canReadBands = (cursor, view, form) =>
  cursor.gap < Infinity || (!!cursor.rewinds && !rowsInterleave(view, form.size));

/**
 * A copy of a view's items, in the order that they are stored.
 * @param {Cursor} cursor
 * @param {View} view
 * @param {Form} form
 * @param {Job} job
 * @returns {Task<{ cursor: Cursor, view: View }>}
 */
export function* inMemory(cursor, view, form, job) {
  const byteLength = countOf(view.shape) * form.size;
  if (!byteLength) return { cursor, view };
  job.budget.charge(byteLength);
  const { ascending, packed } = planView(view, form.size);
  const copy = privateMemory(byteLength);
  yield* extract(copying(cursor, form, copy.region), ascending);
  return { cursor: copy.cursor, view: packed };
}
