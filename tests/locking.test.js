// No acknowledged append is lost, and no dead appender blocks the others.
import assert from 'node:assert/strict';
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { append, concat, convert, encode, load, open, save, toList, unpack } from 'npy-wasm';
import { tryLock } from '../js/io/node/lock.js';
import { counting, recording } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';

const ENTRY = new URL('../js/node.js', import.meta.url).href;
const UNSHARE = ['unshare', '-Urpf', '--kill-child'];
const needsUnshare = { skip: spawnSync(UNSHARE[0], [...UNSHARE.slice(1), 'true']).status !== 0 };
const node = (script, ...args) => [process.execPath, '--input-type=module', '-e', script, ...args];
const run = ([command, ...args]) => promisify(execFile)(command, args, { cwd: ROOT });
const sorted = async (path) => toList(await load(path)).sort((a, b) => a - b);

const APPENDER = `import { append } from 'npy-wasm';
  for (let i = 0; i < 20; i++) await append(process.argv[1], [20 * process.argv[2] + i]);`;
/** Stops for ever in the middle of an append. */
const stalling = (path, announce) => `
  const { append } = await import(${JSON.stringify(ENTRY)});
  const onProgress = () => (${announce}, Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0));
  await append(${JSON.stringify(path)}, new Float64Array(1e6), { onProgress });`;

