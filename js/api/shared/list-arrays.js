// The one iterator over a container's arrays, those inside its pickled members included.
/** @import { Container, Member, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Selection } from './select.js' */
import '../../formats/core.js';
import { NpyError, quote } from '../../base/errors.js';
import { checkArrayCount } from '../../base/limits.js';
import { findMember, listMembers, partsOf } from '../../engine/find-member.js';
import { FORMATS } from '../../formats/table.js';

/** @typedef {Pick<Selection, 'has' | 'excludes' | 'isPartial'>} NameSelection */

/**
 * @typedef {object} Listed
 * @property {Member} array
 * @property {Member} member the container's member that is `array`, or contains it
 * @property {Container} [parts] the contents of `member`, if it is a pickle that was expanded. One
 *   that has no arrays is listed itself
 * @property {boolean} isSelected
 * @property {NpyError} [error] why `array` cannot be listed. The iteration continues
 */

/**
 * Selecting a pickled member selects all that it contains, except what is excluded.
 * @type {(selection: NameSelection, name: string, member: Member) => boolean}
 */
export const isSelectedIn = (selection, name, member) =>
  selection.has(name) || (selection.has(member.name) && !selection.excludes(name));

/**
 * Lists each member in order, with a pickled one replaced by the arrays inside it. In a stream, an
 * array can be read only until the next is requested.
 * @param {Container} container
 * @param {Job} job
 * @param {object} [options]
 * @param {NameSelection} [options.selection] only the selected arrays count against the limits
 * @param {(member: Member) => boolean} [options.shouldExpand] a member for which it is false is
 *   listed itself, and its header is not read
 * @param {Member} [options.only] the one member to list
 * @returns {() => Task<Listed | undefined>}
 */
export function listArrays(container, job, { selection, shouldExpand = () => true, only } = {}) {
  const nextMember = listMembers(only ? { format: 'npy', members: toMap(only) } : container, job);
  /** The arrays of the current pickle that are still to come. @type {Iterator<Member> | undefined} */
  let remaining;
  /** @type {Pick<Listed, 'member' | 'parts'>} */
  let current;
  let selectedCount = 0;

  /** @param {number} count of the arrays that are about to be listed */
  function checkTotal(count) {
    job.member = undefined;
    if (!selection?.isPartial) checkArrayCount(count, job.limits);
  }

  /**
   * A member that is not selected may be a pickle with selected arrays inside. Shards have no such
   * members, and looking would open them all.
   * @param {Member} member
   */
  const mayContainSelected = ({ name }) =>
    !selection ||
    selection.has(name) ||
    !(FORMATS[container.format].sharded || selection.excludes(name));

  /** @type {(array: Member, error?: NpyError) => Listed} */
  function createListed(array, error) {
    const { member, parts } = current;
    job.member = array.name;
    const isSelected = !selection || isSelectedIn(selection, array.name, member);
    if (isSelected) checkArrayCount(++selectedCount, job.limits);
    return { array, member, parts, isSelected, error };
  }

  /** A dotted name may also be that of another array. @type {(array: Member) => Task<Listed>} */
  function* listPart(array) {
    const { name } = current.member;
    if (array.name === name || (yield* findMember(container, array.name, job)) === array)
      return createListed(array);
    const reason = `this name, of an array inside ${quote(name)}, is also that of another array`;
    return createListed(array, new NpyError('unsupported', reason));
  }

  return function* () {
    if (!current && !only) checkTotal(container.members.size);
    const part = remaining?.next().value;
    if (part) return yield* listPart(part);
    const member = yield* nextMember();
    if (!member) return undefined;
    current = { member };
    try {
      if (shouldExpand(member) && mayContainSelected(member))
        current.parts = yield* partsOf(container, member, job);
    } catch (error) {
      if (!(error instanceof NpyError) || job.options.signal?.aborted) throw error;
      return createListed(member, error);
    }
    if (!current.parts?.members.size) return createListed(member);
    checkTotal(selectedCount + current.parts.members.size);
    remaining = current.parts.members.values();
    return yield* listPart(remaining.next().value);
  };
}

/** @param {Member} member */
const toMap = (member) => new Map([[member.name, member]]);
