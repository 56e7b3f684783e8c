// Which files of a directory are read, how the others are reported, and that versions are never mixed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { convert, encode, groupFiles, load, loadAll, open, toList, verify } from 'npy-wasm';
import { Job } from '../js/base/job.js';
import { openFile } from '../js/formats/file.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { external, initializer, onnx } from './support/models.js';
import { folderHandler, serve } from './support/server.js';

const POSIX = { skip: process.platform === 'win32' };
const INDEX = 'model.safetensors.index.json';
const [SHARD_1, SHARD_2] = [1, 2].map((i) => `model-0000${i}-of-00002.safetensors`);
const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n';
const CHECKPOINT = fs.readFileSync(new URL('fixtures/checkpoints/module.pt', import.meta.url));

const encodeTensors = (arrays, metadata) => encode(arrays, { format: 'safetensors', metadata });
const encodeIndex = (weightMap) => JSON.stringify({ weight_map: weightMap });

/** A value of `{ link }` becomes a symbolic link. */
function createDirectory(t, files) {
  const getPath = scratchFolder(t);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(getPath(name)), { recursive: true });
    if (typeof content.link === 'string') fs.symlinkSync(content.link, getPath(name));
    else fs.writeFileSync(getPath(name), content);
  }
  return getPath;
}

async function loadValues(source, options) {
  const arrays = await loadAll(source, options);
  return Object.fromEntries(arrays.entries().map(([name, array]) => [name, toList(array)]));
}

async function getUnread(source, options) {
  const { container, close } = await openFile(source, new Job('open', options));
  await close();
  return Object.fromEntries(container.unread);
}

test('shards are found beside the given name, and never beside its target', POSIX, async (t) => {
  const getPath = createDirectory(t, {
    [`base/${INDEX}`]: encodeIndex({ a: SHARD_1, b: SHARD_2 }),
    [`base/${SHARD_1}`]: encodeTensors({ a: [1] }),
    [`base/${SHARD_2}`]: encodeTensors({ b: [1] }),
    [`tuned/${INDEX}`]: { link: `../base/${INDEX}` },
    [`tuned/${SHARD_1}`]: encodeTensors({ a: [2] }),
    [`tuned/${SHARD_2}`]: encodeTensors({ b: [2] }),
  });
  for (const source of [getPath('tuned'), getPath(`tuned/${INDEX}`)])
    assert.deepEqual(await loadValues(source), { a: [2], b: [2] });
  fs.rmSync(getPath(`tuned/${SHARD_2}`));
  await assert.rejects(loadAll(getPath('tuned')), npyError('io', /ENOENT.*tuned/));
});

test('a snapshot of links into a Hugging Face cache opens', POSIX, async (t) => {
  const contents = {
    'config.json': '{}',
    [INDEX]: encodeIndex({ a: SHARD_1 }),
    [SHARD_1]: encodeTensors({ a: [1] }),
    'onnx/model.onnx': onnx(initializer('w', 1, [1], external({ location: 'model.onnx_data' }))),
    'onnx/model.onnx_data': new Uint8Array(Float32Array.of(3).buffer),
  };
  for (const isShared of [false, true]) {
    const files = {};
    for (const [i, [name, content]] of Object.entries(contents).entries()) {
      const hash = `${i}`.repeat(64);
      const sharedBlob = `blobs/${i}${i}/${hash}`;
      files[`repo/snapshots/main/${name}`] = {
        link: `${'../'.repeat(name.split('/').length + 1)}blobs/${hash}`,
      };
      files[`repo/blobs/${hash}`] = isShared ? { link: `../../${sharedBlob}` } : content;
      if (isShared) files[sharedBlob] = content;
    }
    const snapshot = createDirectory(t, files)('repo/snapshots/main');
    assert.deepEqual(await loadValues(snapshot), { a: [1] });
    for (const name of ['onnx', 'onnx/model.onnx'])
      assert.deepEqual(await loadValues(path.join(snapshot, name)), { w: [3] });
  }
});

