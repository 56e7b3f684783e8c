import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from 'npy-wasm';
import { VIRIDIS, assertColour, tabulate, useBrowser } from './harness.js';

const site = useBrowser();
const ramp = tabulate([4, 6], (y, x) => 10 * y + x);
const BLUE = [66, 105, 208, 255];

test('a heatmap is upright, reads out exact values, and can be transposed', async (t) => {
  const viewer = await site.show(t, ramp);
  assert.equal(await viewer.tab(), 'Heatmap');
  assertColour(await viewer.pixel(0.05, 0.05), VIRIDIS.low);
  assertColour(await viewer.pixel(0.95, 0.95), VIRIDIS.high);
  assert.ok((await viewer.texts('svg text')).includes('30'), 'the colour bar has ticks');
  await viewer.hover(0.95, 0.3);
  await viewer.expect('.readout', '[1, 5] = 15.0');
  const colour = await viewer.pixel(0.95, 0.3);

  await viewer.choose('Y', 'axis 1 (6)');
  assertColour(await viewer.pixel(0.3, 0.95), colour);
  await viewer.hover(0.3, 0.95);
  await viewer.expect('.readout', '[1, 5] = 15.0');
});

test('signed data is centred on zero, and NaN and Inf stand out', async (t) => {
  const viewer = await site.show(t, [
    [-1, 0, 4],
    [NaN, Infinity, -Infinity],
  ]);
  assertColour(await viewer.pixel(0.5, 0.25), [242, 239, 238], 6);
  assertColour(await viewer.pixel(0.9, 0.25), [103, 0, 31]);
  assertColour(await viewer.pixel(0.1, 0.75), [255, 0, 255]);
  assertColour(await viewer.pixel(0.5, 0.75), [255, 140, 0]);
  assertColour(await viewer.pixel(0.9, 0.75), [0, 229, 255]);
  assert.deepEqual((await viewer.texts('svg text')).slice(-3), ['NaN', '+Inf', '−Inf']);
});

test('a log scale and trimming change the colours', async (t) => {
  const values = tabulate([20, 30], (y, x) => (y + x ? 10 ** Math.floor(x / 10) : 1e4));
  const viewer = await site.show(t, values);
  await viewer.choose('Colours', 'grey');
  assertColour(await viewer.pixel(0.9, 0.5), [3, 3, 3]);
  await viewer.toggle('Log scale');
  assertColour(await viewer.pixel(0.9, 0.5), [128, 128, 128]);
  await viewer.toggle('Trim outliers');
  assertColour(await viewer.pixel(0.5, 0.5), [128, 128, 128]);
  assertColour(await viewer.pixel(0.9, 0.5), [255, 255, 255]);
});

test('a picture is the same in every layout', async (t) => {
  const level = (y, x, channel) => (channel === (y < 10 ? (x < 15 ? 0 : 1) : 2) ? 200 : 20);
  const last = tabulate([20, 30, 3], level, Uint8Array);
  const first = tabulate([1, 3, 20, 30], (_, channel, y, x) => level(y, x, channel) / 255);
  for (const [array, order] of [
    [last, 'C'],
    [last, 'F'],
    [first, 'C'],
    [first, 'F'],
  ]) {
    const viewer = await site.show(t, array, { write: { order } });
    assert.equal(await viewer.tab(), 'Image');
    assertColour(await viewer.pixel(0.2, 0.2), [200, 20, 20, 255], 0);
    assertColour(await viewer.pixel(0.8, 0.2), [20, 200, 20, 255], 0);
    assertColour(await viewer.pixel(0.2, 0.8), [20, 20, 200, 255], 0);
  }
});

test('a batch is a grid, with pages and pictures that open', async (t) => {
  const batch = tabulate(
    [200, 8, 8, 3],
    (image, y, x, channel) => (channel ? 0 : image),
    Uint8Array,
  );
  const viewer = await site.show(t, batch);
  assert.equal(await viewer.tab(), 'Grid');
  const page = (await viewer.texts('svg text')).filter((text) => /^\d+$/.test(text)).length;
  await viewer.press('Next page');
  assert.equal((await viewer.texts('svg text'))[0], `${page}`);
  assertColour(await viewer.pixel(0.01, 0.01), [page, 0, 0], 0);
  await viewer.frame.click({ position: { x: 80, y: 10 } });
  await viewer.settled();
  assert.equal(await viewer.tab(), 'Image');
  assertColour(await viewer.pixel(0.5, 0.5), [page + 1, 0, 0], 0);
});

test('sliders choose the slice, which is what is exported', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([5, 2, 6], (z, y, x) => 100 * z + 10 * y + x + 0.5),
  );
  await viewer.root.getByRole('slider', { name: 'Axis 0' }).press('End');
  await viewer.hover(0.05, 0.9);
  await viewer.expect('.readout', '[4, 1, 0] = 410.5');
  const { data, shape } = parse(await viewer.download('NPY'));
  assert.deepEqual(
    { data, shape },
    tabulate([2, 6], (y, x) => 400.5 + 10 * y + x),
  );
  assert.equal(
    `${await viewer.download('CSV')}`,
    '400.5,401.5,402.5,403.5,404.5,405.5\n410.5,411.5,412.5,413.5,414.5,415.5\n',
  );
});

