// The viewer's arithmetic, which needs no browser, against plain loops.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { NpyError, encode, kindOf, stats, toDense, toList } from 'npy-wasm';
import { view } from 'npy-wasm/viewer';
import { firstSettings } from '../js/viewer/choices.js';
import { openCatalogue } from '../js/viewer/data/catalogue.js';
import { heldDataset } from '../js/viewer/data/dataset.js';
import { toCsv } from '../js/viewer/data/export.js';
import { readGrid } from '../js/viewer/data/grid.js';
import { NameNode } from '../js/viewer/data/name-tree.js';
import { costOf, fit, isSample, runs, tiles } from '../js/viewer/data/sampling.js';
import { surveyOf } from '../js/viewer/data/scan.js';
import { everything, range, sizeOf } from '../js/viewer/data/selection.js';
import { countEntries, sparseDataset } from '../js/viewer/data/sparse.js';
import { summarise } from '../js/viewer/data/summary.js';
import { formatFigures } from '../js/viewer/figures.js';
import { messageOf, remediesOf } from '../js/viewer/messages.js';
import { scaleFor, ticksOf } from '../js/viewer/scales.js';
import { findExtent, poolCells } from '../js/viewer/wasm.js';
import { crc32 } from './support/build.js';
import { seeded } from './support/random.js';

const task = { signal: new AbortController().signal };
const infoOf = (dtype, ...shape) => ({
  dtype,
  kind: kindOf(dtype),
  shape,
  order: 'C',
  itemSize: dtype === 'uint8' ? 1 : 4,
  size: shape.reduce((a, b) => a * b, 1),
});

test('the first view fits the array', () => {
  const expected = [
    ['value', 'float32'],
    ['value', 'U5', 1, 1],
    ['value', 'int8', 0, 4],
    ['line', 'float32', 9],
    ['line', 'complex64', 1, 900, 1],
    ['heatmap', 'uint8', 200, 300],
    ['heatmap', 'float32', 64, 64, 64],
    ['heatmap', 'float32', 1000, 2, 3],
    ['image', 'uint8', 300, 451, 3],
    ['image', 'float32', 1, 3, 224, 224],
    ['grid', 'uint8', 60000, 28, 28],
    ['grid', 'uint8', 3, 32, 32, 3],
    ['grid', 'float32', 64, 3, 7, 7],
    ['grid', 'float32', 16, 1, 200, 300],
    ['grid', 'float32', 4, 1, 28, 28],
    ['grid', 'float32', 3, 1, 28, 28],
    ['grid', 'uint8', 4, 28, 28, 1],
    ['grid', 'uint8', 3, 200, 300, 1],
    ['grid', 'uint8', 4, 28, 28],
    ['grid', 'float32', 8, 3, 1, 28, 28],
    ['image', 'uint8', 4, 200, 300],
    ['image', 'uint8', 28, 28, 3, 1],
    ['table', 'S2', 1, 2],
    ['table', 'S3', 4, 4],
    ['table', 'datetime64[s]', 9],
    ['tree', 'object'],
  ];
  for (const [name, ...type] of expected)
    assert.equal(firstSettings({ info: infoOf(...type) }).view, name, `${type}`);
});

