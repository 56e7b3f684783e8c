// Replaces a safetensors model, sharded or not, with another of the same name.
//
// Loaders read `NAME.safetensors` if it exists, and otherwise the shards that its index names. After
// every step of a commit, that rule gives the complete old model or the complete new one. A journal
// lists the files that the commit touches, so that the next commit deletes what a killed one left.
/** @import { EditableDirectory } from '../../io/targets/types.js' */
import '../core.js';
import { NpyError, quote } from '../../base/errors.js';
import { OutputPlan } from '../../io/targets/plan.js';

/** @typedef {{ weight_map: Record<string, string> }} Index */

/** What follows a model's stem in the name of a shard, or of a shard's backup. */
const SHARD_SUFFIX = /^(\.safetensors)?-\d+-of-\d+(\.old)?\.safetensors$/;

/** @param {unknown} value */
export const encodeJson = (value) =>
  new TextEncoder().encode(`${JSON.stringify(value, null, 2)}\n`);

/** Undefined if `text` is absent or invalid. @param {string | undefined} text */
function parseJson(text) {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}

/** An index may spell a name as `./NAME`. @param {unknown} name */
const normalizeName = (name) => (typeof name === 'string' ? name.replace(/^(\.\/)+/, '') : '');

export class ModelPlan extends OutputPlan {
  #directory;
  #stem;
  #indexName;
  #journalName;
  /** @type {Index | undefined} */
  #oldIndex;
  /** The model's shards that the old index names. @type {string[]} */
  #oldShards = [];
  #hasJournal = false;

  /**
   * @param {EditableDirectory} directory
   * @param {string[]} written one file, or the shards and then their index
   * @param {boolean} [mayOverwrite]
   */
  constructor(directory, written, mayOverwrite) {
    super(directory, written, mayOverwrite);
    this.#directory = directory;
    this.#stem = written[written.length - 1].replace(/\.safetensors(\.index\.json)?$/, '');
    this.lockName = `${this.#stem}.safetensors`;
    this.#indexName = `${this.#stem}.safetensors.index.json`;
    this.#journalName = `.${this.#stem}.npy-journal`;
  }

  /** The names come from a file, so only those that this model's shards can have count. @param {unknown} names */
  #selectShards(names) {
    const stem = this.#stem;
    return [...new Set(Object.values(names ?? {}).map(normalizeName))].filter(
      (name) => name.startsWith(stem) && SHARD_SUFFIX.test(name.slice(stem.length)),
    );
  }

  /** A shard with another name may belong to another model too, so it can neither go nor stay. */
  async #rejectForeignShards() {
    const own = new Set([...this.#oldShards, this.lockName]);
    const names = new Set(Object.values(this.#oldIndex?.weight_map ?? {}).map(normalizeName));
    const [name] = await this.filterExisting(
      [...names.difference(own)].filter((name) => /^[^/\\\0]+\.safetensors$/.test(name)),
    );
    if (name === undefined) return;
    throw new NpyError(
      'io',
      `${quote(this.#indexName)} lists the shard ${quote(name)}; expected names such as ${quote(`${this.#stem}-00001-of-00002.safetensors`)}`,
      { hint: 'delete the old model first, or write under another name' },
    );
  }

  /** @override */
  async listObsoleteFiles() {
    const journal = await this.#directory.readText(this.#journalName);
    this.#hasJournal = journal !== undefined;
    this.#oldIndex = parseJson(await this.#directory.readText(this.#indexName));
    this.#oldShards = this.#selectShards(this.#oldIndex?.weight_map);
    await this.#rejectForeignShards();
    const leftovers = this.#selectShards(parseJson(journal));
    // In the order of deletion: an index must not outlive its shards.
    const names = new Set([
      `${this.#stem}.safetensors`,
      this.#indexName,
      ...this.#oldShards,
      ...leftovers,
    ]);
    for (const name of this.written) names.delete(name);
    return this.filterExisting(names);
  }

  /** @type {(name: string, value: unknown) => Promise<void>} */
  async #writeJson(name, value) {
    const file = await this.#directory.stage(name);
    try {
      await file.write(encodeJson(value), 0);
      await file.finish?.();
      await file.commit();
    } catch (error) {
      await file.abort(error);
      throw error;
    }
  }

  /**
   * Points the old index at backups of the shards that are about to be replaced.
   * @param {Map<string, string>} backups by the shards' names
   */
  async #redirectIndex(backups) {
    const index = /** @type {Index} */ (this.#oldIndex);
    for (const [name, backup] of backups) await this.#directory.copy(name, backup);
    const entries = Object.entries(index.weight_map).map(([tensor, shard]) => [
      tensor,
      backups.get(normalizeName(shard)) ?? shard,
    ]);
    await this.#writeJson(this.#indexName, { ...index, weight_map: Object.fromEntries(entries) });
  }

  /** @param {Iterable<string>} names */
  async #removeAll(names) {
    for (const name of names) await this.#directory.remove(name);
  }

  /**
   * @override
   * @param {() => Promise<void>} commitFiles
   */
  async apply(commitFiles) {
    const { written, deleted } = this;
    if (written.length + deleted.length === 1 && !this.#hasJournal) return commitFiles();
    const replaced = new Set(this.replaced);
    const backups = new Map(
      this.#oldShards
        .filter((name) => replaced.has(name))
        .map((name) => [name, name.replace(/\.safetensors$/, '.old$&')]),
    );
    await this.#writeJson(this.#journalName, [...written, ...deleted, ...backups.values()]);
    let isRedirected = false;
    try {
      if (backups.size) await this.#redirectIndex(backups);
      isRedirected = backups.size > 0;
      // Shards without an index are read as a model once all are there, so a mixture must lack one.
      // A browser rejects this, since the file is open.
      const lastShard = written.at(-2);
      if (!this.#oldIndex && lastShard && replaced.has(lastShard))
        await this.#directory.remove(lastShard).catch(() => {});
      await commitFiles();
    } catch (error) {
      // A redirected index needs its backups, until the next commit deletes them.
      const unused = written.filter((name) => !replaced.has(name));
      if (!isRedirected) unused.push(...backups.values());
      if (!isRedirected && !this.#hasJournal) unused.push(this.#journalName);
      await this.#removeAll(unused).catch(() => {});
      throw error;
    }
    await this.#removeAll([...deleted, ...backups.values(), this.#journalName]);
  }
}
