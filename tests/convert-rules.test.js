import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { concat, convert, encode, load, loadAll, parse, toList } from 'npy-wasm';
import { Job } from '../js/base/job.js';
import { runAsync } from '../js/base/drivers.js';
import { host } from '../js/base/host.js';
import { permuted } from '../js/engine/write/boxes.js';
import { streamPayload } from '../js/engine/write/payload.js';
import { storedForm } from '../js/arrays/item-form.js';
import { denseLayout, pickItems } from '../js/base/shape.js';
import { MemoryCursor } from '../js/io/cursor.js';
import { dtypeNamed } from '../js/wasm/dtype.js';
import { sliceView } from '../js/wasm/items.js';
import { chunked, counting, safetensors } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { folderHandler, serve } from './support/server.js';
import './support/still-clock.js';

const MODEL = encode({
  'net.fc.weight': { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] },
  'net.fc.bias': Float32Array.of(7, 8),
  'adam.step': [9n],
});

const listsIn = async (path) =>
  Object.fromEntries([...(await loadAll(path))].map(([name, array]) => [name, toList(array)]));

test('rules go by the source names, and a dry run reports what a run then writes', async (t) => {
  const inFolder = scratchFolder(t);
  const path = inFolder('a.safetensors');
  const rules = {
    include: 'net.*',
    rename: { 'net.*.bias': '*_b', 'net.*': '*' },
    dtype: { '*.weight': 'float16' },
    slice: { '*.weight': ':, 1:' },
    transpose: { '*.weight': [1, 0] },
  };
  const planned = await convert(MODEL, path, { ...rules, dryRun: true });
  assert.deepEqual(fs.readdirSync(inFolder()), []);
  assert.deepEqual(await convert(MODEL, path, rules), planned);
  assert.deepEqual(await listsIn(path), {
    fc_b: [7, 8],
    'fc.weight': [
      [2, 5],
      [3, 6],
    ],
  });
  const { arrays, bytes, leftOut, files } = planned;
  assert.deepEqual([bytes, leftOut, files], [16, ['adam.step'], ['a.safetensors']]);
  assert.deepEqual(arrays[1], {
    name: 'fc.weight',
    dtype: 'float16',
    shape: [2, 2],
    bytes: 8,
    sourceName: 'net.fc.weight',
    sourceDtype: 'float32',
    sourceShape: [2, 3],
    widened: false,
  });
});

test('rename fills in what its pattern matched, and the first match wins', async () => {
  const names = async (rename) =>
    (await convert(MODEL, 'a.npz', { rename, dryRun: true })).names.join(' ');
  assert.equal(await names({ '*.*': '*/*' }), 'net/fc.weight net/fc.bias adam/step');
  assert.equal(
    await names({ 'adam.step': '$&*', '*': 'm.*' }),
    'm.net.fc.weight m.net.fc.bias $&*',
  );
  assert.equal(
    await names({ 'a?am*': 'x*', 'adam.step': 'y' }),
    'net.fc.weight net.fc.bias x.step',
  );
  assert.equal(await names(new Map([[/^net\.(\w+)/, '$1$1']])), 'fcfc.weight fcfc.bias adam.step');
  assert.equal(await names({ 'net.*': '/n/*' }), 'n/fc.weight n/fc.bias adam.step');
  await assert.rejects(names({ 'net.*': '*.*' }), npyError('argument', /more \*/));
});

test('a rule that matches nothing, or does not suit an array, is an error', async () => {
  const refuses = (options, ...expected) =>
    assert.rejects(convert(MODEL, 'a.npz', { ...options, dryRun: true }), npyError(...expected));
  for (const [option, value] of Object.entries({
    dtype: 'f2',
    slice: '0',
    transpose: true,
    rename: 'x',
  }))
    await refuses({ [option]: { 'typo.*': value } }, 'not-found', new RegExp(`${option} "typo`));
  await refuses({ transpose: [1, 0] }, 'argument', /"net.fc.bias".*order of the axes/);
  await refuses({ transpose: { '*.weight': [0, 0] } }, 'argument', /order of the axes/);
  await refuses({ dtype: { '*': 16 } }, 'argument', /option dtype/);
  await refuses({ format: 'npy' }, 'argument', /holds one array/);
  const packed = safetensors(
    { a: { dtype: 'F6_E2M3', shape: [2, 4], data_offsets: [0, 6] } },
    'abcdef',
  );
  for (const rule of [{ slice: '1' }, { transpose: true }])
    await assert.rejects(
      convert(packed, 'a.safetensors', { ...rule, dryRun: true }),
      npyError('unsupported', /copied whole/),
    );
});

