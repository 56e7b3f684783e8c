import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { File } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  convert,
  encode,
  groupFiles,
  load,
  loadAll,
  loadDiff,
  loadStats,
  open,
  toList,
  verify,
} from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';
import { ROOT, folderHandler, serve } from './support/server.js';

const tensors = (arrays, metadata) => encode(arrays, { format: 'safetensors', metadata });
const index = (weightMap) => JSON.stringify({ weight_map: weightMap });
const valuesOf = async (source, options) =>
  Object.fromEntries(
    [...(await loadAll(source, options))].map(([name, array]) => [name, toList(array)]),
  );

function folderOf(t, files) {
  const inFolder = scratchFolder(t);
  for (const [name, bytes] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(inFolder(name)), { recursive: true });
    fs.writeFileSync(inFolder(name), bytes);
  }
  return inFolder;
}

function handleOf(files, name = 'top') {
  const children = [...new Set(Object.keys(files).map((key) => key.split('/')[0]))];
  const inside = (folder) =>
    Object.entries(files)
      .filter(([key]) => key.startsWith(`${folder}/`))
      .map(([key, bytes]) => [key.slice(folder.length + 1), bytes]);
  return {
    kind: 'directory',
    name,
    async *values() {
      for (const child of children) {
        yield child in files
          ? { kind: 'file', name: child, getFile: async () => new File([files[child]], child) }
          : handleOf(Object.fromEntries(inside(child)), child);
      }
    },
  };
}

/** The same folder, in each way that one can be given. */
const formsOf = (t, files) => [
  folderOf(t, files)(),
  handleOf(files),
  [handleOf(files)],
  Object.entries(files).map(([name, bytes]) =>
    Object.assign(new File([bytes], path.basename(name)), { webkitRelativePath: `top/${name}` }),
  ),
  Object.entries(files).map(([name, content]) => {
    const bytes = Buffer.from(content);
    const slice = (start, end) => bytes.subarray(start, end);
    return { name: `top/${name}`, byteLength: bytes.length, slice };
  }),
];

test('a folder of arrays opens as an archive', async (t) => {
  const files = {
    'a.npy': encode([1]),
    'b.npy.gz': gzipSync(encode([2])),
    'pair.npy': Buffer.concat([encode([3]), encode([4])]),
    'both.npz': encode({ x: [5], y: [6] }, { compress: true }),
    'train/a.npy': encode([7]),
    'train/w.safetensors': tensors({ x: [8] }),
    'labels.csv': 'file,label\na,cat\n',
    'README.md': '# Data',
    '._a.npy': 'not an array',
  };
  for (const source of formsOf(t, files)) {
    assert.deepEqual(await valuesOf(source), {
      a: [1],
      b: [2],
      pair: [3],
      'pair.arr_1': [4],
      x: [5],
      y: [6],
      'train/a': [7],
      'train/x': [8],
    });
    assert.deepEqual(toList(await load(source, { name: 'pair.arr_1' })), [4]);
  }
});

test('hidden files and directories are named, and not read', async (t) => {
  const files = {
    '.git/objects/1': 'x',
    '.git/objects/2': 'y',
    '.gitattributes': '* binary',
    '.old.npy': encode([2]),
    'a.npy': encode([1]),
    'train/.cache/b.npy': encode([3]),
    'train/.DS_Store': '',
    '__MACOSX/a.npy': '',
    '._a.npy': '',
    '.a.npy.npy-lock': '',
    '.npy-0123456789.0123456789.tmp': '',
  };
  const expected = [
    '._a.npy',
    '.git/',
    '.gitattributes',
    '.old.npy',
    '__MACOSX/',
    'train/.DS_Store',
    'train/.cache/',
  ];
  for (const source of formsOf(t, files)) {
    await using file = await open(source);
    assert.deepEqual([file.names, file.skipped.toSorted()], [['a'], expected]);
    assert.deepEqual((await convert(source, new WritableStream())).skippedFiles, file.skipped);
    const { names, skipped } = await verify(source);
    assert.deepEqual([names, skipped.sort()], [['a', '.old.npy:arr_0'], expected.toSpliced(3, 1)]);
  }
});

