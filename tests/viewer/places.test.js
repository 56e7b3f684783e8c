// Finding a place in an array, and keeping it: from tab to tab, and when the file changes.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { encode, parse } from 'npy-wasm';
import { MAGENTA, assertColour, tabulate, useBrowser } from './harness.js';
import { writeLargeFile } from './large-file.js';

const site = useBrowser();

async function goTo(viewer, target, expected, options) {
  await viewer.panel.getByTitle(`Go to ${target}`).click(options);
  await viewer.expect('.readout', expected);
  await viewer.settled();
}

test('one NaN among 16 million values is marked, counted and found, in one download', async (t) => {
  const runs = [
    [4000 * 100 + 7, [-5]],
    [4000 * 2718 + 1414, [NaN]],
    [4000 * 3999 + 3998, [9]],
  ];
  writeLargeFile(path.join(site.folder, 'data-nan'), [4000, 4000], runs);
  const viewer = await site.show(t, '/data-nan');
  assert.ok((await viewer.countPixels(MAGENTA)) >= 36);
  assertColour(await viewer.pixel(1414 / 4000, 2718 / 4000), MAGENTA);
  const bytes = await viewer.bytesAskedFor(async () => {
    await viewer.press('Histogram');
    const figures = await viewer.texts('.statistics div');
    assert.deepEqual([figures[0], figures[1], figures[6]], ['min-5.0', 'max9.0', 'NaN1']);
    await goTo(viewer, 'NaN', '[2718, 1414] = nan');
    assertColour(await viewer.pixel(0.51, 0.51), MAGENTA);
    await goTo(viewer, 'Min', '[100, 7] = -5.0');
    await goTo(viewer, 'Max', '[3999, 3998] = 9.0');
  });
  assert.ok(bytes < 100, `it fetched ${bytes} bytes more`);
});

test('each NaN and Inf is visited in turn, in whatever plane it is', async (t) => {
  const odd = { '1,2,3': NaN, '4,0,9': NaN, '3,5,0': -Infinity };
  const viewer = await site.show(
    t,
    tabulate([5, 6, 10], (...index) => odd[index] ?? 0),
  );
  await goTo(viewer, 'NaN', '[1, 2, 3] = nan');
  await goTo(viewer, 'NaN', '[4, 0, 9] = nan');
  assert.deepEqual(await viewer.texts('.finder button'), ['Min', 'Max', 'NaN 2 of 2', 'Inf 1']);
  await goTo(viewer, 'NaN', '[1, 2, 3] = nan', { modifiers: ['Shift'] });
  await viewer.press('Table');
  await goTo(viewer, 'Inf', '[3, 5, 0] = -inf');
  await viewer.expect('#cursor', '-inf');
});

test('figures from a sample say so, and a full read is kept from tab to tab', async (t) => {
  writeLargeFile(path.join(site.folder, 'data-long'), [4e7], [[3, [NaN]]]);
  const viewer = await site.show(t, '/data-long', { isSlow: true });
  await viewer.press('Histogram');
  await viewer.expect('.note', /^From a sample/);
  for (const term of await viewer.texts('dt')) assert.match(term, / in sample$/);

  await viewer.press('Line');
  await viewer.press('Read all');
  await viewer.press('Histogram');
  assert.ok((await viewer.texts('.statistics div')).includes('NaN1'));
  const bytes = await viewer.bytesAskedFor(async () => {
    await viewer.press('Line');
    await viewer.expect('.note', /^Each step spans/);
    await viewer.press('Histogram');
    await viewer.expect('.note', '');
  });
  assert.ok(bytes < 100, `it fetched ${bytes} bytes more`);
});

test('the mean of timestamps has digits enough', async (t) => {
  const viewer = await site.show(t, Float64Array.of(1700000100, 1700000200, 1700000600));
  await viewer.press('Histogram');
  assert.deepEqual((await viewer.texts('dd')).slice(0, 3), [
    '1700000100.0',
    '1700000600.0',
    '1,700,000,300',
  ]);
});

