// npm run bench -- [--only PATTERN] [--hosts node,chromium] [--seed N] [--real FOLDER] [--times]
import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { launchChromium } from '../support/browser.js';
import { folderHandler, serve } from '../support/server.js';
import { benchCommands, benchStartUp } from './processes.js';
import { ROWS } from './rows.js';
import { PYTHON, inRoot, ratio, run, startTable } from './shared.js';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values: options } = parseArgs({
  options: {
    only: text(''),
    hosts: text('node,chromium'),
    seed: text('1'),
    real: text(''),
    times: { type: 'boolean' },
  },
});
const wanted = (title) => new RegExp(options.only, 'i').test(title);

const folder = inRoot(`.build/bench/${options.seed}`);
if (!existsSync(path.join(folder, 'records.npy'))) {
  mkdirSync(folder, { recursive: true });
  run(PYTHON, [inRoot('tests/bench/make_inputs.py'), folder, options.seed]);
}

function nodeHost() {
  const node = process.execPath;
  return {
    name: `Node ${run(node, ['--version']).slice(1, 3)}`,
    measure: (row) =>
      JSON.parse(
        run(node, ['--expose-gc', inRoot('tests/bench/in-node.js'), folder, JSON.stringify(row)]),
      ),
  };
}

async function chromiumHost() {
  await build({
    entryPoints: [inRoot('tests/bench/in-browser.js')],
    outfile: path.join(folder, 'page.js'),
    bundle: true,
    format: 'esm',
    external: ['node:*', 'fs', 'module'],
    logLevel: 'error',
  });
  const [server, browser] = [
    await serve(folderHandler(folder)),
    await launchChromium(['--js-flags=--expose-gc']),
  ];
  return {
    name: `Chromium ${parseInt(browser.version())}`,
    async measure(row) {
      if (path.isAbsolute(row.file)) return {};
      const page = await browser.newPage();
      await page.goto(server.url);
      return page
        .evaluate((row) => import('/page.js').then(() => globalThis.measureRow(row)), row)
        .finally(() => page.close());
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

const starters = {
  node: nodeHost,
  chromium: chromiumHost,
};
const hosts = [];
for (const name of options.hosts.split(',')) hosts.push(await starters[name]());

/** The largest files of a folder that hold only numbers. */
function realRows() {
  const files = readdirSync(options.real, { recursive: true }).map((name) =>
    path.resolve(options.real, name),
  );
  const isNumeric =
    'import sys, numpy as np; f = np.load(sys.argv[1]); assert all(a.dtype.char in "?bBhHiIlLefd" for a in (f.values() if hasattr(f, "files") else [f]))';
  return files
    .filter((file) => /\.np[yz]$/.test(file) && statSync(file).size > 100_000)
    .filter((file) => {
      try {
        return run(PYTHON, ['-c', isNumeric, file], { stdio: 'pipe' }) === '';
      } catch {
        return false;
      }
    })
    .map((file) => ({ title: `Read ${path.basename(file)}`, work: 'read', file }));
}

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, seed ${options.seed}. Each figure is the other's time over ours.`,
);
const print = startTable('Speed: against the best JS peer / against NumPy', [
  'Work',
  ...hosts.map(({ name }) => name),
  'Best peer',
  'Libraries',
  'A copy',
  'Size',
]);
for (const row of [...ROWS, ...(options.real ? realRows() : [])].filter(({ title }) =>
  wanted(title),
)) {
  const { numpy, ...expected } = JSON.parse(
    run(PYTHON, [inRoot('tests/bench/numpy_side.py'), folder, JSON.stringify(row)]),
  );
  const results = [];
  for (const host of hosts) results.push(await host.measure({ ...row, ...expected }));
  const cells = results.map(({ ours, peerTime }) =>
    ours
      ? `${ratio(peerTime, ours) || '–'} / ${ratio(numpy, ours)}${options.times ? ` (${ours.toPrecision(3)} ms)` : ''}`
      : '',
  );
  const [{ ours, copy, size, libraryTime }] = results;
  const sizeRatio =
    row.compress && size ? (size / statSync(path.join(folder, row.file)).size).toFixed(3) : '';
  print([
    row.title,
    ...cells,
    [...new Set(results.map(({ peer }) => peer))].filter(Boolean).join(', '),
    ratio(libraryTime, ours),
    copy ? (copy / ours).toFixed(2) : '',
    sizeRatio,
  ]);
}
await Promise.all(hosts.map((host) => host.close?.()));

if (wanted('text'))
  run(process.execPath, ['--expose-gc', inRoot('tests/bench/text.js')], { stdio: 'inherit' });
if (wanted('command')) await benchCommands(folder);
if (wanted('start-up')) benchStartUp(folder);
