import assert from 'node:assert/strict';
import { existsSync, lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import test from 'node:test';
import { encode, loadAll, pack, parseAll, unpack } from 'npy-wasm';
import { isSafeName } from '../js/io/targets/names.js';
import { workspace } from './support/cli.js';
import { npyError } from './support/helpers.js';
import { objectNpy } from './support/object-npy.js';
import { seeded } from './support/random.js';

const matrix = { data: new Float32Array([1, 2, 3, 4, 5, 6]), shape: [2, 3] };
const safetensors = (arrays, metadata) => encode(arrays, { format: 'safetensors', metadata });
const named = (...names) => safetensors(new Map(names.map((name, i) => [name, [i]])));

test('a .npz keeps every file byte for byte', async (t) => {
  const files = {
    'fortran.npy': encode(matrix, { order: 'F', dtype: '>f8' }),
    'large.npy': encode(seeded(1).bytes(2_500_000)),
    'pickle.npy': objectNpy([{ a: null }]),
    'two.npy': Buffer.concat([encode([1]), encode([2])]),
    'notes.txt': Buffer.from('not an array'),
    empty: Buffer.alloc(0),
  };
  const { npy, read, list } = workspace(t, files);
  for (const [archive, ...flags] of [['stored.npz'], ['deflated.npz', '-z']]) {
    assert.equal((await npy(['pack', archive, ...Object.keys(files), ...flags])).err, '');
    assert.deepEqual(parseAll(read(archive)).get('fortran').data, Float64Array.from(matrix.data));
    assert.equal((await npy(['unpack', archive])).err, '');
    const folder = archive.replace('.npz', '');
    assert.deepEqual(list(folder), Object.keys(files).sort());
    for (const [name, bytes] of Object.entries(files))
      assert.equal(Buffer.compare(read(`${folder}/${name}`), bytes), 0, name);
  }
  const piped = await npy('pack - v=- large.npy', files['fortran.npy']);
  await npy('unpack - piped', piped.bytes);
  assert.deepEqual(
    [read('piped/v.npy'), read('piped/large.npy')],
    [files['fortran.npy'], files['large.npy']],
  );
});

test('safetensors survives unpack and pack, with its metadata and small floats', async (t) => {
  const arrays = {
    'block/0.w': { ...matrix, dtype: 'bfloat16' },
    e4: { ...matrix, dtype: 'float8_e4m3fn' },
    e5: { ...matrix, dtype: 'float8_e5m2' },
    '.hidden': [1n],
  };
  const original = safetensors(arrays, { format: 'pt' });
  const { npy, read } = workspace(t, { 'm.safetensors': original });
  await npy('unpack m.safetensors');
  assert.equal((await npy('pack back.safetensors m')).err, '');
  assert.deepEqual(read('back.safetensors'), original);
  assert.match((await npy('pack one.safetensors m/e4.npy')).err, /name it with --stored-as/);
  assert.equal((await npy('pack one.safetensors m/e4.npy --stored-as float8_e4m3fn')).status, 0);
});

test('pack refuses what would lose data', async (t) => {
  const a = encode([1]);
  const files = {
    'a.npy': a,
    'fake.npy': 'text',
    'p.npy': objectNpy([1]),
    'two.npy': Buffer.concat([a, a]),
    'old.npz': 'old',
  };
  const { npy, list, read } = workspace(t, files);
  for (const [args, message] of [
    ['a.npy p.npy --force', /the archive comes first/],
    ['old.npz a.npy', /--force/],
    ['old.npz old.npz --force', /into itself/],
    ['x.npz a.npy a=p.npy', /two files are called "a.npy"/],
    ['x.npz a.npy none.npy', /none.npy.*no such file/],
    ['x.npz fake.npy', /does not start like one/],
    ['x.npz ../up=a.npy', /not safe/],
    ['x.safetensors p.npy', /without pickles/],
    ['x.safetensors two.npy', /several arrays/],
  ]) {
    const { status, err } = await npy(`pack ${args}`);
    assert.notEqual(status, 0);
    assert.match(err, message);
  }
  assert.deepEqual([list(), read('a.npy')], [Object.keys(files).sort(), a]);
});

test('a folder is packed in natural order, without the archive itself', async (t) => {
  const { npy, read } = workspace(t, {
    'n10.npy': encode([1]),
    'n9.npy': encode([2]),
    'all.npz': 'old',
    '.DS_Store': '',
  });
  assert.match((await npy('pack all.npz . --force')).err, /left out ".DS_Store"/);
  assert.deepEqual([...parseAll(read('all.npz')).keys()], ['n9', 'n10']);
});

test('names cannot leave the folder', async (t) => {
  const { npy, path, list } = workspace(t);
  for (const name of [
    '../up',
    'a/../../up',
    path('absolute'),
    '..\\up',
    'C:up',
    'a//b',
    'a\0b',
    'x'.repeat(300),
  ]) {
    writeFileSync(path('m.safetensors'), named('fine', name));
    const { status, err } = await npy('unpack m.safetensors new/out --force');
    assert.deepEqual([status, list()], [1, ['m.safetensors']], name);
    assert.match(err, /use --rename or --exclude/);
  }
  writeFileSync(path('m.safetensors'), named('../up'));
  await npy('unpack m.safetensors out --rename ../up=down');
  assert.deepEqual(list('out'), ['down.npy']);

  for (const name of ['nul.npy', 'a/COM1', 'a.npy:stream', 'dots./a', 'a /b', 'kernel:0.npy'])
    assert.deepEqual([isSafeName(name, 'win32'), isSafeName(name, 'linux')], [false, true], name);
  assert.ok(isSafeName('console/w.npy', 'win32'));
});

test(
  'links in the folder are never followed',
  { skip: process.platform === 'win32' },
  async (t) => {
    const { npy, path, list, read } = workspace(t, {
      'dir.safetensors': named('link/x'),
      'file.safetensors': named('x'),
    });
    mkdirSync(path('out'));
    mkdirSync(path('outside'));
    symlinkSync('../outside', path('out/link'));
    symlinkSync('../outside/victim', path('out/x.npy'));
    assert.match((await npy('unpack dir.safetensors out --force')).err, /is a link/);
    assert.match((await npy('unpack file.safetensors out')).err, /--force/);
    await npy('unpack file.safetensors out --force');
    assert.ok(lstatSync(path('out/x.npy')).isFile());
    assert.deepEqual([list('outside'), read('out/x.npy')], [[], encode([0])]);
  },
);

test('names that collide never overwrite one another', async (t) => {
  const { npy, path, list } = workspace(t, {
    'case.safetensors': named('X', 'x'),
    'nest.safetensors': named('a', 'a.npy/b'),
  });
  assert.match((await npy('unpack nest.safetensors --force')).err, /collides/);
  const { err } = await npy('unpack case.safetensors --force');
  if (existsSync(path('CASE.safetensors'))) assert.match(err, /collides/);
  else assert.deepEqual(list('case'), ['X.npy', 'x.npy']);
});

test('a failed unpack changes nothing', async (t) => {
  const bad = encode({ a: [1], b: new Float64Array(500) });
  bad[2000] = 1;
  const { npy, list, read } = workspace(t, { 'bad.npz': bad, 'a.npy': 'mine' });
  assert.match((await npy('unpack bad.npz . --force')).err, /array "b"/);
  assert.deepEqual([list(), Buffer.from(read('a.npy')).toString()], [['a.npy', 'bad.npz'], 'mine']);
  assert.equal((await npy('unpack bad.npz . --include a --force')).status, 0);
  assert.deepEqual(read('a.npy'), encode([1]));
});

test('pack() and unpack() take any source and target, and hold no array in memory', async (t) => {
  const { path, read } = workspace(t);
  const x = encode(new Float32Array(1e6).fill(3));
  await pack({ 'x.npy': new Blob([x]), 'y.npy': Readable.from([encode([1])]) }, path('small.npz'));
  assert.deepEqual([...(await loadAll(path('small.npz'))).keys()], ['x', 'y']);

  const limits = { decodedBytes: 1 };
  await pack({ 'x.npy': new Blob([x]) }, path('a.npz'), { compress: true, read: { limits } });
  for (const name of ['d/', '..', 'd/..'])
    await assert.rejects(pack({ [name]: x }, path('b.npz')), /not safe/);
  const reports = [];
  const names = await unpack(path('a.npz'), (name) => path(name), {
    limits,
    rename: { x: 'z' },
    onProgress: (report) => reports.push(report),
  });
  assert.deepEqual([names, read('z.npy')], [['z.npy'], x]);
  assert.deepEqual([reports[0].done < x.length, reports.at(-1).done], [true, x.length]);
  await assert.rejects(unpack(x, path), npyError('argument', /not an archive/));
  await assert.rejects(
    pack({ 'x.npy': x }, path('a.npy')),
    npyError('argument', /npz or safetensors/),
  );
});
