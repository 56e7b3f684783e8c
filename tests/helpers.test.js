import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  astype,
  encode,
  field,
  format,
  fromColumns,
  parse,
  parseAll,
  reshape,
  toDense,
  toList,
  toSparse,
  toStrings,
} from 'npy-wasm';
import { counting } from './support/build.js';
import { fixture, npyError } from './support/helpers.js';

const read = (name, options) => parse(fixture(`${name}.npy`), options);

describe('records', () => {
  test('field gives a native column, by name or title', () => {
    const records = read('records');
    assert.deepEqual(field(records, 'The id').data, Uint8Array.of(1, 2));
    assert.deepEqual(field(field(records, 'at'), 'y').data, Float32Array.of(-2, 8));
    assert.deepEqual(
      field(records, 'grid', { dtype: 'float64' }),
      astype(
        [
          [
            [1, 2],
            [3, 4],
          ],
          [
            [5, 6],
            [7, 8],
          ],
        ],
        'float64',
      ),
    );
    assert.throws(() => field(records, 'nope'), npyError('not-found', /"id", "at"/));
    assert.throws(() => field(read('matrix'), 'x'), npyError('argument', /float32/));
  });

  test('fromColumns builds what NumPy builds', () => {
    assert.deepEqual(
      encode(fromColumns({ n: Int32Array.of(1, 2), x: [0.5, 1.5], s: ['a', 'bc'] })),
      fixture('records-packed.npy'),
    );
    const nested = fromColumns({
      inner: read('records'),
      half: { data: [[1], [2]], dtype: '>f2' },
    });
    assert.deepEqual(toList(parse(encode(nested)))[1], {
      inner: toList(read('records'))[1],
      half: [2],
    });
    assert.throws(
      () => fromColumns({ a: [1], b: [1, 2] }),
      npyError('argument', /"b".*should have 1 rows/),
    );
  });

  test('fields that overlap cannot be written', () => {
    const fields = ['a', 'b'].map((name) => ({ name, dtype: 'int16', offset: 0 }));
    assert.throws(
      () => encode({ data: new Uint8Array(2), dtype: 'record', fields }),
      npyError('argument', /overlaps/),
    );
  });
});

describe('toList and toStrings', () => {
  test('give plain values', () => {
    assert.equal(toList(read('scalar')), -(2n ** 62n));
    assert.deepEqual(toList(read('fortran', { order: 'keep' })), toList(read('fortran')));
    assert.deepEqual(toList(read('bfloat16', { bits: true })).slice(0, 2), [1, -2.5]);
    assert.deepEqual(toList(read('records'))[0], {
      id: 1,
      at: { x: 1.5, y: -2 },
      grid: [
        [1, 2],
        [3, 4],
      ],
      name: 'ab',
    });
    assert.deepEqual(toList(read('dates')), [
      new Date('2024-02-29T12:30Z'),
      null,
      new Date('1969-12-31T23:45Z'),
    ]);
    assert.deepEqual(toList(read('durations')), [90n, -1n]);
    assert.deepEqual(
      toList(read('bytes')).map((item) => item.length),
      [3, 0, 3, 2],
    );
  });

  test('refuse a list that does not fill its shape', () => {
    assert.throws(
      () => toList({ data: ['a'], shape: [3], dtype: 'U1' }),
      npyError('argument', /3 elements, and the data has 1/),
    );
  });

  test('a field called __proto__ is only a key', () => {
    const [row] = toList(fromColumns(new Map([['__proto__', [[1]]]])));
    assert.deepEqual(Object.entries(row), [['__proto__', [1]]]);
  });

  test('decode byte strings, and spell dates', () => {
    assert.deepEqual(toStrings(read('bytes')), ['abc', '', 'a\0b', 'é']);
    assert.deepEqual(toStrings(read('dates')), ['2024-02-29T12:30', 'NaT', '1969-12-31T23:45']);
    assert.deepEqual(toStrings(read('string-dtype')), ['short', 'a longer one']);
    const high = { data: Uint8Array.of(0x80, 0), shape: [1], dtype: 'S2' };
    assert.deepEqual([toStrings(high, 'latin1'), toStrings(high, 'koi8-r')], [['\x80'], ['─']]);
    assert.throws(() => toStrings(high), npyError('format', /item 0 is not valid utf-8/));
    assert.throws(() => toStrings(high, 'ascii'), npyError('format', /item 0 is not valid ascii/));
    assert.deepEqual(toStrings(astype(['ab'], 'S'), 'ascii'), ['ab']);
    assert.throws(() => toStrings(high, 'nope'), npyError('argument', /unknown encoding/));
    assert.throws(() => toStrings(read('records')), npyError('argument'));
  });
});

