// `diff` and `verify` cover their whole input, or say what they did not examine.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { diff, encode, fromColumns, loadDiff, open, verify } from 'npy-wasm';
import { chunked, pack, zip } from './support/build.js';
import {
  call,
  ints,
  mapping,
  storage,
  tensor,
  text,
  torchZip,
  tuple,
} from './support/checkpoints.js';
import { workspace } from './support/cli.js';
import { npyError } from './support/helpers.js';
import { objectNpy } from './support/object-npy.js';

const floats = (...values) => Float32Array.from(values);
const objects = (...data) => ({ data, dtype: 'object', shape: [data.length] });
const getMaxima = ({ maxAbsolute, maxRelative }) => [maxAbsolute, maxRelative];
const safetensors = (arrays) => encode(arrays, { format: 'safetensors' });

/** A checkpoint with the tensor `w`, and these other entries. Storage 1 is for them to use. */
const makeCheckpoint = (entries, extra = 0) =>
  torchZip(mapping({ w: tensor(storage('0', 2), [2], [1]), ...entries }), {
    'data/0': new Uint8Array(floats(1, 2).buffer),
    'data/1': new Uint8Array(floats(extra).buffer),
  });
const instance = (className, state) => `${call('models', className)}${mapping(state)}b`;

/** A workspace whose files may be in subdirectories. */
function createTree(t, files) {
  const tree = workspace(t);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(tree.path(name)), { recursive: true });
    writeFileSync(tree.path(name), content);
  }
  return tree;
}

/** The files of a model in `directory`, with these others. */
const makeModel = (directory, others) =>
  Object.fromEntries(
    Object.entries({
      'config.json': '{}',
      'model.safetensors': safetensors({ w: [1] }),
      ...others,
    }).map(([name, content]) => [`${directory}/${name}`, content]),
  );

describe('the maxima of a difference', () => {
  test('are infinite for a mismatch that has no finite distance', () => {
    const masked = (hidden) => ({ data: floats(1), mask: Uint8Array.of(hidden) });
    const cases = {
      'NaN against a number': [
        [NaN, 1],
        [5, 1.5],
      ],
      'a number against NaN': [[5], [NaN]],
      'an infinity': [[Infinity], [5]],
      'opposite infinities': [[Infinity], [-Infinity]],
      'a complex NaN': [[{ re: 1, im: NaN }], [{ re: 1, im: 0 }]],
      'NaN with equalNan: false': [[NaN], [NaN], { equalNan: false }],
      shapes: [[1, 2], [1]],
      dtypes: [[1], ['1']],
      strings: [['a'], ['b']],
      'a field': [fromColumns({ x: [[1, NaN]] }), fromColumns({ x: [[1, 5]] })],
      masks: [masked(1), masked(0)],
      'a Python NaN': [objects([NaN]), objects([5])],
      'Python values': [objects(null), objects('x')],
      bytes: [objects(Uint8Array.of(1)), objects(Uint8Array.of(2))],
    };
    for (const [label, operands] of Object.entries(cases))
      assert.deepEqual(getMaxima(diff(...operands)), [Infinity, Infinity], label);
    assert.deepEqual(diff([NaN, 1], [5, 1.5]).largest, { index: [1], a: 1, b: 1.5 });
  });

  test('ignore NaNs and infinities that match, and reach inside objects', () => {
    assert.deepEqual(getMaxima(diff([NaN, Infinity, 1], [NaN, Infinity, 2])), [1, 0.5]);
    const nested = (first, last) => objects([first, { data: floats(last), shape: [1] }]);
    assert.deepEqual(getMaxima(diff(nested(1, 14), nested(2, 10))), [4, 0.5]);
  });

  test('fail every threshold in JSON too', async (t) => {
    const { npy } = workspace(t, { 'a.npy': encode([NaN]), 'b.npy': encode([5]) });
    const [found] = JSON.parse((await npy('diff a.npy b.npy --json')).out).arrays;
    for (const value of getMaxima(found))
      assert.deepEqual([value < 1e300, value <= 1e300, !(value > 1e300)], [false, false, false]);
  });
});

