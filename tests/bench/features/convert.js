// Times conversions from file to file against torch and NumPy, whose imports are not counted.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { concat, convert } from 'npy-wasm';

const ROUNDS = 5;
const HALF = { dtype: 'float16' };
const TORCH = 'torch.load, half, save_file';
const WORK = [
  [
    '290 MB PyTorch to float16 safetensors',
    TORCH,
    'from_torch',
    () => convert('model.pt', 'out.safetensors', HALF),
  ],
  [
    '290 MB .npz to float16 safetensors',
    'np.load, half, save_file',
    'from_npz',
    () => convert('model.npz', 'out.safetensors', HALF),
  ],
  [
    '190 MB Fortran .npy to row-major',
    'NumPy',
    'to_row_major',
    () => convert('fortran.npy', 'out.npy', { order: 'C' }),
  ],
  [
    'concat of four 48 MB .npy files',
    'NumPy',
    'concat',
    () =>
      concat(
        [0, 1, 2, 3].map((part) => `part${part}.npy`),
        'out.npy',
      ),
  ],
];

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'npy-bench-'));
const python = spawn(here('../../oracle/python'), ['-B', here('convert.py'), folder], {
  stdio: ['pipe', 'pipe', 'inherit'],
});
const answers = createInterface(python.stdout)[Symbol.asyncIterator]();

async function timePython(task) {
  python.stdin.write(`${task}\n`);
  const { value, done } = await answers.next();
  if (done) throw new Error(`Python failed at ${task}`);
  return Number(value);
}

async function timeOurs(run) {
  const start = performance.now();
  await run();
  return (performance.now() - start) / 1000;
}

/** Replacing a file would make our side wait for the disk, which Python's does not. */
function removeOutputs() {
  for (const name of ['out.safetensors', 'out.npy']) fs.rmSync(name, { force: true });
}

try {
  process.chdir(folder);
  await timePython('make');
  for (const [work, against, task, run] of WORK) {
    let [theirs, ours] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      theirs = Math.min(theirs, await timePython(task));
      removeOutputs();
      ours = Math.min(ours, await timeOurs(run));
      removeOutputs();
    }
    console.log(`| ${work} | ${against} | ${(theirs / ours).toFixed(1)}x |`);
    console.error(`  ${theirs.toFixed(3)} s against ${ours.toFixed(3)} s`);
  }
} finally {
  python.stdin.end();
  process.chdir(os.tmpdir());
  fs.rmSync(folder, { recursive: true });
}
