// take, shuffled and paired batches, and views with unusual strides.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { encode, load, loadStats, open, parse, parseAll, toList } from 'npy-wasm';
import { storedForm } from '../js/arrays/item-form.js';
import { Job } from '../js/base/job.js';
import { runSync } from '../js/base/run-sync.js';
import { pickItems } from '../js/base/shape.js';
import { decodeView } from '../js/engine/decode.js';
import { MemoryCursor } from '../js/io/cursor.js';
import { dtypeNamed } from '../js/wasm/dtype.js';
import { fixture, npyError } from './support/helpers.js';
import { seeded } from './support/random.js';

const counting = (...shape) => ({
  data: new Int32Array(shape.reduce((a, b) => a * b, 1)).map((_, i) => i),
  shape,
});
const blob = (bytes) => new Blob([bytes]);
const collect = async (iterator) => {
  const items = [];
  for await (const item of iterator) items.push(item);
  return items;
};
const batchesOf = async (source, options, opening) =>
  collect((await open(source, opening)).batches(options));

const cube = counting(40, 5, 3);
const FILES = {
  'a .npy': encode(cube),
  'Fortran order': encode(cube, { order: 'F' }),
  'big-endian data': encode(cube, { dtype: '>i4' }),
  'a stored member': encode({ cube }),
  'a deflated member': encode({ cube }, { compress: true }),
  'a deflated Fortran member': encode({ cube }, { compress: true, order: 'F' }),
  'a gzipped .npy': gzipSync(encode(cube)),
};

describe('take', () => {
  const take = [7, 0, -1, 7, 3, 4, -8];
  for (const [kind, bytes] of Object.entries(FILES)) {
    test(`picks rows of ${kind}, after any slice`, async () => {
      for (const slice of [undefined, '::-3', '2:, ::-2, 1', ':, None, 1:4']) {
        const rows = toList(parse(encode(cube), { slice }));
        const expected = take.map((row) => rows.at(row));
        assert.deepEqual(toList(parse(bytes, { slice, take })), expected);
        const cast = await load(blob(bytes), { slice, take, dtype: 'float64' });
        assert.deepEqual([cast.dtype, toList(cast)], ['float64', expected]);
      }
    });
  }

  test('takes typed arrays, no rows, strings, objects and text', async () => {
    const bytes = encode(counting(4, 2));
    assert.deepEqual([...parse(bytes, { take: BigInt64Array.of(3n, 0n) }).data], [6, 7, 0, 1]);
    assert.deepEqual(parse(bytes, { take: [] }).shape, [0, 2]);
    assert.deepEqual(parse(encode(['a', 'bc']), { take: [1, 1, 0] }).data, ['bc', 'bc', 'a']);
    const { data } = parse(fixture('ragged.npy'));
    assert.deepEqual(parse(fixture('ragged.npy'), { take: [-1, 0] }).data, [data.at(-1), data[0]]);
    const table = await load(blob('x,y\n1,2\n3,4\n5,6\n'), { format: 'text', take: [2, 0] });
    assert.deepEqual(
      [[...table.data], table.columns],
      [
        [5, 6, 1, 2],
        ['x', 'y'],
      ],
    );
    assert.equal((await loadStats(bytes, { take: [3, 3] })).mean, 6.5);
    const both = parseAll(encode({ a: [1, 2], b: [3, 4] }), { take: [1] });
    assert.deepEqual([...both.values()].map(toList), [[2], [4]]);
  });

  test('casts only the rows that it picks, and never returns a view of the input', () => {
    const bytes = encode({ data: [1, 300, 2, 3, 400, 4], shape: [3, 2] }, { order: 'F' });
    assert.deepEqual([...parse(bytes, { take: [1], dtype: 'uint8' }).data], [2, 3]);
    const plain = encode([1, 2]);
    assert.notEqual(parse(plain, { take: [0, 1] }).data.buffer, plain.buffer);
  });

  test('refuses what is not an index', () => {
    const bytes = encode([1, 2]);
    assert.throws(() => parse(bytes, { take: [2] }), npyError('range', /index 2 .* length 2/));
    assert.throws(() => parse(bytes, { take: [-3] }), npyError('range'));
    for (const take of [[0.5], [true], ['1'], [[0]], 1, '0'])
      assert.throws(() => parse(bytes, { take }), npyError('argument'));
    assert.throws(() => parse(bytes, { slice: '0', take: [0] }), npyError('argument', /0-d/));
  });

  test('a list in a slice is not read as an index on each axis', () => {
    for (const slice of ['[5,9]', ' [5]', '[]'])
      assert.throws(
        () => parse(FILES['a .npy'], { slice }),
        npyError('argument', /ambiguous.*`take`/),
      );
    assert.deepEqual(parse(FILES['a .npy'], { slice: '[5:9, 1]' }).shape, [4, 3]);
  });
});

