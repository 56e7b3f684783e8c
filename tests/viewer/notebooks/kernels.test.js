// Runs the installed wheel in JupyterLab and marimo, and the viewer in Deno's kernel.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { convert, save } from 'npy-wasm';
import { VIRIDIS, Viewer, assertColour, assertShowsGallery, useBrowser } from '../harness.js';
import { startJupyter, startMarimo } from './servers.js';

const site = useBrowser();

test('JupyterLab shows a path and an ndarray, follows its theme, and survives a restart', async (t) => {
  const { page, command, runNotebook } = await startJupyter(t, site);
  await runNotebook('jupyter.ipynb');
  const gallery = await assertShowsGallery(page);
  const array = await new Viewer(page, 1).settled();
  assertColour(await array.pixel(0.95, 0.95), VIRIDIS.high);
  await array.hover(0.95, 0.95);
  await array.expect('.readout', '[2, 3] = 11');

  // In a notebook these keys add and delete cells, and move between them.
  const cells = await page.locator('.jp-Cell').count();
  await gallery.root.getByRole('searchbox').pressSequentially('ddab');
  assert.equal(await gallery.root.getByRole('searchbox').inputValue(), 'ddab');
  await array.press('Table');
  await array.root.getByRole('grid').press('ArrowDown');
  await array.expect('.readout', '[1, 0] = 4');
  assert.equal(await page.locator('.jp-Cell').count(), cells);

  await command('apputils:change-theme', { theme: 'JupyterLab Dark' });
  await array.root.locator('.dark').waitFor();

  await page.evaluate(() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel());
  await page
    .getByText(/kernel .* Run this cell again/)
    .first()
    .waitFor();
  await command('notebook:run-all-cells');
  await assertShowsGallery(page);
  assert.equal(await page.getByText(/Run this cell again/).count(), 0);
});

/** Python expressions, and what the viewer then shows. */
const SET_UP = [
  'import numpy as np, pandas as pd, pathlib',
  'from npy_wasm import View',
  'folder = pathlib.Path("layers")',
  'folder.mkdir(exist_ok=True)',
  'np.save(folder / "a.npy", 1.5); np.save(folder / "b.npy", 2.5)',
];
const INPUTS = [
  ['View(folder, name="b", height=200)', '.value', '2.5'],
  ['View({"file": [1], 0: 7}, name="0", height=200)', '.value', '7'],
  ['View(pd.DataFrame({"site": ["Oslo"], "v": [1.5]}), height=200)', '[role=grid]', /site.*Oslo/],
];

async function assertShows(page, inputs, first) {
  for (const [i, [, selector, expected]] of inputs.entries())
    await new Viewer(page, first + i).expect(selector, expected);
}

test('JupyterLab shows a folder, a dict, a DataFrame and a tensor, and raises', async (t) => {
  const { page, runNotebook, inRoot } = await startJupyter(t, site);
  const inputs = [
    ...INPUTS,
    ['import torch; View(torch.tensor(0.75).bfloat16(), height=200)', '.panel', /bfloat16.*0\.75/],
  ];
  const notebook = JSON.parse(readFileSync(inRoot('notebooks/jupyter.ipynb')));
  const sources = [SET_UP.join('\n'), ...inputs.map(([code]) => code), 'View([1], hieght=1)'];
  notebook.cells = sources.map((source, i) => ({ ...notebook.cells[0], id: `c${i}`, source }));
  writeFileSync(inRoot('notebooks/inputs.ipynb'), JSON.stringify(notebook));
  await runNotebook('inputs.ipynb');
  await assertShows(page, inputs, 0);
  await page.getByText("View has no option 'hieght'").waitFor();
});

test('marimo shows a path, a folder, a dict and a DataFrame', async (t) => {
  const cell = (lines) => `@app.cell\ndef _():\n${lines.map((line) => `    ${line}\n`).join('')}\n`;
  const setUp = SET_UP.filter((line) => !line.includes('import View'));
  const cells = [cell(setUp), ...INPUTS.map(([code]) => cell([code]))].join('');
  const page = await startMarimo(t, site, (text) => text.replace('if __name__', `${cells}$&`));
  await assertShowsGallery(page);
  await assertShows(page, INPUTS, 1);
});

test('a double click opens a file by ranges, with no kernel, and never writes to it', async (t) => {
  const { page, visit, command, inRoot } = await startJupyter(t, site);
  const arrays = {
    first: { data: Float32Array.of(4.5), shape: [] },
    large: new Float32Array(20e6),
  };
  await save(inRoot('model.safetensors'), arrays);
  const before = statSync(inRoot('model.safetensors'));
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await visit('lab');
  await page.locator('.jp-DirListing-item', { hasText: 'model.safetensors' }).dblclick();
  await new Viewer(page).expect('.value', '4.5');
  const fetched = responses
    .filter((response) => response.url().includes('model.safetensors'))
    .reduce((bytes, response) => bytes + Number(response.headers()['content-length'] ?? 0), 0);
  assert.ok(fetched > 0 && fetched < before.size / 10, `${fetched} bytes were fetched`);

  await page.evaluate(() => window.jupyterapp.shell.currentWidget.context.save());
  assert.equal(statSync(inRoot('model.safetensors')).mtimeMs, before.mtimeMs);
  assert.ok(!existsSync(inRoot('.ipynb_checkpoints/model-checkpoint.safetensors')));
  const kernels = () => [...window.jupyterapp.serviceManager.kernels.running()].length;
  assert.equal(await page.evaluate(kernels), 0);

  await convert(inRoot('gallery.npz'), inRoot('split.safetensors'), {
    include: ['ripples', 'loss'],
    shardBytes: 1000,
  });
  await command('docmanager:open', { path: 'split.safetensors.index.json' });
  await new Viewer(page, 1).expect('.totals', /^2 arrays · 16,528 /);
});

test("Deno's kernel shows a picture, or text", async (t) => {
  const { page, runNotebook } = await startJupyter(t, site, { deno: true });
  await runNotebook('deno.ipynb');
  await page.getByText('4611686018427387904').waitFor();
  const colour = await page
    .locator('.jp-RenderedSVG img')
    .first()
    .evaluate(async (image) => {
      await image.decode();
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(image, -(90 + 0.643 * 490), -(40 + 0.55 * 280));
      return [...pen.getImageData(0, 0, 1, 1).data];
    });
  assertColour(colour, [110, 0, 32], 40);
  assert.equal(await page.locator('.jp-RenderedSVG img').count(), 2);
});
