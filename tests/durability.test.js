// Whatever goes wrong in save or append, the file holds its old content or its new content.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { isDeepStrictEqual, promisify } from 'node:util';
import { append, load, loadAll, save, toList, verify } from 'npy-wasm';
import { crashAtEveryStep } from './support/crashes.js';
import { SCENARIOS, injectFault } from './support/faults.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';

const getLockPath = (path) => join(dirname(path), `.${basename(path)}.npy-lock`);
const diskFull = () =>
  Promise.reject(Object.assign(new Error('no space left'), { code: 'ENOSPC' }));

/** The next append must work after a crash, and add to what the file read as. */
async function checkRecovery(next, path, candidates) {
  await next(path);
  const recovered = await loadAll(path);
  assert.ok(
    candidates.some((expected) => isDeepStrictEqual(recovered, expected)),
    path,
  );
  assert.ok(!fs.existsSync(getLockPath(path)));
}

const afterNext = (next, paths) =>
  Promise.all(paths.map((path) => next(path).then(() => loadAll(path))));

for (const [name, { before, change, next }] of Object.entries(SCENARIOS)) {
  test(`${name}: a full disk at any step leaves the old bytes, and no other file`, async (t) => {
    const inFolder = scratchFolder(t);
    await before(inFolder('file'));
    const old = fs.readFileSync(inFolder('file'));
    for (let n = 0; ; n++) {
      const end = injectFault(n, () => true, diskFull);
      const error = await change(inFolder('file')).catch((error) => error);
      if (!end()) return assert.ok(!error && n >= 3);
      npyError('io', /no space left/)(error);
      assert.ok(fs.readFileSync(inFolder('file')).equals(old), `step ${n}`);
      assert.deepEqual(fs.readdirSync(inFolder()), ['file']);
    }
  });

  test(`${name}: a process killed at any step leaves the old or the new content`, async (t) => {
    const { old, changed, crashed } = await crashAtEveryStep(name, scratchFolder(t));
    const contents = [await loadAll(old), await loadAll(changed)];
    const recovered = await afterNext(next, [old, changed]);
    assert.ok(crashed.length >= 3);
    for (const [step, path] of crashed.entries()) {
      // The file needs nothing beside it, and a lock file that is left does no harm.
      if (step % 2) fs.rmSync(getLockPath(path), { force: true });
      assert.ok((await verify(path)).ok, path);
      const found = await loadAll(path);
      assert.deepEqual(await loadAll(path, { recover: true }), found);
      const which = contents.findIndex((content) => isDeepStrictEqual(found, content));
      assert.notEqual(which, -1, path);
      await checkRecovery(next, path, [recovered[which]]);
      assert.equal(fs.statSync(path).size, fs.statSync([old, changed][which]).size, path);
    }
  });
}

test('a copy of the directory that was torn by a kill is passed over, and mended by the next append', async (t) => {
  const name = 'members of a long directory';
  const { old, changed, crashed } = await crashAtEveryStep(name, scratchFolder(t), {
    TEAR_DIRECTORY: '1',
  });
  const contents = [await loadAll(old), await loadAll(changed)];
  const recovered = await afterNext(SCENARIOS[name].next, [old, changed]);
  for (const path of crashed) {
    fs.rmSync(getLockPath(path));
    const found = await loadAll(new Blob([fs.readFileSync(path)]));
    assert.ok(contents.some((content) => isDeepStrictEqual(found, content)));
  }
  for (const path of crashed) await checkRecovery(SCENARIOS[name].next, path, recovered);
});

test('an appended member never hides an older one', async (t) => {
  const path = scratchFolder(t)('a.npz');
  await save(path, { 'a.npy': [1] });
  await assert.rejects(append(path, { a: [2] }), npyError('argument', /"a.npy" would read back/));
  assert.deepEqual(toList(await load(path, { name: 'a.npy' })), [1]);
});

test('appends from one program keep their order', async (t) => {
  const path = scratchFolder(t)('a.npy');
  const values = [...Array(20).keys()];
  await Promise.all(values.map((value) => append(path, [value])));
  assert.deepEqual(toList(await load(path)), values);
});

test('appenders in several processes lose nothing', async (t) => {
  const inFolder = scratchFolder(t);
  const script = `import { append } from 'npy-wasm';
    const [folder, who] = process.argv.slice(1);
    for (let i = 0; i < 15; i++) {
      await append(folder + '/a.npy', [who + i.toString(16)]);
      await append(folder + '/a.npz', { [who + i.toString(16)]: [i] });
    }`;
  const writers = ['a', 'b', 'c'];
  await Promise.all(
    writers.map((who) =>
      promisify(execFile)(
        process.execPath,
        ['--input-type=module', '-e', script, inFolder(), who],
        { cwd: ROOT },
      ),
    ),
  );
  const expected = writers.flatMap((who) =>
    Array.from({ length: 15 }, (_, i) => who + i.toString(16)),
  );
  assert.deepEqual((await load(inFolder('a.npy'))).data.sort(), expected);
  assert.deepEqual([...(await loadAll(inFolder('a.npz'))).keys()].sort(), expected);
  assert.deepEqual(fs.readdirSync(inFolder()).sort(), ['a.npy', 'a.npz']);
});
