// fetch ends some truncated bodies with no error. None of them may pass for a complete file.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { constants } from 'node:http2';
import { describe, test } from 'node:test';
import { setDefaultCACertificates } from 'node:tls';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { encode, load, loadBlob, toList } from 'npy-wasm';
import { workspace } from './support/cli.js';
import { npyError } from './support/helpers.js';
import { CERTIFICATE, serveHttp2 } from './support/http2-server.js';
import { seeded } from './support/random.js';
import { answerRange, serve } from './support/server.js';

setDefaultCACertificates([CERTIFICATE]);

const ROWS = Array.from(seeded(1).bytes(2000), (byte, index) => [index, byte]);
const CSV = Buffer.from(ROWS.map((row) => `${row}\n`).join(''));
/** It ends with a complete row, so that the parser sees nothing wrong. */
const PREFIX = CSV.subarray(0, CSV.indexOf('\n940,') + 1);
const TEXT = { format: 'text' };
const MISMATCH = npyError('io', new RegExp(`ended after \\d+ bytes; expected ${CSV.length}`));

async function serveHttp1(t, handler) {
  const { url, close } = await serve(handler);
  t.after(close);
  return url;
}

/** Sends `body` with no Content-Length. */
const sendUnsized = (response, body) => response.write(body, () => response.end());

const createResetFault = (code) => ({
  listen: serveHttp2,
  sendComplete: (response) => sendUnsized(response, CSV),
  sendTruncated: (response) => response.write(PREFIX, () => response.stream.close(code)),
});

function createEncodingFault(encoding, compress) {
  const encoded = compress(CSV);
  const send = (body) => (response) => response.setHeader('Content-Encoding', encoding).end(body);
  return {
    listen: serveHttp1,
    sendComplete: send(encoded),
    sendTruncated: send(encoded.subarray(0, encoded.length >> 1)),
  };
}

const FAULTS = {
  'an HTTP/2 reset with CANCEL': createResetFault(constants.NGHTTP2_CANCEL),
  'an HTTP/2 reset with NO_ERROR': createResetFault(constants.NGHTTP2_NO_ERROR),
  'truncated gzip': createEncodingFault('gzip', gzipSync),
  'truncated brotli': createEncodingFault('br', brotliCompressSync),
};

const isIdentityRequest = ({ headers }) => headers['accept-encoding'] === 'identity';

/** How a server answers a request for the identity encoding. */
const SIZE_SOURCES = {
  HEAD: (request, response) =>
    request.method === 'HEAD'
      ? response.writeHead(200, { 'Content-Length': CSV.length }).end()
      : response.writeHead(403).end(),
  'Content-Range': (request, response) =>
    request.method === 'HEAD'
      ? response.writeHead(403).end()
      : response.writeHead(206, { 'Content-Range': `bytes 0-0/${CSV.length}` }).end('0'),
  'a request with no range': (request, response) =>
    request.headers.range
      ? response.writeHead(501).end()
      : response.writeHead(200, { 'Content-Length': CSV.length }).end(CSV),
  'a second download': (request, response) =>
    request.method === 'HEAD' ? response.end() : sendUnsized(response, CSV),
};

/** Answers the first request with `sendFirst`, and the others with `answerLater`. */
async function serveOnce(t, listen, sendFirst, answerLater) {
  const requests = [];
  const origin = await listen(t, (request, response) =>
    requests.push(request) === 1 ? sendFirst(response) : answerLater(request, response),
  );
  return { url: `${origin}/a.csv`, requests };
}

