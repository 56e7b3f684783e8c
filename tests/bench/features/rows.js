// Scattered, shuffled and compressed rows. The argument is a seed.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { load, open, save } from 'npy-wasm';
import { seeded } from '../../support/random.js';
import { race } from '../measure.js';
import { PYTHON, ratio, run } from '../shared.js';

const seed = Number(process.argv[2] ?? 1);
const random = seeded(seed);
const folder = fs.mkdtempSync(path.join(tmpdir(), 'npy-bench-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const inFolder = (name) => path.join(folder, name);
const python = (code) => run(PYTHON, ['-c', `import numpy as np, time\n${code}`], { cwd: folder });
const print = (...cells) => console.log(`| ${cells.join(' | ')} |`);

python(`
rng = np.random.default_rng(${seed})
np.savez_compressed('theirs.npz', a=rng.normal(size=(16_000, 768)).astype('f4'))
np.save('embeddings.npy', rng.normal(size=(100_000, 768)).astype('f4'))
np.save('digits.npy', rng.integers(0, 256, (60_000, 28, 28), 'u1'))
np.save('images.npy', rng.integers(0, 256, (2_000, 224, 224, 3), 'u1'))`);

async function rowByRow(name) {
  const file = await open(inFolder(name));
  for (let i = 0; i < 60; i++) await file.read({ slice: `${Math.floor(random() * 16_000)}` });
  await file.close();
}
await save(inFolder('ours.npz'), { a: await load(inFolder('theirs.npz')) }, { compress: true });

function withZlib() {
  const archive = fs.readFileSync(inFolder('ours.npz'));
  return inflateRawSync(archive.subarray(30 + archive.readUInt16LE(26) + archive.readUInt16LE(28)));
}
const times = await race({
  rows: () => rowByRow('theirs.npz'),
  whole: () => load(inFolder('theirs.npz')),
  chunked: () => load(inFolder('ours.npz')),
  zlib: withZlib,
});
print(
  '60 random rows of a NumPy-deflated member, one call each',
  'one whole read',
  `${(times.whole / times.rows).toFixed(2)}x`,
);
print('`load` our own 49 MB deflated member', '`node:zlib`', ratio(times.zlib, times.chunked));

const bestOfThree = (statement) =>
  1000 *
  python(`
def timed():
    start = time.perf_counter()
    ${statement}
    return time.perf_counter() - start
print(min(timed() for _ in range(3)))`);

for (const [name, what] of [
  ['digits.npy', '47 MB of 784-byte rows'],
  ['embeddings.npy', '307 MB of 3 kB rows'],
  ['images.npy', '301 MB of 150 kB rows'],
]) {
  const { epoch } = await race({
    async epoch() {
      const file = await open(inFolder(name));
      for await (const batch of file.batches({ rows: 64, shuffle: seed })) batch.data.at(0);
      await file.close();
    },
  });
  const memmap = bestOfThree(
    `a = np.load('${name}', mmap_mode='r'); order = np.random.permutation(len(a)); [a[order[i:i + 64]].size for i in range(0, len(a), 64)]`,
  );
  print(`An epoch of shuffled batches, ${what}`, 'a NumPy memmap', ratio(memmap, epoch));
}

const take = Array.from({ length: 1000 }, () => Math.floor(random() * 100_000));
const { taken } = await race({ taken: () => load(inFolder('embeddings.npy'), { take }) });
print(
  '`take` 1,000 of 100,000 rows',
  'a NumPy memmap',
  ratio(bestOfThree(`np.load('embeddings.npy', mmap_mode='r')[[${take}]]`), taken),
);
