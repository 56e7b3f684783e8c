import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { convert, load, loadAll, open, toList } from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';
import { counted, gguf } from './support/models.js';
import { seeded } from './support/random.js';
import { folderHandler, serve } from './support/server.js';

const [F32, F16, Q8_0, NVFP4, F8_E4M3, PTQ1_0] = [0, 1, 8, 40, 43, 143];
const E2M1 = [0, 0.5, 1, 1.5, 2, 3, 4, 6, 0, -0.5, -1, -1.5, -2, -3, -4, -6];

function decodeE4m3(code) {
  const [exponent, mantissa] = [(code >> 3) & 15, (code & 7) / 8];
  return (
    (code & 128 ? -1 : 1) * (mantissa + Math.min(exponent, 1)) * 2 ** (Math.max(exponent, 1) - 7)
  );
}

/** A random tensor, and its values before any scale. */
function createWeight(name, type, shape) {
  const count = shape.reduce((a, b) => a * b);
  const data = seeded(3).bytes(type === NVFP4 ? (count / 64) * 36 : count);
  const isScale = (i) => type === NVFP4 && i % 36 < 4;
  data.forEach((byte, i) => {
    if (isScale(i)) data[i] = byte % 127;
    else if (byte % 128 === 127) data[i] = 0;
  });
  const values = Float32Array.from({ length: count }, (_, i) => {
    if (type === F8_E4M3) return decodeE4m3(data[i]);
    const [block, group] = [36 * (i >> 6), (i >> 4) & 3];
    const codes = data[block + 4 + 8 * group + (i & 7)];
    return decodeE4m3(data[block + group]) * E2M1[i & 8 ? codes >> 4 : codes & 15];
  });
  return { name, type, shape, data, values };
}

const createScale = (name, values) => ({
  name,
  type: F32,
  shape: [values.length],
  data: Float32Array.from(values),
});

const getScaledValues = ({ values }, { data }) =>
  values.map((value, i) => value * data[Math.floor(i / (values.length / data.length))]);

for (const [typeName, type] of Object.entries({ NVFP4, F8_E4M3 })) {
  test(`${typeName} is multiplied by the scale of its tensor, expert or row`, async () => {
    for (const [shape, scaleCount] of [
      [[700, 128], 1],
      [[700, 128], 700],
      [[5, 111, 192], 5],
      [[5, 111, 192], 1],
    ]) {
      const weight = createWeight('x.weight', type, shape);
      const factors = Array.from({ length: scaleCount }, (_, i) => 0.1 / (2688 + i));
      const scale = createScale('x.scale', factors);
      const expected = await open(getScaledValues(weight, scale), { storedAs: 'float32', shape });
      const file = await open(counted(gguf({ tensors: [weight, scale] })));
      const { dtype, quantization } = await file.info('x.weight');
      assert.deepEqual([dtype, quantization], ['float32', typeName]);
      for (const options of [{ slice: '3, ..., 60:70' }, {}, { slice: '::-2' }, { take: [4, 0] }])
        assert.deepEqual(
          await file.read({ name: 'x.weight', ...options }),
          await expected.read(options),
        );
    }
  });
}

test('a scale that has been applied is renamed, also in a conversion', async (t) => {
  const [weight, scale] = [createWeight('x.weight', NVFP4, [2, 64]), createScale('x.scale', [0.1])];
  const others = [
    createScale('x.input_scale', [3]),
    { name: 'y.weight', type: Q8_0, shape: [32], data: new Uint8Array(34) },
    createScale('y.scale', [4]),
  ];
  const bytes = gguf({ tensors: [scale, weight, ...others] });
  const names = ['x.applied_scale', 'x.weight', 'x.input_scale', 'y.weight', 'y.scale'];
  assert.deepEqual((await open(bytes)).names, names);
  await assert.rejects(load(bytes, { name: 'x.scale' }), npyError('not-found'));

  const target = scratchFolder(t)('model.safetensors');
  await convert(bytes, target);
  const arrays = await loadAll(target);
  assert.deepEqual([...arrays.keys()].sort(), names.toSorted());
  assert.deepEqual(arrays.get('x.weight').data, getScaledValues(weight, scale));
  assert.deepEqual(arrays.get('x.applied_scale').data, scale.data);
});

test('a tensor with no scale reads as it is stored', async () => {
  const tensors = [
    createWeight('a.weight', NVFP4, [64]),
    createWeight('b.weight', F8_E4M3, [3, 5]),
  ];
  const [a, b] = (await loadAll(gguf({ tensors }))).values();
  assert.deepEqual([a.dtype, a.data], ['float32', tensors[0].values]);
  assert.deepEqual([b.dtype, b.data], ['float8_e4m3fn', tensors[1].values]);
});

test('a scale is found in another file of a split model', async (t) => {
  const getPath = scratchFolder(t);
  const getName = (index) => `model-0000${index + 1}-of-00003.gguf`;
  const weight = createWeight('x.weight', NVFP4, [2, 3, 64]);
  const scale = createScale('x.scale', [0.1, 0.2]);
  for (const [index, tensors] of [[], [weight], [scale]].entries()) {
    const entries = [
      ['split.no', 'u16', index],
      ['split.count', 'u16', 3],
    ];
    fs.writeFileSync(getPath(getName(index)), gguf({ entries, tensors }));
  }
  const server = await serve(folderHandler(getPath()));
  t.after(server.close);
  for (const source of [getPath(getName(0)), getPath(), `${server.url}/${getName(0)}`])
    assert.deepEqual((await loadAll(source)).get('x.weight').data, getScaledValues(weight, scale));
  await assert.rejects(
    load(getPath(getName(1))),
    npyError('argument', /scale "x.scale" in another file/),
  );
});

test('a weight fails alone if its scale cannot be applied', async () => {
  const weight = createWeight('x.weight', NVFP4, [2, 3, 64]);
  const scale = createScale('x.scale', [1]);
  for (const [others, message] of [
    [[createScale('x.scale', [1, 2, 3])], /"x.scale" has 3 values; expected 1 or 2/],
    [[{ ...scale, type: F16 }], /"x.scale" has type F16; expected F32/],
    [[scale, createScale('x.applied_scale', [1])], /"x.applied_scale" exists/],
  ]) {
    const file = await open(gguf({ tensors: [weight, ...others] }));
    await assert.rejects(file.read({ name: 'x.weight' }), npyError('format', message));
    assert.deepEqual((await file.read({ name: 'x.scale' })).shape, others[0].shape);
  }
});

test('a tensor of an unsupported type fails alone, and the error names the type', async () => {
  for (const [type, message] of [
    [PTQ1_0, /"x".*type PTQ1_0 \(id 143\)/],
    [200, /"x".*type id 200/],
  ]) {
    const tensors = [{ name: 'x', type, shape: [128], data: new Uint8Array(28) }];
    const file = await open(gguf({ tensors: [...tensors, createScale('y', [2])] }));
    await assert.rejects(file.read({ name: 'x' }), npyError('unsupported', message));
    assert.deepEqual(toList(await file.read({ name: 'y' })), [2]);
  }
});
