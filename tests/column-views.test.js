// Tensors that interleave in one storage, as the results of unbind(1) and split do.
import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { convert, loadAll, loadDiff, open, verify } from 'npy-wasm';
import { pack, recording } from './support/build.js';
import { storage, tensor, torchLegacy, torchZip, tuple } from './support/checkpoints.js';
import { npyError, scratchFolder } from './support/helpers.js';

/** Each item of the storage is its own index. */
const createItems = (count) => new Int32Array(count).map((_, index) => index);
const pickleViews = (views, count) =>
  tuple(
    ...views.map(({ shape, strides, offset }) =>
      tensor(storage('0', count, 'Int'), shape, strides, offset),
    ),
  );
const createColumns = (rowCount, columnCount) =>
  Array.from({ length: columnCount }, (_, offset) => ({
    shape: [rowCount],
    strides: [columnCount],
    offset,
  }));

function listIndices({ shape, strides, offset }) {
  const indices = shape.reduce(
    (starts, length, axis) =>
      starts.flatMap((start) =>
        Array.from({ length }, (_, index) => start + index * strides[axis]),
      ),
    [offset],
  );
  return Int32Array.from(indices);
}

test('whole-file calls read a storage of columns a constant number of times', async () => {
  const count = 400 * 400;
  const opcodes = pickleViews(createColumns(400, 400), count);
  const items = createItems(count);
  const calls = {
    loadAll: (source) => loadAll(source),
    verify: async (source) => assert.equal((await verify(source)).ok, true),
    convert: (source) => convert(source, new WritableStream(), { format: 'safetensors' }),
    loadDiff: (source, bytes) => loadDiff(source, bytes),
    readEach: async (source) => {
      const file = await open(source);
      for (const name of file.names) await file.read({ name });
    },
    object: async (source) => (await open(source)).object(),
  };
  for (const bytes of [
    torchZip(opcodes, { 'data/0': items }),
    torchZip(opcodes, { 'data/0': { data: pack(items), deflate: {} } }),
    torchLegacy(opcodes, { 0: [count, items] }),
  ])
    for (const [name, run] of Object.entries(calls)) {
      const source = recording(bytes);
      await run(source, bytes);
      // Each separate read also starts an inflater, which takes a fixed amount of input.
      const fixedCost = name === 'readEach' ? 400 * 40_000 : 0;
      assert.ok(
        source.bytesRead < 5 * bytes.length + fixedCost,
        `${name}: ${source.bytesRead} bytes`,
      );
    }
});

test('views of any shape have their own values', async () => {
  const [start, rowCount, rowStride] = [7, 30, 48];
  const count = start + rowCount * rowStride;
  const views = [];
  for (let column = 0; column < rowStride; column++) {
    const offset = start + column;
    const width = Math.min(3, rowStride - column);
    views.push(
      { shape: [rowCount - (column % 5)], strides: [rowStride], offset },
      { shape: [rowCount - 2, width], strides: [rowStride, 1], offset: offset + rowStride },
      { shape: [width, 1, 3, 10], strides: [1, 5, 10 * rowStride, rowStride], offset },
      { shape: [2, rowCount / 2], strides: [0, 2 * rowStride], offset },
      // These cross from one row into the next.
      { shape: [rowCount - 1, 4], strides: [rowStride, 2], offset },
    );
  }
  const swapped = Buffer.from(createItems(count).buffer).swap32();
  // Without the first views, the others start and end inside a row.
  for (const subset of [views, views.slice(52, -33).reverse()])
    for (const records of [
      { 'data/0': createItems(count) },
      { 'data/0': swapped, byteorder: 'big' },
    ]) {
      const arrays = await loadAll(torchZip(pickleViews(subset, count), records));
      subset.forEach((view, index) => {
        const { data, shape } = arrays.get(`${index}`);
        assert.deepEqual({ data, shape }, { data: listIndices(view), shape: view.shape });
      });
    }
});

test('a storage that is larger than a block is read in several', async () => {
  const [rowCount, columnCount] = [3000, 3000];
  const count = rowCount * columnCount;
  const views = createColumns(rowCount, columnCount).filter((_, index) => index % 100 === 99);
  views.push({ shape: [rowCount, 10], strides: [columnCount, 1], offset: 2790 });
  const source = recording(
    torchLegacy(pickleViews(views, count), { 0: [count, createItems(count)] }),
  );
  const arrays = await loadAll(source);
  views.forEach((view, index) => assert.deepEqual(arrays.get(`${index}`).data, listIndices(view)));
  assert.ok(source.bytesRead < 4 * source.byteLength, `${source.bytesRead} bytes`);
});

test('a cached block does not hide a change to the file', async (t) => {
  const count = 400 * 400;
  const path = scratchFolder(t)('columns.pt');
  const bytes = torchZip(pickleViews(createColumns(400, 400), count), {
    'data/0': createItems(count),
  });
  writeFileSync(path, bytes);
  await using file = await open(path);
  await file.read({ name: '0' });
  appendFileSync(path, '\0');
  await assert.rejects(file.read({ name: '1' }), npyError('io'));
});

test('every view of a damaged storage fails, after one check', async () => {
  const count = 400 * 400;
  const records = { 'data/0': { data: pack(createItems(count)), crc: 1 } };
  const source = recording(torchZip(pickleViews(createColumns(400, 400), count), records));
  const { errors, checked } = await verify(source);
  assert.deepEqual([errors.size, checked], [400, []]);
  assert.ok(source.bytesRead < 5 * source.byteLength, `${source.bytesRead} bytes`);
  await assert.rejects(loadAll(source), npyError('checksum'));
});
