// The lock of a path excludes every other holder, and leaves no file behind.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { append, load, save, toList } from 'npy-wasm';
import { blockNewWriters, tryLock, withLock } from '../js/io/node/lock.js';
import { dict, npy } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';

const LOCK_URL = JSON.stringify(new URL('../js/io/node/lock.js', import.meta.url));
const getNodeArguments = (script) => ['--input-type=module', '-e', script];

/** Runs `script`, in which `tryLock`, `withLock` and `file` are defined. */
const getScript = (file, script) => `
  const { tryLock, withLock } = await import(${LOCK_URL});
  const file = ${JSON.stringify(file)};
  ${script}`;

function isLockedForOtherProcess(file) {
  const script = getScript(file, 'process.stdout.write(`${!(await tryLock(file))}`)');
  return JSON.parse(spawnSync(process.execPath, getNodeArguments(script)).stdout);
}

test('processes and worker threads that increment a counter lose no increment', async (t) => {
  const getPath = scratchFolder(t);
  const file = getPath('counter ?#%41');
  fs.writeFileSync(file, '0');
  const script = getScript(
    file,
    `const fs = await import('node:fs/promises');
    for (let i = 0; i < 100; i++)
      await withLock(file, undefined, async () => fs.writeFile(file, String(+(await fs.readFile(file)) + 1)));`,
  );
  const runProcess = () => promisify(execFile)(process.execPath, getNodeArguments(script));
  const runWorker = () => once(new Worker(`(async () => {${script}})()`, { eval: true }), 'exit');
  await Promise.all([runProcess(), runProcess(), runWorker(), runWorker()]);
  assert.equal(fs.readFileSync(file, 'utf8'), '400');
  assert.deepEqual(fs.readdirSync(getPath()), ['counter ?#%41']);
});

test("a failed attempt or a load in the holder's process does not release the lock", async (t) => {
  const getPath = scratchFolder(t);
  const file = getPath('a.npy');
  await save(file, [1]);
  const lock = await tryLock(file);
  assert.equal(await tryLock(file), undefined);
  (await blockNewWriters(file, 0)).release();
  await load(getPath());
  assert.equal(isLockedForOtherProcess(file), true);
  lock.release();
  const nextLock = await tryLock(file);
  lock.release();
  assert.equal(isLockedForOtherProcess(file), true);
  nextLock.release();
  assert.equal(isLockedForOtherProcess(file), false);
});

test('a holder that locks in a loop does not starve a waiter', async (t) => {
  const file = scratchFolder(t)('a');
  let [holdCount, isDone] = [0, false];
  const loop = (async () => {
    for (; !isDone; holdCount++) await withLock(file, undefined, setImmediate);
  })();
  await withLock(file, undefined, async () => (isDone = true));
  await loop;
  assert.ok(holdCount <= 2, `${holdCount}`);
});

test('a writer waits for a reader without a timeout', async (t) => {
  const file = scratchFolder(t)('a');
  const readLock = await blockNewWriters(file, 0);
  let now = Date.now();
  const timeoutsLater = now + 1e6;
  t.mock.method(Date, 'now', () => {
    if (now > timeoutsLater) readLock.release();
    return (now += 40_000);
  });
  assert.equal(await withLock(file, undefined, async () => now > timeoutsLater), true);
});

test('long names and paths each have a lock of their own', async (t) => {
  const directory = scratchFolder(t)();
  const deepDirectory = `${directory}/${`${'d'.repeat(200)}/`.repeat(3)}`;
  fs.mkdirSync(deepDirectory, { recursive: true });
  for (const prefix of [`${directory}/${'é'.repeat(127)}`, deepDirectory]) {
    const locks = [await tryLock(`${prefix}a`), await tryLock(`${prefix}b`)];
    assert.equal(isLockedForOtherProcess(`${prefix}a`), true);
    for (const lock of locks) lock.release();
    for (const value of [1, 2]) await append(`${prefix}a`, [value]);
    assert.deepEqual(toList(await load(`${prefix}a`)), [1, 2]);
  }
});

test("an earlier release's lock directory does not block an append", async (t) => {
  const file = scratchFolder(t)('a.npy');
  await save(file, [1]);
  fs.mkdirSync(`${file}.npy-lock`);
  fs.writeFileSync(`${file}.npy-lock/0123456789,kernel,1-1,socket,host.claim`, '');
  await append(file, [2]);
  assert.deepEqual(toList(await load(file)), [1, 2]);
});

