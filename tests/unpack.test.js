// The library's unpack: its name checks, its directory destination, and what it accounts for.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { encode, pack, unpack } from 'npy-wasm';
import { workspace } from './support/cli.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { objectNpy } from './support/object-npy.js';

const createArchive = (names, metadata) =>
  encode(new Map(names.map((name, i) => [name, [i]])), { format: 'safetensors', metadata });

test('an unsafe name is rejected before any target is requested', async (t) => {
  const getPath = scratchFolder(t);
  for (const name of [
    '../up',
    'a/../../up',
    '/root',
    '..\\up',
    'C:up',
    'a//b',
    'a\nb',
    'fine.npy/b',
  ]) {
    for (const destination of [assert.fail, getPath('out')]) {
      await assert.rejects(
        unpack(createArchive(['fine', name]), destination),
        npyError('unsupported', /not safe as a path|collides/),
      );
    }
  }
  assert.deepEqual(fs.readdirSync(getPath()), []);
});

test('a directory gets every file or none', async (t) => {
  const getPath = scratchFolder(t);
  const names = await unpack(createArchive(['a', 'b/c'], { format: 'pt' }), getPath('out'));
  assert.deepEqual(names, ['a.npy', 'b/c.npy', '__metadata__.json']);
  assert.deepEqual(new Uint8Array(fs.readFileSync(getPath('out/b/c.npy'))), encode([1]));
  await assert.rejects(
    unpack(createArchive(['d', 'a']), getPath('out'), { overwrite: false }),
    npyError('io', /"a.npy" exists/),
  );
  assert.deepEqual(fs.readdirSync(getPath('out')).sort(), ['__metadata__.json', 'a.npy', 'b']);
});

test("an unpacked file never deletes another, even if they have a model's names", async (t) => {
  const getPath = scratchFolder(t);
  const names = ['a.npy', 'm.safetensors.index.json', 'm.safetensors'];
  await pack(new Map(names.map((name) => [name, encode([1])])), getPath('files.npz'));
  fs.mkdirSync(getPath('out'));
  for (const destination of [(name) => getPath(`out/${name}`), getPath('out')]) {
    await unpack(getPath('files.npz'), destination);
    assert.deepEqual(fs.readdirSync(getPath('out')).sort(), names.toSorted());
  }
});

test('arrays that follow one another, and those in a pickled dict, all come out', async (t) => {
  const getPath = scratchFolder(t);
  fs.mkdirSync(getPath('in'));
  const pickled = objectNpy([{ w: [1, 2] }], true);
  fs.writeFileSync(getPath('in/a.npy'), Buffer.concat([encode([1]), pickled, encode([7])]));
  assert.equal(
    (await unpack(getPath('in'), getPath('out'))).filter((name) => name.endsWith('.npy')).length,
    3,
  );
});

test("a checkpoint's values are named, and not written", async (t) => {
  const { npy, path, list, read } = workspace(t);
  fs.copyFileSync(
    fileURLToPath(new URL('fixtures/private/last.ckpt', import.meta.url)),
    path('m.ckpt'),
  );
  const { status, err } = await npy('unpack m.ckpt');
  assert.equal(status, 0);
  assert.match(err, /values not written: /);
  for (const name of list('m'))
    assert.ok(!Buffer.from(read(`m/${name}`)).includes('not-for-upload'), name);
});

test('a renamed 8-bit float keeps its type', async (t) => {
  const arrays = { a: { data: [1], dtype: 'float8_e4m3fn' } };
  const { npy, read } = workspace(t, {
    'm.safetensors': encode(arrays, { format: 'safetensors' }),
  });
  await npy('unpack m.safetensors --rename a=b');
  assert.deepEqual(JSON.parse(Buffer.from(read('m/__metadata__.json'))).dtypes, {
    'b.npy': 'float8_e4m3fn',
  });
});

test('with overwrite: false, a file that appears during the commit is not replaced', async (t) => {
  const getPath = scratchFolder(t);
  const { rename } = fs.promises;
  t.mock.method(fs.promises, 'rename', (...paths) => {
    fs.writeFileSync(getPath('b.npy'), 'new');
    return rename(...paths);
  });
  await assert.rejects(
    unpack(createArchive(['a', 'b']), getPath(), { overwrite: false }),
    npyError('io', /"b.npy" exists/),
  );
  assert.equal(fs.readFileSync(getPath('b.npy'), 'utf8'), 'new');
});

test('a subdirectory that is not writable is an error before any file changes', async (t) => {
  const getPath = scratchFolder(t);
  fs.mkdirSync(getPath('sub'));
  fs.writeFileSync(getPath('a.npy'), 'old');
  // A mode would not stop root.
  t.mock.method(fs.promises, 'access', async (directory) => {
    if (directory.endsWith('sub')) throw new Error('EACCES');
  });
  for (const name of ['sub/b', 'sub/new/b']) {
    await assert.rejects(
      unpack(createArchive(['a', name]), getPath()),
      npyError('io', /sub" is not writable/),
    );
    assert.equal(fs.readFileSync(getPath('a.npy'), 'utf8'), 'old');
  }
});
