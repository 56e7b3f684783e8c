import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { encodeText, fromColumns } from 'npy-wasm';
import { pickled } from '../support/build.js';
import { fixturePath } from '../support/helpers.js';
import { Viewer, tabulate, useBrowser } from './harness.js';

const site = useBrowser();

test('a 0-d array is its value, and an empty one says so', async (t) => {
  const scalar = await site.show(t, { data: Float32Array.of(0.1), shape: [] });
  await scalar.expect('.value', '0.1');
  const empty = await site.show(t, { data: new Float32Array(), shape: [3, 0] });
  await empty.expect('.value', 'This array is empty.');
});

test('records are a table of exact values, and their numbers can be plotted', async (t) => {
  const records = fromColumns({
    id: BigInt64Array.of(2n ** 63n - 1n, -(2n ** 63n)),
    day: { data: BigInt64Array.of(0n, -(2n ** 63n)), dtype: 'datetime64[D]' },
    '=name': ['=1+1', 'a,"b"\n'],
    pair: { data: Float32Array.of(0.1, -0, NaN, 1e30), shape: [2, 2] },
  });
  const viewer = await site.show(t, records);
  assert.deepEqual(await viewer.texts('[role=columnheader]'), ['', 'id', 'day', '=name', 'pair']);
  assert.deepEqual(await viewer.texts('[role=gridcell]'), [
    ...['9223372036854775807', '1970-01-01', '=1+1', '[0.1, -0.0]'],
    ...['-9223372036854775808', 'NaT', 'a,"b"\\n', '[nan, 1e+30]'],
  ]);
  assert.deepEqual(
    [...(await viewer.download('CSV'))],
    [...encodeText(records, { delimiter: ',' })],
  );
  await viewer.choose('Field', 'id');
  await viewer.hover(0.1, 0.5);
  await viewer.expect('.readout', '[0] = 9223372036854775807');
});

test('each float has the digits of its own type', async (t) => {
  const data = Float32Array.of(0.1, 3.14);
  const columns = { half: { data, dtype: 'float16' }, single: data, flag: [true, false] };
  const viewer = await site.show(t, fromColumns(columns));
  assert.deepEqual(await viewer.texts('[role=gridcell]'), [
    ...['0.1', '0.1', 'True'],
    ...['3.14', '3.14', 'False'],
  ]);
  await viewer.choose('Field', 'half');
  await viewer.hover(0.1, 0.5);
  await viewer.expect('.readout', '[0] = 0.1');
});

test('a long field of a record can be read to its end, and plotted', async (t) => {
  const embedding = tabulate([6, 128], (row, i) => 1000 * row + i, Int32Array);
  const viewer = await site.show(t, fromColumns({ id: [0, 1, 2, 3, 4, 5], embedding }));
  const cell = viewer.root.getByRole('gridcell').nth(5);
  await cell.hover();
  await viewer.expect('.readout', /^\[2]\.embedding = \[2000, .*, 2127]$/);
  await cell.dblclick();
  await viewer.expect('.readout', /^\[\d, \d+] = /);
  await viewer.root.getByLabel('Go to column').fill('127');
  await viewer.root.getByLabel('Go to column').press('Enter');
  await viewer.expect('#cursor', '2127');

  await viewer.choose('Field', 'all');
  await viewer.choose('Field', 'embedding');
  assert.equal(await viewer.tab(), 'Heatmap');
  await viewer.hover(0.999, 0.99);
  await viewer.expect('.readout', '[5, 127] = 5127');
});

test('the readout follows the highlight, though the pointer rests on a cell', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([50, 5], (y, x) => 10 * y + x, Int32Array),
  );
  await viewer.press('Table');
  await viewer.root.getByRole('gridcell', { name: '21', exact: true }).click();
  await viewer.page.keyboard.press('ArrowDown');
  // The browser tells the new cells of the pointer when it next draws.
  for (let frame = 0; frame < 5; frame++)
    await viewer.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  assert.deepEqual(await viewer.texts('.readout, #cursor'), ['31', '[3, 1] = 31']);
});

test('a table follows the keyboard, the scrollbar and a change of axes', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([500, 300], (y, x) => 1000 * y + x, Int32Array),
  );
  await viewer.press('Table');
  const grid = viewer.root.getByRole('grid');
  for (const key of ['End', 'ArrowUp', 'ArrowRight']) await grid.press(key);
  await viewer.expect('.readout', '[498, 1] = 498001');
  await viewer.settled();
  await grid.evaluate((element) => element.scrollTo(1e9, 0));
  await viewer.expect('[role=row]:nth-child(2) > :last-child', '299');
  await viewer.choose('Rows', 'axis 1 (300)');
  const [row, , cell] = (await viewer.texts('[role=row]:nth-child(3) > *')).map(Number);
  assert.ok(row > 250, 'it stays at the same place');
  assert.equal(cell, 1000 + row);
});

