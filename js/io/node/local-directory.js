// A directory on disk as the destination of a transaction. Only the file that the caller specified is
// written through a symbolic link. Any other link is replaced, so nothing outside is modified.
/** @import { OutputPlan } from '../targets/plan.js' */
/** @import { EditableDirectory, StagedFile } from '../targets/types.js' */
import { mkdirSync, writeFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { NpyError, quote } from '../../base/errors.js';
import { io } from '../failures.js';
import { createNameError } from '../targets/names.js';
import { closeWhenCollected } from './finalizer.js';
import { statEntry, statOf, unless, writeAll } from './paths.js';
import { replaceKeepingInode, withCommitLock } from './replace-file.js';
import { StagingArea } from './staging-area.js';
import { SYNC_FLAG, syncData } from './sync.js';

/** The first of `files` that is a regular file, with its stats. @param {string[]} files */
function findRegularFile(files) {
  for (const file of files) {
    const stats = statEntry(file);
    if (stats?.isFile()) return { file, stats };
  }
  return undefined;
}

/** For a directory that is missing, checks the one in which it will be created. @param {string} directory */
async function checkWritable(directory) {
  while (!statEntry(directory)) directory = path.dirname(directory);
  await fs.access(directory, fs.constants.W_OK).catch((cause) => {
    throw new NpyError('io', `the directory ${quote(directory)} is not writable`, { cause });
  });
}

/**
 * Only the file system knows which names it rejects or takes for the same, so each is created on it.
 * @type {(names: string[], temporaryDirectory: string) => void}
 */
function probeNames(names, temporaryDirectory) {
  for (const name of names) {
    const file = path.join(temporaryDirectory, name);
    try {
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, '', { flag: 'wx' });
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === 'ENAMETOOLONG') throw createNameError(name, 'is too long for a file');
      if (code === 'EEXIST' || code === 'ENOTDIR' || code === 'EISDIR')
        throw createNameError(name, 'collides with another on this file system');
      throw error;
    }
  }
}

/** @implements {EditableDirectory} */
export class LocalDirectory {
  #path;
  #targetPath;
  /** The directories that `begin` created, innermost first. @type {string[]} */
  #created = [];
  /** By directory. @type {Map<string, { area: StagingArea, close(): Promise<void> }>} */
  #areas = new Map();
  /** The old file whose access a file with a new name gets. @type {string[]} */
  #accessSources = [];
  #areaName = '';
  /** Whether the plan replaces or deletes a file, so that new data must be synced first. */
  #isDurable = false;
  #isShortLived = false;

  /**
   * @param {string} directory a real path. It is created by `begin`, unless `targetLinks` is given
   * @param {string[]} [targetLinks] from `followLinks`, for the file that the caller specified
   */
  constructor(directory, targetLinks) {
    this.#path = directory;
    this.#targetPath = targetLinks?.at(-1);
    this.targetName = targetLinks && path.basename(targetLinks[0]);
  }

  /** @param {string} name */
  #getPath(name) {
    return (name === this.targetName && this.#targetPath) || path.join(this.#path, name);
  }

  /** @param {string} directory */
  async #getArea(directory) {
    let area = this.#areas.get(directory)?.area;
    if (!area) {
      area = new StagingArea(directory);
      this.#areas.set(directory, { area, close: closeWhenCollected(area) });
      await area.open(this.#areaName, this.#isShortLived);
    }
    return area;
  }