describe('times', () => {
  const times = (dtype, ...ticks) => ({
    data: BigInt64Array.from(ticks, BigInt),
    shape: [ticks.length],
    dtype,
  });

  // Ticks from np.datetime64(date).astype(dtype), and text from np.datetime_as_string.
  const dates = ['2000-02-29T23:59:59.999Z', '1900-03-01T00:00Z', '1969-12-31T23:59:59.999Z'].map(
    (text) => new Date(text),
  );
  const units = {
    Y: [
      [30n, -70n, -1n],
      ['2000', '1900', '1969'],
    ],
    '3M': [
      [120n, -280n, -1n],
      ['2000-01', '1900-01', '1969-10'],
    ],
    W: [
      [1573n, -3644n, -1n],
      ['2000-02-24', '1900-03-01', '1969-12-25'],
    ],
    D: [
      [11016n, -25508n, -1n],
      ['2000-02-29', '1900-03-01', '1969-12-31'],
    ],
    h: [
      [264407n, -612192n, -1n],
      ['2000-02-29T23', '1900-03-01T00', '1969-12-31T23'],
    ],
    s: [
      [951868799n, -2203891200n, -1n],
      ['2000-02-29T23:59:59', '1900-03-01T00:00:00', '1969-12-31T23:59:59'],
    ],
    ns: [
      [951868799999000000n, -2203891200000000000n, -1000000n],
      [
        '2000-02-29T23:59:59.999000000',
        '1900-03-01T00:00:00.000000000',
        '1969-12-31T23:59:59.999000000',
      ],
    ],
  };
  for (const [unit, [ticks, texts]] of Object.entries(units)) {
    test(`Dates round down to ${unit}, and are spelt as NumPy spells them`, () => {
      const array = astype(dates, `datetime64[${unit}]`);
      assert.deepEqual([[...array.data], toStrings(array)], [ticks, texts]);
    });
  }

  test('coarse units give Dates', () => {
    const starts = ['Y', 'M', 'W', 'D'].map((unit) => toList(times(`M8[${unit}]`, -11))[0]);
    assert.deepEqual(
      starts,
      ['1959-01-01', '1969-02-01', '1969-10-16', '1969-12-21'].map((text) => new Date(text)),
    );
  });

  test('the ends of the range', () => {
    assert.deepEqual(toStrings(times('M8[Y]', -1971, 10000)), ['-001', '11970']);
    assert.deepEqual(toStrings(times('M8[as]', -1)), ['1969-12-31T23:59:59.999999999999999999']);
    assert.deepEqual(toStrings(times('m8[15m]', 2, -(2n ** 63n))), ['30 minutes', 'NaT']);
    assert.throws(() => toStrings(times('M8', 1)), npyError('format', /no unit/));
    assert.throws(() => toList(times('M8[Y]', 1e6)), npyError('range', /toStrings/));
    for (const year of ['1677', '2263'])
      assert.throws(() => astype([new Date(year)], 'M8[ns]'), npyError('range', /does not fit/));
  });
});

