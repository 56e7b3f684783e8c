// Which of a pickle's values are arrays, and what accounts for the rest of the file.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { convert, load, loadAll, open, toList, unpack, verify } from 'npy-wasm';
import { chunked, pack, zip } from './support/build.js';
import {
  byteArray,
  call,
  checkpoint,
  ints,
  mapping,
  storage,
  tensor,
  text,
  torchLegacy,
  torchZip,
  tuple,
} from './support/checkpoints.js';
import { npyError } from './support/helpers.js';

/** See fixtures/make_torch_forms.py. */
const readFixture = (name) =>
  new Uint8Array(readFileSync(new URL(`fixtures/torch-forms/${name}`, import.meta.url)));
const loadLists = async (source, options) =>
  Object.fromEntries(
    Array.from(await loadAll(source, options), ([name, array]) => [name, toList(array)]),
  );
const list = (...items) => `(${items.join('')}l`;
const floats = (...values) => list(...values.map((value) => `F${value}\n`));
const createPickle = (opcodes) => pack('\x80\x02', opcodes, '.');
const GRID = [
  [0, 1, 2],
  [3, 4, 5],
];

test("a pickle's regular lists are arrays at any length, and a checkpoint's are values", async () => {
  const opcodes = mapping({
    loss: floats(0.9, 0.5),
    grid: list(floats(0, 1, 2), floats(3, 4, 5)),
    empty: list(),
    labels: list(text('cat')),
    ragged: list(floats(1), floats(2, 3)),
    pair: tuple(floats(1), list('K\x02')),
    deque: `${call('collections', 'deque')}(F1\nF2\ne`,
    shape: ints(2, 3),
    mixed: list('K\x01', text('a')),
    epochs: 'K\x03',
  });
  assert.deepEqual(await loadLists(createPickle(opcodes)), {
    loss: [0.9, 0.5],
    grid: GRID,
    empty: [],
    labels: ['cat'],
    'ragged.0': [1],
    'ragged.1': [2, 3],
    'pair.0': [1],
    'pair.1': [2n],
    deque: [1, 2],
  });
  assert.deepEqual((await open(createPickle(opcodes))).metadata, {
    shape: [2, 3],
    mixed: [1, 'a'],
    epochs: 3,
  });
  assert.deepEqual((await open(torchZip(opcodes))).names, []);
});

test('lists of strings do not stop a conversion to safetensors', async () => {
  const names = list(text('a'), text('b'));
  const bytes = createPickle(mapping({ w: floats(1), names, groups: list(names, names) }));
  const { arrays } = await convert(bytes, new WritableStream(), { format: 'safetensors' });
  assert.deepEqual(
    arrays.map(({ name }) => name),
    ['w'],
  );
});

test('lists are found in a dict of any size', async () => {
  for (const count of [999, 1000]) {
    const entries = Array.from({ length: count }, (_, index) => [`k${index}`, floats(index)]);
    assert.equal(
      (await open(createPickle(mapping(Object.fromEntries(entries))))).names.length,
      count,
    );
  }
});

test("a module's tensor attributes outside its state_dict are named", async () => {
  const values = tensor(storage('0', 1), [1], [1]);
  const state = mapping({
    training: '\x88',
    _parameters: mapping({ w: values }),
    _buffers: '}',
    _modules: '}',
    anchors: list(values),
  });
  const file = await open(
    torchZip(`${call('m', 'Net')}${state}b`, { 'data/0': Float32Array.of(1) }),
  );
  assert.deepEqual([file.names, file.metadata], [['w'], { anchors: '<not in state_dict>' }]);
});

test('several pickle.dump calls are all read, in any protocol', async () => {
  const pickles = [`${floats(1)}.`, `\x80\x04${floats(2)}.`, ']q\0G@\x08\0\0\0\0\0\0a.', 'I7\n.'];
  const file = await open(pack(...pickles, '\n'), { format: 'pickle' });
  assert.deepEqual([file.names, file.metadata], [['0', '1', '2'], { 3: 7 }]);
  assert.deepEqual(await file.object(), [[1], [2], [3], 7]);
  await assert.rejects(open(pack(pickles[1], pickles[1].slice(0, -3))), npyError('truncated'));
});

test('several torch.save calls in the legacy form are all read', async () => {
  const createSave = (count, value) =>
    torchLegacy(tensor(storage('same key', count), [count], [1]), {
      'same key': [count, new Float32Array(count).fill(value)],
    });
  const bytes = pack(
    createSave(2, 1),
    createSave(50_000, 2),
    readFixture('grid-legacy.pt'),
    createPickle('K\x07'),
  );
  for (const source of [bytes, chunked(bytes, 1000)])
    assert.deepEqual(await loadLists(source), { 0: [1, 1], 1: new Array(50_000).fill(2), 2: GRID });
  assert.deepEqual((await open(bytes)).metadata, { 3: 7 });
  assert.deepEqual(await loadLists(pack(createPickle('N'), readFixture('grid-legacy.pt'))), {
    1: GRID,
  });
});

test('several torch.save calls in the zip form are an error', async () => {
  const grid = readFixture('grid.pt');
  const large = torchZip(tensor(storage('0', 1e5), [1e5], [1]), {
    'data/0': new Float32Array(1e5),
  });
  for (const saves of [
    [grid, grid],
    [grid, checkpoint('training.pt')],
    [large, large],
    [grid, large],
  ])
    await assert.rejects(open(pack(...saves)), npyError('format', /joined.*torch\.save/));
});

