import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { encode } from 'npy-wasm';
import { zip } from '../support/build.js';
import { VIRIDIS, Viewer, assertColour, eventually, tabulate, useBrowser } from './harness.js';
import { writeLargeFile } from './large-file.js';

const site = useBrowser();
const background = (viewer) =>
  viewer.root.locator('.viewer').evaluate((node) => getComputedStyle(node).backgroundColor);
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };
const [LIGHT, DARK] = ['rgb(255, 255, 255)', 'rgb(22, 25, 30)'];

test('50,000 members are listed, totalled and filtered', async (t) => {
  const tensors = new Map(
    Array.from({ length: 50_000 }, (_, i) => [`layer.${i}.bias`, Float32Array.of(i, i)]),
  );
  const viewer = await site.show(t, tensors, { write: { format: 'safetensors' } });
  await viewer.expect('.totals', '50,000 arrays · 100,000 parameters · 400 kB');
  assert.ok((await viewer.root.getByRole('treeitem').count()) < 20);
  await viewer.root.getByRole('tree').press('End');
  await viewer.expect('.member[aria-selected=true]', '49999.biasfloat32 (2,)8 B');
  await viewer.root.getByRole('searchbox').fill('.4321 BIAS');
  await viewer.expect('.totals', '11 matches · 22 parameters · 88 B');
  await viewer.root.getByText('layer.43217.bias').click();
  await viewer.expect('h2', 'layer.43217.bias');
});

test('a bad member shows its error in place, and the others still open', async (t) => {
  const members = [
    { name: 'bad.npy', data: Buffer.from('not an array') },
    { name: 'good.npy', data: encode([4, 5]) },
  ];
  const viewer = await site.show(t, zip(members));
  await viewer.expect('.detail.bad', /does not start like one/);
  await viewer.expect('[role=alert]', /does not start like one/);
  await viewer.expect('.totals', /1 unreadable/);
  await viewer.root.getByText('good', { exact: true }).click();
  await viewer.expect('h2', 'good');
  assert.deepEqual(await viewer.texts('[role=alert]'), []);
});

test('a header that arrives in the middle of a click does not lose it', async (t) => {
  const url = site.publish({ a: [1], b: new Uint8Array(1e6), c: new Uint8Array(1e6) });
  const resume = site.stall(({ headers }) => /^bytes=1\d{6}-1\d{6}$/.test(headers.range));
  const viewer = new Viewer(await site.blank(t));
  await viewer.page.evaluate((source) => document.body.append(window.view(source)), url);
  await viewer.expect('.totals', /1 still to count/);
  await viewer.root.getByText('b', { exact: true }).hover();
  await viewer.page.mouse.down();
  resume();
  // A slower machine only makes this a weaker test.
  await viewer.page.waitForTimeout(500);
  await viewer.page.mouse.up();
  await viewer.expect('h2', 'b');
  await viewer.expect('.totals', '3 arrays · 2,000,001 values · 2 MB');
});

test('a missing file or member, and a wrong option, are named', async (t) => {
  await (await site.show(t, '/data-missing')).expect('[role=alert]', /HTTP status 404/);
  const viewer = await site.show(t, { a: [1], b: [2] }, { name: 'c' });
  await viewer.expect('[role=alert]', /no array "c"/);
  await assert.rejects(
    viewer.page.evaluate(() => window.view([1], { tehme: 'dark' })),
    /unknown option "tehme"/,
  );
});

test('view() takes every kind of source, and arrays', async (t) => {
  const page = await site.blank(t);
  const count = await page.evaluate(
    async (url) => {
      const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
      const sources = [
        ...[bytes, bytes.buffer, new Blob([bytes]), new Blob([bytes]).stream(), await fetch(url)],
        ...[
          new URL(url, location),
          { url: async () => url },
          { byteLength: bytes.length, slice: (a, b) => bytes.slice(a, b) },
        ],
        ...[
          [42],
          Int16Array.of(42),
          { data: Float32Array.of(42), shape: [] },
          { x: [42] },
          new Map([['x', [42]]]),
        ],
        { data: [42], labels: [0] },
        { data: Float32Array.of(42), shape: [], dtype: 'bfloat16' },
      ];
      document.body.append(...sources.map((source) => window.view(source)));
      return sources.length;
    },
    site.publish([42]),
  );
  for (let i = 0; i < count; i++)
    await new Viewer(page, i).expect('.value, [role=alert]', /^42(\.0)?$/);
});

