import assert from 'node:assert/strict';
import { File } from 'node:buffer';
import fs from 'node:fs';
import { test } from 'node:test';
import { convert, load, loadAll, open, toList } from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';
import {
  attribute,
  counted,
  external,
  field,
  floatField,
  initializer,
  node,
  onnx,
  packed,
  tensor,
} from './support/models.js';
import { seeded } from './support/random.js';
import { folderHandler, serve } from './support/server.js';

const [FLOAT, INT8, INT32, INT64, STRING, FLOAT16, UINT4, INT4, INT2] = [
  1, 3, 6, 7, 8, 10, 21, 22, 26,
];
const raw = (...values) => field(9, Float32Array.from(values));
const valuesOf = async (source) =>
  Object.fromEntries([...(await loadAll(source))].map(([name, array]) => [name, toList(array)]));

test('numbers are read packed, unpacked or mixed, with fields in any order', async () => {
  const model = onnx(
    initializer('packed', FLOAT, [2], field(4, Float32Array.of(1, 2))),
    initializer(
      'loose',
      FLOAT,
      [3],
      floatField(4, 1),
      field(12, 'doc'),
      field(4, Float32Array.of(2, 3)),
    ),
    field(
      5,
      field(5, -1),
      field(8, 'mixed'),
      packed(5, [-128, 127]),
      field(2, INT8),
      packed(1, [1, 3]),
    ),
    initializer('bits', FLOAT16, [], field(5, 15360)),
    initializer('empty', INT64, [0, 2]),
    initializer('words', STRING, [2, 1], field(6, 'é'), field(6, '')),
  );
  assert.deepEqual(await valuesOf(model), {
    packed: [1, 2],
    loose: [1, 2, 3],
    mixed: [[-1, -128, 127]],
    bits: 1,
    empty: [],
    words: [['é'], ['']],
  });
});

test('strings convert as a string array', async (t) => {
  const target = scratchFolder(t)('words.npz');
  await convert(onnx(initializer('w', STRING, [2, 1], field(6, '😀é'), field(6, ''))), target);
  const array = await load(target);
  assert.deepEqual([array.dtype, toList(array)], ['U2', [['😀é'], ['']]]);
});

test('integers of 4 and 2 bits are widened', async () => {
  const model = onnx(
    initializer('u', UINT4, [3, 1], field(9, [0xf1, 0x08])),
    initializer('i', INT4, [3], packed(5, [0xf1, 0x08])),
    initializer('two', INT2, [5], field(9, [0b11100100, 1])),
  );
  assert.deepEqual(await valuesOf(model), {
    u: [[1], [15], [8]],
    i: [1, -1, -8],
    two: [0, 1, -2, -1, 1],
  });
  assert.deepEqual(toList(await load(model, { name: 'i', slice: '1:' })), [-1, -8]);
});

test('6-bit floats are widened to float8_e4m3fn, from raw bytes and from entries', async () => {
  for (const [type, mantissaBits, bias] of [
    [27, 3, 1],
    [28, 2, 3],
  ]) {
    const decode = (code) => {
      const [exponent, mantissa] = [(code & 31) >> mantissaBits, (code / 2 ** mantissaBits) % 1];
      const magnitude = (mantissa + Math.min(exponent, 1)) * 2 ** (Math.max(exponent, 1) - bias);
      return code & 32 ? -magnitude : magnitude;
    };
    // Each count leaves another number of bits in the last byte, which ends the file.
    for (const count of [64, 65, 66, 67]) {
      const codes = Array.from({ length: count }, (_, i) => (i * 37) % 64);
      const bits = codes.reduceRight((sum, code) => (sum << 6n) | BigInt(code), 0n);
      const bytes = Uint8Array.from({ length: Math.ceil((6 * count) / 8) }, (_, i) =>
        Number((bits >> BigInt(8 * i)) & 255n),
      );
      for (const data of [field(9, bytes), packed(5, codes)]) {
        const file = await open(onnx(initializer('w', type, [count], data)));
        const array = await file.read();
        assert.deepEqual([array.dtype, toList(array)], ['float8_e4m3fn', codes.map(decode)]);
        assert.deepEqual(
          toList(await file.read({ slice: '5::3' })),
          toList(array).filter((_, i) => i >= 5 && i % 3 === 2),
        );
      }
    }
  }
});

