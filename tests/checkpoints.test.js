// PyTorch, pickle and joblib files. See fixtures/make_checkpoints.py.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { convert, load, loadAll, open, parse, toList, verify } from 'npy-wasm';
import { chunked, collect, pack, recording, zip } from './support/build.js';
import {
  byteArray,
  call,
  checkpoint,
  ints,
  mapping,
  sparseCoo,
  storage,
  tensor,
  text,
  torchLegacy,
  torchZip,
  tuple,
} from './support/checkpoints.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { folderHandler, serve } from './support/server.js';
import './support/still-clock.js';

const listsOf = (arrays) => Object.fromEntries([...arrays].map(([name, a]) => [name, toList(a)]));
const GRID = [
  [0, 1, 2],
  [3, 4, 5],
];
const FOUR = Float32Array.of(1, 2, 3, 4);
const fourFloats = (key = 'k') => tensor(storage(key, 4), [4], [1]);

for (const form of ['', '-legacy']) {
  test(`training${form}.pt gives tensors by dotted name, and the rest as metadata`, async () => {
    const bytes = checkpoint(`training${form}.pt`);
    for (const source of [bytes, chunked(bytes, 100), gzipSync(bytes)])
      assert.deepEqual(listsOf(await loadAll(source)), {
        'model.w': GRID,
        'model.tied': GRID,
        'model.turned': GRID[0].map((value) => [value, value + 3]),
        'model.row': [GRID[1], GRID[1]],
        'state.0.ids': [7n, 2n ** 40n],
        mean: [1, 2],
      });
    const file = await open(bytes);
    assert.equal(file.format, 'torch');
    assert.deepEqual(file.metadata, {
      'args.lr': 0.5,
      'args.betas': [0.9, 0.99],
      'args.device.0': 'cpu',
      best: 0.25,
      seed: null,
      when: '2020-01-02',
    });
    const whole = await file.object();
    assert.deepEqual(toList(whole.get('model').get('w')), GRID);
    assert.equal(whole.get('model').get('w'), whole.get('model').get('tied'));
    assert.equal(whole.get('args').pyClass, 'argparse.Namespace');
    assert.throws(() => parse(bytes), npyError('unsupported', /load/));
  });

  test(`encoded${form}.pt gives values`, async () => {
    const file = await open(checkpoint(`encoded${form}.pt`));
    const read = async (name, slice) => toList(await file.read({ name, slice }));
    assert.deepEqual(await read('conj', '1'), { re: 3, im: 4 });
    assert.deepEqual(await read('neg'), [-2, 4]);
    for (const name of ['per_tensor', 'per_channel', 'csr', 'bsc']) {
      assert.deepEqual(await read(name), GRID);
      assert.deepEqual(await read(name, '::-1, 2'), [5, 2]);
      assert.deepEqual(
        (await collect(file.batches({ name, rows: 1 }))).flatMap((row) => toList(row)),
        GRID,
      );
    }
    assert.deepEqual((await read('coo')).flat(), [2, 0, 0, 0, 0, 5]);
    assert.deepEqual((await read('float4')).flat(), [0.5, 1, 6, -6]);
    const { dtype, quantization } = await file.info('per_channel');
    assert.deepEqual([dtype, quantization], ['float32', 'qint8']);
    assert.deepEqual((await file.info('meta')).shape, [4, 5]);
    await assert.rejects(read('meta'), npyError('unsupported', /"meta".*meta device/));
    assert.match((await file.object()).get('meta').pyClass, /_rebuild_meta/);
  });
}

test('modules have the names of their state dicts', async () => {
  const names = ['0.weight', '1.running_mean', '1.running_var', '1.num_batches_tracked'];
  for (const name of ['module.pt', 'module-legacy.pt', 'script.pt'])
    assert.deepEqual([...(await loadAll(checkpoint(name))).keys()], names);
  assert.deepEqual((await open(checkpoint('module.pt'))).metadata, {
    cache: '<not in state_dict>',
  });
  assert.deepEqual((await load(checkpoint('frozen.pt'), { name: 'CONSTANTS.0' })).data.length, 2);
});

for (const name of [
  'protocol-0.pkl',
  'protocol-2.pkl',
  'protocol-5.pkl',
  'plain.joblib',
  'zlib.joblib',
]) {
  test(`${name} gives its arrays`, async () => {
    const file = await open(checkpoint(name), { format: 'pickle' });
    assert.deepEqual(file.names, ['x', 'f', 'names', 't']);
    assert.deepEqual(file.metadata, { n: -(10n ** 20n), s: 'é\n€' });
    assert.deepEqual(toList(await file.read({ name: 'x', slice: '-2:' })), [298, 299]);
    assert.deepEqual(toList(await file.read({ name: 'f', slice: ':, 3' })), [3, 38]);
    assert.deepEqual((await file.read({ name: 'names' })).data, ['a', 'b']);
    assert.deepEqual(toList((await file.object()).get('t')), GRID);
  });
}

