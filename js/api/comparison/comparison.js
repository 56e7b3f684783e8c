// Compares the arrays of two inputs, pair by pair.
/** @import { ArrayDiff, DiffOptions, FileDiff } from '../../index.js' */
/** @import { Container, Member, Task } from '../../internal.js' */
/** @import { Borrowed } from '../shared/borrow.js' */
/** @import { Listed, NameSelection } from '../shared/list-arrays.js' */
/** @import { Inputs } from './inputs.js' */
import { NpyError } from '../../base/errors.js';
import { checkArrayCount } from '../../base/limits.js';
import { compare } from '../../engine/analysis/compare.js';
import { memberOperand } from '../../engine/analysis/operand.js';
import { getPartsPrefix, partsOf } from '../../engine/find-member.js';
import { planCasts, totalSize } from '../../engine/member.js';
import { isSelectedIn } from '../shared/list-arrays.js';
import { haveSameBytes } from './bytes.js';
import { diffMetadata } from './metadata.js';
import { Side, findNamedPair, forEachPair, listSides } from './side.js';

/** A saved dict with more arrays, such as a vocabulary, is ten times faster to compare whole. */
const LARGE_DICT_SIZE = 10_000;

/**
 * The contents of a member, if it is a value such as a dict that np.save wrapped in a 0-d array.
 * @type {(file: Borrowed, member: Member, isSelected: boolean) => Task<Container | undefined>}
 */
function* openSavedValue({ container, job }, member, isSelected) {
  if (container.format !== 'npy' && container.format !== 'npz') return undefined;
  job.member = member.name;
  try {
    // For stored data at a URL, the request for the whole also serves the read that follows.
    const isWhole = isSelected && (job.options.slice ?? job.options.take) === undefined;
    const extent = isWhole && member.compression === 'stored' ? 'whole' : 'header';
    const { layout, pickle } = yield* member.locate(job, extent);
    if (!pickle || layout.shape.length || layout.dtype.fields) return undefined;
    const parts = yield* partsOf(container, member, job);
    checkArrayCount(parts?.members.size ?? 0, job.limits);
    return parts;
  } catch (error) {
    // A dict with too many values to list can still be compared whole.
    if (error instanceof NpyError && (error.code === 'limit' || !isSelected)) return undefined;
    throw error;
  }
}

export class Comparison {
  /** @type {FileDiff} */
  result = {
    equal: true,
    arrays: new Map(),
    onlyInA: [],
    onlyInB: [],
    changedMetadata: [],
    changedFiles: [],
    notCompared: [],
  };
  /** What `include` may match. @type {Set<string>} */
  names = new Set();
  #inputs;
  #options;
  /** Whether Python objects outlast their comparison, in the result or in an expanded pickle. */
  #retainsObjects = false;

  /**
   * @param {Inputs} inputs
   * @param {DiffOptions} options
   */
  constructor(inputs, options) {
    this.#inputs = inputs;
    this.#options = options;
  }

