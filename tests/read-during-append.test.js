// A call that reads a file while it is appended to gets the old or the new content.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import {
  append,
  convert,
  encode,
  load,
  loadAll,
  loadBlob,
  loadDiff,
  loadStats,
  open,
  save,
  verify,
} from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';

const makeRows = (rowCount, value = 1) => ({
  data: new Int32Array(100 * rowCount).fill(value),
  shape: [rowCount, 100],
});
const isAllOnes = ({ data }) => data.every((value) => value === 1);

/** Runs `body` while a process appends to each path with no pause. Resolves to the append count. */
async function withAppender(paths, body) {
  const script = `import { append } from 'npy-wasm';
    const rows = { data: new Int32Array(1000).fill(1), shape: [10, 100] };
    let [count, isStopped] = [0, false];
    process.stdin.on('end', () => (isStopped = true)).resume();
    while (!isStopped) {
      for (const path of process.argv.slice(1))
        await append(path, path.endsWith('.npz') ? { ['n' + count]: rows } : rows);
      console.log(++count);
    }`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, ...paths], {
    cwd: ROOT,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  await once(child.stdout, 'data');
  try {
    await body();
  } finally {
    child.stdin.end();
    assert.deepEqual(await closed, [0, null]);
  }
  return Number(output.trim().split('\n').at(-1));
}

for (const rowCount of [10, 50_000]) {
  test(`a .npy of ${rowCount} rows is loaded under a busy appender`, async (t) => {
    const getPath = scratchFolder(t);
    const path = getPath('a.npy');
    await save(path, makeRows(rowCount));
    const appendCount = await withAppender([path], async () => {
      for (let i = 0; i < 10; i++) {
        const arrays = await Promise.all([load(path), load(path), loadBlob(path).then(load)]);
        assert.ok(arrays.every((array) => array.shape[0] % 10 === 0 && isAllOnes(array)));
      }
    });
    assert.deepEqual((await load(path)).shape, [rowCount + 10 * appendCount, 100]);
    await append(path, makeRows(1));
    assert.deepEqual(fs.readdirSync(getPath()), ['a.npy']);
  });
}

test('a .npz, and a directory of two files, are loaded under a busy appender', async (t) => {
  const getPath = scratchFolder(t);
  const paths = [getPath('a.npz'), getPath('b.npy')];
  await save(paths[0], new Map(Array.from({ length: 200 }, (_, i) => [`m${i}`, makeRows(100)])));
  await save(paths[1], makeRows(20_000));
  await withAppender(paths, async () => {
    for (let i = 0; i < 5; i++) {
      const members = await loadAll(paths[0]);
      assert.ok(members.size > 200 && members.values().every(isAllOnes));
      const arrays = await loadAll(getPath());
      assert.ok(arrays.size > members.size && arrays.values().every(isAllOnes));
    }
  });
});

test('the other calls that read a path complete under a busy appender', async (t) => {
  const getPath = scratchFolder(t);
  const [path, copyPath] = [getPath('a.npy'), getPath('copy.npy')];
  await save(path, makeRows(50_000));
  await withAppender([path], async () => {
    for (let i = 0; i < 20; i++) await (await open(path)).close();
    assert.equal((await verify(path)).ok, true);
    const { min, max } = await loadStats(path);
    assert.deepEqual([min, max], [1, 1]);
    const { arrays } = await loadDiff(path, encode(makeRows(50_000)), { slice: ':50000' });
    assert.deepEqual(
      [...arrays.values()].map(({ maxAbsolute }) => maxAbsolute),
      [0],
    );
    await convert(path, copyPath);
    assert.ok(isAllOnes(await load(copyPath)));
  });
});

test('the command reads a file under a busy appender', async (t) => {
  const path = scratchFolder(t)('a.npy');
  await save(path, makeRows(50_000));
  await withAppender([path], async () => {
    for (const command of ['info', 'show', 'stats']) {
      const args = ['js/cli/npy.js', command, path];
      const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: ROOT });
      assert.equal(stderr, '');
      assert.equal(stdout.match(/int32/g).length, 1, stdout);
    }
  });
});

test('a process that may not write loads under a busy appender', async (t) => {
  const path = scratchFolder(t)('a.npy');
  await save(path, makeRows(100_000));
  await withAppender([path], async () => {
    const script = `import { load } from 'npy-wasm';
    for (let i = 0; i < 3; i++) {
      const { data, shape } = await load(process.argv[1]);
      console.log(shape[0] % 10, data.includes(0));
    }`;
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--permission', '--allow-fs-read=*', '--input-type=module', '-e', script, path],
      { cwd: ROOT, env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined } },
    );
    assert.equal(stdout, '0 false\n'.repeat(3));
  });
});

test("a load that another program's write interrupts is not repeated", async (t) => {
  const path = scratchFolder(t)('a.npy');
  await save(path, makeRows(100_000));
  fs.utimesSync(dirname(path), 1e9, 1e9);
  const firstHalf = encode(makeRows(100_000, 2)).subarray(0, 20_000_000);
  let hasWritten = false;
  const onProgress = () => {
    if (!hasWritten) fs.writeFileSync(path, firstHalf, { flag: 'r+' });
    hasWritten = true;
  };
  await assert.rejects(load(path, { onProgress }), npyError('io', /changed while/));
});

test('a repeated load uses the options of the call, and obeys its signal', async (t) => {
  const path = scratchFolder(t)('a.npy');
  await save(path, makeRows(100_000));
  await withAppender([path], async () => {
    const options = { slice: ':90000' };
    const loading = load(path, options);
    options.slice = ':1';
    assert.deepEqual((await loading).shape, [90_000, 100]);
    const controller = new AbortController();
    const onProgress = () => controller.abort('stopped');
    await assert.rejects(load(path, { signal: controller.signal, onProgress }), /^stopped$/);
  });
});