test('a table stays where it was scrolled to when its values get wider', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([500, 2], (y) => (y < 250 ? 0 : 1e9), Int32Array),
  );
  await viewer.press('Table');
  const grid = viewer.root.getByRole('grid');
  await grid.press('ArrowDown');
  await grid.evaluate((element) => element.scrollTo(0, 1e9));
  await viewer.expect('[role=row]:last-child > :first-child', '499');
  await viewer.settled();
  assert.equal((await viewer.texts('[role=rowheader]')).at(-1), '499');
});

test('until the next slice arrives, a table reads out the index of the one that it shows', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([5, 300, 300], (z) => z),
  );
  await viewer.press('Table');
  const resume = site.stall();
  await viewer.root.getByRole('spinbutton', { name: 'Axis 0' }).fill('2');
  await viewer.root.getByRole('grid').press('ArrowRight');
  assert.deepEqual(await viewer.texts('.readout'), ['[0, 0, 1] = 0.0']);
  resume();
  await viewer.expect('.readout', '[2, 0, 1] = 2.0');
});

test('a pickle is a tree, even if it holds itself', async (t) => {
  // d = {'self': d, 'list': [1, None]}
  const viewer = await site.show(t, pickled('}q\x01(U\x04selfh\x01U\x04list](K\x01Neu'));
  assert.equal(await viewer.tab(), 'Tree');
  await viewer.expect('summary', 'dict · 2 items');
  assert.deepEqual((await viewer.texts('.leaf')).slice(-2), ['01', '1None']);
});

test('an array inside a pickled object opens, and leads back', async (t) => {
  const page = await site.blank(t);
  await page.evaluate(() => {
    const weights = { data: Int8Array.of(1, 2, 3), shape: [3], dtype: 'int8' };
    document.body.append(
      window.view({ data: [new Map([['w', weights]])], shape: [], dtype: 'object' }),
    );
  });
  const viewer = await new Viewer(page).settled();
  // The second click comes before the first has been answered.
  await viewer.root
    .getByRole('button', { name: 'int8 (3,)' })
    .evaluate((button) => (button.click(), button.click()));
  await viewer.settled();
  assert.equal(await viewer.panel.count(), 1);
  await viewer.hover(0.9, 0.5);
  await viewer.expect('.panel:not(.covered) .readout', '[2] = 3');
  await viewer.press('‹ Back');
  assert.equal(await viewer.tab(), 'Tree');
});

test('names, values and metadata are only ever text', async (t) => {
  const markup = '<img src=x onerror=alert(1)>';
  const viewer = await site.show(t, { [markup]: [markup, '\u202egnp\u200f.exe'], b: [1] });
  await viewer.expect('h2', markup);
  await viewer.expect('.name', markup);
  assert.deepEqual(await viewer.texts('[role=gridcell]'), [markup, '\\u202egnp\\u200f.exe']);
  const tensors = await site.show(
    t,
    { w: [1, 2] },
    { write: { format: 'safetensors', metadata: { note: markup } } },
  );
  await tensors.press('Metadata');
  await tensors.expect('.leaf', `note"${markup}"`);
  assert.equal(
    (await viewer.root.locator('img').count()) + (await tensors.root.locator('img').count()),
    0,
  );
});

test('every view of every fixture that can be read draws without an error', async (t) => {
  const page = await site.blank(t);
  const files = readdirSync(fixturePath('')).filter((name) =>
    /\.(npy|npz|safetensors)$/.test(name),
  );
  const { drawn, failures } = await page.evaluate(async (files) => {
    const { open } = await import('/js/index.js');
    const result = { drawn: 0, failures: [] };
    for (const url of files.map((name) => `/tests/fixtures/files/${name}`)) {
      const file = await open(url).catch(() => undefined);
      for (const name of file?.names.slice(0, 40) ?? []) {
        if (!(await file.read({ name }).catch(() => false))) continue;
        const element = window.view(url, { name });
        const find = (selector) => element.shadowRoot.querySelector(selector);
        const settle = async (view) => {
          do await new Promise((resolve) => setTimeout(resolve));
          while (find('[aria-busy=true]'));
          if (find('.error'))
            result.failures.push(`${url} ${name} ${view}: ${find('.error').textContent}`);
          result.drawn++;
        };
        document.body.replaceChildren(element);
        await settle('first');
        for (const tab of element.shadowRoot.querySelectorAll('.tabs [aria-pressed=false]')) {
          tab.click();
          await settle(tab.name);
        }
      }
    }
    return result;
  }, files);
  assert.deepEqual(failures, []);
  assert.ok(drawn > files.length);
});
