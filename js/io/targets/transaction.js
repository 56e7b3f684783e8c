// The one way in which files are written: all are staged, and then committed under the lock.
/** @import { OutputPlan } from './plan.js' */
/** @import { StagedFile } from './types.js' */
import { Output } from './output.js';

export class OutputTransaction {
  #plan;
  #signal;
  /** The files that are not yet committed. @type {Map<string, StagedFile>} */
  #staged = new Map();
  /** @type {{ file: StagedFile, output: Output } | undefined} */
  #current;
  /** Settles when the commit or the abort has ended. @type {Promise<unknown> | undefined} */
  #ending;

  /**
   * @param {OutputPlan} plan
   * @param {AbortSignal} [signal]
   */
  constructor(plan, signal) {
    this.#plan = plan;
    this.#signal = signal;
  }

  /**
   * Stages the next file, after finishing the previous one. The caller must `abort` on failure.
   * @param {string} name
   */
  async open(name) {
    const { directory } = this.#plan;
    this.#signal?.throwIfAborted();
    await (this.#current ? this.#finishCurrent() : directory.begin?.(this.#plan, this.#signal));
    const file = await directory.stage(name, this.#signal);
    this.#staged.set(name, file);
    this.#current = { file, output: new Output(file) };
    return this.#current.output;
  }

  async #finishCurrent() {
    await this.#current?.output.flush();
    await this.#current?.file.finish?.();
  }

  /** The signal aborts only the wait for the lock. A failure aborts the transaction. */
  commit() {
    return (this.#ending ??= this.#commit().then(
      () => this.#plan.directory.end?.(true),
      (error) => this.#discard(error).then(() => Promise.reject(error)),
    ));
  }

  async #commit() {
    const plan = this.#plan;
    if (!this.#current) await plan.directory.begin?.(plan, this.#signal);
    await this.#finishCurrent();
    await this.#withLock(plan.lockName, async () => {
      await plan.update();
      await plan.apply(() => this.#commitFiles());
    });
  }

  async #commitFiles() {
    const plan = this.#plan;
    for (const [name, file] of this.#staged) {
      // Without a lock for the whole plan, the file may have been created since `update`.
      const commitAlone = async () => {
        plan.checkOverwrite(await plan.filterExisting([name]));
        await file.commit();
      };
      await (plan.lockName === undefined ? this.#withLock(name, commitAlone) : file.commit());
      this.#staged.delete(name);
    }
  }

  /** @type {(name: string | undefined, action: () => Promise<unknown>) => Promise<unknown>} */
  #withLock(name, action) {
    const { directory } = this.#plan;
    return name === undefined || !directory.withLock
      ? action()
      : directory.withLock(name, this.#signal, action);
  }

  /** Never rejects. Once the commit has begun, it only waits for that. @param {unknown} reason */
  async abort(reason) {
    await (this.#ending ??= this.#discard(reason)).catch(() => {});
  }

  /** @param {unknown} reason */
  async #discard(reason) {
    const aborts = Array.from(this.#staged.values(), (file) => file.abort(reason));
    await Promise.all([this.#current?.output.stop(), ...aborts]);
    await this.#plan.directory.end?.(false);
  }
}
