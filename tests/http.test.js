import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';
import { encode, load, loadAll, open, toList } from 'npy-wasm';
import { counting, dict, npy } from './support/build.js';
import { npyError } from './support/helpers.js';
import { answerRange, serve } from './support/server.js';

const array = counting(2000, 500);
const bytes = encode(array);
const archive = encode({ a: array, b: array });

/** Serves `body` by ranges, unless `interfere` answers first. */
async function start(t, body, interfere = () => false) {
  const log = [];
  const server = await serve((request, response) => {
    const entry = { range: request.headers.range, sent: 0 };
    log.push(entry);
    if (interfere(request, response, log.length)) return;
    const { start, end } = answerRange(request, response, body.length);
    entry.sent = end - start;
    response.end(body.subarray(start, end));
  });
  t.after(server.close);
  return { url: `${server.url}/data`, log };
}

/** Sends `part` of a reply, and drops the connection. */
const dropAfter = (response, part) => (response.write(part, () => response.socket.end()), true);

/**
 * A `fetch` that gives these `[status, headers, ...chunks]` in turn, and then 404. An Error drops
 * the reply.
 */
function scripted(...replies) {
  const ranges = [];
  const fetch = async (url, init) => {
    const [status, headers, ...chunks] = replies[ranges.length] ?? [404, {}];
    if (status !== 404) ranges.push(init.headers.get('range'));
    const pull = (stream) => {
      const chunk = chunks.shift();
      if (chunk instanceof Error) stream.error(chunk);
      else if (chunk) stream.enqueue(Buffer.from(chunk));
      else stream.close();
    };
    return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), { status, headers });
  };
  const read = (options) => load('http://127.0.0.1/unused', { fetch, ...options });
  return { ranges, read };
}

const DROP = new Error('dropped');
const ETAG = { ETag: '"1"' };
const TEXT = { format: 'text' };

const firstColumn = async (url, rows, options) =>
  toList(await load(url, { slice: `${rows}, 0`, ...options }));

test('100 rows of a 5 GiB file take two requests, and 32 KiB beyond the rows', async (t) => {
  const header = npy(dict('<f4', '(1310720, 1024)'));
  const subarray = (start, end) =>
    Buffer.concat([header.subarray(start)], end - start).fill(
      start > 2 ** 32 ? 0x3f : 0,
      Math.max(0, header.length - start),
    );
  const { url, log } = await start(t, { length: header.length + 5 * 2 ** 30, subarray });
  const { data, shape } = await load(url, { slice: '1200000:1200100' });
  assert.deepEqual([shape, data.every((value) => value > 0.7)], [[100, 1024], true]);
  assert.deepEqual(
    log.map(({ sent }) => sent),
    [32768, 409600],
  );
});

test('a whole read is one plain request', async (t) => {
  for (const body of [bytes, archive, encode({ array }, { format: 'safetensors' })]) {
    const { url, log } = await start(t, body);
    for (const { data } of (await loadAll(new URL(url))).values())
      assert.deepEqual(data, array.data);
    assert.deepEqual(log, [{ range: undefined, sent: body.length }]);
  }
});

test('one member takes the head, the directory and one more request', async (t) => {
  const { url, log } = await start(t, archive);
  assert.deepEqual((await load(url, { name: 'b' })).data, array.data);
  assert.equal(log.length, 3);
  assert.ok(log[2].sent < bytes.length + 200);
});

test('a small file takes one request, and an empty one is named', async (t) => {
  const { url, log } = await start(t, encode({ a: [1], b: [2] }));
  assert.deepEqual(toList(await load(url, { name: 'b' })), [2]);
  assert.equal(log.length, 1);
  await assert.rejects(
    open((await start(t, new Uint8Array())).url),
    npyError('truncated', /empty/),
  );
});

test('a server that ignores ranges still works, and can be read twice', async (t) => {
  for (const body of [bytes, encode({ array })]) {
    const { url, log } = await start(t, body, (request, response) =>
      response.setHeader('ETag', '"1"').end(body),
    );
    const file = await open(url);
    assert.deepEqual(toList(await file.read({ slice: '1900:1902, 0' })), [950000, 950500]);
    assert.equal(log.length, 1);
    assert.equal(toList(await file.read({ slice: '100, 0' })), 50000);
    await file.close();
  }
});