test('a grid that is read in tiles has the mean of every cell, in any order and with any axes', async () => {
  const random = seeded(1);
  const shape = [3, 700, 500];
  const data = new Int16Array(3 * 700 * 500).map(() => random.below(1000));
  for (let round = 0; round < 8; round++) {
    const order = round % 2 ? 'F' : 'C';
    const dataset = await (
      await openCatalogue(encode({ data, shape }, { order }), {}, task)
    ).dataset('arr_0', task);
    const roles = round & 2 ? { y: 2, x: 1 } : { y: 1, x: 2 };
    roles[round & 4 ? 'batch' : 'channel'] = 0;
    const plan = shape.map((length, axis) =>
      axis
        ? range(random.below(30), length - random.below(30), {
            step: axis === 1 ? 1 : 1 + random.below(2),
            pool: 1 + random.below(9),
          })
        : range(0, 3),
    );
    assert.ok([...tiles(dataset.info, plan, roles.channel)].length > 1);
    const { mean, width, height, channels } = await readGrid(dataset, plan, { roles }, task);

    const [sums, counts] = [mean, mean].map(({ length }) => new Float64Array(length));
    const cellOf = (axis, index) =>
      Math.floor((index - plan[axis].start) / plan[axis].step / plan[axis].pool);
    for (let k = 0; k < 3; k++)
      for (let i = plan[1].start; i < plan[1].stop; i += plan[1].step)
        for (let j = plan[2].start; j < plan[2].stop; j += plan[2].step) {
          const at = [k, cellOf(1, i), cellOf(2, j)];
          const [image, channel] = channels > 1 ? [0, k] : [k, 0];
          const cell = ((image * height + at[roles.y]) * width + at[roles.x]) * channels + channel;
          sums[cell] += data[(k * 700 + i) * 500 + j];
          counts[cell]++;
        }
    assert.equal(
      mean.findIndex((value, cell) => !(Math.abs(value - sums[cell] / counts[cell]) < 1e-9)),
      -1,
    );
  }
});

test('pooling hides no NaN or Inf, and makes none', () => {
  const values = Float64Array.of(1, NaN, Infinity, 2, -Infinity, -Infinity, 1.5e308, 1.5e308, 3);
  const one = { count: 1, stride: 0, pool: 1 };
  const { mean, low } = poolCells(values, [one, one, { count: 9, stride: 1, pool: 2 }, one]);
  assert.deepEqual([...mean], [NaN, Infinity, -Infinity, 1.5e308, 3]);
  assert.deepEqual([...low], [1, 2, NaN, 1.5e308, 3]);
});

test('trimming finds the ends that sorting does', () => {
  const random = seeded(2);
  for (let round = 0; round < 100; round++) {
    const distinct = random.pick([2, 10, 1e6]);
    const values = new Float64Array(5 + random.below(400)).map(() => random.below(distinct));
    const [sorted, cut] = [values.toSorted(), Math.ceil(0.1 * values.length)];
    const { trimmedMin, trimmedMax } = findExtent(Float64Array.of(NaN, ...values, -Infinity), 0.1);
    assert.deepEqual([trimmedMin, trimmedMax], [sorted[cut], sorted.at(-1 - cut)]);
  }
});

test('a histogram over many tiles counts every value once', async () => {
  const random = seeded(3);
  const data = new Float64Array(9e5).map((_, i) => (i % 1000 ? i / 1e5 + random() : NaN));
  const dataset = await heldDataset(data);
  const { figures, edges, counts } = await summarise(dataset, { roles: {} }, task);
  for (const [key, value] of Object.entries(stats(data)))
    assert.ok(Math.abs(figures[key] - value) < 1e-9, key);
  assert.deepEqual(
    [counts[0], counts.at(-1), counts.reduce((a, b) => a + b)],
    [0, 0, figures.finite],
  );
  assert.equal(counts[31], data.filter((value) => value >= edges[30] && value < edges[31]).length);
});

test('a histogram trims 1% of the whole array, wherever the outliers are', async () => {
  const size = 1 << 20;
  for (const valueAt of [(i) => i, (i) => (i < 9000 ? 1e30 : i), (i) => i + (i % 4) * size]) {
    const dataset = await heldDataset(new Float64Array(size).map((_, i) => valueAt(i)));
    const settings = { roles: {}, trim: true };
    const { counts } = await summarise(dataset, settings, task);
    for (const outliers of [counts[0], counts.at(-1)])
      assert.ok(Math.abs(outliers / size - 0.01) < 1e-4, `${valueAt}: ${outliers}`);
  }
});