test('include takes ten thousand exact names', async () => {
  const names = Array.from({ length: 10_000 }, (_, index) => `layers.${index}.weight`);
  const source = encode(new Map(names.map((name) => [name, Uint8Array.of(1)])), {
    format: 'safetensors',
  });
  const report = await convert(source, 'a.npz', { include: names.slice(1), dryRun: true });
  assert.deepEqual([report.names.length, report.leftOut], [9_999, [names[0]]]);
});

test('a slice of a table keeps the names of the columns that it leaves', async (t) => {
  const path = scratchFolder(t)('a.csv');
  const table = Buffer.from('a,b\n1,2\n3,4\n');
  for (const [slice, text] of [
    ['1:', 'a,b\n3,4\n'],
    [':, ::-1', 'b,a\n2,1\n4,3\n'],
    ['0', '1\n2\n'],
  ]) {
    await convert(table, path, { slice, read: { format: 'text' } });
    assert.equal(fs.readFileSync(path, 'utf8'), text);
  }
});

test('a view that is dealt into scratch bins comes out in order, from one pass', async (t) => {
  const dtype = dtypeNamed('int32');
  const { data } = counting(13, 11 * 7);
  const layout = denseLayout(dtype, [13, 11, 7]);
  for (const hasFiles of [true, false]) {
    if (!hasFiles) t.mock.method(host, 'files', async () => undefined);
    for (const slice of [':', '::-1', '1:, ::-2, 2:6', '::-3, None, 4, ::-1'])
      for (const axes of [
        [2, 1, 0],
        [1, 0, 2],
        [0, 2, 1],
        [2, 0, 1],
      ])
        for (const pieceSize of [1, 9, 50]) {
          const view = permuted(sliceView(layout, slice), axes);
          let reached = 0;
          const cursor = Object.assign(new MemoryCursor(new Uint8Array(data.buffer)), {
            gap: Infinity,
            share: undefined,
          });
          cursor.held = (position, length) => {
            assert.ok(position >= reached, 'a stream cannot go back');
            reached = position;
            return MemoryCursor.prototype.held.call(cursor, position, length);
          };
          const open = function* () {
            return { cursor, view, from: storedForm(dtype) };
          };
          const found = [];
          const collect = function* (bytes) {
            found.push(...new Int32Array(bytes.slice().buffer));
          };
          const job = new Job('test');
          await runAsync(
            streamPayload({ dtype, shape: view.shape, open }, job, collect, pieceSize),
            job,
          );
          const inItems = {
            ...view,
            offset: view.offset / 4,
            strides: view.strides.map((s) => s / 4),
          };
          assert.deepEqual(found, pickItems(data, inItems), `${slice} ${axes} ${pieceSize}`);
        }
  }
});

test('a wide Fortran array is read once', async () => {
  const side = 9000;
  const header = encode({ data: new Uint8Array(4), shape: [2, 2], order: 'F' }).slice(0, 128);
  const text = Buffer.from(header)
    .toString('latin1')
    .replace('(2, 2), }      ', `(${side}, ${side}), }`);
  const prefix = Buffer.from(text, 'latin1');
  let bytesRead = 0;
  const source = {
    byteLength: 128 + side * side,
    slice(start, end) {
      bytesRead += end - start;
      const bytes = new Uint8Array(end - start);
      bytes.set(prefix.subarray(start, end));
      return bytes;
    },
  };
  const { bytes } = await convert(source, new WritableStream(), { order: 'C' });
  assert.equal(bytes, side * side);
  assert.ok(bytesRead < 1.1 * bytes, `${bytesRead} bytes were read`);
});