/** 5 GiB of zeros, with 7.5 last and a patch of ones at the top that is several pixels across. */
function publishLargeFile() {
  const [rows, columns] = [32768, 40960];
  const ones = Array(2048).fill(1);
  const patch = Array.from({ length: 512 }, (_, row) => [(row + 0.5) * columns - 1024, ones]);
  const runs = [...patch, [rows * columns - 1, [7.5]]];
  writeLargeFile(path.join(site.folder, 'data-large'), [rows, columns], runs);
  return '/data-large';
}

test('a 5 GiB file is sampled, and more finely if its source is fast', async (t) => {
  const url = publishLargeFile();
  const sampleSize = async (tick) => {
    const page = await site.blank(t);
    await page.evaluate(
      ([source, step]) => {
        let now = 0;
        performance.now = () => (now += step);
        document.body.append(window.view(source));
      },
      [url, tick],
    );
    const viewer = await new Viewer(page).settled();
    await viewer.expect('.note', /^From a sample of [\d,]+ of 1,342,177,280 values\.Read all$/);
    assertColour(await viewer.pixel(0.5, 0), VIRIDIS.high);
    assertColour(await viewer.pixel(0.5, 0.5), VIRIDIS.low);
    const [note] = await viewer.texts('.note');
    return Number(note.match(/[\d,]+/)[0].replaceAll(',', ''));
  };
  assert.ok((await sampleSize(0)) > 2 * (await sampleSize(1000)));
});

test('reading all of a 5 GiB file can be cancelled, and its far end has exact values', async (t) => {
  const viewer = await site.show(t, publishLargeFile());
  site.stall();
  await viewer.root.getByRole('button', { name: 'Read all' }).click();
  await viewer.root.getByRole('progressbar').waitFor();
  await viewer.press('Cancel');
  await viewer.expect('[role=alert] p', 'Cancelled.');

  site.intercept = undefined;
  await viewer.press('Table');
  const bytes = await viewer.bytesAskedFor(async () => {
    await viewer.root.getByLabel('Go to column').fill('40959');
    await viewer.root.getByRole('grid').press('End');
    await viewer.expect('.readout', '[32767, 40959] = 7.5');
  });
  assert.ok(bytes > 0 && bytes < 5e7, `the table read ${bytes} bytes`);
});

test('Read all finds a value that the sample missed', async (t) => {
  writeLargeFile(path.join(site.folder, 'data-long'), [4e7], [[20_000_003, [9]]]);
  const viewer = await site.show(t, '/data-long', { isSlow: true });
  await viewer.expect('.note', /From a sample/);
  assert.ok((await viewer.inkBetween(0, 1))[0] > 0.9);
  await viewer.press('Read all');
  await viewer.expect('.note', /^Each step spans/);
  assert.ok((await viewer.inkBetween(0.49, 0.51))[0] < 0.05);
});

test('a large compressed member is inflated once', async (t) => {
  const arrays = { other: [1], deep: tabulate([2000, 3000], (y) => y) };
  const viewer = await site.show(t, arrays, { name: 'deep', write: { compress: 1 } });
  assertColour(await viewer.pixel(0.5, 0.998), VIRIDIS.high, 6);
  const bytes = await viewer.bytesAskedFor(async () => {
    await viewer.hover(0.5, 0.9);
    await viewer.expect('.readout', /^\[(1\d\d\d), \d+] = \1\.0$/);
  });
  assert.equal(bytes, 0);
});

