import assert from 'node:assert/strict';
import { test } from 'node:test';
import { field, parse, toList } from 'npy-wasm';
import { dict, npy, pack, pickled } from './support/build.js';
import { fixture, npyError } from './support/helpers.js';

const valueOf = (opcodes, options) => parse(pickled(opcodes), options).data[0];

test('shared references stay shared, and cycles are kept', () => {
  for (const protocol of [2, 3, 4, 5]) {
    const value = toList(parse(fixture(`pickle-${protocol}.npy`)));
    assert.equal(value.get('shared')[0], value.get('shared')[1]);
    assert.equal(value.get('cycle').get('self'), value.get('cycle'));
    assert.deepEqual(toList(value.get('arrays')[1]), [
      [0, 1, 2],
      [3, 4, 5],
    ]);
  }
});

test('a call to anything is inert data', () => {
  assert.deepEqual(valueOf('cos\nsystem\nU\x02ls\x85R'), {
    pyClass: 'os.system',
    args: ['ls'],
    state: null,
  });
  assert.deepEqual(valueOf('cm\nC\n)}U\x01kK\x01s\x92K\x02aK\x03K\x04sK\x05b'), {
    pyClass: 'm.C',
    args: [],
    state: 5,
    kwargs: new Map([['k', 1]]),
    items: [2],
    entries: new Map([[3, 4]]),
  });
});

test("Python 2's strings, long ints, old-style classes and array bytes", () => {
  assert.deepEqual(valueOf('(U\x02\xe9\x80I-9007199254740993\nI4294967296\n(cm\nOld\nK\x01ot'), [
    'é\x80',
    -9007199254740993n,
    2 ** 32,
    { pyClass: 'm.Old', args: [1], state: null },
  ]);
  const array = valueOf(
    'cnumpy.core.multiarray\n_reconstruct\n)R(K\x01K\x02\x85cnumpy\ndtype\nU\x02i2\x85R(K\x03U\x01>NNNK\x00K\x00K\x00tbK\x00U\x04\xff\xfe\x00\x01tb',
  );
  assert.deepEqual(array.data, Int16Array.of(-2, 1));
  assert.deepEqual(valueOf('ccollections\nOrderedDict\n]](K\x01K\x02ea\x85R'), new Map([[1, 2]]));
});

test('object arrays slice, and give their columns', () => {
  assert.deepEqual(toList(parse(fixture('objects-fortran.npy'), { slice: '::-1, 1:' })), [
    ['e', 'f'],
    ['b', 'c'],
  ]);
  const frame = parse(fixture('data-frame.npy'));
  assert.deepEqual(field(frame, 'n').data, Int32Array.of(1, 2));
  assert.deepEqual(field(frame, 'word').data, ['a', null]);
});

test('shared references cannot blow a pickle up', () => {
  // 2^60 leaves, if it were a tree.
  const doubled = valueOf(`]${'2\x86'.repeat(60)}`);
  assert.equal(doubled[0], doubled[1]);
  const copies = `(c__builtin__\nset\nq\x01](${'N'.repeat(5000)}e\x85q\x02${'h\x01h\x02R'.repeat(5000)}t`;
  assert.throws(() => valueOf(copies), npyError('limit', /far more than it holds/));
});

for (const [opcodes, code, message] of [
  ['h\x09', 'format', /never stored/],
  ['Nr\xff\xff\xff\x7f', 'format', /memo index/],
  ['(0', 'format', /underflows/],
  ['NNa', 'format', /cannot hold them/],
  ['X\x01\0\0\0\xff', 'format', /UTF-8/],
  ['\x8e\xff\xff\xff\xff\xff\xff\xff\x7f', 'truncated', /truncated/],
  ['NQ', 'unsupported', /opcode 81/],
  ['\x80\x06N', 'unsupported', /newer than 5/],
  [`N${'\x85'.repeat(100_000)}`, 'limit', /limits.depth/],
]) {
  test(`refuses ${message}`, () => assert.throws(() => valueOf(opcodes), npyError(code, message)));
}

test('the pickle must hold the array that the header describes', () => {
  assert.throws(
    () => parse(npy(dict('|O8', '()'), pack('\x80\x02N.'))),
    npyError('format', /does not hold the object array/),
  );
});

const dtype = (name, state = 'U\x01<NNNK\x00K\x00K\x00') =>
  `cnumpy\ndtype\n${name}\x85R(K\x03${state}tb`;
