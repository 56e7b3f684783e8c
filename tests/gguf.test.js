import assert from 'node:assert/strict';
import { File } from 'node:buffer';
import fs from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { convert, load, loadAll, open, toList } from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';
import { counted, gguf } from './support/models.js';
import { seeded } from './support/random.js';
import { folderHandler, serve } from './support/server.js';

const [F32, F16, Q8_0, Q8_1, Q8_K, I16, MXFP4, Q1_0] = [0, 1, 8, 9, 15, 25, 39, 41];
const HALF = [0x00, 0x38];
const floats = (name, ...values) => ({
  name,
  shape: [values.length],
  type: F32,
  data: Float32Array.from(values),
});

/** A Q8_0 matrix whose blocks all have the scale 0.5, and its values. */
function quantized(rows, columns) {
  const codes = new Int8Array(seeded(1).bytes(rows * columns).buffer);
  const data = new Uint8Array((codes.length / 32) * 34);
  for (let block = 0; block < codes.length / 32; block++)
    data.set([...HALF, ...codes.subarray(32 * block, 32 * block + 32)], 34 * block);
  const bytes = gguf({ tensors: [{ name: 'w', shape: [rows, columns], type: Q8_0, data }] });
  return { bytes, values: Float32Array.from(codes, (code) => code / 2) };
}

test('metadata keeps its types, in either byte order', async () => {
  const entries = [
    ['u8', 'u8', 255],
    ['i8', 'i8', -128],
    ['u16', 'u16', 65535],
    ['i16', 'i16', -2],
    ['u32', 'u32', 2 ** 32 - 1],
    ['i32', 'i32', -3],
    ['f32', 'f32', 0.25],
    ['f64', 'f64', 0.1],
    ['u64', 'u64', 2n ** 64n - 1n],
    ['i64', 'i64', -(2n ** 53n) - 1n],
    ['small', 'i64', -5],
    ['bool', 'bool', true],
    ['__proto__', 'string', 'é😀'],
  ];
  const lists = [
    ['tokens', 'array', ['string', ['a', Uint8Array.of(0xe2, 0x41)]]],
    [
      'nested',
      'array',
      [
        'array',
        [
          ['i16', [1, -1]],
          ['bool', []],
        ],
      ],
    ],
  ];
  for (const bigEndian of [false, true]) {
    const data = Uint8Array.from(bigEndian ? [1, 2, 3, 4] : [2, 1, 4, 3]);
    const tensors = [{ name: 't', shape: [2, 1], type: I16, data }];
    const file = await open(
      gguf({ entries: [...entries, ...lists], tensors, bigEndian, version: 2 }),
    );
    assert.deepEqual(Object.entries(file.metadata), [
      ...entries.map(([key, , value]) => [key, value]),
      ['tokens', ['a', '\udce2A']],
      ['nested', [[1, -1], []]],
    ]);
    assert.deepEqual(toList(await file.read()), [[0x102], [0x304]]);
  }
});

test('a header of any length is read, at the alignment that it states', async () => {
  const tokens = Array.from({ length: 20000 }, (_, i) => `token ${i}`);
  const entries = [
    ['tokens', 'array', ['string', tokens]],
    ['general.alignment', 'u32', 256],
    ['general.alignment', 'u32', 3],
  ];
  const bytes = gguf({ entries, tensors: [floats('a', 1), floats('b', 2)], alignment: 256 });
  for (const source of [counted(bytes), gzipSync(bytes), new Blob([bytes]).stream()]) {
    const file = await open(source);
    assert.deepEqual(file.metadata.tokens, tokens);
    assert.deepEqual(Object.values(file.metadata).slice(1), [256, 3]);
    assert.deepEqual(toList(await file.read({ name: 'b' })), [2]);
  }
  for (const limits of [{ values: 20000 }, { directoryBytes: 1e5 }, { members: 1 }])
    await assert.rejects(open(bytes, { limits }), npyError('limit', RegExp(Object.keys(limits))));
});

test('a quantised tensor reads as its values, whole or in any part', async (t) => {
  const { bytes, values } = quantized(300, 512);
  const file = await open(bytes);
  const { dtype, shape, quantization, bytes: size, storedBytes } = await file.info('w');
  assert.deepEqual(
    [dtype, shape, quantization, size, storedBytes],
    ['float32', [300, 512], 'Q8_0', 614400, 163200],
  );
  assert.deepEqual((await file.read()).data, values);
  const plain = await open(values, { storedAs: 'float32', shape });
  for (const options of [
    { slice: '7, 30:35' },
    { slice: '::-3, 5::100' },
    { slice: '..., -1', dtype: 'float64' },
    { take: [299, 0, 299] },
  ])
    assert.deepEqual(await file.read(options), await plain.read(options));
  const target = scratchFolder(t)('w.safetensors');
  await convert(bytes, target, { dtype: 'float16' });
  assert.deepEqual((await load(target)).data, values);
});

test('a slice costs only its blocks', async () => {
  const source = counted(quantized(1000, 512).bytes);
  const file = await open(source);
  assert.ok(source.read < 40_000, `${source.read}`);
  source.read = 0;
  await file.read({ slice: '900, 60:70' });
  assert.equal(source.read, 2 * 34);
});

