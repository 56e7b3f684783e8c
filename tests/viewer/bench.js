// Times the first paint of a 5 GiB file, and the longest task on the main thread until the viewer rests.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { save } from 'npy-wasm';
import { launchChromium } from '../support/browser.js';
import { seeded } from '../support/random.js';
import { ROOT, folderHandler, serve } from '../support/server.js';
import { writeLargeFile } from './large-file.js';

const RUNS = Number(process.argv[2] ?? 5);
const SHAPES = { heatmap: [32768, 40960], line: [5 * 2 ** 28], grid: [8960, 224, 224, 3] };

/** Runs in the page. The first paint is the frame after the first `draw`. */
async function measure(url) {
  const { view } = await import('/js/viewer/built/viewer.js');
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await frame();
  console.timeStamp('start');
  const start = performance.now();
  const element = view(url ?? document.querySelector('input').files[0]);
  document.body.append(element);
  await new Promise((resolve) => element.addEventListener('draw', resolve));
  await frame();
  const paint = performance.now() - start;
  const find = (selector) => element.shadowRoot.querySelector(selector);
  while (find('[aria-busy=true]') || find('.totals')?.textContent.includes('still')) await frame();
  return { paint, rest: performance.now() - start };
}

/** The longest task of the page's main thread, by the clock and in the CPU time that it got. */
function longestTask({ traceEvents }) {
  const start = traceEvents.find(
    ({ name, args }) => name === 'TimeStamp' && args.data.message === 'start',
  );
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts, dur }) =>
      name === 'RunTask' && pid === start.pid && tid === start.tid && ts + dur > start.ts,
  );
  const longest = (key) => Math.max(...tasks.map((task) => task[key] ?? 0)) / 1000;
  return { longest: longest('dur'), cpu: longest('tdur') };
}

const folder = mkdtempSync(path.join(tmpdir(), 'npy-bench-'));
const [project, data] = [folderHandler(ROOT), folderHandler(folder)];
const server = await serve((request, response) =>
  (request.url.startsWith('/data-') ? data : project)(request, response),
);
const browser = await launchChromium();
try {
  // Each file starts with 32 MiB of noise, and the rest is a hole.
  const noise = new Float32Array(1 << 23).map(seeded(1));
  for (const [name, shape] of Object.entries(SHAPES))
    writeLargeFile(path.join(folder, `data-${name}`), shape, [[0, noise]]);
  const members = new Map(
    Array.from({ length: 50_000 }, (_, i) => [`layer.${i}`, noise.subarray(i, i + 64)]),
  );
  await save(path.join(folder, 'data-members'), members, { format: 'safetensors' });

  console.log(`Milliseconds, over ${RUNS} fresh pages: the median, and the worst in brackets.`);
  const table = {};
  for (const name of [...Object.keys(SHAPES), 'members']) {
    for (const from of ['file', 'URL']) {
      const runs = [];
      while (runs.length < RUNS) {
        const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
        await page.goto(server.url);
        await page.setContent('<input type="file">');
        await page.setInputFiles('input', path.join(folder, `data-${name}`));
        await browser.startTracing(page, {
          categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'],
        });
        const times = await page.evaluate(measure, from === 'URL' ? `/data-${name}` : undefined);
        runs.push({ ...times, ...longestTask(JSON.parse(await browser.stopTracing())) });
        await page.close();
      }
      const figure = (key) => {
        const sorted = runs.map((run) => Math.round(run[key])).sort((a, b) => a - b);
        return `${sorted[RUNS >> 1]} (${sorted.at(-1)})`;
      };
      table[`${name}, ${from}`] = {
        'first paint': figure('paint'),
        'at rest': figure('rest'),
        'longest task': figure('longest'),
        'its CPU time': figure('cpu'),
      };
    }
  }
  console.table(table);
} finally {
  await browser.close();
  await server.close();
  rmSync(folder, { recursive: true });
}
