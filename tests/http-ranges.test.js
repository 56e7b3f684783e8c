// How many requests a read makes, how many at once, and what it does when they fail.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { encode, load, loadAll, open, toList } from 'npy-wasm';
import { counting } from './support/build.js';
import { npyError } from './support/helpers.js';
import { seeded } from './support/random.js';
import { REMOTE, slowLink } from './support/remote.js';
import { answerRange, serve } from './support/server.js';

const array = counting(40_000, 128);
const bytes = encode(array);
const firstItems = ({ data }) => [...data.filter((_, i) => i % 128 === 0)].map((x) => x / 128);

/** Serves `body` by ranges, unless `interfere` answers first. */
async function start(t, body, interfere = () => false) {
  const log = [];
  const server = await serve((request, response) => {
    log.push(request);
    if (interfere(request, response, log.length)) return;
    const { start, end } = answerRange(request, response, body.length);
    response.end(body.subarray(start, end));
  });
  t.after(server.close);
  return { origin: server.url, url: `${server.url}/data`, log };
}

/** Makes timers fire at once, and returns the list of their delays. */
function skipWaits(t) {
  const delays = [];
  const { setTimeout } = globalThis;
  t.mock.method(globalThis, 'setTimeout', (done, delay, ...rest) => {
    // Node's fetch has timers of its own.
    if (new Error().stack.includes('undici')) return setTimeout(done, delay, ...rest);
    delays.push(delay);
    return setTimeout(done);
  });
  return delays;
}

describe('planned reads', () => {
  test('scattered rows are fetched several at a time', async (t) => {
    const link = slowLink(t, bytes, { throughput: 1000 });
    const take = Array.from({ length: 200 }, (_, i) => (i * 7919) % 40_000);
    assert.deepEqual(firstItems(await load(REMOTE, { take, fetch: link.fetch })), take);
    assert.equal(link.mostAtOnce, 12);
    assert.ok(link.now < (200 * 30) / 4 && link.sent < 1e6, JSON.stringify(link));
  });

  test('gaps are skipped on a slow link, and read through on a fast one', async (t) => {
    const rows = Array.from({ length: 400 }, (_, i) => 100 * i);
    const [slow, fast] = [{}, {}];
    for (const [result, throughput] of [
      [slow, 1000],
      [fast, 100_000],
    ]) {
      await t.test(`${throughput} bytes a millisecond`, async (t) => {
        const link = slowLink(t, bytes, { throughput });
        const read = await load(REMOTE, { slice: '::100', fetch: link.fetch });
        assert.deepEqual(firstItems(read), rows);
        Object.assign(result, link);
      });
    }
    assert.ok(slow.sent < 1e6, JSON.stringify(slow));
    assert.ok(fast.requests < 120, JSON.stringify(fast));
  });

  test('reads of one open file that run at once share requests', async (t) => {
    const link = slowLink(t, bytes);
    const file = await open(REMOTE, { fetch: link.fetch });
    const rows = Array.from({ length: 100 }, (_, i) => 1000 + ((i * 37) % 50));
    const read = await Promise.all(rows.map((row) => file.read({ slice: `${row}` })));
    assert.deepEqual(read.flatMap(firstItems), rows);
    assert.equal(link.requests, 2);
    await file.read({ slice: '1010' });
    assert.equal(link.requests, 2);
  });

  test("one reader's abort spares another that shares its request", async (t) => {
    const link = slowLink(t, bytes);
    const controller = new AbortController();
    const fetch = (url, init) => (link.requests && controller.abort('no'), link.fetch(url, init));
    const file = await open(REMOTE, { fetch });
    const [aborted, kept] = await Promise.allSettled([
      file.read({ slice: '1000', signal: controller.signal }),
      file.read({ slice: '1001' }),
    ]);
    assert.deepEqual([aborted.reason, firstItems(kept.value)], ['no', [1001]]);
  });

  test('a sliceable is asked several times at once, unless it uses one buffer', async () => {
    const take = Array.from({ length: 50 }, (_, i) => 700 * i);
    const pool = new Uint8Array(4 << 20);
    for (const isPooled of [false, true]) {
      let [running, most] = [0, 0];
      async function slice(start, end) {
        const copy = isPooled ? pool.subarray(0, end - start) : new Uint8Array(end - start);
        copy.set(bytes.subarray(start, end));
        most = Math.max(most, ++running);
        await new Promise(setImmediate);
        running--;
        return copy;
      }
      assert.deepEqual(firstItems(await load({ byteLength: bytes.length, slice }, { take })), take);
      assert.equal(most, isPooled ? 1 : 8);
    }
  });

  test("a zip's directory of 50 kB comes with its end", async (t) => {
    const members = Array.from({ length: 700 }, (_, i) => [`member${i}`, counting(30, 10)]);
    const link = slowLink(t, encode(new Map(members)));
    await load(REMOTE, { name: 'member300', fetch: link.fetch });
    assert.equal(link.requests, 3);
  });
});