  /** @type {(name: string) => Promise<boolean>} */
  has(name) {
    return io(() => {
      for (const { index } of name.matchAll(/\//g)) {
        const parent = name.slice(0, index);
        const stats = statEntry(path.join(this.#path, parent));
        if (!stats) return false;
        if (stats.isDirectory()) continue;
        const kind = stats.isSymbolicLink() ? 'link' : 'file';
        throw new Error(`${quote(parent)} is a ${kind}, so ${quote(name)} cannot go inside it`);
      }
      const file = path.join(this.#path, name);
      // The target may be a link to one of its old shards, which then gets the new content.
      if (file === this.#targetPath && name !== this.targetName) return false;
      const stats = statEntry(file);
      if (stats?.isDirectory()) throw new Error(`${quote(name)} is a directory; expected a file`);
      return !!stats;
    });
  }

  /** @param {string} name */
  readText(name) {
    return io(async () => {
      const file = this.#getPath(name);
      return statEntry(file) && (await statOf(file))?.isFile()
        ? fs.readFile(file, 'utf8').catch(unless('ENOENT'))
        : undefined;
    });
  }

  /** @type {(name: string, copyName: string) => Promise<void>} */
  async copy(name, copyName) {
    const [from, to] = [this.#getPath(name), this.#getPath(copyName)];
    await this.remove(copyName);
    // A hard link takes no time or space, but some file systems have none.
    await io(() =>
      fs.link(from, to).catch(() => fs.copyFile(from, to, fs.constants.COPYFILE_EXCL)),
    );
  }

  /** @param {string} name */
  remove(name) {
    return io(() => fs.unlink(path.join(this.#path, name)).catch(unless('ENOENT')));
  }

  /** @param {OutputPlan} plan */
  begin({ written, replaced, deleted, lockName, isShortLived }) {
    return io(async () => {
      if (!this.#targetPath) await this.#create();
      this.#areaName = lockName ?? written[0] ?? '';
      this.#isShortLived = isShortLived;
      this.#isDurable = replaced.length + deleted.length > 0;
      // A rename or an unlink would succeed where writing the file itself is forbidden.
      for (const file of [...replaced, ...deleted].map((name) => this.#getPath(name)))
        if (statEntry(file)?.isFile())
          await (await fs.open(file, fs.constants.O_WRONLY).catch(unless('ENOENT')))?.close();
      if (lockName === undefined) {
        const parents = written.map((name) => path.dirname(this.#getPath(name)));
        for (const directory of new Set([this.#path, ...parents])) await checkWritable(directory);
        probeNames(written, (await this.#getArea(this.#path)).reservePath());
      } else {
        this.#accessSources = [...replaced, ...deleted]
          .slice(0, 1)
          .map((name) => this.#getPath(name));
      }
    });
  }

  async #create() {
    const outermost = await fs.mkdir(this.#path, { recursive: true });
    let directory = this.#path;
    for (; outermost && directory.startsWith(outermost); directory = path.dirname(directory))
      this.#created.push(directory);
  }

  /** @type {(name: string) => Promise<StagedFile>} */
  stage(name) {
    return io(async () => {
      const file = this.#getPath(name);
      const isTarget = name === this.targetName;
      const area = await this.#getArea(isTarget ? path.dirname(file) : this.#path);
      const findOldFile = () => findRegularFile([file, ...this.#accessSources]);
      const initial = findOldFile();
      const staged = await area.createFile(
        this.#isDurable ? SYNC_FLAG : 0,
        initial ? 0o600 : 0o666,
      );
      let isAccessCopied = true;

      const finish = async () => {
        const old = findOldFile() ?? initial;
        // Without the sync, a power failure could leave the rename without the data.
        const syncing = (old || this.#isDurable) && syncData(staged.handle);
        const copying =
          old &&
          import('./access.js').then(({ copyAccess }) => copyAccess(staged, old.file, old.stats));
        [isAccessCopied = true] = await Promise.all([copying, syncing]);
        // A network file system may report a failed write only now.
        await staged.handle.close();
      };
      const commit = async () => {
        if (isAccessCopied || !isTarget) await fs.rename(staged.file, file);
        else await replaceKeepingInode(staged.file, file, area.reservePath());
        area.releasePath(staged.file);
      };
      return {
        seekable: true,
        retains: false,
        write: (bytes, position) => writeAll(staged.handle, bytes, position),
        finish: () => io(finish),
        commit: () => io(commit),
        // `end` deletes the file.
        abort: async () => {},
      };
    });
  }

  /** Creates the subdirectories in `name`. @type {NonNullable<EditableDirectory['withLock']>} */
  async withLock(name, signal, action) {
    const file = this.#getPath(name);
    if (name.includes('/')) await io(() => fs.mkdir(path.dirname(file), { recursive: true }));
    return withCommitLock(file, signal, action);
  }

  /** @param {boolean} isCommitted */
  async end(isCommitted) {
    for (const { close } of this.#areas.values()) await close();
    if (!isCommitted)
      for (const directory of this.#created) await fs.rmdir(directory).catch(() => {});
  }
}
