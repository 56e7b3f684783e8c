// Arrays to charts and back: times, rows, masks, pickled values, and what the helpers refuse.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import * as npy from 'npy-wasm';
import {
  append,
  astype,
  diff,
  encode,
  field,
  format,
  fromColumns,
  kindOf,
  load,
  loadDiff,
  open,
  parse,
  reshape,
  save,
  stats,
  toDense,
  toList,
  toSparse,
  toStrings,
  transpose,
} from 'npy-wasm';
import { fixture, npyError, scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';

const NAT = -(2n ** 63n);
const plain = (array) => toList(array, { plain: true });
const pickled = (name) => parse(fixture('../values/pickled.npy')).data[0].get(name);

describe('small floats', () => {
  test('a value that the type has no pattern for is out of range', () => {
    for (const [dtype, value, nearest] of [
      ['float8_e4m3fn', -Infinity, -448],
      ['float8_e4m3fnuz', Infinity, 240],
      ['float8_e5m2fnuz', Infinity, 57344],
      ['float8_e8m0fnu', 0, 2 ** -127],
      ['float4_e2m1fn', 7, 6],
      ['float4_e2m1fn', NaN, 0],
    ]) {
      assert.throws(() => astype([1, value], dtype), npyError('range', /index \[1]/), dtype);
      assert.deepEqual(toList(astype([1, value], dtype, { overflow: 'saturate' })), [1, nearest]);
    }
  });

  test('float4 is packed in safetensors, and is sliced and batched at any half of a byte', async () => {
    const values = [0, 0.5, 1, 1.5, 2, 3, 4, 6, -0, -0.5, -1, -6];
    const array = reshape(astype(values, 'float4_e2m1fn'), [4, 3]);
    const bytes = encode({ q: array }, { format: 'safetensors' });
    assert.equal(Buffer.from(bytes.subarray(-6)).toString('hex'), '1032547698fa');
    assert.deepEqual(parse(bytes), array);
    assert.deepEqual(toList(parse(bytes, { slice: '::-1, 1', dtype: 'int8' })), [-1, 6, 2, 0]);
    const rows = [];
    for await (const batch of (await open(new Blob([bytes]))).batches({ rows: 1 }))
      rows.push(...batch.data);
    assert.deepEqual(rows, values);
    assert.deepEqual(await load(new Blob([bytes]).stream()), array);
  });
});

test('kindOf takes a dtype, or anything that has one', () => {
  const given = [
    'bfloat16',
    '>u2',
    'M8[s]',
    'U3',
    'record',
    { dtype: 'object' },
    astype([1], 'c8'),
  ];
  assert.deepEqual(given.map(kindOf), [
    'float',
    'integer',
    'datetime',
    'unicode',
    'record',
    'object',
    'complex',
  ]);
  assert.throws(() => kindOf('flaot32'), npyError('argument', /unknown dtype/));
});

describe('transpose', () => {
  const cube = reshape(astype([...Array(24).keys()], 'int16'), [2, 3, 4]);

  test('moves axes, in any order of storage', () => {
    const moved = transpose(cube, [-1, 0, 1]);
    assert.deepEqual(
      [moved.shape, moved.strides, toList(moved)[3][1][2]],
      [[4, 2, 3], [6, 3, 1], 23],
    );
    assert.deepEqual(
      transpose(parse(encode(cube, { order: 'F' }), { order: 'keep' })),
      transpose(cube),
    );
    assert.notEqual(transpose(cube, [0, 1, 2]).data.buffer, cube.data.buffer);
  });

  test('keeps every kind of element', () => {
    assert.deepEqual(toList(transpose([['a', 'b']])), [['a'], ['b']]);
    assert.deepEqual(toList(transpose([[{ n: 1 }, { n: 2 }]])), [[{ n: 1 }], [{ n: 2 }]]);
    const bits = { data: Uint16Array.of(1, 2, 3, 4), shape: [2, 2], dtype: 'float16', bits: true };
    assert.deepEqual(transpose(bits).data, Uint16Array.of(1, 3, 2, 4));
    assert.equal(toList(transpose({ data: [5], shape: [] })), 5);
  });

  test('refuses axes that are not a permutation', () => {
    for (const axes of [[0, 1], [0, 1, 1], [0, 1, 3], [0, 1, 1.5], 1, null])
      assert.throws(() => transpose(cube, axes), npyError('argument'), `${axes}`);
  });
});

describe('times', () => {
  const micros = {
    data: BigInt64Array.of(1704070800000250n, -1n, NAT),
    shape: [3],
    dtype: 'datetime64[us]',
  };

  test('cast to other units, on a read too, and round down', () => {
    assert.deepEqual(toStrings(astype(micros, 'M8[M]')), ['2024-01', '1969-12', 'NaT']);
    const days = parse(encode(micros, { dtype: '>M8[us]' }), { dtype: 'datetime64[D]' });
    assert.deepEqual([...days.data], [19723n, -1n, NAT]);
    assert.throws(() => astype(micros, 'M8[fs]'), npyError('range', /index \[0]/));
  });

  test('cast to and from numbers', () => {
    assert.deepEqual(toList(astype(micros, 'float64')), [1704070800000250, -1, NaN]);
    assert.deepEqual(astype(astype(micros, 'int64'), micros.dtype).data, micros.data);
    assert.throws(() => astype(micros, 'int32'), npyError('range'));
  });

  test('are Dates and milliseconds when plain', () => {
    assert.deepEqual(plain(micros), [new Date('2024-01-01T01:00Z'), new Date(-1), null]);
    assert.deepEqual(plain(astype([1500, null], 'm8[us]')), [1.5, null]);
    assert.deepEqual(plain(astype([2], 'm8[15m]')), [1_800_000]);
    assert.throws(() => plain(astype([2], 'm8[M]')), npyError('unsupported', /months/));
  });
});

describe('plain lists', () => {
  test('have numbers for 64-bit integers, if that is exact', () => {
    assert.deepEqual(plain(astype([[-5n, 2n ** 60n]], 'int64')), [[-5, 2 ** 60]]);
    assert.throws(
      () => plain(astype([2n ** 53n + 1n], 'uint64')),
      npyError('range', /9007199254740993/),
    );
    assert.deepEqual(plain(fromColumns({ id: [7n], tag: astype(['é'], 'S') })), [
      { id: 7, tag: 'é' },
    ]);
  });

  test('turn Python values into what JSON takes, and keep cycles', () => {
    const dict = new Map([
      ['n', [5n, new Set([1])]],
      ['w', astype([[2n]], 'int64')],
    ]);
    const pairs = new Map([[[1, 2], 3n]]);
    const objects = (...data) => ({ data, shape: [data.length], dtype: 'object' });
    assert.equal(
      JSON.stringify(plain(objects(dict, pairs))),
      '[{"n":[5,[1]],"w":[[2]]},[[[1,2],3]]]',
    );
    const [copy] = plain(objects(dict.set('self', dict)));
    assert.equal(copy.self, copy);
  });
});

describe('rows', () => {
  const rows = [
    { id: 1n, name: 'ab', when: new Date(5), value: 1.5, ok: true, at: { x: 1 }, pair: [1, 2] },
    { id: 2n, name: 'c', when: null, value: null, ok: false, at: { x: 2 }, pair: [3, 4] },
  ];

  test('save as records, with null as NaN or NaT', () => {
    const records = parse(encode(rows));
    assert.deepEqual(
      records.fields.map(({ dtype }) => dtype),
      ['int64', 'U2', 'datetime64[ms]', 'float64', 'bool', 'record', 'float64'],
    );
    assert.deepEqual(toList(records), [rows[0], { ...rows[1], value: NaN }]);
    assert.deepEqual(toList(parse(encode([{ a: 1n }, { re: 1, im: 2, b: true }]))), [
      { a: 1, re: NaN, im: NaN, b: NaN },
      { a: NaN, re: 1, im: 2, b: 1 },
    ]);
  });

  test('are appended in the types of the file', async (t) => {
    const path = scratchFolder(t)('rows.npy');
    await save(path, fromColumns({ n: Int16Array.of(1), s: ['abc'] }));
    await append(path, [{ s: 'd', n: 2 }]);
    assert.deepEqual(toList(await load(path)), [
      { n: 1, s: 'abc' },
      { n: 2, s: 'd' },
    ]);
    await assert.rejects(append(path, [{ s: 'd', n: 2, more: 1 }]), npyError('argument', /"more"/));
  });

  test('name the field that cannot be stored', () => {
    assert.throws(() => encode([{ s: 'a' }, { s: null }]), npyError('argument', /"s".*null/));
    assert.throws(() => encode([{ n: 2n ** 60n + 1n }, {}]), npyError('range', /"n"/));
    assert.throws(() => encode([astype([1], 'int8')]), npyError('argument', /ndarray/));
    const loop = {};
    assert.throws(() => encode([Object.assign(loop, { loop })]), npyError('limit'));
  });
});

describe('pickled values', () => {
  test("a frame's records have typed fields and named rows", () => {
    const frame = pickled('frame');
    assert.deepEqual(toStrings(field(frame, 'when')), ['2024-01-01T01:00:00.000250', 'NaT']);
    assert.deepEqual(plain(frame), [
      {
        site: 'a',
        when: new Date('2024-01-01T01:00Z'),
        count: 3,
        level: Math.fround(0.1),
        extra: 1,
      },
      { site: 'b', when: null, count: 4, level: 2, extra: null },
    ]);
    assert.match(format(frame), /\("b", "NaT", 4, 2\., None\)/);
    assert.deepEqual(
      [...stats(frame, { perColumn: true })].map(([name, { max }]) => [name, max]),
      [
        ['count', 4n],
        ['level', 2],
      ],
    );
    assert.deepEqual(toList(pickled('nested'))[1], {
      label: null,
      at: { x: 3, y: 4.5 },
      pair: [3, 4],
    });
  });

  test('a dtype on an object field is applied or refused', () => {
    const frame = pickled('frame');
    assert.deepEqual(field(frame, 'extra', { dtype: 'float32' }).data, Float32Array.of(1, NaN));
    assert.deepEqual(field(frame, 'site', { dtype: 'S' }).data, Uint8Array.of(97, 98));
    assert.throws(
      () => field(frame, 'site', { dtype: 'float32' }),
      npyError('unsupported', /cannot cast/),
    );
    assert.throws(() => field(frame, 'extra', { dtype: 'int8' }), npyError('argument', /null/));
  });

  test("Python's dates cast to one unit", () => {
    assert.deepEqual(toStrings(astype(pickled('dates'), 'M8[s]')), [
      '2004-08-19T00:00:00',
      '2020-01-02T03:04:05',
      'NaT',
    ]);
    assert.deepEqual(plain(pickled('dates')), [
      new Date('2004-08-19'),
      new Date('2020-01-02T03:04:05Z'),
      null,
    ]);
  });

  test('a SciPy matrix of any format expands', () => {
    assert.equal(pickled('sparse').size, 7);
    for (const [name, matrix] of pickled('sparse'))
      assert.deepEqual(
        toDense(toSparse(matrix)),
        astype(
          [
            [0, 2, 0, 0],
            [3, 0, 0, 4.5],
          ],
          'float32',
        ),
        name,
      );
  });

  test('the arrays of a dict are compared with those of an archive', async () => {
    const archive = encode({ 'nested.pair': [1], dates: [1] });
    const { arrays, onlyInA } = await loadDiff(fixture('../values/pickled.npy'), archive);
    assert.ok(arrays.has('dates') && onlyInA.includes('masked.mask'));
  });
});

describe('masked arrays', () => {
  test('hidden values are not shown or counted', () => {
    const masked = pickled('masked');
    assert.deepEqual(plain(masked), [
      [1, null],
      [3, 4],
    ]);
    assert.deepEqual(toStrings(masked), ['1', '--', '3', '4']);
    assert.equal(format(masked), 'array([[ 1, --],\n       [ 3,  4]], dtype=int64)');
    assert.deepEqual([stats(masked).count, stats(masked).max], [3, 4n]);
    assert.deepEqual([...stats(masked, { axis: 0 }).mean], [2, 4]);
    const records = {
      ...fromColumns({
        a: [
          [1, 2],
          [8, 9],
        ],
      }),
      mask: Uint8Array.of(0, 1),
    };
    assert.deepEqual(toList(field(records, 'a')), [
      [1, 2],
      [null, null],
    ]);
    assert.equal(stats(records, { perColumn: true }).get('a').max, 2);
  });

  test('diff compares the masks, and what they leave in view', () => {
    const masked = pickled('masked');
    const other = (...values) => reshape(astype(values, 'float32'), [2, 2]);
    assert.ok(diff(masked, { ...other(1, 0, 3, 4), mask: masked.mask }).equal);
    const { count, mismatches, first, largest } = diff(masked, other(1, 999, 3, 5));
    assert.deepEqual(
      [count, mismatches, first, largest.index],
      [4, 2, { index: [0, 1], a: null, b: 999 }, [1, 1]],
    );
  });

  test('the mask follows a cast, a reshape and a transpose, and stops a write', () => {
    const masked = pickled('masked');
    assert.deepEqual(toList(reshape(astype(masked, 'int8'), [4])), [1, null, 3, 4]);
    assert.equal(astype(masked, 'float32').data[1], 999);
    assert.throws(
      () => astype({ ...masked, mask: Uint8Array.of(1, 0, 0, 0) }, 'int8'),
      npyError('range'),
    );
    assert.deepEqual(plain(transpose(masked)), [
      [1, 3],
      [null, 4],
    ]);
    for (const write of [encode, (array) => fromColumns({ array })])
      assert.throws(() => write(masked), npyError('unsupported', /mask/));
    assert.deepEqual(
      [...npy.parseAll(encode({ data: masked.data, mask: masked.mask })).keys()],
      ['data', 'mask'],
    );
  });
});

test("numbers are spelt with their own type's digits", () => {
  const spelt = (dtype, ...values) => toStrings(astype(values, dtype));
  assert.deepEqual(spelt('float16', 0.1, 1, 65504, 1e-5, -0), [
    '0.1',
    '1.0',
    '6.55e+04',
    '1e-05',
    '-0.0',
  ]);
  assert.deepEqual(spelt('float32', 0.1, 123456789, NaN), ['0.1', '1.2345679e+08', 'nan']);
  assert.deepEqual(spelt('bfloat16', 0.1, 1), ['0.100098', '1']);
  assert.deepEqual(spelt('complex64', { re: 0.1, im: -2 }), ['(0.1-2j)']);
  assert.deepEqual(toStrings({ data: [0.1], dtype: 'float16' }), ['0.1']);
});

test('no argument is passed over', () => {
  const array = astype([[1, 2]], 'float32');
  for (const call of [
    () => stats(array, 0),
    () => stats(array, { axes: 0 }),
    () => stats(array, { axis: 2 }),
    () => stats(array, { axis: 0, perColumn: true }),
    () => reshape(array, [2], { order: 'F' }),
    () => transpose(array, [1, 0], { copy: false }),
    () => format(array, { precision: 2 }),
    () => toList(array, { flat: true }),
    () => toStrings(astype(['a'], 'U'), 'utf-9'),
    () => fromColumns({ a: [1] }, { dtype: 'int8' }),
    () => encode({ data: array.data, dims: [1, 2] }),
    () => encode({ data: array.data, shape: [1, 2], stride: [2, 1] }),
    () => encode({ data: new Uint8Array(2), fields: [{ name: 'a', dtype: 'int16', offset: 0 }] }),
  ])
    assert.throws(call, npyError('argument'), `${call}`);
  assert.equal(npy.parseAll(encode(new Map(Object.entries({ data: [1], dims: [1] })))).size, 2);
});

test('lowered limits bound the heap that a helper takes', () => {
  // Each array grows until it is refused. At a 25th of the default, that is within a 25th of 1 GB.
  const script = `
    import { toList, toStrings } from 'npy-wasm';
    const fields = (...names) => names.map((name) => ({ name, dtype: 'float32', offset: 0 }));
    const zeros = (dtype, Class, width, more) => (n) =>
      ({ data: new Class(n * width).fill(Class === BigInt64Array ? 7n : 77.5), shape: [n], dtype, ...more });
    const record = (...names) => zeros('record', Uint8Array, 4, { fields: fields(...names), itemSize: 4 });
    const limits = { values: 8e5 };
    const calls = {
      list: (array) => toList(array, { limits }),
      column: (array) => toList({ ...array, shape: [...array.shape, 1] }, { limits }),
      strings: (array) => toStrings(array, { limits }),
    };
    for (const [call, make] of [
      ['list', zeros('S0', Uint8Array, 0)],
      ['list', zeros('float64', Float64Array, 1)],
      ['column', zeros('float64', Float64Array, 1)],
      ['list', zeros('complex128', Float64Array, 2)],
      ['list', zeros('int64', BigInt64Array, 1)],
      ['list', zeros('datetime64[s]', BigInt64Array, 1)],
      ['list', record('a')],
      ['list', record('1000')],
      ['list', record(...'abcdefghijklmnopqrstuvwxyz')],
      ['strings', zeros('S40', Uint8Array, 40)],
      ['strings', zeros('datetime64[ns]', BigInt64Array, 1)],
    ]) {
      try {
        for (let n = 1000; ; n *= 2) calls[call](make(n));
      } catch (error) {
        console.log(error.code);
      }
    }`;
  const flags = ['--max-old-space-size=40', '--conditions=module', '--input-type=module'];
  const printed = execFileSync(process.execPath, [...flags, '-e', script], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  assert.equal(printed, 'limit\n'.repeat(11));
  assert.throws(
    () => toList({ data: new Uint8Array(), shape: [19e6], dtype: 'S0' }),
    npyError('limit', /limits.values/),
  );
});

test("format shows a pickle's dates, not their shapes", () => {
  const date = { data: BigInt64Array.of(12649n), shape: [], dtype: 'datetime64[D]', order: 'C' };
  const objects = { data: [date], shape: [1], dtype: 'object', order: 'C' };
  assert.equal(format(objects), 'array(["2004-08-19"], dtype=object)');
});
