// Comparisons, statistics along axes, transposes, times, lists and sparse matrices, in memory. The
// argument is a seed.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import {
  astype,
  diff,
  loadAll,
  parse,
  stats,
  toDense,
  toList,
  toSparse,
  transpose,
} from 'npy-wasm';
import { race } from '../measure.js';
import { PYTHON, ratio, run } from '../shared.js';

const seed = Number(process.argv[2] ?? 1);
const folder = fs.mkdtempSync(path.join(tmpdir(), 'npy-bench-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const INPUTS = `
import json, time, ml_dtypes, numpy as np, scipy.sparse
rng = np.random.default_rng(${seed})
table = rng.normal(size=(rng.integers(9_000, 11_000), 768)).astype('f4')
noisy = table + np.float32(1e-4)
same = table.copy()
images = rng.integers(0, 256, (100, 224, 224, 3), 'u1')
times = rng.integers(0, 2 * 10**15, 3_000_000).view('M8[us]')
records = np.rec.fromarrays([times[:300_000], *table[:3000, :200].reshape(2, -1)], names='when,x,y')
eighths = table.astype(ml_dtypes.float8_e4m3fnuz)
codes = eighths.view('u1')
words = np.char.mod('w%x', rng.integers(0, 2**32, 1_000_000))
matrix = scipy.sparse.random_array((3000, 3000), density=0.02, dtype='f4', rng=rng).tocsr()
scipy.sparse.save_npz('matrix.npz', matrix)
np.savez('inputs.npz', **{name: globals()[name] for name in 'table noisy same images times records codes'.split()})
np.save('words.npy', words)

def figures(array, axis=None):
    return array.min(axis), array.max(axis), array.mean(axis, 'f8'), array.std(axis, 'f8')

def timed(statement):
    start = time.perf_counter()
    eval(statement)
    return 1000 * (time.perf_counter() - start)
`;

const rows = (a) => [
  ['`diff` of equal float32 arrays', 'np.array_equal(table, same)', () => diff(a.table, a.same)],
  [
    '`diff` within a tolerance',
    'np.isclose(table, noisy, atol=1e-3).all(), abs(table - noisy).max()',
    () => diff(a.table, a.noisy, { atol: 1e-3 }),
  ],
  ['`stats` of 768 columns', 'figures(table, 0)', () => stats(a.table, { axis: 0 })],
  ['`stats` of each row', 'figures(table, 1)', () => stats(a.table, { axis: 1 })],
  [
    '`stats` of image channels',
    'figures(images, (0, 1, 2))',
    () => stats(a.images, { axis: [0, 1, 2] }),
  ],
  [
    '`stats` of each field',
    'figures(records.x), figures(records.y)',
    () => stats(a.records, { perColumn: true }),
  ],
  ['`transpose` a matrix', 'table.T.copy()', () => transpose(a.table)],
  [
    '`transpose` images to channels first',
    'images.transpose(0, 3, 1, 2).copy()',
    () => transpose(a.images, [0, 3, 1, 2]),
  ],
  ['Cast microseconds to days', "times.astype('M8[D]')", () => astype(a.times, 'M8[D]')],
  ['Cast microseconds to months', "times.astype('M8[M]')", () => astype(a.times, 'M8[M]')],
  [
    'Cast float8_e4m3fnuz to float32',
    "eighths.astype('f4')",
    () => astype({ ...a.codes, dtype: 'float8_e4m3fnuz', bits: true }, 'float32'),
  ],
  ['`toList` of a matrix', 'table.tolist()', () => toList(a.table)],
  [
    '`toList` of records, plain',
    '[dict(zip(records.dtype.names, row)) for row in records.tolist()]',
    () => toList(a.records, { plain: true }),
  ],
  ['Read a million strings', "np.load('words.npy').tolist()", () => parse(a.words)],
  ['`toDense` of 2% of a matrix', 'matrix.toarray()', () => toDense(a.matrix)],
];

const statements = JSON.stringify(rows().map(([, statement]) => statement));
const script = `${INPUTS}\nprint(json.dumps([min(timed(s) for _ in range(3)) for s in ${statements}]))`;
const theirs = JSON.parse(run(PYTHON, ['-c', script], { cwd: folder }));
const arrays = {
  ...Object.fromEntries(await loadAll(path.join(folder, 'inputs.npz'))),
  matrix: toSparse(await loadAll(path.join(folder, 'matrix.npz'))),
  words: fs.readFileSync(path.join(folder, 'words.npy')),
};
for (const [i, [work, , call]] of rows(arrays).entries()) {
  const { ours } = await race({ ours: call });
  console.log(`| ${work} | NumPy | ${ratio(theirs[i], ours)} |`);
}