describe('requireRanges', () => {
  test('fails if a server ignores ranges, at once or later', async (t) => {
    for (const honoured of [0, 1]) {
      const whole = (request, response, count) =>
        count > honoured && response.setHeader('ETag', '"1"').end(bytes);
      const { url } = await start(t, bytes, whole);
      await assert.rejects(
        load(url, { slice: '-1000', requireRanges: true }),
        npyError('io', /does not answer requests for ranges.*requireRanges/),
      );
    }
  });

  test('lets through ranges, and a file that fits the first request', async (t) => {
    const options = { slice: '-1:', requireRanges: true };
    assert.deepEqual(firstItems(await load((await start(t, bytes)).url, options)), [39_999]);
    const { url } = await start(t, bytes, (request, response) => response.end(encode([7])));
    assert.deepEqual(toList(await load(url, options)), [7]);
  });
});

describe('a busy server', () => {
  const small = encode([7]);
  const replying = (...replies) => {
    const fetch = async () => new Response(small, replies[fetch.count++]);
    return Object.assign(fetch, { count: 0 });
  };

  test('is asked again, later each time', async (t) => {
    const delays = skipWaits(t);
    for (const status of [408, 429, 500, 502, 503, 504]) {
      const fetch = replying({ status }, { status }, { status });
      assert.deepEqual(toList(await load(REMOTE, { fetch })), [7]);
      const [a, b, c] = delays.splice(0);
      assert.ok(a >= 250 && b > a && c > b);
    }
    const fetch = replying(...Array(9).fill({ status: 503 }));
    await assert.rejects(load(REMOTE, { fetch }), npyError('io', /status 503/));
    assert.equal(fetch.count, 6);
    await assert.rejects(load(REMOTE, { fetch: replying({ status: 501 }) }), /status 501/);
  });

  test('is waited for as long as Retry-After says, within reason', async (t) => {
    const delays = skipWaits(t);
    const after = (when) => ({
      status: 429,
      headers: { 'Retry-After': when, Date: new Date(1000).toUTCString() },
    });
    await load(REMOTE, { fetch: replying(after('7'), after(new Date(10_000).toUTCString())) });
    assert.deepEqual(delays, [7000, 9000]);
    await assert.rejects(load(REMOTE, { fetch: replying(after('3600')) }), /wait 3600 seconds/);
  });

  test('is not waited for after an abort', async () => {
    const controller = new AbortController();
    const fetch = async () => {
      setImmediate(() => controller.abort('enough'));
      return new Response('', { status: 503, headers: { 'Retry-After': '200' } });
    };
    await assert.rejects(load(REMOTE, { fetch, signal: controller.signal }), /enough/);
  });

  test('fails one read of an open file, and not the next', async (t) => {
    const refuse = (request, response, count) => count === 2 && response.writeHead(403).end();
    const file = await open((await start(t, bytes, refuse)).url);
    await assert.rejects(file.read({ slice: '1000' }), npyError('io', /403/));
    assert.deepEqual(firstItems(await file.read({ slice: '1000' })), [1000]);
  });
});

test('a presigned URL whose Content-Range is hidden is not downloaded to be opened', async () => {
  const archive = encode({ a: array, b: [7] });
  for (const query of ['', '?signature=1']) {
    let sent = 0;
    const fetch = async (url, { method, headers }) => {
      if (method === 'HEAD') return new Response(null, { status: 403 });
      const [, first, last] = /(\d+)-(\d*)/.exec(headers.get('range'));
      const part = archive.subarray(+first, last ? +last + 1 : undefined);
      const pull = (stream) => ((sent += part.length), stream.enqueue(part), stream.close());
      const init = {
        status: 206,
        headers: { 'Content-Length': part.length, 'Last-Modified': new Date(0).toUTCString() },
      };
      return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), init);
    };
    assert.deepEqual(toList(await load(REMOTE + query, { name: 'b', fetch })), [7]);
    assert.ok(sent < 100_000, `${sent}`);
  }
});

