// Works out which of a member's items a job's options select, and whether to check its checksum.
/** @import { AnyArray, ObjectArray } from '../index.js' */
/** @import { Container, Cursor, Form, Layout, Member, Stored, Task, View } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { storedForm } from '../arrays/item-form.js';
import { NpyError } from '../base/errors.js';
import { checkLimit } from '../base/limits.js';
import {
  countOf,
  isFortran,
  narrowed,
  orderMatters,
  pickItems,
  stridesOf,
  viewOf,
} from '../base/shape.js';
import { dtypeNamed } from '../wasm/dtype.js';
import { planView, sliceView, spansOf } from '../wasm/items.js';
import { resolveRows } from './take.js';

/**
 * `rows` are those of `view` that `take` picks. `finish` checks the checksum, after the reading.
 * @typedef {Stored & { from: Form, view: View, rows?: Float64Array, finish?: () => Task<void> }} Selection
 */

/**
 * The stored dtype, as `storedAs` names it if it is opaque.
 * @param {Layout} layout
 * @param {Job} job
 * @param {boolean} [isOneOfMany] whether `storedAs` may be meant for other members
 */
export function storedDtype({ dtype, shape }, job, isOneOfMany) {
  checkLimit('the number of dimensions', shape.length, job.limits.rank, 'rank');
  const { storedAs } = job.options;
  if (storedAs === undefined) return dtype;
  const named = dtypeNamed(storedAs);
  if (dtype.kind === 'void' && dtype.itemSize === named.itemSize && !named.hasObjects) return named;
  if (isOneOfMany || named.name === dtype.name) return dtype;
  throw new NpyError('argument', `the array is stored as ${dtype.name}, not ${named.name}`, {
    hint: 'use `dtype` to cast it',
  });
}

/**
 * The items that the job's slice selects. Objects are counted in the list that their pickle gives.
 * @param {Layout} layout
 * @param {Job} job
 */
export function selectedView(layout, { options }) {
  const { dtype, shape } = layout;
  const view = dtype.hasObjects ? viewOf({ offset: 0, shape, fortran: false }, 1) : layout;
  return options.slice === undefined ? view : sliceView(view, options.slice);
}

/**
 * Whether reading a view goes over all of an array's bytes but for less than one of its steps,
 * as `:, 0` does. A checksum then costs little more.
 * @type {(cursor: Cursor, view: View, layout: Layout) => boolean}
 */
function passesOverAll({ gap }, view, { dtype: { itemSize }, offset, size }) {
  if (!size || !countOf(view.shape)) return !size;
  const { ascending } = planView(view, itemSize);
  const [step = 1] = ascending.strides;
  const [{ until }] = spansOf(ascending, itemSize, 1, gap);
  return offset + size - until < step && (gap === Infinity || ascending.offset - offset < step);
}

/**
 * @param {Container} container
 * @param {Member} member
 * @param {Job} job
 * @param {boolean} [isOneOfMany]
 * @param {boolean} [isShuffled]
 * @returns {Task<Selection>}
 */
export function* selectView(container, member, job, isOneOfMany, isShuffled) {
  const { slice, take } = job.options;
  const extent = slice === undefined && !take && !isShuffled ? 'whole' : 'part';
  const { cursor, layout, pickle } = yield* member.locate(job, extent);
  const from = storedForm(storedDtype(layout, job, isOneOfMany));
  const view = selectedView(layout, job);
  const rows = take && resolveRows(take, view);
  const isWhole =
    !!pickle ||
    (!rows && (slice === undefined || countOf(view.shape) === countOf(layout.shape))) ||
    (!rows && !!cursor.verify && passesOverAll(cursor, view, layout));
  const finish =
    isWhole || cursor.isUnverified ? expectChecksum(container, member, cursor, job) : undefined;
  return { cursor, layout, pickle, from, view, rows, finish };
}

/**
 * Call this before a member is read, and its result afterwards, to check all of the member.
 * @type {(...args: Parameters<typeof verifyMember>) => Selection['finish']}
 */
export function expectChecksum(container, member, cursor, job) {
  cursor.expectWhole?.();
  return cursor.verify && (() => verifyMember(container, member, cursor, job));
}

/**
 * Reads whatever the member's checksums have not covered yet, and checks them.
 * @param {Container} container
 * @param {Member} member
 * @param {Cursor} cursor
 * @param {Job} job
 * @returns {Task<void>}
 */
export function* verifyMember(container, member, cursor, job) {
  if (job.options.verify === false) return;
  if (container.verify) yield* container.verify(member, job);
  if (cursor.verify) yield* cursor.verify();
}

/** @type {(layout: Layout, view: View, job: Job) => boolean} */
export const staysFortran = (layout, view, job) =>
  job.options.order === 'keep' && isFortran(layout) && orderMatters(view.shape);

/**
 * @param {ObjectArray} array
 * @param {View} view
 * @param {Float64Array} [rows] of the view
 * @returns {ObjectArray}
 */
export function selectObjects(array, view, rows) {
  const shape = rows ? view.shape.with(0, rows.length) : view.shape;
  const views = rows ? Array.from(rows, (row) => narrowed(view, 0, row, 1)) : [view];
  /** @type {<T>(items: ArrayLike<T>) => T[]} */
  const pick = (items) => views.flatMap((part) => pickItems(items, part));
  const mask = array.mask && { mask: Uint8Array.from(pick(array.mask)) };
  return { ...array, data: pick(array.data), shape, strides: stridesOf(shape, 1), ...mask };
}

/**
 * Whole rows of a text table keep its header.
 * @type {(array: AnyArray, member: Member, job: Job) => AnyArray}
 */
export const withColumns = (array, { table }, job) =>
  table?.columns && job.options.slice === undefined
    ? Object.assign(array, { columns: table.columns.slice() })
    : array;
