import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { convert, encode, load, loadAll, parse, parseAll, save, toList } from 'npy-wasm';
import { chunked, counting, pack, pickled, zip } from './support/build.js';
import { fixture, npyError, scratchFolder } from './support/helpers.js';
import { objectNpy } from './support/object-npy.js';

const dtypes = async (path) =>
  Object.fromEntries([...(await loadAll(path))].map(([name, { dtype }]) => [name, dtype]));

test('every format converts to every other', async (t) => {
  const inFolder = scratchFolder(t);
  const array = counting(700, 500);
  const targets = [
    ['a.npy', { order: 'F' }],
    ['a.npz', { compress: true, order: 'F' }],
    ['b.npz', {}],
    ['a.safetensors', {}],
  ];
  for (const [, options] of targets) {
    for (const format of ['npy', 'npz', 'safetensors']) {
      if ((options.compress && format !== 'npz') || (options.order && format === 'safetensors'))
        continue;
      const source = encode(array, { ...options, format });
      for (const [name, write] of [...targets, ['a.raw', {}]]) {
        await convert(chunked(source, 99_999), inFolder(name), write);
        assert.deepEqual(
          (await load(inFolder(name), { storedAs: 'int32' })).data,
          array.data,
          `${format} to ${name}`,
        );
      }
    }
  }
});

test('dtype recasts floating arrays, and leaves the others alone', async (t) => {
  const path = scratchFolder(t)('a.safetensors');
  await convert(fixture('model.safetensors'), path, { dtype: 'float16' });
  assert.deepEqual(await dtypes(path), {
    ids: 'int64',
    w: 'float16',
    half: 'float16',
    none: 'float16',
    tiny: 'float16',
    flag: 'bool',
  });
});

test('what JS cannot hold is copied as it is', async (t) => {
  const inFolder = scratchFolder(t);
  for (const name of ['long-double.npy', 'big-endian.npy', 'fortran.npy', 'records.npy']) {
    await convert(fixture(name), inFolder('a.npz'), { compress: true });
    await convert(inFolder('a.npz'), inFolder('a.npy'));
    assert.deepEqual(new Uint8Array(fs.readFileSync(inFolder('a.npy'))), fixture(name));
  }
});

test('include, exclude and rename choose the arrays', async (t) => {
  const path = scratchFolder(t)('a.npz');
  const names = async (options) =>
    (await convert(fixture('model.safetensors'), path, options)).names;
  assert.deepEqual(await names({ include: ['w', 'h?l*', /^t/g] }), ['w', 'half', 'tiny']);
  assert.deepEqual(
    await names({ include: (name) => name.length === 4, exclude: '*n*', rename: { flag: 'f' } }),
    ['half', 'f'],
  );
  assert.deepEqual(await names({ include: 'w', rename: (name) => `model.${name}` }), ['model.w']);
  await assert.rejects(
    names({ include: ['w', 'typo'] }),
    npyError('not-found', /"typo" matches no array/),
  );
  await assert.rejects(names({ rename: { typo: 'x' } }), npyError('not-found', /"typo"/));
  await assert.rejects(
    names({ rename: new Map([['w', 'ids']]) }),
    npyError('argument', /two arrays called "ids"/),
  );
  await assert.rejects(names({ exclude: '*' }), npyError('not-found'));
});

test('a pickled dict flattens to dotted names', async (t) => {
  const path = scratchFolder(t)('a.safetensors');
  await convert(fixture('weights.npy'), path, { dtype: 'bfloat16' });
  assert.deepEqual(await dtypes(path), {
    epoch: 'int64',
    sizes: 'int64',
    'blocks.0': 'bfloat16',
    'blocks.1': 'bfloat16',
    'dense.b': 'bfloat16',
    'dense.w': 'bfloat16',
  });
  assert.deepEqual(toList(await load(path, { name: 'dense.w' })), [
    [1, 1],
    [1, 1],
  ]);
  assert.deepEqual((await convert(fixture('weights.npy'), path, { include: 'dense.*' })).names, [
    'dense.b',
    'dense.w',
  ]);
});

