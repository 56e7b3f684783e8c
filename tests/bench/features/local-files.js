// Small files and appends in Node. The argument is a seed.
import fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { append, load, save } from 'npy-wasm';
import { seeded } from '../../support/random.js';
import { race } from '../measure.js';
import { PYTHON, run } from '../shared.js';

const random = seeded(Number(process.argv[2] ?? 1));
const folder = await fs.mkdtemp(path.join(tmpdir(), 'npy-bench-'));
const inFolder = (name) => path.join(folder, name);
const print = (work, against, theirs, ours) =>
  console.log(`| ${work} | ${against} | ${(theirs / ours).toFixed(2)}x |`);
const noise = (rows, columns) => ({
  data: new Float32Array(rows * columns).map(random),
  shape: [rows, columns],
});

for (const [size, rows] of [
  ['200-byte', 2],
  ['40 kB', 1100],
  ['400 kB', 11_000],
]) {
  const file = inFolder('small.npy');
  await save(file, noise(rows, 9));
  const times = await race({ theirs: () => fs.readFile(file), ours: () => load(file) });
  print(`\`load\` a ${size} .npy`, '`readFile`', times.theirs, times.ours);
}

const bestOfThree = (statement) =>
  1000 *
  run(
    PYTHON,
    [
      '-c',
      `import numpy as np, timeit\nprint(min(timeit.repeat(lambda: ${statement}, number=1, repeat=3)))`,
    ],
    { cwd: folder },
  );

const [large, part] = [noise(32_000, 768), noise(256, 768)];
await save(inFolder('a.npy'), large);
await save(inFolder('a.npz'), { large });
const rewriteRows = bestOfThree(
  "np.save('b.npy', np.concatenate([np.load('a.npy'), np.ones((256, 768), 'f4')]))",
);
const rewriteMembers = bestOfThree(
  "np.savez('b.npz', **np.load('a.npz'), more=np.ones((256, 768), 'f4'))",
);
let count = 0;
const times = await race({
  rows: () => append(inFolder('a.npy'), part),
  members: () => append(inFolder('a.npz'), { [`part${count++}`]: part }),
  async raw() {
    const handle = await fs.open(inFolder('a.raw'), 'a');
    await handle.write(part.data);
    await handle.datasync();
    await handle.close();
  },
});
print('`append` 0.8 MB to a 98 MB .npy', "NumPy's load and save", rewriteRows, times.rows);
print('`append` 0.8 MB to a 98 MB .npz', "NumPy's load and save", rewriteMembers, times.members);
print('`append` 0.8 MB to a .npy', 'writing and syncing the bytes', times.raw, times.rows);
await fs.rm(folder, { recursive: true });
