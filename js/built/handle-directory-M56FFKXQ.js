// Built from js/node.js by `make`. Do not edit.
import {
  handleSink,
  io
} from "./chunk-ABFAAXW3.js";

// js/io/targets/handle-directory.js
var ignoreNotFound = (error) => error.name === "NotFoundError" ? void 0 : Promise.reject(error);
var HandleDirectory = class {
  #handle;
  /** The empty files that `stage` created, and that are not yet committed. @type {Set<string>} */
  #placeholders = /* @__PURE__ */ new Set();
  /** The new file that would hide an old model while it is empty. @type {string | undefined} */
  #hidingName;
  /** @type {PromiseWithResolvers<void>} */
  #ended = Promise.withResolvers();
  /**
   * @param {WritableFolder} handle
   * @param {string} [targetName]
   */
  constructor(handle, targetName) {
    this.#handle = handle;
    this.targetName = targetName;
  }
  /** @param {string} name */
  #find = (name) => io(() => this.#handle.getFileHandle(name).catch(ignoreNotFound));
  /** @param {string} name */
  #create = (name) => (
    /** @type {Promise<FileSystemFileHandle>} */
    io(() => this.#handle.getFileHandle(name, { create: true }))
  );
  /** @param {string} name */
  async has(name) {
    return !this.#placeholders.has(name) && !!await this.#find(name);
  }
  /** @param {string} name */
  readText(name) {
    return io(async () => (await (await this.#find(name))?.getFile())?.text());
  }
  /** @type {EditableDirectory['copy']} */
  copy(name, copyName) {
    return io(async () => {
      const file = await (await this.#handle.getFileHandle(name)).getFile();
      await file.stream().pipeTo(await (await this.#create(copyName)).createWritable());
    });
  }
  /** @param {string} name */
  remove(name) {
    return io(() => this.#handle.removeEntry(name).catch(ignoreNotFound));
  }
  /**
   * Locks until `end`, since another transaction would take the placeholders for files.
   * @type {(plan: OutputPlan, signal?: AbortSignal) => Promise<void>}
   */
  async begin(plan, signal) {
    const locks = globalThis.navigator?.locks;
    if (locks) {
      await new Promise((resolve, reject) => {
        const hold = () => (resolve(0), this.#ended.promise);
        locks.request(`npy-wasm transaction ${plan.lockName}`, { signal }, hold).catch(reject);
      });
    }
    const { deleted, replaced, lockName } = await plan.update();
    if (deleted.length && !replaced.length) this.#hidingName = lockName;
  }
  /** @type {(name: string, signal?: AbortSignal) => Promise<StagedFile>} */
  async stage(name, signal) {
    const stagedName = name === this.#hidingName ? `.${name}.npy-tmp` : name;
    if (stagedName !== name || !await this.#find(name)) this.#placeholders.add(stagedName);
    const handle = await this.#create(stagedName);
    const sink = await handleSink(handle, signal);
    const commit = async () => {
      await sink.commit();
      if (stagedName === name) this.#placeholders.delete(name);
      else await this.#move(handle, name);
    };
    return { ...sink, commit };
  }
  /**
   * `move` is not standard, and a browser may allow it only in its private storage.
   * @type {(handle: any, name: string) => Promise<void>}
   */
  async #move(handle, name) {
    try {
      await handle.move(name);
    } catch {
      this.#placeholders.add(name);
      await this.copy(`.${name}.npy-tmp`, name);
      this.#placeholders.delete(name);
    }
  }
  async end() {
    await Promise.allSettled(Array.from(this.#placeholders, (name) => this.remove(name)));
    this.#ended.resolve();
  }
};
export {
  HandleDirectory
};
