// What release 0.1.0 wrote must open, whole, in every later release.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { load, loadAll, open, verify } from 'npy-wasm';
import { ARRAYS, METADATA, PLAIN_FILES, TABLES, TENSORS } from './fixtures/format-1/contents.js';
import { workspace } from './support/cli.js';

const stored = (name) => fileURLToPath(new URL(`fixtures/format-1/files/${name}`, import.meta.url));
const essence = ({ dtype, shape, data }) => ({ dtype, shape, data: [...data] });
const essences = (pairs) => new Map([...pairs].map(([name, array]) => [name, essence(array)]));

async function assertHolds(fileName, arrays) {
  const found = await loadAll(stored(fileName), { order: 'keep' });
  assert.deepEqual(essences(found), essences(Object.entries(arrays)), fileName);
  await verify(stored(fileName));
}

test('.npy and .npz files', async () => {
  for (const [name, arr_0] of Object.entries(ARRAYS)) await assertHolds(`${name}.npy`, { arr_0 });
  await assertHolds('stored.npz', ARRAYS);
  await assertHolds('deflated.npz', ARRAYS);
});

test('files that were written in parts, streamed or appended to', async () => {
  const arr_0 = { dtype: 'int32', shape: [3, 2], data: [1, 2, 3, 4, 5, 6] };
  for (const fileName of ['in-parts.npy', 'in-parts.npz', 'streamed.npz', 'appended.npy'])
    await assertHolds(fileName, { arr_0 });
  await assertHolds('appended.npz', { matrix: ARRAYS.matrix, words: ARRAYS.words });
});

test('packed plain files, and raw bytes', async () => {
  const files = Object.fromEntries(
    Object.entries(PLAIN_FILES).map(([name, data]) => [
      name,
      { dtype: 'uint8', shape: [data.length], data },
    ]),
  );
  await assertHolds('packed-plain.npz', files);
  await assertHolds('packed-mixed.npz', { ...files, matrix: ARRAYS.matrix });
  const raw = await load(stored('matrix.raw'), { storedAs: 'float32', shape: [2, 3] });
  assert.deepEqual(essence(raw), essence(ARRAYS.matrix));
});

test('safetensors, and the folder that it was unpacked into', async (t) => {
  await assertHolds('model.safetensors', TENSORS);
  const { npy, path } = workspace(t);
  const { status, err } = await npy(['pack', 'model.safetensors', stored('unpacked')]);
  assert.equal(status, 0, err);
  const repacked = path('model.safetensors');
  assert.deepEqual(essences(await loadAll(repacked)), essences(Object.entries(TENSORS)));
  for (const model of [stored('model.safetensors'), repacked]) {
    const file = await open(model);
    assert.deepEqual({ ...file.metadata }, METADATA);
    await file.close();
  }
});

for (const [fileName, { table }] of Object.entries(TABLES)) {
  test(`the table ${fileName}`, async () => {
    // pandas writes these same bytes for a table with its default header, so they take an option.
    const header = fileName.startsWith('counting-') ? false : undefined;
    const { data, shape, columns } = await load(stored(fileName), { header });
    assert.deepEqual([shape, [...data], columns], [table.shape, [...table.data], table.columns]);
  });
}