test('transformers_weights outranks the usual names', async (t) => {
  const getPath = createDirectory(t, {
    'model.safetensors': encodeTensors({ w: [1] }),
    'other.safetensors': encodeTensors({ w: [2] }),
    'NaN.safetensors.index.json': encodeIndex({ w: 'part.safetensors' }),
    'part.safetensors': encodeTensors({ w: [3] }),
  });
  const loadWithConfig = (config) => {
    fs.writeFileSync(getPath('config.json'), config);
    return loadValues(getPath());
  };
  const loadNamed = (name) =>
    loadWithConfig(`{"limit": [-Infinity, NaN], "transformers_weights": ${JSON.stringify(name)}}`);
  assert.deepEqual(await loadNamed('other.safetensors'), { w: [2] });
  assert.equal((await getUnread(getPath()))['model.safetensors'], 'copy');
  const files = fs
    .readdirSync(getPath())
    .map((name) => new File([fs.readFileSync(getPath(name))], name));
  assert.deepEqual(await loadValues(files), { w: [2] });
  assert.deepEqual(await loadNamed('NaN.safetensors.index.json'), { w: [3] });
  assert.deepEqual(await loadNamed(null), { w: [1] });
  assert.deepEqual(await loadWithConfig('{"a": {"transformers_weights": "x"}}'), { w: [1] });
  await assert.rejects(loadNamed('gone.safetensors'), npyError('io', /"gone.safetensors"/));
  await assert.rejects(loadNamed('../other.safetensors'), npyError('format', /leads out/));
  await assert.rejects(loadWithConfig('{"transformers_weights": '), npyError('format', /JSON/));
});

test('one file outranks its index and shards, and an index the shards that it omits', async (t) => {
  for (const stem of ['model', 'encoder']) {
    const getPath = createDirectory(t, {
      [`${stem}.safetensors`]: encodeTensors({ w: [1] }),
      [`${stem}.safetensors.index.json`]: encodeIndex({
        w: `${stem}-00001-of-00002.old.safetensors`,
      }),
      [`${stem}-00001-of-00002.old.safetensors`]: encodeTensors({ w: [2] }),
      [`${stem}-00001-of-00002.safetensors`]: encodeTensors({ w: [3] }),
    });
    assert.deepEqual(await loadValues(getPath()), { w: [1] });
    fs.renameSync(getPath(`${stem}.safetensors`), getPath('.hidden'));
    assert.deepEqual(await loadValues(getPath()), { w: [2] });
    fs.renameSync(getPath('.hidden'), getPath(`${stem}.safetensors`));
    fs.rmSync(getPath(`${stem}.safetensors.index.json`));
    assert.deepEqual(await loadValues(getPath()), { w: [1] });
  }
});

test('for diffusers, the index outranks the one file', async (t) => {
  const getPath = createDirectory(t, {
    'config.json': '{}',
    'diffusion_pytorch_model.safetensors': encodeTensors({ w: [1] }),
    'diffusion_pytorch_model.safetensors.index.json': encodeIndex({ w: 'part.safetensors' }),
    'part.safetensors': encodeTensors({ w: [2] }),
  });
  assert.deepEqual(await loadValues(getPath()), { w: [2] });
});

test("a model's modules are read, and each other array file has its reason", POSIX, async (t) => {
  const other = encodeTensors({ w: [9] });
  const getPath = createDirectory(t, {
    'config.json': '{}',
    'model.safetensors': encodeTensors({ w: [1] }),
    '1_Pooling/config.json': '{}',
    '2_Dense/config.json': '{}',
    '2_Dense/model.safetensors': encodeTensors({ w: [2] }),
    '2_Dense/pytorch_model.bin': CHECKPOINT,
    'model.fp16.safetensors': other,
    'adapter_model.safetensors': other,
    'optimizer.pt': CHECKPOINT,
    'checkpoint-5/model.safetensors': other,
    'original/config.json': '{}',
    'original/model.safetensors': other,
    'tf_model.h5': '\x89HDF',
    latest: { link: 'checkpoint-5' },
    'merges.txt': 'a b\n',
    LICENSE: 'Text',
  });
  assert.deepEqual(await loadValues(getPath()), { w: [1], '2_Dense/w': [2] });
  assert.deepEqual(await getUnread(getPath()), {
    '2_Dense/pytorch_model.bin': 'copy',
    'model.fp16.safetensors': 'copy',
    'adapter_model.safetensors': 'outside-model',
    'optimizer.pt': 'training-state',
    'checkpoint-5/model.safetensors': 'checkpoint',
    'original/model.safetensors': 'outside-model',
    'tf_model.h5': 'outside-model',
    latest: 'link',
  });
});

