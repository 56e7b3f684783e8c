// The pages that hold the viewer: a plain one, npy view and an Observable notebook.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { encode } from 'npy-wasm';
import { NPY, workspace } from '../support/cli.js';
import { scratchFolder } from '../support/helpers.js';
import { ROOT, folderHandler, serve } from '../support/server.js';
import { Viewer, assertShowsGallery, tabulate, useBrowser } from './harness.js';

const site = useBrowser();

/** Runs Node until test `t` ends, and waits for its first line. */
async function start(t, ...args) {
  const server = spawn(process.execPath, args, { cwd: ROOT, stdio: ['pipe', 'pipe', 'inherit'] });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) return { server, line };
  assert.fail('it printed nothing');
}

test('a plain page shows a file with no build step, and follows src', async (t) => {
  const page = await site.newPage(t);
  await page.goto(`${site.url}/examples/viewer.html`);
  const viewer = await assertShowsGallery(page);
  await viewer.root.evaluate((element, url) => (element.src = url), site.publish([42]));
  await viewer.expect('.value', '42.0');
});

test('the one-file viewer imports nothing, and is at most 300 kB gzipped', async () => {
  const file = 'js/viewer/built/viewer.js';
  const { metafile } = await build({
    entryPoints: [file],
    absWorkingDir: ROOT,
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  assert.deepEqual(Object.keys(metafile.inputs), [file]);
  const { length } = gzipSync(readFileSync(path.join(ROOT, file)));
  assert.ok(length <= 300_000, `it is ${length} bytes`);
});

test('the widget shows bytes, follows its traits and cleans up', async (t) => {
  const page = await site.blank(t);
  await page.evaluate(
    async (bytes) => {
      const { default: widget } = await import('/js/viewer/built/viewer.js');
      window.traits = { data: new DataView(Uint8Array.from(bytes).buffer) };
      const listeners = (window.listeners = new Map());
      const model = {
        get: (key) => window.traits[key],
        on: listeners.set.bind(listeners),
        off: listeners.delete.bind(listeners),
      };
      const el = document.body
        .attachShadow({ mode: 'open' })
        .appendChild(document.createElement('div'));
      window.cleanUp = widget.render({ model, el });
    },
    [...encode({ a: [1], b: [2] })],
  );
  const viewer = new Viewer(page);
  await viewer.expect('.value', '1.0');
  await page.evaluate(
    () => ((window.traits.options = { name: 'b' }), window.listeners.get('change:options')()),
  );
  await viewer.expect('.value', '2.0');
  assert.equal(await page.evaluate(() => (window.cleanUp(), window.listeners.size)), 0);
  assert.equal(await viewer.root.count(), 0);
});

test('npy view serves one file, at a secret path on loopback', async (t) => {
  const name = `<b>"a" &amp; 100% #1.html`;
  const bytes = readFileSync(path.join(ROOT, 'examples/gallery.npz'));
  const { npy, path: inFolder } = workspace(t, { [name]: bytes, 'other.npz': bytes });
  const { server, line: url } = await start(t, NPY, 'view', inFolder(name));
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);

  const page = await site.newPage(t);
  await page.goto(url);
  await (await assertShowsGallery(page)).expect('h1', name);
  assert.equal(await page.title(), name);

  const data = `${url}data/${encodeURIComponent(name)}`;
  for (const [range, start, end] of [
    ['2-5', 2, 6],
    ['-3', -3],
    ['9-', 9],
  ]) {
    const response = await fetch(data, { headers: { Range: `bytes=${range}` } });
    assert.equal(response.status, 206);
    assert.equal(response.headers.get('content-type'), 'application/octet-stream');
    assert.deepEqual(Buffer.from(await response.arrayBuffer()), bytes.subarray(start, end));
  }
  const statusOf = async (address, options) =>
    (await once(get(address, { agent: false, ...options }), 'response'))[0].resume().statusCode;
  assert.equal(await statusOf(data, { headers: { Range: `bytes=${bytes.length}-` } }), 416);
  assert.equal(await statusOf(data, { headers: { Host: 'example.invalid' } }), 403);
  assert.equal(await statusOf(data, { method: 'PUT' }), 405);
  for (const other of [
    '/',
    `/data/${encodeURIComponent(name)}`,
    'data/other.npz',
    'data/..%2Fother.npz',
    '%',
  ])
    assert.equal(await statusOf(new URL(other, url)), 404, other);

  assert.match((await npy(`view other.npz --port ${new URL(url).port}`)).err, /already in use/);
  server.kill('SIGINT');
  assert.deepEqual(await once(server, 'exit'), [null, 'SIGINT']);
});

test('npy view opens a folder, and follows a file that is saved again', async (t) => {
  const planes = (base) => encode(tabulate([5, 2, 3], (z) => base + z, Int32Array));
  const { path: inFolder } = workspace(t, { 'notes.md': 'private', 'x.npy': planes(0) });
  mkdirSync(inFolder('test #1'));
  writeFileSync(inFolder('test #1/x.npy'), encode([7]));
  const { line: url } = await start(t, NPY, 'view', inFolder('.'));
  assert.equal((await fetch(`${url}data/notes.md`)).status, 404);
  const viewer = new Viewer(await site.newPage(t));
  await viewer.page.goto(url);
  await viewer.expect('h2', 'test #1/x');
  await viewer.root.getByText('x', { exact: true }).click();
  await viewer.press('Table');
  writeFileSync(inFolder('x.npy'), planes(100));
  await viewer.root.getByRole('spinbutton', { name: 'Axis 0' }).fill('3');
  await viewer.expect('[role=gridcell]', '103');
});

test('npy view opens a sharded model by its index, or by its folder', async (t) => {
  const shard = (name) => encode({ [name]: Int32Array.of(5) }, { format: 'safetensors' });
  const index = { weight_map: { a: 'one.safetensors', b: 'two.safetensors' } };
  const { path: inFolder } = workspace(t, {
    'model.safetensors.index.json': JSON.stringify(index),
    'one.safetensors': shard('a'),
    'two.safetensors': shard('b'),
  });
  for (const name of ['model.safetensors.index.json', '.']) {
    const viewer = new Viewer(await site.newPage(t));
    await viewer.page.goto((await start(t, NPY, 'view', inFolder(name))).line);
    await viewer.expect('.totals', '2 arrays · 2 parameters · 8 B');
    await viewer.expect('.value', '5');
  }
});

test('an Observable notebook shows a FileAttachment', async (t) => {
  const out = scratchFolder(t)();
  const notebooks = path.join(ROOT, 'examples/observable/node_modules/.bin/notebooks');
  const options = ['--root', 'examples', '--out', out, 'examples/observable/index.html'];
  execFileSync(notebooks, ['build', ...options], { cwd: ROOT, stdio: 'pipe' });
  const server = await serve(folderHandler(out));
  t.after(server.close);
  const page = await site.newPage(t);
  await page.goto(`${server.url}/observable/index.html`);
  await assertShowsGallery(page);
});
