import assert from 'node:assert/strict';
import { test } from 'node:test';
import { encode, loadAll, loadDiff, parseAll, toList } from 'npy-wasm';
import { chunked, pack } from './support/build.js';
import { npyError } from './support/helpers.js';

const w = Float32Array.of(0.1, -0.4);
const ids = BigInt64Array.of(2049n, 50257n);
const dtypesOf = (arrays) => [...arrays.values()].map(({ dtype }) => dtype).join(' ');

const CALLS = {
  encode: async (arrays, options) => parseAll(encode(arrays, options)),
  parseAll: async (arrays, options) => parseAll(encode(arrays), options),
  loadAll: (arrays, options) => loadAll(new Blob([encode(arrays)]), options),
  'loadAll of arrays in a row': (arrays, options) =>
    loadAll(pack(...Object.values(arrays).map((array) => encode(array))), options),
};

for (const [name, call] of Object.entries(CALLS)) {
  test(`${name} gives dtype to the arrays of its kind, or else exactly to all`, async () => {
    const cast = async (arrays, dtype, overflow) =>
      dtypesOf(await call(arrays, { dtype, overflow }));
    assert.equal(await cast({ ids, w, words: ['a'] }, 'float16'), 'int64 float16 U1');
    assert.equal(await cast({ w, ids }, 'int32'), 'float32 int32');
    assert.equal(await cast({ ids }, 'float16'), 'float16');
    assert.equal(await cast({ ids, mask: [true] }, 'float32'), 'float32 float32');
    assert.equal(await cast({ a: [1, -0], b: [3] }, 'int8'), 'int8 int8');
    await assert.rejects(cast({ ids, more: ids }, 'float16'), npyError('range', /2049/));
    await assert.rejects(cast({ a: [2n ** 53n + 1n], ids }, 'float64'), npyError('range'));
    await assert.rejects(cast({ a: [1, 2], b: [0] }, 'bool'), npyError('range'));
    await assert.rejects(cast({ w, v: w }, 'int8', 'saturate'), npyError('range', /quantise/));
  });
}

test('a stream of arrays in a row is cast if its first array settles the rule', async () => {
  const stream = (...arrays) => chunked(pack(...arrays.map((array) => encode(array))), 50);
  const arrays = await loadAll(stream(w, ids), { dtype: 'float16' });
  assert.deepEqual(toList(arrays.get('arr_1')), [...ids]);
  await assert.rejects(loadAll(stream(ids, w), { dtype: 'float16' }), npyError('unsupported'));
});

test('loadDiff does not round ids into agreement', async () => {
  const other = encode({ w: Float64Array.of(0.1, -0.4), ids: BigInt64Array.of(2048n, 50257n) });
  const { arrays } = await loadDiff(encode({ w, ids }), other, { dtype: 'float16' });
  assert.deepEqual([arrays.get('w').equal, arrays.get('ids').equal], [true, false]);
});
