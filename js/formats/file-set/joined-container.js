// Presents the members and metadata of a FileSet's files as one container.
/** @import { Format, MetadataValue } from '../../index.js' */
/** @import { Container, Member } from '../../internal.js' */
/** @import { NpyError } from '../../base/errors.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { FileSet, SetFile } from './file-set.js' */
import { checkLimit } from '../../base/limits.js';
import { brokenMember } from '../../engine/plain-member.js';
import { isFileError } from './file-set.js';
import { getStem } from './names.js';

/** @typedef {SetFile<Container>} File */

/**
 * What differs between a sharded model and an archive of unrelated files.
 * @typedef {object} JoinRules
 * @property {(file: File, ownName: string) => string} getName
 * @property {(name: string, first: File, second: File) => NpyError} createDuplicateError
 * @property {(file: File) => NpyError} createAbsentError for a file that lacks an expected member
 * @property {boolean} rejectsDuplicates whether a duplicate fails the whole set, or only its member
 */

const UNOPENED = { size: 0, storedSize: 0, compression: 'stored' };

/**
 * A member that has `overrides`, and forwards every other property.
 * @type {(overrides: any, getTarget: () => object) => Member}
 */
const createProxy = (overrides, getTarget) =>
  new Proxy(overrides, {
    get(_, key) {
      if (Object.hasOwn(overrides, key)) return overrides[key];
      const value = Reflect.get(getTarget(), key);
      return typeof value === 'function' ? value.bind(getTarget()) : value;
    },
  });

/** @implements {Container} */
export class JoinedContainer {
  /** @type {Format} */
  format = 'npz';
  /** @type {Map<string, Member>} */
  members = new Map();
  /** @type {Map<string, MetadataValue>} */
  metadata = new Map();
  /** @type {Set<string>} */
  valueKeys = new Set();
  /** @type {Set<string>} */
  placeholders = new Set();
  #fileSet;
  #rules;
  /** The files that were added, each with whether its content is joined. @type {Map<File, boolean>} */
  #files = new Map();
  /** For each name, its file, the member there, and the member here. @type {Map<string, { file: File, own: Member, member: Member }>} */
  #origins = new Map();
  /** The names that are listed before their file is open. @type {Map<string, File>} */
  #expected = new Map();
  #hasOpenedAll = false;
  /** The number of members when `discover` last returned. A read may add more. */
  #reportedCount = 0;

  /**
   * @param {FileSet<Container>} fileSet
   * @param {JoinRules} rules
   */
  constructor(fileSet, rules) {
    this.#fileSet = fileSet;
    this.#rules = rules;
    this.resources = [fileSet];
  }

  get children() {
    return [...this.#files.keys()].flatMap((file) => {
      const { name: fileName, content: container } = file;
      return container ? { fileName, prefix: this.#rules.getName(file, ''), container } : [];
    });
  }