test('a server that ignores ranges is not asked for an encoding with another ETag', async (t) => {
  const { url } = await start(t, bytes, (request, response) =>
    request.headers.range
      ? response.setHeader('ETag', '"1"').end(bytes)
      : response
          .writeHead(200, { ETag: '"1-gzip"', 'Content-Encoding': 'gzip' })
          .end(gzipSync(bytes)),
  );
  const file = await open(url);
  for (const row of [1900, 100])
    assert.equal(toList(await file.read({ slice: `${row}, 0` })), 500 * row);
  await file.close();
});

test('ranges that a host rejects, or decodes unseen, give way to a plain request', async () => {
  const headers = { ...ETAG, 'Content-Range': 'bytes 0-1/2' };
  for (const failures of [Array(4).fill([206, headers, DROP]), [[206, headers, '7\n8\n']]]) {
    const { read, ranges } = scripted(...failures, [200, ETAG, '1\n2\n']);
    assert.deepEqual(toList(await read({ ...TEXT, slice: ':' })), [[1], [2]]);
    assert.deepEqual(ranges, [...failures.map(() => 'bytes=0-32767'), null]);
  }
});

test('a server that caps its ranges is asked again', async (t) => {
  const { url } = await start(
    t,
    bytes,
    ({ headers }) =>
      void (headers.range = headers.range.replace(
        /(\d+)-(\d+)/,
        (_, a, b) => `${a}-${Math.min(b, +a + 9999)}`,
      )),
  );
  assert.deepEqual(
    (await load(url, { slice: '100:200' })).data,
    array.data.subarray(50_000, 100_000),
  );
});

test('Content-Encoding is decoded, even if the server takes ranges of the encoded bytes', async (t) => {
  const { url } = await start(
    t,
    gzipSync(bytes),
    (request, response) => void response.setHeader('Content-Encoding', 'gzip'),
  );
  assert.deepEqual(await firstColumn(url, '1999:'), [999500]);
  assert.deepEqual((await load(url)).data, array.data);
});

test('a reply with the wrong range or length is refused', async (t) => {
  const replies = [
    [{ 'Content-Range': `bytes 0-3/${bytes.length}` }, 4, /another range/],
    [{}, 4, /another range/],
    [{ 'Content-Range': `bytes 2000128-2000131/${bytes.length}` }, 9, /more bytes than/],
  ];
  for (const [headers, length, message] of replies) {
    const { url } = await start(
      t,
      bytes,
      (request, response, count) =>
        count > 1 && response.writeHead(206, { ...ETAG, ...headers }).end(new Uint8Array(length)),
    );
    await assert.rejects(firstColumn(url, '1000'), npyError('io', message));
  }
});

test('a file that changes between requests is noticed', async (t) => {
  const changes = {
    ETag: (request, response, count) => void response.setHeader('ETag', `"${count}"`),
    'Last-Modified': (request, response, count) =>
      void response.setHeader('Last-Modified', new Date(count * 1000).toUTCString()),
    size: (request, response, count) =>
      count > 1 &&
      answerRange(request, response, bytes.length + 1) &&
      response.end(new Uint8Array(4)),
    'size differs': ({ headers }, response, count) =>
      count > 1 &&
      (headers.range ? response.writeHead(416) : response.setHeader('ETag', '"1"')).end(),
    'ETag differs or is missing': (request, response, count) => count > 1 && response.end(bytes),
  };
  for (const [what, change] of Object.entries(changes)) {
    await assert.rejects(
      firstColumn((await start(t, bytes, change)).url, '1000'),
      npyError('io', new RegExp(`changed.*${what}`)),
    );
  }
});

test('a dropped reply is resumed where it ended', async (t) => {
  const drop = (request, response, count) => {
    if (count > 3) return false;
    const { start, end } = answerRange(request, response, bytes.length);
    return dropAfter(response, bytes.subarray(start, start + (end - start) / 2));
  };
  for (const slice of [undefined, ':']) {
    const { url, log } = await start(t, bytes, drop);
    assert.deepEqual((await load(url, { slice })).data, array.data);
    assert.ok(log.length <= 6);
  }
});

