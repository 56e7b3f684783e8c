// What a caller does with its options, buffers and streams once a call has returned.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Readable } from 'node:stream';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as npy from 'npy-wasm';
import { zip } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';

const { concat, convert, encode, load, loadAll, loadDiff, loadStats, open, parse, toList } = npy;
const isDetachedError = npyError('argument', /transferred away, or resized/);
const createSink = () => new WritableStream();

describe('options are read at the call', () => {
  const archive = new Blob([encode({ a: [1, 2, 3], b: [4, 5, 6] })]);

  /** Starts `call`, and at once changes every option that it was given. */
  function callAndMutate(call) {
    const options = { name: 'a', take: Int32Array.of(2), limits: { rank: 1 } };
    const result = call(options);
    Object.assign(options, { name: 'b', unknown: true });
    options.take[0] = options.limits.rank = 0;
    return result;
  }

  test('by the reading calls', async () => {
    assert.deepEqual(toList(await callAndMutate((options) => load(archive, options))), [3]);
    assert.equal((await callAndMutate((options) => loadStats(archive, options))).max, 3);
    const { arrays } = await callAndMutate((options) => loadDiff(archive, archive, options));
    assert.deepEqual([...arrays.keys()], ['a']);
  });

  test('by open, and by the methods of its file', async () => {
    await using configured = await callAndMutate((options) => open(archive, options));
    assert.deepEqual(toList(await configured.read()), [3]);
    await using file = await open(archive);
    assert.deepEqual(toList(await callAndMutate((options) => file.read(options))), [3]);
    const batches = callAndMutate((options) => file.batches(Object.assign(options, { rows: 1 })));
    assert.deepEqual((await Array.fromAsync(batches)).map(toList), [[3]]);
  });

  test('by convert, save and a writer', async (t) => {
    const getPath = scratchFolder(t);
    const options = { include: ['a'], rename: new Map([['a', 'x']]) };
    const converting = convert(archive, getPath('a.npz'), options);
    options.include[0] = 'b';
    options.rename.clear();
    assert.deepEqual((await converting).names, ['x']);

    const metadata = { step: '1' };
    const saving = npy.save(getPath('a.safetensors'), { a: [1] }, { metadata });
    metadata.step = '2';
    await saving;
    assert.ok(fs.readFileSync(getPath('a.safetensors')).includes('"step":"1"'));

    const writer = await npy.createWriter(getPath('b.npz'));
    const part = {};
    await Promise.all(['p', 'q'].map((name) => writer.write([1], Object.assign(part, { name }))));
    await writer.close();
    assert.deepEqual([...(await loadAll(getPath('b.npz'))).keys()], ['p', 'q']);
  });
});

test('the names and shapes of the arrays to write are read at the call', async (t) => {
  const getPath = scratchFolder(t);
  for (const write of [npy.save, npy.append]) {
    const arrays = { a: { data: Int32Array.of(1, 2), shape: [2, 1] } };
    const writing = write(getPath(`${write.name}.npz`), arrays);
    arrays.a.shape.reverse();
    arrays.b = [3];
    await writing;
    assert.deepEqual(toList(await load(getPath(`${write.name}.npz`))), [[1], [2]]);
  }
});

test('a URL target is read at the call', async (t) => {
  const directory = pathToFileURL(`${scratchFolder(t)()}/`);
  const bytes = encode({ a: [1] });
  const CALLS = {
    'save.npz': (url) => npy.save(url, { a: [1] }),
    'append.npz': (url) => npy.append(url, { a: [1] }),
    'writer.npz': async (url) => (await npy.createWriter(url)).close(),
    'convert.npz': (url) => convert(bytes, url),
    'concat.npz': (url) => concat([bytes], url),
    'pack.npz': (url) => npy.pack({ 'a.npy': encode([1]) }, url),
    unpack: (url) => npy.unpack(bytes, url),
  };
  const url = new URL(directory);
  const calls = Object.entries(CALLS).map(([name, call]) => {
    url.pathname = directory.pathname + name;
    return call(url);
  });
  url.pathname = `${directory.pathname}other.npz`;
  await Promise.all(calls);
  assert.deepEqual(fs.readdirSync(directory).sort(), Object.keys(CALLS).sort());
});

describe('a failed call cancels its streams', () => {
  const createStreams = () => {
    const web = Promise.withResolvers();
    const body = Promise.withResolvers();
    const node = new Readable({ read() {} });
    return [
      [new ReadableStream({ cancel: web.resolve }), web.promise],
      [Promise.resolve(new Response(new ReadableStream({ cancel: body.resolve }))), body.promise],
      [node, new Promise((resolve) => node.on('close', resolve))],
    ];
  };
  const invalid = { unknown: true };
  const damaged = new Uint8Array(8);
  const CALLS = {
    load: (stream) => load(stream, invalid),
    loadAll: (stream) => loadAll(stream, invalid),
    open: (stream) => open(stream, invalid),
    verify: (stream) => npy.verify(stream, invalid),
    loadStats: (stream) => loadStats(stream, invalid),
    unpack: (stream) => npy.unpack(stream, createSink, invalid),
    convert: (stream) => convert(stream, createSink(), invalid),
    loadDiff: (stream) => loadDiff(damaged, stream),
    concat: (stream) => concat([damaged, stream], createSink()),
    pack: (stream) => npy.pack({ 'a.npy': damaged, 'b.npy': stream }, createSink()),
    'a list': (stream) => loadAll([damaged, { source: stream, prefix: 'b/' }]),
  };
  for (const [name, call] of Object.entries(CALLS)) {
    test(name, async () => {
      for (const [stream, cancelled] of createStreams()) {
        await assert.rejects(call(stream), npy.NpyError);
        await cancelled;
      }
    });
  }
});

