// What `npy view` serves. tests/viewer/ opens its pages in a browser.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import test from 'node:test';
import { convert, encode, loadAll } from 'npy-wasm';
import { workspace } from './support/cli.js';

const ARRAYS = encode({ a: [1, 2], b: [3, 4], c: [5, 6] });

async function serving(t, start, args) {
  const server = start(args);
  t.after(() => server.kill());
  const [url] = await once(createInterface(server.stdout), 'line');
  const statusOf = async (name) => (await fetch(new URL(name, url), { method: 'HEAD' })).status;
  return { server, url, statusOf };
}

test('a model is served with its own files and no others, also once it is saved again', async (t) => {
  const { start, path } = workspace(t, { 'other.npz': ARRAYS });
  const save = (shardBytes) => convert(ARRAYS, path('m.safetensors'), { shardBytes });
  await save(32);
  const { url, statusOf } = await serving(t, start, 'view m.safetensors.index.json');
  const names = async () => [...(await loadAll(`${url}data/m.safetensors.index.json`)).keys()];
  assert.deepEqual(await names(), ['a', 'b', 'c']);
  assert.equal(await statusOf('data/other.npz'), 404);
  await save(16);
  assert.deepEqual(await names(), ['a', 'b', 'c']);
  assert.equal(await statusOf('data/m-00003-of-00003.safetensors'), 200);
});

test('a folder is served as the list of files that the library reads', async (t) => {
  const { start, path } = workspace(t, { 'outside.npy': encode([0]) });
  mkdirSync(path('d/sub'), { recursive: true });
  for (const name of ['x #1.npy', 'sub/y.npy', '.env', 'README.md'])
    writeFileSync(path(`d/${name}`), encode([1]));
  const { url, statusOf } = await serving(t, start, 'view d');
  const script = await (await fetch(`${url}start.js`)).text();
  for (const name of ['x #1.npy', 'sub/y.npy']) {
    assert.ok(script.includes(name), script);
    assert.equal(await statusOf(`data/${name.replace('#', '%23')}`), 200);
  }
  // As the page lists them.
  const urls = ['x #1.npy', 'sub/y.npy'].map((name) =>
    Object.assign(new URL(`data/${name.replace('#', '%23')}`, url), { name: `top/${name}` }),
  );
  assert.deepEqual([...(await loadAll(urls)).keys()].sort(), ['sub/y', 'x #1']);
  for (const name of ['.env', 'README.md', 'sub', '..%2Foutside.npy'])
    assert.equal(await statusOf(`data/${name}`), 404, name);
});

test('with no file, the converter and its modules are served', async (t) => {
  const { url, statusOf } = await serving(t, workspace(t).start, 'view');
  assert.match(await (await fetch(url)).text(), /<html/);
  const names = ['../index.js', '../../wasm/read.js', '../../package.json'];
  assert.deepEqual(await Promise.all(names.map(statusOf)), [200, 200, 404]);
});

test('clients that disconnect before or during a response do not stop the server', async (t) => {
  const { start } = workspace(t, { 'a.npy': encode(new Uint8Array(8 << 20)) });
  const { server, url, statusOf } = await serving(t, start, 'view a.npy');
  const stderr = text(server.stderr);
  const { hostname, port, host, pathname } = new URL('data/a.npy', url);
  for (let i = 0; i < 30; i++) {
    const socket = connect(port, hostname);
    const request = `GET ${pathname} HTTP/1.1\r\nHost: ${host}\r\n\r\n`;
    await new Promise((resolve) => socket.write(request, resolve));
    if (i % 3 === 0) await once(socket, 'data');
    if (i % 2) socket.resetAndDestroy();
    else socket.destroy();
  }
  assert.equal(await statusOf('data/a.npy'), 200);
  server.kill('SIGINT');
  assert.deepEqual([await once(server, 'exit'), await stderr], [[null, 'SIGINT'], '']);
});
