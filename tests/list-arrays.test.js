// ArrayFile#listArrays, and the commands that are built on it.
import assert from 'node:assert/strict';
import test from 'node:test';
import { gzipSync } from 'node:zlib';
import { convert, encode, open, toList } from 'npy-wasm';
import { chunked, pack, zip } from './support/build.js';
import { checkpoint } from './support/checkpoints.js';
import { workspace } from './support/cli.js';
import { npyError } from './support/helpers.js';
import { objectNpy } from './support/object-npy.js';

const zipFiles = (files) => zip(Object.entries(files).map(([name, data]) => ({ name, data })));
const weights = Float32Array.of(1, 2);
const savedDict = objectNpy([{ conv: { w: weights }, epochs: 3, seed: null }], true);

/** Each array as its name, its pickle, and its dtype or error code. */
async function listRows(source, options, openOptions) {
  await using file = await open(source, openOptions);
  const arrays = await Array.fromAsync(file.listArrays(options));
  return arrays.map(({ name, pickle, info, error }) => [name, pickle, info?.dtype ?? error.code]);
}

test('pickled members are replaced by their arrays, and a damaged member is listed', async () => {
  const archive = zipFiles({
    'x.npy': encode(weights),
    'run.npy': savedDict,
    'bad.npy': savedDict.subarray(0, -9),
    'empty.npy': objectNpy([{ seed: null }], true),
    'labels.npy': objectNpy(['a', null]),
  });
  const inside = [
    ['run.conv.w', 'run', 'float32'],
    ['run.epochs', 'run', 'int64'],
  ];
  assert.deepEqual(await listRows(archive), [
    ['x', undefined, 'float32'],
    ...inside,
    ['bad', undefined, 'truncated'],
    ['empty', 'empty', 'object'],
    ['labels', undefined, 'object'],
  ]);
  assert.deepEqual(await listRows(archive, { name: 'run' }), inside);
  assert.deepEqual(await listRows(archive, { name: 'run.conv.w' }), [
    ['run.conv.w', undefined, 'float32'],
  ]);
  assert.deepEqual(
    (await listRows(archive, { expand: false })).map(([name]) => name),
    ['x', 'run', 'bad', 'empty', 'labels'],
  );
  await assert.rejects(listRows(archive, { name: 'none' }), npyError('not-found'));
  await assert.rejects(listRows(archive, { expand: 1 }), npyError('argument'));
});

test('arrays that follow one another are listed from any source', async () => {
  const bytes = pack(encode([1]), savedDict, encode([7]));
  for (const source of [bytes, gzipSync(bytes), chunked(bytes, 50)]) {
    await using file = await open(source);
    const values = {};
    for await (const { name } of file.listArrays())
      values[name] = toList(await file.read({ name }));
    assert.deepEqual(values, {
      arr_0: [1],
      'arr_1.conv.w': [1, 2],
      'arr_1.epochs': 3n,
      arr_2: [7],
    });
  }
});

test('a dotted name that another array has is an error, not that other array', async () => {
  const archive = zipFiles({ 'run.npy': savedDict, 'run.epochs.npy': encode(weights) });
  assert.deepEqual((await listRows(archive)).slice(1), [
    ['run.epochs', 'run', 'unsupported'],
    ['run.epochs', undefined, 'float32'],
  ]);
  await assert.rejects(
    convert(archive, new WritableStream(), { format: 'npz' }),
    npyError('unsupported', /"run.epochs".*inside "run"/),
  );
});

test('too many arrays are rejected before the first is listed', async () => {
  const arrays = Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`a${i}`, [i]]));
  await using file = await open(encode(arrays), { limits: { values: 64 * 99 } });
  await assert.rejects(file.listArrays().next(), npyError('limit', /limits\.values/));
  assert.equal((await listRows(encode(arrays), {}, { limits: { values: 64 * 100 } })).length, 100);
});

test('an abort or a close ends the iteration', async () => {
  const file = await open(encode({ a: [1], b: [2] }));
  const controller = new AbortController();
  const [aborted, closed] = [file.listArrays({ signal: controller.signal }), file.listArrays()];
  await Promise.all([aborted.next(), closed.next()]);
  controller.abort(new Error('stop'));
  await assert.rejects(aborted.next(), /stop/);
  await file.close();
  await assert.rejects(closed.next(), npyError('argument', /closed/));
});

test('show and stats say what a file with no arrays contains', async (t) => {
  const { npy } = workspace(t, {
    // pickle.dumps({'optimizer': 'adam', 'seed': None}, 0)
    'settings.pkl': '(dp0\nVoptimizer\np1\nVadam\np2\nsVseed\np3\nNs.',
    'empty.npz': encode(new Map(), { format: 'npz' }),
    'model.pt': checkpoint('module.pt'),
  });
  assert.match((await npy('show settings.pkl')).out, /"optimizer": "adam", "seed": None/);
  assert.deepEqual(JSON.parse((await npy('show settings.pkl --json')).out).data, {
    optimizer: 'adam',
    seed: null,
  });
  assert.equal((await npy('show empty.npz')).out, 'empty.npz: no arrays\n');
  const { status, out } = await npy('stats settings.pkl model.pt');
  assert.equal(status, 0);
  assert.match(out, /^settings.pkl: no arrays, so there is nothing numeric[^]*model\.pt:/);
  const asJson = await npy('stats settings.pkl --json');
  assert.equal(asJson.out, '');
  assert.match(asJson.err, /nothing numeric/);
});
