// The core of the suite, in headless Chromium: fixtures, every browser source and target, and workers.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { encode, parseAll } from 'npy-wasm';
import { launchChromium } from '../support/browser.js';
import { counting } from '../support/build.js';
import { fixture } from '../support/helpers.js';
import { seeded } from '../support/random.js';
import { ROOT, answerRange, folderHandler, serve } from '../support/server.js';

const rows = encode(counting(4000, 1000));
let browser, site, page;

async function newPage(url) {
  const opened = await browser.newPage();
  await opened.goto(url);
  await opened.evaluate(async () => {
    globalThis.npy = await import('/js/index.js');
    globalThis.counting = (rows, columns) => ({
      data: new Int32Array(rows * columns).map((_, i) => i),
      shape: [rows, columns],
    });
    globalThis.handle = async (name) =>
      (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
    globalThis.sha = async (bytes) =>
      new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)).join();
  });
  return opened;
}

const sha = async (bytes) => new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)).join();

before(async () => {
  [browser, site] = [await launchChromium(), await serve(folderHandler(ROOT))];
  page = await newPage(site.url);
});
after(() => Promise.all([browser.close(), site.close()]));

/** Runs on both sides, and so must refer to nothing outside itself. */
function flatten(value, seen = new Map()) {
  if (typeof value !== 'object' || !value)
    return `${typeof value} ${JSON.stringify(String(value))}`;
  if (ArrayBuffer.isView(value))
    return `${value.constructor.name} ${new Uint8Array(value.buffer, value.byteOffset, value.byteLength)}`;
  if (seen.has(value)) return seen.get(value);
  seen.set(value, seen.size);
  return (Symbol.iterator in value ? [...value] : Object.entries(value)).map((item) =>
    flatten(item, seen),
  );
}

test('every fixture reads as it does in Node, from every source', async () => {
  const names = Object.keys(
    JSON.parse(readFileSync(new URL('../fixtures/expected.json', import.meta.url))),
  );
  await page.evaluate(`globalThis.flatten = ${flatten}; 0`);
  for (const name of names) {
    const options = name === 'long-double.npy' ? { dtype: 'float64' } : {};
    const found = await page.evaluate(
      async ([url, options]) => {
        const { npy, flatten } = globalThis;
        const blob = await (await fetch(url)).blob();
        const sources = [url, new URL(url, location.href), await fetch(url), blob, blob.stream()];
        const loaded = await Promise.all(sources.map((source) => npy.loadAll(source, options)));
        return [npy.parseAll(await blob.arrayBuffer(), options), ...loaded].map((arrays) =>
          flatten(arrays),
        );
      },
      [`/tests/fixtures/files/${name}`, options],
    );
    assert.deepEqual(found, Array(6).fill(flatten(parseAll(fixture(name), options))), name);
  }
});

test('errors are NpyErrors, and the module works after them', async () => {
  const codes = await page.evaluate(async () => {
    const { npy } = globalThis;
    const attempts = [
      () => npy.load('/missing.npy'),
      () => npy.load('/'),
      () => npy.parse(npy.encode([1]).subarray(0, -1)),
      () => npy.save('a.npy', [1]),
      () => npy.astype([1e9], 'float16'),
    ];
    const errors = await Promise.all(
      attempts.map(async (attempt) => attempt()).map((promise) => promise.catch((error) => error)),
    );
    return [
      ...errors.map((error) => error instanceof npy.NpyError && error.code),
      npy.toList(npy.parse(npy.encode(Float16Array.of(1.5)))),
    ];
  });
  assert.deepEqual(codes, ['io', 'format', 'truncated', 'argument', 'range', [1.5]]);
});

test('save, createWriter, append and convert write file handles to the same bytes as in Node', async () => {
  const found = await page.evaluate(async () => {
    const { npy, counting, handle, sha } = globalThis;
    const { data } = counting(4000, 1000);
    const part = (start, end) => ({
      data: data.subarray(1000 * start, 1000 * end),
      shape: [end - start, 1000],
    });
    const [saved, written, appended, archive, converted] = await Promise.all(
      ['s.npy', 'w.npy', 'a.npy', 'a.npz', 'c.npy'].map(handle),
    );
    await npy.save(saved, part(0, 4000));
    await npy.save(saved, [1e9], { dtype: 'int8' }).catch(() => {});
    const writer = await npy.createWriter(written);
    for (const rows of [part(0, 1), part(1, 4000)]) await writer.write(rows);
    await writer.close();
    await Promise.all(
      [part(0, 9), part(9, 2000), part(2000, 4000)].map((rows) => npy.append(appended, rows)),
    );
    for (const arrays of [{ a: [1] }, { b: part(0, 4000) }]) await npy.append(archive, arrays);
    await npy.convert(archive, converted, { include: 'b' });
    return Promise.all(
      [saved, written, appended, converted, archive].map(async (each) =>
        sha(await (await each.getFile()).arrayBuffer()),
      ),
    );
  });
  assert.deepEqual(found, [
    ...Array(4).fill(await sha(rows)),
    await sha(encode({ a: [1], b: counting(4000, 1000) })),
  ]);
});