test('the PNG has the plot where the screen has it', async (t) => {
  const viewer = await site.show(t, ramp);
  const png = [...(await viewer.download('PNG'))];
  const [stage, frame] = await Promise.all(
    [viewer.panel.locator('.stage'), viewer.frame].map((part) => part.boundingBox()),
  );
  const corner = [frame.x + frame.width - 5 - stage.x, frame.y + frame.height - 5 - stage.y];
  const colour = await viewer.page.evaluate(
    async ([bytes, x, y]) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), -2 * x, -2 * y);
      return [...pen.getImageData(0, 0, 1, 1).data];
    },
    [png, ...corner],
  );
  assertColour(colour, VIRIDIS.high);
});

test('a line keeps a spike among a million values, and zooms to it', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([1e6, 1], (i) => (i === 500_000 ? 7 : 0)),
  );
  assert.equal(await viewer.tab(), 'Line');
  assert.ok((await viewer.inkBetween(0.49, 0.51))[0] < 0.05);
  assert.ok((await viewer.inkBetween(0.1, 0.4))[0] > 0.95);
  for (let i = 0; i < 18; i++) await viewer.panel.locator('.figure').press('+');
  await viewer.settled();
  await viewer.hover(0.52, 0.5);
  await viewer.expect('.readout', '[500000, 0] = 7.0');
});

test('the wheel zooms once the plot is clicked, and dragging pans', async (t) => {
  const viewer = await site.show(
    t,
    tabulate([100, 100], (y, x) => 100 * y + x),
  );
  const { mouse } = viewer.page;
  const { x, y, width } = await viewer.frame.boundingBox();
  await mouse.click(x + 1, y + 1);
  // The mouse does not wait for the page to hear of the wheel.
  await viewer.frame.evaluate((canvas) => {
    window.wheeled = new Promise((resolve) => canvas.addEventListener('wheel', () => resolve()));
  });
  await mouse.wheel(0, -600);
  await viewer.page.evaluate(() => window.wheeled);
  const shown = async () => parse(await (await viewer.settled()).download('NPY'));
  assert.deepEqual((await shown()).shape, [26, 26]);
  await mouse.move(x + width - 10, y + 10);
  await mouse.down();
  await mouse.move(x + width * 0.6 - 10, y + 10);
  await mouse.up();
  assert.equal((await shown()).data[0], 10);
  await viewer.press('Fit');
  assert.deepEqual((await shown()).shape, [100, 100]);
});

test('the keyboard reads values from a plot', async (t) => {
  const viewer = await site.show(t, ramp, { label: 'ramp' });
  const plot = viewer.root.getByRole('img', { name: 'Heatmap of ramp, float32 (4, 6)' });
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowDown']) await plot.press(key);
  await viewer.expect('.readout', '[2, 1] = 21.0');
});

test('complex data shows each of its parts', async (t) => {
  const viewer = await site.show(t, {
    data: Float32Array.of(3, 4, 0, -2),
    dtype: 'complex64',
    shape: [2],
  });
  await viewer.hover(0.9, 0.5);
  await viewer.expect('.readout', '[1] = -2j');
  await viewer.press('Histogram');
  const ends = {
    magnitude: ['2', '5'],
    phase: ['−1.5708', '0.927295'],
    real: ['0', '3'],
    imaginary: ['−2', '4'],
  };
  for (const [part, expected] of Object.entries(ends)) {
    await viewer.choose('Part', part);
    assert.deepEqual((await viewer.texts('dd')).slice(0, 2), expected);
  }
});

test('a histogram has bars and statistics', async (t) => {
  const viewer = await site.show(t, Float64Array.of(0, 0, 0, 8, NaN, Infinity));
  await viewer.press('Histogram');
  assert.deepEqual(await viewer.texts('.statistics div'), [
    'min0.0',
    'max8.0',
    'mean2',
    'std3.4641',
    'count6',
    'zeros3',
    'NaN1',
    'Inf1',
  ]);
  assertColour(await viewer.pixel(0.005, 0.1), BLUE);
  assertColour(await viewer.pixel(0.992, 0.9), BLUE);
  assertColour(await viewer.pixel(0.992, 0.5), [0, 0, 0, 0]);
  await viewer.hover(0.005, 0.5);
  await viewer.expect('.readout', '0 to 0.1: 3 values');
});

test('the readout tells apart the edges of a narrow bar', async (t) => {
  const viewer = await site.show(t, Float64Array.of(1.7e9, 1.7e9 + 40));
  await viewer.press('Histogram');
  await viewer.hover(0.005, 0.5);
  await viewer.expect('.readout', '1,700,000,000 to 1,700,000,000.5: 1 value');
});

test('a sparse matrix shows its pattern, and its values', async (t) => {
  const viewer = await site.show(t, {
    format: { data: ['csc'], shape: [] },
    shape: Int32Array.of(2, 3),
    data: Float64Array.of(7, 9),
    indices: Int32Array.of(1, 0),
    indptr: Int32Array.of(0, 1, 1, 2),
  });
  assert.equal(await viewer.tab(), 'Pattern');
  await viewer.expect('.note', 'CSC, 2 stored entries (33%).');
  assertColour(await viewer.pixel(0.1, 0.9), BLUE);
  assertColour(await viewer.pixel(0.9, 0.1), BLUE);
  assertColour(await viewer.pixel(0.1, 0.1), [0, 0, 0, 0]);
  await viewer.hover(0.9, 0.1);
  await viewer.expect('.readout', '[0, 2] = 9.0');
  await viewer.press('Table');
  assert.deepEqual(await viewer.texts('[role=gridcell]'), [
    '0.0',
    '0.0',
    '9.0',
    '7.0',
    '0.0',
    '0.0',
  ]);
});
