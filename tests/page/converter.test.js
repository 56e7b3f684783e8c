// The converter's jobs, in both browsers. Python makes the inputs and opens the results.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { encode, loadAll, toList } from '../../js/node.js';
import { eventually } from '../viewer/harness.js';
import { BROWSERS, Converter, launch, python, serveConverter } from './harness.js';

const WEIGHT = [
  [0.5, -1.25, 3],
  [0, 448, -2],
];
const folder = mkdtempSync(path.join(tmpdir(), 'npy-converter-'));
let server;
before(async () => {
  python('make', folder);
  server = await serveConverter();
});
after(() => {
  server.stop();
  rmSync(folder, { recursive: true });
});

/** Quicker than Python, for tests of which arrays are saved. */
async function valuesIn(source) {
  const arrays = await loadAll(source);
  return Object.fromEntries([...arrays].map(([name, array]) => [name, toList(array)]));
}

/** In the page: the dialogs answer with real handles, in private storage. */
async function answerDialogs() {
  const root = await navigator.storage.getDirectory();
  window.chosen = await root.getDirectoryHandle(crypto.randomUUID(), { create: true });
  window.dialogs = [];
  window.showDirectoryPicker = async () => (window.dialogs.push('folder'), window.chosen);
  window.showSaveFilePicker = ({ suggestedName }) => {
    window.dialogs.push('file');
    return window.chosen.getFileHandle(suggestedName, { create: true });
  };
}

const chosenFiles = async () => (await Array.fromAsync(window.chosen.keys())).sort();

/** In the page: how many copies wait for a download. */
async function stagedCount() {
  const root = await navigator.storage.getDirectory();
  const staging = await root.getDirectoryHandle('npy-wasm-converter');
  return (await Array.fromAsync(staging.keys())).length;
}