test('extreme and constant values get a histogram and ticks', async () => {
  const cases = [
    [5, 5],
    [0, 0],
    [-1.7e308, 1.7e308],
    [1.7e308, 1.7e308],
    [0, 5e-324],
    [1, 1 + 2 ** -52],
    [NaN, NaN],
  ];
  for (const values of cases) {
    const dataset = await heldDataset(Float64Array.from(values));
    const { figures, counts } = await summarise(dataset, { roles: {} }, task);
    assert.equal(
      counts.subarray(1, -1).reduce((a, b) => a + b),
      figures.finite,
      `${values}`,
    );
    for (const minPositive of [undefined, values.find((value) => value > 0)])
      assert.ok(ticksOf(scaleFor(...values, minPositive), 5).size < 20, `${values}`);
  }
});

test('a sample of a huge array keeps to its budget', () => {
  for (const shape of [[2 ** 32], [40000, 40000], [1000, 1e8], [1e9, 3], [2, 1e9]]) {
    for (const order of ['C', 'F']) {
      const info = { ...infoOf('float32', ...shape), order };
      const plan = fit(
        info,
        shape.map((length) => range(0, length, { cells: 800 })),
        64 << 20,
      );
      assert.ok(isSample(plan) && costOf(info, plan) <= 64 << 20, `${shape} ${order}`);
    }
  }
});

test('the pattern, slices and entries of each sparse format are those of its dense form', async () => {
  const array = (values, shape = [values.length]) => ({
    data: Int32Array.from(values),
    dtype: 'int32',
    shape,
  });
  const ones = (...shape) => array(Array(shape.reduce((a, b) => a * b)).fill(1), shape);
  const matrices = [
    { format: 'csr', data: ones(3), indices: array([5, 0, 2]), indptr: array([0, 0, 1, 1, 3]) },
    {
      format: 'csc',
      data: ones(3),
      indices: array([3, 0, 2]),
      indptr: array([0, 1, 1, 1, 3, 3, 3]),
    },
    { format: 'bsr', data: ones(2, 2, 3), indices: array([1, 0]), indptr: array([0, 1, 2]) },
    { format: 'coo', data: ones(3), coords: [array([3, 1, 1]), array([0, 4, 4])] },
    { format: 'dia', data: ones(2, 5), offsets: array([-1, 2]) },
  ];
  for (const matrix of matrices) {
    const sparse = { ...matrix, shape: [4, 6] };
    const counts = await countEntries(sparse, everything([4, 6]), task);
    assert.deepEqual([...counts], [...toDense(sparse).data], matrix.format);

    sparse.data.data = sparse.data.data.map((_, i) => i + 1);
    const dense = toList(toDense(sparse));
    const { read, entries } = await sparseDataset(sparse, task);
    assert.deepEqual(
      toList(await read([range(1, 4), range(0, 6, { step: 2 })], task)),
      dense.slice(1).map((row) => row.filter((_, column) => column % 2 === 0)),
      matrix.format,
    );
    for (let entry = 0; entry < entries.info.size; entry++) {
      const [{ row, column, value }] = toList(await entries.read([range(entry, entry + 1)], task));
      dense[row][column] -= value;
    }
    assert.ok(
      dense.flat().every((rest) => rest === 0),
      matrix.format,
    );
  }
});

test('a long array that is called "shape" is not read for the list of members', async () => {
  const arrays = { format: [0], shape: new Int32Array(65), data: [0], row: [0] };
  const catalogue = await openCatalogue(arrays, {}, task);
  await assert.rejects(catalogue.info(catalogue.names[0]), /too long to be the shape/);
});

test('the keys of a Map become names', async () => {
  assert.deepEqual((await openCatalogue(new Map([[7, [1]]]), {}, task)).names, ['7']);
});

