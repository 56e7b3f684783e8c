// Statistics along axes and by column. tests/oracle/values.test.js checks the figures against NumPy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { encode, field, fromColumns, loadStats, parse, stats, verify } from 'npy-wasm';
import { dict, npy, pack } from './support/build.js';
import { fixture, npyError } from './support/helpers.js';

test('an axis gives each figure as an array', () => {
  assert.deepEqual(
    stats(
      [
        [1, NaN, 0],
        [3, Infinity, 0],
      ],
      { axis: 0 },
    ),
    {
      shape: [3],
      count: Float64Array.of(2, 2, 2),
      finite: Float64Array.of(2, 0, 2),
      nan: Float64Array.of(0, 1, 0),
      inf: Float64Array.of(0, 1, 0),
      zeros: Float64Array.of(0, 0, 2),
      min: Float64Array.of(1, NaN, 0),
      max: Float64Array.of(3, NaN, 0),
      mean: Float64Array.of(2, NaN, 0),
      std: Float64Array.of(1, NaN, 0),
    },
  );
  assert.deepEqual(
    stats([[2n ** 62n + 1n, -1n]], { axis: -1 }).max,
    BigInt64Array.of(2n ** 62n + 1n),
  );
  const empty = { data: [], shape: [0, 2] };
  assert.deepEqual(
    [[...stats(empty, { axis: 0 }).count], stats(empty, { axis: 1 }).shape],
    [[0, 0], [0]],
  );
});

test('any order, slice and source gives the figures of the array that it reads as', async () => {
  const array = { data: new Int16Array(210).map((_, i) => (i * i) % 97), shape: [5, 6, 7] };
  for (const order of ['C', 'F']) {
    const bytes = encode(array, { order, dtype: '>i2' });
    for (const slice of [undefined, '::-2, 1:, ::-1']) {
      for (const axis of [0, 1, 2, [0, 2], []]) {
        const stream = new Blob([gzipSync(bytes)]).stream();
        const { std, ...found } = await loadStats(stream, { axis, slice });
        const { std: expectedStd, ...expected } = stats(parse(bytes, { slice }), { axis });
        assert.deepEqual(found, expected, `${order} ${slice} ${axis}`);
        assert.ok(std.every((value, i) => Math.abs(value - expectedStd[i]) < 1e-12));
      }
    }
  }
});

test('perColumn gives each numeric field, at any depth', async () => {
  const records = parse(fixture('records.npy'));
  const found = await loadStats(fixture('records.npy'), { perColumn: true });
  assert.deepEqual([...found.keys()], ['id', 'at.x', 'at.y', 'grid']);
  assert.deepEqual(found.get('at.y'), stats(field(field(records, 'at'), 'y')));
  assert.deepEqual(found.get('grid'), stats(field(records, 'grid')));
  assert.deepEqual(stats(records, { perColumn: true }), found);
  assert.throws(() => stats(records), npyError('unsupported', /perColumn/));

  const long = fromColumns({ tag: new Uint8Array(1e5), n: new Float64Array(1e5).map((_, i) => i) });
  assert.equal(stats(long, { perColumn: true }).get('n').mean, 49_999.5);
});

test("perColumn names a table's columns by its header", async () => {
  const csv = new TextEncoder().encode('x,y\n1,10\n3,30\n');
  const means = async (slice) =>
    [...(await loadStats(csv, { format: 'text', perColumn: true, slice }))].map(
      ([name, { mean }]) => [name, mean],
    );
  assert.deepEqual(await means(), [
    ['x', 2],
    ['y', 20],
  ]);
  assert.deepEqual(await means('1:'), [
    ['x', 3],
    ['y', 30],
  ]);
  assert.deepEqual(await means(':, ::-1'), [
    ['0', 20],
    ['1', 2],
  ]);
  const repeated = { data: [[1, 2]], columns: ['a', 'a'] };
  assert.deepEqual([...stats(repeated, { perColumn: true }).keys()], ['a', 'a.1']);
  assert.throws(() => stats([1], { perColumn: true }), npyError('argument', /2-d/));
});

test('loadStats does not pass over storedAs', async () => {
  await assert.rejects(
    loadStats(encode([1]), { storedAs: 'int64' }),
    npyError('argument', /stored as float64/),
  );
});

test('verify says which members had a checksum, and fails on data past the header', async () => {
  const archive = Buffer.from(encode({ a: [1], b: [2] }));
  const crc = Buffer.from(archive.subarray(14, 18));
  for (let at; (at = archive.indexOf(crc)) >= 0;) archive.fill(0, at, at + 4);
  const { ok, checked, unchecked } = await verify(archive);
  assert.deepEqual([ok, checked, unchecked], [true, ['b'], ['a']]);
  assert.deepEqual((await verify(encode([1]))).checked, []);
  assert.deepEqual((await verify(gzipSync(encode([1])))).checked, ['arr_0']);

  const { errors } = await verify(npy(dict('<i8', '(1,)'), pack([1, 8], [2, 8], [3, 8])));
  assert.match(errors.get('arr_0').message, /more data than its header/);
});
