// Pickled arrays of JAX, dill, MLX, pyarrow and the array module. See fixtures/libraries/make.py.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { load, loadAll, open, parse, parseAll, toList } from 'npy-wasm';
import { pack, recording } from './support/build.js';
import { call, ints, mapping, text, torchZip, tuple } from './support/checkpoints.js';
import { npyError } from './support/helpers.js';

const DIRECTORY = new URL('fixtures/libraries/', import.meta.url);
const readFixture = (name) => new Uint8Array(readFileSync(new URL(name, DIRECTORY)));
const EXPECTED = JSON.parse(readFileSync(new URL('expected.json', DIRECTORY), 'utf8'));

/** As in expected.json, which has 64-bit integers and times as numbers. */
function describeArray([name, array]) {
  const values = array.data instanceof BigInt64Array ? [...array.data] : toList(array);
  const json = JSON.stringify(values, (_, value) =>
    typeof value === 'bigint' ? Number(value) : value,
  );
  return [name, array.dtype, JSON.parse(json)];
}
const describeArrays = (arrays) => Array.from(arrays, describeArray);

for (const fileName of readdirSync(DIRECTORY)) {
  const [, library, extension] = /^(\w+)(?:-\d)?\.(pkl|npy)$/.exec(fileName) ?? [];
  const expected = EXPECTED[library];
  if (!expected) continue;
  test(`${fileName} has the arrays that its library gives`, async () => {
    const bytes = readFixture(fileName);
    await using file = await open(bytes, extension === 'pkl' ? { format: 'pickle' } : {});
    for (const [name, dtype, values] of expected)
      assert.deepEqual(describeArray([name, await file.read({ name })]), [name, dtype, values]);
    if (extension === 'pkl') {
      assert.deepEqual(
        file.names,
        expected.map(([name]) => name),
      );
      // dill saves the attributes of np.matrix.
      assert.deepEqual(file.metadata, library === 'dill' ? { 'matrix._getitem': false } : {});
      assert.deepEqual(describeArrays(await file.object()), expected);
    } else if (library !== 'arrow') {
      assert.deepEqual(describeArrays(parse(bytes).data[0]), expected);
    }
  });
}

test('a checkpoint may hold the same arrays', async () => {
  const opcodes = readFixture('dill-2.pkl').subarray(2, -1);
  assert.deepEqual(describeArrays(await loadAll(torchZip(opcodes))), EXPECTED.dill);
});

test("JAX 0.3's arrays are read from a pickle and from a .npz", async () => {
  const expected = [
    ['mlp/~/linear_0.w', 'float32', EXPECTED.jax[0][2]],
    ['mlp/~/linear_0.b', 'int32', Array.from({ length: 100 }, (_, index) => index)],
    ['norm.scale', 'float16', [1, -2, 0.5]],
  ];
  assert.deepEqual(describeArrays(await loadAll(readFixture('old-jax.pkl'))), expected);
  const archive = readFixture('old-jax.npz');
  for (const [name, dtype, values] of expected)
    assert.deepEqual(describeArray([name, await load(archive, { name })]), [name, dtype, values]);
  assert.deepEqual(toList(parseAll(archive).get('norm').data[0].get('scale')), [1, -2, 0.5]);
});

test('open does not read the items of a wrapped array', async () => {
  const size = 1 << 22;
  const items = pack('B', [size, 4], new Uint8Array(size).fill(7));
  const dtype = `${call('numpy', 'dtype', text('u1'))}(K\x03${text('|')}NNNK\0K\0K\0tb`;
  const jax = `cjax._src.array\n_reconstruct_array\n(cnumpy._core.multiarray\n_reconstruct\n)`;
  const stdlib = `carray\n_array_reconstructor\n(carray\narray\n${text('B')}K\0`;
  for (const opcodes of [
    pack(`${jax}(K\x01${ints(size)}${dtype}\x89`, items, 't}tR'),
    pack(stdlib, items, 'tR'),
  ]) {
    const source = recording(pack('\x80\x04', opcodes, '.'));
    assert.deepEqual(toList(await load(source, { slice: '-2:' })), [7, 7]);
    assert.ok(source.bytesRead < size / 8, `${source.bytesRead} bytes`);
  }
});

