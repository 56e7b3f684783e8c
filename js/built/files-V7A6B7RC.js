// Built from js/node.js by `make`. Do not edit.
import {
  hasLockFile,
  tryLock,
  withLock
} from "./chunk-2LPDLWDU.js";
import {
  closeWhenCollected
} from "./chunk-UPIIA2O2.js";
import {
  followLinks,
  isSameFile,
  resolveDirectory,
  resolveLinks,
  statEntry,
  statOf,
  toPath,
  uniqueName,
  unless,
  writeAll
} from "./chunk-LWOBH4KO.js";
import {
  RangeQueue
} from "./chunk-VOAA7CF4.js";
import {
  BufferedCursor,
  readQueued
} from "./chunk-5NJFMCEU.js";
import {
  NpyError,
  Queue,
  createNameError,
  guardStreams,
  io,
  privateMemory,
  quote,
  takeTurn
} from "./chunk-ABFAAXW3.js";

// js/io/node/edit-file.js
import fs2 from "node:fs/promises";

// js/io/node/local-file.js
import { readSync, statSync } from "node:fs";

// js/io/node/read-ahead.js
var [PART, PARTS] = [1 << 20, 3];
var ReadAhead = class {
  #readInto;
  #next;
  #end;
  #free;
  /** @type {(Piece & { release(): void })[]} */
  #pieces = [];
  /**
   * @param {(position: number, target: Uint8Array) => Promise<number>} readInto
   * @param {number} start
   * @param {number} end
   * @param {Uint8Array[]} free buffers that the runs of one cursor share
   */
  constructor(readInto, start, end, free) {
    this.#readInto = readInto;
    this.#next = start;
    this.#end = end;
    this.#free = free;
    this.#readMore();
  }
  #readMore() {
    while (this.#pieces.length < PARTS && this.#next < this.#end) {
      const [start, end] = [this.#next, Math.min(this.#next + PART, this.#end)];
      const buffer = this.#free.pop() ?? new Uint8Array(PART);
      const bytes = this.#readInto(start, buffer.subarray(0, end - start)).then(
        (count) => buffer.subarray(0, count)
      );
      const settled = bytes.catch(() => {
      });
      const release = () => void settled.then(() => this.#free.push(buffer));
      const order = { start, end, bytes, cancel() {
      } };
      this.#pieces.push({ start, end, origin: start, bytes: void 0, order, release });
      this.#next = end;
    }
  }
  /** @type {Run['find']} */
  find(position) {
    const index = this.#pieces.findIndex(({ start, end }) => start <= position && position < end);
    if (index < 0) return void 0;
    for (let i = 0; i < index; i++) this.#pieces.shift()?.release();
    this.#readMore();
    return this.#pieces[0];
  }
  close() {
    for (const piece of this.#pieces.splice(0)) piece.release();
  }
};

// js/io/node/version.js
import { fstatSync } from "node:fs";
var FileChange = class extends Error {
  code = "ERR_FILE_CHANGED";
  /** @param {string} file */
  constructor(file) {
    super("the file changed while it was being read");
    this.path = file;
  }
  /** Lets `retryAfterAppend` reach code that only Node can load. */
  loadRetry() {
    return import("./retry-read-33C2GNXL.js");
  }
};
function fileChanged(file) {
  const cause = new FileChange(file);
  return new NpyError("io", cause.message, { cause, hint: "reopen it to read its new content" });
}
var statNow = (handle) => fstatSync(handle.fd, { bigint: true });
var isUnchanged = (a, b) => a.size === b.size && a.mtimeNs === b.mtimeNs;

// js/io/node/local-file.js
var SMALL = 64 << 10;
var MAX_QUICK = 512 << 10;
var TAIL_BYTES = 8 << 10;
var [QUICK_GAP, POOL_GAP] = [4 << 10, 64 << 10];
var WIDTH = 8;
var SPLIT = 4 << 20;
var BATCH = { bytes: 256 << 10, reads: 256, time: 4 };
var [SLOW_READ, SLOW_BYTE] = [0.05, 2e-6];
var poolUntil = 0;
var isQuick = () => performance.now() >= poolUntil;
function noteQuickReads(startTime, reads, bytes) {
  const now = performance.now();
  if (now - startTime > reads * SLOW_READ + bytes * SLOW_BYTE)
    poolUntil = now + 10 * (now - startTime);
}
function readQuickly(handle, position, target) {
  const startTime = performance.now();
  const count = readSync(handle.fd, target, 0, target.length, position);
  noteQuickReads(startTime, 1, count);
  return count;
}
async function readInPool(handle, position, target) {
  const reads = [];
  for (let start = 0; start < target.length; start += SPLIT) {
    reads.push(
      handle.read(target, start, Math.min(SPLIT, target.length - start), position + start)
    );
  }
  let count = 0;
  for (const { bytesRead } of await Promise.all(reads)) {
    count += bytesRead;
    if (bytesRead < SPLIT) break;
  }
  return count;
}
async function readFully(handle, position, target) {
  let done = 0;
  for (let count = 1; count && done < target.length; done += count) {
    const rest = done ? target.subarray(done) : target;
    count = rest.length <= SMALL && isQuick() ? readQuickly(handle, position + done, rest) : await readInPool(handle, position + done, rest);
  }
  return done < target.length ? target.subarray(0, done) : target;
}
var readTail = (handle, size) => readFully(handle, size - TAIL_BYTES, new Uint8Array(TAIL_BYTES));
function statIfSameFile(path9, stats) {
  try {
    const current = statSync(path9, { bigint: true });
    return isSameFile(current, stats) && current.birthtimeNs === stats.birthtimeNs ? current : void 0;
  } catch {
    return void 0;
  }
}
var METADATA_FIELDS = ["mode", "uid", "gid", "nlink"];
var LargeFile = class {
  #handle;
  #path;
  /** The last status that was found to be of this version. */
  #stats;
  #tail;
  #queue = new RangeQueue((start, end) => this.#fetch(start, end), WIDTH, POOL_GAP);
  /**
   * @param {FileHandle} handle
   * @param {string} path
   * @param {BigIntStats} stats
   * @param {Uint8Array} tail
   */
  constructor(handle, path9, stats, tail) {
    this.#handle = handle;
    this.#path = path9;
    this.#stats = stats;
    this.#tail = tail;
    this.size = Number(stats.size);
    this.close = closeWhenCollected(handle);
  }
  #looksUntouched() {
    const stats = statNow(this.#handle);
    return isUnchanged(stats, this.#stats) && stats.ctimeNs === this.#stats.ctimeNs;
  }
  async #check() {
    if (this.#looksUntouched()) return;
    const [previous, stats] = [this.#stats, statNow(this.#handle)];
    const isIntact = isUnchanged(stats, previous) && (METADATA_FIELDS.some((field) => stats[field] !== previous[field]) || !statIfSameFile(this.#path, stats)) && !Buffer.compare(await readTail(this.#handle, this.size), this.#tail);
    if (!isIntact) throw fileChanged(this.#path);
    this.#stats = stats;
  }
  /** @type {(start: number, end: number) => Promise<Uint8Array>} */
  #fetch(start, end) {
    return io(async () => {
      const bytes = await readFully(this.#handle, start, new Uint8Array(end - start));
      await this.#check();
      return bytes;
    });
  }
  /** @type {(position: number, target: Uint8Array, signal?: AbortSignal) => Promise<number> | number} */
  #readInto(position, target, signal) {
    try {
      const count = target.length <= MAX_QUICK && isQuick() && readQuickly(this.#handle, position, target);
      if (count && this.#looksUntouched()) return count;
    } catch {
    }
    return target.length > SMALL ? this.#readLong(position, target, signal) : readQueued(this.#queue, position, target, signal);
  }
  /** @type {(position: number, target: Uint8Array, signal?: AbortSignal) => Promise<number>} */
  #readLong(position, target, signal) {
    const read = () => readInPool(this.#handle, position, target);
    return io(() => read().finally(() => this.#check()), signal);
  }
  /** Pieces that come back without bytes are left to the queue. @type {(draw: Draw, bytes: Uint8Array) => Piece[]} */
  #readAtOnce(draw, bytes) {
    const { fd } = this.#handle;
    const startTime = performance.now();
    const pieces = [];
    let used = 0;
    try {
      for (let piece; piece = draw(QUICK_GAP, SMALL, SMALL); ) {
        pieces.push(piece);
        if (piece.isLong) break;
        const length = piece.end - piece.start;
        if (readSync(fd, bytes, used, length, piece.start) === length) {
          piece.bytes = bytes;
          piece.origin = piece.start - used;
        }
        used += length;
        if (used + SMALL > bytes.length || pieces.length === BATCH.reads) break;
        if (pieces.length % 4 === 1 && performance.now() - startTime > BATCH.time) break;
      }
      noteQuickReads(startTime, pieces.length + 1, used);
      if (this.#looksUntouched()) return pieces;
    } catch (error) {
      if (!/** @type {NodeJS.ErrnoException} */
      error.syscall) throw error;
    }
    return pieces.map((piece) => ({ ...piece, bytes: void 0, origin: piece.start }));
  }
  /** @param {Job} job */
  cursor(job) {
    let batch;
    const buffers = [];
    return new BufferedCursor(
      {
        readInto: (position, target) => this.#readInto(position, target, job.options.signal),
        readAtOnce: (draw) => isQuick() ? this.#readAtOnce(draw, batch ??= new Uint8Array(BATCH.bytes)) : [],
        run: (start, end) => new ReadAhead(this.#readLong.bind(this), start, end, buffers),
        fillsTargets: true,
        isQuick,
        queue: this.#queue
      },
      this.size,
      QUICK_GAP,
      job
    );
  }
};
async function readSmallFile(handle, path9, stats) {
  const { region, cursor } = privateMemory(Number(stats.size));
  cursor.size = (await readFully(handle, 0, region)).length;
  if (!isUnchanged(stats, statNow(handle))) throw fileChanged(path9);
  const closed = handle.close().catch(() => {
  });
  return {
    size: cursor.size,
    cursor(job) {
      if (job.isOnOpenFile && !isUnchanged(stats, statIfSameFile(path9, stats) ?? stats))
        throw fileChanged(path9);
      return cursor;
    },
    close: () => closed
  };
}
async function localFile(handle, path9, stats) {
  const size = Number(stats.size);
  if (size <= SMALL) return readSmallFile(handle, path9, stats);
  return new LargeFile(handle, path9, stats, await readTail(handle, size));
}
function lockedFile(handle, size) {
  const readInto = (position, target) => io(async () => (await readFully(handle, position, target)).length);
  return { size, cursor: (job) => new BufferedCursor({ readInto }, size, POOL_GAP, job) };
}

// js/io/node/replace-file.js
import fs from "node:fs/promises";
import path from "node:path";

// js/io/node/sync.js
import { constants } from "node:fs";
var WINDOWS_O_DSYNC = 67108864;
var SYNC_FLAG = process.permission ? constants.O_DSYNC ?? WINDOWS_O_DSYNC : 0;
async function syncData(handle) {
  if (!SYNC_FLAG) await handle.datasync();
}
async function truncateFile(handle, size) {
  await handle.truncate(size);
  if (!SYNC_FLAG) return;
  const { buffer } = await handle.read(new Uint8Array(1), 0, 1, size - 1);
  await handle.write(buffer, 0, 1, size - 1);
}

// js/io/node/replace-file.js
var COPY_BYTES = 1 << 20;
var STICKY = 0o1000n;
async function copyContent(from, to) {
  const buffer = new Uint8Array(COPY_BYTES);
  const { size } = await from.stat();
  await to.truncate(size);
  for (let done = 0, count; count = (await from.read(buffer, 0, COPY_BYTES, done)).bytesRead; done += count)
    await writeAll(to, buffer.subarray(0, count), done);
  await syncData(to);
}
async function overwriteInode(staged, file, linkPath) {
  const from = await fs.open(staged, "r");
  let to;
  try {
    to = await fs.open(file, fs.constants.O_WRONLY | SYNC_FLAG);
    if (!await fs.link(file, linkPath).then(() => true, unless("EPERM", "ENOTSUP", "ENOSYS")))
      return false;
    await fs.rename(staged, file);
    try {
      await copyContent(from, to);
      await fs.rename(linkPath, file);
    } catch (cause) {
      const { message } = (
        /** @type {Error} */
        cause
      );
      const outcome = "the file has the new content, but may lack its old owner and ACL";
      throw new NpyError("io", `${outcome}: ${message}`, { cause });
    }
    return true;
  } finally {
    await Promise.allSettled([from.close(), to?.close()]);
  }
}
async function replaceKeepingInode(staged, file, linkPath) {
  const [old, { uid, gid }, directory] = await Promise.all([
    statOf(file),
    fs.stat(staged, { bigint: true }),
    fs.stat(path.dirname(file), { bigint: true })
  ]);
  if (old) {
    if (directory.mode & STICKY && ![0n, directory.uid, old.uid].includes(uid))
      throw new Error("EPERM: in a sticky directory, only the file's owner may replace it");
    if (old.nlink === 1n && await overwriteInode(staged, file, linkPath)) return;
    if (uid !== old.uid || gid !== old.gid)
      throw new Error(`EPERM: the file's owner and group (${old.uid}:${old.gid}) cannot be kept`);
  }
  await fs.rename(staged, file);
}
var rewrites = /* @__PURE__ */ new Map();
async function rewriting(file, call) {
  const commits = new Queue();
  rewrites.set(file, { old: await io(() => statOf(file)), commits, isReplaced: false });
  try {
    return await call();
  } finally {
    rewrites.delete(file);
    await commits.run(() => {
    });
  }
}
async function withLockIfSupported(file, signal, commit) {
  const lock = await tryLock(file).catch(() => ({ release() {
  } }));
  return lock ? commit().finally(lock.release) : withLock(file, signal, commit);
}
function withCommitLock(file, signal, commit) {
  const rewrite = rewrites.get(file);
  if (!rewrite) return withLockIfSupported(file, signal, commit);
  return rewrite.commits.run(async () => {
    const { old, isReplaced } = rewrite;
    const stats = await io(() => statOf(file));
    if (isReplaced || (stats || old) && !isSameFile(stats, old))
      throw new NpyError("io", "another call replaced the file meanwhile");
    await commit();
    rewrite.isReplaced = true;
  });
}

// js/io/node/edit-file.js
var queues = /* @__PURE__ */ new Map();
async function lockFile(location, signal, action) {
  const key = String(location);
  const entry = queues.get(key) ?? { queue: new Queue(), users: 0 };
  queues.set(key, entry);
  entry.users++;
  async function run() {
    const file = await io(() => resolveLinks(toPath(location)));
    return withLock(file, signal, () => action(file));
  }
  try {
    return await takeTurn(entry.queue, run, signal);
  } finally {
    if (--entry.users === 0) queues.delete(key);
  }
}
async function editLocked(file, edit) {
  const handle = await io(
    () => fs2.open(file, fs2.constants.O_RDWR | SYNC_FLAG).catch(unless("ENOENT"))
  );
  const create = () => rewriting(file, () => edit(void 0));
  if (!handle) return create();
  const stats = await io(() => statNow(handle));
  let isSuperseded = false;
  try {
    if (!stats.isFile()) throw new NpyError("argument", "only a regular file can be appended to");
    if (stats.nlink > 1) {
      throw new NpyError(
        "unsupported",
        `the file has ${stats.nlink} hard links; expected 1, since its lock covers only one name`,
        { hint: "append to a copy, or use symbolic links" }
      );
    }
    if (!stats.size) return isSuperseded = true, await create();
    await edit({
      seekable: true,
      retains: false,
      source: lockedFile(handle, Number(stats.size)),
      supersede: (replace) => (isSuperseded = true, rewriting(file, replace)),
      write: (bytes, position) => writeAll(handle, bytes, position),
      truncate: (size) => io(() => truncateFile(handle, size)),
      sync: () => io(() => syncData(handle))
    });
    if (!isSuperseded && !isSameFile(stats, await io(() => statOf(file))))
      throw new NpyError("io", "another program moved or replaced the file during the append");
  } finally {
    await handle.close().catch(() => {
    });
  }
}
var editFile = (location, signal, edit) => lockFile(location, signal, (file) => editLocked(file, edit));
async function mayBeReadWith(a, b) {
  const stat = (it) => io(() => statOf(toPath(it))).catch(() => {
  });
  const [first, second] = await Promise.all([stat(a), stat(b)]);
  return !!first && !!second && first.isFile() && (second.isDirectory() || isSameFile(first, second));
}
var rewriteFile = (location, signal, call) => lockFile(location, signal, (file) => rewriting(file, call));

// js/io/node/folder.js
import fs3 from "node:fs/promises";
import path2 from "node:path";
async function getKind(entry, file) {
  if (entry.isDirectory()) return "directory";
  const target = entry.isSymbolicLink() ? await fs3.stat(file).catch(() => entry) : entry;
  return target.isFile() ? "file" : target.isDirectory() ? "link" : "special";
}
function listFolder(location) {
  return io(async () => {
    if (!(await fs3.stat(toPath(location))).isDirectory()) return void 0;
    const directory = await fs3.realpath(toPath(location));
    const entries = await fs3.readdir(directory, { withFileTypes: true });
    return Promise.all(
      entries.map(async (entry) => {
        const input = path2.join(directory, entry.name);
        return { name: entry.name, input, kind: await getKind(entry, input) };
      })
    );
  });
}

// js/io/node/read-file.js
import fs4 from "node:fs/promises";
import path3 from "node:path";
async function openToRead(file, signal) {
  signal?.throwIfAborted();
  const opening = fs4.open(file);
  if (!signal) return opening;
  try {
    return await io(() => opening, signal);
  } catch (error) {
    opening.then((handle) => handle.close()).catch(() => {
    });
    if (signal.aborted) void (await import("./pipes-7KJNYPO7.js")).endWaitForWriter(file, opening);
    throw error;
  }
}
var SHARED_BLOB = /[/\\]blobs[/\\][\da-f]+[/\\][\da-f]{64}$/;
async function resolveConfined(file, model) {
  const [target, steps] = await Promise.all([fs4.realpath(file), followLinks(model)]);
  const isInside = steps.some((step) => target.startsWith(path3.join(path3.dirname(step), path3.sep)));
  if (isInside || steps.length > 1 && SHARED_BLOB.test(target)) return target;
  throw new NpyError("format", `${quote(file)} is a link that leads out of the model's folder`);
}
var getVersion = ({ dev, ino, ctimeNs, size, mtimeNs }) => `${dev} ${ino} ${ctimeNs} ${size} ${mtimeNs}`;
var createPathOperations = (file, version) => ({
  reopen: ({ options }) => openSource(file, options.signal, version),
  checkUnchanged: () => io(async () => {
    const stats = await statOf(file);
    if (!stats || getVersion(stats) !== version) throw fileChanged(file);
  }),
  sibling: (name, { options }, isConfined) => io(async () => {
    const sibling = path3.dirname(file) + path3.sep + name;
    return openSource(
      isConfined ? await resolveConfined(sibling, file) : sibling,
      options.signal
    );
  })
});
function openSource(location, signal, expectedVersion) {
  return io(async () => {
    const named = toPath(location);
    const file = path3.isAbsolute(named) ? named : process.cwd() + path3.sep + named;
    const handle = await openToRead(named, signal);
    try {
      const stats = statNow(handle);
      const version = getVersion(stats);
      if (version !== (expectedVersion ?? version)) throw fileChanged(file);
      if (stats.isFile()) {
        const source2 = await localFile(handle, file, stats);
        return Object.assign(source2, createPathOperations(file, version));
      }
      const source = await (await import("./pipes-7KJNYPO7.js")).pipeSource(named);
      await handle.close();
      return source;
    } catch (error) {
      await handle.close();
      throw error;
    }
  });
}

// js/io/node/write-file.js
import { createWriteStream } from "node:fs";
import fs8 from "node:fs/promises";
import path7 from "node:path";
import { finished } from "node:stream";

// js/io/node/local-directory.js
import { mkdirSync, writeFileSync } from "node:fs";
import fs7 from "node:fs/promises";
import path6 from "node:path";

// js/io/node/staging-area.js
import fs6 from "node:fs/promises";
import path5 from "node:path";

// js/io/node/stale-files.js
import { readFileSync, readlinkSync, statSync as statSync2 } from "node:fs";
import fs5 from "node:fs/promises";
import os from "node:os";
import path4 from "node:path";
var LOCKED_FILE = /^\.(npy-[\da-z]{10})\.(?:[\da-z]{10}\.tmp|npy-lock)$/;
var UNLOCKED_FILE = /^\.npy-(\d+)-(?:([\da-z]{10})-)?[\da-z]{10}\.tmp$/;
var MAX_IDLE_MS = 24 * 36e5;
var LISTING_BUDGET = 128;
var BYTES_PER_ENTRY = 32;
var MAX_CACHED_COUNTS = 1024;
var lockedPaths = /* @__PURE__ */ new Set();
var entryCounts = /* @__PURE__ */ new Map();
var namespace;
function hashText(text) {
  let hash = 0;
  for (const byte of Buffer.from(text)) hash = (hash * 131 + byte) % (2 ** 45 - 55);
  return hash.toString(36).padStart(10, "0");
}
function getNamespace() {
  try {
    if ("Deno" in globalThis) return namespace ??= uniqueName();
    return namespace ??= hashText(
      process.platform === "linux" ? readFileSync("/proc/sys/kernel/random/boot_id") + readlinkSync("/proc/self/ns/pid") : os.hostname()
    );
  } catch {
    return namespace = uniqueName();
  }
}
var getProcessPrefix = () => `npy-${process.pid}-${getNamespace()}-`;
var getDefaultId = (name) => `npy-${hashText(name)}`;
async function lockPrefix(directory, name) {
  for (const id of [getDefaultId(name), `npy-${uniqueName()}`]) {
    const lockedPath = path4.join(directory, id);
    const lock = await tryLock(lockedPath).catch(() => void 0);
    if (!lock) continue;
    lockedPaths.add(lockedPath);
    const release = () => (lockedPaths.delete(lockedPath), lock.release());
    return { id, prefix: `${id}.`, release };
  }
  return void 0;
}
var removeQuietly = (file) => fs5.rm(file, { recursive: true, force: true }).catch(() => {
});
function hasEnded(pid) {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (
      /** @type {NodeJS.ErrnoException} */
      error.code === "ESRCH"
    );
  }
}
async function removeIfProcessEnded(file) {
  const [, pid, fileNamespace] = UNLOCKED_FILE.exec(path4.basename(file)) ?? [];
  if (!pid) return;
  const isComparable = fileNamespace === getNamespace();
  if (!isComparable && Date.now() - (await fs5.lstat(file)).mtimeMs < MAX_IDLE_MS) return;
  if (hasEnded(Number(pid))) await removeQuietly(file);
}
async function removeIfUnlocked(files, lockedPath, isOwn) {
  const lock = lockedPaths.has(lockedPath) ? void 0 : await tryLock(lockedPath);
  if (!lock && !isOwn) return;
  for (const file of files) if (file.endsWith(".tmp")) await removeQuietly(file);
  lock?.release();
}
async function shouldSearch(directory, name) {
  if (await hasLockFile(path4.join(directory, getDefaultId(name))).catch(() => false)) return true;
  const count = entryCounts.get(directory) ?? statSync2(directory).size / BYTES_PER_ENTRY;
  return Math.random() * count < LISTING_BUDGET;
}
async function listTemporaryFiles(directory) {
  const names = await fs5.readdir(directory);
  if (entryCounts.size >= MAX_CACHED_COUNTS) entryCounts.clear();
  if (names.length > LISTING_BUDGET) entryCounts.set(directory, names.length);
  else entryCounts.delete(directory);
  return names.filter((name) => name.startsWith(".npy-")).map((name) => path4.join(directory, name));
}
async function removeStaleFiles(directory, ownLock) {
  const files = await listTemporaryFiles(directory).catch(() => []);
  const groups = Map.groupBy(files, (file) => LOCKED_FILE.exec(path4.basename(file))?.[1]);
  for (const [id, group] of groups) {
    await Promise.allSettled(
      id ? [removeIfUnlocked(group, path4.join(directory, id), id === ownLock?.id)] : group.map(removeIfProcessEnded)
    );
  }
}

// js/io/node/staging-area.js
var StagingArea = class {
  #directory;
  #prefix = "";
  /** @type {{ prefix: string, release(): void } | undefined} */
  #lock;
  /** The paths that `close` deletes. @type {Set<string>} */
  #paths = /* @__PURE__ */ new Set();
  /** @type {FileHandle[]} */
  #handles = [];
  /** @param {string} directory a real path */
  constructor(directory) {
    this.#directory = directory;
  }
  /**
   * Also deletes the files of killed transactions.
   * @param {string} name of the file or model
   * @param {boolean} isShortLived whether to go without a lock, which costs more than a small file
   */
  async open(name, isShortLived) {
    const hasToSearch = await shouldSearch(this.#directory, name);
    const lock = isShortLived ? void 0 : await lockPrefix(this.#directory, name);
    this.#lock = lock;
    this.#prefix = lock?.prefix ?? getProcessPrefix();
    if (hasToSearch) await removeStaleFiles(this.#directory, lock);
  }
  /** A new path, which `close` deletes with whatever is under it. */
  reservePath() {
    const file = path5.join(this.#directory, `.${this.#prefix}${uniqueName()}.tmp`);
    this.#paths.add(file);
    return file;
  }
  /** @param {string} file from `reservePath`, which has been renamed */
  releasePath(file) {
    this.#paths.delete(file);
  }
  /**
   * @param {number} flags in addition to those that create a file
   * @param {number} mode
   */
  async createFile(flags, mode) {
    const { O_WRONLY, O_CREAT, O_EXCL } = fs6.constants;
    const file = this.reservePath();
    const handle = await fs6.open(file, O_WRONLY | O_CREAT | O_EXCL | flags, mode).catch((cause) => {
      if (cause.code !== "EACCES" && cause.code !== "ERR_ACCESS_DENIED") throw cause;
      const message = `${cause.code}: a file is written beside its target first, so the folder must be writable`;
      throw new NpyError("io", message, { cause });
    });
    this.#handles.push(handle);
    return { file, handle };
  }
  /** Never rejects. */
  async close() {
    await Promise.allSettled(this.#handles.splice(0).map((handle) => handle.close()));
    for (const file of this.#paths) await removeQuietly(file);
    this.#lock?.release();
    this.#lock = void 0;
  }
};

// js/io/node/local-directory.js
function findRegularFile(files) {
  for (const file of files) {
    const stats = statEntry(file);
    if (stats?.isFile()) return { file, stats };
  }
  return void 0;
}
async function checkWritable(directory) {
  while (!statEntry(directory)) directory = path6.dirname(directory);
  await fs7.access(directory, fs7.constants.W_OK).catch((cause) => {
    throw new NpyError("io", `the directory ${quote(directory)} is not writable`, { cause });
  });
}
function probeNames(names, temporaryDirectory) {
  for (const name of names) {
    const file = path6.join(temporaryDirectory, name);
    try {
      mkdirSync(path6.dirname(file), { recursive: true });
      writeFileSync(file, "", { flag: "wx" });
    } catch (error) {
      const { code } = (
        /** @type {NodeJS.ErrnoException} */
        error
      );
      if (code === "ENAMETOOLONG") throw createNameError(name, "is too long for a file");
      if (code === "EEXIST" || code === "ENOTDIR" || code === "EISDIR")
        throw createNameError(name, "collides with another on this file system");
      throw error;
    }
  }
}
var LocalDirectory = class {
  #path;
  #targetPath;
  /** The directories that `begin` created, innermost first. @type {string[]} */
  #created = [];
  /** By directory. @type {Map<string, { area: StagingArea, close(): Promise<void> }>} */
  #areas = /* @__PURE__ */ new Map();
  /** The old file whose access a file with a new name gets. @type {string[]} */
  #accessSources = [];
  #areaName = "";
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
    this.targetName = targetLinks && path6.basename(targetLinks[0]);
  }
  /** @param {string} name */
  #getPath(name) {
    return name === this.targetName && this.#targetPath || path6.join(this.#path, name);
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
        const stats2 = statEntry(path6.join(this.#path, parent));
        if (!stats2) return false;
        if (stats2.isDirectory()) continue;
        const kind = stats2.isSymbolicLink() ? "link" : "file";
        throw new Error(`${quote(parent)} is a ${kind}, so ${quote(name)} cannot go inside it`);
      }
      const file = path6.join(this.#path, name);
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
      return statEntry(file) && (await statOf(file))?.isFile() ? fs7.readFile(file, "utf8").catch(unless("ENOENT")) : void 0;
    });
  }
  /** @type {(name: string, copyName: string) => Promise<void>} */
  async copy(name, copyName) {
    const [from, to] = [this.#getPath(name), this.#getPath(copyName)];
    await this.remove(copyName);
    await io(
      () => fs7.link(from, to).catch(() => fs7.copyFile(from, to, fs7.constants.COPYFILE_EXCL))
    );
  }
  /** @param {string} name */
  remove(name) {
    return io(() => fs7.unlink(path6.join(this.#path, name)).catch(unless("ENOENT")));
  }
  /** @param {OutputPlan} plan */
  begin({ written, replaced, deleted, lockName, isShortLived }) {
    return io(async () => {
      if (!this.#targetPath) await this.#create();
      this.#areaName = lockName ?? written[0] ?? "";
      this.#isShortLived = isShortLived;
      this.#isDurable = replaced.length + deleted.length > 0;
      for (const file of [...replaced, ...deleted].map((name) => this.#getPath(name)))
        if (statEntry(file)?.isFile())
          await (await fs7.open(file, fs7.constants.O_WRONLY).catch(unless("ENOENT")))?.close();
      if (lockName === void 0) {
        const parents = written.map((name) => path6.dirname(this.#getPath(name)));
        for (const directory of /* @__PURE__ */ new Set([this.#path, ...parents])) await checkWritable(directory);
        probeNames(written, (await this.#getArea(this.#path)).reservePath());
      } else {
        this.#accessSources = [...replaced, ...deleted].slice(0, 1).map((name) => this.#getPath(name));
      }
    });
  }
  async #create() {
    const outermost = await fs7.mkdir(this.#path, { recursive: true });
    let directory = this.#path;
    for (; outermost && directory.startsWith(outermost); directory = path6.dirname(directory))
      this.#created.push(directory);
  }
  /** @type {(name: string) => Promise<StagedFile>} */
  stage(name) {
    return io(async () => {
      const file = this.#getPath(name);
      const isTarget = name === this.targetName;
      const area = await this.#getArea(isTarget ? path6.dirname(file) : this.#path);
      const findOldFile = () => findRegularFile([file, ...this.#accessSources]);
      const initial = findOldFile();
      const staged = await area.createFile(
        this.#isDurable ? SYNC_FLAG : 0,
        initial ? 384 : 438
      );
      let isAccessCopied = true;
      const finish = async () => {
        const old = findOldFile() ?? initial;
        const syncing = (old || this.#isDurable) && syncData(staged.handle);
        const copying = old && import("./access-GQJVPERQ.js").then(({ copyAccess }) => copyAccess(staged, old.file, old.stats));
        [isAccessCopied = true] = await Promise.all([copying, syncing]);
        await staged.handle.close();
      };
      const commit = async () => {
        if (isAccessCopied || !isTarget) await fs7.rename(staged.file, file);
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
        abort: async () => {
        }
      };
    });
  }
  /** Creates the subdirectories in `name`. @type {NonNullable<EditableDirectory['withLock']>} */
  async withLock(name, signal, action) {
    const file = this.#getPath(name);
    if (name.includes("/")) await io(() => fs7.mkdir(path6.dirname(file), { recursive: true }));
    return withCommitLock(file, signal, action);
  }
  /** @param {boolean} isCommitted */
  async end(isCommitted) {
    for (const { close } of this.#areas.values()) await close();
    if (!isCommitted)
      for (const directory of this.#created) await fs7.rmdir(directory).catch(() => {
      });
  }
};

// js/io/node/write-file.js
async function descriptorOf(steps) {
  const step = steps.find((it) => /^\/(dev|proc\/\d+)\/fd\/\d+$/.test(it));
  const isOwn = step && path7.dirname(step) === await fs8.realpath("/dev/fd");
  return isOwn ? Number(path7.basename(step)) : void 0;
}
function descriptorSink(fd, signal) {
  if (fd === 1 || fd === 2) return streamSink(fd === 1 ? process.stdout : process.stderr, signal);
  const stream = createWriteStream("", { fd, autoClose: false });
  guardStreams(stream);
  return streamSink(stream, signal, true);
}
function getLocalDirectory(location) {
  return io(async () => {
    const directory = toPath(location);
    if ((await statOf(directory))?.isDirectory() === false)
      throw new Error(`${quote(directory)} is not a directory`);
    return new LocalDirectory(await resolveDirectory(directory));
  });
}
function getTargetDirectory(location, isSharded) {
  return io(async () => {
    const file = toPath(location);
    if (isSharded) return getLocalDirectory(path7.dirname(file));
    const old = await statOf(file);
    if (old?.isDirectory() || file.endsWith("/") || file.endsWith(path7.sep))
      throw new Error("EISDIR: the target is a directory; expected the path of a file in it");
    if (old && !old.isFile() && !old.isSocket()) {
      const { pipeSink } = await import("./pipes-7KJNYPO7.js");
      return { stage: (_, signal) => io(() => pipeSink(file, old.isFIFO(), signal)) };
    }
    const steps = await followLinks(file);
    const fd = await descriptorOf(steps);
    if (fd !== void 0) return { stage: async (_, signal) => descriptorSink(fd, signal) };
    if (old?.isSocket()) throw new Error("ENXIO: a socket cannot be written by its path");
    return new LocalDirectory(path7.dirname(steps[0]), steps);
  });
}
function streamSink(writable, signal, staysOpen = writable === process.stdout || writable === process.stderr) {
  const stream = (
    /** @type {Writable} */
    writable
  );
  let failure;
  let [isFinished, unconfirmed, isFull] = [false, 0, false];
  let wake = () => {
  };
  const fail = (error) => (failure ??= { error }, wake());
  const onDrain = () => (isFull = false, wake());
  const stopWatching = finished(stream, { readable: false }, (error) => {
    isFinished = true;
    if (error) fail(error);
    else wake();
  });
  stream.on("drain", onDrain);
  async function until(isDone) {
    while (!failure && !isDone()) await new Promise((resolve) => wake = () => resolve(0));
    if (failure) throw failure.error;
  }
  function letGo() {
    stopWatching();
    stream.off("drain", onDrain);
  }
  function write(bytes) {
    if (isFinished) fail(new Error("the stream has ended"));
    if (failure) throw failure.error;
    unconfirmed++;
    isFull = true;
    const hasRoom = stream.write(bytes, (error) => {
      unconfirmed--;
      if (error) fail(stream.errored ?? error);
      else wake();
    });
    if (hasRoom !== false) isFull = false;
    return until(() => !isFull || isFinished);
  }
  return {
    seekable: false,
    retains: true,
    write: (bytes) => io(() => write(bytes), signal),
    async commit() {
      if (!staysOpen) stream.end();
      await io(() => until(() => staysOpen ? !unconfirmed : isFinished), signal);
      letGo();
    },
    async abort(reason) {
      fail(reason);
      if (!staysOpen) stream.destroy(
        /** @type {Error} */
        reason
      );
      await new Promise((resolve) => setImmediate(resolve));
      letGo();
    }
  };
}

// js/io/node/scratch.js
import fs9 from "node:fs/promises";
import os2 from "node:os";
import path8 from "node:path";
async function openScratch(binSize) {
  const file = path8.join(os2.tmpdir(), `npy-${uniqueName()}.tmp`);
  const handle = await fs9.open(file, "wx+", 384);
  await fs9.unlink(file);
  const sizes = [];
  return {
    async add(bin, bytes) {
      const size = sizes[bin] ?? 0;
      sizes[bin] = size + bytes.length;
      await writeAll(handle, bytes, bin * binSize + size);
    },
    take: (bin, target) => io(async () => {
      const { bytesRead } = await handle.read(target, 0, target.length, bin * binSize);
      if (bytesRead < target.length) throw new Error(`a short read of ${file}`);
    }),
    close: closeWhenCollected(handle)
  };
}
export {
  editFile,
  getLocalDirectory,
  getTargetDirectory,
  listFolder,
  mayBeReadWith,
  openScratch,
  openSource,
  rewriteFile,
  streamSink
};