test('a stream is kept once it has been read, and one that was stopped says so', async () => {
  const bytes = encode({ a: [1], b: [2] });
  const makers = [
    () => new Blob([bytes]).stream(),
    () => new Response(bytes),
    async function* () {
      yield* [bytes.subarray(0, 9), bytes.subarray(9)];
    },
  ];
  for (const make of makers) {
    const [whole, stopped] = [make(), make()];
    for (let time = 0; time < 2; time++)
      assert.deepEqual((await openCatalogue(whole, {}, task)).names, ['a', 'b']);
    const signal = AbortSignal.abort();
    await assert.rejects(openCatalogue(stopped, {}, { signal }), { name: 'AbortError' });
    await assert.rejects(openCatalogue(stopped, {}, task), /cannot be read again/);
  }
});

test('a compressed member that failed to arrive is read at the next try', async () => {
  const bytes = encode({ deep: new Uint8Array(9 << 20).fill(7) }, { compress: 1 });
  let isDown = false;
  const slice = (start, end) =>
    isDown ? Promise.reject(new Error('offline')) : bytes.slice(start, end);
  const catalogue = await openCatalogue({ byteLength: bytes.length, slice }, {}, task);
  const dataset = await catalogue.dataset('deep', task);
  const readLast = () => dataset.read([(9 << 20) - 1], task);
  isDown = true;
  await assert.rejects(readLast(), /offline/);
  isDown = false;
  assert.deepEqual([...(await readLast()).data], [7]);
});

test('CSV has no cell that a spreadsheet would run', async () => {
  const texts = ['=a', '+a', '@a'];
  const csv = await toCsv(await heldDataset(texts), everything([texts.length]), task);
  assert.deepEqual((await csv.text()).match(/.?[=+@]a/g), ["'=a", "'+a", "'@a"]);
});

test('a sample skips no value that it fetches', () => {
  const whole = (...shape) => shape.map((length) => range(0, length, { cells: 800 }));
  assert.ok(!isSample(fit(infoOf('float32', 4000, 4000), whole(4000, 4000), 64 << 20)));
  const [rows, columns] = fit(infoOf('float32', 40000, 4000), whole(40000, 4000), 64 << 20);
  assert.ok(rows.step > 5 && columns.step === 1);
});

test('a sample of runs is spread over the array, and has no value twice', () => {
  for (const shape of [[1e9], [3e4, 3e4], [10, 1e8], [50, 3, 2000, 2000]]) {
    for (const order of ['C', 'F']) {
      const info = { ...infoOf('float32', ...shape), order };
      const sample = runs(info, 32 << 20);
      const cost = sample.reduce((sum, run) => sum + costOf(info, run), 0);
      const size = sample.reduce((sum, run) => sum + sizeOf(run), 0);
      assert.ok(cost < 48 << 20 && size > 2e6, `${shape} ${order}: ${cost} ${size}`);
      assert.equal(new Set(sample.map((run) => JSON.stringify(run))).size, sample.length);
      const axis = order === 'C' ? 0 : shape.length - 1;
      const last = sample.at(-1)[axis];
      assert.ok((last.stop ?? last + 1) > 0.95 * shape[axis]);
    }
  }
});

test('a survey finds the ends and every NaN and Inf, in either order of storage', async () => {
  const shape = [900, 700];
  const data = new Float32Array(900 * 700);
  const positions = { min: [400_123], max: [77], nan: [5, 300_000, 629_999], inf: [701, 500_000] };
  Object.assign(data, { 400_123: -2, 77: 3, 701: -Infinity, 500_000: Infinity });
  for (const at of positions.nan) data[at] = NaN;
  for (const order of ['C', 'F']) {
    const catalogue = await openCatalogue(encode({ data, shape }, { order }), {}, task);
    const survey = await surveyOf(await catalogue.dataset('arr_0', task), 'magnitude', task);
    assert.deepEqual(survey.positions, positions);
  }
  const close = await heldDataset(BigInt64Array.of(2n ** 62n, 2n ** 62n + 1n, 2n ** 62n - 1n));
  const { min, max } = (await surveyOf(close, 'magnitude', task)).positions;
  assert.deepEqual([min, max], [[2], [1]]);
});

