// What a conversion takes from a source: its arrays as entries, and its other values.
/** @import { ConvertOptions, Format, MetadataValue } from '../../index.js' */
/** @import { Container, Entry, Member, Task } from '../../internal.js' */
/** @import { Rules } from './rules.js' */
import { hold } from '../../arrays/input.js';
import { drive } from '../../base/drivers.js';
import { NpyError, quote } from '../../base/errors.js';
import { Job } from '../../base/job.js';
import { withOverrides } from '../../base/options.js';
import { findMember, listMembers, typedMember } from '../../engine/find-member.js';
import { readMember } from '../../engine/member.js';
import { refuseSurplus } from '../../engine/surplus.js';
import { listOf } from '../../engine/values/lists.js';
import { heldEntry } from '../../engine/write/held-entry.js';
import { storedEntry } from '../../engine/write/stored-entry.js';
import { openFile } from '../../formats/file.js';
import { FORMAT_READ_RULES } from '../../formats/load-options.js';
import { SOURCE_RULES } from '../../formats/options.js';
import { listArrays } from '../shared/list-arrays.js';
import { checkAddressable } from './rules.js';

/**
 * @typedef {object} Origin
 * @property {string} dtype
 * @property {number[]} shape
 * @property {string} [quantization]
 * @property {boolean} isNumpy whether it is stored as a .npy, so that NumPy's users know its type
 * @property {boolean} isPlainFile whether it is a zip's file that is not an array
 * @property {() => Task<MetadataValue>} [readStrings] for a pickle's string, or its lists of strings at any depth
 */

/** @typedef {Entry & { origin: Origin }} SourceEntry */

/**
 * @typedef {object} Contents
 * @property {SourceEntry[]} entries those that are selected
 * @property {string[]} names of all the arrays
 * @property {string[]} pickles the members that have arrays inside them
 * @property {string[]} skippedFiles
 * @property {string[]} leftOut
 * @property {Map<string, MetadataValue>} metadata
 * @property {Map<string, { value: MetadataValue, isPlaceholder?: boolean }>} values a pickle's, other than arrays
 * @property {Map<string, MetadataValue>} superseded the metadata and values whose key an earlier source has
 * @property {boolean} isTorch
 */

const READ_RULES = { ...SOURCE_RULES, ...FORMAT_READ_RULES };

/** What a shard index says of its own files, which would not be true of new ones. */
const INDEX_TOTALS = ['total_size', 'total_parameters'];

/** @param {Format} format */
export const isNumpyFormat = (format) => format === 'npy' || format === 'npz';

export class ConversionSource {
  #file;
  #container;
  #rules;

  /**
   * @param {Awaited<ReturnType<typeof openFile>>} file
   * @param {Job} job
   * @param {Rules} rules
   */
  constructor(file, job, rules) {
    this.#file = file;
    this.#container = file.container;
    this.#rules = rules;
    this.job = job;
    this.isStream = !!file.source.once;
    this.checkUnchanged = file.source.checkUnchanged;
  }

  /**
   * @param {unknown} input
   * @param {string} operation
   * @param {ConvertOptions} options
   * @param {Rules} rules
   */
  static async open(input, operation, { read, signal, overflow }, rules) {
    const given = new Job(operation, read, READ_RULES).options;
    const job = new Job(operation, { ...withOverrides(given, { signal }), onProgress: undefined });
    const file = await openFile(input, job);
    // Text is parsed straight into the dtype, so that large integers stay exact.
    if (file.container.format === 'text') {
      const [name] = file.container.members.keys();
      job.options = { ...job.options, dtype: rules.dtype.find(name)?.value ?? undefined, overflow };
    }
    return new ConversionSource(file, job, rules);
  }

  close() {
    return this.#file.close();
  }

