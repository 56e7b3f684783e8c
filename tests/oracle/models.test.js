import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratchFolder } from '../support/helpers.js';
import { compareFiles } from './compare-files.js';
import { callPython } from './python.js';

const SEEDS = 3;
/** A split GGUF is three of them. */
const FILES_A_SEED = 8;

test('seeded files from gguf and onnx read as they do there', async (t) => {
  const folder = scratchFolder(t)();
  callPython('write_seeded', [folder, SEEDS], 'models');
  let count = 0;
  for await (const { name, outcome, note } of compareFiles(folder)) {
    assert.equal(outcome, 'passed', `${name}: ${note}`);
    count++;
  }
  assert.equal(count, SEEDS * FILES_A_SEED);
});
