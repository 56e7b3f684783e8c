import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  astype,
  convert,
  createWriter,
  encode,
  encodeText,
  fromColumns,
  parseText,
  save,
} from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';
import { seeded } from './support/random.js';

const DELIMITERS = [' ', ',', '\t', ';', '|'];
const textOf = (array, options) => new TextDecoder().decode(encodeText(array, options));

test('numbers are as short as they can be', () => {
  const values = [
    0,
    -0,
    12,
    -2.5,
    0.1,
    1e-4,
    1.5e-5,
    1e15,
    1e16,
    5e-324,
    -Number.MAX_VALUE,
    NaN,
    Infinity,
    -Infinity,
  ];
  assert.equal(
    textOf([values]),
    '0 -0 12 -2.5 0.1 0.0001 1.5e-05 1000000000000000 1e+16 5e-324 -1.7976931348623157e+308 nan inf -inf\n',
  );
  assert.equal(textOf(new Float32Array([0.1])), '0.10000000149011612\n');
  assert.equal(textOf([[true, false]]), '1 0\n');
  assert.equal(textOf(new BigInt64Array([-(2n ** 63n)])), '-9223372036854775808\n');
  assert.equal(textOf(new BigUint64Array([2n ** 64n - 1n])), '18446744073709551615\n');
});

test('every dtype reads back exactly', () => {
  const random = seeded(1);
  const classes = [
    Float64Array,
    Float32Array,
    Int8Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    BigInt64Array,
    BigUint64Array,
  ];
  for (const Class of classes) {
    const array = {
      data: new Class(random.bytes(21000 * Class.BYTES_PER_ELEMENT).buffer),
      shape: [3000, 7],
    };
    const dtype = { BigInt64Array: 'int64', BigUint64Array: 'uint64' }[Class.name];
    const { data, shape } = parseText(encodeText(array, { delimiter: random.pick(DELIMITERS) }), {
      dtype,
    });
    assert.deepEqual([shape, [...data]], [array.shape, [...array.data]]);
  }
  for (const dtype of ['float16', 'bfloat16', 'float8_e5m2']) {
    const array = astype([0.1, -3, 1000], dtype);
    assert.deepEqual([...parseText(encodeText(array)).data], [...array.data]);
  }
});

test('no small table is mistaken for another, or found ambiguous', () => {
  const random = seeded(2);
  const values = [
    0,
    1,
    2,
    234,
    -1,
    1.234,
    0.5,
    100.125,
    NaN,
    Infinity,
    2 ** 53 + 2,
    1e21,
    123456.789,
  ];
  for (let round = 0; round < 3000; round++) {
    const shape = [1 + random.below(3), 1 + random.below(3)];
    const data = Float64Array.from({ length: shape[0] * shape[1] }, () => random.pick(values));
    const text = textOf({ data, shape }, { delimiter: random.pick(DELIMITERS) });
    const read = parseText(text);
    assert.deepEqual(
      [read.shape, [...read.data], read.columns],
      [shape, [...data], undefined],
      text,
    );
  }
});

