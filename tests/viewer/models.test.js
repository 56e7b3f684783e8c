// Files of many arrays: the tree of names, the overview, metadata, pickles and sets.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { encode, parse } from 'npy-wasm';
import { pickled } from '../support/build.js';
import { gguf } from '../support/models.js';
import { Viewer, eventually, useBrowser } from './harness.js';

const site = useBrowser();
const fixture = (name) => readFileSync(fileURLToPath(new URL(`files/${name}`, import.meta.url)));

/** Twelve layers whose weights grow with their number. Layer 7 has a NaN. */
function model() {
  const tensors = new Map();
  for (let layer = 0; layer < 12; layer++)
    for (const part of ['attn.q', 'attn.k', 'mlp.up'])
      tensors.set(
        `model.layers.${layer}.${part}`,
        new Float32Array(1000).map((_, i) => (i % 2 ? layer : -layer)),
      );
  tensors.get('model.layers.7.mlp.up')[500] = NaN;
  return encode(tensors, { format: 'safetensors' });
}

test('dotted names fold into groups with their totals, by mouse and by keys', async (t) => {
  const viewer = await site.show(t, model(), { height: 680 });
  const group = (name) => viewer.root.locator(`[data-name="${name}."]`);
  await viewer.expect('.member', 'model.layers36 arrays · 36,000 params144 kB');
  await group('model.layers.0').click();
  assert.deepEqual((await viewer.texts('.name')).slice(0, 5), ['model.layers', '0', '1', '2', '3']);
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowDown', 'ArrowDown'])
    await viewer.page.keyboard.press(key);
  await viewer.expect('h2', 'model.layers.1.mlp.up');
  await group('model.layers').click();
  assert.deepEqual(await viewer.texts('.name'), ['model.layers']);
});

test('Enter in the filter opens the only match', async (t) => {
  const viewer = await site.show(t, model());
  const filter = viewer.root.getByRole('searchbox');
  await filter.fill('11 attn');
  await filter.press('Enter');
  await viewer.settled();
  await viewer.expect('h2', 'model.layers.0.attn.k');
  await filter.fill('11 mlp');
  await filter.press('Enter');
  await viewer.expect('h2', 'model.layers.11.mlp.up');
});

test('the overview puts the broken layer first, and sorts', async (t) => {
  const viewer = await site.show(t, model());
  await viewer.press('Overview');
  await viewer.expect('.overview .facts', '36 arrays · 1 with NaN or Inf');
  const first = '.overview [role=option]:first-child';
  assert.deepEqual(await viewer.texts(`${first} > *`), [
    ...['model.layers.7.mlp.up', 'float32 (1000,)'],
    ...['−7', '7', '0.00701', '7', '1', '0'],
  ]);
  await viewer.expect('[data-name="model.layers."] .flag', 'NaN');
  await viewer.press('Std');
  await viewer.expect(`${first} .name`, /^model\.layers\.11\./);
  await viewer.press('Std');
  await viewer.expect(`${first} .name`, /^model\.layers\.0\./);
  await viewer.press('NaN');
  await viewer.root.locator(first).click();
  await viewer.expect('.finder [title="Go to NaN"]', 'NaN 1');
});

test('no array is read for the overview until it is asked for, and it can be paused', async (t) => {
  const arrays = { a: [1], b: new Float32Array(1e6), c: new Float32Array(1e6) };
  const url = site.publish(arrays, { format: 'safetensors' });
  const viewer = new Viewer(await site.blank(t));
  const show = () =>
    viewer.page.evaluate((source) => document.body.append(window.view(source)), url);
  assert.ok((await viewer.bytesAskedFor(show)) < 1e6);
  const resume = site.stall();
  await viewer.press('Overview');
  await viewer.press('Pause');
  await viewer.expect('.overview .facts', /^[01] of 3 arrays read/);
  resume();
  await viewer.press('Continue');
  await viewer.expect('.overview .facts', '3 arrays · none with NaN or Inf');
});