describe('shuffled batches', () => {
  const rowsOf = (batches) => batches.flatMap(toList);
  const ids = async (length, shuffle) =>
    rowsOf(await batchesOf(encode(counting(length)), { rows: 64, shuffle }));

  test('are a permutation, which repeats for its seed', async () => {
    for (const length of [0, 1, 2, 255, 256, 257, 5000]) {
      const order = await ids(length, 3);
      assert.deepEqual(
        order.toSorted((a, b) => a - b),
        [...counting(length).data],
      );
      assert.deepEqual(await ids(length, 3), order);
    }
    assert.notDeepEqual(await ids(100, 0), await ids(100, 1));
  });

  test('give each order about as often', async () => {
    const file = await open(encode(counting(4)));
    const counts = {};
    for (let shuffle = 0; shuffle < 2400; shuffle++)
      for await (const { data } of file.batches({ rows: 4, shuffle }))
        counts[data] = (counts[data] ?? 0) + 1;
    const chiSquared = Object.values(counts).reduce((sum, n) => sum + (n - 100) ** 2 / 100, 0);
    assert.equal(Object.keys(counts).length, 24);
    assert.ok(chiSquared < 50, `${chiSquared}`);
  });

  for (const [kind, bytes] of Object.entries(FILES)) {
    test(`of ${kind} have the same order, however much is read ahead`, async () => {
      const rows = toList(parse(encode(cube)));
      const expected = (await ids(40, 9)).map((row) => rows[row]);
      for (const [source, decodedBytes] of [[bytes], [blob(bytes)], [blob(bytes), 4000]]) {
        const batches = await batchesOf(source, { rows: 3, shuffle: 9, limits: { decodedBytes } });
        assert.deepEqual(rowsOf(batches), expected);
      }
    });
  }

  test('shuffle the rows of take', async () => {
    const take = [5, 5, 30, 1];
    const batches = await batchesOf(blob(encode(counting(40))), { count: 2, take, shuffle: 1 });
    assert.deepEqual(
      rowsOf(batches),
      (await ids(4, 1)).map((place) => take[place]),
    );
  });

  test('check the checksum before the last one', async () => {
    const bytes = encode({ a: counting(2000) });
    bytes[5000] ^= 1;
    await assert.rejects(batchesOf(bytes, { rows: 500, shuffle: 1 }), npyError('checksum'));
  });
});

describe('paired batches', () => {
  const arrays = { x: counting(300, 400), y: counting(300), short: counting(2) };
  for (const compress of [false, true]) {
    test(`hold the same rows of each ${compress ? 'deflated' : 'stored'} array`, async () => {
      const source = blob(encode(arrays, { compress }));
      for (const options of [
        {},
        { shuffle: 2 },
        { slice: '::-1' },
        { shuffle: 2, limits: { decodedBytes: 6e5 } },
      ]) {
        const batches = await batchesOf(source, { rows: 64, names: ['y', 'x'], ...options });
        assert.deepEqual([...batches[0].keys()], ['y', 'x']);
        const y = batches.flatMap((batch) => toList(batch.get('y')));
        const x = batches.flatMap((batch) => toList(batch.get('x')).map((row) => row[0] / 400));
        assert.equal(new Set(y).size, 300);
        assert.deepEqual(x, y);
      }
    });
  }

  test('need arrays of one length', async () => {
    const bytes = encode(arrays);
    await assert.rejects(
      batchesOf(bytes, { rows: 1, names: ['x', 'short'] }),
      npyError('argument', /"short": it has 2 rows, and "x" has 300/),
    );
    for (const options of [
      { names: [] },
      { names: ['x', 'x'] },
      { names: ['x'], name: 'y' },
      { name: 'x', shuffle: true },
    ])
      await assert.rejects(batchesOf(bytes, { rows: 1, ...options }), npyError('argument'));
  });
});

test('a view may repeat and overlap its items', () => {
  const random = seeded(5);
  const below = (limit) => Math.floor(random() * limit);
  const { data } = counting(400_000);
  const views = [
    { shape: [2, 2], strides: [3, 0] },
    { shape: [700, 600], strides: [0, 1] },
    { shape: [700, 600], strides: [1, 0] },
    { shape: [100_000, 3], strides: [1, 1] },
    { shape: [3, 50_000], strides: [7, 2] },
    ...Array.from({ length: 300 }, () => {
      const shape = Array.from({ length: 1 + below(4) }, () => 1 + below(6));
      return { shape, strides: shape.map(() => [0, 1, 2, 3, 7, 500, 40_000 / 4][below(7)]) };
    }),
  ];
  for (const { shape, strides } of views) {
    const job = new Job('read');
    const view = { offset: 4, shape, strides: strides.map((stride) => 4 * stride) };
    const task = decodeView(
      new MemoryCursor(new Uint8Array(data.buffer)),
      view,
      storedForm(dtypeNamed('int32')),
      job,
      {},
    );
    const expected = Int32Array.from(pickItems(data, { offset: 1, shape, strides }));
    assert.deepEqual(runSync(task, job).data, expected, `${shape} by ${strides}`);
  }
});