for (const name of BROWSERS) {
  describe(name, () => {
    const onlyChromium = (...args) => name === 'Chromium' && test(...args);
    let browser;
    before(async () => (browser = await launch(name, server.url, folder)));
    after(() => browser.close());

    /** The page, which fails the test if it throws, breaks its policy or asks for more than itself. */
    async function start(t, files, setUp = () => {}) {
      const page = await browser.newPage();
      const problems = [];
      page.on('pageerror', (error) => problems.push(error.message));
      page.on('console', (message) => {
        if (/Content.Security.Policy/.test(message.text())) problems.push(message.text());
      });
      await page.evaluateOnNewDocument(setUp);
      await page.goto(server.url);
      t.after(async () => {
        const fetched = await page.evaluate(() =>
          performance.getEntriesByType('resource').map((entry) => entry.name),
        );
        await page.close();
        const isOwn = (url) =>
          url.startsWith(new URL(server.url).origin) && /\.(js|css)$/.test(url);
        assert.deepEqual([...problems, ...fetched.filter((url) => !isOwn(url))], []);
      });
      const converter = new Converter(page, folder);
      if (files.length) await converter.add(...files);
      return converter;
    }

    test('a checkpoint becomes its weights, and every format and precision opens', async (t) => {
      const converter = await start(t, ['stranger.ckpt']);
      await converter.expect(
        '#plan',
        /^stranger\.safetensors\s+3 arrays · 38 B.*Left out: 1 array \(optim/s,
      );
      const expected = new Map();
      const weights = (float, small) => ({
        'fc.weight': [float, WEIGHT],
        'fc.bias': [small, WEIGHT[0]],
        steps: ['int64', 2049],
      });
      expected.set((await converter.download())[0], weights('float32', 'bfloat16'));
      assert.equal(await converter.page.evaluate(() => document.activeElement.localName), 'button');

      const values = (select) => [...select.querySelectorAll(':enabled')].map(({ value }) => value);
      for (const format of await converter.page.$eval('#format', values)) {
        const isNamed = ['npz', 'safetensors'].includes(format);
        await converter.set({
          Format: format,
          'state_dict.fc.bias': isNamed,
          'state_dict.steps': isNamed,
        });
        for (const precision of await converter.page.$eval('#precision', values)) {
          const dtype = precision || 'float32';
          await converter.set({ 'Precision of floats': precision });
          if (format === 'bin') await converter.set({ 'File name': dtype });
          const [file] = await converter.download();
          const results = {
            safetensors: weights(dtype, precision || 'bfloat16'),
            npz: weights(dtype, dtype),
            npy: [dtype, WEIGHT],
            bin: WEIGHT.flat(),
          };
          expected.set(file, results[format] ?? WEIGHT);
        }
      }
      assert.equal(expected.size, 1 + 5 * 7 + 2 * 4);
      const found = python('read', ...expected.keys());
      assert.deepEqual(new Map([...expected.keys()].map((file, i) => [file, found[i]])), expected);
    });

    test('files join one list, whose ticks and names survive more files', async (t) => {
      const converter = await start(t, ['a.npy', 'b.npy']);
      await converter.set({ 'b.npy': false, 'Output name of a.npy': 'c' });
      await converter.add('c.npy', 'train.npz', 'test.npz', 'dict.npy', 'page.npy');
      await converter.expect('#status', /^Two arrays are named “c”/);
      await converter.expect('.problem', /HTML/);
      await converter.set({ 'Output name of a.npy': 'first', 'extra.mask': false });
      await converter.expect('#plan', /2 arrays \(b\.npy, extra\.mask\).*1 file .*page\.npy/s);
      assert.deepEqual(await valuesIn((await converter.download())[0]), {
        ...{ first: [0], c: [2], image: [1, 1] },
        ...{ x: [1], y: [2], 'test.x': [3], 'test.y': [4] },
      });
      await converter.set({ Format: 'npy' });
      await converter.expect('#status', /holds one array/);
    });

    test('a key of a pickled dict has a tick, and widening is announced', async (t) => {
      const converter = await start(t, ['dict.npy']);
      await converter.set({ image: false, 'Strip from names': 'extra.' });
      assert.deepEqual(await valuesIn((await converter.download())[0]), { mask: [false] });
      await converter.add('stranger.ckpt');
      await converter.set({ Format: 'npz' });
      await converter.expect('#plan', /1 × float32, widened from bfloat16/);
    });

    test('a model in shards opens as one, also when they come later, and is sharded anew', async (t) => {
      const converter = await start(t, ['tiny-model/model.safetensors.index.json']);
      await converter.expect('.problem', /model-00001-of-00002/);
      await converter.add('tiny-model/model-00001-of-00002.safetensors');
      await converter.expect('#status', /^“model\.layers\.2\.w” in .*model-00002-of-00002/);
      await converter.add('tiny-model/model-00002-of-00002.safetensors');
      await converter.expect('.input', /safetensors · 3 files · .* 2 arrays/);
      await converter.set({
        Format: 'safetensors',
        'Strip from names': 'model.',
        'Shard size in GB': '0.00000003',
      });
      await converter.expect('#plan', /^model\.safetensors\.index\.json, and 2 shards/);
      const saved = await converter.download(3);
      assert.deepEqual(await valuesIn(saved[2]), { 'layers.1.w': WEIGHT, 'layers.2.w': WEIGHT });
    });

    test('a table shows its guesses, and gets past labels, gaps and large integers', async (t) => {
      const converter = await start(t, ['labels.csv']);
      await converter.expect('.problem', /"Oslo" is not a number\. Use “Columns”/);
      await converter.expect('.guesses', /semicolons .* decimal comma, and a header/);
      await converter.press('Leave out the columns of text');
      await converter.expect('#plan', /Left out: 1 column \(site\)/);
      await converter.set({ id: false });
      await converter.expect('.row', /float64 \(2, 1\)/);
      assert.deepEqual(await valuesIn((await converter.download())[0]), { arr_0: [[1.5], [2.25]] });

      await converter.press('Clear');
      await converter.add('ids.csv', 'a.npy');
      await converter.expect('.problem', /“Empty rows”|“Exact integers”/);
      await converter.set({ 'Empty rows': 'skip' });
      await converter.expect('.problem', /“Exact integers”/);
      await converter.set({ 'Exact integers': true });
      await converter.expect('#plan', /1 × int64/);
      await converter.set({ 'Precision of floats': 'float16' });
      const { ids, a } = await valuesIn((await converter.download())[0]);
      assert.deepEqual([ids.flat(), a], [[9007199254740993n, 1n, 3n, 4n], [0]]);
    });

    test("a checkpoint's values are not saved, and the metadata is listed", async (t) => {
      const checkpoint = new URL('../fixtures/private/last.ckpt', import.meta.url);
      copyFileSync(checkpoint, path.join(folder, 'last.ckpt'));
      const converter = await start(t, []);
      for (const [name, metadata] of [
        ['last.ckpt', 'Metadata format: pt'],
        ['a.npy', ''],
      ]) {
        await converter.add(name);
        await converter.set({ Format: 'safetensors' });
        assert.equal(await converter.text('#plan-metadata'), metadata);
        assert.ok(!readFileSync((await converter.download())[0]).includes('not-for-upload'));
      }
    });

    test('raw bytes are given a type and a shape', async (t) => {
      const converter = await start(t, ['samples.bin']);
      await converter.set({ 'Stored type': 'int16', Shape: '-1, 2' });
      await converter.expect('.row', /int16 \(2, 2\)/);
      assert.deepEqual(
        (await valuesIn((await converter.download())[0])).samples.flat(),
        [0, 1, 2, 3],
      );
    });

    test("a failure names the user's file and the page's control, and leaves nothing", async (t) => {
      const converter = await start(t, []);
      // Opening the page deletes what closed pages left, once their locks have gone.
      await eventually(async () => {
        await converter.page.reload();
        assert.equal(await converter.page.evaluate(stagedCount), 0);
      });
      await converter.add('over.npz', 'a.npy');
      await converter.set({ 'Precision of floats': 'float16', 'Output name of wide': 'w*2' });
      assert.match(
        await converter.save(),
        /^“w\*” in over\.npz: .* does not fit float16\. .*“Clamp values that do not fit”[^`:]*$/,
      );
      assert.equal(await converter.page.evaluate(stagedCount), 0);
      await converter.set({ 'Clamp values that do not fit': true });
      const saved = await valuesIn((await converter.download())[0]);
      assert.deepEqual(saved, { 'w*': [0.5, 65504], 'w*2': [1], a: [0] });
    });

    test('it downloads with no storage, and warns only while it saves', async (t) => {
      const converter = await start(t, ['a.npy'], () => {
        delete FileSystemFileHandle.prototype.createWritable;
        window.isGuarded = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }));
        const { createObjectURL } = URL;
        URL.createObjectURL = (blob) => ((window.was = window.isGuarded()), createObjectURL(blob));
      });
      assert.deepEqual(await valuesIn((await converter.download())[0]), { a: [0] });
      assert.deepEqual(await converter.page.evaluate(() => [window.was, window.isGuarded()]), [
        true,
        false,
      ]);
    });

    test('compression starts its workers', async (t) => {
      const data = Float32Array.from({ length: 4e6 }, (_, i) => i % 1000);
      writeFileSync(path.join(folder, 'large.npy'), encode(data));
      const converter = await start(t, ['large.npy'], () => {
        Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 });
        window.Worker = class extends Worker {
          constructor(...args) {
            super(...args);
            this.addEventListener('message', () => (window.hasAnswered = true));
          }
        };
      });
      await converter.set({ Compression: '6' });
      const [file] = await converter.download();
      await eventually(async () =>
        assert.ok(await converter.page.evaluate(() => window.hasAnswered)),
      );
      assert.ok(readFileSync(file).length < data.byteLength / 10);
      assert.deepEqual((await loadAll(file)).get('large').data, data);
    });

    onlyChromium('an earlier copy makes room for the next', async (t) => {
      writeFileSync(path.join(folder, 'tight.npy'), encode(new Uint8Array(6e6)));
      const converter = await start(t, ['tight.npy']);
      const session = await converter.page.createCDPSession();
      const limit = (quotaSize) =>
        session.send('Storage.overrideQuotaForOrigin', {
          origin: new URL(server.url).origin,
          quotaSize,
        });
      try {
        await limit(10e6);
        await converter.download();
        await converter.download();
        await limit(1e6);
        assert.match(await converter.save(), /^The browser has no room/);
      } finally {
        await limit(undefined);
      }
    });

    onlyChromium(
      'it writes straight to a file, or to a folder if a source is at risk',
      async (t) => {
        const converter = await start(t, ['over.npz']);
        const { page } = converter;
        await page.evaluate(answerDialogs);
        const save = () => converter.save({ isDownload: false });
        await converter.set({ Format: 'safetensors', 'Precision of floats': 'float16' });
        assert.match(await save(), /does not fit/);
        assert.deepEqual(await page.evaluate(chosenFiles), []);
        await converter.press('Leave it out');
        await converter.settled();
        assert.equal(await save(), 'Saved 1 array to over.safetensors.');
        assert.equal(await page.evaluate(() => document.activeElement.id), 'save');

        await converter.set({ Format: 'npz' });
        assert.equal(await save(), 'Saved 1 array to over-converted.npz.');
        page.once('dialog', (dialog) => dialog.dismiss());
        assert.equal(await save(), 'Cancelled.');
        assert.deepEqual(await page.evaluate(() => window.dialogs), [
          'file',
          'file',
          'folder',
          'folder',
        ]);
        assert.deepEqual(await page.evaluate(chosenFiles), [
          'over-converted.npz',
          'over.safetensors',
        ]);
      },
    );

    onlyChromium('one file replaces a sharded model, once the user agrees', async (t) => {
      const converter = await start(t, ['train.npz']);
      const { page } = converter;
      await page.evaluate(answerDialogs);
      const save = () => converter.save({ isDownload: false });
      await converter.set({
        Format: 'safetensors',
        'File name': 'model',
        'Shard size in GB': '0.000000001',
      });
      assert.equal(await save(), 'Saved 2 arrays to 3 files.');
      await converter.set({ 'Shard size in GB': '' });
      let question;
      page.once('dialog', (dialog) => ((question = dialog.message()), dialog.dismiss()));
      assert.equal(await save(), 'Cancelled.');
      assert.match(question, /delete model\.safetensors\.index\.json, model-00001/);
      assert.equal((await page.evaluate(chosenFiles)).length, 3);
      page.once('dialog', (dialog) => dialog.accept());
      assert.match(await save(), /^Saved 2 arrays to model\.safetensors\. Deleted the old/);
      assert.deepEqual(await page.evaluate(chosenFiles), ['model.safetensors']);
    });

    onlyChromium(
      'a dropped folder opens as its model, fits a phone, and can be viewed',
      async (t) => {
        const converter = await start(t, []);
        const { page } = converter;
        await page.setViewport({ width: 360, height: 700 });
        const session = await page.createCDPSession();
        mkdirSync(path.join(folder, 'tiny-model/.git/objects'), { recursive: true });
        const data = { items: [], files: [path.join(folder, 'tiny-model')], dragOperationsMask: 1 };
        for (const type of ['dragEnter', 'dragOver', 'drop'])
          await session.send('Input.dispatchDragEvent', { type, x: 100, y: 200, data });
        await converter.expectNames(['model.layers.1.w', 'model.layers.2.w']);
        await converter.expect('#passed-over', /^Passed over: tiny-model.* and 1 more$/);
        assert.deepEqual(
          (await page.$eval('#passed-over', ({ title }) => title)).split('\n').sort(),
          ['.git/', 'README.md', 'config.json', 'vocab.txt'].map((name) => `tiny-model/${name}`),
        );
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        assert.ok((await page.$eval('.name', (field) => field.offsetWidth)) > 250);
        await converter.press('View model.layers.2.w');
        await converter.expect('npy-viewer >>> h2', /model\.layers\.2\.w/);
      },
    );
  });
}