describe('redirects and shards', () => {
  const shard = encode({ w: [7] }, { format: 'safetensors' });
  const index = Buffer.from(JSON.stringify({ weight_map: { w: 's.safetensors' } }));
  /** A value is a body, or the URL to redirect to. */
  const site = (t, routes) =>
    start(t, undefined, (request, response) => {
      const route = routes()[request.url];
      if (typeof route === 'string') return response.writeHead(302, { Location: route }).end();
      return route ? response.end(route) : response.writeHead(404).end();
    });
  const requestInit = { headers: { Authorization: 'key' } };

  test('a redirect is followed once, and again when its target has expired', async (t) => {
    let ticket = 1;
    const store = await start(t, bytes, ({ url }, response) => {
      return url !== `/data?ticket=${ticket}` && response.writeHead(403).end();
    });
    const hub = await site(t, () => ({ '/a.npy': `${store.url}?ticket=${ticket}` }));
    const file = await open(`${hub.origin}/a.npy`, { requestInit });
    for (const row of [1000, 2000, 3000, 4000]) {
      assert.deepEqual(firstItems(await file.read({ slice: `${row}` })), [row]);
      if (row === 2000) ticket++;
    }
    assert.equal(hub.log.length, 2);
    assert.ok(store.log.every(({ headers }) => !headers.authorization));
  });

  test('shards are beside the URL that was given, and get its query', async (t) => {
    const otherModel = encode({ w: [0] }, { format: 'safetensors' });
    // The last is how the Hugging Face Hub redirects a small file in a subdirectory.
    for (const target of ['/v2/index.json', '/v2/123abc', '/v2/encoder%2Findex.json?etag=1']) {
      const { origin } = await site(t, () => ({
        '/main/encoder/index.json?token=1': target,
        '/main/encoder/s.safetensors?token=1': shard,
        [target]: index,
        '/v2/s.safetensors': otherModel,
        '/v2/s.safetensors?etag=1': otherModel,
        '/v2/s.safetensors?token=1': otherModel,
      }));
      assert.deepEqual(toList(await load(`${origin}/main/encoder/index.json?token=1`)), [7]);
    }
  });

  test("a shard that is only beside a redirect's target is an error", async (t) => {
    const { origin } = await site(t, () => ({
      '/main/index.json': '/v2/index.json',
      '/v2/index.json': index,
      '/v2/s.safetensors': shard,
    }));
    await assert.rejects(load(`${origin}/main/index.json`), npyError('io', /s.safetensors.*404/));
  });

  test('reading all of a shard takes one request after its head', async (t) => {
    const tensors = Array.from({ length: 30 }, (_, i) => [`w${i}`, counting(i % 2 ? 9 : 900, 99)]);
    const map = Object.fromEntries(tensors.map(([name]) => [name, 's.safetensors']));
    const { origin, log } = await start(
      t,
      encode(new Map(tensors), { format: 'safetensors' }),
      ({ url }, response) =>
        url === '/index.json' && response.end(JSON.stringify({ weight_map: map })),
    );
    assert.equal((await loadAll(`${origin}/index.json`)).size, 30);
    const ranges = log
      .filter(({ url }) => url !== '/index.json')
      .map(({ headers }) => headers.range);
    // The first byte alone is a check of the shard's version.
    assert.equal(ranges.filter((range) => range !== 'bytes=0-0').length, 2);
  });

  test('a token and a credential stay on their origin', async (t) => {
    const mirror = await site(t, () => ({ '/m/index.json': index, '/m/s.safetensors': shard }));
    const hub = await site(t, () => ({
      '/index.json?token=1': `${mirror.origin}/m/index.json`,
      '/s.safetensors?token=1': `${mirror.origin}/m/s.safetensors`,
    }));
    assert.deepEqual(toList(await load(`${hub.origin}/index.json?token=1`, { requestInit })), [7]);
    assert.deepEqual(
      new Set(mirror.log.map(({ url }) => url)),
      new Set(['/m/index.json', '/m/s.safetensors']),
    );
    assert.ok(mirror.log.every(({ headers }) => !headers.authorization));
    assert.ok(hub.log.every(({ headers }) => headers.authorization === 'key'));
  });
});

describe('a whole .npz', () => {
  const noise = { data: seeded(1).bytes(6e6), shape: [6e6] };
  const arrays = { a: noise, small: [7], b: noise, c: noise };
  const archive = encode(arrays);
  const check = (read) => {
    for (const name of 'abc') assert.equal(Buffer.compare(read.get(name).data, noise.data), 0);
    assert.deepEqual(toList(read.get('small')), [7]);
  };

  test('moves from a stream into its results', async (t) => {
    const { mock } = t.mock.method(ArrayBuffer.prototype, 'resize');
    const { url, log } = await start(t, archive);
    for (const source of [url, new Response(archive)]) {
      mock.resetCalls();
      check(await loadAll(source));
      assert.ok(mock.callCount() * 2 ** 18 > 0.9 * archive.length);
    }
    assert.equal(log.length, 1);
  });
});