test('a GGUF shows its quantisation, and typed metadata with long lists folded', async (t) => {
  const tokens = Array.from({ length: 30_000 }, (_, i) => `token${i}`);
  // One Q8_0 block: a float16 scale of 0.5, then 32 codes.
  const data = Uint8Array.of(0, 0x38, ...Array.from({ length: 32 }, (_, i) => i));
  const bytes = gguf({
    entries: [
      ['epsilon', 'f32', 1e-5],
      ['causal', 'bool', true],
      ['tokens', 'array', ['string', tokens]],
    ],
    tensors: [{ name: 'w', shape: [32], type: 8, data }],
  });
  const viewer = await site.show(t, new Uint8Array(bytes));
  await viewer.expect('.facts', 'Q8_0 (32,) · read as float32 · 34 B');
  await viewer.expect('.totals', '1 array · 32 parameters · 34 B');
  await viewer.hover(0.999, 0.5);
  await viewer.expect('.readout', '[31] = 15.5');
  await viewer.press('Metadata');
  assert.deepEqual(await viewer.texts('.leaf'), ['epsilon1e-05', 'causalTrue']);
  await viewer.expect('details details summary', /^tokenslist · 30,000 items\["token0", /);
  await viewer.panel.getByRole('searchbox').fill('token29999');
  await viewer.expect('.leaf', 'tokens.29999"token29999"');
});

test('a large pickled dict can be searched', async (t) => {
  const item = (_, i) => `U\x08key${10_000 + i}M${String.fromCharCode(i & 255, i >> 8)}`;
  const items = Array.from({ length: 20_000 }, item).join('');
  const viewer = await site.show(t, pickled(`}(U\x05words}(${items}uu`));
  await viewer.panel.getByRole('searchbox').fill('key19876');
  await viewer.expect('.tree', 'words.key198769876');
  await viewer.root.getByRole('searchbox', { name: 'Filter' }).fill('19876');
  await viewer.root.getByRole('searchbox', { name: 'Filter' }).press('Enter');
  await viewer.expect('.value', '9876');
});

for (const [file, root] of [
  ['results.npy', undefined],
  ['results.pkl', '(Python object)'],
]) {
  test(`${file}: scalars, masked values and a SciPy matrix`, async (t) => {
    const viewer = await site.show(t, fixture(file), { name: root });
    await viewer.expect('.leaf', 'rate0.1');
    await viewer.press('csr_matrix');
    await viewer.press('Entries');
    assert.deepEqual(await viewer.texts('[role=gridcell]'), ['1', '2', '7.5']);
    await viewer.press('‹ Back');

    for (const open of [
      () => viewer.press('int64 (4,)'),
      () => viewer.root.locator('[data-name=counts]').click(),
    ]) {
      await open();
      await viewer.expect('.panel:not(.covered) [aria-pressed=true]', 'Line');
      await viewer.press('Histogram');
      assert.match(
        `${await viewer.texts('.statistics div')}`,
        /^min1(\.0)?,max4(\.0)?,mean2\.66667,std1\.24722,count3,zeros0,(NaN0,Inf0,)?masked1$/,
      );
      await viewer.press('Table');
      assert.equal((await viewer.texts('[role=gridcell]'))[1], '--');
      assert.deepEqual([...parse(await viewer.download('NPY')).data], [1, NaN, 3, 4]);
    }
    await viewer.press('Overview');
    await viewer.expect('.overview [data-name=counts] .max', '4');
  });
}

test("pandas' records with a text column are a table", async (t) => {
  const viewer = await site.show(t, fixture('records.npy'));
  assert.deepEqual(await viewer.texts('[role=columnheader]'), ['', 'site', 'when', 'level']);
  assert.deepEqual(await viewer.texts('[role=gridcell]'), [
    ...['a', '2024-01-01T01:00:00.000000', '1.5'],
    ...['b', 'NaT', '2.0'],
  ]);
  assert.match(`${await viewer.download('CSV')}`, /^site,when,level\na,2024-01-01.*,1\.5\nb,NaT,2/);
  await viewer.choose('Field', 'level');
  await viewer.hover(0.9, 0.5);
  await viewer.expect('.readout', '[1] = 2.0');
});

test('a list of URLs is one set of arrays', async (t) => {
  for (const [name, value] of Object.entries({ x: 1, y: 2 }))
    writeFileSync(path.join(site.folder, `data-${name}.npy`), encode([value]));
  const viewer = new Viewer(await site.blank(t));
  await viewer.page.evaluate(() => {
    const urls = ['data-x.npy', 'data-y.npy'].map((name) => new URL(name, location));
    document.body.append(window.view(urls, { name: 'data-y' }));
  });
  await viewer.expect('.value', '2.0');
  assert.deepEqual(await viewer.texts('h1, .name'), ['2 files', 'data-x', 'data-y']);
});

test('an empty viewer takes dropped files, and then a folder', async (t) => {
  const folder = path.join(site.folder, 'run');
  mkdirSync(path.join(folder, 'test'), { recursive: true });
  const files = ['a.npy', 'b.npy', 'test/c.npy'].map((name) => path.join(folder, name));
  files.forEach((file, i) => writeFileSync(file, encode([i])));
  mkdirSync(path.join(folder, '.git'));
  for (const name of ['.git/d.npy', '.git/e.npy', '.f.npy'])
    writeFileSync(path.join(folder, name), encode([0]));
  const viewer = new Viewer(await site.blank(t));
  await viewer.page.evaluate(() => document.body.append(document.createElement('npy-viewer')));
  await viewer.expect('.invitation p', /^Drop/);
  const session = await viewer.page.context().newCDPSession(viewer.page);
  async function drop(paths, expected) {
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
    await eventually(async () =>
      assert.deepEqual(await viewer.root.evaluate(({ names }) => names), expected),
    );
  }
  await drop(files.slice(0, 2), ['a', 'b']);
  await drop([folder], ['a', 'b', 'test/c']);
  await viewer.expect('h1', 'run');
  await viewer.expect('.totals', /2 files left out/);
});

test('a table in doubt is opened by a button that settles it', async (t) => {
  const viewer = await site.show(t, Buffer.from('0,1,2\n0.5,1.5,2.5\n3.5,4.5,5.5\n'), {
    read: { format: 'text' },
  });
  await viewer.press('Open with header: true');
  await viewer.expect('.facts', /^float64 \(2, 3\)/);
});
