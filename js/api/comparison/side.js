// One of the two inputs of loadDiff, and the pairing of their arrays by name.
/** @import { Container, Member, Task } from '../../internal.js' */
/** @import { OnSide } from '../../engine/analysis/compare.js' */
/** @import { Borrowed } from '../shared/borrow.js' */
/** @import { Listed, NameSelection } from '../shared/list-arrays.js' */
/** @import { Inputs } from './inputs.js' */
import { findMember } from '../../engine/find-member.js';
import { FORMATS } from '../../formats/table.js';
import { listArrays } from '../shared/list-arrays.js';

/** Whether a file is one member that has no name of its own. @param {Container} container */
const isNameless = ({ format, members }) =>
  !FORMATS[format].named && members.size === 1 && members.has('arr_0');

export class Side {
  /** The arrays that have been listed so far, by the name under which they pair. @type {Map<string, Listed>} */
  arrays = new Map();
  /** The pickled members that were expanded, with their contents. @type {Map<Member, Container>} */
  expanded = new Map();
  #next;

  /**
   * @param {Borrowed} file
   * @param {Container} container the file's, or that inside one of its pickled members
   * @param {Container} other
   * @param {NameSelection} selection
   * @param {Member} [owner] the pickled member
   */
  constructor(file, container, other, selection, owner) {
    this.file = file;
    this.container = container;
    this.owner = owner;
    /** Whether listing an array consumes the previous one. */
    this.isSequential = !!container.firstIsDefault && file.source.size === Infinity;
    // Members of one name pair with each other, whatever they are.
    const arePositional = container.firstIsDefault && other.firstIsDefault;
    /** @param {Member} member */
    const shouldExpand = ({ name }) => !owner && !arePositional && !other.members.has(name);
    this.#next = listArrays(container, file.job, { selection, shouldExpand });
  }

  /** A container of the selected arrays, or the file's if they cannot be listed in advance. */
  getSelectedArrays() {
    const { container } = this;
    if (this.isSequential && !this.expanded.size) return container;
    const selected = this.arrays.values().filter(({ isSelected }) => isSelected);
    const members = new Map(selected.map(({ array }) => [array.name, array]));
    return { format: container.format, members };
  }

  /**
   * Lists all arrays, or in a sequential file those of the next member.
   * @returns {Task<void>}
   */
  *list() {
    for (let listed, count = 1; (listed = yield* this.#next()); count++) {
      const { array, member, parts, isSelected, error } = listed;
      // Any other error recurs when the array is read.
      if (error && parts && isSelected) throw error;
      if (parts) this.expanded.set(member, parts);
      this.arrays.set(array.name, listed);
      if (this.isSequential && count >= (parts?.members.size ?? 1)) return;
      yield;
    }
  }
}

/**
 * Lists both sides. A nameless array takes the name of the other side's only array.
 * @type {(sides: Side[], onSide: OnSide) => Task<void>}
 */
export function* listSides(sides, onSide) {
  for (const [index, side] of sides.entries()) yield* onSide(index, side.list());
  /** @param {Side} side */
  const isOneNameless = ({ container, owner, arrays }) =>
    !owner && isNameless(container) && arrays.size === 1 && arrays.has('arr_0');
  const [nameless, named] = isOneNameless(sides[0]) ? sides : sides.toReversed();
  if (!isOneNameless(nameless) || named.arrays.size !== 1) return;
  const [[name], [array]] = [named.arrays.keys(), nameless.arrays.values()];
  nameless.arrays = new Map([[name, array]]);
}

/**
 * Visits each name of two listed sides once, in the order that a sequential side requires. `visit`
 * gets undefined for the array that a side lacks.
 * @param {Side[]} sides
 * @param {OnSide} onSide
 * @param {(name: string, a: Listed | undefined, b: Listed | undefined) => Task<void>} visit
 * @returns {Task<void>}
 */
export function* forEachPair(sides, onSide, visit) {
  const [leader, follower] = sides[1].isSequential ? sides.toReversed() : sides;
  /** @param {Side} side */
  const listNext = (side) => onSide(sides.indexOf(side), side.list());
  for (const side of [leader, follower]) {
    let count = 0;
    for (const name of side.arrays.keys()) {
      if (side === leader && follower.isSequential && !follower.arrays.has(name))
        yield* listNext(follower);
      if (side === leader || !leader.arrays.has(name))
        yield* visit(name, sides[0].arrays.get(name), sides[1].arrays.get(name));
      if (side.isSequential && ++count === side.arrays.size) yield* listNext(side);
      yield;
    }
  }
}

/**
 * The pair that the `name` option selects. A nameless array pairs with it too.
 * @type {(inputs: Inputs) => Task<{ name: string, members: Member[] }>}
 */
export function* findNamedPair({ files, onSide }) {
  const areNameless = files.map(({ container }) => isNameless(container));
  const members = [];
  for (const [index, { container, job }] of files.entries()) {
    const name = areNameless[index] && !areNameless[1 - index] ? undefined : job.options.name;
    members.push(yield* onSide(index, findMember(container, name, job)));
  }
  return { name: members[areNameless[0] ? 1 : 0].name, members };
}