test('other data after the last value is a member whose read is an error', async () => {
  const [zipForm, legacyForm] = [readFixture('grid.pt'), readFixture('grid-legacy.pt')];
  for (const [first, rest, message] of [
    [legacyForm, zipForm, /like a zip archive/],
    [zipForm, legacyForm, /like a pickle/],
    [createPickle(floats(1)), pack('\x93NUMPY'), /6 bytes at offset 8 .* like a \.npy file/],
    [createPickle(floats(1)), pack('\0\0\x80?'), /no known signature/],
  ]) {
    const bytes = pack(first, rest);
    assert.deepEqual((await open(bytes)).names, ['arr_0', 'trailing_data']);
    await assert.rejects(loadAll(bytes), npyError('unsupported', message));
    assert.deepEqual([...(await verify(bytes)).errors.keys()], ['trailing_data']);
  }
});

test('a pickle inside bytes is listed like any other value', async () => {
  await using file = await open(readFixture('serialized.pkl'));
  const range = Array.from({ length: 100 }, (_, index) => index);
  const expected = {
    'worker.kernel': GRID,
    'worker.large': range,
    'twice.0': GRID,
    joblib: range,
    'legacy.weight': GRID,
    'legacy.bias': [1, 1],
  };
  assert.deepEqual(file.names, [...Object.keys(expected), 'zip', 'npy']);
  for (const [name, values] of Object.entries(expected))
    assert.deepEqual(toList(await file.read({ name })), values);
  assert.deepEqual(file.metadata, { 'worker.step': 3, no_arrays: '<29 bytes>' });
  await assert.rejects(
    file.read({ name: 'zip' }),
    npyError('unsupported', /checkpoint inside a bytes/),
  );
  await assert.rejects(
    file.read({ name: 'npy' }),
    npyError('unsupported', /\.npy file inside a bytes/),
  );
  assert.deepEqual(toList(await load((await file.object()).get('zip'), { name: 'weight' })), GRID);
});

test('bytes that only start and end like a pickle stay bytes', async () => {
  for (const protocol of [2, 3, 4, 5]) {
    const hash = createHash('sha256').update(`${protocol}`).digest();
    const file = await open(createPickle(pack('C\x23\x80', [protocol, 1], hash, '.')));
    assert.deepEqual(file.metadata, { arr_0: '<35 bytes>' });
  }
});

test('pickles inside bytes are subject to the limits', async () => {
  let bytes = pack('\x80\x03]q\0', byteArray(Uint8Array.of(1)), 'a.');
  for (let depth = 0; depth < 50; depth++)
    bytes = pack('\x80\x03]q\0B', [bytes.length, 4], bytes, 'a.');
  await assert.rejects(open(bytes), npyError('limit'));
});

test('a tensor subclass is read only if the file has all of its values', async () => {
  const messages = {
    Shard: /DTensor holds one rank's part of a \(4, 3\) tensor: a shard of shape \(2, 3\)/,
    Partial: /DTensor holds one rank's part .* unreduced values/,
    sharded: /ShardedTensor holds one rank's part of a \(4, 3\) tensor/,
    nested: /nested tensor/,
    jagged: /nested tensor/,
    masked: /subclass "MaskedTensor"/,
  };
  await using file = await open(readFixture('subclasses.pt'));
  assert.deepEqual([file.names, file.metadata], [['Replicate', ...Object.keys(messages)], {}]);
  assert.deepEqual(toList(await file.read({ name: 'Replicate' })), GRID);
  for (const [name, message] of Object.entries(messages))
    await assert.rejects(file.read({ name }), npyError('unsupported', message));
  assert.deepEqual((await file.info('Shard')).shape, [4, 3]);
  assert.deepEqual(toList((await file.object()).get('masked').args[3].get('_masked_data')), GRID);
});

for (const [name, code, message] of [
  ['__0_0.distcp', 'unsupported', /distributed checkpoint.*dcp_to_torch_save/],
  ['distributed.metadata', 'unsupported', /distributed checkpoint.*dcp_to_torch_save/],
  ['package.pt', 'unsupported', /torch\.package/],
  ['data.pkl', 'unsupported', /unzipped PyTorch checkpoint.*"data\/0"/],
  ['pax.nemo', 'format', /tar archive, such as a \.nemo model; extract it/],
  ['gnu.nemo', 'format', /tar archive, such as a \.nemo model; extract it/],
]) {
  test(`${name} gets an error that says what it is`, async () => {
    const bytes = readFixture(name);
    for (const content of name.endsWith('.nemo') ? [bytes, gunzipSync(bytes)] : [bytes])
      await assert.rejects(loadAll(new File([content], name)), npyError(code, message));
  });
}

test('a checkpoint inside a zip is not an array of bytes, and can be extracted', async () => {
  const data = readFixture('grid.pt');
  const archive = zip([
    { name: 'notes', data: pack('{}') },
    { name: 'policy.pth', data },
  ]);
  await assert.rejects(loadAll(archive), npyError('unsupported', /"policy\.pth".*inside a zip/));
  assert.deepEqual((await load(archive, { name: 'policy.pth', format: 'npz' })).data, data);
  assert.deepEqual((await load(new File([archive], 'a.npz'), { name: 'policy.pth' })).data, data);
  assert.equal((await verify(archive)).ok, true);
  const chunks = [];
  const createTarget = () =>
    new WritableStream({ write: (chunk) => void chunks.push(chunk.slice()) });
  await unpack(archive, createTarget, { include: '*.pth' });
  assert.deepEqual(new Uint8Array(pack(...chunks)), data);
});