test('hidden arrays are compared or prevent a match, and the files of tools count only with strict', async (t) => {
  const createDirectory = (files) => folderOf(t, { 'a.npy': encode([1]), ...files })();
  const [one, two] = [1, 2].map((value) => createDirectory({ '.b.npy': encode([value]) }));
  assert.ok((await loadDiff(one, one, { strict: true })).equal);
  const { equal, changedFiles } = await loadDiff(one, two);
  assert.deepEqual([equal, changedFiles], [false, ['.b.npy']]);

  const plain = createDirectory();
  for (const [path, name, reason] of [
    ['.old/a.npy', '.old/', 'hidden'],
    ['.git/HEAD', '.git/', 'no-arrays'],
    ['._a.npy', '._a.npy', 'no-arrays'],
  ]) {
    const other = createDirectory({ [path]: '' });
    const { equal, notCompared } = await loadDiff(plain, other);
    assert.deepEqual([equal, notCompared], [reason === 'no-arrays', [{ name, reason }]]);
    assert.ok(!(await loadDiff(plain, other, { strict: true })).equal);
    assert.ok((await loadDiff(plain, other, { strict: true, exclude: '.*' })).equal);
  }
});

test('every async call takes a set', async (t) => {
  const inFolder = folderOf(t, {
    'in/10.npy': encode([1, 5]),
    'in/2.npy': encode([2]),
    'in/notes.txt': 'Two',
  });
  const file = await open(inFolder('in'));
  t.after(() => file.close());
  assert.deepEqual([file.format, file.names, file.skipped], ['npz', ['2', '10'], ['notes.txt']]);
  assert.equal((await file.info('10')).name, '10');
  assert.equal((await loadStats(inFolder('in'), { name: '10' })).mean, 3);
  assert.equal((await verify(inFolder('in'))).ok, true);
  await convert(inFolder('in'), inFolder('out.npz'));
  assert.deepEqual(await valuesOf(inFolder('out.npz')), { 2: [2], 10: [1, 5] });
});

test('a list names each file by its stem, and keeps its order', async (t) => {
  const inFolder = folderOf(t, {
    'p/z z.npy': encode([1]),
    'q/a.dat': encode([2]),
    't.csv': '1,2\n3,4\n',
    'notes.md': '# Notes',
  });
  const server = await serve(folderHandler(inFolder()));
  t.after(server.close);
  const names = ['p/z z.npy', 'q/a.dat', 't.csv', 'notes.md'];
  for (const list of [
    names.map((name) => inFolder(name)),
    names.map((name) => new URL(`${server.url}/${name}?token=1`)),
  ])
    assert.deepEqual([...(await loadAll(list)).keys()], ['z z', 'a', 't']);
  assert.deepEqual(await valuesOf([inFolder(names[0])]), { 'z z': [1] });
  await assert.rejects(open([encode([1])]), npyError('argument', /needs a name/));
  await assert.rejects(open([inFolder('gone')]), npyError('io', /ENOENT/));
  await assert.rejects(open([]), npyError('not-found', /none of the 0 files/));
});

test('clashing names are an error', async (t) => {
  const inFolder = folderOf(t, {
    'p/x.npy': encode([1]),
    'q/x.npy': encode([2]),
    'q/y.npz': encode({ x: [3] }),
  });
  const clash = npyError('argument', /both hold an array named "x"/);
  await assert.rejects(open([inFolder('p/x.npy'), inFolder('q/x.npy')]), clash);
  await assert.rejects(open(inFolder('q')), clash);
  await assert.rejects(load(inFolder('q'), { name: 'x' }), clash);
  const prefixed = [
    { source: inFolder('p'), prefix: 'p.' },
    { source: inFolder('q/x.npy'), prefix: 'q.' },
    { source: [inFolder('q/y.npz')], prefix: '' },
    { source: encode({ x: [4] }), prefix: 'bytes/' },
  ];
  assert.deepEqual(await valuesOf(prefixed), {
    'p.x': [1],
    'q.arr_0': [2],
    x: [3],
    'bytes/x': [4],
  });
});

test('groupFiles sorts a set into sources that open by themselves', async (t) => {
  const files = {
    'a.npz': encode({ x: [1] }),
    'b.npz': encode({ x: [2] }),
    'm.index.json': index({ x: 'part.safetensors' }),
    'part.safetensors': tensors({ x: [3] }),
    'README.md': '# Data',
  };
  for (const set of formsOf(t, files)) {
    const found = [];
    for (const { name, source } of await groupFiles(set))
      found.push([name, await valuesOf(source)]);
    assert.deepEqual(found, [
      ['a.npz', { x: [1] }],
      ['b.npz', { x: [2] }],
      ['m.index.json', { x: [3] }],
    ]);
  }
});

