// A result comes from one version of a file or model, whatever the server does between requests.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { convert, encode, load, loadAll, open, toList } from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';
import { answerRange, serve } from './support/server.js';

const LENGTH = 100_000;
const encodeFilled = (value) => encode(new Int32Array(LENGTH).fill(value));
const formatDate = (seconds) => new Date(1000 * seconds).toUTCString();
const getDistinctValues = ({ data }) => [...new Set(data)];

const UNJOINABLE = {
  'no validator': {},
  'a weak ETag': { ETag: 'W/"1"' },
  'a Last-Modified that equals Date': { 'Last-Modified': formatDate(9), Date: formatDate(9) },
};
const JOINABLE = {
  'a strong ETag': { ETag: '"1"' },
  'a Last-Modified': { 'Last-Modified': formatDate(8), Date: formatDate(9) },
  'a weak ETag and a Last-Modified': { ETag: 'W/"1"', 'Last-Modified': formatDate(8) },
};

/** Sets the status and headers for `body`, with no validators but those in `headers`. */
function prepareResponse(request, response, body, headers) {
  const { start, end } = answerRange(request, response, body.length);
  for (const name of ['ETag', 'Last-Modified']) response.removeHeader(name);
  response.setHeaders(new Headers(headers));
  return body.subarray(start, end);
}

/** `handler` also gets the request's number, from 1. */
async function startServer(t, handler) {
  const ranges = [];
  const server = await serve((request, response) =>
    handler(request, response, ranges.push(request.headers.range)),
  );
  t.after(server.close);
  return { url: server.url, ranges };
}

for (const [description, headers] of Object.entries(UNJOINABLE)) {
  describe(`with ${description}`, () => {
    /** Each response is of another version, which is filled with the request's number. */
    const serveChanging = (t) =>
      startServer(t, (request, response, number) =>
        response.end(prepareResponse(request, response, encodeFilled(number), headers)),
      );

    test('load reads a slice in one request', async (t) => {
      const { url, ranges } = await serveChanging(t);
      assert.deepEqual(getDistinctValues(await load(url, { slice: '::1000' })), [2]);
      assert.deepEqual(ranges, ['bytes=0-32767', undefined]);
    });

    test('every read of an open file comes from one request, in any order', async (t) => {
      const { url, ranges } = await serveChanging(t);
      await using file = await open(url);
      for (const slice of ['-9:', ':9', ':'])
        assert.deepEqual(getDistinctValues(await file.read({ slice })), [2]);
      assert.equal(ranges.length, 2);
    });

    test('convert reads one request', async (t) => {
      const output = scratchFolder(t)('a.npz');
      await convert((await serveChanging(t)).url, output);
      assert.deepEqual(getDistinctValues(await load(output)), [2]);
    });

    test('a file that fits the first range takes no other request', async (t) => {
      const { url, ranges } = await startServer(t, (request, response) =>
        response.end(prepareResponse(request, response, encode([7]), headers)),
      );
      assert.deepEqual(toList(await load(url, { slice: ':', requireRanges: true })), [7]);
      assert.equal(ranges.length, 1);
    });

    test('requireRanges fails', async (t) => {
      await assert.rejects(
        open((await serveChanging(t)).url, { requireRanges: true }),
        npyError('io', /strong ETag or a Last-Modified.*requireRanges/),
      );
    });

    test('a dropped response is not resumed', async (t) => {
      const { url, ranges } = await startServer(t, (request, response) => {
        const body = prepareResponse(request, response, encodeFilled(1), headers);
        response.write(body.subarray(0, LENGTH), () => response.socket.end());
      });
      await assert.rejects(load(url), npyError('io', /cannot be resumed without a strong ETag/));
      assert.deepEqual(new Set(ranges), new Set([undefined]));
    });
  });
}

for (const [description, headers] of Object.entries(JOINABLE)) {
  test(`ranges are joined under ${description}`, async (t) => {
    const body = encodeFilled(1);
    const { url, ranges } = await startServer(t, (request, response) =>
      response.end(prepareResponse(request, response, body, headers)),
    );
    assert.deepEqual(toList(await load(url, { slice: '-1:' })), [1]);
    assert.deepEqual(ranges, ['bytes=0-32767', `bytes=${body.length - 4}-${body.length - 1}`]);
  });
}

