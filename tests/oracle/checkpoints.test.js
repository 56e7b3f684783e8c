// Seeded files from PyTorch, pickle and joblib, against the values that were saved.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { convert, load, open } from 'npy-wasm';
import { assertAgrees, describeFile } from '../support/canonical.js';
import { callPython } from './python.js';

const folder = mkdtempSync(path.join(tmpdir(), 'npy-wasm-'));
after(() => rmSync(folder, { recursive: true }));
const at = (name) => path.join(folder, name);
const python = (name, ...args) => callPython(name, args, 'checkpoints');

test('every dtype, view, encoding, protocol and compressor', async (t) => {
  for (const [file, expected] of python('write_cases', folder, 1)) {
    await t.test(path.basename(file), async () => {
      const found = await describeFile(file);
      assert.deepEqual(
        found.map(([name]) => name),
        expected.map(([name]) => name),
      );
      found.forEach(([name, array], i) => assertAgrees(array, expected[i][1], name));
    });
  }
});

test("a scikit-learn model's arrays are found by attribute path", async () => {
  const expected = python('write_boosted_trees', at('trees.joblib'));
  const found = new Map(await describeFile(at('trees.joblib')));
  for (const [name, array] of expected) assertAgrees(found.get(name), array, name);
});

test('a converted checkpoint or module loads with strict=True', async () => {
  python('write_nets', folder);
  const options = { include: 'state_dict.*', rename: { 'state_dict.*': '*' } };
  await convert(at('last.ckpt'), at('last.safetensors'), options);
  await convert(at('module.pt'), at('module.safetensors'));
  for (const name of ['last.safetensors', 'module.safetensors']) {
    assert.equal(python('loads_strictly', at(name), at('last.ckpt')), true);
    const file = await open(at(name));
    assert.equal(file.metadata.format, 'pt');
    await file.close();
  }
});

test('times in zones are the instants that Python finds', async () => {
  const expected = python('write_times', at('times.npy'), 1);
  const { data } = await load(at('times.npy'));
  assert.deepEqual(
    data.map((time) => `${time.data?.[0]}`),
    expected,
  );
});
