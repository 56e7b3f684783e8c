// The parts of a conversion that only a browser has: directory handles, and blobs as scratch storage.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium } from '../support/browser.js';
import { ROOT, folderHandler, serve } from '../support/server.js';

let browser, site, page;

before(async () => {
  [browser, site] = [await launchChromium(), await serve(folderHandler(ROOT))];
  page = await browser.newPage();
  await page.goto(site.url);
});
after(() => Promise.all([browser.close(), site.close()]));

test('shards replace one another in a directory, and a failure leaves it as it was', async () => {
  const states = await page.evaluate(async () => {
    const { convert, encode, loadAll } = await import('/js/index.js');
    const folder = await navigator.storage.getDirectory();
    const states = [];
    for (const [value, shardBytes] of [
      [1, 2],
      [3, 2],
      [65_519, 4],
      [5, 4],
      [7, 6],
    ]) {
      const source = encode({ a: [value], b: [value], c: [value + 1] });
      const target = { folder, name: 'm.safetensors' };
      await convert(source, target, { shardBytes, dtype: 'float16' }).catch(({ code }) =>
        states.push(code),
      );
      const values = [...(await loadAll(folder)).values()].map(({ data }) => data[0]);
      states.push(`${(await Array.fromAsync(folder.keys())).length} files: ${values}`);
    }
    return states;
  });
  assert.deepEqual(states, [
    '4 files: 1,1,2',
    '4 files: 3,3,4',
    'range',
    '4 files: 3,3,4',
    '3 files: 5,5,6',
    '1 files: 7,7,8',
  ]);
});

test('the old model opens while one file is written over it, with or without move()', async () => {
  const states = await page.evaluate(async () => {
    const { convert, encode, loadAll } = await import('/js/index.js');
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle('.hiding', { create: true });
    const target = { folder, name: 'model.safetensors' };
    const listFiles = async () => (await Array.fromAsync(folder.keys())).sort();
    const { createWritable } = FileSystemFileHandle.prototype;
    const states = [];
    for (const hasMove of [true, false]) {
      if (!hasMove) FileSystemFileHandle.prototype.move = undefined;
      await convert(encode({ a: [1], b: [1] }), target, { shardBytes: 8 });
      FileSystemFileHandle.prototype.createWritable = async function (options) {
        FileSystemFileHandle.prototype.createWritable = createWritable;
        states.push((await loadAll(folder)).get('a').data[0]);
        return createWritable.call(this, options);
      };
      await convert(encode({ a: [2] }), target);
      states.push((await loadAll(folder)).get('a').data[0], await listFiles());
    }
    return states;
  });
  assert.deepEqual(states, [1, 2, ['model.safetensors'], 1, 2, ['model.safetensors']]);
});

test('concurrent conversions into one directory leave one model', async () => {
  const { values, fileCount } = await page.evaluate(async () => {
    const { convert, encode, loadAll } = await import('/js/index.js');
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle('.concurrent', { create: true });
    await Promise.all(
      [8, 8, 16].map((shardBytes, i) =>
        convert(
          encode({ a: [i], b: [i], c: [i] }),
          { folder, name: 'm.safetensors' },
          { shardBytes },
        ),
      ),
    );
    const values = Array.from((await loadAll(folder)).values(), ({ data }) => data[0]).join();
    return { values, fileCount: (await Array.fromAsync(folder.keys())).length };
  });
  assert.match(`${values} ${fileCount}`, /^(0,0,0 4|1,1,1 4|2,2,2 3)$/);
});

test('a large array in a stream is transposed through blobs', async () => {
  const isEqual = await page.evaluate(async () => {
    const { convert, diff, encode, load } = await import('/js/index.js');
    const data = new Int32Array(2500 * 2000).map((_, index) => index);
    const source = new Blob([encode({ data, shape: [2500, 2000] })]).stream();
    const { readable, writable } = new TransformStream();
    const [found] = await Promise.all([
      new Response(readable).blob().then(load),
      convert(source, writable, { transpose: true }),
    ]);
    return diff(found, { data, shape: [2000, 2500], order: 'F' }).equal;
  });
  assert.equal(isEqual, true);
});