test('a table opens at the plane and the place of the heatmap, and saves what is in sight', async (t) => {
  const cube = tabulate([200, 7, 300], (z, y, x) => 1e6 * y + 1000 * z + x, Int32Array);
  const viewer = await site.show(t, cube, { label: 'cube.npy' });
  await viewer.choose('Y', 'axis 0 (200)');
  await viewer.root.getByRole('spinbutton', { name: 'Axis 1' }).fill('5');
  for (let i = 0; i < 2; i++) await viewer.press('Zoom in');
  const zoomed = await viewer.download('NPY');
  assert.equal(zoomed.name, 'cube_75-125_5_112-188.npy');

  await viewer.press('Table');
  await viewer.expect('[role=gridcell]', '5075112');
  const saved = await viewer.download('NPY');
  const { data, shape } = parse(saved);
  const rows = await viewer.texts('[role=rowheader]');
  assert.equal(saved.name, `cube_75-${75 + rows.length}_5_112-${112 + shape[1]}.npy`);
  assert.ok(data[0] === 5075112 && shape[1] < 20);
  await viewer.choose('What to save', 'whole table');
  assert.deepEqual(parse(await viewer.download('NPY')).shape, [200, 300]);

  await viewer.press('Heatmap');
  assert.match((await viewer.download('PNG')).name, /^cube_75-125_5_112-18[78]\.png$/);
});

for (const side of [3, 300]) {
  test(`a file that is saved again is reopened at the same place (planes of ${side})`, async (t) => {
    const version = (planes, base) =>
      tabulate([planes, side, side + 2], (z) => base + z, Int32Array);
    const url = site.publish({ other: [1], stack: version(5, 0) });
    const viewer = await site.show(t, url, { name: 'stack' });
    await viewer.press('Table');
    writeFileSync(site.folder + url, encode({ other: [1], stack: version(6, 100) }));
    await viewer.root.getByRole('spinbutton', { name: 'Axis 0' }).fill('3');
    await viewer.expect('[role=gridcell]', '103');
    await viewer.expect('.remark', /changed/);
    assert.deepEqual(await viewer.texts('h2, [role=alert]'), ['stack']);
  });
}

test('a picture that lags behind its slider cannot be saved, and Try again recovers', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([5, 300, 310], (z) => z, Int32Array),
  );
  site.intercept = (_, response) => response.writeHead(404).end();
  await viewer.root.getByRole('spinbutton', { name: 'Axis 0' }).fill('3');
  await viewer.expect('[role=alert]', /404/);
  assert.ok(await viewer.root.getByRole('button', { name: 'as PNG' }).isDisabled());
  site.intercept = undefined;
  await viewer.press('Try again');
  assert.equal(parse(await viewer.download('NPY')).data[0], 3);
});

test('a dark picture keeps the range of its batch, which is shown', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([6, 8, 8, 3], (image, y) => (image ? 255 : y + 10)),
  );
  await viewer.frame.click({ position: { x: 5, y: 5 } });
  await viewer.settled();
  assert.equal(await viewer.tab(), 'Image');
  assertColour(await viewer.pixel(0.5, 0.99), [17, 17, 17], 0);
  assert.ok((await viewer.texts('svg text')).includes('Range 0 to 255'));
});

test('four grey images are a grid', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([4, 1, 28, 28], (image) => 50 + 50 * image, Uint8Array),
  );
  assert.equal(await viewer.tab(), 'Grid');
  assertColour(await viewer.pixel(0.05, 0.05), [50, 50, 50], 0);
});

test('a sparse matrix of any size has values, entries and a table', async (t) => {
  const side = 2 ** 32;
  const viewer = await site.show(t, {
    format: { data: ['coo'], shape: [] },
    shape: Float64Array.of(side, side),
    data: Float64Array.of(7.5, 2, 0.25),
    row: BigInt64Array.of(5n, 2n ** 32n - 1n, 5n),
    col: BigInt64Array.of(1n, 2n ** 32n - 2n, 1n),
  });
  await viewer.hover(0.9999, 0.9999);
  await viewer.expect('.readout', '[4294967295, 4294967294] = 2.0');
  await viewer.press('Entries');
  assert.deepEqual((await viewer.texts('[role=gridcell]')).slice(0, 3), ['5', '1', '7.5']);
  await viewer.press('Table');
  await viewer.expect('[aria-rowindex="7"] [aria-colindex="3"]', '7.75');
});