test('a server without ranges is asked once', async (t) => {
  const url = site.publish(tabulate([600, 600], (y, x) => y + x));
  let requests = 0;
  site.intercept = (_, response) => (requests++, response.end(readFileSync(site.folder + url)));
  const viewer = await site.show(t, url);
  assertColour(await viewer.pixel(0.999, 0.999), VIRIDIS.high, 6);
  assert.equal(requests, 1);
});

test('a response that ends early is an error, not a shorter table', async (t) => {
  const csv = Buffer.from(Array.from({ length: 2000 }, (_, row) => `${row},7\n`).join(''));
  const encoded = gzipSync(csv);
  for (const isResponse of [false, true]) {
    const page = await site.blank(t);
    site.intercept = ({ method }, response) =>
      method === 'HEAD'
        ? response.writeHead(200, { 'Content-Length': csv.length }).end()
        : response.setHeader('Content-Encoding', 'gzip').end(encoded.subarray(0, 2000));
    await page.evaluate(async (isResponse) => {
      const url = '/data-table.csv';
      document.body.append(window.view(isResponse ? await fetch(url) : url));
    }, isResponse);
    await new Viewer(page).expect('[role=alert] p', RegExp(`bytes; expected ${csv.length}`));
  }
});

test('removing the viewer drops its requests, and putting it back opens the file again', async (t) => {
  const viewer = await site.show(t, { first: [1], second: tabulate([300, 300], (y) => y) });
  const open = new Set();
  site.intercept = (_, response) => open.add(response.on('close', () => open.delete(response)));
  await viewer.root.getByText('second').click();
  await eventually(() => assert.ok(open.size));
  await viewer.root.evaluate((element) => (window.removed = element).remove());
  await eventually(() => assert.equal(open.size, 0));

  site.intercept = undefined;
  await viewer.page.evaluate(() => document.body.append(window.removed));
  await viewer.expect('h2', 'second');
});

test("the theme follows the page, and the page's styles stay out", async (t) => {
  const viewer = await site.show(t, [1, 2]);
  assert.equal(await background(viewer), LIGHT);
  await viewer.page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(
      'h2 { display: none } body { letter-spacing: 9px } .night { color: oklch(0.9 0 0) }',
    );
    document.adoptedStyleSheets = [sheet];
    document.body.className = 'night';
  });
  assert.equal(await background(viewer), DARK);
  const heading = viewer.root.locator('h2');
  assert.ok(await heading.isVisible());
  assert.equal(await heading.evaluate((node) => getComputedStyle(node).letterSpacing), 'normal');
  await viewer.root.evaluate((element) => element.setAttribute('theme', 'light'));
  assert.equal(await background(viewer), LIGHT);
});

test('on a phone a 4-d array has a usable plot, the list is a tap away, and every control has a name', async (t) => {
  const arrays = { a: tabulate([5, 6, 40, 50], (a, b, c, d) => a + b + c + d), b: [1] };
  const viewer = await site.show(t, arrays, { page: PHONE });
  const frame = await viewer.frame.boundingBox();
  assert.ok(frame.x + frame.width < 360 && Math.min(frame.width, frame.height) > 150);
  const outline = await viewer.root.ariaSnapshot();
  assert.match(outline, /slider "Axis 1"/);
  assert.doesNotMatch(
    outline,
    /- (button|combobox|checkbox|slider|spinbutton|searchbox|listbox|img)(:|$)/m,
  );
  await viewer.root.locator('.drawer').tap();
  await viewer.root.getByText('b', { exact: true }).tap();
  await viewer.expect('h2', 'b');
  assert.ok(await viewer.root.getByRole('listbox').isHidden());
});

test('on a phone the notice of a sample stays beside the readout', async (t) => {
  const viewer = await site.show(t, publishLargeFile(), { page: PHONE, isSlow: true });
  await viewer.frame.tap();
  await viewer.expect('.readout', /= 0\.0$/);
  const notice = await viewer.root.locator('.note span').boundingBox();
  const button = await viewer.root.getByRole('button', { name: 'Read all' }).boundingBox();
  assert.ok(notice.width > 200 && button.x + button.width < 360);
});