test('concat joins any number of sources of any kind', async (t) => {
  const inFolder = scratchFolder(t);
  const parts = Array.from({ length: 40 }, (_, i) => [
    [i, 1],
    [i, 2],
  ]);
  const sources = parts.map((data, i) => {
    if (i % 4 === 0) return chunked(encode(data), 33);
    if (i % 4 === 1) return encode({ [`x${i}`]: data }, { compress: true });
    if (i % 4 === 2) return encode(data, { order: 'F', dtype: '>i2' });
    fs.writeFileSync(inFolder(`${i}.csv`), data.join('\n'));
    return inFolder(`${i}.csv`);
  });
  const { arrays } = await concat(sources, inFolder('all.npy'));
  assert.deepEqual([arrays[0].shape, arrays[0].dtype], [[80, 2], 'float64']);
  assert.deepEqual(toList(await load(inFolder('all.npy'))), parts.flat());
});

test('concat joins archives name by name, also onto one of them', async (t) => {
  const path = scratchFolder(t)('a.npz');
  const day = { data: [1n], dtype: 'M8[D]' };
  fs.writeFileSync(path, encode({ x: [0.5], label: ['a'], when: day, extra: [0] }));
  const more = encode({ label: ['long'], when: { ...day, dtype: 'M8[h]' }, x: [1.5] });
  await assert.rejects(concat([path, more], path), npyError('not-found', /"extra".*source 2/));
  await concat([path, more], path, { exclude: 'extra', dtype: 'float32', rename: { x: 'y' } });
  const { y, label, when } = Object.fromEntries(await loadAll(path));
  assert.deepEqual(y.data, Float32Array.of(0.5, 1.5));
  assert.deepEqual(label.data, ['a', 'long']);
  assert.deepEqual([when.dtype, ...when.data], ['datetime64[h]', 24n, 1n]);
});

test("concat reports each later source's metadata that differs from the first's", async () => {
  const sources = [{ day: '1', site: 'a' }, { day: '2', site: 'a', unit: 'm' }, { day: '3' }].map(
    (metadata) => encode({ x: [1] }, { format: 'safetensors', metadata }),
  );
  const report = await concat(sources, new WritableStream(), { format: 'safetensors' });
  assert.deepEqual(report.metadata, { day: '1', site: 'a', unit: 'm', format: 'pt' });
  assert.deepEqual(report.droppedMetadata, { 'day (source 2)': '2', 'day (source 3)': '3' });
});

test('concat refuses what it cannot join as it is', async (t) => {
  const path = scratchFolder(t)('a.npy');
  const refuses = (arrays, ...expected) =>
    assert.rejects(
      concat(
        arrays.map((array) => encode(array)),
        path,
      ),
      npyError(...expected),
    );
  await refuses([], 'argument', /one or more/);
  await refuses([[[1, 2]], [[3]]], 'argument', /source 1 has shape \[1, 2\], and source 2 has/);
  await refuses([{ data: [1], shape: [] }], 'argument', /0-d/);
  await refuses([[1], ['a']], 'argument', /float64, and source 2 has U1/);
  await refuses([[2n ** 53n + 1n], [0.5]], 'range', /9007199254740993/);
  const tables = ['a,b\n1,2\n', 'b,a\n3,4\n'].map((text) => Buffer.from(text));
  await assert.rejects(
    concat(tables, path, { read: { format: 'text' } }),
    npyError('argument', /columns/),
  );
  await concat([encode([1n]), encode([0.5])], path);
  assert.deepEqual(toList(parse(fs.readFileSync(path))), [1, 0.5]);
});

test('a URL is not asked for each piece of an array', async (t) => {
  const inFolder = scratchFolder(t);
  const array = counting(3000, 1000);
  fs.writeFileSync(inFolder('a.npy'), encode(array));
  fs.writeFileSync(inFolder('a.npz'), encode({ array }));
  const site = await serve(folderHandler(inFolder()));
  t.after(site.close);
  for (const name of ['a.npy', 'a.npz'])
    for (const dtype of [undefined, 'float64']) {
      const counted = t.mock.fn(fetch);
      await convert(new URL(name, site.url), new WritableStream(), {
        dtype,
        read: { fetch: counted },
      });
      assert.ok(counted.mock.callCount() <= 5, `${name}: ${counted.mock.callCount()} requests`);
    }
});
