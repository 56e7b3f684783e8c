// The command's conversions of whole models: folders, rules, shards, dry runs and concat.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import test from 'node:test';
import { encode, loadAll, parse, parseAll, toList } from 'npy-wasm';
import { workspace } from './support/cli.js';

const weight = { data: new Float32Array([1, 2, 3, 4, 5, 6]), shape: [2, 3] };
const MODEL = encode({ 'm.fc.weight': weight, 'm.norm.weight': weight, 'm.ids': [2049n, 7n] });

const outline = (arrays) =>
  Array.from(arrays, ([name, { dtype, shape }]) => `${name} ${dtype} ${shape}`);

test('rules by pattern, and a dry run that lists what they do', async (t) => {
  const { npy, read, list } = workspace(t, { 'm.npz': MODEL });
  const line =
    'convert m.npz out.npz --rename m.*=* --dtype *.norm.*=keep --dtype *.weight=float16 ' +
    '--transpose *.fc.*=1,0 --slice m.ids=:1';
  assert.deepEqual((await npy(`${line} --dry-run`)).out.split('\n'), [
    'name         dtype    shape   from                        size',
    'fc.weight    float16  (3, 2)  m.fc.weight float32 (2, 3)  12 B',
    'norm.weight  float32  (2, 3)  m.norm.weight               24 B',
    'ids          int64    (1,)    m.ids (2,)                   8 B',
    'would write 3 arrays, 44 B of data, as npz to out.npz',
    '',
  ]);
  assert.deepEqual(list(), ['m.npz']);
  assert.equal(JSON.parse((await npy(`${line} --json`)).out).bytes, 44);
  const arrays = parseAll(read('out.npz'));
  assert.deepEqual(outline(arrays), [
    'fc.weight float16 3,2',
    'norm.weight float32 2,3',
    'ids int64 1',
  ]);
  assert.deepEqual([...arrays.get('fc.weight').data], [1, 4, 2, 5, 3, 6]);
  assert.match((await npy('convert m.npz a.npz --dtype nothing=float16')).err, /"nothing"/);
  assert.match((await npy('convert m.npz a.npz --dtype f2 --dtype f4')).err, /given twice/);
});

test('a dtype is never ignored, and widening is reported', async (t) => {
  const { npy, read } = workspace(t, {
    'w.npz': encode({ a: [0.1], b: [-0.4] }),
    'ids.npy': encode([1n, 2n]),
    'b.safetensors': encode({ b: { ...weight, dtype: 'bfloat16' } }, { format: 'safetensors' }),
  });
  assert.equal(parse((await npy('convert ids.npy - --dtype int32')).bytes).dtype, 'int32');
  assert.match((await npy('convert w.npz a.npz --dtype int8')).err, /int8/);
  const { status, err } = await npy('convert b.safetensors b.npz');
  assert.deepEqual(
    [status, err],
    [0, 'npy: widened bfloat16 to float32 exactly, for plain NumPy: b\n'],
  );
  assert.deepEqual(parseAll(read('b.npz')).get('b').data, weight.data);
});

test('shards are written only over nothing or with --force, and their folder opens', async (t) => {
  const { npy, path, list } = workspace(t, { 'm.npz': MODEL });
  mkdirSync(path('out'));
  const line = 'convert m.npz out/model.safetensors --shard-bytes';
  assert.equal((await npy(`${line} 24B`)).err, '');
  assert.equal(list('out').length, 4);
  assert.match((await npy(`${line} 1kB`)).err, /index\.json" exists; use --force/);
  assert.equal((await npy('diff out m.npz')).status, 0);
  assert.match((await npy(`${line} 1kB --force`)).err, /removed .*00001-of-00003/);
  assert.deepEqual(list('out'), ['model.safetensors']);
});

test('a folder of .npy files is an archive', async (t) => {
  const { npy, path } = workspace(t);
  mkdirSync(path('d'));
  for (const [name, bytes] of [
    ['x.npy', encode([1])],
    ['y.npy', encode([2n])],
    ['README.md', '#'],
  ])
    writeFileSync(path(`d/${name}`), bytes);
  assert.match((await npy('info d')).out, /^d: a folder.* 2 arrays[^]*not read: README\.md/);
  await npy('convert d d.npz');
  assert.deepEqual(outline(await loadAll(path('d.npz'))), ['x float64 1', 'y int64 1']);
  assert.equal((await npy('convert d - --to text')).out, 'x,y\n1.0,2\n');
});

test('concat', async (t) => {
  const { npy, read } = workspace(t, { 'a.npy': encode([[1, 2]]), 'b.npy': encode([[3]]) });
  await npy('concat a.npy - c.npy', encode([[3, 4]]));
  assert.deepEqual(toList(parse(read('c.npy'))), [
    [1, 2],
    [3, 4],
  ]);
  assert.match((await npy('concat a.npy a.npy c.npy')).err, /exists; use --force/);
  assert.match((await npy('concat a.npy b.npy d.npy')).err, /shape/);
});

test('rows past the header of a .npy are reported, and never dropped unasked', async (t) => {
  const long = Buffer.concat([encode(new Int8Array([1, 2])), Buffer.from([3, 4])]);
  const { npy, read } = workspace(t, { 'a.npy': long });
  const { status, out, err } = await npy('verify a.npy');
  assert.deepEqual([status, out], [1, 'a.npy: FAILED, 1 of 1 array\n']);
  assert.match(err, /--recover/);
  assert.match((await npy('convert a.npy a.npy --force')).err, /--recover.*--no-recover/);
  assert.deepEqual(toList(parse((await npy('convert a.npy - --no-recover')).bytes)), [1, 2]);
  assert.deepEqual(toList(parse((await npy('convert - - --recover', long)).bytes)), [1, 2, 3, 4]);
  await npy('convert a.npy a.npy --force --recover');
  assert.deepEqual(toList(parse(read('a.npy'))), [1, 2, 3, 4]);
});

test("a folder's files that are not read are named", async (t) => {
  const { npy } = workspace(t, { 'c.npy': encode([1]), 'a.csv': 'x\n1\n' });
  assert.match((await npy('convert . out.npz')).err, /not read: a\.csv/);
});

test('sliced columns keep their names, and fractions do not become booleans', async (t) => {
  const { npy, read } = workspace(t, { 'a.csv': 'x,y\n1,2.5\n3,4\n' });
  await npy('convert a.csv b.csv --slice :,::-1');
  assert.equal(`${Buffer.from(read('b.csv'))}`, 'y,x\n2.5,1\n4,3\n');
  assert.match((await npy('convert a.csv b.npy --dtype bool')).err, /does not fit bool/);
});