test('what the target cannot hold is an error before any byte is written', async () => {
  const cases = [
    [
      encode({ a: counting(2000, 1000), words: ['x'] }),
      'safetensors',
      'unsupported',
      /array "words"/,
    ],
    [fixture('pair.npz'), 'npy', 'argument', /holds one array/],
    [pickled('}(U\x01aK\x01U\x01bNu'), 'gguf', 'unsupported', /read and not written/],
    [pickled('}q\x01U\x01ah\x01s'), 'npz', 'not-found', /no arrays/],
  ];
  for (const [source, format, code, message] of cases) {
    const stream = new WritableStream({ write: () => assert.fail('a byte was written') });
    await assert.rejects(convert(source, stream, { format }), npyError(code, message));
  }
});

test('metadata is carried over, or else reported', async (t) => {
  const inFolder = scratchFolder(t);
  const source = fixture('model.safetensors');
  assert.deepEqual((await convert(source, inFolder('a.npz'))).droppedMetadata, { format: 'np' });
  assert.deepEqual(
    (await convert(source, inFolder('a.safetensors'), { metadata: { by: 'me' } })).droppedMetadata,
    {},
  );
  assert.ok(fs.readFileSync(inFolder('a.safetensors')).includes('{"format":"np","by":"me"}'));
});

test('a file converts onto itself', async (t) => {
  const path = scratchFolder(t)('a.npz');
  const original = encode({ a: counting(2000, 1000), b: [1] });
  fs.writeFileSync(path, original);
  await convert(path, path, { compress: true });
  assert.deepEqual(await loadAll(path), parseAll(original));
});

test('damage in the source, or an abort, leaves the target alone', async (t) => {
  const inFolder = scratchFolder(t);
  const data = encode(counting(2000, 1000));
  const controller = new AbortController();
  await assert.rejects(
    convert(zip([{ name: 'a.npy', data, crc: 1 }]), inFolder('a.npy')),
    npyError('checksum'),
  );
  await assert.rejects(
    convert(data, inFolder('a.npz'), {
      signal: controller.signal,
      onProgress: () => controller.abort('no'),
    }),
    (reason) => reason === 'no',
  );
  assert.deepEqual(fs.readdirSync(inFolder()), []);
});

test('arrays that follow one another are never skipped', async (t) => {
  const path = scratchFolder(t)('a.npz');
  const source = pack(fixture('matrix.npy'), fixture('scalar.npy'));
  assert.deepEqual((await convert(source, path)).names, ['arr_0', 'arr_1']);
  assert.deepEqual(await load(path, { name: 'arr_1' }), parse(fixture('scalar.npy')));
  await assert.rejects(
    convert(chunked(source, 9), path),
    npyError('unsupported', /several arrays/),
  );
});

test("a pickle's numbers keep their kinds, and its other values never stop a conversion", async (t) => {
  const inFolder = scratchFolder(t);
  const one = 'G\x3f\xf0\0\0\0\0\0\0';
  const source = pickled(
    `}(U\x01iK\x01U\x01f${one}U\x01m](K\x02${one}eU\x01nNU\x01sX\x02\0\0\0hiu`,
  );
  const toNpz = await convert(source, inFolder('a.npz'));
  assert.deepEqual(await dtypes(inFolder('a.npz')), {
    i: 'int64',
    f: 'float64',
    m: 'float64',
    s: 'U2',
  });
  assert.deepEqual(toNpz.droppedMetadata, { n: null });
  const target = inFolder('a.safetensors');
  const all = await convert(source, target, { includeValues: true });
  assert.deepEqual(all.metadata, { n: 'null', s: 'hi', format: 'pt' });
  const { metadata, leftOut } = await convert(source, target, { exclude: ['n', 's'] });
  assert.deepEqual([metadata, leftOut.sort()], [{}, ['n', 's']]);
  await assert.rejects(convert(pickled('}U\x01aNs'), target), npyError('not-found', /no arrays/));
});

