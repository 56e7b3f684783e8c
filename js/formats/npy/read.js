// Reads .npy: one array, or several that were saved one after another.
/** @import { ByteSource, Container, Cursor, Layout, Member, Reader, Stored, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { NpyError } from '../../base/errors.js';
import { checkArrayCount } from '../../base/limits.js';
import { countOf, isFortran } from '../../base/shape.js';
import { PlainMember, brokenMember } from '../../engine/plain-member.js';
import { isUnfinishedAppend } from '../../io/append-note.js';
import { PREFIX, cursorOf, parseAt, truncated } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { drain } from '../gzip/read.js';
import { pickleAt, readObjects } from '../pickle/objects.js';
import { parseNpyHeader } from './wasm.js';

/** Parsing a long header takes about a value's memory for each few of its bytes. */
const HEADER_BYTES_A_VALUE = 4;

/**
 * The array with as many whole rows as the file has, whatever its header says.
 * @type {(cursor: Cursor, layout: Layout, job: Job) => Task<Layout>}
 */
function* recovered(cursor, layout, job) {
  const { dtype, shape, offset } = layout;
  const end = offset + layout.size;
  if (end === cursor.size || (yield* isUnfinishedAppend(cursor, end))) return layout;
  const next = end < cursor.size && (yield* cursor.read(end, PREFIX));
  if (next && parseNpyHeader(next, Infinity, job.limits)) return layout;
  // Fortran order grows along its last axis.
  const axis = isFortran(layout) ? shape.length - 1 : 0;
  const rowBytes = shape.length && countOf(shape.with(axis, 1)) * dtype.itemSize;
  if (!rowBytes) return end < cursor.size ? layout : truncated(end);
  const rows = Math.floor((cursor.size - offset) / rowBytes);
  return { ...layout, shape: shape.with(axis, rows), size: rows * rowBytes };
}

/**
 * Returns undefined if there is no .npy at `position`.
 * @param {Cursor} cursor
 * @param {number} position
 * @param {Job} job
 * @returns {Task<Layout | undefined>}
 */
export function* readNpyLayout(cursor, position, job) {
  const { recover } = job.options;
  const layout = yield* parseAt(cursor, position, (prefix) => {
    const parsed = parseNpyHeader(prefix, recover ? Infinity : cursor.size - position, job.limits);
    if (typeof parsed === 'number') job.budget.charge(0, parsed / HEADER_BYTES_A_VALUE);
    return parsed;
  });
  if (layout && position)
    Object.assign(layout, { offset: layout.offset + position, follows: true });
  if (layout?.dtype.hasObjects) layout.size = 0;
  else if (layout && recover) return yield* recovered(cursor, layout, job);
  return layout;
}

/** @type {(cursor: Cursor, layout: Layout, job: Job) => Stored} */
export const storedNpy = (cursor, layout, job) => ({
  cursor,
  layout,
  pickle: layout.dtype.hasObjects ? pickleAt(cursor, layout, job) : undefined,
});

class NpyMember extends PlainMember {
  /** @type {Member['locate']} */
  *locate(job) {
    return storedNpy(cursorOf(this.source, job), this.layout, job);
  }
}

/** @implements {Container} */
export class NpyContainer {
  format = /** @type {const} */ ('npy');
  firstIsDefault = true;
  /** @type {Map<string, Member>} */
  members = new Map();
  #source;
  #end = 0;
  /** The last array so far, unless it is known to be the last of all. @type {Layout | undefined} */
  last;

  /**
   * @param {ByteSource} source
   * @param {Layout} first
   */
  constructor(source, first) {
    this.#source = source;
    this.last = first;
    this.members.set('arr_0', new NpyMember('arr_0', source, first));
  }

  /** @type {NonNullable<Container['discover']>} */
  *discover(job, headersOnly) {
    const { last, members } = this;
    // Only reading a pickle shows where it ends.
    if (!last || (headersOnly && last.dtype.hasObjects)) return false;
    const cursor = cursorOf(this.#source, job);
    if (last.dtype.hasObjects && !last.size) yield* readObjects(cursor, last, job);
    const position = last.offset + last.size;
    const name = `arr_${members.size}`;
    let next, member;
    try {
      next = position < cursor.size ? yield* readNpyLayout(cursor, position, job) : undefined;
      member = next && new NpyMember(name, this.#source, next);
    } catch (error) {
      if (!(error instanceof NpyError) || error.code === 'io' || this.#source.compression)
        throw error;
      member = brokenMember(name, error);
    }
    if (this.last !== last) return true; // another job got there first
    if (member) checkArrayCount(members.size + 1, job.limits);
    if (member) members.set(name, member);
    this.last = next;
    this.#end = position;
    return !!member;
  }

  /** @type {NonNullable<Container['hasSurplus']>} */
  *hasSurplus(member, job) {
    if (member.name !== `arr_${this.members.size - 1}` || (yield* this.discover(job))) return false;
    const cursor = cursorOf(this.#source, job);
    if (yield* isUnfinishedAppend(cursor, this.#end)) return false;
    return !!(yield* cursor.read(this.#end, 1)).length;
  }

  /** Only the cursors of a gzipped .npy lead here. @type {NonNullable<Container['verify']>} */
  *verify(member, job) {
    if (member.name !== `arr_${this.members.size - 1}` || (yield* this.discover(job))) return;
    yield* drain(cursorOf(this.#source, job), this.#end, job);
  }
}

/** @type {Reader['open']} */
export function* openNpy(source, job) {
  if (job.options.recover) source = yield* seekable(source, job);
  const layout = yield* readNpyLayout(cursorOf(source, job), 0, job);
  if (!layout) throw new NpyError('truncated', 'truncated inside the .npy magic string');
  // A pickle does not state its length, and a gzip stream cannot step back to try another.
  if (layout.dtype.hasObjects && source.compression) source = yield* seekable(source, job);
  return new NpyContainer(source, layout);
}
