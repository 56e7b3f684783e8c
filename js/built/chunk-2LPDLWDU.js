// Built from js/node.js by `make`. Do not edit.
import {
  isSameFile,
  statEntry,
  statOf,
  uniqueName
} from "./chunk-LWOBH4KO.js";
import {
  NpyError,
  io,
  pause
} from "./chunk-ABFAAXW3.js";

// js/io/node/lock.js
import fs2 from "node:fs";
import os from "node:os";
import path2 from "node:path";

// js/io/node/lock-file.js
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
var TEST_WRITE = "PRAGMA application_id = 1";
var LOCK_STATEMENTS = {
  /** Compatible with other readers and with a writer. Needs no write permission. */
  read: "BEGIN",
  /** Excludes other writers. */
  write: `BEGIN IMMEDIATE; ${TEST_WRITE}`,
  /** As `write`, but not granted while there is a reader. */
  writeAfterReads: `BEGIN EXCLUSIVE; ROLLBACK; BEGIN IMMEDIATE; ${TEST_WRITE}`,
  /** Excludes all others. Its commit needs no sync. */
  exclusive: `PRAGMA synchronous = OFF; BEGIN EXCLUSIVE; ${TEST_WRITE}`
};
function tryStep(step) {
  try {
    step();
  } catch {
  }
}
function openDatabase(lockPath, { mayCreate, readOnly = false }) {
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  const usesPath = mayCreate || readOnly || process.permission || "Deno" in globalThis;
  const location = usesPath ? lockPath : `${pathToFileURL(lockPath)}?mode=rw`;
  return new DatabaseSync(location, { readOnly });
}
function createSharedLockFile(lockPath) {
  const temporaryPath = path.join(path.dirname(lockPath), `.${uniqueName()}.npy-lock`);
  const fd = fs.openSync(temporaryPath, "wx");
  tryStep(() => fs.fchmodSync(fd, 438));
  fs.closeSync(fd);
  tryStep(() => fs.linkSync(temporaryPath, lockPath));
  fs.unlinkSync(temporaryPath);
}
function createLockFile(lockPath) {
  if (statEntry(lockPath)) return;
  const { mode, uid } = fs.statSync(path.dirname(lockPath));
  if (mode & 18) createSharedLockFile(lockPath);
  if (statEntry(lockPath)) return;
  try {
    openDatabase(lockPath, { mayCreate: true }).close();
  } catch (cause) {
    const reason = `cannot create the lock file ${lockPath}; its directory must be writable`;
    throw new NpyError("io", `${reason}: ${/** @type {Error} */
    cause.message}`, { cause });
  }
  tryStep(() => fs.lchownSync(lockPath, uid, -1));
}
function tryBegin(lockPath, kind) {
  const stats = statEntry(lockPath);
  if (!stats) return void 0;
  if (!stats.isFile()) throw new NpyError("io", `the lock file ${lockPath} is not a regular file`);
  const isLinked = () => isSameFile(stats, statEntry(lockPath));
  let database;
  try {
    database = openDatabase(lockPath, { readOnly: kind === "read" });
    database.exec(`PRAGMA journal_mode = MEMORY; ${LOCK_STATEMENTS[kind]}`);
    if (!database.prepare("PRAGMA user_version").get()?.user_version && isLinked()) return database;
  } catch (cause) {
    const { message } = (
      /** @type {Error} */
      cause
    );
    if (!/database is locked|readonly database|unable to open/.test(message) && isLinked()) {
      database?.close();
      throw new NpyError("io", `cannot lock ${lockPath}: ${message}`, { cause });
    }
  }
  database?.close();
  return void 0;
}
function deleteIfUnused(lockPath) {
  if (process.platform === "win32") return fs.unlinkSync(lockPath);
  const database = tryBegin(lockPath, "exclusive");
  if (!database) return;
  try {
    fs.unlinkSync(lockPath);
    database.exec("PRAGMA user_version = 1; COMMIT");
  } finally {
    database.close();
  }
}
function tryLockFile(lockPath, kind) {
  const database = tryBegin(lockPath, kind);
  if (!database) return void 0;
  return {
    release: () => tryStep(() => {
      database.close();
      deleteIfUnused(lockPath);
    })
  };
}