  /** @type {(selection: NameSelection) => Task<void>} */
  *compareFiles(selection) {
    const { files } = this.#inputs;
    const sides = files.map(
      (file, index) => new Side(file, file.container, files[1 - index].container, selection),
    );
    if (files.every(({ job }) => job.options.name === undefined)) {
      yield* this.#compareSides(sides, selection);
    } else {
      const { name, members } = yield* findNamedPair(this.#inputs);
      this.names = new Set([
        name,
        ...files.flatMap(({ container }) => [...container.members.keys()]),
      ]);
      if (selection.has(name)) yield* this.#compareMembers(name, members);
    }
    // Without arrays, the metadata is all that there is to compare.
    yield* this.#compareMetadata(sides, (name) => !selection.excludes(name), !this.names.size);
  }

  /** @type {(sides: Side[], selection: NameSelection) => Task<void>} */
  *#compareSides(sides, selection) {
    const { files, onSide } = this.#inputs;
    const [{ job, container }] = files;
    yield* listSides(sides, onSide);
    this.#retainsObjects ||= sides.some(({ expanded }) => expanded.size);
    const selected = sides[0].getSelectedArrays();
    if (job.options.slice === undefined) job.progress.foresee(totalSize(selected.members.values()));
    /** @param {string} name */
    const isRead = (name) => selected !== container || selection.has(name);
    const prepareCast = yield* onSide(0, planCasts(selected, job, isRead));
    const context = { selection, prepareCast, isNested: !!sides[0].owner };
    yield* forEachPair(sides, onSide, (name, a, b) => this.#comparePair(name, a, b, context));
  }

  /**
   * @param {string} name
   * @param {Listed | undefined} a
   * @param {Listed | undefined} b
   * @param {{ selection: NameSelection, prepareCast(member: Member): Task<void>, isNested: boolean }} context
   * @returns {Task<void>}
   */
  *#comparePair(name, a, b, { selection, prepareCast, isNested }) {
    const { files, onSide } = this.#inputs;
    const present = [a, b].filter((listed) => !!listed);
    for (const { member } of present) this.names.add(name).add(member.name);
    const isSelected = present.some(({ member }) => isSelectedIn(selection, name, member));
    if (!a || !b) {
      if (isSelected) this.result[a ? 'onlyInA' : 'onlyInB'].push(name);
      this.result.equal &&= !isSelected;
      return;
    }
    const members = [a.array, b.array];
    const mayBeSavedValues = !isNested && !a.parts && !b.parts && !selection.excludes(name);
    const isDone =
      mayBeSavedValues && (yield* this.#compareSavedValues(members, selection, isSelected));
    if (isSelected && !isDone) {
      const [jobOfA, jobOfB] = files.map(({ job }) => job);
      const options = [jobOfA.options, jobOfB.options];
      // Both sides follow the first, so that arrays of one type are still of one type.
      yield* onSide(0, prepareCast(a.array));
      const { dtype, exact } = jobOfA.options;
      if (dtype !== jobOfB.options.dtype || exact)
        jobOfB.options = { ...jobOfB.options, dtype, exact };
      yield* this.#compareMembers(name, members);
      [jobOfA.options, jobOfB.options] = options;
    }
    if (isSelected && !isNested) yield* this.#compareTrailingData(name, [a.member, b.member]);
  }

  /**
   * Compares two members by what they contain, if both are saved values. Returns whether they are.
   * @type {(members: Member[], selection: NameSelection, isSelected: boolean) => Task<boolean>}
   */
  *#compareSavedValues(members, selection, isSelected) {
    const { files, onSide } = this.#inputs;
    const prefixes = files.map(({ container }, index) => getPartsPrefix(container, members[index]));
    if (prefixes[0] !== prefixes[1]) return false;
    /** @type {Container[]} */
    const contents = [];
    for (const [index, file] of files.entries()) {
      const parts = yield* onSide(index, openSavedValue(file, members[index], isSelected));
      if (!parts) return false;
      this.#retainsObjects = true;
      const isLarge = !index && parts.members.size > LARGE_DICT_SIZE && !selection.isPartial;
      if (isLarge && (yield* this.#matchWhole(members))) return true;
      contents.push(parts);
    }
    /** @type {NameSelection} */
    const inner = {
      isPartial: selection.isPartial,
      has: (name) => isSelectedIn(selection, name, members[0]),
      excludes: (name) => selection.excludes(name),
    };
    const sides = files.map(
      (file, index) => new Side(file, contents[index], contents[1 - index], inner, members[index]),
    );
    yield* this.#compareSides(sides, inner);
    // These values are the content of an array, so they are not merely metadata.
    yield* this.#compareMetadata(sides, inner.has, true);
    return true;
  }

  /** Records the result only if two saved values match. @type {(members: Member[]) => Task<boolean>} */
  *#matchWhole(members) {
    const canReadWhole = this.#inputs.files.every(
      ({ source, job: { options } }) =>
        !source.once && (options.slice ?? options.take ?? options.dtype) === undefined,
    );
    const found = canReadWhole && (yield* this.#diffMembers(members));
    if (!found || !found.equal) return false;
    this.result.arrays.set(members[0].name, found);
    return true;
  }

  /** @type {(members: Member[]) => Task<ArrayDiff>} */
  *#diffMembers(members) {
    const { files, job, onSide } = this.#inputs;
    if (!this.#retainsObjects) job.budget.reset();
    job.member = members[0].name;
    const operands = [];
    for (const [index, file] of files.entries())
      operands.push(
        yield* onSide(index, memberOperand(file.container, members[index], file.job, true)),
      );
    const found = yield* compare(operands, this.#options, onSide);
    job.member = undefined;
    return found;
  }

  /** @type {(name: string, members: Member[]) => Task<void>} */
  *#compareMembers(name, members) {
    const found = yield* this.#diffMembers(members);
    const { equal, first, dtypes } = found;
    this.#retainsObjects ||= !!first && dtypes[0] === 'object';
    this.result.arrays.set(name, found);
    this.result.equal &&= equal && !(this.#options.strict && dtypes[0] !== dtypes[1]);
    const [a, b] = members.map(({ table }) => table?.columns && JSON.stringify(table.columns));
    if (!a || !b || a === b) return;
    this.result.changedMetadata.push(`${name}.columns`);
    this.result.equal &&= !this.#options.strict;
  }

  /**
   * Data past the end that a .npy header gives may be more rows, so it must be the same bytes.
   * @type {(name: string, members: Member[]) => Task<void>}
   */
  *#compareTrailingData(name, members) {
    const { files, onSide } = this.#inputs;
    const ranges = [];
    for (const [index, { container, job }] of files.entries()) {
      const { recover, slice, take } = job.options;
      if ((recover ?? slice ?? take) !== undefined || !container.hasSurplus) continue;
      if (!(yield* onSide(index, container.hasSurplus(members[index], job)))) continue;
      const { cursor, layout } = yield* onSide(index, members[index].locate(job, 'part'));
      ranges.push({ cursor, start: layout.offset + layout.size });
    }
    if (!ranges.length || (ranges.length === 2 && (yield* haveSameBytes(ranges)))) return;
    this.result.notCompared.push({ name, reason: 'trailing-data' });
    this.result.equal = false;
  }

  /**
   * @param {Side[]} sides
   * @param {(name: string) => boolean} isSelected
   * @param {boolean} isData whether a difference makes the inputs unequal without `strict`
   * @returns {Task<void>}
   */
  *#compareMetadata(sides, isSelected, isData) {
    const { result } = this;
    const { strict } = this.#options;
    const tolerances = sides[0].owner ? this.#options : { strict };
    const jobs = sides.map(({ file }) => file.job);
    const options = jobs.map((job) => job.options);
    for (const job of jobs) {
      job.options = { ...job.options, slice: undefined, take: undefined, dtype: undefined };
      job.member = undefined;
    }
    const { changed, unknown } = yield* diffMetadata(
      sides,
      { isSelected, tolerances },
      this.#inputs,
    );
    jobs.forEach((job, index) => (job.options = options[index]));
    for (const name of changed) result.changedMetadata.push(name);
    for (const name of unknown) result.notCompared.push({ name, reason: 'python-value' });
    if ((strict || isData) && changed.length + unknown.length) result.equal = false;
  }
}
