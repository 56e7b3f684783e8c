import assert from 'node:assert/strict';
import { test } from 'node:test';
import { encode, load, parse, toList } from 'npy-wasm';
import { chunked, pack } from './support/build.js';
import { fixture, npyError } from './support/helpers.js';

const bytes = pack('\0\x01\0\x02\0\x03\0\x04\0\x05\0\x06');

test('raw bytes read with a type, and a shape that may have a -1', async () => {
  assert.deepEqual(toList(parse(bytes, { storedAs: '>u2', shape: [-1, 3] })), [
    [1, 2, 3],
    [4, 5, 6],
  ]);
  assert.deepEqual(parse(bytes, { storedAs: 'uint8' }).shape, [12]);
  assert.deepEqual(
    toList(await load(chunked(bytes, 5), { storedAs: '>u2', shape: [2, 3], slice: ':, 1' })),
    [2, 5],
  );
});

test('raw bytes may look like anything', () => {
  assert.equal(parse(BigInt64Array.of(101n, 123n, 7n), { storedAs: 'int64' }).data[1], 123n);
  for (const text of ['<html>', 'PK\x03\x04', '\x1f\x8b\x08\x00', ''])
    assert.equal(parse(pack(text), { storedAs: 'uint8', shape: [-1] }).data.length, text.length);
  assert.equal(parse(fixture('scalar.npy'), { storedAs: 'uint8', format: 'raw' }).data.length, 136);
});

test('a length that does not match gives both numbers', () => {
  assert.throws(
    () => parse(bytes, { storedAs: 'int16', shape: [7] }),
    npyError('truncated', /needs 14 bytes, and there are 12/),
  );
  assert.throws(
    () => parse(bytes, { storedAs: 'int16', shape: [5] }),
    npyError('format', /needs 10 bytes, and there are 12/),
  );
  assert.throws(
    () => parse(bytes, { storedAs: 'int16', shape: [-1, 4] }),
    npyError('format', /a multiple of 8 bytes, and there are 12/),
  );
  assert.throws(() => parse(bytes, { format: 'raw' }), npyError('argument', /storedAs/));
});

test('raw bytes are written in row-major order, as a copy', () => {
  const data = Int16Array.of(1, 4, 2, 5, 3, 6);
  assert.deepEqual(
    Buffer.from(encode({ data, shape: [2, 3], order: 'F' }, { format: 'raw', dtype: '>i2' })),
    bytes,
  );
  const large = new Uint8Array(200_000);
  assert.notEqual(encode(large, { format: 'raw' }).buffer, large.buffer);
});
