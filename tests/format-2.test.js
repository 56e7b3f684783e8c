// What commit a6461c5 wrote must open, whole, in every later release.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { append, load, loadAll, open, verify } from 'npy-wasm';
import { APPENDS, LARGE, METADATA, TABLES, TENSORS } from './fixtures/format-2/contents.js';
import { scratchFolder } from './support/helpers.js';

const getFixturePath = (name) => `${import.meta.dirname}/fixtures/format-2/files/${name}`;

async function loadContents(source) {
  const arrays = [...(await loadAll(source))];
  return Object.fromEntries(
    arrays.map(([name, { dtype, shape, data }]) => [name, { dtype, shape, data }]),
  );
}

test('a deflated member with a chunk index', async () => {
  const path = getFixturePath('indexed.npz');
  assert.ok(fs.readFileSync(path).includes('sozip'));
  assert.deepEqual(await loadContents(path), { large: LARGE, a: TENSORS.a });
  assert.deepEqual(
    (await load(path, { name: 'large', slice: '-1' })).data,
    LARGE.data.slice(-1000),
  );
  assert.equal((await verify(path)).ok, true);
});

test('shards, by their index and by their directory', async () => {
  for (const path of ['shards/model.safetensors.index.json', 'shards'].map(getFixturePath)) {
    assert.deepEqual(await loadContents(path), TENSORS);
    await using file = await open(path);
    assert.partialDeepStrictEqual(file.metadata, METADATA);
  }
});

for (const [name, { table }] of Object.entries(TABLES)) {
  test(`the table ${name}`, async () => {
    // pandas writes these same bytes for a table with its default header, so they take an option.
    const header = ['counting-integers.csv', 'indices.csv'].includes(name) ? false : undefined;
    const { data, shape, columns } = await load(getFixturePath(name), { header });
    assert.deepEqual([shape, [...data], columns], [table.shape, [...table.data], table.columns]);
  });
}

for (const [name, { before, added, after }] of Object.entries(APPENDS)) {
  test(`${name}, after an append that was killed at any step`, async (t) => {
    const killed = fs.readdirSync(getFixturePath('killed')).filter((file) => file.endsWith(name));
    assert.ok(killed.length > 4);
    for (const file of killed) {
      const path = scratchFolder(t)(name);
      fs.copyFileSync(getFixturePath(`killed/${file}`), path);
      fs.mkdirSync(`${path}.npy-lock`);
      fs.writeFileSync(`${path}.npy-lock/0123456789,,-1,,host.claim`, '');
      assert.equal((await verify(path)).ok, true, file);
      if (isDeepStrictEqual(await loadContents(path), before)) await append(path, added);
      assert.deepEqual(await loadContents(path), after, file);
    }
  });
}
