import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { inflateRawSync } from 'node:zlib';
import { encode, parse, parseAll, toList, toStrings } from 'npy-wasm';
import { counting, crc32 } from './support/build.js';
import { fixture, npyError } from './support/helpers.js';
import { seeded } from './support/random.js';

const summary = (input, options) => {
  const array = parse(encode(input, options));
  return [array.dtype, toList(array)];
};

describe('input', () => {
  test('a bare typed array has its own type', () => {
    assert.deepEqual(summary(Int16Array.of(9, 1, 2).subarray(1)), ['int16', [1, 2]]);
    assert.deepEqual(summary(Uint8ClampedArray.of(1)), ['uint8', [1]]);
    assert.deepEqual(summary(Buffer.from('a')), ['uint8', [97]]);
    assert.deepEqual(summary(BigUint64Array.of(1n)), ['uint64', [1n]]);
  });

  test('nested lists take the type of their values', () => {
    assert.deepEqual(summary([[1, 2], Float32Array.of(3, 4)]), [
      'float64',
      [
        [1, 2],
        [3, 4],
      ],
    ]);
    assert.deepEqual(summary([true, false]), ['bool', [true, false]]);
    assert.deepEqual(summary([1, -(2n ** 63n)]), ['int64', [1n, -(2n ** 63n)]]);
    assert.deepEqual(summary([2n ** 63n]), ['uint64', [2n ** 63n]]);
    assert.deepEqual(summary(['😀', 'ab']), ['U2', ['😀', 'ab']]);
    assert.deepEqual(summary(['']), ['U1', ['']]);
    assert.deepEqual(summary([new Date(5), null]), ['datetime64[ms]', [new Date(5), null]]);
    assert.deepEqual(summary([{ re: 1, im: 2 }, 3]), [
      'complex128',
      [
        { re: 1, im: 2 },
        { re: 3, im: 0 },
      ],
    ]);
    assert.deepEqual(summary([[], []]), ['float64', [[], []]]);
  });

  test('a list takes the dtype that it is given', () => {
    assert.deepEqual(
      encode({ data: [...Array(12).keys()], shape: [3, 4], dtype: 'float32' }),
      fixture('matrix.npy'),
    );
    assert.deepEqual(encode(['abc', '', 'a\0b', 'é'], { dtype: 'S' }), fixture('bytes.npy'));
    assert.deepEqual(
      encode({ data: toList(parse(fixture('void.npy'))), dtype: 'V2' }),
      fixture('void.npy'),
    );
    assert.deepEqual(
      encode(toList(parse(fixture('dates.npy'))), { dtype: 'M8[15m]' }),
      fixture('dates.npy'),
    );
    assert.deepEqual(encode([90, -1], { dtype: 'm8[s]' }), fixture('durations.npy'));
    assert.deepEqual(toStrings(parse(encode([new Date(-1)], { dtype: 'datetime64[ns]' }))), [
      '1969-12-31T23:59:59.999000000',
    ]);
  });

  test('an object with other keys beside `data` is several arrays', () => {
    assert.deepEqual([...parseAll(encode({ data: [1], labels: [2] })).keys()], ['data', 'labels']);
    assert.deepEqual([...parseAll(encode(new Map([['data', [1]]]))).keys()], ['data']);
  });

  test('nested lists keep their values in Fortran order', () => {
    const data = [
      [1, 2, 3],
      [4, 5, 6],
    ];
    assert.deepEqual(encode({ data, order: 'F' }), encode(data, { order: 'F' }));
  });

  test('a list is what it declares before it is cast', () => {
    assert.deepEqual(summary({ data: [0.1], dtype: 'float16' }, { dtype: 'float64' }), [
      'float64',
      [0.0999755859375],
    ]);
    const day = parse(encode({ data: [1], dtype: 'M8[D]' }, { dtype: 'M8[s]' }));
    assert.deepEqual([...day.data], [86_400n]);
    assert.deepEqual(summary([1n, 0.5]), ['float64', [1, 0.5]]);
  });

  test('data that was transferred away is not an empty array', () => {
    const gone = Float32Array.of(1);
    structuredClone(gone, { transfer: [gone.buffer] });
    assert.throws(() => encode(gone), npyError('argument', /transferred/));
  });

  test('Fortran strides are believed', () => {
    assert.deepEqual(summary({ data: [1, 2, 3, 4], shape: [2, 2], strides: [1, 2] }), [
      'float64',
      [
        [1, 3],
        [2, 4],
      ],
    ]);
  });

  const data = new Float32Array(6);
  for (const [input, code, message] of [
    [{ data, shape: [2, 2] }, 'argument', /shape \[2, 2\] has 4 elements, and the data has 6/],
    [{ data, shape: [-2, -3] }, 'argument', /whole numbers/],
    [{ data, shape: [2, 3], strides: [6, 2] }, 'argument', /strides/],
    [{ data, dtype: 'int32' }, 'argument', /Int32Array, not a Float32Array/],
    [
      { data, dtype: 'float32', fortranOrder: true },
      'argument',
      /unknown array property "fortranOrder"/,
    ],
    [{ data: new Float32Array(3), dtype: 'complex64' }, 'argument', /whole|elements/],
    [{ data: new Uint16Array(1), dtype: 'float16' }, 'argument', /bits: true/],
    [{ data: [1], shape: Array(65).fill(1) }, 'limit', /65 dimensions/],
    [[[1, 2], [3]], 'argument', /ragged: item \[1\] should be a list of 2/],
    [[1, [2]], 'argument', /ragged: item \[1\] should be a single value/],
    [[1, 'a'], 'argument', /number and string/],
    [[1, undefined], 'argument', /undefined/],
    [[1.5, 2n ** 60n], 'argument', /1.5/],
    [[-1n, 2n ** 63n], 'range', /64-bit/],
    [{ data: ['abc'], dtype: 'U2' }, 'range', /length 3, which does not fit U2/],
    [{ data: [300], dtype: 'uint8' }, 'range', /300/],
    [{ data: [new Date(1e15)], dtype: 'M8[ns]' }, 'range', /does not fit/],
    [new DataView(data.buffer), 'argument', /DataView/],
    [{ a: 1 }, 'argument', /array "a".*not 1/],
    [undefined, 'argument', /not undefined/],
    [parse(fixture('ragged.npy')), 'unsupported', /\.npz/],
    [{ a: data, 'a.npy': data }, 'argument', /another array's file/],
    [{ data, shape: [6], order: 'F', strides: [1, 2] }, 'argument', /reshape/],
    [{ '../a': data }, 'argument', /not safe/],
    [{ 'a\0b': data }, 'argument', /NUL/],
    [new Map([[1, data]]), 'argument', /name must be a string/],
  ]) {
    test(`refuses ${message}`, () => assert.throws(() => encode(input), npyError(code, message)));
  }

  test('an option that the format cannot honour is an error', () => {
    assert.throws(
      () => encode(data, { compress: true }),
      npyError('argument', /`compress` is for npz/),
    );
    assert.throws(
      () => encode({ data, b: data }, { metadata: { a: 'b' } }),
      npyError('argument', /`metadata` is for safetensors/),
    );
    assert.throws(
      () => encode({ a: data, b: data }, { format: 'npy' }),
      npyError('argument', /holds one array/),
    );
    assert.throws(
      () => encode(data, { format: 'raw', order: 'F' }),
      npyError('argument', /row-major/),
    );
    assert.throws(() => encode({ a: data }, { compress: 13 }), npyError('argument', /0 to 12/));
  });
});

describe('npz', () => {
  /** Reads an archive through its directory with node:zlib, and checks every CRC. */
  function members(archive) {
    const bytes = Buffer.from(archive);
    const found = [];
    for (
      let at = bytes.readUInt32LE(bytes.length - 6);
      bytes.readUInt32LE(at) === 0x02014b50;
      at += 46 + bytes.readUInt16LE(at + 28)
    ) {
      const local = bytes.readUInt32LE(at + 42);
      const start = local + 30 + bytes.readUInt16LE(local + 26) + bytes.readUInt16LE(local + 28);
      const stored = bytes.subarray(start, start + bytes.readUInt32LE(at + 20));
      const data = bytes.readUInt16LE(at + 10) ? inflateRawSync(stored) : stored;
      assert.equal(bytes.readUInt32LE(at + 16), crc32(data));
      assert.ok(bytes.readUInt16LE(at + 8) & 2048);
      found.push({
        name: bytes.toString('utf8', at + 46, at + 46 + bytes.readUInt16LE(at + 28)),
        start,
        data,
      });
    }
    return found;
  }

  const random = seeded(2);
  const skewed = (length) => new Uint8Array(length).map(() => 256 * random() ** 3);
  const arrays = {
    é: [1],
    noise: random.bytes(700_001),
    skewed: skewed(200_000),
    onePart: skewed((512 << 10) - 128),
    justOver: skewed((512 << 10) - 127),
    mixed: Buffer.concat([
      skewed(150_000),
      new Uint8Array(200_000),
      skewed(400_000),
      new Uint8Array(70_000),
    ]),
    counts: counting(500, 500),
  };

  for (const compress of [false, true, 1, 12]) {
    test(`compress: ${compress} gives a zip of .npy files, the same each time`, () => {
      const archive = encode(arrays, { compress });
      assert.equal(archive.buffer.byteLength, archive.length);
      assert.ok(Buffer.from(archive).equals(encode(arrays, { compress })));
      const found = members(archive);
      assert.deepEqual(
        found.map(({ name }) => name),
        Object.keys(arrays).map((name) => `${name}.npy`),
      );
      Object.values(arrays).forEach((array, i) => assert.ok(found[i].data.equals(encode(array))));
    });
  }

  test('stored data is aligned to 64 bytes, whatever the names', () => {
    const named = Array.from({ length: 70 }, (_, i) => ['n'.repeat(i), new Uint8Array(i)]);
    assert.deepEqual(
      members(encode(new Map(named))).filter(({ start }) => start % 64),
      [],
    );
  });
});