const scalar = (type, bytes) =>
  `cnumpy\nscalar\n${type}U${String.fromCharCode(bytes.length)}${bytes}\x86R`;

test('one NumPy scalar may be referred to any number of times', () => {
  const list = valueOf(
    `](${scalar(dtype('U\x02i8'), '\x07\0\0\0\0\0\0\0')}q\x01${'h\x01'.repeat(5000)}e`,
  );
  assert.deepEqual(list, Array(5001).fill(7));
});

test('long doubles, other types of ml_dtypes and nested subarrays do not stop a pickle', () => {
  const two = scalar(dtype('U\x03f16'), '\0\0\0\0\0\0\0\x80\0\x40\0\0\0\0\0\0');
  assert.equal(toList(valueOf(two, { dtype: 'float64' })), 2);
  assert.equal(valueOf(scalar(dtype('cml_dtypes\nint4\n'), '\x03')).dtype, 'V1');
  const repeated = (type, size) =>
    dtype('U\x02V1', `U\x01|${type}K${size}\x85\x86NNK\x00K\x00K\x00`);
  const grid = repeated(repeated(dtype('U\x02u1'), '\x01'), '\x02');
  const record = dtype('U\x02V2', `U\x01|NU\x01x\x85}U\x01x${grid}K\x00\x86sK\x02K\x00K\x00`);
  assert.deepEqual(toList(valueOf(scalar(record, '\x05\x06'))), { x: [[5], [6]] });
});

const text = (value) => `U${String.fromCharCode(value.length)}${value}`;
const tuple = (...items) => `(${items.join('')}t`;
const ints = (...values) => tuple(...values.map((value) => `I${value}\n`));
const [U1, I2] = [dtype(text('u1')), dtype(text('i2'))];
const ndarray = (...state) => `cnumpy.core.multiarray\n_reconstruct\n)R${tuple(...state)}b`;
const fromBuffer = (...args) => `cnumpy._core.numeric\n_frombuffer\n${tuple(...args)}R`;
const recordType = (names, fields, size) =>
  dtype(text('V1'), `U\x01|N${names}}(${fields}uI${size}\nK\x01K\x10`);
const timeType = (metadata) => dtype(text('m8'), `U\x01<NNNK\x00K\x00K\x00${metadata}`);
const SIX = text('\0\x01\x02\x03\x04\x05');

test('every way to spell the order of a pickled array', () => {
  const columns = [
    [0, 2, 4],
    [1, 3, 5],
  ];
  for (const opcodes of [
    ndarray('K\x01', ints(2, 3), U1, '\x88', SIX),
    ndarray(ints(2, 3), U1, 'K\x01', SIX),
    fromBuffer(SIX, U1, ints(2, 3), text('F')),
    fromBuffer(SIX, U1, ints(2, 3), text('F'), 'N'),
    fromBuffer(SIX, U1, ints(3, 2), text('K'), ints(1, 0)),
  ])
    assert.deepEqual(toList(valueOf(opcodes)), columns);
  assert.deepEqual(toList(valueOf(ndarray(ints(3, 2), U1, 'N', SIX))), [
    [0, 1],
    [2, 3],
    [4, 5],
  ]);
});

test("a record's fields may have titles, and come in Python 2's order", () => {
  const titled = tuple(I2, 'K\x01', text('Title'));
  const fields = [text('b'), titled, text('Title'), titled, text('a'), tuple(U1, 'K\x00', 'K\x07')];
  const type = recordType(tuple(text('a'), text('b')), fields.join(''), 3);
  const value = valueOf(ndarray(ints(1), type, '\x89', text('\x01\x02\x01')));
  assert.deepEqual(toList(value), [{ a: 1, b: 258 }]);
  assert.deepEqual(
    value.fields.map(({ title }) => title),
    [undefined, 'Title'],
  );
});

test('time units, the floats of ml_dtypes and empty strings keep their types', () => {
  const minutes = timeType(tuple('N', tuple('C\x01m', 'K\x0f', 'K\x01', 'K\x01')));
  const spans = valueOf(ndarray(ints(1), minutes, '\x89', text('\x02\0\0\0\0\0\0\0')));
  assert.deepEqual([spans.dtype, spans.data], ['timedelta64[15m]', BigInt64Array.of(2n)]);
  const halves = valueOf(
    ndarray(ints(1), dtype('cml_dtypes\nbfloat16\n'), '\x89', text('\xc0\x3f')),
  );
  assert.deepEqual([halves.dtype, toList(halves)], ['bfloat16', [1.5]]);
  assert.equal(valueOf(scalar(dtype(text('U0')), '\0\0\0\0')), '');
});