test('names read back, and none can start a formula', () => {
  const random = seeded(3);
  const parts = [
    'a',
    'é',
    '1',
    '2019',
    'nan',
    'NA',
    '=',
    '+',
    '-',
    '@',
    "'",
    '"',
    ',',
    ';',
    '|',
    '#',
    ' ',
    '\t',
    '\n',
    '\r',
    '$',
    '(',
    '.',
  ];
  const nameOf = () => Array.from({ length: random.below(4) }, () => random.pick(parts)).join('');
  for (let round = 0; round < 5000; round++) {
    const columns = Array.from({ length: 1 + random.below(3) }, () => nameOf().trim());
    if (!columns.join('')) continue;
    const shape = [random.below(3), columns.length];
    const array = { data: new Float64Array(shape[0] * shape[1]).fill(7), shape, columns };
    const text = textOf(array, { delimiter: random.pick(DELIMITERS) });
    assert.doesNotMatch(text, /(^|[,;\t\r\n])[ "]*[=+\-@]/);
    assert.doesNotThrow(() => parseText(text), JSON.stringify(text));
    const read = parseText(text);
    assert.deepEqual([read.shape, read.columns], [shape, columns], JSON.stringify(text));
  }
  const array = { data: [1, 2, 3], shape: [1, 3], columns: ['=1+1', '2019', 'a b'] };
  assert.equal(textOf(array, { delimiter: ',' }), `'=1+1,'2019,"a b"\n1,2,3\n`);
});

test('complex numbers are written as np.savetxt writes them, and read back', () => {
  const data = new Float64Array([1, 2.5, -0, -0, NaN, NaN, Infinity, -1e300]);
  const array = { data, shape: [2, 2], dtype: 'complex128', columns: ['a', 'b'] };
  const text = textOf(array);
  assert.equal(text, 'a b\n(1+2.5j) (-0-0j)\n(nan+nanj) (inf-1e+300j)\n');
  assert.deepEqual([...parseText(text).data], [...data]);
  assert.deepEqual([...parseText(text, { columns: ['b'], slice: '1:' }).data], [Infinity, -1e300]);
  assert.deepEqual([...parseText('3,(1+2j)').data], [3, 0, 1, 2]);
  assert.throws(() => parseText('3\n(1+2j)'), npyError('format', /line 2, column 1.*complex/));
});

test('a first row of 0, 1, 2 is kept from looking like a header', async (t) => {
  const csv = (rows, dtype) => textOf(rows, { delimiter: ',', dtype });
  assert.equal(
    csv([
      [0, 1],
      [5, 6],
    ]),
    '0.0,1\n5,6\n',
  );
  assert.equal(
    csv(
      [
        [0, 1],
        [5, 6],
      ],
      'int8',
    ),
    '00,1\n5,6\n',
  );
  assert.equal(
    csv([
      [0, 1],
      [2, 3],
    ]),
    '0.0,1\n2,3\n',
  );
  assert.equal(csv([[0, 1]]), '0.0,1\n');
  const path = scratchFolder(t)('rows.csv');
  const writer = await createWriter(path);
  for (const row of [
    [0, 1],
    [0, 1],
  ])
    await writer.write([row]);
  await writer.close();
  assert.equal(readFileSync(path, 'utf8'), '0.0,1\n0,1\n');
});

test('records, strings and times are written as CSV', () => {
  const table = fromColumns({
    site: ['é, "x"', ''],
    when: [new Date(0), new Date(NaN)],
    wait: { data: new BigInt64Array([90n, -1n]), dtype: 'timedelta64[s]' },
    pos: [
      [1, 2.5],
      [NaN, 4],
    ],
    id: new Int16Array([7, -8]),
    ok: [true, false],
  });
  assert.equal(
    textOf(table),
    'site,when,wait,pos[0],pos[1],id,ok\n' +
      '"é, ""x""",1970-01-01T00:00:00.000,90 seconds,1.0,2.5,7,1\n' +
      '"",NaT,-1 seconds,nan,4.0,-8,0\n',
  );
  assert.equal(textOf(fromColumns({ a: fromColumns({ b: [1], c: ['x'] }) })), 'a.b,a.c\n1.0,x\n');
  assert.equal(textOf([['a', 'b c']], { delimiter: ' ' }), 'a "b c"\n');
  const fields = [{ name: 'n', dtype: 'int16', offset: 1, bigEndian: true }];
  assert.equal(textOf({ data: new Uint8Array([9, 1, 2]), dtype: 'record', fields }), 'n\n258\n');
});

test('records that hold Python values, as pandas makes them', () => {
  const fields = [
    { name: 'site', dtype: 'object', offset: 0, shape: [] },
    { name: 'n', dtype: 'int32', offset: 8, shape: [] },
  ];
  const data = ['=a', null, -2.5, NaN].map((site, n) => [site, n]);
  const table = { data, shape: [4], dtype: 'object', order: 'C', strides: [1], fields };
  assert.equal(textOf(table), `site,n\n'=a,0\n"",1\n-2.5,2\n"",3\n`);
  const nested = { data: [[1]], shape: [1], dtype: 'object' };
  assert.throws(() => encodeText(nested), npyError('unsupported', /Python list/));
});

test('no string can start a formula', () => {
  const cells = ['=1+1', '@a', '-2+3', ' +x', 'a;=b', 'a\n=b', '-5', 'a,-b', "it's"];
  assert.equal(textOf([cells]), `'=1+1,'@a,'-2+3,"' +x","a;'=b","a\n'=b",-5,"a,-b",it's\n`);
});

test('arrays of one length are written side by side, from memory or a file', async (t) => {
  const count = 150_000;
  const columns = {
    id: Int32Array.from({ length: count }, (_, row) => row),
    pos: { data: Float64Array.from({ length: 7 * count }, (_, i) => i % 1001), shape: [count, 7] },
    none: { data: [], shape: [count, 0] },
    ok: new Uint8Array(count).fill(1),
  };
  const text = encodeText(columns);
  const table = parseText(text);
  assert.deepEqual(table.columns, ['id', ...[0, 1, 2, 3, 4, 5, 6].map((i) => `pos[${i}]`), 'ok']);
  const expected = (row, column) =>
    column === 0 ? row : column === 8 ? 1 : (7 * row + column - 1) % 1001;
  assert.equal(table.shape[0], count);
  assert.ok(table.data.every((value, i) => value === expected(Math.floor(i / 9), i % 9)));

  const path = scratchFolder(t);
  for (const compress of [false, 1]) {
    await save(path('a.npz'), columns, { compress });
    await convert(path('a.npz'), path('a.csv'));
    assert.ok(readFileSync(path('a.csv')).equals(text));
  }
  const damaged = encode({ a: [1.5], b: [2.5] });
  damaged[Buffer.from(damaged).indexOf(new Uint8Array(new Float64Array([1.5]).buffer))] ^= 1;
  await assert.rejects(convert(damaged, path('b.csv')), npyError('checksum', /"a"/));
});

test('shapes and orders', () => {
  assert.equal(textOf({ data: [5], shape: [] }), '5\n');
  assert.equal(textOf([1, 2]), '1\n2\n');
  assert.equal(
    textOf({ data: new Int8Array([1, 2, 3, 4]), shape: [2, 2], order: 'F' }),
    '1 3\n2 4\n',
  );
  assert.equal(textOf({ data: [], shape: [0, 2], columns: ['a', 'b'] }), 'a b\n');
  assert.equal(textOf([1.5], { dtype: 'float16' }), '1.5\n');
  assert.throws(() => textOf([1.5], { dtype: 'int8' }), npyError('range'));
});

test('what text cannot hold is refused', () => {
  const refusals = [
    [[[[1]]], 'unsupported', /two dimensions/],
    [{ data: [], shape: [2, 0] }, 'unsupported', /no columns/],
    [{ data: new Uint8Array(2), dtype: 'V2' }, 'unsupported', /V2/],
    [['a', 'b\0c'], 'range', /row 1 has a NUL/],
    [['\ud800'], 'range', /UTF-8/],
    [{ data: new Uint8Array([0xe9]), dtype: 'S1' }, 'range', /UTF-8/],
    [{}, 'argument', /no array/],
    [{ data: [1], columns: ['a', 'b'] }, 'argument', /one for each column/],
    [{ data: [1], columns: ['\ud800'] }, 'argument', /surrogate/],
    [{ a: [1], b: [2, 3] }, 'argument', /"a" \[1\] and "b" \[2\]/],
  ];
  for (const [array, code, message] of refusals)
    assert.throws(() => encodeText(array), npyError(code, message));
  assert.throws(() => encodeText([1], { delimiter: '=' }), npyError('argument', /delimiter/));
});

test('save, createWriter and convert take the delimiter from the extension', async (t) => {
  const path = scratchFolder(t);
  const read = (name) => readFileSync(path(name), 'utf8');
  await save(path('a.CSV'), [[1, 2]]);
  assert.equal(read('a.CSV'), '1,2\n');
  await convert(encode([[1, 2]], { dtype: '>f4' }), path('a.txt'));
  assert.equal(read('a.txt'), '1 2\n');

  const writer = await createWriter(path('a.tsv'));
  for (const first of [1, 3])
    await writer.write({ data: [first, first + 1], shape: [1, 2], columns: ['a', 'b'] });
  await writer.close();
  assert.equal(read('a.tsv'), 'a\tb\n1\t2\n3\t4\n');

  await assert.rejects(save(path('b.csv'), [[[1]]]), npyError('unsupported'));
  assert.ok(!existsSync(path('b.csv')));
});

test('object columns are written among named arrays, also when they are all gaps', () => {
  const objects = (...data) => ({ data, shape: [data.length], dtype: 'object', order: 'C' });
  const bytes = encodeText({ x: [1n, 2n], s: objects('a', null), gaps: objects(null, null) });
  assert.equal(new TextDecoder().decode(bytes), 'x,s,gaps\n1,a,""\n2,"",""\n');
});

test('a column that starts at 0 is not taken for a header when it is read back', () => {
  assert.deepEqual([...parseText(encodeText([0, 0.25, 1.5])).data], [0, 0.25, 1.5]);
});