test('floats that NumPy lacks are widened for it, unless dtype asks for them', async (t) => {
  const inFolder = scratchFolder(t);
  const data = Float32Array.of(0.5, -1.25, 448);
  const types = { bfloat16: 'float32', float8_e4m3fn: 'float16', float8_e5m2: 'float16' };
  const arrays = Object.fromEntries(Object.keys(types).map((dtype) => [dtype, { data, dtype }]));
  const source = encode(arrays, { format: 'safetensors' });
  const report = await convert(source, inFolder('a.npz'));
  assert.deepEqual(await dtypes(inFolder('a.npz')), types);
  assert.ok(
    report.arrays.every(({ name, sourceDtype, widened }) => widened && sourceDtype === name),
  );
  for (const array of (await loadAll(inFolder('a.npz'))).values())
    assert.deepEqual(array.data, data);

  for (const [from, to, options] of [
    [source, 'b.npz', { dtype: 'bfloat16' }],
    [inFolder('b.npz'), 'c.npz'],
    [source, 'a.safetensors'],
  ]) {
    const { arrays } = await convert(from, inFolder(to), options);
    assert.ok(arrays.every(({ widened }) => !widened));
    assert.equal((await dtypes(inFolder(to))).bfloat16, 'bfloat16');
  }
});

test('dtype is never ignored, never rounds ids, and never poses as quantising', async (t) => {
  const path = scratchFolder(t)('a.npz');
  const w = Float32Array.of(0.1, -1.4);
  const cast = async (arrays, dtype, overflow) => {
    await convert(encode(arrays), path, { dtype, overflow });
    return Object.values(await dtypes(path)).join(' ');
  };
  assert.equal(await cast([1n, 2n], 'int32'), 'int32');
  assert.equal(await cast([2049n], 'float16'), 'float16');
  assert.equal(await cast([1, 255], 'uint8'), 'uint8');
  assert.equal(await cast(w, 'int8', 'saturate'), 'int8');
  assert.equal(await cast({ w, ids: [2049n] }, 'int32'), 'float32 int32');
  assert.equal(await cast({ w, ids: [2049n] }, { '*': 'float16' }), 'float16 int64');
  assert.equal(await cast({ w, ids: [2049n] }, { ids: 'float16' }), 'float32 float16');
  assert.equal(await cast({ w, v: w }, { w: null, '*': 'float16' }), 'float32 float16');
  await assert.rejects(cast(w, 'int8'), npyError('range', /quantise/));
  await assert.rejects(cast({ w, v: w }, 'int8', 'saturate'), npyError('range', /quantise/));
  await assert.rejects(cast({ w, steps: [1n] }, 'int8'), npyError('argument', /quantise/));
  await assert.rejects(cast({ w, ids: [2049n] }, { w: null, '*': 'float16' }), npyError('range'));
});

test('a name that promises another format is refused, and so is a zip of other files', async (t) => {
  const inFolder = scratchFolder(t);
  for (const name of ['a.h5', 'a.KERAS', 'a.mat', 'a.parquet', 'a.xlsx', 'a.gguf', 'a.pt'])
    await assert.rejects(
      convert(encode([1]), inFolder(name)),
      npyError('unsupported', /not written/),
    );
  const documents = zip([{ name: 'word/document.xml', data: Buffer.from('<w/>') }]);
  await assert.rejects(convert(documents, inFolder('a.npz')), npyError('format', /word.document/));
  assert.deepEqual(fs.readdirSync(inFolder()), []);
  assert.equal((await convert(encode([1]), inFolder('a.h5'), { format: 'npy' })).format, 'npy');
});

test('rows past the header are never dropped unasked', async (t) => {
  const path = scratchFolder(t)('a.npy');
  const recording = pack(encode(Uint8Array.of(1, 2)), Uint8Array.of(3));
  fs.writeFileSync(path, recording);
  for (const source of [path, chunked(recording, 7)])
    await assert.rejects(convert(source, path), npyError('format', /more data/));
  await convert(path, path, { read: { recover: true } });
  assert.deepEqual(toList(await load(path)), [1, 2, 3]);
});

test('Python values of mixed kinds go only into text', async (t) => {
  const inFolder = scratchFolder(t);
  const mixed = objectNpy(['a', null, 2]);
  await assert.rejects(convert(mixed, inFolder('a.npz')), npyError('unsupported', /mixed kinds/));
  await convert(mixed, inFolder('a.csv'), { slice: '::-2' });
  assert.equal(fs.readFileSync(inFolder('a.csv'), 'utf8'), '2\na\n');
  await convert(mixed, inFolder('a.csv'));
  await save(inFolder('b.csv'), parse(mixed));
  assert.deepEqual(fs.readFileSync(inFolder('b.csv')), fs.readFileSync(inFolder('a.csv')));
});