describe("a checkpoint's Python values", () => {
  const bytes = (content) => `C${String.fromCharCode(content.length)}${content}`;
  const VALUES = {
    'a dict of 1,000': (n) =>
      mapping(Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`t${i}`, `L${i * n}\n`]))),
    bytes: (n) => bytes(`key${n}`),
    'a class with the same state': (n) => instance(`Layer${n}`, { size: 'K\x01' }),
    'a key of another type': (n) => `(${n === 1 ? 'K\x01' : text('1')}Nd`,
    'an empty container': (n) => (n === 1 ? '}' : ']'),
    'a cycle': (n) => `]q\x09(h\x09${bytes(`${n}`)}e`,
    'a time of day': (n) => call('datetime', 'time', bytes(`${String.fromCharCode(n)}\0\0\0\0\0`)),
    'a set of tuples': (n) => `\x8f(${ints(1, 2)}${tuple(bytes(`${n}`))}\x90`,
  };
  for (const [label, makeValue] of Object.entries(VALUES))
    test(`are compared exactly: ${label}`, async () => {
      const [a, b] = [1, 2].map((n) => makeCheckpoint({ value: makeValue(n), epoch: 'K\x03' }));
      const same = await loadDiff(a, a.slice(), { strict: true });
      assert.deepEqual([same.equal, same.changedMetadata, same.notCompared], [true, [], []]);
      const { equal, changedMetadata } = await loadDiff(a, b, { strict: true, atol: 5 });
      assert.equal(equal, false);
      assert.match(changedMetadata.join(), /^value[.\d]*$/);
      assert.ok((await loadDiff(a, b)).equal);
      assert.ok((await loadDiff(a, b, { strict: true, exclude: 'value*' })).equal);
    });

  test('include the tensors that a module does not list', async () => {
    const makeModule = (extra) => {
      const groups = { _parameters: '}', _buffers: '}', _modules: '}' };
      const cache = tensor(storage('1', 1), [1], [1]);
      return makeCheckpoint({ net: instance('Net', { ...groups, cache }) }, extra);
    };
    assert.ok((await loadDiff(makeModule(1), makeModule(1), { strict: true })).equal);
    const found = await loadDiff(makeModule(1), makeModule(2), { strict: true });
    assert.deepEqual([found.equal, found.changedMetadata], [false, ['net.cache']]);
  });

  test('do not include its arrays, whether they differ or one side lacks them', async () => {
    const state = mapping({ m: tensor(storage('1', 1), [1], [1]) });
    const [a, b] = [1, 2].map((extra) => makeCheckpoint({ state }, extra));
    assert.deepEqual((await loadDiff(a, b)).changedMetadata, []);
    assert.deepEqual((await loadDiff(a, makeCheckpoint({}))).changedMetadata, []);
    assert.ok((await loadDiff(a, b, { strict: true, atol: 1 })).equal);
    assert.ok((await loadDiff(a, makeCheckpoint({}), { strict: true, include: 'w' })).equal);
  });

  test('are compared in each file of a directory', async (t) => {
    const files = (directory, key) => ({
      [`${directory}/x.npy`]: encode([1]),
      [`${directory}/model.pt`]: makeCheckpoint({ key: bytes(key) }),
    });
    const { npy } = createTree(t, { ...files('a', 'one'), ...files('b', 'two') });
    assert.equal((await npy('diff --strict a a')).status, 0);
    const { status, out } = await npy('diff --strict a b');
    assert.equal(status, 1);
    assert.match(out, /^metadata differs: key\n/);
    assert.doesNotMatch(out, /match/);
  });

  test('are not taken to equal their own summary', async () => {
    const metadata = { key: '<3 bytes>' };
    const converted = encode({ w: floats(1, 2) }, { format: 'safetensors', metadata });
    const found = await loadDiff(makeCheckpoint({ key: bytes('one') }), converted, {
      strict: true,
    });
    assert.equal(found.equal, false);
    assert.deepEqual(found.notCompared, [{ name: 'key', reason: 'python-value' }]);
  });

  test('decide the result if there are no arrays', async () => {
    const settings = (epochs) => torchZip(mapping({ epochs: `L${epochs}\n` }));
    assert.ok((await loadDiff(settings(1), settings(1))).equal);
    assert.ok(!(await loadDiff(settings(1), settings(2))).equal);
  });
});