async function stalledProcess(t, path, prefix = []) {
  const [command, ...args] = [...prefix, ...node(stalling(path, "console.log('held')"))];
  const child = spawn(command, args);
  t.after(() => child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  return child;
}

test('appenders in different PID namespaces lose nothing', needsUnshare, async (t) => {
  const folder = scratchFolder(t)();
  // Each gets a process id that the others' namespaces lack.
  const shell = (i) => ['sh', '-c', `${'env true; '.repeat(50 * i)}"$@"; exit $?`, 'sh'];
  await Promise.all(
    [0, 1, 2].map((i) => run([...UNSHARE, ...shell(i), ...node(APPENDER, `${folder}/a`, i)])),
  );
  assert.deepEqual(await sorted(`${folder}/a`), [...Array(60).keys()]);
  assert.deepEqual(fs.readdirSync(folder), ['a']);
});

test('an append to a file with several hard links is rejected', async (t) => {
  const paths = [scratchFolder(t)('a.npy'), scratchFolder(t)('b.npy')];
  await save(paths[0], [1]);
  fs.linkSync(...paths);
  for (const path of paths) {
    await assert.rejects(append(path, [2]), npyError('unsupported', /2 hard links/));
    assert.deepEqual(toList(await load(path)), [1]);
  }
});

test('appends wait for a conversion of the file onto itself', async (t) => {
  const path = scratchFolder(t)('a.npy');
  for (const rewrite of [convert, (source, ...rest) => concat([source], ...rest)]) {
    await save(path, new Float64Array(1e5));
    const appends = [];
    const onProgress = () => appends.push(append(path, [1]));
    await rewrite(path, path.replace('a.npy', './a.npy'), { onProgress });
    await Promise.all(appends);
    assert.ok(appends.length);
    assert.deepEqual((await load(path)).shape, [1e5 + appends.length]);
  }
});

test('a live holder is waited for until an abort, and a killed one is not', async (t) => {
  for (const prefix of needsUnshare.skip ? [[]] : [[], UNSHARE]) {
    const inFolder = scratchFolder(t);
    const path = inFolder('a.npy');
    await save(path, new Float64Array(10_000));
    const child = await stalledProcess(t, path, prefix);
    const [first, second] = [new AbortController(), new AbortController()];
    const waiting = [append, save].map((call) => call(path, [1], { signal: first.signal }));
    const queued = append(path, [2], { signal: second.signal });
    assert.deepEqual((await load(path)).shape, [10_000]);
    second.abort('queued');
    await assert.rejects(queued, /queued/);
    setTimeout(() => first.abort('waiting'), 50);
    await Promise.all(waiting.map((call) => assert.rejects(call, /waiting/)));

    child.kill('SIGKILL');
    await append(path, [3]);
    assert.deepEqual(toList(await load(path, { slice: '9999:' })), [0, 3]);
    assert.deepEqual(fs.readdirSync(inFolder()), ['a.npy']);
  }
});

test('a terminated worker does not block appends', async (t) => {
  const path = scratchFolder(t)('a.npy');
  await save(path, [1]);
  const source = stalling(path, "parentPort.postMessage('held')");
  const worker = new Worker(
    `const { parentPort } = require('node:worker_threads'); (async () => { ${source} })()`,
    { eval: true },
  );
  await once(worker, 'message');
  await worker.terminate();
  await append(path, [2]);
  assert.deepEqual(toList(await load(path)), [1, 2]);
});

test('a holder that does not change the file causes a timeout', async (t) => {
  const path = scratchFolder(t)('a.npy');
  const lock = await tryLock(path);
  assert.equal(await tryLock(path), undefined);
  let now = Date.now();
  t.mock.method(Date, 'now', () => (now += 20_000));
  await assert.rejects(append(path, [1]), npyError('io', /timed out .*a\.npy\.npy-lock/));
  lock.release();
  await append(path, [1]);
});

test('an append to a file that another program replaces is not acknowledged', async (t) => {
  const inFolder = scratchFolder(t);
  for (const name of ['a.npy', 'b.npy']) await save(inFolder(name), [1]);
  const onProgress = () =>
    fs.existsSync(inFolder('b.npy')) && fs.renameSync(inFolder('b.npy'), inFolder('a.npy'));
  await assert.rejects(append(inFolder('a.npy'), [2], { onProgress }), npyError('io', /replaced/));
});

test("append keeps a deflated member's chunk index, and writes one", async (t) => {
  const path = scratchFolder(t)('a.npz');
  const array = counting(1500, 1000);
  await save(path, { a: array }, { compress: true });
  await append(path, { b: array }, { compress: true });
  await append(path, { c: [1] });
  const source = recording(fs.readFileSync(path));
  const file = await open(source);
  for (const name of 'ab')
    assert.equal(toList(await file.read({ name, slice: '-1, -1' })), 1_499_999);
  assert.ok(source.bytesRead < source.byteLength / 3, `${source.bytesRead}`);
});

test('a save is never undone by a conversion or an append that it overlaps', async (t) => {
  const inFolder = scratchFolder(t);
  const path = inFolder(`${'x'.repeat(250)}.npy`);
  for (const other of [() => convert(path, path), () => append(path, [2])]) {
    for (const exists of [true, false]) {
      fs.rmSync(path, { force: true });
      if (exists) await save(path, [0]);
      const [, saved] = await Promise.allSettled([other(), save(path, [1])]);
      if (saved.reason) npyError('io', /replaced/)(saved.reason);
      else assert.equal(toList(await load(path))[0], 1);
    }
  }
});

for (const [name, write] of Object.entries({
  save: (directory) => save(`${directory}/a.npy`, [1]),
  unpack: (directory) => unpack(encode({ a: [1] }), directory),
})) {
  test(`an append does not create a file over the one that ${name} is creating`, async (t) => {
    const getPath = scratchFolder(t);
    const { rename } = fs.promises;
    let appending;
    let isAppendRenaming = false;
    const { promise: written, resolve: onWritten } = Promise.withResolvers();
    // The write stalls before its rename, until the append is about to rename too, or waits for it.
    t.mock.method(fs.promises, 'rename', async (...paths) => {
      if ((isAppendRenaming = !!appending)) return written.then(() => rename(...paths));
      appending = append(getPath('a.npy'), [2]);
      while (!isAppendRenaming && !fs.existsSync(getPath('.a.npy.npy-wait'))) await setImmediate();
      return rename(...paths).then(onWritten);
    });
    await write(getPath('.'));
    await appending;
    assert.deepEqual(toList(await load(getPath('a.npy'))), [1, 2]);
  });
}

test('appends wait for a conversion that reaches its target through a folder or a prefix', async (t) => {
  for (const sourceOf of [(path, folder) => folder, (path) => [{ source: path, prefix: '' }]]) {
    const inFolder = scratchFolder(t);
    const path = inFolder('a.npz');
    await save(path, { a: new Float64Array(1e5) });
    let appended;
    const onProgress = () => void (appended ??= append(path, { z: [9] }));
    await convert(sourceOf(path, inFolder()), path, { onProgress });
    await appended;
    assert.deepEqual(toList(await load(path, { name: 'z' })), [9]);
    assert.deepEqual((await load(path, { name: 'a' })).shape, [1e5]);
  }
});
