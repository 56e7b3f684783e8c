// The command's requests obey the proxy variables, and its messages contain no password.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { beforeEach, test } from 'node:test';
import { encode } from 'npy-wasm';
import { workspace } from './support/cli.js';
import { CERTIFICATE, serveHttp2 } from './support/http2-server.js';
import { serve } from './support/server.js';

const [DIRECT, PROXIED] = [encode([111]), encode([222])];

// The command inherits this process's environment.
beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name];
});

/** Answers an http: request itself, and tunnels CONNECT to a loopback port. */
async function startProxy(t) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    response.end(PROXIED);
  });
  server.on('connect', (request, client) => {
    requests.push(`CONNECT ${request.url}`);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(request.url.split(':')[1], '127.0.0.1'), client).catch(() => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test('HTTP_PROXY is used, unless NO_PROXY names the host', async (t) => {
  const { npy } = workspace(t);
  const [proxy, origin] = [await startProxy(t), await serve((_, response) => response.end(DIRECT))];
  t.after(origin.close);
  const url = `${origin.url}/a.npy`;
  process.env.HTTP_PROXY = proxy.url;
  assert.match((await npy(['show', url])).out, /222/);
  process.env.NO_PROXY = '127.0.0.1';
  assert.match((await npy(['show', url])).out, /111/);
  assert.deepEqual(proxy.requests, [`GET ${url}`]);
});

test('HTTPS_PROXY is used as a tunnel', async (t) => {
  const { npy, path } = workspace(t);
  const proxy = await startProxy(t);
  const origin = await serveHttp2(t, (_, response) => response.end(DIRECT));
  writeFileSync((process.env.NODE_EXTRA_CA_CERTS = path('ca.pem')), CERTIFICATE);
  t.after(() => delete process.env.NODE_EXTRA_CA_CERTS);
  process.env.https_proxy = proxy.url;
  assert.match((await npy(['show', `${origin}/a.npy`])).out, /111/);
  assert.deepEqual(new Set(proxy.requests), new Set([`CONNECT ${new URL(origin).host}`]));
});

test('an invalid proxy fails a URL without its password, and does not affect a path', async (t) => {
  const { npy } = workspace(t, { 'a.npy': DIRECT });
  const { url, requests } = await startProxy(t);
  process.env.HTTP_PROXY = url.replace('http://', 'me:secret@');
  const { status, err } = await npy(['show', `${url}/a.npy`]);
  assert.match(err, /^npy: HTTP_PROXY or HTTPS_PROXY is invalid; expected http:..HOST:PORT\n$/);
  assert.deepEqual([status, requests], [1, []]);
  assert.match((await npy('show a.npy')).out, /111/);
});

test('a URL with a password is rejected, and is not printed', async (t) => {
  const { npy } = workspace(t);
  const { url, requests } = await startProxy(t);
  for (const password of ['secret', 'secret/secret']) {
    const operand = `${url.replace('//', `//me:${password}@`)}/a.npy`;
    for (const args of ['info URL', 'convert URL a.npz', 'diff URL URL', 'pack a.npz URL']) {
      const { status, out, err } = await npy(args.replaceAll('URL', operand));
      assert.notEqual(status, 0);
      assert.doesNotMatch(out + err, /secret/);
    }
  }
  assert.deepEqual(requests, []);
});