test("another file at the lock's path is an error, and is not changed", async (t) => {
  const getPath = scratchFolder(t);
  fs.writeFileSync(getPath('.a.npy.npy-lock'), 'some text');
  await assert.rejects(append(getPath('a.npy'), [1]), npyError('io', /cannot lock/));
  assert.equal(fs.readFileSync(getPath('.a.npy.npy-lock'), 'utf8'), 'some text');
  fs.symlinkSync('target', getPath('.b.npy.npy-lock'));
  await assert.rejects(append(getPath('b.npy'), [1]), npyError('io', /not a regular file/));
  assert.ok(!fs.existsSync(getPath('target')));
});

const needsRoot = { skip: process.getuid?.() !== 0 };

test("another user's abandoned lock file does not block an append", needsRoot, async (t) => {
  for (const mode of [0o700, 0o777, 0o1777]) {
    const getPath = scratchFolder(t);
    const file = getPath('a.npy');
    await save(file, [1]);
    fs.chmodSync(getPath(), mode);
    if (mode === 0o700) fs.chownSync(getPath(), 65534, 0);
    fs.chmodSync(file, 0o666);
    const killed = `process.umask(0o077); await tryLock(file); process.kill(process.pid, 'SIGKILL')`;
    spawnSync(process.execPath, getNodeArguments(getScript(file, killed)));
    assert.ok(fs.existsSync(getPath('.a.npy.npy-lock')));
    // The first append loads the modules, which the other user may be unable to read.
    const script = `import { append } from 'npy-wasm';
      for (const value of [0, 0]) await append(${JSON.stringify(getPath('b.npy'))}, [value]);
      process.setuid(65534);
      for (const value of [2, 3]) await append(${JSON.stringify(file)}, [value]);`;
    await promisify(execFile)(process.execPath, getNodeArguments(script), { cwd: ROOT });
    assert.deepEqual(toList(await load(file)), [1, 2, 3]);
  }
});

test('an append that rewrites the header keeps the mode under the permission model', async (t) => {
  const getPath = scratchFolder(t);
  const file = getPath('a.npy');
  fs.writeFileSync(file, npy(dict('<f8', '(0,)')));
  fs.chmodSync(file, 0o664);
  const script = `import { append } from 'npy-wasm';
    await append(process.argv[1], new Float64Array(1000));`;
  const flags = ['--permission', '--allow-fs-read=*', `--allow-fs-write=${getPath()}`];
  await promisify(execFile)(process.execPath, [...flags, ...getNodeArguments(script), file], {
    cwd: ROOT,
  });
  assert.deepEqual((await load(file)).shape, [1000]);
  assert.equal(fs.statSync(file).mode & 0o777, 0o664);
  assert.deepEqual(fs.readdirSync(getPath()), ['a.npy']);
});

test('append works under the permission model, with synchronous writes', async (t) => {
  const getPath = scratchFolder(t);
  await save(getPath('a.npy'), [1]);
  await save(getPath('a.npz'), { a: [1] });
  for (const name of ['a.npy', 'a.npz']) fs.chmodSync(getPath(name), 0o640);
  const script = `import fs from 'node:fs/promises';
    import { append } from 'npy-wasm';
    const { open } = fs;
    fs.open = (path, flags, ...rest) => {
      if (/\\/a\\.np.$/.test(path)) process.stdout.write(String(!!(flags & fs.constants.O_DSYNC)) + ' ');
      return open(path, flags, ...rest);
    };
    process.chdir(process.argv[1]);
    await append('a.npy', [2]);
    await append('a.npz', { b: [2] });
    await append('new.npy', [3]);`;
  const flags = ['--permission', '--allow-fs-read=*', `--allow-fs-write=${getPath()}`];
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...flags, ...getNodeArguments(script), getPath()],
    { cwd: ROOT },
  );
  assert.equal(stdout, 'true true ');
  assert.deepEqual(toList(await load(getPath('a.npy'))), [1, 2]);
  assert.deepEqual(toList(await load(getPath('a.npz'), { name: 'b' })), [2]);
  for (const name of ['a.npy', 'a.npz'])
    assert.equal(fs.statSync(getPath(name)).mode & 0o777, 0o640);
  assert.deepEqual(fs.readdirSync(getPath()).sort(), ['a.npy', 'a.npz', 'new.npy']);
});
