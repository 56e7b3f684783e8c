// Files that NumPy wrote, against what NumPy read back. See fixtures/make.py.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { encode, loadAll, parse, parseAll, toList } from 'npy-wasm';
import { chunked } from './support/build.js';
import { assertAgrees, describeAll, describeFile } from './support/canonical.js';
import { fixture, fixturePath } from './support/helpers.js';

const expected = JSON.parse(readFileSync(new URL('fixtures/expected.json', import.meta.url)));

for (const [name, arrays] of Object.entries(expected)) {
  test(`${name} reads as it does in NumPy`, async () => {
    const bytes = fixture(name);
    const options = { bits: true, dtype: name === 'long-double.npy' ? 'float64' : undefined };
    const check = (described) =>
      assertAgrees(Object.fromEntries(described), Object.fromEntries(arrays));
    check(await describeFile(fixturePath(name)));
    check(describeAll(await loadAll(chunked(bytes, 7), options)));
    for (let offset = 0; offset < 9; offset++) {
      const padded = new Uint8Array(offset + bytes.length + 3).fill(0xee);
      padded.set(bytes, offset);
      check(describeAll(parseAll(new DataView(padded.buffer, offset, bytes.length), options)));
      assert.deepEqual(padded.subarray(offset, -3), bytes);
    }
  });
}

test('what is read writes back as the bytes that np.save wrote', () => {
  const names = [
    'matrix',
    'fortran',
    'scalar',
    'empty',
    'rank-64',
    'float16',
    'bfloat16',
    'float8-e5m2',
    'unicode',
    'bytes',
    'void',
    'dates',
    'durations',
    'records',
    'records-packed',
    'records-latin1',
    'records-utf8',
  ];
  for (const name of names) {
    const bytes = fixture(`${name}.npy`);
    for (const bits of [false, true])
      assert.deepEqual(encode(structuredClone(parse(bytes, { order: 'keep', bits }))), bytes, name);
  }
  assert.deepEqual(encode(parse(fixture('fortran.npy')), { order: 'F' }), fixture('fortran.npy'));
  assert.deepEqual(encode([1.5, -2, 1e300], { dtype: '>f8' }), fixture('big-endian.npy'));
  assert.deepEqual(encode([1, -448], { dtype: 'float8_e4m3fn' }), fixture('float8-e4m3fn.npy'));
});

test('thousands of fields take a version 2 header', () => {
  const array = parse(fixture('records-wide.npz'));
  assert.equal(array.fields.length, 4000);
  assert.equal(toList(array)[0].column3999, 1);
  const bytes = encode(array);
  assert.equal(bytes[6], 2);
  assert.deepEqual(parse(bytes), array);
});
