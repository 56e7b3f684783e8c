import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  astype,
  diff,
  encode,
  fromColumns,
  loadDiff,
  loadStats,
  open,
  parse,
  stats,
  verify,
} from 'npy-wasm';
import { dict, npy, pack } from './support/build.js';
import { npyError } from './support/helpers.js';
import { objectNpy } from './support/object-npy.js';
import { seeded } from './support/random.js';

const ramp = (length) => new Float32Array(length).map((_, i) => i % 1000);
const objects = (...data) => ({ data, dtype: 'object', shape: [data.length], order: 'C' });
const streamOf = (...files) => Readable.from(files, { objectMode: false });

/** A file of `shape` zeros that takes no memory, and records how it is read. */
function virtualNpy(shape, fortran) {
  const text = `{'descr': '<f4', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': (${shape}), }`;
  const header = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${text.padEnd(117)}\n`, 'latin1');
  const source = {
    byteLength: 128 + 4 * shape.reduce((a, b) => a * b),
    total: 0,
    longest: 0,
    slice(start, end) {
      source.total += end - start;
      source.longest = Math.max(source.longest, end - start);
      const bytes = new Uint8Array(end - start);
      bytes.set(header.subarray(start, end));
      return bytes;
    },
  };
  return source;
}

test('stats counts special values, and leaves them out of the figures', () => {
  assert.deepEqual(stats([1, 2, 3, 4, -0, NaN, Infinity, -Infinity]), {
    count: 8,
    finite: 5,
    nan: 1,
    inf: 2,
    zeros: 1,
    min: -0,
    max: 4,
    mean: 2,
    std: Math.SQRT2,
  });
  const { finite, min, max, mean, std } = stats([NaN]);
  assert.deepEqual([finite, min, max, mean, std], [0, NaN, NaN, NaN, NaN]);
  assert.equal(stats([]).count, 0);
  assert.equal(stats({ data: new Float32Array([3e30, 4e30]), dtype: 'complex64' }).inf, 0);
  assert.equal(stats({ data: new Float64Array([3, 4]), dtype: 'complex128' }).max, 5);
  for (const scale of [2 ** 600, 2 ** -600])
    assert.equal(stats([{ re: 3 * scale, im: 4 * scale }]).max, 5 * scale);
  assert.equal(stats({ data: new Uint8Array([0, 7]), dtype: 'bool' }).mean, 0.5);
  assert.equal(stats({ data: new Uint16Array([0x3c00]), dtype: 'float16', bits: true }).max, 1);
  assert.throws(() => stats(['a']), npyError('unsupported', /need numbers, and this is U1/));
});

test('stats keeps its precision at any offset and magnitude', () => {
  const top = 2n ** 64n - 1n;
  const wide = stats(new BigUint64Array([top, top - 2n]));
  assert.deepEqual([wide.min, wide.max, wide.std], [top - 2n, top, 1]);
  const signed = stats(new BigInt64Array([-(2n ** 63n), 2n ** 63n - 1n]));
  assert.deepEqual([signed.min, signed.mean, signed.std], [-(2n ** 63n), -0.5, 2 ** 63]);
  assert.ok(Math.abs(stats(new Float64Array(1e5).map((_, i) => 1e15 + (i % 2))).std - 0.5) < 1e-15);
  for (const size of [2 ** 1023, 2 ** -1070]) {
    const { mean, std } = stats([size, size, -size, -size]);
    assert.deepEqual([mean, std], [0, size]);
  }
  const { mean, std } = stats(new Float64Array(1001).fill(0.1));
  assert.deepEqual([mean, std], [0.1, 0]);
});

test('loadStats reads any source, member and slice', async () => {
  const x = { data: ramp(600_000), shape: [600, 1000] };
  const npy = encode(x, { order: 'F', dtype: '>f4' });
  for (const source of [npy, streamOf(npy), gzipSync(npy), encode({ x }, { compress: true })]) {
    const { count, max, mean, zeros } = await loadStats(source);
    assert.deepEqual([count, max, mean, zeros], [600_000, 999, 499.5, 600]);
  }
  const reversed = await loadStats(streamOf(npy), {
    slice: '::-1, 20:9:-5',
    limits: { decodedBytes: 1 },
  });
  assert.deepEqual([reversed.count, reversed.min, reversed.max], [1800, 10, 20]);

  const file = await open(encode({ x, y: [5] }));
  assert.equal((await loadStats(file, { name: 'y' })).mean, 5);
  assert.equal((await loadStats(file, { name: 'x', slice: '0:0' })).count, 0);
  await assert.rejects(loadStats(file), npyError('argument', /choose an array/));
  await assert.rejects(loadStats(file, { bits: true }), npyError('argument', /unknown option/));
  await file.close();
  await assert.rejects(loadStats(file, { name: 'y' }), npyError('argument', /closed/));
});

test('streaming takes one pass in small reads, whatever the shape', async () => {
  const options = { limits: { decodedBytes: 1 } };
  for (const [shape, fortran] of [
    [[1, 6e6], false],
    [[3, 2e6], true],
  ]) {
    const sources = [0, 1, 2].map(() => virtualNpy(shape, fortran));
    assert.equal((await loadStats(sources[0], options)).zeros, 6e6);
    assert.ok((await loadDiff(sources[1], sources[2], options)).equal);
    for (const { total, longest, byteLength } of sources)
      assert.ok(total < 1.01 * byteLength && longest <= 2 ** 20);
  }
});

test('the streamed calls report progress, and stop at a signal', async () => {
  const bytes = encode({ x: ramp(2e6) });
  const calls = [
    (options) => loadStats(bytes, options),
    (options) => loadDiff(bytes, bytes, options),
    (options) => verify(bytes, options),
  ];
  for (const call of calls) {
    const reports = [];
    await call({ onProgress: (progress) => reports.push(progress) });
    assert.ok(
      reports.length > 4 && reports.every(({ done }, i) => !i || done >= reports[i - 1].done),
    );
    assert.equal(reports.at(-1).done, reports.at(-1).total);
    const stop = new AbortController();
    await assert.rejects(
      call({ signal: stop.signal, onProgress: () => stop.abort('enough') }),
      (reason) => reason === 'enough',
    );
  }
});

test('diff finds the first and the largest difference', () => {
  assert.deepEqual(
    diff(
      [
        [1, 2],
        [3, 10],
      ],
      [
        [1, 2.5],
        [3, 8],
      ],
    ),
    {
      equal: false,
      shapes: [
        [2, 2],
        [2, 2],
      ],
      dtypes: ['float64', 'float64'],
      count: 4,
      mismatches: 2,
      first: { index: [0, 1], a: 2, b: 2.5 },
      largest: { index: [1, 1], a: 10, b: 8 },
      maxAbsolute: 2,
      maxRelative: 0.25,
    },
  );
  assert.equal(diff([1, 2], [[1, 2]]).incomparable, 'shape');
  assert.equal(diff([1], ['1']).incomparable, 'dtype');
  assert.equal(diff([1], ['1']).equal, false);
  assert.throws(() => diff([1], [1], { rtol: -1 }), npyError('argument', /rtol/));
});

test('tolerances work as in np.isclose', () => {
  assert.ok(diff([1], [2], { rtol: 0.5 }).equal);
  assert.ok(!diff([2], [1], { rtol: 0.5 }).equal);
  assert.ok(diff([2], [1], { rtol: 0.5, atol: 0.5 }).equal);
  assert.ok(diff([NaN, Infinity, 0], [NaN, Infinity, -0]).equal);
  assert.equal(diff([NaN, Infinity], [NaN, Infinity], { equalNan: false }).mismatches, 1);
  assert.equal(diff([1, NaN, Infinity], [Infinity, 1, -Infinity], { rtol: 1e300 }).mismatches, 3);
});

test('64-bit integers are compared exactly, with any type', () => {
  const big = 2n ** 62n;
  const found = diff([big + 1n], [big]);
  assert.deepEqual([found.first, found.maxAbsolute], [{ index: [0], a: big + 1n, b: big }, 1]);
  assert.ok(diff([big + 1n], [big], { atol: 1 }).equal);
  assert.ok(diff([big], [2 ** 62]).equal);
  assert.ok(!diff([big + 1n], [2 ** 62]).equal);
  assert.equal(diff([-big - 1n], [{ re: -(2 ** 62), im: 0 }]).maxAbsolute, 1);
  assert.equal(
    diff(new BigInt64Array([-1n]), new BigUint64Array([2n ** 64n - 1n])).maxAbsolute,
    2 ** 64,
  );
});

/**
 * A .npy of x87 long doubles. Each is [mantissa, exponent], and a mantissa of 2^63 stands for 1.
 */
function x87Npy(items, descr = '<f16') {
  const bytes = items.map(([mantissa, exponent]) => {
    const sign = mantissa < 0n ? 0x8000 : 0;
    const item = pack([sign ? -mantissa : mantissa, 8], [sign + exponent + 16383, 8]);
    return descr[0] === '>' ? item.reverse() : item;
  });
  return npy(dict(descr, `(${items.length / (descr[1] === 'c' ? 2 : 1)},)`), Buffer.concat(bytes));
}

describe('long double', () => {
  const cast = (items, dtype, overflow) => [...parse(x87Npy(items), { dtype, overflow }).data];
  const [top, all] = [2n ** 63n, 2n ** 64n - 1n];

  test('rounds to even, down to the least subnormal', () => {
    const items = [
      [top + 0x400n, 0],
      [top + 0xc00n, 0],
      [top + 0x401n, 0],
      [-top, -1074],
      [top, -1075],
      [top + 1n, -1075],
      [all, -1076],
    ];
    assert.deepEqual(cast(items, 'float64'), [
      1,
      1 + 2 ** -51,
      1 + 2 ** -52,
      -5e-324,
      0,
      5e-324,
      0,
    ]);
    // Rounding to float64 first would make this a tie, and give 1.
    assert.deepEqual(cast([[top + 2n ** 39n + 1n, 0]], 'float32'), [1 + 2 ** -23]);
  });

  test('keeps NaN and infinity, and does not overflow silently', () => {
    assert.deepEqual(
      cast(
        [
          [top + 1n, 16384],
          [-top, 16384],
        ],
        'float64',
      ),
      [NaN, -Infinity],
    );
    for (const item of [
      [all, 1023],
      [top, 1024],
    ]) {
      assert.throws(() => cast([item], 'float64'), npyError('range'));
      assert.deepEqual(cast([item], 'float64', 'saturate'), [Number.MAX_VALUE]);
    }
  });

  test('truncates to 64-bit integers exactly', () => {
    assert.deepEqual(
      cast(
        [
          [-top, 63],
          [all, 62],
          [-all, -1],
        ],
        'int64',
      ),
      [-top, top - 1n, 0n],
    );
    assert.deepEqual(
      cast(
        [
          [all, 63],
          [-all, -1],
        ],
        'uint64',
      ),
      [all, 0n],
    );
    const misfits = [
      [top, 63],
      [-top - 1n, 63],
      [top, 64],
      [all, 16384],
    ];
    for (const item of misfits) assert.throws(() => cast([item], 'int64'), npyError('range'));
    assert.deepEqual(cast(misfits, 'int64', 'saturate'), [top - 1n, -top, top - 1n, 0n]);
  });

  test('is compared without rounding', async () => {
    const compared = async (items, descr, other) =>
      (await loadDiff(x87Npy(items, descr), encode(other))).arrays.get('arr_0');
    const items = [
      [-top - 1n, 0],
      [top, 16384],
      [0n, -16383],
    ];
    for (const descr of ['<f16', '>f16']) {
      const { mismatches, maxAbsolute } = await compared(items, descr, [-1, Infinity, 0]);
      assert.deepEqual([mismatches, maxAbsolute], [1, 2 ** -63]);
    }
    const complex = await compared(
      [
        [top, 0],
        [top + 1n, 1],
      ],
      '<c32',
      [{ re: 1, im: 2 }],
    );
    assert.equal(complex.maxAbsolute, 2 ** -62);
    assert.ok((await compared([[all, 63]], '<f16', [all])).equal);
    for (const exponent of [1024, -1075])
      await assert.rejects(compared([[top, exponent]], '<f16', [0]), npyError('range', /float128/));
  });
});

test('order and container do not change a comparison', async () => {
  const random = seeded(1);
  const a = { data: ramp(70 * 50 * 30), shape: [70, 50, 30] };
  const b = { ...a, data: a.data.map((value) => value + (random() < 0.001)) };
  const expected = diff(a, b);
  assert.equal(expected.mismatches, a.data.filter((value, i) => value !== b.data[i]).length);
  const forms = ['C', 'F'].flatMap((order) => [
    (x) => encode(x, { order }),
    (x) => streamOf(encode(x, { order })),
    (x) => encode(x, { order, format: 'npz', compress: 1 }),
  ]);
  for (const first of forms)
    for (const second of forms)
      assert.deepEqual((await loadDiff(first(a), second(b))).arrays.get('arr_0'), expected);
});

test('strings, times and records are compared by value', async () => {
  assert.ok(diff(['a', 'é'], { data: ['a', 'é'], dtype: '>U9' }).equal);
  assert.deepEqual(diff(['ab', 'c'], ['ab', 'cde']).first, { index: [1], a: 'c', b: 'cde' });
  assert.equal(diff({ data: ['', ''], dtype: 'U0' }, ['', 'x']).mismatches, 1);

  const times = (...data) => ({ data, dtype: 'datetime64[ns]' });
  assert.ok(diff(times(1n, null), times(1n, null)).equal);
  assert.ok(!diff(times(null), times(null), { equalNan: false }).equal);
  assert.equal(diff(times(1n), times(2n), { atol: 5 }).first.b, '1970-01-01T00:00:00.000000002');
  assert.equal(diff(times(1n), { data: [1n], dtype: 'datetime64[s]' }).incomparable, 'dtype');

  const point = [
    [1, 2, 3],
    [4, 5, 6],
  ];
  const a = fromColumns({ id: [1n, 2n], tag: ['x', 'y'], point });
  assert.ok(
    diff(a, fromColumns({ point: astype(point, 'int8'), tag: ['x', 'y'], id: [1, 2] })).equal,
  );
  const moved = fromColumns({
    id: [1n, 2n],
    tag: ['x', 'y'],
    point: [
      [1, 2, 3],
      [4, 5.5, 7],
    ],
  });
  const { mismatches, first, maxAbsolute } = diff(a, moved);
  assert.deepEqual([mismatches, first.index, maxAbsolute], [1, [1], 1]);
  assert.ok(diff(a, moved, { atol: 1 }).equal);
  assert.equal(diff(a, fromColumns({ id: [1n, 2n] })).incomparable, 'dtype');

  assert.equal(diff(fromColumns({ x: [1] }), fromColumns({ y: [1] })).incomparable, 'dtype');
  const nested = (inner) => fromColumns({ inner: fromColumns(inner) });
  assert.ok(diff(nested({ x: [1], y: [2] }), nested({ y: [2], x: [1] })).equal);

  const padded = (...data) => ({
    data: new Uint8Array(data),
    dtype: 'record',
    itemSize: 2,
    fields: [{ name: 'n', dtype: 'uint8', offset: 0 }],
  });
  assert.ok(diff(padded(1, 7), padded(1, 9)).equal);
});

test('types that cannot be decoded are compared by their bytes', async () => {
  const file = (...data) => {
    const header = Buffer.from('{"w":{"dtype":"F6_E2M3","shape":[2,2],"data_offsets":[0,3]}}');
    return Buffer.concat([
      Buffer.from([header.length, 0, 0, 0, 0, 0, 0, 0]),
      header,
      Buffer.from(data),
    ]);
  };
  assert.ok((await loadDiff(file(1, 2, 0), file(1, 2, 0))).equal);
  assert.deepEqual((await loadDiff(file(1, 2, 0), file(1, 3, 0))).arrays.get('w').first, {
    index: [1],
    a: 2,
    b: 3,
  });
});

test('pickled values are compared in depth', async () => {
  const w = new Float32Array([1, 2]);
  const a = objectNpy([{ w, n: 1 }, 'x', [null, 0.5]]);
  assert.ok((await loadDiff(a, objectNpy([{ n: 1, w }, 'x', [null, 0.5]]))).equal);
  const b = objectNpy([{ w: new Float32Array([1, 3]), n: 1 }, 'y', [null, 0.75]]);
  assert.equal(diff(parse(a), parse(b)).mismatches, 3);
  assert.deepEqual(diff(parse(a), parse(b), { atol: 1 }).first, { index: [1], a: 'x', b: 'y' });
  assert.equal(diff(parse(a), [1, 2, 3]).incomparable, 'dtype');

  const cyclic = (value) => {
    const list = [value];
    list.push(list);
    return objects(list);
  };
  assert.deepEqual(
    [diff(cyclic(1), cyclic(1)).equal, diff(cyclic(1), cyclic(2)).equal],
    [true, false],
  );
});

test('pickled numbers of every type are compared as np.isclose compares them', () => {
  const match = (a, b, options) => diff(objects(a), objects(b), options).equal;
  const big = 2n ** 80n;
  assert.ok(match(big, 2 ** 80) && !match(big + 1n, 2 ** 80));
  assert.ok(match(big + 1n, big, { atol: 1 }) && !match(big + 2n, big, { atol: 1 }));
  assert.ok(match({ re: 1, im: 0 }, 1));
  assert.ok(match({ re: 100, im: 0 }, { re: 100, im: 0.01 }, { rtol: 1e-3 }));
  assert.ok(match(NaN, { re: 0, im: NaN }) && !match(NaN, NaN, { equalNan: false }));
  assert.ok(match(Infinity, Infinity) && !match(1, Infinity, { rtol: 1 }) && !match(1, '1'));
});

test('dicts and sets match in any order, and keys match exactly', () => {
  const keys = [[1, '2'], ['1', 2], { re: 1, im: 0 }, { re: 2, im: 0 }, Uint8Array.of(1), 1, '1'];
  const dictOf = (list) => new Map(list.map((key) => [key, keys.indexOf(key)]));
  const both = (list) => objects(new Set(list), dictOf(list));
  assert.ok(diff(both(keys), both(keys.toReversed())).equal);
  assert.ok(!diff(objects(new Map([[1, 0]])), objects(new Map([[2, 0]])), { atol: 1 }).equal);

  const inner = (order, ...items) => objects({ ...objects(...items), shape: [2, 2], order });
  assert.ok(diff(inner('C', 1, 2, 3, 4), inner('F', 1, 3, 2, 4)).equal);
  assert.ok(!diff(inner('C', 1, 2, 3, 4), inner('F', 1, 2, 3, 4)).equal);
});

test('a shared value is compared once, and counts wherever it is held', () => {
  const doubled = (leaf) => Array.from({ length: 20000 }).reduce((tuple) => [tuple, tuple], leaf);
  const keyed = (leaf) => objects(new Set([doubled(leaf)]));
  assert.deepEqual([diff(keyed(1), keyed(1)).equal, diff(keyed(1), keyed(2)).equal], [true, false]);

  const rows = (last) => {
    const shared = [...Array(50000).keys(), last];
    return objects(...shared.map((i) => (i % 2 ? [shared] : [])).slice(0, -1));
  };
  assert.equal(diff(rows(1), rows(2)).mismatches, 25000);

  const ring = (value) => {
    const first = [[value]];
    first.push([first]);
    return objects(first, first[1], 0);
  };
  assert.equal(diff(ring(1), ring(2)).mismatches, 2);
});

test('loadDiff pairs arrays by name', async () => {
  const a = encode({ x: [1], y: [2], old: [3] });
  const b = encode({ y: [2], x: [1], fresh: [3] }, { format: 'safetensors' });
  const { equal, arrays, onlyInA, onlyInB } = await loadDiff(a, b);
  assert.deepEqual(
    [equal, [...arrays.keys()], onlyInA, onlyInB],
    [false, ['x', 'y'], ['old'], ['fresh']],
  );
  assert.ok((await loadDiff(a, b, { include: '?' })).equal);
  assert.ok((await loadDiff(a, encode([2]), { name: 'y' })).equal);
  assert.ok((await loadDiff(encode([2]), encode({ only: [2] }))).equal);
  assert.ok(!(await loadDiff(encode({ p: [2] }), encode({ q: [2] }))).equal);
  await assert.rejects(loadDiff(a, b, { include: 'z*' }), npyError('not-found'));
  await assert.rejects(loadDiff(a, b, { exclude: '*' }), npyError('not-found'));

  const [one, two] = [encode([1]), encode([2])];
  assert.ok((await loadDiff(streamOf(one, two), streamOf(one, two))).equal);
  assert.ok(!(await loadDiff(streamOf(one, two), streamOf(one, one))).equal);
  assert.deepEqual((await loadDiff(one, streamOf(one, two))).onlyInB, ['arr_1']);
  assert.deepEqual((await loadDiff(streamOf(one, two), encode({ x: [1] }))).onlyInA, ['arr_1']);
});

test('damage is found, and blamed on the right file', async () => {
  const good = encode({ x: ramp(1000), y: ramp(1000), z: [1] });
  const bad = good.slice();
  bad[6000] ^= 1;
  const named = (bytes, name) => Object.assign(new Blob([bytes]), { name });
  await assert.rejects(loadStats(bad, { name: 'y' }), npyError('checksum'));
  await assert.rejects(
    loadDiff(named(good, 'good'), named(bad, 'bad')),
    npyError('checksum', /^loadDiff "bad", array "y": [^"]*$/),
  );
  assert.equal((await loadDiff(good, bad, { verify: false })).arrays.get('y').mismatches, 1);

  assert.deepEqual(await verify(good), {
    ok: true,
    names: ['x', 'y', 'z'],
    errors: new Map(),
    checked: ['x', 'y', 'z'],
    unchecked: [],
  });
  const { ok, errors } = await verify(await open(bad, { verify: false, slice: ':1' }));
  assert.deepEqual([ok, [...errors.keys()], errors.get('y').code], [false, ['y'], 'checksum']);

  const npy = encode(ramp(1000));
  assert.equal(
    (await verify(streamOf(npy, npy.subarray(0, 500)))).errors.get('arr_1').code,
    'truncated',
  );
  const gzipped = gzipSync(npy);
  gzipped[gzipped.length - 6] ^= 1;
  assert.equal(
    await verify(gzipped).then(
      (report) => report.errors.get('arr_0').code,
      (error) => error.code,
    ),
    'checksum',
  );
  assert.ok((await verify(objectNpy(['x']))).ok);
  assert.ok(!(await verify(objectNpy(['x']).subarray(0, -1))).ok);
});