describe('a dict that NumPy saved', () => {
  const save = (last, note) => objectNpy([{ w: floats(1, last), note }], true);

  test('is compared by dotted names, and its other values count', async () => {
    const archive = (...values) => zip([{ name: 'run.npy', data: save(...values) }]);
    for (const [wrap, prefix] of [
      [save, ''],
      [(...values) => chunked(save(...values), 50), ''],
      [archive, 'run.'],
    ]) {
      const found = await loadDiff(wrap(2, null), wrap(3, [null]));
      assert.deepEqual([...found.arrays.keys()], [`${prefix}w`]);
      assert.equal(found.arrays.get(`${prefix}w`).maxAbsolute, 1);
      assert.deepEqual(found.changedMetadata, [`${prefix}note`]);
      assert.ok(!(await loadDiff(wrap(2, null), wrap(2, {}))).equal);
      assert.ok((await loadDiff(wrap(2, null), wrap(2, {}), { include: `${prefix}w` })).equal);
      assert.ok((await loadDiff(wrap(2, [null, 0.5]), wrap(3, [null, 0.6]), { atol: 1 })).equal);
    }
  });

  test('is compared whole if it is large, and by name if that differs', async () => {
    const words = Object.fromEntries(Array.from({ length: 10_001 }, (_, i) => [`word${i}`, i]));
    const [a, b] = [words, { ...words, word7: 0 }].map((dict) => objectNpy([dict], true));
    const same = await loadDiff(a, a);
    assert.deepEqual([same.equal, [...same.arrays.keys()]], [true, ['arr_0']]);
    const { equal, arrays } = await loadDiff(a, b);
    const differing = [...arrays.keys()].filter((name) => !arrays.get(name).equal);
    assert.deepEqual([equal, differing], [false, ['word7']]);
  });

  test('is compared whole if it has too many arrays to list', async () => {
    const words = (step) => Array.from({ length: 500 }, (_, i) => [`word${i}`, i * step]);
    const [a, b] = [1, 2].map((step) => objectNpy([Object.fromEntries(words(step))], true));
    const { arrays } = await loadDiff(a, b, { limits: { members: 100 } });
    assert.equal(arrays.get('arr_0').maxAbsolute, 499);
  });
});

test('the objects of both sides count against one limit', async () => {
  const dicts = objectNpy(Array.from({ length: 1000 }, () => ({})));
  assert.ok((await verify(dicts, { limits: { values: 12_000 } })).ok);
  await assert.rejects(loadDiff(dicts, dicts, { limits: { values: 12_000 } }), npyError('limit'));
  assert.ok((await loadDiff(dicts, dicts, { limits: { values: 40_000 } })).equal);
});

test('the directories of both sides count against one limit', async () => {
  const names = Array.from({ length: 100 }, (_, i) => [`${'n'.repeat(400)}${i}`, [i]]);
  const [archive, limits] = [encode(new Map(names)), { values: 20_000 }];
  assert.ok((await verify(archive, { limits })).ok);
  await assert.rejects(loadDiff(archive, archive, { limits }), npyError('limit'));
});

test('one open file may be both sides, and closing a side stops the comparison', async () => {
  const bytes = encode({ x: [1], y: [2] });
  for (const side of [0, 1]) {
    const file = await open(bytes);
    assert.ok((await loadDiff(file, file)).equal);
    let closing;
    const onProgress = () => (closing ??= file.close());
    const sources = [bytes, bytes].with(side, file);
    await assert.rejects(loadDiff(...sources, { onProgress }), npyError('argument', /closed/));
    await closing;
  }
});

test('rows past the header of a .npy must be the same bytes', async () => {
  const [short, long] = [encode(Int8Array.of(1)), pack(encode(Int8Array.of(1)), '\x02')];
  const { equal, notCompared } = await loadDiff(short, long);
  assert.deepEqual([equal, notCompared], [false, [{ name: 'arr_0', reason: 'trailing-data' }]]);
  assert.ok((await loadDiff(short, long, { recover: false })).equal);
  const other = pack(encode(Int8Array.of(1)), '\x03');
  const archive = (data) => zip([{ name: 'x.npy', data, deflate: {} }]);
  for (const wrap of [(data) => data, (data) => chunked(data, 50), gzipSync, archive]) {
    assert.ok((await loadDiff(wrap(long), wrap(long))).equal);
    assert.ok(!(await loadDiff(wrap(long), wrap(other))).equal);
  }
});