test('status 400, 405 or 501 to a range leads to one plain request', async (t) => {
  for (const status of [400, 405, 501]) {
    for (const headers of [{}, { ETag: '"1"' }]) {
      const { url, ranges } = await startServer(t, (request, response) =>
        request.headers.range
          ? response.writeHead(status).end()
          : response.setHeaders(new Headers(headers)).end(encodeFilled(1)),
      );
      assert.deepEqual(toList(await load(url, { slice: '-1:' })), [1]);
      assert.deepEqual(ranges, ['bytes=0-32767', undefined]);
      await assert.rejects(open(url, { requireRanges: true }), npyError('io', /requireRanges/));
    }
  }
});

test('status 400 to every request is an error, and does not disable ranges', async (t) => {
  let isExpired = false;
  const { url, ranges } = await startServer(t, (request, response) =>
    isExpired
      ? response.writeHead(400).end()
      : response.end(prepareResponse(request, response, encodeFilled(1), { ETag: '"1"' })),
  );
  await using file = await open(url);
  isExpired = true;
  await assert.rejects(file.read({ slice: '-1:' }), npyError('io', /status 400/));
  isExpired = false;
  assert.deepEqual(toList(await file.read({ slice: '-1:' })), [1]);
  assert.match(ranges.at(-1), /^bytes=/);
});

describe('a sharded model that is replaced', () => {
  const NAMES = ['a', 'b', 'c'];
  const CHANGED = npyError('io', /changed on the server/);
  const SETUPS = {
    'no validator': { getHeaders: () => ({}) },
    ETag: { getHeaders: (version) => ({ ETag: `"${version}"` }) },
    'weak ETag': { getHeaders: (version) => ({ ETag: `W/"${version}"` }) },
    'Last-Modified': { getHeaders: (version) => ({ 'Last-Modified': formatDate(version) }) },
    'redirect to immutable blobs': {
      getHeaders: (version) => ({ ETag: `"${version}"` }),
      isRedirected: true,
    },
  };

  /**
   * Each tensor holds `model.version`. The index is the same in every version, validators included,
   * unless `model.indexVersion` changes.
   */
  async function serveModel(t, { getHeaders, isRedirected }, onResponse = () => {}) {
    const model = { version: 1, indexVersion: 1 };
    const weightMap = Object.fromEntries(NAMES.map((name) => [name, `${name}.safetensors`]));
    const { url } = await startServer(t, (request, response) => {
      const [, blobVersion, name] = /^(?:\/(\d+))?\/(\w+)/.exec(request.url);
      const version = Number(
        blobVersion ?? (name === 'index' ? model.indexVersion : model.version),
      );
      if (isRedirected && !blobVersion)
        return response.writeHead(302, { Location: `/${version}/${name}` }).end();
      const body =
        name === 'index'
          ? Buffer.from(JSON.stringify({ metadata: { version }, weight_map: weightMap }))
          : encode({ [name]: [version] }, { format: 'safetensors' });
      response.end(prepareResponse(request, response, body, getHeaders(version)));
      onResponse(name, model);
    });
    return { model, url: `${url}/index.json` };
  }

  for (const [description, setup] of Object.entries(SETUPS)) {
    test(`between two reads is an error: ${description}`, async (t) => {
      const { model, url } = await serveModel(t, setup);
      await using file = await open(url);
      assert.deepEqual(toList(await file.read({ name: 'a' })), [1]);
      model.version = 2;
      for (const name of ['b', 'b', 'c']) await assert.rejects(file.read({ name }), CHANGED);
      assert.deepEqual([...(await loadAll(url)).values()].flatMap(toList), [2, 2, 2]);
    });

    test(`after its index was read is an error: ${description}`, async (t) => {
      const { model, url } = await serveModel(t, setup);
      await using file = await open(url);
      model.version = model.indexVersion = 2;
      await assert.rejects(file.read({ name: 'a' }), CHANGED);
    });

    test(`while its shards are being opened is an error: ${description}`, async (t) => {
      const replace = (name, model) => name !== 'index' && (model.version = 2);
      await assert.rejects(loadAll((await serveModel(t, setup, replace)).url), CHANGED);
    });
  }

  test('with no validator, a shard is downloaded twice, and an open one stays readable', async (t) => {
    const requested = [];
    const { model, url } = await serveModel(t, SETUPS['no validator'], (name) =>
      requested.push(name),
    );
    await using file = await open(url);
    await file.read({ name: 'a' });
    assert.deepEqual(requested, ['index', 'a', 'a', 'index']);
    model.version = 2;
    assert.deepEqual(toList(await file.read({ name: 'a' })), [1]);
  });
});
