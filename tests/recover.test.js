// A .npy whose header disagrees with its length, and checksums on slices.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { encode, load, parse, parseAll, toList } from 'npy-wasm';
import { counting, pack, zip } from './support/build.js';
import { npyError } from './support/helpers.js';

const rows = [
  [1, 2],
  [3, 4],
  [5, 6],
];
const whole = encode(rows);
const longer = pack(encode(rows.slice(0, 1)), whole.subarray(-32), 'cut');
const shorter = pack(encode([...rows, [7, 8]]).subarray(0, -3));

test('recover gives the whole rows of a file that is longer or shorter than its header', async () => {
  for (const data of [whole, longer, shorter]) {
    for (const source of [
      data,
      gzipSync(data),
      new Blob([data]).stream(),
      zip([{ name: 'a.npy', data, deflate: {} }]),
    ])
      assert.deepEqual(toList(await load(source, { recover: true })), rows);
  }
  assert.throws(() => parse(shorter), npyError('truncated', /recover: true/));
  assert.deepEqual(toList(parse(longer)), [[1, 2]]);
});

test('recover adds columns in Fortran order', () => {
  const bytes = pack(encode(rows, { order: 'F' }), new Uint8Array(Float64Array.of(7, 8, 9).buffer));
  assert.deepEqual(toList(parse(bytes, { recover: true })), [
    [1, 2, 7],
    [3, 4, 8],
    [5, 6, 9],
  ]);
});

test('recover does not take the next array for rows', () => {
  const arrays = parseAll(pack(whole, longer), { recover: true });
  assert.deepEqual([...arrays.values()].map(toList), [rows, rows]);
});

test('a slice that passes over all of a member checks its CRC', () => {
  const data = encode(counting(3000, 4));
  const stored = zip([{ name: 'a.npy', data, crc: 1 }]);
  const deflated = zip([{ name: 'a.npy', data, crc: 1, deflate: { level: 0 } }]);
  for (const slice of [':, 0', ':, -1', '::2', '1::7', '::-3, 1:3'])
    for (const bytes of [stored, deflated])
      assert.throws(() => parse(bytes, { slice }), npyError('checksum'), slice);
  assert.throws(() => parse(deflated, { slice: '-1' }), npyError('checksum'));
  for (const slice of ['-1', '1:', ':5']) assert.ok(parse(stored, { slice }).data.length);
});
