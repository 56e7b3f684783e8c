// The converter page on a 1 GB checkpoint, against the browser's own copy of that file. The
// arguments are the browsers to run. It needs `npm ci` in tests/page.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { BROWSERS, Converter, launch, serveConverter } from '../../page/harness.js';
import { PYTHON, run } from '../shared.js';

const ROUNDS = 3;
const folder = fs.mkdtempSync(path.join(tmpdir(), 'npy-bench-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

// The sizes of a transformer's tensors: matrices of 4 and 16 MB among small vectors.
const MAKE = `import torch
torch.manual_seed(1)
shapes = [(1024, 1024)] * 4 + [(4096, 1024)] * 2 + [(1024,)] * 10
weights = {f'h.{i}.{j}': torch.randn(s) for i in range(20) for j, s in enumerate(shapes)}
torch.save({'state_dict': weights}, 'model.ckpt')`;
run(PYTHON, ['-c', MAKE], { cwd: folder });

/** In the page: the dialog answers with a file in private storage, so both sides write alike. */
function answerDialogs() {
  window.showDirectoryPicker = () => navigator.storage.getDirectory();
  window.showSaveFilePicker = async () =>
    (await navigator.storage.getDirectory()).getFileHandle('model.safetensors', { create: true });
  addEventListener('change', ({ target }) => (window.input ??= target.files[0]), true);
}

/** In the page: the milliseconds that one side takes, and the longest that a timer had to wait. */
async function measure(side) {
  const { input } = window;
  const writable = async () => (await window.showSaveFilePicker()).createWritable();
  const sides = {
    stream: async () => input.stream().pipeTo(await writable()),
    async slices() {
      const output = await writable();
      for (let start = 0; start < input.size; start += 8 << 20)
        await output.write(await input.slice(start, start + (8 << 20)).arrayBuffer());
      await output.close();
    },
    async page() {
      const status = document.querySelector('#status');
      status.className = '';
      document.querySelector('#save').click();
      while (!status.className) await new Promise((resolve) => setTimeout(resolve, 10));
      if (status.className !== 'saved') throw new Error(status.value);
    },
  };
  const start = performance.now();
  let [last, pause] = [start, 0];
  const timer = setInterval(() => {
    pause = Math.max(pause, performance.now() - last);
    last = performance.now();
  }, 4);
  await sides[side]();
  const time = performance.now() - start;
  clearInterval(timer);
  await (await navigator.storage.getDirectory()).removeEntry('model.safetensors');
  return { time, pause };
}

const server = await serveConverter();
process.on('exit', server.stop);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : BROWSERS) {
  const browser = await launch(name, server.url, folder);
  try {
    const page = await browser.newPage();
    await page.evaluateOnNewDocument(answerDialogs);
    await page.goto(server.url);
    await new Converter(page, folder).add('model.ckpt');
    const results = { stream: [], slices: [], page: [] };
    for (let round = 0; round < ROUNDS; round++)
      for (const side in results) results[side].push(await page.evaluate(measure, side));
    if (process.env.V) console.log(JSON.stringify(results));
    const best = (...sides) =>
      Math.min(...sides.flatMap((side) => results[side].map(({ time }) => time)));
    const [ours, theirs] = [best('page'), best('stream', 'slices')];
    const pause = Math.round(Math.max(...results.page.map((result) => result.pause)));
    const work = `Page in ${name}: 1 GB checkpoint to safetensors, ${(ours / 1000).toFixed(1)} s, longest pause ${pause} ms`;
    console.log(
      `| ${work} | the quicker way to read and write the file there | ${(theirs / ours).toFixed(2)} |`,
    );
  } finally {
    await browser.close();
  }
}
server.stop();
