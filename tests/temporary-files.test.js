// A temporary file never outlives its writer for long, and is never deleted while that is alive.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import promises from 'node:fs/promises';
import { describe, test } from 'node:test';
import { createWriter, encode, load, save, toList } from 'npy-wasm';
import { dict, npy } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';
import {
  getPermissionFlags,
  getScriptArguments,
  killAtStep,
  runScript,
} from './support/scripts.js';
import { ROOT } from './support/server.js';

const POSIX = { skip: process.platform === 'win32' };
const listFiles = (directory) => fs.readdirSync(directory).sort();
const countTemporaryFiles = (directory) =>
  listFiles(directory).filter((name) => name.endsWith('.tmp')).length;

/** Each of these stays in the middle of a write to `args[0]`. */
const STALLED_WRITES = {
  createWriter: `globalThis.writer = await createWriter(args[0]);
    await writer.write([1]); console.log('started'); setInterval(() => {}, 1000);`,
  'a small save': `await save(args[0], [1], { onProgress() {
    console.log('started'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0) } });`,
};

/** Resolves to a function that kills the process. */
async function startWrite(t, body, path) {
  const child = spawn(process.execPath, getScriptArguments(body, [path]), { cwd: ROOT });
  t.after(() => child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  return () => (child.kill('SIGKILL'), once(child, 'close'));
}

for (const [name, body] of Object.entries(STALLED_WRITES)) {
  test(`a write deletes the files of ${name} once its process is killed, and not before`, async (t) => {
    const getPath = scratchFolder(t);
    const ownWriter = await createWriter(getPath('own.npy'));
    const kill = await startWrite(t, body, getPath('a.npy'));
    await (await createWriter(getPath('a.npy'))).abort();
    await save(getPath('b.npy'), [1]);
    await runScript('await save(args[0], [1])', [getPath('b.npy')]);
    assert.equal(countTemporaryFiles(getPath()), 2);
    await kill();
    await save(getPath('b.npy'), [2]);
    await ownWriter.write([3]);
    await ownWriter.close();
    assert.deepEqual(listFiles(getPath()), ['b.npy', 'own.npy']);
  });
}

test('a large directory is rarely listed, except to repeat a killed write', async (t) => {
  const getPath = scratchFolder(t);
  for (let i = 0; i < 2000; i++) fs.writeFileSync(getPath(`${i}`), '');
  const { random } = Math;
  t.mock.method(Math, 'random', () => 0);
  await save(getPath('a.npy'), [0]);
  Math.random.mock.mockImplementation(() => 0.1 + 0.9 * random());
  const kill = await startWrite(t, STALLED_WRITES.createWriter, getPath('a.npy'));
  await kill();
  const { mock } = t.mock.method(promises, 'readdir');
  for (let i = 0; i < 10; i++) await save(getPath(`${i}.npy`), [i]);
  assert.deepEqual([mock.callCount(), countTemporaryFiles(getPath())], [0, 1]);
  await save(getPath('a.npy'), [1]);
  assert.equal(countTemporaryFiles(getPath()), 0);
});

test('a file of version 0.1.0 or another container is deleted only when long idle', async (t) => {
  const getPath = scratchFolder(t);
  const endedPid = (await runScript('console.log(process.pid)')).stdout.trim();
  const createFile = (name, idleHours) => {
    const time = Date.now() / 1000 - 3600 * idleHours;
    fs.writeFileSync(getPath(name), '');
    fs.utimesSync(getPath(name), time, time);
    return name;
  };
  createFile(`.npy-${endedPid}-aaaaaaaaaa.tmp`, 25);
  createFile(`.npy-${endedPid}-zzzzzzzzzz-aaaaaaaaaa.tmp`, 25);
  const retained = [
    createFile(`.npy-${endedPid}-bbbbbbbbbb.tmp`, 1),
    createFile(`.npy-${endedPid}-zzzzzzzzzz-bbbbbbbbbb.tmp`, 1),
    createFile(`.npy-${process.pid}-aaaaaaaaaa.tmp`, 25),
    createFile('.npy-notes.tmp', 25),
  ];
  await save(getPath('a.npy'), [1]);
  assert.deepEqual(listFiles(getPath()), [...retained, 'a.npy'].sort());
});

test('a writer that is garbage collected releases its descriptors and its files', async (t) => {
  const getPath = scratchFolder(t);
  const body = `const countDescriptors = () => fs.existsSync('/dev/fd') ? fs.readdirSync('/dev/fd').length : 0;
    await save(args[0] + '/a.npy', [1]);
    await (await createWriter(args[0] + '/a.npy')).abort();
    const before = countDescriptors();
    globalThis.controller = new AbortController();
    for (const options of [{}, { signal: controller.signal }])
      await createWriter(args[0] + '/a.npy', options).then((writer) => writer.write([2]));
    for (let i = 0; i < 2000 && fs.readdirSync(args[0]).length > 1; i++)
      await new Promise((resolve) => (gc(), setTimeout(resolve, 5)));
    controller.abort();
    console.log(countDescriptors() - before);`;
  const { stdout, stderr } = await runScript(body, [getPath()], ['--expose-gc']);
  assert.deepEqual([stdout, stderr, listFiles(getPath())], ['0\n', '', ['a.npy']]);
  assert.deepEqual(toList(await load(getPath('a.npy'))), [1]);
});

test('disposing of a writer throws, unless it was closed or aborted, or has failed', async (t) => {
  const getPath = scratchFolder(t);
  const writeAndDispose = async (name, end) => {
    await using writer = await createWriter(getPath(name));
    await writer.write([1]);
    await end(writer);
  };
  await assert.rejects(
    writeAndDispose('open.npy', () => {}),
    npyError('argument', /data was discarded; call close\(\)/),
  );
  await writeAndDispose('closed.npy', (writer) => writer.close());
  await writeAndDispose('closing.npy', (writer) => void writer.close());
  await writeAndDispose('aborted.npy', (writer) => writer.abort());
  await assert.rejects(
    writeAndDispose('failed.npy', (writer) => writer.write([[1, 2]])),
    npyError('argument', /must have/),
  );
  assert.deepEqual(listFiles(getPath()), ['closed.npy', 'closing.npy']);
});

describe('under the permission model', POSIX, () => {
  for (const [body, expected] of [
    ['await save(args[0], [2])', [2]],
    // The header has no room to grow, so the file is rewritten.
    ['await append(args[0], Uint8Array.of(2))', [...Array(9).fill(0), 2]],
  ]) {
    test(`a kill at any step keeps the mode: ${body}`, async (t) => {
      const seen = new Set();
      for (let step = 0, isKilled = true; isKilled; step++) {
        const getPath = scratchFolder(t);
        const path = getPath('a.npy');
        fs.writeFileSync(path, npy(dict('|u1', '(9,)'), new Uint8Array(9)));
        fs.chmodSync(path, 0o664);
        isKilled = await killAtStep(step, body, [path], getPermissionFlags(getPath()));
        assert.equal(fs.statSync(path).mode & 0o777, 0o664, `step ${step}`);
        seen.add(`${toList(await load(path))}`);
        await save(path, [3]);
        assert.deepEqual([listFiles(getPath()), fs.statSync(path).nlink], [['a.npy'], 1]);
      }
      assert.deepEqual([...seen], [`${Array(9).fill(0)}`, `${expected}`]);
    });
  }

  test('save works in a directory whose lock files would be outside it', async (t) => {
    const directory = scratchFolder(t)(`${'d'.repeat(200)}/`.repeat(3));
    fs.mkdirSync(directory, { recursive: true });
    const body = 'for (const value of [1, 2]) await save(args[0], [value])';
    const readFlags = [ROOT, directory].map((path) => `--allow-fs-read=${path}`);
    const flags = ['--permission', ...readFlags, `--allow-fs-write=${directory}`];
    await runScript(body, [`${directory}/a.npy`], flags);
    assert.deepEqual(toList(await load(`${directory}/a.npy`)), [2]);
  });

  test("a file's other hard links keep the old content", async (t) => {
    const getPath = scratchFolder(t);
    fs.writeFileSync(getPath('a.npy'), encode([1]));
    fs.chmodSync(getPath('a.npy'), 0o640);
    fs.linkSync(getPath('a.npy'), getPath('backup.npy'));
    await runScript('await save(args[0], [2])', [getPath('a.npy')], getPermissionFlags(getPath()));
    assert.deepEqual(
      [toList(await load(getPath('a.npy'))), toList(await load(getPath('backup.npy')))],
      [[2], [1]],
    );
    assert.equal(fs.statSync(getPath('a.npy')).mode & 0o777, 0o640);
  });
});

test('the mode is kept even if the old file is deleted during the write', POSIX, async (t) => {
  const path = scratchFolder(t)('a.npy');
  fs.writeFileSync(path, 'old');
  fs.chmodSync(path, 0o664);
  await save(path, [1], { onProgress: () => fs.rmSync(path, { force: true }) });
  assert.equal(fs.statSync(path).mode & 0o777, 0o664);
});