  /** Reads headers and pickles, and no other data. */
  list() {
    return drive(this.#list(), this.job);
  }

  /** @type {(name: string) => Task<SourceEntry>} */
  *entryNamed(name) {
    return yield* this.#entryOf(yield* findMember(this.#container, name, this.job), false);
  }

  /** @returns {Task<Contents>} */
  *#list() {
    const container = this.#container;
    const { job } = this;
    const { selection } = this.#rules;
    /** @type {Contents} */
    const contents = {
      entries: [],
      names: [],
      pickles: [],
      skippedFiles: container.skipped ?? [],
      leftOut: [],
      metadata: new Map(),
      values: new Map(),
      superseded: new Map(),
      isTorch: container.format === 'torch',
    };
    const { entries, names, leftOut } = contents;
    const isPickle = container.format === 'torch' || container.format === 'pickle';
    const next = listArrays(container, job, { selection });
    /** @type {Member | undefined} */
    let lastTaken;
    for (let listed; (listed = yield* next());) {
      const { array, member, parts, isSelected, error } = listed;
      if (error && (isSelected || error.code === 'io')) throw error;
      const isInPickle = !!parts || isPickle;
      if (parts && contents.pickles.at(-1) !== member.name) contents.pickles.push(member.name);
      if (!parts || parts.members.size) {
        names.push(array.name);
        if (isSelected) entries.push(yield* this.#entryOf(array, isInPickle));
        else if (!isInPickle || !(yield* this.#addStrings(array, contents)))
          leftOut.push(array.name);
      }
      if (member !== lastTaken && (isSelected || selection.has(member.name))) {
        lastTaken = member;
        if (!this.isStream) yield* refuseSurplus(container, member, job);
        if (parts) this.#addValues(parts, contents);
      }
      // Looking for another array would consume this one. See #checkingEnd.
      if (this.isStream && container.firstIsDefault && !parts) break;
      yield;
    }
    this.#addValues(container, contents);
    job.member = undefined;
    this.#checkHasArrays(contents);
    return contents;
  }

  /**
   * `exclude` reaches a pickle's values, which have dotted names as its arrays do.
   * @type {(container: Container, contents: Contents) => void}
   */
  #addValues({ metadata, files, valueKeys, placeholders }, contents) {
    for (const [name, value] of metadata ?? []) {
      if (files && INDEX_TOTALS.includes(name)) continue;
      if (!valueKeys?.has(name)) contents.metadata.set(name, value);
      else if (this.#rules.selection.excludes(name)) contents.leftOut.push(name);
      else contents.values.set(name, { value, isPlaceholder: placeholders?.has(name) });
    }
  }

  /**
   * A pickle's strings are listed as arrays, and `includeValues` may select one that `include` does
   * not. Returns whether it did.
   * @type {(member: Member, contents: Contents) => Task<boolean>}
   */
  *#addStrings(member, contents) {
    const { name } = member;
    if (!this.#rules.includesValue(name) || this.#rules.selection.excludes(name)) return false;
    if ((yield* member.locate(this.job, 'header')).layout.dtype.kind !== 'unicode') return false;
    const { readStrings } = (yield* this.#entryOf(member, true)).origin;
    if (readStrings) contents.values.set(name, { value: yield* readStrings() });
    return !!readStrings;
  }

  /** @param {Contents} contents */
  #checkHasArrays({ entries, leftOut }) {
    if (leftOut.length) return;
    if (!entries.length && (this.#container.object || this.#container.members.size))
      throw new NpyError('not-found', 'the pickle holds no arrays');
    if (entries.length && entries.every(({ origin }) => origin.isPlainFile)) {
      throw new NpyError(
        'format',
        `this is a zip of files such as ${quote(entries[0].name)}, and none of them is a .npy`,
        { hint: 'get its files with `unpack()`' },
      );
    }
  }

  /** @type {(found: Member, isInPickle: boolean) => Task<SourceEntry>} */
  *#entryOf(found, isInPickle) {
    const container = this.#container;
    const { job } = this;
    job.member = found.name;
    const { hasObjects } = (yield* found.locate(job, 'header')).layout.dtype;
    const member = hasObjects ? yield* typedMember(container, found, job) : found;
    if (!member && this.#rules.isForText) return yield* this.#cellsOf(found);
    if (!member)
      throw new NpyError(
        'unsupported',
        'this array has Python values of mixed kinds, and only a pickle could hold it',
        { hint: 'leave it out with `exclude`' },
      );
    const { layout } = yield* member.locate(job, 'header');
    const slice = this.#rules.slice.find(member.name)?.value ?? undefined;
    if (slice !== undefined) checkAddressable(layout.dtype);
    const entry = storedEntry(container, member, layout, job, slice);
    /** @type {Origin} */
    const origin = {
      dtype: entry.dtype.name,
      shape: layout.shape,
      quantization: member.quantization,
      isNumpy: !container.files && isNumpyFormat(container.format),
      isPlainFile: member.fileName === member.name && !hasObjects && !layout.offset,
    };
    if (isInPickle && entry.dtype.kind === 'unicode') {
      origin.readStrings = function* () {
        const strings = yield* readMember(container, member, job, true);
        return /** @type {MetadataValue} */ (yield* listOf(strings, job));
      };
    }
    return { ...(this.isStream ? this.#checkingEnd(entry, found) : entry), origin };
  }

  /**
   * A table can spell Python values of mixed kinds, such as pandas' records have.
   * @type {(member: Member) => Task<SourceEntry>}
   */
  *#cellsOf(member) {
    const { job } = this;
    const { options } = job;
    const { shape } = (yield* member.locate(job, 'header')).layout;
    job.options = { ...options, slice: this.#rules.slice.find(member.name)?.value ?? undefined };
    const objects = yield* readMember(this.#container, member, job, true);
    job.options = options;
    /** @type {typeof import('../shared/object-cells.js')} */
    const { withObjectsAsCells } = yield import('../shared/object-cells.js');
    const entry = heldEntry(member.name, hold(withObjectsAsCells(objects)));
    return { ...entry, origin: { dtype: 'object', shape, isNumpy: true, isPlainFile: false } };
  }

  /**
   * What follows an array in a stream is known only once the array has been read.
   * @type {(entry: Entry, member: Member) => Entry}
   */
  #checkingEnd(entry, member) {
    const container = this.#container;
    const { job } = this;
    return finishingWith(entry, function* () {
      const nextMember = listMembers(container, job);
      if (container.firstIsDefault && (yield* nextMember()) && (yield* nextMember()))
        throw new NpyError('unsupported', 'the stream holds several arrays, one after another', {
          hint: 'save it to a file, and convert that',
        });
      yield* refuseSurplus(container, member, job);
    });
  }
}

/**
 * The entry, with more to do once it has been read.
 * @type {(entry: Entry, after: () => Task<void>) => Entry}
 */
export const finishingWith = (entry, after) => ({
  ...entry,
  *open(job) {
    const opened = yield* entry.open(job);
    return {
      ...opened,
      *finish() {
        if (opened.finish) yield* opened.finish();
        yield* after();
      },
    };
  },
});
