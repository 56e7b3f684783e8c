// Picked files and file handles in Chromium. The argument is a seed.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { save } from 'npy-wasm';
import { launchChromium } from '../../support/browser.js';
import { seeded } from '../../support/random.js';
import { ROOT, folderHandler, serve } from '../../support/server.js';

const random = seeded(Number(process.argv[2] ?? 1));
const folder = fs.mkdtempSync(path.join(tmpdir(), 'npy-bench-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const data = new Float32Array(25e6).map(random);
const members = (count, length = data.length / count) =>
  new Map(
    Array.from({ length: count }, (_, i) => [`m${i}`, data.subarray(i * length, (i + 1) * length)]),
  );
const files = {
  'rows.npy': { data, shape: [25_000, 1000] },
  '4.npz': members(4),
  '50.npz': members(50),
  '1000.npz': members(1000),
};
for (const [name, arrays] of Object.entries(files)) await save(path.join(folder, name), arrays);

const [browser, site] = [await launchChromium(), await serve(folderHandler(ROOT))];
const page = await browser.newPage();
await page.goto(site.url);
await page.setContent('<input type="file" multiple>');
await page.setInputFiles(
  'input',
  Object.keys(files).map((name) => path.join(folder, name)),
);

/** Runs in the page. */
async function measure() {
  const { createWriter, load, loadAll, save } = await import('/js/index.js');
  const picked = [...globalThis.document.querySelector('input').files];
  const [rows, ...archives] = picked;
  const table = [];
  async function compare(work, against, theirs, ours) {
    const times = [[], []];
    for (let round = 0; round < 5; round++) {
      for (const [side, run] of [theirs, ours].entries()) {
        const start = performance.now();
        await run();
        times[side].push(performance.now() - start);
      }
    }
    const [a, b] = times.map((list) => list.sort((x, y) => x - y)[2]);
    table.push(`| Chromium: ${work} | ${against} | ${(a / b).toFixed(2)}x |`);
  }
  const reading = (work, file, ours) =>
    compare(work, '`file.arrayBuffer()`', () => file.arrayBuffer(), ours);
  for (const file of archives) {
    const work = `\`loadAll\` a picked 100 MB stored .npz of ${parseInt(file.name)} members`;
    await reading(work, file, () => loadAll(file));
  }
  for (const slice of [':, ::10', '::10'])
    await reading(`\`'${slice}'\` of a picked 100 MB .npy`, rows, () => load(rows, { slice }));
  await reading('`load` it as float16', rows, () => load(rows, { dtype: 'float16', bits: true }));

  const array = await load(rows);
  const root = await navigator.storage.getDirectory();
  const handle = await root.getFileHandle('out', { create: true });
  async function inOneCall() {
    const writable = await handle.createWritable();
    await writable.write(array.data);
    await writable.close();
  }
  const writing = (work, ours) => compare(work, 'one `write` of the bytes', inOneCall, ours);
  await writing('`save` a 100 MB .npy', () => save(handle, array));
  await writing('`save` a 100 MB .npz', () => save(handle, { array }));
  await writing('`createWriter`, 100 MB in 1,000 writes', async () => {
    const writer = await createWriter(handle);
    for (let at = 0; at < array.data.length; at += 25_000)
      await writer.write({ data: array.data.subarray(at, at + 25_000), shape: [25, 1000] });
    await writer.close();
  });
  return table.join('\n');
}
console.log(await page.evaluate(measure));
await Promise.all([browser.close(), site.close()]);
