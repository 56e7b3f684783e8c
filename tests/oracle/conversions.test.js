// What convert and concat write, opened by the tools that it is meant for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { concat, convert, encode } from 'npy-wasm';
import { scratchFolder } from '../support/helpers.js';
import { callPython } from './python.js';

const python = (name, ...args) => callPython(name, args, 'conversions');

test('a checkpoint with tied and strided weights loads strictly, whole or in shards', async (t) => {
  const inFolder = scratchFolder(t);
  const checkpoint = inFolder('model.ckpt');
  python('make_checkpoint', checkpoint);
  const rules = { include: 'state_dict.*', rename: { 'state_dict.*': '*' }, dtype: 'float16' };
  for (const shardBytes of [undefined, 900]) {
    const { files } = await convert(checkpoint, inFolder('model.safetensors'), {
      ...rules,
      includeValues: true,
      shardBytes,
    });
    assert.equal(files.length > 1, !!shardBytes);
    assert.deepEqual(python('check_model', checkpoint, inFolder(files.at(-1))), {
      format: 'pt',
      epoch: '3',
      best: 'null',
      tags: '["a","b"]',
    });
  }
});

test('plain NumPy reads every value of a float that was widened', async (t) => {
  const inFolder = scratchFolder(t);
  python('make_small_floats', inFolder('a.pt'));
  await convert(inFolder('a.pt'), inFolder('a.npz'));
  assert.deepEqual(python('check_widened', inFolder('a.npz')), [
    'float32',
    ...Array(4).fill('float16'),
    'float32',
  ]);
});

test('pickled NumPy scalars keep their types', async (t) => {
  const inFolder = scratchFolder(t);
  python('make_scalars', inFolder('a.npy'));
  const { droppedMetadata } = await convert(inFolder('a.npy'), inFolder('a.npz'));
  assert.deepEqual(droppedMetadata, { seed: null });
  assert.deepEqual(python('describe', inFolder('a.npz')), {
    lr: 'np.float32(0.1)',
    n: 'np.uint8(3)',
    z: 'np.complex64(1j)',
  });
});

test('concat promotes types as NumPy does', async () => {
  for (const types of python('promotions')) {
    const expected = types.pop();
    const sources = types.map((dtype) => encode([1], { dtype }));
    const { arrays } = await concat(sources, 'a.npy', { dryRun: true });
    assert.equal(arrays[0].dtype, expected, `${types}`);
  }
});
