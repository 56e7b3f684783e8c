import assert from 'node:assert/strict';
import { createReadStream, writeFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { encode, load, loadAll, open, parseAll, toList } from 'npy-wasm';
import { chunked, collect, counting, pack, recording, zip } from './support/build.js';
import { fixture, fixturePath, npyError, scratchFolder } from './support/helpers.js';
import { seeded } from './support/random.js';

const array = counting(3000, 200);

describe('every source', () => {
  const sources = {
    bytes: (bytes) => bytes,
    path: (bytes, path) => path,
    'file URL': (bytes, path) => pathToFileURL(path),
    'file URL as text': (bytes, path) => pathToFileURL(path).href,
    Blob: (bytes) => new Blob([bytes]),
    'file handle': (bytes) => ({ getFile: async () => new Blob([bytes]) }),
    Response: (bytes) => new Response(bytes),
    'web stream': (bytes) => chunked(bytes, 50_001),
    'Node stream': (bytes, path) => createReadStream(path),
    sliceable: (bytes) => ({
      byteLength: bytes.length,
      slice: async (start, end) => Uint8Array.from(bytes.subarray(start, end)).buffer,
    }),
  };
  const files = {
    npy: encode(array),
    fortran: encode(array, { order: 'F' }),
    gzip: gzipSync(encode(array)),
    stored: encode({ array }),
    deflated: encode({ array }, { compress: true }),
    safetensors: encode({ array }, { format: 'safetensors' }),
  };
  for (const [title, make] of Object.entries(sources)) {
    test(`${title} loads, slices and iterates every format`, async (t) => {
      const path = scratchFolder(t)('data');
      for (const bytes of Object.values(files)) {
        writeFileSync(path, bytes);
        assert.deepEqual((await load(make(bytes, path))).data, array.data);
        assert.deepEqual(
          toList(await load(make(bytes, path), { slice: '::-2998, 5' })),
          [599805, 205],
        );
        const file = await open(make(bytes, path));
        assert.deepEqual((await file.info()).shape, [3000, 200]);
        const batches = await collect(file.batches({ rows: 1400, dtype: 'float64' }));
        assert.deepEqual(
          batches.map(({ data, shape }) => [shape[0], data[1], data.at(-1)]),
          [
            [1400, 1, 279999],
            [1400, 280001, 559999],
            [200, 560001, 599999],
          ],
        );
        await file.close();
      }
    });
  }

  test('a source that fails gives an io error with its cause', async () => {
    await assert.rejects(
      load('no/such.npy'),
      (error) =>
        npyError('io', /^load "no\/such.npy": ENOENT/)(error) && error.cause.code === 'ENOENT',
    );
    await assert.rejects(load(`${fixturePath('matrix.npy')}/a.npy`), npyError('io', /ENOTDIR/));
    await assert.rejects(load(new Response('gone', { status: 404 })), npyError('io', /status 404/));
    await assert.rejects(
      load(new ReadableStream({ pull: (controller) => controller.error(new Error('boom')) })),
      npyError('io', /boom/),
    );
  });

  test('a source that is not one is refused', async () => {
    const used = new Response('x');
    await used.text();
    for (const source of [
      7,
      undefined,
      used,
      Readable.from(['text']),
      { byteLength: 999, slice: () => new Uint8Array(5000) },
    ]) {
      await assert.rejects(load(source), npyError('argument'));
    }
  });
});

describe('streams', () => {
  test('give the same arrays however they are split', async () => {
    for (const bytes of [
      pack(fixture('matrix.npy'), fixture('ragged.npy'), fixture('fortran.npy')),
      gzipSync(fixture('unicode.npy')),
      fixture('pair-deflated.npz'),
      fixture('model.safetensors'),
    ]) {
      const expected = parseAll(bytes);
      for (let size = 1; size <= bytes.length; size++)
        assert.deepEqual(await loadAll(chunked(bytes, size)), expected);
    }
  });

  test('are cancelled once the slice has been read', async () => {
    let isCancelled = false;
    await load(
      chunked(encode(array), 1000, () => (isCancelled = true)),
      { slice: '0' },
    );
    assert.ok(isCancelled);
  });

  test('that stall do not stop close', async () => {
    const file = await open(
      new ReadableStream({
        start: (controller) => controller.enqueue(encode(array).subarray(0, 1000)),
      }),
    );
    const batches = file.batches({ rows: 1 });
    await batches.next();
    await file.info();
    const stalled = assert.rejects(batches.next(), npyError('argument', /closed/));
    await new Promise(setImmediate);
    await file.close();
    await stalled;
  });

  test('are held to the same rules as files', async () => {
    await assert.rejects(
      loadAll(Promise.resolve(new Response(pack(fixture('model.safetensors'), 'x')))),
      npyError('format', /trailing/),
    );
  });

  test('are read once, front to back', async () => {
    const file = await open(chunked(pack(encode(array), fixture('scalar.npy')), 9999));
    assert.deepEqual(
      await Promise.all(['10, 0', '2000, 0'].map((slice) => file.read({ slice }).then(toList))),
      [2000, 400000],
    );
    assert.equal((await file.info('arr_1')).dtype, 'int64');
    assert.deepEqual(file.names, ['arr_0', 'arr_1']);
    await assert.rejects(file.read(), npyError('unsupported', /only once/));
  });
});

describe('open', () => {
  test('lists and describes without reading any data', async () => {
    const noise = { data: seeded(1).bytes(3e6), shape: [1500, 1000], dtype: 'V2' };
    const source = recording(encode({ noise, array }, { compress: true, order: 'F' }));
    const file = await open(source);
    assert.deepEqual([file.format, file.names, file.metadata], ['npz', ['noise', 'array'], {}]);
    const { storedBytes, ...info } = await file.info('noise');
    assert.deepEqual(info, {
      name: 'noise',
      dtype: 'V2',
      kind: 'void',
      shape: [1500, 1000],
      order: 'F',
      size: 1.5e6,
      itemSize: 2,
      bytes: 3e6,
      compression: 'deflate',
    });
    assert.ok(storedBytes > 3e6 && source.bytesRead < 12_000, `${source.bytesRead}`);
  });

  test('lists the arrays that follow one another', async () => {
    const file = await open(
      new Blob([
        fixture('matrix.npy'),
        fixture('scalar.npy'),
        fixture('matrix.npy').subarray(0, 140),
      ]),
    );
    assert.deepEqual(file.names, ['arr_0', 'arr_1', 'arr_2']);
    assert.equal((await file.read({ name: 'arr_1' })).dtype, 'int64');
    await assert.rejects(file.info('arr_2'), npyError('truncated'));
  });

  test('its options are the defaults of each read', async () => {
    const file = await open(fixturePath('pair.npz'), { name: 'y', dtype: 'float32' });
    assert.deepEqual(
      [(await file.read()).data, (await file.read({ dtype: 'uint8' })).data],
      [Float32Array.of(7, 8), Uint8Array.of(7, 8)],
    );
    await file.close();
  });

  test('reads can run at once', async () => {
    const file = await open(new Blob([encode({ a: array, b: array }, { compress: true })]));
    const rows = [2999, 0, 1500, 7, 2000, 1];
    const read = await Promise.all(
      rows.map((row, i) => file.read({ name: 'ab'[i % 2], slice: `${row}:, 0` })),
    );
    assert.deepEqual(
      read.map(({ data }) => [data[0], data.at(-1)]),
      rows.map((row) => [200 * row, 599800]),
    );
  });

  test('after close, every use is a clear error', async () => {
    const file = await open(fixturePath('pair-deflated.npz'));
    const batches = file.batches({ name: 'x', rows: 1 });
    await batches.next();
    const underWay = assert.rejects(file.read({ name: 'y' }), npyError('argument', /closed/));
    await file[Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose')]();
    await underWay;
    for (const use of [() => file.read({ name: 'x' }), () => file.info('x'), () => batches.next()])
      await assert.rejects(use, npyError('argument', /closed/));
    await file.close();
  });
});

describe('batches', () => {
  test('count splits as np.array_split does', async () => {
    const file = await open(encode(counting(7, 1)));
    const lengths = async (options) =>
      (await collect(file.batches(options))).map(({ shape }) => shape[0]);
    assert.deepEqual(await lengths({ count: 3 }), [3, 2, 2]);
    assert.deepEqual(await lengths({ count: 3, slice: ':2' }), [1, 1, 0]);
    for (const options of [{}, { rows: 0 }, { rows: 1, count: 1 }, { rows: 1, slice: '0, 0' }])
      await assert.rejects(lengths(options), npyError('argument'));
    assert.deepEqual(
      (await collect((await open(fixture('string-dtype.npy'))).batches({ rows: 1 }))).map(toList),
      [['short'], ['a longer one']],
    );
  });

  test('take one pass over a Fortran file', async () => {
    const source = recording(encode(array, { order: 'F' }));
    assert.deepEqual(
      (await collect((await open(source)).batches({ rows: 100 })))[29].data,
      array.data.slice(-20_000),
    );
    assert.ok(source.bytesRead < source.byteLength + 20_000);
  });

  test('take one pass over a deflated member, in any order', async () => {
    for (const [order, slice] of [
      ['C', ':'],
      ['F', ':'],
      ['C', '::-1'],
    ]) {
      const source = recording(encode({ array }, { compress: true, order }));
      assert.equal((await collect((await open(source)).batches({ rows: 100, slice }))).length, 30);
      assert.ok(source.bytesRead < source.byteLength + 20_000);
    }
  });

  test('check the CRC before the last one', async () => {
    for (const order of ['C', 'F']) {
      for (const deflate of [undefined, {}]) {
        const batches = (
          await open(
            new Blob([zip([{ name: 'a.npy', data: encode(array, { order }), crc: 1, deflate }])]),
          )
        ).batches({ count: 2 });
        await assert.rejects(
          async () => [await batches.next(), await batches.next()],
          npyError('checksum'),
        );
      }
    }
  });
});

describe('progress and abort', () => {
  const archive = encode({ a: array, b: array, c: array }, { compress: true });

  test('progress only rises, names the member, and ends at the total', async () => {
    for (const source of [archive, new Blob([archive]), new Response(archive)]) {
      const reports = [];
      await loadAll(source, { onProgress: (report) => reports.push(report) });
      assert.ok(
        reports.length > 2 &&
          reports.every(
            ({ done, total }, i) => done <= total && done >= (reports[i - 1]?.done ?? 0),
          ),
      );
      assert.equal(reports.at(-1).done, reports.at(-1).total);
      assert.ok(reports.some(({ name }) => name === 'c'));
    }
  });

  test('an abort is seen at once, even among small arrays', () => {
    const small = { a: [1], b: [2], c: [3] };
    for (const [call, input] of [
      [parseAll, encode(small)],
      [encode, small],
      [encode, [1]],
    ]) {
      const controller = new AbortController();
      let reports = 0;
      const onProgress = () => controller.abort(++reports);
      assert.throws(
        () => call(input, { signal: controller.signal, onProgress }),
        (reason) => reason === 1,
      );
      assert.equal(reports, 1);
    }
  });

  test("an abort rejects with the signal's reason, before, during or while stalled", async () => {
    const reason = new Error('stop');
    const isReason = (error) => error === reason;
    await assert.rejects(open(archive, { signal: AbortSignal.abort(reason) }), isReason);
    let controller = new AbortController();
    await assert.rejects(
      loadAll(archive, { signal: controller.signal, onProgress: () => controller.abort(reason) }),
      isReason,
    );
    controller = new AbortController();
    await assert.rejects(
      load(new ReadableStream({ pull: () => controller.abort(reason) }, { highWaterMark: 0 }), {
        signal: controller.signal,
      }),
      isReason,
    );
  });

  test('long work lets the event loop run', async (t) => {
    let now = performance.now();
    t.mock.method(performance, 'now', () => (now += 1));
    let [turns, isWorking] = [0, true];
    const count = () => isWorking && (turns++, setImmediate(count));
    const bytes = encode(counting(3000, 3000), { order: 'F' });
    count();
    await load(bytes, { dtype: 'float64' });
    isWorking = false;
    assert.ok(turns > 1);
  });
});
