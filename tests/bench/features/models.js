// Times GGUF and ONNX to float16 safetensors, against Python's packages with their imports not counted.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { fileURLToPath } from 'node:url';
import { convert } from 'npy-wasm';

const WORK = [
  ['model.gguf', '113 MB Q4_K GGUF', 'gguf, astype, save_file'],
  ['model.onnx', '201 MB ONNX', 'onnx, astype, save_file'],
];

const [python, script] = ['../../oracle/python', 'models.py'].map((name) =>
  fileURLToPath(new URL(name, import.meta.url)),
);
const folder = fs.mkdtempSync(`${os.tmpdir()}/npy-bench-`);
try {
  const theirs = JSON.parse(execFileSync(python, ['-B', script, folder]));
  for (const [file, input, against] of WORK) {
    const times = [];
    for (const target of [1, 2, 3].map((round) => `${folder}/${round}.safetensors`)) {
      const start = performance.now();
      await convert(`${folder}/${file}`, target, { dtype: 'float16' });
      times.push((performance.now() - start) / 1000);
      fs.rmSync(target);
    }
    const ours = Math.min(...times);
    const ratio = (theirs[file] / ours).toFixed(1);
    console.log(`| ${input} to float16 safetensors | ${against} | ${ratio}x |`);
    console.error(`  ${theirs[file].toFixed(3)} s against ${ours.toFixed(3)} s`);
  }
} finally {
  fs.rmSync(folder, { recursive: true });
}
