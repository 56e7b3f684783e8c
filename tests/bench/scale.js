// make bench-scale: files larger than memory should be, exchanged with NumPy. Needs 16 GiB of disk
// and 6 GiB of memory. Each step runs in a process of its own, so that its peak memory is its own.
import { mkdirSync, rmSync } from 'node:fs';
import { PYTHON, inRoot, ratio, run, startTable } from './shared.js';

const folder = inRoot('.build/scale');
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

/** 5 GiB of float32, in which row i is all i. */
const JS = `import * as npy from 'npy-wasm';
import assert from 'node:assert/strict';
const [ROWS, WIDTH, STEP] = [1310720, 1024, 1024];
async function write(path, options) {
  const writer = await npy.createWriter(path, options);
  const data = new Float32Array(STEP * WIDTH);
  for (let row = 0; row < ROWS; row += STEP) {
    for (let i = 0; i < STEP; i++) data.fill(row + i, i * WIDTH, (i + 1) * WIDTH);
    await writer.write({ data, shape: [STEP, WIDTH] });
  }
  await writer.close();
}
async function explore(path) {
  const file = await npy.open(path);
  assert.deepEqual((await file.info()).shape, [ROWS, WIDTH]);
  assert.deepEqual(npy.toList(await file.read({ slice: '-2:, 7' })), [ROWS - 2, ROWS - 1]);
  let row = 0;
  for await (const { data, shape } of file.batches({ rows: STEP })) assert.deepEqual([data[0], data.at(-1)], [row, (row += shape[0]) - 1]);
  assert.equal(row, ROWS);
  await file.close();
}`;

const PY = `import numpy as np, os, resource, time
ROWS, WIDTH = 1310720, 1024
rows = lambda: np.broadcast_to(np.arange(ROWS, dtype="f4")[:, None], (ROWS, WIDTH))
def check(array):
    assert array.shape == (ROWS, WIDTH) and (array[:, ::97] == rows()[:, ::97]).all()`;

const print = startTable('Scale', ['Work', 'Peak memory', 'Against NumPy']);

function ours(code) {
  const script = `${JS}\nprocess.chdir(process.argv[1]);\nconst start = performance.now();\n${code};
    console.log(JSON.stringify({ time: performance.now() - start, megabytes: process.resourceUsage().maxRSS / 1024 }));`;
  return JSON.parse(run(process.execPath, ['--input-type=module', '-e', script, folder]));
}

function numpy(code, setUp = '') {
  return Number(
    run(
      PYTHON,
      [
        '-c',
        `${PY}\n${setUp}\nstart = time.perf_counter()\n${code}\nprint((time.perf_counter() - start) * 1000)`,
      ],
      { cwd: folder },
    ),
  );
}

function report(title, { time, megabytes }, numpyTime, besides = 0) {
  print([
    title,
    `${besides ? 'the result + ' : ''}${Math.round(megabytes - besides)} MiB`,
    ratio(numpyTime, time),
  ]);
}

const remove = (name) => rmSync(`${folder}/${name}`);

for (const [name, options, saver, kind] of [
  ['a.npy', '{}', 'save', '.npy'],
  ['a.npz', '{}', 'savez', 'stored .npz'],
  ['a.npz', '{ compress: true }', 'savez_compressed', 'deflated .npz'],
]) {
  report(
    `Write a 5 GiB ${kind}, which NumPy then reads`,
    ours(`await write('${name}', ${options})`),
  );
  numpy(`check(np.load('${name}')${name.endsWith('z') ? "['arr_0']" : ''})`);
  remove(name);
  numpy(`np.${saver}('${name}', rows())`);
  report(`List, slice and iterate a 5 GiB ${kind} from NumPy`, ours(`await explore('${name}')`));
  if (kind === '.npy') {
    const whole = ours(`assert.equal((await npy.load('a.npy')).data.at(-1), ROWS - 1)`);
    report('Read all of it', whole, numpy(`np.load('a.npy')`), 5120);
  }
  remove(name);
}

numpy(
  `np.savez('model.npz', **{f'w{i}': np.random.default_rng(i).standard_normal((4096, 4096), 'f4') for i in range(32)})`,
);
const script = `save_file({name: array.astype('f2') for name, array in np.load('model.npz').items()}, 'theirs.safetensors')`;
const scriptTime = numpy(script, 'from safetensors.numpy import save_file');
report(
  'Convert a 2 GiB float32 .npz to float16 safetensors',
  ours(`await npy.convert('model.npz', 'ours.safetensors', { dtype: 'float16' })`),
  scriptTime,
);
run('cmp', ['ours.safetensors', 'theirs.safetensors'], { cwd: folder });
report('An idle process, for comparison', ours(''));
rmSync(folder, { recursive: true });
