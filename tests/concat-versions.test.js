import assert from 'node:assert/strict';
import { renameSync, writeFileSync } from 'node:fs';
import test from 'node:test';
import { concat, encode, loadAll } from 'npy-wasm';
import { scratchFolder } from './support/helpers.js';

test('concat takes all arrays from one version of a source that it reopens', async (t) => {
  const path = scratchFolder(t);
  // concat keeps 16 sources open, and reopens the others for each array.
  const sources = Array.from({ length: 17 }, (_, index) => path(`${index}.npz`));
  for (const source of sources) writeFileSync(source, encode({ x: [1], y: [1] }));
  let isReplaced = false;
  function onProgress({ name }) {
    if (name !== 'y' || isReplaced) return;
    isReplaced = true;
    writeFileSync(path('new.npz'), encode({ x: [2], y: [2] }));
    renameSync(path('new.npz'), sources.at(-1));
  }
  // The conversion starts again when it finds the change.
  await concat(sources, path('out.npz'), { onProgress });
  const arrays = await loadAll(path('out.npz'));
  assert.deepEqual([arrays.get('x').data.at(-1), arrays.get('y').data.at(-1)], [2, 2]);
});