// js/io/node/lock.js
var LOCK_TIMEOUT_MS = 6e4;
var MAX_POLL_INTERVAL_MS = 20;
var [MAX_PATH_BYTES, MAX_NAME_BYTES] = [504, 247];
var hashName = (name) => process.getBuiltinModule("node:crypto").hash("sha256", name).slice(0, 32);
function getLockPath(file, kind) {
  const [directory, name] = [path2.dirname(file), path2.basename(file)];
  let lockName = `.${name}.npy-${kind}`;
  if (Buffer.byteLength(lockName) > MAX_NAME_BYTES) lockName = `.${hashName(name)}.npy-${kind}`;
  const lockPath = path2.join(directory, lockName);
  if (Buffer.byteLength(lockPath) <= MAX_PATH_BYTES) return lockPath;
  const sharedDirectory = process.platform === "win32" ? os.tmpdir() : "/tmp";
  return path2.join(sharedDirectory, `.${hashName(file)}.npy-${kind}`);
}
function tryWriteLock(lockPath) {
  createLockFile(lockPath);
  return tryLockFile(lockPath, "writeAfterReads");
}
var tryLock = (file) => io(() => tryWriteLock(getLockPath(file, "lock")));
var hasLockFile = (file) => io(() => !!statEntry(getLockPath(file, "lock")));
function isHeldOnlyByReaders(file) {
  const lock = tryLockFile(getLockPath(file, "lock"), "write");
  lock?.release();
  return !!lock;
}
async function waitForLockFile(lockPath, file, signal) {
  let [lastMtime, deadline] = [-1n, 0];
  for (let attempt = 1; ; attempt++) {
    const lock = tryWriteLock(lockPath);
    if (lock) return lock;
    const mtime = (await statOf(file))?.mtimeNs ?? 0n;
    if (mtime !== lastMtime || isHeldOnlyByReaders(file))
      [lastMtime, deadline] = [mtime, Date.now() + LOCK_TIMEOUT_MS];
    if (Date.now() > deadline) {
      throw new NpyError(
        "io",
        `timed out waiting for the lock ${lockPath}: the file has not changed for ${LOCK_TIMEOUT_MS / 1e3} s`,
        { hint: "if no process is writing the file, delete the lock file" }
      );
    }
    await pause(Math.random() * Math.min(attempt, MAX_POLL_INTERVAL_MS), signal);
  }
}
async function acquireLock(file, signal) {
  signal?.throwIfAborted();
  const [lockPath, waitPath] = [getLockPath(file, "lock"), getLockPath(file, "wait")];
  const lock = !statEntry(waitPath) && tryWriteLock(lockPath);
  if (lock) return lock;
  const waitLock = await waitForLockFile(waitPath, file, signal);
  return waitForLockFile(lockPath, file, signal).finally(waitLock.release);
}
async function withLock(file, signal, action) {
  const lock = await io(() => acquireLock(file, signal));
  try {
    return await action();
  } finally {
    lock.release();
  }
}
async function blockNewWriters(file, timeoutMs, signal) {
  const lockPath = getLockPath(file, "lock");
  const deadline = performance.now() + timeoutMs;
  do {
    await io(() => createLockFile(lockPath)).catch(() => {
    });
    const lock = await io(() => tryLockFile(lockPath, "read")).catch(() => void 0);
    if (lock) return lock;
    await pause(1, signal);
  } while (performance.now() < deadline);
  return void 0;
}
function mayHaveChangedUnderLock(file) {
  const lockPath = getLockPath(file, "lock");
  const { ctimeNs } = fs2.statSync(file, { bigint: true });
  if (statEntry(lockPath)) return true;
  return fs2.statSync(path2.dirname(lockPath), { bigint: true }).mtimeNs >= ctimeNs;
}

export {
  tryLock,
  hasLockFile,
  withLock,
  blockNewWriters,
  mayHaveChangedUnderLock
};
