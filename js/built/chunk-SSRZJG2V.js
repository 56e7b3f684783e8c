// Built from js/node.js by `make`. Do not edit.
import {
  isFileError
} from "./chunk-TT4TS5U5.js";
import {
  brokenMember,
  checkLimit,
  getStem
} from "./chunk-ABFAAXW3.js";

// js/formats/file-set/joined-container.js
var UNOPENED = { size: 0, storedSize: 0, compression: "stored" };
var createProxy = (overrides, getTarget) => new Proxy(overrides, {
  get(_, key) {
    if (Object.hasOwn(overrides, key)) return overrides[key];
    const value = Reflect.get(getTarget(), key);
    return typeof value === "function" ? value.bind(getTarget()) : value;
  }
});
var JoinedContainer = class {
  /** @type {Format} */
  format = "npz";
  /** @type {Map<string, Member>} */
  members = /* @__PURE__ */ new Map();
  /** @type {Map<string, MetadataValue>} */
  metadata = /* @__PURE__ */ new Map();
  /** @type {Set<string>} */
  valueKeys = /* @__PURE__ */ new Set();
  /** @type {Set<string>} */
  placeholders = /* @__PURE__ */ new Set();
  #fileSet;
  #rules;
  /** The files that were added, each with whether its content is joined. @type {Map<File, boolean>} */
  #files = /* @__PURE__ */ new Map();
  /** For each name, its file, the member there, and the member here. @type {Map<string, { file: File, own: Member, member: Member }>} */
  #origins = /* @__PURE__ */ new Map();
  /** The names that are listed before their file is open. @type {Map<string, File>} */
  #expected = /* @__PURE__ */ new Map();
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
      return container ? { fileName, prefix: this.#rules.getName(file, ""), container } : [];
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
      const getTarget = () => this.#expected.has(name) ? UNOPENED : (
        /** @type {Member} */
        this.members.get(name)
      );
      const resolve = (readJob) => this.#resolveMember(name, file, readJob);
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
    checkLimit("the number of arrays", this.members.size, job.limits.members, "members");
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
    const readsAll = job.options.name === void 0 && !("names" in job.options);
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
        if (!isFileError(error) || error.code === "io") throw error;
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
};

export {
  JoinedContainer
};