  /**
   * @param {File} file open or not
   * @param {string[]} expectedNames are listed even while it is not open
   * @param {Job} job
   */
  addFile(file, expectedNames, job) {
    this.#files.set(file, false);
    this.#joinFile(file, job);
    for (const name of expectedNames) {
      if (this.#origins.get(name)?.file === file) continue;
      this.#rejectDuplicate(name, this.#origins.get(name)?.file ?? this.#expected.get(name), file);
      const getTarget = () =>
        this.#expected.has(name) ? UNOPENED : /** @type {Member} */ (this.members.get(name));
      /** @param {Job} readJob */
      const resolve = (readJob) => this.#resolveMember(name, file, readJob);
      /** @type {Member['locate']} */
      const locate = function* (readJob, extent, content) {
        return yield* (yield resolve(readJob)).locate(readJob, extent, content);
      };
      this.#expected.set(name, file);
      this.members.set(name, createProxy({ name, locate }, getTarget));
    }
    this.#reportedCount = this.members.size;
  }

  /** @type {(name: string, first: File | undefined, second: File) => void} */
  #rejectDuplicate(name, first, second) {
    if (first && this.#rules.rejectsDuplicates)
      throw this.#rules.createDuplicateError(name, first, second);
  }

  /** Adds an open file's members and metadata. It may be repeated. @type {(file: File, job: Job) => void} */
  #joinFile(file, job) {
    const { content } = file;
    if (!content) return;
    for (const own of content.members.values()) {
      const name = this.#rules.getName(file, own.name);
      const origin = this.#origins.get(name);
      const expectedFile = this.#expected.get(name) ?? file;
      if (expectedFile !== file) this.#rejectDuplicate(name, expectedFile, file);
      if (origin && (origin.file !== file || origin.own.name !== own.name)) {
        this.#rejectDuplicate(name, origin.file, file);
        const error = this.#rules.createDuplicateError(name, origin.file, file);
        origin.member = brokenMember(name, error);
      } else if (origin?.own !== own) {
        const member = name === own.name ? own : createProxy({ name }, () => own);
        this.#origins.set(name, { file, own, member });
      }
      if (expectedFile === file) this.#publishMember(name);
    }
    checkLimit('the number of arrays', this.members.size, job.limits.members, 'members');
    for (const [ownKey, value] of content.metadata ?? []) {
      let key = ownKey;
      while (this.metadata.has(key) && !Object.is(this.metadata.get(key), value))
        key = `${getStem(file.name)}.${key}`;
      this.metadata.set(key, value);
      if (content.valueKeys?.has(ownKey)) this.valueKeys.add(key);
      if (content.placeholders?.has(ownKey)) this.placeholders.add(key);
    }
    this.#files.set(file, true);
  }

  /** @param {string} name @returns undefined if no open file has it */
  #publishMember(name) {
    const member = this.#origins.get(name)?.member;
    if (member) this.members.set(name, member);
    if (member) this.#expected.delete(name);
    return member;
  }

  /** @type {(files: File[], job: Job, isTolerated?: (error: NpyError) => boolean) => Promise<void>} */
  async #openFiles(files, job, isTolerated) {
    await this.#fileSet.open(files, job, isTolerated);
    for (const file of this.#rules.rejectsDuplicates ? files : this.#files.keys())
      if (!this.#files.get(file)) this.#joinFile(file, job);
  }

  /** A file that fails here is tried again, and reported, when its members are read. @param {Job} job */
  async #openAll(job) {
    await this.#openFiles([...this.#files.keys()], job, isFileError);
    this.#hasOpenedAll = true;
  }

  /** @type {(name: string, file: File, job: Job) => Promise<Member>} */
  async #resolveMember(name, file, job) {
    // A job that reads every member must see every duplicate before it reads the first.
    const readsAll = job.options.name === undefined && !('names' in job.options);
    if (readsAll && !this.#hasOpenedAll) await this.#openAll(job);
    if (!this.#files.get(file)) await this.#openFiles([file], job);
    if (!this.#origins.has(name) && !this.#hasOpenedAll) await this.#openAll(job);
    const member = this.#publishMember(name);
    if (member) return member;
    throw this.#rules.createAbsentError(file);
  }

  /** @type {NonNullable<Container['discover']>} */
  *discover(job) {
    if (!this.#hasOpenedAll) yield this.#openAll(job);
    for (const file of this.#files.keys()) {
      const { content } = file;
      if (!content?.discover) continue;
      try {
        while (yield* content.discover(job)) yield;
      } catch (error) {
        // Damage that hides what follows an array is reported when that array is read.
        if (!isFileError(error) || error.code === 'io') throw error;
      }
      this.#joinFile(file, job);
    }
    const previousCount = this.#reportedCount;
    return (this.#reportedCount = this.members.size) > previousCount;
  }

  /** @type {NonNullable<Container['hasSurplus']>} */
  *hasSurplus({ name }, job) {
    const { file, own } = this.#origins.get(name) ?? {};
    return !!own && !!file?.content?.hasSurplus && (yield* file.content.hasSurplus(own, job));
  }

  /** @type {NonNullable<Container['verify']>} */
  *verify({ name }, job) {
    const { file, own } = this.#origins.get(name) ?? {};
    if (own && file?.content?.verify) yield* file.content.verify(own, job);
  }
}