for (const [fault, { listen, sendComplete, sendTruncated }] of Object.entries(FAULTS)) {
  describe(fault, () => {
    for (const [sizeSource, answerIdentity] of Object.entries(SIZE_SOURCES)) {
      test(`is detected by ${sizeSource}, which passes a complete body`, async (t) => {
        const serveWith = (send) =>
          listen(t, (request, response) =>
            isIdentityRequest(request) ? answerIdentity(request, response) : send(response),
          );
        const [truncated, complete] = [
          await serveWith(sendTruncated),
          await serveWith(sendComplete),
        ];
        for (const getSource of [(url) => url, fetch]) {
          await assert.rejects(load(await getSource(truncated), TEXT), MISMATCH);
          assert.deepEqual(toList(await load(await getSource(complete), TEXT)), ROWS);
          await assert.rejects(loadBlob(await getSource(truncated)), MISMATCH);
          assert.equal(await (await loadBlob(await getSource(complete))).text(), `${CSV}`);
        }
      });
    }

    test('is resumed under a strong ETag', async (t) => {
      const { url, requests } = await serveOnce(
        t,
        listen,
        (response) => sendTruncated((response.setHeader('ETag', '"1"'), response)),
        (request, response) => {
          const { start, end } = answerRange(request, response, CSV.length);
          response.end(CSV.subarray(start, end));
        },
      );
      assert.deepEqual(toList(await load(url)), ROWS);
      assert.match(requests.at(-1).headers.range, /^bytes=[1-9]\d*-$/);
    });

    test('fails the command, which writes nothing', async (t) => {
      const { npy, path, list } = workspace(t);
      writeFileSync((process.env.NODE_EXTRA_CA_CERTS = path('ca.pem')), CERTIFICATE);
      t.after(() => delete process.env.NODE_EXTRA_CA_CERTS);
      const { url } = await serveOnce(t, listen, sendTruncated, SIZE_SOURCES.HEAD);
      const { status, err } = await npy(['convert', url, 'a.npy']);
      assert.match(err, /ended after \d+ bytes; expected/);
      assert.deepEqual([status, list()], [1, ['ca.pem']]);
    });
  });
}

describe('confirming a size', () => {
  const reset = FAULTS['an HTTP/2 reset with CANCEL'];
  const gzip = FAULTS['truncated gzip'];

  test('fails if the server is down after a body of unknown length', async (t) => {
    for (const fail of [
      (request, response) => response.stream.close(constants.NGHTTP2_INTERNAL_ERROR),
      (request, response) => response.writeHead(503, { 'Retry-After': '3600' }).end(),
    ]) {
      const { url } = await serveOnce(t, serveHttp2, reset.sendTruncated, fail);
      await assert.rejects(load(url), npyError('io', /cannot confirm that \d+ bytes are/));
    }
  });

  test('accepts the body if the server offers no size', async (t) => {
    for (const answerLater of [
      (request, response) => response.writeHead(410).end(),
      (request, response) => response.setHeader('Content-Type', 'text/html').end('<h1>Log in'),
      (request, response) => gzip.sendComplete(response),
    ]) {
      const { url } = await serveOnce(t, serveHttp1, gzip.sendComplete, answerLater);
      assert.deepEqual(toList(await load(await fetch(url))), ROWS);
    }
  });

  test('takes no request if the body is framed, is not read to its end, or answers a POST', async (t) => {
    const npyGzip = gzipSync(encode(ROWS));
    for (const [send, options] of [
      [(response) => response.end(CSV)],
      [(response) => sendUnsized(response, CSV)],
      [
        (response) => response.setHeader('Content-Encoding', 'gzip').end(npyGzip),
        { format: 'npy' },
      ],
      [gzip.sendComplete, { requestInit: { method: 'POST' } }],
    ]) {
      const { url, requests } = await serveOnce(t, serveHttp1, send, SIZE_SOURCES.HEAD);
      assert.deepEqual(toList(await load(url, options)), ROWS);
      assert.equal(requests.length, 1);
    }
  });

  test("sends no credential to the target of a Response's redirect", async (t) => {
    const { url, requests } = await serveOnce(t, serveHttp1, gzip.sendComplete, SIZE_SOURCES.HEAD);
    const origin = await serveHttp1(t, (request, response) =>
      response.writeHead(302, { Location: url }).end(),
    );
    const requestInit = { headers: { Authorization: 'key' } };
    await load(await fetch(origin, requestInit), { requestInit });
    assert.deepEqual(
      requests.map(({ headers }) => headers.authorization),
      [undefined, undefined],
    );
  });

  test('stops at an abort', async (t) => {
    const controller = new AbortController();
    const abort = () => controller.abort('enough');
    const { url } = await serveOnce(t, serveHttp1, gzip.sendComplete, abort);
    await assert.rejects(load(url, { signal: controller.signal }), /enough/);
  });

  test('compares a Response that has no URL with its Content-Length', async () => {
    const response = new Response(PREFIX, { headers: { 'Content-Length': CSV.length } });
    await assert.rejects(load(response, TEXT), MISMATCH);
  });
});

test('truncated gzip fails on a server that has the file only in encoded form', async (t) => {
  const { sendComplete, sendTruncated } = FAULTS['truncated gzip'];
  let requestCount = 0;
  const url = await serveHttp1(t, (_, response) =>
    (requestCount++ ? sendComplete : sendTruncated)(response),
  );
  await assert.rejects(load(url, TEXT), MISMATCH);
});
