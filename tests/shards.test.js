import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { convert, load, loadAll, open, save, toList, verify } from 'npy-wasm';
import { pack } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { folderHandler, serve } from './support/server.js';

const INDEX = 'model.index.json';
const valuesOf = async (source) =>
  [...(await loadAll(source))].map(([name, array]) => `${name}=${toList(array)}`).join(' ');

async function sharded(t, weightMap, metadata) {
  const inFolder = scratchFolder(t);
  await save(inFolder('one #1.safetensors'), { a: [1], b: [2] }, { metadata: { format: 'pt' } });
  await save(inFolder('two.safetensors'), { c: [3] });
  fs.writeFileSync(inFolder(INDEX), JSON.stringify({ metadata, weight_map: weightMap }));
  return inFolder;
}

/** Serves the folder. `intercept` may answer a request itself, by returning true. */
async function served(t, inFolder, intercept) {
  const requests = [];
  const handler = folderHandler(inFolder());
  const server = await serve(async (request, response) => {
    requests.push(request.url);
    if (!(await intercept?.(request, response))) handler(request, response);
  });
  t.after(server.close);
  return { url: `${server.url}/${INDEX}`, requests };
}

async function manyShards(t, count) {
  const inFolder = scratchFolder(t);
  const weightMap = {};
  for (let i = 0; i < count; i++)
    await save(inFolder((weightMap[`t${i}`] = `${i}.safetensors`)), { [`t${i}`]: [i] });
  fs.writeFileSync(inFolder(INDEX), JSON.stringify({ weight_map: weightMap }));
  return inFolder;
}

test('an index opens as one file, by path or URL', async (t) => {
  const weightMap = { a: 'one #1.safetensors', c: './two.safetensors', b: './one #1.safetensors' };
  const inFolder = await sharded(t, weightMap);
  for (const source of [inFolder(INDEX), (await served(t, inFolder)).url]) {
    assert.equal(await valuesOf(source), 'a=1 b=2 c=3');
    await convert(source, inFolder('whole.safetensors'));
    assert.equal(await valuesOf(inFolder('whole.safetensors')), 'a=1 b=2 c=3');
  }
  await assert.rejects(open(fs.readFileSync(inFolder(INDEX))), npyError('argument', /path or URL/));
});

test("the index's metadata is kept, as text, beside the shards'", async (t) => {
  const metadata = { total_size: 24, head: 'embed', scale: 1.5, nested: { list: [1, null] } };
  const inFolder = await sharded(t, { a: 'one #1.safetensors' }, metadata);
  const file = await open(inFolder(INDEX));
  t.after(() => file.close());
  assert.deepEqual(file.metadata, {
    total_size: '24',
    head: 'embed',
    scale: '1.5',
    nested: '{"list":[1,null]}',
    format: 'pt',
  });
});

test('a tensor that the index lacks is found', async (t) => {
  const inFolder = await sharded(t, { a: 'one #1.safetensors', c: 'two.safetensors' });
  const { url } = await served(t, inFolder);
  for (const source of [inFolder(INDEX), url]) {
    assert.equal(await valuesOf(source), 'a=1 b=2 c=3');
    assert.deepEqual(toList(await load(source, { name: 'b' })), [2]);
    const file = await open(source);
    assert.deepEqual((await verify(file)).names.sort(), ['a', 'b', 'c']);
    await file.close();
  }
});

test('one tensor opens one shard', async (t) => {
  const { url, requests } = await served(t, await manyShards(t, 12));
  assert.deepEqual(toList(await load(url, { name: 't7' })), [7]);
  assert.deepEqual(requests.splice(0), [`/${INDEX}`, '/7.safetensors']);
  const file = await open(url);
  assert.equal(file.names.length, 12);
  await Promise.all([file.read({ name: 't3' }), file.info('t3')]);
  // The last two check that both files are unchanged.
  assert.deepEqual(requests, [`/${INDEX}`, '/3.safetensors', '/3.safetensors', `/${INDEX}`]);
  await file.close();
});

test('a caller that goes through the shards in turn gets the rest at once', async (t) => {
  const { url, requests } = await served(t, await manyShards(t, 12));
  const file = await open(url);
  t.after(() => file.close());
  for (const name of file.names.slice(0, 4)) await file.info(name);
  assert.equal(new Set(requests).size, 13);
  // After each of the four batches, every open file is checked.
  assert.equal(requests.length, 13 + (2 + 3 + 4 + 13));
});

test('when all shards are needed, they are asked for together', async (t) => {
  const count = 12;
  let [asked, release] = [0];
  const allAsked = new Promise((resolve) => (release = resolve));
  // No shard is answered until all have been asked for.
  const { url } = await served(t, await manyShards(t, count), async (request) => {
    if (request.url.endsWith(INDEX)) return;
    if (++asked === count) release();
    await allAsked;
  });
  assert.equal((await loadAll(url)).size, count);
});

test('a missing shard or tensor fails alone, and is tried again', async (t) => {
  const weightMap = { c: 'two.safetensors', x: 'two.safetensors', y: 'gone.safetensors' };
  const inFolder = await sharded(t, weightMap);
  const file = await open(inFolder(INDEX));
  t.after(() => file.close());
  assert.deepEqual(toList(await file.read({ name: 'c' })), [3]);
  await assert.rejects(file.read({ name: 'x' }), npyError('format', /does not hold it/));
  await assert.rejects(
    file.read({ name: 'y' }),
    npyError('io', /shard "gone.safetensors": ENOENT/),
  );
  await save(inFolder('gone.safetensors'), { y: [4] });
  assert.deepEqual(toList(await file.read({ name: 'y' })), [4]);
});

test('shard names cannot leave the folder', async (t) => {
  const names = ['../two.safetensors', 'a/../../b', '/two.safetensors', '..\\b', 'C:b', 'file:b'];
  for (const name of [...names, '', '.']) {
    const inFolder = await sharded(t, { c: name });
    await assert.rejects(open(inFolder(INDEX)), npyError('format', /leads out/), name);
  }
});

test('an index cannot be its own shard', async (t) => {
  const inFolder = await sharded(t, { c: INDEX });
  await assert.rejects(loadAll(inFolder(INDEX)), npyError('argument', /shard "model.index.json"/));
});

test('other JSON is refused, and padding counts against the limits', async () => {
  await assert.rejects(open(pack('{"error": "denied"}')), npyError('format', /JSON/));
  await assert.rejects(open(pack('{"weight_map": {"a": 1}}')), npyError('format', /not the index/));
  const padded = pack(JSON.stringify({ weight_map: {}, x: Array(2000).fill({}) }));
  assert.deepEqual((await open(padded)).names, []);
  await assert.rejects(open(padded, { limits: { values: 1000 } }), npyError('limit', /values/));
});