test('a cut file is refused wherever it ends', async () => {
  for (const name of ['protocol-0.pkl', 'plain.joblib', 'zlib.joblib', 'training-legacy.pt']) {
    const bytes = checkpoint(name);
    const format = name.endsWith('.pt') ? 'torch' : 'pickle';
    for (let end = 20; end < bytes.length; end += 23)
      await assert.rejects(
        loadAll(bytes.subarray(0, end), { format }),
        ({ code }) => code === 'truncated' || (code === 'format' && name.startsWith('zlib')),
      );
  }
});

test('a big-endian checkpoint swaps the halves of a complex number apart', async () => {
  const data = Buffer.from(FOUR.slice().buffer).swap32();
  const opcodes = tensor(storage('0', 2, 'ComplexFloat'), [2], [1]);
  assert.deepEqual(
    (await load(torchZip(opcodes, { byteorder: 'big', 'data/0': data }))).data,
    FOUR,
  );
});

test('names that are spelled alike, odd keys and cycles lose nothing', async () => {
  const one = byteArray(Uint8Array.of(1));
  const keys = ['K\x01', text('1'), 'F0.25\n', ints(1, 2), 'N', 'C\x01b', call('m', 'Key')];
  const file = await open(
    pack('\x80\x04}q\0(', ...keys.flatMap((key) => [key, one]), text('self'), 'h\0u.'),
  );
  assert.deepEqual(file.names, ['1', '1#2', '0.25', '1,2', 'None', 'b', '#6']);
  assert.deepEqual(file.metadata, { self: '<listed above>' });
});

test('a subclass of ndarray that adds to its state is an array', async () => {
  const data = new Uint8Array(300).fill(7);
  const unfinished = byteArray(data).subarray(0, -2);
  for (const ending of ['Ntb', 't}\x86b'])
    assert.deepEqual((await load(pack('\x80\x04', unfinished, ending, '.'))).data, data);
});

test("a pickle's long lists are arrays, and several pickles in a file are a list", async () => {
  const labels = `\x80\x02(${'K\x07'.repeat(1000)}l.`;
  assert.deepEqual((await load(pack(labels))).data, new BigInt64Array(1000).fill(7n));
  assert.deepEqual((await open(pack(labels, labels, '\0\0'))).names, ['0', '1']);
});

test("opening a pickle passes over its arrays' bytes, wherever the steps fall", async () => {
  const arrays = Array.from({ length: 300 }, (_, i) =>
    new Uint8Array(i % 50 ? 7 * i : 2e6).fill(i),
  );
  const source = recording(pack('\x80\x04(', ...arrays.map(byteArray), 'l.'));
  const file = await open(source);
  assert.ok(source.bytesRead < source.byteLength / 4, `${source.bytesRead} bytes`);
  for (const [i, data] of arrays.entries())
    assert.deepEqual((await file.read({ name: `${i}` })).data, data);
});

test('one tensor of a large zip checkpoint takes at most five requests', async (t) => {
  const keys = Array.from({ length: 400 }, (_, i) => `${i}`);
  const path = scratchFolder(t);
  const data = new Float32Array(4096).fill(1);
  writeFileSync(
    path('m.pt'),
    torchZip(
      mapping(
        Object.fromEntries(keys.map((key) => [key, tensor(storage(key, 4096), [4096], [1])])),
      ),
      {
        byteorder: 'little',
        ...Object.fromEntries(keys.map((key) => [`data/${key}`, data])),
      },
    ),
  );
  let requests = 0;
  const handler = folderHandler(path());
  const server = await serve((...exchange) => (requests++, handler(...exchange)));
  t.after(server.close);
  assert.deepEqual((await load(`${server.url}/m.pt`, { name: '200' })).data, data);
  assert.ok(requests <= 5, `${requests} requests`);
});

test('views of one storage cost their own bytes, and its CRC is checked once', async () => {
  const count = 2 ** 21;
  const views = Array.from({ length: 64 }, (_, i) =>
    tensor(storage('0', count), [count / 64], [1], (i * count) / 64),
  );
  const data = new Uint8Array(4 * count);
  const source = recording(torchZip(tuple(...views), { 'data/0': data }));
  await load(source, { name: '40' });
  assert.ok(source.bytesRead < data.length / 8, `${source.bytesRead} bytes`);
  await loadAll(source);
  assert.ok(source.bytesRead < 3 * data.length, `${source.bytesRead} bytes`);
  const damaged = torchZip(tuple(...views), { 'data/0': { data, crc: 1 } });
  await assert.rejects(loadAll(damaged), npyError('checksum'));
  assert.equal((await verify(damaged)).ok, false);
});