test('cross-origin slices take few requests and no preflight, whether or not Content-Range is exposed', async (t) => {
  for (const [exposed, expected] of [
    ['Content-Range, ETag', ['GET', 'GET']],
    ['', ['GET', 'HEAD', 'GET']],
  ]) {
    const methods = [];
    const other = await serve((request, response) => {
      methods.push(request.method);
      response
        .setHeader('Access-Control-Allow-Origin', '*')
        .setHeader('Access-Control-Expose-Headers', exposed);
      const { start, end } = answerRange(request, response, rows.length);
      response.end(request.method === 'HEAD' ? undefined : rows.subarray(start, end));
    });
    t.after(other.close);
    const ends = await page.evaluate(async (url) => {
      const { data } = await globalThis.npy.load(url, { slice: '3000:3100' });
      return [data[0], data.at(-1)];
    }, other.url);
    assert.deepEqual([ends, methods], [[3_000_000, 3_099_999], expected]);
  }
});

test('cross-origin, a file that is stored encoded is read though Content-Encoding is hidden', async (t) => {
  const noise = seeded(1).bytes(100_000);
  for (const [data, exposed] of [
    [new Uint8Array(100_000).fill(7), ''],
    [noise.map((byte) => byte & 15), 'Content-Range, ETag'],
    [noise, 'Content-Range, ETag'],
  ]) {
    const stored = gzipSync(encode(data));
    const other = await serve((request, response) => {
      response
        .setHeader('Access-Control-Allow-Origin', '*')
        .setHeader('Access-Control-Expose-Headers', exposed)
        .setHeader('Content-Encoding', 'gzip');
      const { start, end } = answerRange(request, response, stored.length);
      response.end(stored.subarray(start, end));
    });
    t.after(other.close);
    const found = await page.evaluate(
      async (url) => [...(await globalThis.npy.load(url, { slice: '-4:' })).data],
      other.url,
    );
    assert.deepEqual(found, [...data.subarray(-4)]);
  }
});

test(
  'compression gives the same bytes with workers, and where a policy forbids them',
  { timeout: 300_000 },
  async (t) => {
    const strict = await serve(
      folderHandler(ROOT, {
        'Content-Security-Policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
      }),
    );
    t.after(strict.close);
    const expected = await sha(
      encode({ a: counting(2000, 1000), b: counting(1000, 1000) }, { compress: true }),
    );
    for (const [url, hasWorkers] of [
      [site.url, true],
      [strict.url, false],
    ]) {
      const found = await (
        await newPage(url)
      ).evaluate(async (hasWorkers) => {
        const { npy, counting, sha } = globalThis;
        const { freeWorker, wakeWorkers } = await import('/js/io/workers/pool.js');
        Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 });
        let calls = 0;
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (...args) {
          calls++;
          postMessage.apply(this, args);
        };
        // A job does not wait for workers to start, so it could finish without them.
        while (hasWorkers && !freeWorker(1)) {
          wakeWorkers();
          await new Promise((resolve) => setTimeout(resolve, 20));
        }
        const { readable, writable } = new TransformStream();
        const arrays = { a: counting(2000, 1000), b: counting(1000, 1000) };
        const [bytes] = await Promise.all([
          new Response(readable).arrayBuffer(),
          npy.save(writable, arrays, { compress: true }),
        ]);
        const last = (await npy.loadAll(bytes)).get('a').data.at(-1);
        return [await sha(bytes), last, calls > 0];
      }, hasWorkers);
      assert.deepEqual(found, [expected, 1_999_999, hasWorkers]);
    }
  },
);

test('long work leaves the page its turns', async () => {
  const progressAtTurn = await (
    await newPage(site.url)
  ).evaluate(async () => {
    const { npy, counting } = globalThis;
    const bytes = npy.encode(counting(1000, 1000));
    // On this clock every step is long, whatever the machine.
    let now = 0;
    performance.now = () => (now += 1000);
    const { port1, port2 } = new MessageChannel();
    let progress = 0;
    const turn = new Promise((resolve) => (port1.onmessage = () => resolve(progress)));
    await npy.load(bytes, {
      dtype: 'float64',
      onProgress({ done, total }) {
        if (done && !progress) port2.postMessage(0);
        progress = done / total;
      },
    });
    return turn;
  });
  assert.ok(progressAtTurn > 0 && progressAtTurn < 1, `${progressAtTurn}`);
});
