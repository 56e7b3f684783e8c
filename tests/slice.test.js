import assert from 'node:assert/strict';
import { test } from 'node:test';
import { encode, load, parse, toList } from 'npy-wasm';
import { counting, recording, zip } from './support/build.js';
import { npyError } from './support/helpers.js';
import { seeded } from './support/random.js';
import './support/still-clock.js';

const small = counting(3, 4);

test("slices follow NumPy's basic indexing, in every layout", () => {
  const cases = {
    1: [4, 5, 6, 7],
    '-1, -2': 10,
    '[..., 0]': [0, 4, 8],
    ' ::-2 , 1:3 ,': [
      [9, 10],
      [1, 2],
    ],
    '-9:1, 9:1:-1': [[3, 2]],
    'None, 0, None:2': [[0, 1]],
    '2:1': [],
    '99999999999999999999999::-99999999999999999999999, 0': [8],
  };
  for (const order of ['C', 'F']) {
    for (const compress of [false, true]) {
      const bytes = encode({ small }, { order, compress });
      for (const [slice, expected] of Object.entries(cases))
        assert.deepEqual(toList(parse(bytes, { slice })), expected, slice);
    }
  }
});

test('a tall Fortran file is read in slabs of rows', async () => {
  const tall = counting(3_000_000, 2);
  const { data } = await load(new Blob([encode(tall, { order: 'F' })]));
  assert.ok(Buffer.from(data.buffer).equals(Buffer.from(tall.data.buffer)));
});

test('a bad slice says what is wrong', () => {
  const bytes = encode(small);
  for (const slice of ['a', '1:2:3:4', '1,,2', '-', '[1', '1.5', '1 2'])
    assert.throws(() => parse(bytes, { slice }), npyError('argument', /malformed/), slice);
  assert.throws(() => parse(bytes, { slice: '::0' }), npyError('argument', /zero/));
  assert.throws(() => parse(bytes, { slice: '..., ...' }), npyError('argument', /only one/));
  assert.throws(
    () => parse(bytes, { slice: ':, -5' }),
    npyError('range', /index -5 is out of bounds for axis 1, of length 4/),
  );
  assert.throws(() => parse(bytes, { slice: '0, 0, 0' }), npyError('range', /3 indices/));
});

test('a slice costs about what it reads', async () => {
  const bytes = encode(counting(100, 40_000));
  const cost = async (slice) => {
    const source = recording(bytes);
    await load(source, { slice });
    return source;
  };
  assert.ok((await cost('50:52')).bytesRead < 2 * 160_000 + 1000);
  assert.ok((await cost(':40, 7')).bytesRead < 2000);
  assert.ok((await cost(':, 7')).bytesRead < 2000 + 2 ** 19, 'one longer read measures the source');
  assert.equal((await cost('3, ::2')).reads.length, 2, 'nearby items share a read');
});

test('with verify: false, a deflated member stops inflating at the end of the slice', async () => {
  const data = seeded(1).bytes(8e6);
  const source = recording(
    zip([{ name: 'a.npy', data: encode({ data, shape: [8000, 1000] }), deflate: { level: 1 } }]),
  );
  assert.deepEqual(
    (await load(source, { slice: '10', verify: false })).data,
    data.slice(10_000, 11_000),
  );
  assert.ok(source.bytesRead < 400_000, `${source.bytesRead}`);
});
