// The rules of casting. tests/oracle/casts.test.js checks every pair of types against NumPy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { astype, encode, parse, parseAll } from 'npy-wasm';
import { dict, npy, pack } from './support/build.js';
import { fixture, npyError } from './support/helpers.js';

const cast = (values, dtype, overflow) => [...astype(values, dtype, { overflow }).data];

test('floats round once, to even, with subnormals', () => {
  assert.deepEqual(
    cast([2049, 2051, 1 + 2 ** -11 + 2 ** -40, 2 ** -25, 1.01 * 2 ** -25, 65519], 'float16'),
    [2048, 2052, 1 + 2 ** -10, 0, 2 ** -24, 65504],
  );
  assert.deepEqual(cast([2n ** 60n + 2n ** 36n + 1n], 'float32'), [2 ** 60 + 2 ** 37]);
});

test('floats truncate to integers', () => {
  assert.deepEqual(cast([-0.9, 1.9, 255.99999999999], 'uint8'), [0, 1, 255]);
});

test('a value that does not fit is named, with its array and index', () => {
  const values = new Float64Array(90_000).with(70_001, 1e5);
  for (const order of ['C', 'F']) {
    const bytes = encode({ big: { data: values, shape: [300, 300] } }, { order });
    const error = npyError(
      'range',
      /array "big": the value 100000 at index \[233, 101\] does not fit float16/,
    );
    assert.throws(() => parseAll(bytes, { dtype: 'float16' }), error);
    assert.throws(() => parseAll(bytes, { dtype: 'float16', order: 'keep' }), error);
    assert.throws(() => encode(parseAll(bytes), { dtype: 'float16', order }), error);
  }
  assert.throws(() => cast([NaN], 'int32'), npyError('range', /NaN/));
  assert.throws(() => cast([2n ** 63n + 1n], 'int64'), npyError('range', /9223372036854775809/));
  assert.throws(() => cast([{ re: 1, im: -2 }], 'float64'), npyError('range', /1-2j/));
});

test('saturating gives the nearest value that fits', () => {
  assert.deepEqual(cast([-1e9, 1e9, NaN, Infinity], 'int8', 'saturate'), [-128, 127, 0, 127]);
  assert.deepEqual(cast([1e300, -Infinity], 'float16', 'saturate'), [65504, -Infinity]);
  assert.deepEqual(cast([1e9, -Infinity], 'float8_e4m3fn', 'saturate'), [448, -448]);
});

test('every pattern of every small float writes back unchanged, NaN payloads included', () => {
  for (const dtype of ['float16', 'bfloat16', 'float8_e4m3fn', 'float8_e5m2']) {
    const data = (dtype.includes('16') ? new Uint16Array(65536) : new Uint8Array(256)).map(
      (_, i) => i,
    );
    const bytes = encode({ data, dtype, bits: true });
    const values = parse(bytes, { storedAs: dtype });
    assert.ok(values.data instanceof Float32Array);
    assert.deepEqual(encode(values), bytes, dtype);
  }
});

test('storedAs names an opaque type, and nothing else', () => {
  assert.deepEqual(
    [...parse(fixture('float8-e4m3fn.npy'), { storedAs: 'float8_e4m3fn' }).data],
    [1, -448],
  );
  assert.deepEqual([...parse(fixture('float8-e5m2.npy')).data], [1, -57344]);
  assert.throws(
    () => parse(fixture('matrix.npy'), { storedAs: 'int32' }),
    npyError('argument', /stored as float32/),
  );
});

test('long double needs a dtype, and must be x87', () => {
  assert.throws(
    () => parse(fixture('long-double.npy')),
    npyError('unsupported', /dtype: 'float64'/),
  );
  assert.deepEqual(
    [...parse(fixture('long-double.npy'), { dtype: 'float64' }).data],
    [1, -2.5, 0, 1 / 3, Infinity],
  );
  const long = (dtype, slice) => [
    ...parse(fixture('long-double.npy'), { dtype, slice, overflow: 'saturate' }).data,
  ];
  assert.deepEqual(
    [long('int64'), long('uint64', ':2'), long('float32', '3')],
    [[1n, -2n, 0n, 0n, 2n ** 63n - 1n], [1n, 0n], [Math.fround(1 / 3)]],
  );
  const quads = {
    one: pack([0, 8], [0x3fffn << 48n, 8]),
    huge: pack([0, 8], [(0x3fffn + 1000n) << 48n, 8]),
    infinity: pack([0, 8], [0x7fffn << 48n, 8]),
    third: pack([0x5555555555555555n, 8], [0x3ffd555555555555n, 8]),
  };
  for (const quad of Object.values(quads))
    assert.throws(
      () => parse(npy(dict('<f16', '()'), quad), { dtype: 'float64' }),
      npyError('unsupported', /not x87/),
    );
});

test('padding that looks like a quad is believed to be padding beside true x87', () => {
  const items = pack([0, 8], [0x3fffn << 48n, 8], [2n ** 63n, 8], [0x4000, 8]);
  assert.deepEqual([...parse(npy(dict('<f16', '(2,)'), items), { dtype: 'float64' }).data], [0, 2]);
});

test('only numbers and times are cast', () => {
  assert.throws(
    () => parse(fixture('unicode.npy'), { dtype: 'float32' }),
    npyError('unsupported', /cannot cast U5 to float32/),
  );
  assert.throws(
    () => parse(fixture('ragged.npy'), { dtype: 'float32' }),
    npyError('unsupported', /cannot cast object/),
  );
  assert.throws(
    () => parse(fixture('dates.npy'), { dtype: 'timedelta64[s]' }),
    npyError('unsupported'),
  );
  assert.throws(() => astype([1], 'float128'), npyError('unsupported'));
});

test('astype copies', () => {
  const data = Float32Array.of(1);
  assert.notEqual(astype(data, 'float32').data.buffer, data.buffer);
});