test('a Hugging Face folder opens as its model', async (t) => {
  const clutter = {
    'config.json': '{"model_type": "llama"}',
    'tokenizer.json': '{"model": {}}',
    'merges.txt': 'a b\n',
    'training_args.bin': 'not read',
    'optimizer.pt': 'not read',
    'pytorch_model.bin': 'not read',
    'model.fp16.safetensors': tensors({ a: [9] }),
    'consolidated.safetensors': tensors({ other: [9] }),
    'checkpoint-5/model.safetensors': tensors({ a: [9] }),
  };
  const whole = { 'model.safetensors': tensors({ a: [1], b: [2] }, { format: 'pt' }) };
  const sharded = {
    'model.safetensors.index.json': index({
      a: 'model-00001-of-00002.safetensors',
      b: 'model-00002-of-00002.safetensors',
    }),
    'model-00001-of-00002.safetensors': tensors({ a: [1] }, { format: 'pt' }),
    'model-00002-of-00002.safetensors': tensors({ b: [2] }, { format: 'pt' }),
    'model-00001-of-00003.safetensors': tensors({ a: [9] }),
  };
  for (const weights of [whole, sharded]) {
    for (const source of formsOf(t, { ...clutter, ...weights })) {
      assert.deepEqual(await valuesOf(source), { a: [1], b: [2] });
      const file = await open(source);
      assert.deepEqual([file.format, file.metadata], ['safetensors', { format: 'pt' }]);
      await file.close();
    }
  }
});

test('the models of a pipeline are named by their folders', async (t) => {
  const inFolder = folderOf(t, {
    'model_index.json': '{}',
    'unet/config.json': '{}',
    'unet/diffusion_pytorch_model.safetensors': tensors({ w: [1] }),
    'unet/diffusion_pytorch_model.fp16.safetensors': tensors({ w: [9] }),
    'vae/config.json': '{}',
    'vae/diffusion_pytorch_model.safetensors': tensors({ w: [2] }),
  });
  assert.deepEqual(await valuesOf(inFolder()), { 'unet/w': [1], 'vae/w': [2] });
});

test('a folder with only some of its numbered shards is refused', async (t) => {
  const inFolder = folderOf(t, {
    'model-00001-of-00003.safetensors': tensors({ a: [1] }),
    'model-00003-of-00003.safetensors': tensors({ c: [3] }),
  });
  await assert.rejects(open(inFolder()), npyError('io', /lacks "model-00002-of-00003/));
  fs.writeFileSync(inFolder('model-00002-of-00003.safetensors'), tensors({ b: [2] }));
  assert.deepEqual(await valuesOf(inFolder()), { a: [1], b: [2], c: [3] });
});

test('a damaged .npy fails alone, and a damaged archive fails the set', async (t) => {
  const inFolder = folderOf(t, { 'a.npy': encode([1]), 'b.npy': encode([2]).subarray(0, 20) });
  const report = await verify(inFolder());
  assert.deepEqual([report.names, [...report.errors.keys()]], [['a', 'b'], ['b']]);
  await assert.rejects(loadAll(inFolder()), npyError('truncated', /file "b.npy"/));
  fs.writeFileSync(inFolder('c.npz'), encode({ c: [1] }).subarray(0, 60));
  await assert.rejects(open(inFolder()), /file "c.npz"/);
});

test('many files need few descriptors, and one that changed is an error', (t) => {
  const names = Array.from({ length: 300 }, (_, i) => i);
  const inFolder = folderOf(t, Object.fromEntries(names.map((i) => [`${i}.npy`, encode([i])])));
  const script = `
    import fs from 'node:fs';
    import { encode, open } from 'npy-wasm';
    const folder = process.argv[1];
    const file = await open(folder);
    fs.writeFileSync(folder + '/new', encode([-1]));
    fs.renameSync(folder + '/new', folder + '/0.npy');
    const reads = file.names.map((name) => file.read({ name }).then((a) => a.data[0], (e) => e.code));
    console.log(JSON.stringify(await Promise.all(reads)));
    await file.close();`;
  const node = [process.execPath, '--conditions=module', '--input-type=module', '-e', script];
  const { stdout, stderr } = spawnSync(
    'sh',
    ['-c', 'ulimit -n 128 && exec "$@"', 'sh', ...node, inFolder()],
    { cwd: ROOT, encoding: 'utf8' },
  );
  assert.equal(stdout.trim(), JSON.stringify(names.with(0, 'io')), stderr);
});