test('the unread files of a directory of arrays have their reasons, also when nested', async (t) => {
  const getPath = createDirectory(t, {
    'a.npy': encode([1]),
    'b.npz': encode({ b: [2] }),
    'labels.csv': '1,2\n',
    'weights.bin': new Uint8Array(16),
    'c.h5': '\x89HDF',
    'README.md': '# Data',
  });
  const unrecognized = { 'weights.bin': 'unrecognized', 'c.h5': 'unrecognized' };
  assert.deepEqual(await getUnread(getPath()), { 'labels.csv': 'table', ...unrecognized });
  const list = [getPath('a.npy'), getPath('b.npz')];
  assert.deepEqual(await getUnread(list, { format: 'npz' }), { 'a.npy': 'format' });
  const nested = await getUnread([{ source: getPath(), prefix: 'p/' }]);
  assert.deepEqual(Object.keys(nested), ['p/c.h5', 'p/labels.csv', 'p/weights.bin']);
});

test('a tensor that is in two shards fails, and the others are read', async (t) => {
  const getPath = createDirectory(t, {
    [INDEX]: encodeIndex({ w: SHARD_1, v: SHARD_2 }),
    [SHARD_1]: encodeTensors({ w: [1] }),
    [SHARD_2]: encodeTensors({ v: [1], w: [7] }),
  });
  const message = new RegExp(`"${SHARD_1}" and "${SHARD_2}" both hold "w"`);
  const server = await serve(folderHandler(getPath()));
  t.after(server.close);
  const url = `${server.url}/${INDEX}`;
  for (const source of [getPath(), getPath(INDEX), url]) {
    await using file = await open(source);
    for (const { ok, errors } of [await verify(source), await verify(file)]) {
      assert.deepEqual([ok, [...errors.keys()]], [false, ['w']]);
      assert.match(errors.get('w').message, message);
    }
    await assert.rejects(file.read({ name: 'w' }), npyError('format', message));
    await assert.rejects(loadAll(source), npyError('format', message));
    if (source !== url) await assert.rejects(load(source, { name: 'w' }), message);
    assert.deepEqual(toList(await load(source, { name: 'v' })), [1]);
  }
});

test('a tensor is found in another shard than the one that the index names', async (t) => {
  const getPath = createDirectory(t, {
    [INDEX]: encodeIndex({ a: SHARD_1, b: SHARD_2 }),
    [SHARD_1]: encodeTensors({ b: [2] }, { part: '1' }),
    [SHARD_2]: encodeTensors({ a: [1] }, { part: '2' }),
  });
  assert.deepEqual(await loadValues(getPath(INDEX)), { a: [1], b: [2] });
  await using file = await open(getPath(INDEX));
  assert.deepEqual(file.metadata, { part: '1', 'model-00002-of-00002.part': '2' });
});

test('a distributed or unzipped checkpoint says what it is', async (t) => {
  const getPath = createDirectory(t, {
    'distributed/step/__0_0.distcp': CHECKPOINT,
    'distributed/step/common.pt': CHECKPOINT,
    'unzipped/archive/data.pkl': '',
    'unzipped/archive/version': '3\n',
    'unzipped/archive/data/0': new Uint8Array(4),
    'dataset/data.pkl': encode([1]),
    'dataset/version': '3\n',
  });
  for (const name of ['distributed', 'distributed/step'])
    await assert.rejects(open(getPath(name)), npyError('unsupported', /dcp_to_torch/));
  for (const name of ['unzipped', 'unzipped/archive'])
    await assert.rejects(open(getPath(name)), npyError('unsupported', /unzipped.*zip -r/));
  assert.deepEqual(await loadValues(getPath('dataset')), { data: [1] });
});

test('files with no extension are identified by their content', async (t) => {
  const getPath = createDirectory(t, {
    'data/field_u': encode({ u: [1] }),
    'data/step_0.5': encode([2]),
    'data/LICENSE': 'Text',
    'data/empty': '',
    'data/raw': new Uint8Array(16),
    'other/a.dat': encode([1]),
  });
  assert.deepEqual(await loadValues(getPath('data')), { u: [1], 'step_0.5': [2] });
  assert.deepEqual(await loadValues(getPath('data'), { format: 'npz' }), { u: [1] });
  assert.deepEqual(await getUnread(getPath('data')), { raw: 'unrecognized' });
  const groups = await groupFiles(getPath('data'));
  assert.deepEqual(
    groups.map(({ name }) => name),
    ['field_u', 'step_0.5'],
  );
  await assert.rejects(open(getPath('other')), npyError('not-found', /"a.dat" were skipped for/));
  fs.truncateSync(getPath('data/field_u'), 60);
  await assert.rejects(open(getPath('data')), /file "field_u"/);
});