test('a server that keeps dropping is given up on', async (t) => {
  const { url, log } = await start(t, bytes, (request) => request.socket.destroy());
  await assert.rejects(load(url), npyError('io'));
  assert.equal(log.length, 4);
});

test("an error status is named once, without the URL's secrets", async (t) => {
  const { url, log } = await start(t, bytes, (request, response) =>
    response.writeHead(403).end('<html>'),
  );
  await assert.rejects(
    load(`${url}?token=secret`),
    npyError('io', /^load "http:\/\/127.0.0.1:\d+\/data": .*status 403$/),
  );
  assert.equal(log.length, 1);
});

test('fetch and requestInit are used for every request', async (t) => {
  const seen = [];
  const { url } = await start(t, bytes, (request) => void seen.push(request.headers.authorization));
  const viaOurs = (to, init) => (seen.push('ours'), fetch(to, init));
  await firstColumn(url, '1000', {
    fetch: viaOurs,
    requestInit: { headers: { Authorization: 'key' } },
  });
  assert.deepEqual(seen, ['ours', 'key', 'ours', 'key']);
});

test('an abort stops a request that hangs', async (t) => {
  const controller = new AbortController();
  const { url } = await start(t, bytes, () => !controller.abort('enough'));
  await assert.rejects(load(url, { signal: controller.signal }), (reason) => reason === 'enough');
});

test('a file that shrinks before a whole read is resumed does not pass for complete', async () => {
  for (const [headers, ...rejections] of [
    [{ 'Content-Length': 99 }, [416, {}]],
    [{}, [416, { 'Content-Range': 'bytes */2' }]],
    [{}],
  ]) {
    const dropped = [200, { ...headers, ...ETAG }, '1\n2\n', DROP];
    const { read } = scripted(dropped, ...rejections, [200, ETAG, '7\n']);
    await assert.rejects(read(TEXT), npyError('io', /changed.*(shorter|size)/));
  }
});

test('a whole read that is dropped after its last byte is complete', async () => {
  for (const resumed of [
    [416, { 'Content-Range': 'bytes */4' }],
    [200, ETAG, '1\n2\n'],
  ]) {
    const { read } = scripted([200, { ETag: '"1"' }, '1\n2\n', DROP], resumed);
    assert.deepEqual(toList(await read(TEXT)), [[1], [2]]);
  }
});

test('an encoded reply is not resumed by a range, which has other bytes or another ETag', async () => {
  const encoded = { 'Content-Encoding': 'GZip', 'Content-Length': 3, ETag: '"1-gzip"' };
  for (const range of [
    [416, {}],
    [416, { 'Content-Range': 'bytes */3' }],
    [206, { 'Content-Range': 'bytes 4-5/6', ETag: '"1"' }, '3\n'],
  ]) {
    const { read, ranges } = scripted([200, encoded, '1\n2\n', DROP], range, [
      200,
      encoded,
      '1\n2\n3\n',
    ]);
    assert.deepEqual(toList(await read(TEXT)), [[1], [2], [3]]);
    assert.deepEqual(ranges, [null, 'bytes=4-', null]);
  }
  const replaced = [200, { ...encoded, ETag: '"2-gzip"' }, '7\n8\n9\n'];
  await assert.rejects(
    scripted([200, encoded, '1\n2\n', DROP], [416, {}], replaced).read(TEXT),
    npyError('io', /changed.*ETag/),
  );
});

test('a server that refuses a range within the file is read from the start', async (t) => {
  for (const headers of [{}, { 'Content-Range': `bytes */${bytes.length}` }]) {
    const { url } = await start(
      t,
      bytes,
      (request, response) => request.headers.range && response.writeHead(416, headers).end(),
    );
    assert.deepEqual(await firstColumn(url, '1999:'), [999500]);
  }
});