test('a long field of varints can be read in any part', async () => {
  const random = seeded(2);
  const values = Int32Array.from({ length: 60000 }, () => (random() * 2 ** 32) >> random.below(32));
  const [head, tail] = [[...values.subarray(0, 50000)], [...values.subarray(50000)]];
  const fields = [
    packed(5, head),
    field(12, 'x'.repeat(70000)),
    Buffer.concat(tail.map((value) => field(5, value))),
  ];
  const file = await open(counted(onnx(initializer('v', INT32, [600, 100], ...fields))));
  const plain = await open(values, { storedAs: 'int32', shape: [600, 100] });
  for (const slice of ['-1', '3, 5:9', '::-7, ::9', undefined])
    assert.deepEqual(await file.read({ slice }), await plain.read({ slice }));
});

test('constants, subgraphs and functions have tensors too', async () => {
  const branch = (value) => [initializer('w', FLOAT, [], raw(value))];
  const constant = (name, ...fields) => node('Constant', name, attribute(...fields));
  const model = Buffer.concat([
    onnx(
      node(
        'If',
        'out',
        attribute('then_branch', field(6, ...branch(2))),
        attribute('many', field(11, ...branch(3))),
      ),
      constant('t', 'value', field(5, tensor('ignored', FLOAT, [1], raw(4)))),
      constant('f', 'value_float', floatField(2, 0.5)),
      constant('zero', 'value_int'),
      constant('fs', 'value_floats', floatField(7, 1), floatField(7, 2)),
      constant('is', 'value_ints', field(8, -1), packed(8, [300, 2])),
      constant('s', 'value_string', field(4, 'text')),
      node('ConstantOfShape', 'fill', attribute('value', field(5, tensor('', FLOAT, [1], raw(9))))),
      node('Constant', 'custom', attribute('value_int', field(3, 9)), field(7, 'com.example')),
      ...branch(1),
    ),
    field(
      25,
      field(7, field(2, 'local'), field(4, 'Constant'), attribute('value_int', field(3, 7))),
    ),
    field(14, field(1, 'author'), field(2, 'someone')),
  ]);
  assert.deepEqual(await valuesOf(model), {
    w: 1,
    'w#2': 2,
    'w#3': 3,
    t: [4],
    f: 0.5,
    zero: 0n,
    fs: [1, 2],
    is: [-1n, 300n, 2n],
    s: 'text',
    local: 7n,
  });
  assert.deepEqual((await open(model)).metadata, { author: 'someone' });
});

test('a sparse tensor reads dense, within the limits', async () => {
  const sparse = (indexShape, indices, shape = [2, 2]) =>
    onnx(
      field(
        15,
        field(1, tensor('s', FLOAT, [2], raw(5, 6))),
        field(2, tensor('', INT64, indexShape, packed(7, indices))),
        packed(3, shape),
      ),
    );
  for (const model of [sparse([2], [1, 2]), sparse([2, 2], [0, 1, 1, 0])])
    assert.deepEqual([...(await load(model)).data], [0, 5, 6, 0]);
  await assert.rejects(load(sparse([2], [1, 4])), npyError('format', /index 4 is outside/));
  await assert.rejects(load(sparse([1], [1])), npyError('format', /lacks an int64 index/));
  const huge = await open(sparse([2], [1, 2], [2 ** 20, 2 ** 20]));
  assert.equal((await huge.info()).size, 2 ** 40);
  await assert.rejects(huge.read(), npyError('limit', /decodedBytes/));
});

test('listing does not read the data', async () => {
  const big = field(9, new Float32Array(2 ** 18));
  const source = counted(
    onnx(...['a', 'b', 'c'].map((name) => initializer(name, FLOAT, [2 ** 18], big))),
  );
  assert.deepEqual((await open(source)).names, ['a', 'b', 'c']);
  assert.ok(source.read < 40_000, `${source.read}`);
});

