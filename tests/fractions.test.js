// A writing call never drops a fraction unasked. Only astype and the reading calls truncate.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  append,
  astype,
  createWriter,
  encode,
  encodeText,
  fromColumns,
  load,
  parse,
  save,
  toList,
} from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';

const isRangeError = npyError('range', /0\.25/);
const INPUTS = [[1, 0.25], Float32Array.of(1, 0.25), [{ re: 0.25, im: 0 }]];

test('encode and encodeText reject a fraction as an integer', () => {
  for (const input of INPUTS)
    for (const dtype of ['int8', 'uint32', 'int64'])
      assert.throws(() => encode(input, { dtype }), isRangeError, dtype);
  assert.throws(() => encode({ data: [0.25], dtype: 'int32' }), isRangeError);
  assert.throws(() => encode({ data: [0.25], dtype: 'int32' }, { dtype: 'int8' }), isRangeError);
  assert.throws(() => encodeText([0.25], { dtype: 'int32' }), isRangeError);
  assert.throws(() => fromColumns({ id: { data: [0.25], dtype: 'int32' } }), isRangeError);
});

test('save, append and createWriter reject it, and leave the file as it was', async (t) => {
  const path = scratchFolder(t)('a.npy');
  const options = { dtype: 'int32' };
  await save(path, [1], options);
  await assert.rejects(save(path, [0.25], options), isRangeError);
  await assert.rejects(append(path, [0.25], options), isRangeError);
  await assert.rejects((await createWriter(path, options)).write([0.25]), isRangeError);
  await append(path, [2], options);
  assert.deepEqual(toList(await load(path)), [1, 2]);
});

test('append rejects it in an integer field of a record', async (t) => {
  const path = scratchFolder(t)('a.npy');
  await save(path, fromColumns({ id: Int32Array.of(1) }));
  await assert.rejects(append(path, [{ id: 0.25 }]), isRangeError);
});

test("astype, a read and overflow: 'saturate' truncate", () => {
  const values = [1.75, -0.25];
  const saturated = encode(values, { dtype: 'int32', overflow: 'saturate' });
  for (const array of [
    astype(values, 'int32'),
    parse(encode(values), { dtype: 'int32' }),
    parse(saturated),
  ])
    assert.deepEqual(array.data, Int32Array.of(1, 0));
});
