// Through the entry point for browsers, which treats a Blob in its own way.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { encode, load, loadAll, loadBlob } from '../js/index.js';
import { counting } from './support/build.js';

const array = counting(3000, 200);
const stored = encode({ array });

test("a Blob's large slice becomes the result", async (t) => {
  const { mock } = t.mock.method(Blob.prototype, 'arrayBuffer');
  for (const bytes of [encode(array), stored, encode({ array }, { format: 'safetensors' })]) {
    const { data } = await load(new Blob([bytes]));
    assert.deepEqual(data, array.data);
    assert.equal(data.buffer.byteLength, data.byteLength);
    assert.ok((await Promise.all(mock.calls.map(({ result }) => result))).includes(data.buffer));
  }
});

test('it is checked all the same', async () => {
  for (const at of [200, 1_000_000, 2_400_100])
    await assert.rejects(load(new Blob([stored.with(at, stored[at] ^ 1)])), { code: 'checksum' });
});

test("a look-alike's slices are copied, since it may use their memory again", async () => {
  const pool = new Uint8Array(stored.length);
  const slice = (start, end) => ({
    arrayBuffer: async () => (pool.set(stored.subarray(start, end)), pool.subarray(0, end - start)),
  });
  const { data } = await load({ size: stored.length, arrayBuffer() {}, slice });
  pool.fill(0);
  assert.deepEqual(data, array.data);
});

test('many members, or a strided slice, are read in a few large pieces, each once', async (t) => {
  const part = counting(500, 500);
  const archive = encode(new Map(Array.from({ length: 30 }, (_, i) => [`m${i}`, part])));
  const { mock } = t.mock.method(Blob.prototype, 'slice');
  for (const { data } of (await loadAll(new Blob([archive]))).values())
    assert.equal(Buffer.compare(Buffer.from(data.buffer), Buffer.from(part.data.buffer)), 0);
  const total = mock.calls.reduce((sum, { arguments: [start, end] }) => sum + end - start, 0);
  assert.ok(mock.callCount() < 10 && total < archive.length + 100_000, `${mock.callCount()}`);

  mock.resetCalls();
  const { data } = await load(new Blob([encode(array)]), { slice: '::10' });
  assert.deepEqual([data[200], mock.callCount()], [2000, 2]);
});

test('loadBlob copies a stream of any size, and reports its progress', async () => {
  for (const byteCount of [0, 1, 8 << 20, (16 << 20) + 3]) {
    const bytes = Buffer.alloc(byteCount, 'a period of 19 ... ');
    let progress;
    const blob = await loadBlob(new Blob([bytes]).stream(), {
      onProgress: (it) => (progress = it),
    });
    assert.ok(bytes.equals(await blob.bytes()));
    assert.deepEqual([progress.done, progress.total], [byteCount, byteCount]);
  }
});

test('an abort of loadBlob cancels its stream', async () => {
  const controller = new AbortController();
  const { promise: cancelled, resolve: cancel } = Promise.withResolvers();
  const stream = new ReadableStream({ pull: () => controller.abort('stop'), cancel });
  await assert.rejects(loadBlob(stream, { signal: controller.signal }), /stop/);
  await cancelled;
});