test('a list with BigInts is rounded only for a float dtype', () => {
  const values = (list, dtype) => [...parse(encode(list, { dtype })).data];
  assert.deepEqual(values([2n ** 70n, 2n ** 60n + 1n, 0.5], 'float64'), [2 ** 70, 2 ** 60, 0.5]);
  assert.deepEqual(values([1n, -0], 'float32'), [1, -0]);
  assert.deepEqual(values([1n, 0.5]), [1, 0.5]);
  assert.deepEqual(values([2n ** 60n + 1n, 2]), [2n ** 60n + 1n, 2n]);
  assert.throws(() => values([2n ** 60n + 1n, 0.5]), npyError('argument', /0.5/));
  assert.throws(() => values([2n ** 70n]), npyError('range', /item 0/));
  assert.throws(() => values([1n, 2n ** 1024n], 'float64'), npyError('range', /item 1/));
});

test('reshape keeps row-major order, and shares data if it can', () => {
  const matrix = read('matrix');
  assert.deepEqual(reshape(matrix, [-1, 6]), { ...matrix, shape: [2, 6], strides: [6, 1] });
  assert.equal(reshape(matrix, [12]).data, matrix.data);
  assert.deepEqual(toList(reshape(read('fortran', { order: 'keep' }), [-1])), [
    ...Array(24).keys(),
  ]);
  assert.throws(
    () => reshape(matrix, [5, -1]),
    npyError('argument', /cannot hold the 12 elements/),
  );
  assert.throws(() => reshape(matrix, [-1, -1]), npyError('argument'));
});