test('the block types that the gguf package cannot check', async () => {
  const ramp = (length) => Array.from({ length }, (_, i) => (i % 200) - 100);
  const scale = new Uint8Array(Float32Array.of(3).buffer);
  const codes = Array.from({ length: 16 }, (_, i) => i + 16 * (15 - i));
  const e2m1 = [0, 0.5, 1, 1.5, 2, 3, 4, 6, 0, -0.5, -1, -1.5, -2, -3, -4, -6];
  for (const [type, block, values] of [
    [Q8_1, [...HALF, 0, 0, ...ramp(32)], ramp(32).map((code) => code / 2)],
    [Q8_K, [...scale, ...ramp(256), ...Array(32).fill(0)], ramp(256).map((code) => 3 * code)],
    [MXFP4, [128, ...codes], [...e2m1, ...e2m1.toReversed()].map((value) => 2 * value)],
    [Q1_0, [...HALF, ...Array(16).fill(0x55)], ramp(128).map((code) => (code % 2 ? -0.5 : 0.5))],
  ]) {
    const data = Uint8Array.from([...block, ...block]);
    const array = await load(
      gguf({ tensors: [{ name: 'w', shape: [2, values.length], type, data }] }),
    );
    assert.deepEqual(toList(array), [values, values], `type ${type}`);
  }
});

test('a tensor of a type that cannot be read fails alone', async () => {
  const block = { name: 'q', shape: [32], type: Q8_0, data: new Uint8Array(34) };
  const tensors = [{ ...floats('old', 1), type: 31 }, block, floats('a', 0)];
  const file = await open(gguf({ tensors, bigEndian: true }));
  await assert.rejects(file.read({ name: 'old' }), npyError('unsupported', /Q4_0_4_4 \(id 31\)/));
  await assert.rejects(file.read({ name: 'q' }), npyError('unsupported', /Q8_0 in a big-endian/));
  assert.deepEqual(toList(await file.read({ name: 'a' })), [0]);
});

const one = floats('a', 1);
const withCount = (offset, bytes) => (bytes.writeUInt32LE(2 ** 20, offset), bytes);
for (const [bytes, code, message] of [
  [gguf({ version: 1 }), 'unsupported', /version 1/],
  [gguf({ tensors: [one, { ...floats('b', 2), offset: 0 }] }), 'format', /"b" overlaps tensor "a"/],
  [gguf({ tensors: [one, one] }), 'format', /twice/],
  [gguf({ tensors: [{ ...one, offset: 2n ** 64n - 8n }] }), 'truncated', /"a" ends at byte/],
  [gguf({ tensors: [{ ...one, shape: [1000], type: F16 }] }), 'truncated', /"a" ends/],
  [gguf({ tensors: [{ ...one, shape: [2 ** 40, 2 ** 40] }] }), 'format', /overflows/],
  [gguf({ tensors: [{ ...one, shape: [32, 1], type: Q8_0 }] }), 'format', /not whole Q8_0 blocks/],
  [gguf({ entries: [['general.alignment', 'u32', 24]] }), 'format', /power of two/],
  [withCount(8, gguf({})), 'truncated', /from byte 24, the header/],
  [withCount(45, gguf({ entries: [['k', 'array', ['u8', []]]] })), 'truncated', /from byte 49/],
  [withCount(33, gguf({ entries: [['k', 'u8', 1]] })), 'format', /unknown type/],
]) {
  test(`refuses ${message}`, () => assert.rejects(open(bytes), npyError(code, message)));
}

test('a split model opens from its first file, its folder or a list', async (t) => {
  const inFolder = scratchFolder(t);
  const nameOf = (i) => `my model-0000${i + 1}-of-00003.gguf`;
  const partOf = (i, tensors, total = 2) => {
    const entries = [
      ['split.no', 'u16', i],
      ['split.count', 'u16', 3],
      ['split.tensors.count', 'i32', total],
    ];
    return gguf({ entries, tensors });
  };
  const parts = [partOf(0, []), partOf(1, [floats('a', 1)]), partOf(2, [floats('b', 2)])];
  parts.forEach((bytes, i) => fs.writeFileSync(inFolder(nameOf(i)), bytes));
  const server = await serve(folderHandler(inFolder()));
  t.after(server.close);
  const files = parts.map((bytes, i) => new File([bytes], nameOf(i))).reverse();
  const first = inFolder(nameOf(0));
  for (const source of [first, new URL(`${server.url}/${nameOf(0)}`), inFolder(), files])
    assert.deepEqual(
      [...(await loadAll(source)).values()].map((array) => toList(array)),
      [[1], [2]],
    );
  assert.deepEqual([...(await loadAll(inFolder(nameOf(2)))).keys()], ['b']);

  await assert.rejects(open(files[2]), npyError('argument', /all of its files in a list/));
  await assert.rejects(open(parts[0]), npyError('argument', /first of 3 files/));
  await assert.rejects(
    open(files.slice(1)),
    npyError('io', /00003-of-00003.gguf": it is not among/),
  );
  for (const [last, message] of [
    [parts[1], /does not say that it is file 3 of 3/],
    [partOf(2, [floats('a', 1)]), /repeats tensor "a"/],
    [partOf(2, []), /hold 1 tensors, and should hold 2/],
  ]) {
    fs.writeFileSync(inFolder(nameOf(2)), last);
    await assert.rejects(open(first), npyError('format', message));
  }
});