test("diff compares a directory's other files, or names them", async (t) => {
  const head = (value) => ({ 'head/weights.safetensors': safetensors({ h: [value] }) });
  const dense = (value) => ({ '2_Dense/model.safetensors': safetensors({ h: [value] }) });
  const { npy, path } = createTree(t, {
    ...makeModel('a', head(1)),
    ...makeModel('same', head(1)),
    ...makeModel('b', head(2)),
    ...makeModel('plain'),
    ...makeModel('configured', { 'config.json': '{"x":1}' }),
    ...makeModel('dense1', dense(1)),
    ...makeModel('dense2', dense(2)),
  });
  const name = 'head/weights.safetensors';
  const compare = (a, b, options) => loadDiff(path(a), path(b), options);
  assert.ok((await compare('a', 'same', { strict: true })).equal);
  const changed = await compare('a', 'b');
  assert.deepEqual([changed.equal, changed.changedFiles], [false, [name]]);
  const lacking = await compare('plain', 'a');
  assert.deepEqual(
    [lacking.equal, lacking.notCompared],
    [false, [{ name, reason: 'outside-model' }]],
  );
  assert.ok((await compare('plain', 'a', { exclude: 'head/*' })).equal);
  assert.ok((await compare('plain', 'a', { name: 'w' })).equal);
  assert.ok(!(await compare('dense1', 'dense2')).equal);

  for (const other of ['configured', 'plain/model.safetensors']) {
    assert.ok((await compare('plain', other)).equal);
    assert.ok(!(await compare('plain', other, { strict: true })).equal);
  }
  const { status, out } = await npy('diff plain a');
  assert.equal(status, 1);
  assert.match(
    out,
    /^not compared \(not part of the model\): head\/weights.safetensors\n.*incomplete/,
  );
  assert.doesNotMatch(out, /match/);
});

describe('verify of a directory', () => {
  test('covers the files of arrays that its model does not read', async (t) => {
    const damaged = encode({ x: new Float64Array(500) });
    damaged[2000] = 1;
    const { npy, path } = createTree(t, {
      ...makeModel('sound', { 'extra/x.npz': encode({ x: [1] }), 'tf_model.h5': 'HDF' }),
      ...makeModel('damaged', {
        'extra/x.npz': damaged,
        'checkpoint-1/model.safetensors': safetensors({ w: [1] }).subarray(0, -1),
      }),
    });
    assert.deepEqual(await verify(path('sound')), {
      ok: true,
      names: ['w', 'extra/x.npz:x'],
      errors: new Map(),
      checked: ['extra/x.npz:x'],
      unchecked: ['w'],
      skipped: ['tf_model.h5', 'config.json'],
    });
    const { errors } = await verify(path('damaged'));
    assert.deepEqual(
      Array.from(errors, ([name, { code }]) => [name, code]),
      [
        ['checkpoint-1/model.safetensors', 'truncated'],
        ['extra/x.npz:x', 'checksum'],
      ],
    );
    assert.equal(
      (await npy('verify sound damaged')).out,
      'sound: ok, 2 arrays (no checksum covers w; not read: tf_model.h5, config.json)\n' +
        'damaged: FAILED, 1 of 2 arrays, and 1 other file\n',
    );
  });

  test('names each member that no checksum covered', async (t) => {
    const { path } = createTree(t, {
      'a.npy': encode([1]),
      'b.npz': encode({ x: [1] }),
      'c.safetensors': safetensors({ y: [1] }),
    });
    const { checked, unchecked } = await verify(path());
    assert.deepEqual([checked, unchecked], [['x'], ['a', 'y']]);
  });

  test('fails for a tensor that is in two shards', async (t) => {
    const [first, second] = [1, 2].map((n) => `model-0000${n}-of-00002.safetensors`);
    const { path } = createTree(t, {
      [first]: safetensors({ w: [1] }),
      [second]: safetensors({ v: [1], w: [7] }),
      'model.safetensors.index.json': JSON.stringify({ weight_map: { w: first, v: second } }),
    });
    const { ok, errors } = await verify(path());
    assert.deepEqual([ok, [...errors.keys()]], [false, ['w']]);
    assert.match(errors.get('w').message, /00001-of.*00002-of/);
  });
});