describe('a detached or shrunk buffer is an argument error', () => {
  const table = { data: new Float32Array(1 << 20), shape: [1024, 1024] };
  const MUTATIONS = [(buffer) => buffer.transfer(), (buffer) => buffer.resize(256)];

  function copyToResizable(bytes) {
    const buffer = new ArrayBuffer(bytes.length, { maxByteLength: bytes.length });
    new Uint8Array(buffer).set(bytes);
    return buffer;
  }

  test('before the call', async () => {
    for (const mutate of MUTATIONS) {
      const buffer = copyToResizable(encode(table));
      const bytes = new Uint8Array(buffer, 0, buffer.byteLength);
      mutate(buffer);
      assert.throws(() => parse(bytes), isDetachedError);
      assert.throws(() => encode(bytes), isDetachedError);
      assert.throws(() => npy.stats(bytes), isDetachedError);
      await assert.rejects(load(bytes), isDetachedError);
    }
  });

  test('while a file is open', async () => {
    for (const mutate of MUTATIONS) {
      const buffer = copyToResizable(encode(table));
      await using file = await open(new Uint8Array(buffer));
      mutate(buffer);
      await assert.rejects(file.read({ slice: '-1' }), isDetachedError);
    }
  });

  test('at any point of a write, which then leaves no file', async (t) => {
    const getPath = scratchFolder(t);
    const writeInParts = async (path, array, options) => {
      const writer = await npy.createWriter(path, options);
      await writer.write(array);
      await writer.close();
    };
    for (const mutate of MUTATIONS) {
      for (const [name, compress] of [['a.npy'], ['a.npz'], ['a.npz', true], ['a.csv']]) {
        for (const write of [npy.save, writeInParts]) {
          const buffer = copyToResizable(new Uint8Array(table.data.buffer));
          const onProgress = ({ done }) => done > 0 && !buffer.detached && mutate(buffer);
          const writing = write(getPath(name), new Float32Array(buffer), { compress, onProgress });
          await assert.rejects(writing, isDetachedError, name);
        }
      }
      for (const write of [npy.save, npy.append]) {
        const buffer = copyToResizable(new Uint8Array(4096));
        const writing = write(getPath('a.npy'), new Float32Array(buffer));
        mutate(buffer);
        await assert.rejects(writing, isDetachedError);
      }
    }
    assert.deepEqual(fs.readdirSync(getPath()), []);
  });

  test('just after convert or pack has returned', async () => {
    for (const mutate of MUTATIONS) {
      for (const call of [
        (source) => convert(source, createSink(), { read: { storedAs: 'float64' } }),
        (source) => npy.pack({ 'a.bin': source }, createSink()),
      ]) {
        const buffer = copyToResizable(new Uint8Array(4096));
        const calls = [buffer, new Uint8Array(buffer)].map(call);
        mutate(buffer);
        await Promise.all(calls.map((writing) => assert.rejects(writing, isDetachedError)));
      }
    }
  });

  test('during a read or a conversion', async () => {
    const files = [
      encode(table),
      encode(table, { order: 'F' }),
      encode({ table }, { compress: true }),
    ];
    for (const mutate of MUTATIONS) {
      for (const bytes of files) {
        for (const call of [load, (source, options) => convert(source, createSink(), options)]) {
          const buffer = copyToResizable(bytes);
          const onProgress = () => buffer.detached || mutate(buffer);
          await assert.rejects(call(buffer, { dtype: 'float64', onProgress }), isDetachedError);
        }
      }
    }
  });
});

test('a stream may detach each chunk when it is asked for the next', async () => {
  const values = Int32Array.from({ length: 100_000 }, (_, index) => index);
  const bytes = encode(values);
  async function* yieldChunks() {
    for (let start = 0; start < bytes.length; start += 5000) {
      const chunk = bytes.slice(start, start + 5000);
      yield chunk;
      chunk.buffer.transfer();
    }
  }
  assert.deepEqual((await load(yieldChunks(), { slice: '-2:' })).data, values.slice(-2));
});

test('loadAll of tied tensors from a stream gives each name its own copy', async () => {
  const length = 200_000;
  const values = Float32Array.from({ length }, (_, index) => index);
  const int32 = (value) => `J${Buffer.from(Int32Array.of(value).buffer).toString('latin1')}`;
  const storage = `(U\x07storagectorch\nFloatStorage\nU\x010U\x03cpu${int32(length)}tQ`;
  const tensor = `ctorch._utils\n_rebuild_tensor_v2\n(${storage}K\0${int32(length)}\x85K\x01\x85\x89}tR`;
  const checkpoint = zip([
    {
      name: 'a/data.pkl',
      data: Buffer.from(`\x80\x02}(U\x01a${tensor}U\x01b${tensor}u.`, 'latin1'),
    },
    { name: 'a/data/0', data: Buffer.from(values.buffer) },
    { name: 'a/version', data: Buffer.from('3\n') },
  ]);
  const [a, b] = (await loadAll(new Response(checkpoint))).values();
  assert.deepEqual([a.data, b.data], [values, values]);
  assert.notEqual(a.data.buffer, b.data.buffer);
});
