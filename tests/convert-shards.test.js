import assert from 'node:assert/strict';
import fs from 'node:fs';
import promises from 'node:fs/promises';
import { test } from 'node:test';
import { convert, encode, loadAll, parseAll } from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';

/** Tensors of 40, 40, 200 and 40 bytes. */
const modelOf = (value) =>
  encode(
    Object.fromEntries(
      [10, 10, 50, 10].map((length, i) => [`t${i}`, new Float32Array(length).fill(value + i)]),
    ),
  );
const INDEX = 'model.safetensors.index.json';
const shardsOf = (count) =>
  Array.from({ length: count }, (_, i) => `model-0000${i + 1}-of-0000${count}.safetensors`);

test("shards have Hugging Face's names and index", async (t) => {
  const inFolder = scratchFolder(t);
  const options = { shardBytes: 80, metadata: { format: 'pt' } };
  const report = await convert(modelOf(1), inFolder('out/model.safetensors'), options);
  const [first, second, third] = shardsOf(3);
  assert.deepEqual(report.files, [first, second, third, INDEX]);
  assert.deepEqual(fs.readdirSync(inFolder('out')).sort(), report.files);
  assert.deepEqual(JSON.parse(fs.readFileSync(inFolder(`out/${INDEX}`))), {
    metadata: { format: 'pt', total_size: 320 },
    weight_map: { t0: first, t1: first, t2: second, t3: third },
  });
  assert.deepEqual(await loadAll(inFolder(`out/${INDEX}`)), parseAll(modelOf(1)));
  const merged = await convert(inFolder('out'), inFolder('one.safetensors'));
  assert.deepEqual(merged.metadata, { format: 'pt' });
});

test('a model replaces the old one, whatever the number of files, and nothing else', async (t) => {
  const inFolder = scratchFolder(t);
  const path = inFolder('model.safetensors');
  const others = ['config.json', 'other-00001-of-00002.safetensors'];
  for (const name of others) fs.writeFileSync(inFolder(name), '{}');
  let { files } = await convert(modelOf(1), path);
  for (const [shardBytes, count] of [
    [80, 4],
    [80, 4],
    [280, 3],
    [320, 1],
    [1, 5],
  ]) {
    const report = await convert(inFolder(files.at(-1)), path, { shardBytes });
    const gone = files.filter((name) => !report.files.includes(name));
    assert.deepEqual(report.removedFiles.sort(), gone.sort());
    ({ files } = report);
    assert.equal(files.length, count);
    assert.deepEqual(fs.readdirSync(inFolder()).sort(), [...others, ...files].sort());
    assert.deepEqual(await loadAll(inFolder(files.at(-1))), parseAll(modelOf(1)));
  }
});

test('the index names one whole model at every step of a replacement', async (t) => {
  const inFolder = scratchFolder(t);
  const write = (value, options) =>
    convert(modelOf(value), inFolder('model.safetensors'), { shardBytes: 80, ...options });
  const { files } = await write(1);
  await assert.rejects(write(65_518, { dtype: 'float16', shardBytes: 40 }), npyError('range'));
  assert.deepEqual(fs.readdirSync(inFolder()).sort(), files);

  const seen = [];
  const { rename } = promises;
  t.mock.method(promises, 'rename', async (from, to) => {
    await rename(from, to);
    seen.push([...(await loadAll(inFolder(INDEX))).values()].map(({ data }) => data[0]).join());
  });
  await write(5);
  assert.deepEqual([...new Set(seen)], ['1,2,3,4', '5,6,7,8']);
  assert.deepEqual(fs.readdirSync(inFolder()).sort(), files);
});

test('a function gives the target of each file in turn', async () => {
  const events = [];
  const folder = (name) => {
    events.push(name);
    return new WritableStream({ close: () => void events.push('closed') });
  };
  await convert(modelOf(1), { folder, name: 'model.safetensors' }, { shardBytes: 280 });
  await convert(modelOf(1), { folder, name: 'a.npz' });
  assert.deepEqual(
    events,
    [...shardsOf(2), INDEX, 'a.npz'].flatMap((name) => [name, 'closed']),
  );
});

test('shards need a folder and a name that ends in .safetensors', async (t) => {
  const inFolder = scratchFolder(t);
  for (const target of [
    inFolder('model.npz'),
    new WritableStream(),
    { folder: assert.fail, name: '../model.safetensors' },
  ])
    await assert.rejects(convert(modelOf(1), target, { shardBytes: 80 }), npyError('argument'));
  const { files } = await convert(modelOf(1), inFolder(INDEX), { shardBytes: 1e9 });
  assert.deepEqual(files, [...shardsOf(1), INDEX]);
});
