// Reads a container's members as arrays.
/** @import { AnyArray } from '../index.js' */
/** @import { Container, Member, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { NpyError } from '../base/errors.js';
import { VALUES_IN_AN_ARRAY, checkLimit } from '../base/limits.js';
import { countOf, denseLayout } from '../base/shape.js';
import { MemoryCursor } from '../io/cursor.js';
import { dtypeNamed } from '../wasm/dtype.js';
import { castRule } from './cast-rule.js';
import { decodeView } from './decode.js';
import { findMember, listMembers, lookUp } from './find-member.js';
import { selectObjects, selectView, staysFortran, storedDtype, withColumns } from './select.js';
import { takeRows } from './take.js';

/** A small array takes less time than an offer to pause, so this many share one. */
const SMALL_ARRAYS_A_PAUSE = 64;

/** @param {Iterable<{ size: number }>} members */
export const totalSize = (members) => [...members].reduce((sum, { size }) => sum + size, 0);

/**
 * The items of a member that the job selects. With `take`, they are in memory by now.
 * @type {typeof selectView}
 */
export function* selectItems(container, member, job, isOneOfMany) {
  const selection = yield* selectView(container, member, job, isOneOfMany);
  const { cursor, view, from, rows, pickle } = selection;
  if (!rows || pickle) return selection;
  const taken = yield* takeRows(cursor, view, from, rows, job);
  const layout = denseLayout(selection.layout.dtype, taken.view.shape);
  return { ...selection, cursor: new MemoryCursor(taken.region), layout, view: taken.view };
}

/**
 * @param {Container} container
 * @param {Member} member
 * @param {Job} job
 * @param {boolean} [isOneOfMany]
 * @returns {Task<AnyArray>}
 */
export function* readMember(container, member, job, isOneOfMany) {
  job.member = member.name;
  const { options } = job;
  const shortcut = member.read && !options.take && (yield* member.read(job));
  if (shortcut) return shortcut;

  const { cursor, layout, pickle, from, view, rows, finish } = yield* selectItems(
    container,
    member,
    job,
    isOneOfMany,
  );
  job.progress.expect(pickle ? member.size : countOf(view.shape) * from.size);
  let array;
  if (pickle) {
    array = yield* pickle.read();
    if (rows || options.slice !== undefined) array = selectObjects(array, view, rows);
    array = yield* pickle.cast(array);
  } else {
    array = yield* decodeView(cursor, view, from, job, options, staysFortran(layout, view, job));
  }
  if (finish) yield* finish();
  return withColumns(array, member, job);
}

/**
 * The shortcut for a small array that is wanted whole and as it is. Undefined if it does not apply.
 * @param {Member} member
 * @param {Job} job
 */
function readAtOnce(member, job) {
  const { slice, take, dtype, storedAs, copy, recover } = job.options;
  if ((slice ?? take ?? dtype ?? storedAs ?? recover) !== undefined || copy) return undefined;
  job.member = member.name;
  const array = member.readAtOnce?.(job);
  if (!array) return undefined;
  checkLimit('the number of dimensions', array.shape.length, job.limits.rank, 'rank');
  job.progress.expect(member.size);
  job.progress.advance(member.size);
  return array;
}

/**
 * @param {Container} container
 * @param {Job} job
 * @returns {Task<AnyArray>}
 */
export function* readNamedMember(container, job) {
  const { name } = job.options;
  const member = lookUp(container, name) ?? (yield* findMember(container, name, job));
  return readAtOnce(member, job) ?? (yield* readMember(container, member, job));
}

function* castNothing() {}

/**
 * Shares out the job's `dtype` among members that are read together.
 * @param {Container} container
 * @param {Job} job
 * @param {(name: string) => boolean} [isRead]
 * @returns {Task<(member: Member) => Task<void>>} sets the job's options for a member
 */
export function* planCasts(container, job, isRead = () => true) {
  const { options } = job;
  const { members } = container;
  if (options.dtype === undefined || (members.size < 2 && !container.discover)) return castNothing;
  const wanted = dtypeNamed(options.dtype);
  const dtypes = new Map();
  const nextMember = listMembers(container, job);
  for (let member, count = 1; (member = yield* nextMember()); count++) {
    if (!isRead((job.member = member.name))) continue;
    const { cursor, layout } = yield* member.locate(job, 'header');
    dtypes.set(member, storedDtype(layout, job, true));
    // Looking for another member would consume this one.
    if (cursor.gap === Infinity && count === members.size) break;
    yield;
  }
  const { takes, exact, hasKin } = castRule(wanted, [...dtypes.values()]);
  return function* (member) {
    // In a stream, an array that comes to light late could change what the first should have been.
    if (!dtypes.has(member) && !hasKin)
      throw new NpyError('unsupported', 'the stream holds several arrays; cast them from a file');
    const own = dtypes.get(member) ?? (yield* member.locate(job, 'header')).layout.dtype;
    job.options = { ...options, exact, dtype: takes(own) ? options.dtype : undefined };
  };
}

/**
 * @param {Container} container
 * @param {Job} job
 * @returns {Task<Map<string, AnyArray>>}
 */
export function* readAllMembers(container, job) {
  if (job.options.name !== undefined)
    throw new NpyError('argument', 'this call reads every array', {
      hint: 'use `name` with `parse()` or `load()`',
    });
  /** @type {Map<string, AnyArray>} */
  const arrays = new Map();
  const prepareCast = yield* planCasts(container, job);
  job.progress.foresee(totalSize(container.members.values()));
  const nextMember = listMembers(container, job);
  for (let member; (member = yield* nextMember());) {
    job.budget.charge(0, VALUES_IN_AN_ARRAY);
    yield* prepareCast(member);
    const small = readAtOnce(member, job);
    arrays.set(member.name, small ?? (yield* readMember(container, member, job, true)));
    if (!small || arrays.size % SMALL_ARRAYS_A_PAUSE === 0 || job.options.signal?.aborted) yield;
  }
  return arrays;
}