test('a range that is wider than the one asked for is used', async (t) => {
  const toBlocks = (_, a, b) => `${a - (a % 65536)}-${b | 65535}`;
  const { url } = await start(
    t,
    bytes,
    ({ headers }) => void (headers.range = headers.range.replace(/(\d+)-(\d+)/, toBlocks)),
  );
  assert.deepEqual(await firstColumn(url, '1000:1002'), [500000, 500500]);
});

test('ranges need not state the size of the file', async (t) => {
  for (const allowsHead of [true, false]) {
    const { url } = await start(t, archive, (request, response) => {
      if (request.method === 'HEAD' && !allowsHead) return response.writeHead(403).end();
      const { start, end } = answerRange(request, response, archive.length);
      if (start < end) response.setHeader('Content-Range', `bytes ${start}-${end - 1}/*`);
      return response.end(archive.subarray(start, end));
    });
    assert.deepEqual(await firstColumn(url, '1999:', { name: 'b' }), [999500]);
  }
});

test('an impossible range, or one in several parts, is not taken for data', async () => {
  for (const headers of [
    { 'Content-Range': 'bytes 0-3/3' },
    { 'Content-Range': 'items 0-3/4' },
    { 'Content-Type': 'Multipart/byteranges; boundary=a', 'Content-Length': 4 },
  ]) {
    const { read } = scripted([206, { ...ETAG, ...headers }, 'abcd'], [200, ETAG, [1, 2]]);
    assert.deepEqual(toList(await read({ storedAs: 'uint8', slice: ':' })), [1, 2]);
  }
});

test('a success that does not carry the file is an error', async (t) => {
  for (const status of [202, 204, 205]) {
    const { url } = await start(t, bytes, (request, response) => response.writeHead(status).end());
    for (const source of [url, await fetch(url)])
      await assert.rejects(load(source, TEXT), npyError('io', new RegExp(`status ${status}`)));
  }
});

test('a strong ETag outranks Last-Modified, and a weak one does not', async (t) => {
  const dated = (etag) =>
    start(t, bytes, (request, response, count) => {
      response.setHeader('ETag', etag);
      response.setHeader('Last-Modified', new Date(count * 1000).toUTCString());
    });
  assert.equal(await firstColumn((await dated('"1"')).url, '1000'), 500000);
  await assert.rejects(
    firstColumn((await dated('W/"1"')).url, '1000'),
    npyError('io', /changed.*Last-Modified/),
  );
});

test("a host's own message does not expose a URL's query", async () => {
  const fetch = async (url) => Promise.reject(new TypeError(`cannot load ${url} today`));
  await assert.rejects(
    load('http://127.0.0.1/unused?token=secret', { fetch }),
    npyError('io', /^load "http:..127.0.0.1.unused": cannot load the URL today$/),
  );
});

test('a URL with a password fails without a request, and the error does not contain it', async (t) => {
  const fetch = t.mock.fn();
  for (const password of [
    'secret',
    'secret@secret',
    'secret/secret',
    'secret?secret',
    'secret#1',
  ]) {
    const url = `http://me:${password}@127.0.0.1/a.npy?token=secret`;
    for (const source of [url, [url], URL.parse(url) ?? url]) {
      const error = await loadAll(source, { fetch }).catch((error) => error);
      npyError('argument', /password is not supported|URL is invalid/)(error);
      assert.doesNotMatch(inspect(error, { depth: null, showHidden: true }), /secret/);
    }
  }
  assert.equal(fetch.mock.callCount(), 0);
});

test('an index whose shards can have no URL is an NpyError', async (t) => {
  const index = (shard) => JSON.stringify({ weight_map: { a: shard } });
  await assert.rejects(loadAll(`data:,${index('b')}`), npyError('argument', /no directory/));
  const { url } = await start(t, Buffer.from(index('\ud800')));
  await assert.rejects(loadAll(url), npyError('format', /surrogate/));
});

test('a requestInit that cannot be used is refused', async (t) => {
  const { url, log } = await start(t, bytes);
  for (const requestInit of [{ headers: { 'a b': 'c' } }, { signal: AbortSignal.abort() }])
    await assert.rejects(load(url, { requestInit }), npyError('argument'));
  assert.deepEqual(log, []);
});