test('masked values are left out of cells, counts and ranges', async () => {
  const data = Float64Array.of(1, 1e9, 3, NaN, 5, 7);
  const mask = Uint8Array.of(0, 1, 0, 1, 1, 1);
  const dataset = await heldDataset({ data, mask, shape: [6], dtype: 'float64' });
  const { figures, hidden, counts } = await summarise(dataset, { roles: {} }, task);
  assert.deepEqual([figures, hidden], [stats([1, 3]), 4]);
  assert.equal(
    counts.reduce((a, b) => a + b),
    2,
  );
  const { mean } = await readGrid(dataset, [range(0, 6, { pool: 3 })], { roles: { x: 0 } }, task);
  assert.ok(Math.abs(mean[0] - 2) < 1e-12 && Number.isNaN(mean[1]));
  assert.equal(findExtent(mean, 0).hasNonFinite, false);
});

test('the printed mean lies between the printed ends', () => {
  const random = seeded(4);
  const numberOf = (text) => Number(text.replaceAll(',', '').replace('−', '-'));
  for (let round = 0; round < 200; round++) {
    const [dtype, Class] = random.pick([
      ['float32', Float32Array],
      ['float64', Float64Array],
    ]);
    const [centre, spread] = [random.pick([1.7e9, -1.7e12, 1]), 10 ** -random.below(7)];
    const data = new Class(50).map(() => centre * (1 + spread * random() ** 8));
    const type = { dtype, kind: 'float', itemSize: Class.BYTES_PER_ELEMENT };
    for (const least of [undefined, 3]) {
      const { min, mean, max } = formatFigures(stats(data), type, least);
      assert.ok(numberOf(min) < numberOf(mean) && numberOf(mean) < numberOf(max), `${min} ${mean}`);
    }
  }
});

test('names are grouped by what they share, and numbered groups go by number', () => {
  const names = ['m.h.10.a', 'm.h.10.b', 'm.h.2.a', 'm.h.2.b', 'm.h.3.a', 'x', 'x.y', 'd/0', 'd/1'];
  const root = new NameNode(names);
  const outline = (open) => root.rows(open).map(({ depth, label }) => ' '.repeat(depth) + label);
  assert.deepEqual(outline(root.firstOpen(5)), ['m.h', 'x', 'x.y', 'd']);
  assert.deepEqual(outline(root.firstOpen(9)), [
    ...['m.h', ' 2', ' 3.a', ' 10'],
    ...['x', 'x.y', 'd', ' 0', ' 1'],
  ]);
  const leaves = root.rows(root.firstOpen(99)).filter(({ isGroup }) => !isGroup);
  assert.deepEqual(leaves.map(({ path }) => path).sort(), names.toSorted());
});

test('advice is given only if it can be followed in the viewer', () => {
  const failure = (hint) => new NpyError('limit', 'it is odd', { hint, operation: 'load' });
  assert.equal(messageOf(failure('read it with `slice` or `batches()`')), 'It is odd.');
  assert.equal(
    messageOf(failure('raise `limits.rank`')),
    "It is odd. Raise the viewer's option read.limits.rank.",
  );
  assert.deepEqual(remediesOf(failure('pass `header: true`')), [
    { label: 'Open with header: true', read: { header: true } },
  ]);
});

test('without a DOM, view() gives a picture in which names are only text', async () => {
  const data = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
  const shown = await view({ '<script>&': { data, shape: [2, 2, 3] } })[
    Symbol.for('Jupyter.display')
  ]();
  assert.match(shown['image/svg+xml'], />&#60;script&#62;&#38;\[:, :, :] · uint8 \(2, 2, 3\)</);
  const png = Buffer.from(/base64,([^"]+)/.exec(shown['image/svg+xml'])[1], 'base64');
  assert.equal(png.readUInt32BE(29), crc32(png.subarray(12, 29)));
  assert.deepEqual(
    [...inflateSync(png.subarray(41, -16))],
    [0, 1, 2, 3, 255, 4, 5, 6, 255, 0, 7, 8, 9, 255, 10, 11, 12, 255],
  );
});