test('an array.array from a big-endian machine is swapped, and UTF-16 is an error', async () => {
  const createPickle = (format) =>
    pack(
      '\x80\x04',
      call('array', '_array_reconstructor', 'N', 'N', `L${format}\n`, 'C\x02\x01\x02'),
      '.',
    );
  assert.deepEqual((await load(createPickle(5))).data, Int16Array.of(0x0102));
  await assert.rejects(load(createPickle(18)), npyError('unsupported', /array\.array.*UTF-16/));
  await assert.rejects(load(createPickle(8)), npyError('format', /unexpected form/));
});

test("a pyarrow table's columns are arrays, and nulls are masked", async () => {
  await using file = await open(readFixture('arrow-tables.pkl'));
  assert.deepEqual(file.names, ['table.n', 'table.n.mask', 'table.s', 'batch.x']);
  assert.deepEqual(toList(await file.read({ name: 'table.n' })), [1, NaN, 3]);
  assert.deepEqual(toList(await file.read({ name: 'table.s' })), ['a', 'b', 'c']);
  const { data, mask } = (await file.object()).get('table').get('n');
  assert.deepEqual([data, mask], [BigInt64Array.of(1n, 0n, 3n), Uint8Array.of(0, 1, 0)]);
});

test('a pyarrow array is checked against its buffers and the limits', async () => {
  const arrow = (name, ...args) => call('pyarrow.lib', name, ...args);
  const createPickle = (alias, length, ...buffers) => {
    const wrapped = buffers.map((bytes) =>
      arrow('py_buffer', `C${String.fromCharCode(bytes.length)}${bytes}`),
    );
    const type = arrow('type_for_alias', text(alias));
    const data = tuple(type, `L${length}\n`, 'K\0K\0', tuple('N', ...wrapped), ']N');
    return pack('\x80\x04', arrow('_restore_array', data), '.');
  };
  assert.deepEqual((await load(createPickle('int16', 1, '\x01\x02'))).data, Int16Array.of(0x0201));
  for (const bytes of [
    createPickle('int16', 2, '\x01\x02'),
    createPickle('string', 1, '\0\0\0\0\x02\0\0\0', 'a'),
  ])
    await assert.rejects(load(bytes), npyError('format', /pyarrow array's buffers/));
  await assert.rejects(
    load(createPickle('null', 2 ** 31 - 1)),
    npyError('limit', /limits\.values/),
  );
});

test('an array that is not decoded is a member whose error says what it is', async () => {
  const messages = {
    ragged: /pyarrow array has the type "list_"/,
    decimal: /pyarrow array has the type "decimal128"/,
    time: /pyarrow array has the type "time32\[s\]"/,
    int4: /dtype "int4" of "ml_dtypes", with 1-byte items/,
    float8_e4m3: /dtype "float8_e4m3" of "ml_dtypes"/,
    series: /Polars "Series"/,
    subclass: /NumPy array, of class "PrefixedState"/,
  };
  await using file = await open(readFixture('undecoded.pkl'));
  assert.deepEqual(file.names, ['good', ...Object.keys(messages)]);
  assert.deepEqual(file.metadata, {});
  for (const [name, message] of Object.entries(messages))
    await assert.rejects(file.read({ name }), npyError('unsupported', message));
  assert.deepEqual((await file.read({ name: 'good' })).shape, [2, 3]);
  const whole = await file.object();
  assert.deepEqual(whole.get('int4').data, Uint8Array.of(15, 7));
  assert.equal(whole.get('ragged').pyClass, 'pyarrow.lib._restore_array');
  await assert.rejects(
    load(readFixture('undecoded.joblib'), { name: 'int4' }),
    npyError('unsupported', messages.int4),
  );
});

test('an extension dtype has the item size that its pickle states', async () => {
  const dtype = `${call('numpy', 'dtype', 'cml_dtypes\ncomplex32\n')}(K\x03${text('<')}NNNK\x04K\x02K\0tb`;
  const array = `${call('numpy._core.multiarray', '_reconstruct')}(K\x01${ints(1)}${dtype}\x89C\x04abcdtb`;
  await using file = await open(pack('\x80\x04', mapping({ z: array }), '.'));
  await assert.rejects(file.read(), npyError('unsupported', /"complex32".*4-byte items/));
  assert.equal((await file.object()).get('z').dtype, 'V4');
});