test("a call of NumPy's that is not an array stays inert", () => {
  for (const [opcodes, name] of [
    [ndarray(ints(6), U1, '\x89'), '_reconstruct'],
    [ndarray('K\x01', 'N', ints(6), U1, '\x89', SIX), '_reconstruct'],
    [ndarray(ints(6), 'N', '\x89', SIX), '_reconstruct'],
    [ndarray(ints(6), 'cm\nC\n)R', '\x89', SIX), '_reconstruct'],
    [fromBuffer(SIX, U1), '_frombuffer'],
    [`cnumpy\nscalar\n${U1}\x85R`, 'scalar'],
    [scalar(dtype(text('O8')), ''), 'scalar'],
  ])
    assert.equal(valueOf(opcodes).pyClass.split('.').at(-1), name);
});

test('an array or dtype that contradicts itself is refused', () => {
  const sixOf = (type) => ndarray(ints(6), type, '\x89', SIX);
  const withField = (entry) => sixOf(recordType(tuple(text('a')), entry, 1));
  const broken = {
    'too few bytes': ndarray(ints(7), U1, '\x89', SIX),
    'too many bytes': ndarray(ints(0), U1, '\x89', SIX),
    'too many bytes for a scalar': scalar(U1, 'ab'),
    'bytes beyond Latin-1': ndarray(ints(2), U1, '\x89', 'X\x02\0\0\0\xc4\x80'),
    'a list for bytes': ndarray(ints(0), U1, '\x89', ']'),
    'bytes for objects': sixOf(dtype(text('O8'))),
    'too few objects': ndarray(ints(2), dtype(text('O8')), '\x89', ']Na'),
    'no shape': ndarray('N', U1, '\x89', SIX),
    'a negative size': ndarray(ints(-6), U1, '\x89', SIX),
    'a size that is not a number': ndarray(tuple('N'), U1, '\x89', SIX),
    'an axis twice': fromBuffer(SIX, U1, ints(3, 2), text('K'), ints(1, 1)),
    'an axis too high': fromBuffer(SIX, U1, ints(3, 2), text('K'), ints(0, 2)),
    'too few axes': fromBuffer(SIX, U1, ints(3, 2), text('K'), ints(0)),
    'a dtype with no name': sixOf(dtype('N')),
    'a dtype with no arguments': sixOf('cnumpy\ndtype\n)R'),
    'a dtype with no state': sixOf(`cnumpy\ndtype\n${text('u1')}\x85R`),
    'a subarray outside a record': sixOf(dtype(text('V1'), `U\x01|${tuple(U1, ints(1))}NNK\x01`)),
    'a subarray with no shape': withField(
      text('a') + tuple(dtype(text('V1'), `U\x01|${tuple(U1)}NNK\x01`), 'K\x00'),
    ),
    'a time whose metadata is None': sixOf(timeType('N')),
    'names that are not a tuple': sixOf(recordType(']', '', 1)),
    'fields that are not a dict': sixOf(dtype(text('V1'), 'U\x01|N)NK\x01')),
    'a time with no metadata': sixOf(timeType('')),
    'a time with no unit': sixOf(timeType(tuple('N', 'N'))),
    'a field that is missing': withField(text('b') + tuple(U1, 'K\x00')),
    'a field with no offset': withField(text('a') + tuple(U1)),
    'a field beyond its record': withField(text('a') + tuple(U1, 'K\x02')),
    'a field with no dtype': withField(text('a') + tuple('N', 'K\x00')),
  };
  for (const [what, opcodes] of Object.entries(broken))
    assert.throws(() => valueOf(opcodes), npyError('format', /unexpected form/), what);
});

test('each NaN key of a dict or a set stays an entry of its own', () => {
  const nan = 'G\x7f\xf8\0\0\0\0\0\0';
  const entries = valueOf(`}(${nan}K\x01${nan}K\x02u`);
  assert.deepEqual([...entries.values()], [1, 2]);
  const [first, second] = valueOf(`\x8f(${nan}${nan}\x90`);
  assert.deepEqual([first, toList(second)], [NaN, NaN]);
});