test('a tensor whose data does not match its shape fails alone', async () => {
  const faults = {
    short: [FLOAT, [2], raw(1), /need 8 bytes, and it has 4/],
    absent: [FLOAT, [2 ** 40], '', /1099511627776 values, and it has 0/],
    bomb: [INT64, [2 ** 40], packed(7, [1]), /it has at most 1/],
    few: [INT64, [2], packed(7, [300]), /need 2 values, and it has 1/],
    many: [INT64, [1], packed(7, [1, 2]), /need 1 values, and it has more/],
    length: [FLOAT, [1], external({ location: 'x', length: 8 }), /external data has 8/],
    offset: [FLOAT, [1], external({ location: 'x', offset: -1 }), /no valid location/],
  };
  const file = await open(
    onnx(
      ...Object.entries(faults).map(([name, fault]) => initializer(name, ...fault.slice(0, 3))),
      initializer('new', 99, [1]),
      initializer('good', FLOAT, [], raw(1)),
    ),
  );
  for (const [name, fault] of Object.entries(faults))
    await assert.rejects(file.read({ name }), npyError('format', fault[3]));
  await assert.rejects(file.read({ name: 'new' }), npyError('unsupported', /type 99/));
  assert.equal(toList(await file.read({ name: 'good' })), 1);
});

const nested = (depth) =>
  depth ? node('If', 'x', attribute('g', field(6, nested(depth - 1)))) : '';
for (const [bytes, code, message, limits] of [
  [onnx(initializer('a', FLOAT, [1], raw(1))).subarray(0, -1), 'truncated', /past the file's end/],
  [onnx([0x2a, 0x05, 0x08]), 'format', /past the end of its message/],
  [onnx([0x0b]), 'format', /impossible tag/],
  [field(1, 10), 'format', /no graph/],
  [onnx(initializer('a', FLOAT, [-1])), 'format', /negative dimension/],
  [onnx(nested(100)), 'limit', /nesting/],
  [onnx(...Array(100).fill(field(5))), 'limit', /limits.values/, { values: 1000 }],
  [onnx(node('Add', 'x'.repeat(50000))), 'limit', /outline/, { directoryBytes: 1000 }],
]) {
  test(`refuses ${message}`, () =>
    assert.rejects(open(bytes, { format: 'onnx', limits }), npyError(code, message)));
}

test('external data is found beside the model', async (t) => {
  const inFolder = scratchFolder(t);
  const model = onnx(
    initializer('a', FLOAT, [2], external({ location: './weights.bin', offset: 1, length: 8 })),
    initializer('q', INT4, [2], external({ location: 'weights.bin' })),
    initializer('inside', FLOAT, [], raw(3)),
  );
  const data = Buffer.concat([Buffer.of(0x2f), Buffer.from(Float32Array.of(1, 2).buffer)]);
  fs.writeFileSync(inFolder('model.onnx'), model);
  fs.writeFileSync(inFolder('weights.bin'), data);
  const server = await serve(folderHandler(inFolder()));
  t.after(server.close);
  const files = [new File([data], 'weights.bin'), new File([model], 'model.onnx')];
  for (const source of [inFolder('model.onnx'), `${server.url}/model.onnx`, inFolder(), files]) {
    await convert(source, inFolder('.out.npz'));
    for (const each of [source, inFolder('.out.npz')])
      assert.deepEqual(await valuesOf(each), { a: [1, 2], q: [-1, 2], inside: 3 });
  }

  const alone = await open(model);
  assert.deepEqual((await alone.info('a')).shape, [2]);
  await assert.rejects(
    alone.read({ name: 'a' }),
    npyError('argument', /"weights.bin".*path or URL/),
  );
  fs.truncateSync(inFolder('weights.bin'), 8);
  await assert.rejects(
    loadAll(inFolder('model.onnx')),
    npyError('truncated', /byte 9 of "weights.bin"/),
  );
  fs.rmSync(inFolder('weights.bin'));
  await assert.rejects(loadAll(inFolder('model.onnx')), npyError('io', /"weights.bin": ENOENT/));
});

test("external data cannot leave the model's folder", async (t) => {
  const inFolder = scratchFolder(t);
  const modelAt = (location) => {
    fs.writeFileSync(
      inFolder('model/m.onnx'),
      onnx(initializer('a', INT8, [1], external({ location }))),
    );
    return inFolder('model/m.onnx');
  };
  fs.mkdirSync(inFolder('model'));
  fs.writeFileSync(inFolder('private'), 'x');
  for (const location of ['../private', inFolder('private'), 'a/../../private', '..\\private'])
    await assert.rejects(open(modelAt(location)), npyError('format', /leads out/));
  fs.symlinkSync(inFolder('private'), inFolder('model/link'));
  for (const source of [modelAt('link'), inFolder('model')])
    await assert.rejects(loadAll(source), npyError('format', /folder/));
});