describe('format', () => {
  test('aligns numbers, and elides long axes', () => {
    assert.equal(
      format(
        astype(
          [
            [0.1, -20],
            [NaN, 3.25],
          ],
          'float32',
        ),
      ),
      'array([[  0.1 , -20.  ],\n       [nan   ,   3.25]], dtype=float32)',
    );
    const lines = format(astype(counting(100, 100), 'int32')).split('\n');
    assert.deepEqual(
      [lines[0], lines[3], lines[6]],
      [
        'array([[   0,    1,    2, ...,   97,   98,   99],',
        '       ...,',
        '       [9900, 9901, 9902, ..., 9997, 9998, 9999]], shape=(100, 100), dtype=int32)',
      ],
    );
    assert.equal(format(read('empty')), 'array([], shape=(0, 3), dtype=uint8)');
    assert.equal(format(read('fortran', { order: 'keep' })), format(read('fortran')));
  });

  test('rounds no digit before the point', () => {
    const shown = [1234567891.5, 0.99999999999, 1 / 3].map((value) =>
      format(astype([value], 'float64')),
    );
    assert.deepEqual(
      shown,
      ['1234567891.5', '1.', '0.333333333'].map((text) => `array([${text}], dtype=float64)`),
    );
  });

  test('shows a field of any width, and values that no pickle holds', () => {
    const record = fromColumns({ s: astype(['ab'], 'S128'), u: astype(['c'], 'U256') });
    assert.match(format(record), /^array\(\[\(b"ab", "c"\)]/);
    assert.equal(
      format({ data: [undefined, new Date(0)], shape: [2], dtype: 'object' }),
      'array([<undefined>, <Date>], dtype=object)',
    );
  });

  test('shows every kind', () => {
    assert.equal(
      format(read('records-packed')),
      'array([(1, 0.5, "a"), (2, 1.5, "bc")], dtype={"n": int32, "x": float64, "s": U2})',
    );
    assert.equal(
      format(read('ragged')),
      'array([[1, 2, 3], [4], array(shape=(2,), dtype=int64)], dtype=object)',
    );
    assert.equal(
      format(read('durations')),
      'array(["90 seconds", "-1 seconds"], dtype=timedelta64[s])',
    );
    assert.match(
      format(read('pickle-4')),
      /"cycle": \{"name": "loop", "self": \{"name": "loop", "self": \{\.\.\.\}\}\}/,
    );
  });

  test('sends no control codes to a terminal, and stays short at any rank', () => {
    assert.equal(
      format(astype(['\x1b[2J\x9b\u202e'], 'U')),
      'array(["\\u001b[2J\\u009b\\u202e"], dtype=U6)',
    );
    assert.ok(
      format({ data: new Uint8Array(), shape: Array(50).fill(2), dtype: 'V0' }).length < 2e5,
    );
  });
});

describe('sparse', () => {
  const sparse = (name) => toSparse(parseAll(fixture(`sparse-${name}.npz`)));

  test('every layout expands to the same matrix', () => {
    for (const name of ['csr', 'csc', 'bsr', 'coo', 'dia']) {
      assert.equal(sparse(name).format, name);
      assert.deepEqual(toList(toDense(sparse(name))), [
        [0, 2, 0, 0],
        [3, 0, 0, 4.5],
      ]);
    }
  });

  test('coordinates have any rank, and repeated entries add up', () => {
    for (const [dtype, sum] of [
      ['int8', 3],
      ['uint16', 3],
      ['int32', 3],
      ['int64', 3n],
      ['float32', 3],
      ['bool', true],
    ]) {
      const members = {
        format: { data: ['coo'], shape: [] },
        shape: [1n, 1n, 2n],
        data: { data: [1, 2], dtype },
        coords: [
          [0n, 0n],
          [0n, 0n],
          [1n, 1n],
        ],
      };
      assert.equal(toList(toDense(toSparse(parseAll(encode({ ...members })))))[0][0][1], sum);
    }
  });

  test('a vector, complex entries, and diagonals that overhang', () => {
    const ints = (...values) => astype(values, 'int32');
    const data = astype(
      [
        { re: 1, im: 2 },
        { re: 3, im: -1 },
      ],
      'complex128',
    );
    const vector = { format: 'csr', shape: [2], data, indices: ints(1, 1), indptr: ints(0, 2) };
    assert.deepEqual([...toDense(vector).data], [0, 0, 4, 1]);
    const diagonals = {
      format: 'dia',
      shape: [2, 2],
      data: ints([1, 2, 3], [4, 5, 6], [7, 8, 9]),
      offsets: ints(-1, 1, 5),
    };
    assert.deepEqual([...toDense(diagonals).data], [0, 5, 1, 0]);
  });

  test('a matrix that is expanded in several bands', () => {
    const coords = [
      [0, 2999],
      [1, 2998],
    ].map((axis) => astype(axis, 'int32'));
    const { data } = toDense({
      format: 'coo',
      shape: [3000, 3000],
      data: astype([5, 7], 'float32'),
      coords,
    });
    assert.deepEqual([data[1], data.at(-2), data.reduce((sum, value) => sum + value)], [5, 7, 12]);
  });

  test('a huge shape opens, and does not expand', () => {
    assert.deepEqual(sparse('huge').shape, [2 ** 35, 2 ** 36]);
    assert.throws(() => toDense(sparse('huge')), npyError('limit', /decodedBytes/));
    assert.throws(
      () => toDense(sparse('csr'), { limits: { decodedBytes: 63 } }),
      npyError('limit'),
    );
  });

  test('indices are checked', () => {
    const matrix = sparse('csr');
    assert.throws(
      () => toDense({ ...matrix, shape: [3, 4] }),
      npyError('format', /should hold 4 integers/),
    );
    for (const indptr of [
      [1, 2, 6],
      [0, 6, 2],
      [0, 2, 7],
    ])
      assert.throws(
        () => toDense({ ...matrix, indptr: astype(indptr, 'int32') }),
        npyError('format'),
      );
    const coo = sparse('coo');
    for (const coords of [undefined, [...coo.coords, coo.row]])
      assert.throws(() => toDense({ ...coo, coords }), npyError('format', /coords for 2 axes/));
    matrix.indices.data[0] = 4;
    assert.throws(() => toDense(matrix), npyError('format', /index 4 is out of bounds/));
    assert.throws(() => toSparse(parseAll(fixture('pair.npz'))), npyError('format', /no "format"/));
  });
});