test('a .bin that was not downloaded whole is an error', async (t) => {
  for (const [content, message] of [
    [LFS_POINTER, /Git LFS pointer/],
    ['<!DOCTYPE html><title>Sign in</title>', /HTML/],
    [CHECKPOINT.subarray(0, 200), /"head.bin"/],
  ]) {
    const getPath = createDirectory(t, { 'a.npy': encode([1]), 'head.bin': content });
    for (const source of [getPath(), [getPath('a.npy'), getPath('head.bin')]])
      await assert.rejects(loadAll(source), message);
  }
});

test('a list may be reused once the call has returned', async (t) => {
  const getPath = createDirectory(t, { 'a.npz': encode({ x: [1] }), 'b.npz': encode({ x: [2] }) });
  const item = { source: getPath('a.npz'), prefix: 'a.' };
  const list = [item];
  const [values, groups] = [loadValues(list), groupFiles(list)];
  Object.assign(item, { source: getPath('b.npz'), prefix: 'b.' });
  list.length = 0;
  assert.deepEqual(await values, { 'a.x': [1] });
  assert.deepEqual(await groups, [{ name: 'a.npz', source: getPath('a.npz') }]);
});

/** Writes a model that has one shard for each tensor, all with `value`. */
function writeModel(target, tensorCount, value) {
  const entries = Array.from({ length: tensorCount }, (_, i) => [`t${i}`, [value]]);
  return convert(encode(Object.fromEntries(entries)), target, { shardBytes: 1 });
}

test('an open model never gives a tensor of the model that replaced it', async (t) => {
  // With more shards than the pool has descriptors, the first ones are reopened.
  const [getPath, tensorCount] = [scratchFolder(t), 40];
  await writeModel(getPath('model.safetensors'), tensorCount, 1);
  const missing = getPath('model-00040-of-00040.safetensors');
  fs.rmSync(missing);
  await using file = await open(getPath(INDEX));
  await writeModel(getPath('model.safetensors'), tensorCount, 2);
  const results = [];
  for (const name of file.names)
    results.push(
      await file.read({ name }).then(
        ({ data }) => data[0],
        ({ code }) => code,
      ),
    );
  assert.deepEqual([results[0], results.at(-1)], ['io', 'io']);
  assert.ok(!results.includes(2));
});

test('a model that is replaced while its shards are being opened is not mixed', async (t) => {
  const [getPath, tensorCount] = [scratchFolder(t), 12];
  await writeModel(getPath('model.safetensors'), tensorCount, 1);
  const realOpen = fs.promises.open;
  let replacement;
  t.mock.method(fs.promises, 'open', async (file, ...rest) => {
    if (!replacement && `${file}`.endsWith('model-00012-of-00012.safetensors'))
      await (replacement = writeModel(getPath('model.safetensors'), tensorCount, 2));
    return realOpen(file, ...rest);
  });
  const result = await loadValues(getPath(INDEX)).catch(({ code }) => ({ code: [code] }));
  assert.ok(replacement);
  assert.match([...new Set(Object.values(result).flat())].join(), /^(2|io)$/);
});

test("a directory handle's model is not mixed with its replacement", async () => {
  const contents = { [INDEX]: encodeIndex({ w: SHARD_1 }), [SHARD_1]: encodeTensors({ w: [2] }) };
  let isReplaced = false;
  // As in browsers, a File cannot be read once its file has changed.
  class IndexSnapshot extends File {
    slice(...range) {
      if (isReplaced) throw new DOMException('The file has changed', 'NotReadableError');
      return super.slice(...range);
    }
  }
  const handles = Object.entries(contents).map(([name, content]) => ({
    kind: 'file',
    name,
    async getFile() {
      isReplaced ||= name === SHARD_1;
      return new (name === INDEX ? IndexSnapshot : File)([content], name);
    },
  }));
  const directory = { kind: 'directory', name: 'model', values: () => handles.values() };
  await assert.rejects(loadAll(directory), npyError('io', /has changed/));
});