test('verify checks the records of a checkpoint that no tensor lists', async () => {
  const createArchive = (crc) =>
    torchZip(fourFloats(), { 'data/k': FOUR, 'data/1': { data: pack('abcd'), crc } });
  assert.ok((await verify(createArchive())).ok);
  const { ok, errors } = await verify(createArchive(1));
  assert.deepEqual([ok, errors.get('model/data/1').code], [false, 'checksum']);
});

test('a CRC of 0 means none, and deflated storages are read', async () => {
  for (const more of [{ crc: 0 }, { deflate: {} }])
    assert.deepEqual(
      (await load(torchZip(fourFloats(), { 'data/k': { data: pack(FOUR), ...more } }))).data,
      FOUR,
    );
});

test('a missing storage fails only its own tensor', async () => {
  const bytes = torchZip(mapping({ lost: fourFloats('x'), kept: fourFloats() }), {
    'data/k': FOUR,
  });
  assert.deepEqual((await load(bytes, { name: 'kept' })).data, FOUR);
  await assert.rejects(load(bytes, { name: 'lost' }), npyError('format', /storage "x" is missing/));
});

const withFour = (opcodes, more) => torchZip(opcodes, { 'data/k': FOUR, ...more });
const sparse = (index, shape) =>
  withFour(sparseCoo(tensor(storage('i', 1, 'Long'), [1, 4], [0, 0]), fourFloats(), shape), {
    'data/i': BigInt64Array.of(index),
  });
const joblibWith = (change) => {
  const bytes = checkpoint('zlib.joblib');
  bytes[bytes.length - 1] ^= change;
  return bytes;
};
const otherForm = (name) =>
  zip([name, 'version'].map((file) => ({ name: `m/${file}`, data: pack('1') })));

for (const [bytes, code, message] of [
  [withFour(tensor(storage('k', 4), [2, 2], [3, 1])), 'format', /strides need 20 bytes/],
  [withFour(tensor(storage('k', 4), [1], [1], 4)), 'format', /from byte 16/],
  [withFour(tensor(storage('k', 4), [2], [-1], 1)), 'format', /unexpected form/],
  [withFour(tensor(storage('k', 9), [9], [1])), 'format', /should have 36 bytes/],
  [withFour(tensor(storage('k', 4), [2 ** 20, 2 ** 20], [0, 0])), 'limit', /dense size/],
  [withFour(tensor(storage('k', 4, 'Odd'), [1], [1])), 'unsupported', /"OddStorage"/],
  [withFour(fourFloats(), { byteorder: 'middle-endian' }), 'format', /byte order/],
  [withFour(fourFloats(), { 'data/k': { data: pack(FOUR), crc: 1 } }), 'checksum', /CRC/],
  [withFour(fourFloats(), { 'data.pkl': { data: pack('N.'), crc: 1 } }), 'checksum', /CRC/],
  [
    withFour(tensor(storage('k', 4), [2 ** 31], [0]) + '2\x86'.repeat(3)),
    'limit',
    /is 68719476736/,
  ],
  [sparse(5n, [5]), 'format', /index 5/],
  [sparse(-1n, [5]), 'format', /index -1/],
  [sparse(0n, [5, 5]), 'format', /do not agree/],
  [sparse(0n, [2 ** 40]), 'limit', /dense size/],
  [torchLegacy(fourFloats(), { k: [3, FOUR] }), 'format', /should have 4 items/],
  [torchLegacy(fourFloats(), { x: [4, FOUR] }), 'format', /describes the storage "x"/],
  [torchLegacy(fourFloats(), {}), 'format', /not in this file/],
  [pack('././@PaxHeader', new Uint8Array(600)), 'unsupported', /tar form/],
  [otherForm('model.json'), 'unsupported', /model\.json/],
  [otherForm('archive_format'), 'unsupported', /\.pt2/],
  [joblibWith(1), 'checksum', /Adler/],
  [pack('BZh91AY&SY'), 'unsupported', /bzip2/],
  [pack('\xfd7zXZ\0\0\0'), 'unsupported', /xz/],
  [pack('\x04"M\x18\0\0'), 'unsupported', /LZ4/],
  [pack('ZF0x2c     '), 'unsupported', /before 0\.10/],
  [
    pack('\x80\x02', call('joblib.numpy_pickle', 'NDArrayWrapper'), '}b.'),
    'unsupported',
    /before 0\.10/,
  ],
  [pack('\x80\x05\x97.'), 'unsupported', /buffer_callback/],
  [pack('\x80\x02', byteArray(Uint8Array.of(1)), '2\x86'.repeat(60), '.'), 'limit', /limits\./],
  [pack('\x80\x02K\x01', '2\x86'.repeat(60), '.'), 'limit', /limits\.values/],
]) {
  test(`refuses ${message}`, async () => {
    const limits = { values: 1e5 };
    await assert.rejects(loadAll(bytes, { limits }), npyError(code, message));
    if (code !== 'limit') return;
    await assert.rejects(
      convert(bytes, new WritableStream(), { read: { limits } }),
      npyError(code),
    );
  });
}
