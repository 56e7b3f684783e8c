import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { Writable } from 'node:stream';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import {
  append,
  convert,
  createWriter,
  encode,
  load,
  loadAll,
  open,
  parse,
  parseAll,
  save,
  toList,
} from 'npy-wasm';
import { counting, dict, npy, pack, zip } from './support/build.js';
import { fixture, npyError, scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';

const large = counting(3000, 400);
const rowsOf = (start, end) => ({
  data: large.data.subarray(400 * start, 400 * end),
  shape: [end - start, 400],
});
const assertHolds = (path, bytes) => assert.ok(fs.readFileSync(path).equals(bytes));

function webStream() {
  const chunks = [];
  const stream = new WritableStream({
    write: (chunk) => void chunks.push(chunk),
    close: () => void (stream.bytes = Buffer.concat(chunks)),
  });
  return stream;
}

describe('save', () => {
  test('every target gets the bytes that encode gives', async (t) => {
    const path = scratchFolder(t)('file');
    const several = { a: large, b: [1], c: large };
    for (const [arrays, options] of [
      [large],
      [several],
      [several, { compress: true }],
      [several, { dtype: 'float64', order: 'F' }],
      [several, { format: 'safetensors' }],
    ]) {
      const expected = encode(arrays, options);
      for (const target of [
        () => path,
        () => pathToFileURL(path),
        () => fs.createWriteStream(path),
      ]) {
        await save(target(), arrays, options);
        assertHolds(path, expected);
      }
      const stream = webStream();
      await save(stream, arrays, options);
      assert.ok(stream.bytes.equals(expected));
    }
  });

  test('the extension chooses the format, in any case', async (t) => {
    const inFolder = scratchFolder(t);
    for (const [name, format] of [
      ['a.NPZ', 'npz'],
      ['a.safetensors', 'safetensors'],
      ['a.other', 'npy'],
    ]) {
      await save(inFolder(name), [1]);
      const file = await open(inFolder(name));
      assert.deepEqual([file.format, file.names], [format, ['arr_0']]);
      await file.close();
    }
    await assert.rejects(save(inFolder('a.npy.gz'), [1]), npyError('unsupported', /gzip/));
  });

  test('a failure leaves the old file, and nothing else', async (t) => {
    const inFolder = scratchFolder(t);
    fs.writeFileSync(inFolder('a.npy'), 'old');
    const controller = new AbortController();
    await assert.rejects(save(inFolder('a.npy'), large, { dtype: 'int16' }), npyError('range'));
    await assert.rejects(
      save(inFolder('a.npy'), large, {
        signal: controller.signal,
        onProgress: () => controller.abort('no'),
      }),
      (reason) => reason === 'no',
    );
    await assert.rejects(save(inFolder('missing/a.npy'), large), npyError('io', /ENOENT/));
    await assert.rejects(save(inFolder(), large), npyError('io', /EISDIR/));
    assert.deepEqual(
      [fs.readdirSync(inFolder()), fs.readFileSync(inFolder('a.npy'), 'utf8')],
      [['a.npy'], 'old'],
    );
  });

  test(
    'replacing keeps links and permissions',
    { skip: process.platform === 'win32' },
    async (t) => {
      const inFolder = scratchFolder(t);
      fs.symlinkSync('real.npy', inFolder('link.npy'));
      await save(inFolder('link.npy'), [1]);
      fs.chmodSync(inFolder('real.npy'), 0o640);
      await save(inFolder('link.npy'), [2]);
      assert.ok(fs.lstatSync(inFolder('link.npy')).isSymbolicLink());
      assert.equal(fs.statSync(inFolder('real.npy')).mode & 0o777, 0o640);
      assertHolds(inFolder('real.npy'), encode([2]));
    },
  );

  test('a slow stream holds the work back', async () => {
    let [taken, lead] = [0, 0];
    const stream = new Writable({
      write: (chunk, _, done) => setTimeout(() => ((taken += chunk.length), done()), 5),
    });
    await save(stream, counting(4000, 1000), {
      onProgress: ({ done }) => (lead = Math.max(lead, done - taken)),
    });
    assert.ok(stream.writableFinished && lead < 5e6, `${lead}`);
  });

  test('a stream that fails gives an io error, and one that we give up on is aborted', async () => {
    await assert.rejects(
      save(new Writable({ write: (chunk, _, done) => done(new Error('full')) }), large),
      npyError('io', /full/),
    );
    await assert.rejects(
      save(new WritableStream({ write: () => Promise.reject(new Error('full')) }), large),
      npyError('io', /full/),
    );
    const controller = new AbortController();
    const abandoned = new Writable({ write: () => controller.abort() });
    await assert.rejects(save(abandoned, large, { signal: controller.signal }), {
      name: 'AbortError',
    });
    assert.ok(abandoned.destroyed);
    await assert.rejects(
      save('https://example.invalid/a.npy', [1]),
      npyError('argument', /local path/),
    );
  });
});

describe('a call that fails before it opens its target', () => {
  test('aborts a stream', async () => {
    const calls = [
      (target) => save(target, [1], { signal: AbortSignal.abort() }),
      (target) => convert('missing', target),
      (target) => createWriter(target, { typo: 1 }),
    ];
    for (const call of calls) {
      const { readable, writable } = new TransformStream();
      await assert.rejects(call(writable));
      await assert.rejects(new Response(readable).arrayBuffer());
    }
  });

  test('does not let a Node stream end the process', () => {
    const script = `import fs from 'node:fs';
      import { convert, load, pack, save } from 'npy-wasm';
      const [target, source] = [() => fs.createWriteStream('no/such'), () => fs.createReadStream('no/such')];
      const calls = [save(target(), [1]), convert('examples/sample.npz', target()), pack({ a: 'package.json', b: source() }, new WritableStream()), load(source())];
      console.log((await Promise.allSettled(calls)).map(({ reason }) => reason.code).join());`;
    assert.equal(
      execFileSync(process.execPath, ['--input-type=module', '-e', script], {
        cwd: ROOT,
        encoding: 'utf8',
      }),
      'io,io,io,io\n',
    );
  });
});

describe('createWriter', () => {
  test('refuses what it cannot finish', async (t) => {
    const inFolder = scratchFolder(t);
    await assert.rejects(
      createWriter(inFolder('a.safetensors')),
      npyError('unsupported', /convert/),
    );
    await assert.rejects(
      (await createWriter(inFolder('a.npy'))).close(),
      npyError('argument', /nothing was written/),
    );
    const writer = await createWriter(inFolder('a.npy'));
    await writer.write([1]);
    await Promise.all([writer.close(), writer.close()]);
    assert.deepEqual(fs.readdirSync(inFolder()), ['a.npy']);
  });

  test('rows of unknown number give the file that np.save would, from a reused buffer', async (t) => {
    const path = scratchFolder(t)('a.npy');
    const writer = await createWriter(path);
    const data = new Int32Array(400 * 500);
    for (let row = 0; row < 3000; row += 500) {
      data.set(rowsOf(row, row + 500).data);
      await writer.write({ data, shape: [500, 400] });
    }
    assert.ok(!fs.existsSync(path));
    await writer.close();
    assertHolds(path, encode(large));
    await assert.rejects(writer.write(large), npyError('argument', /closed/));
  });

  test('members grow too, stored or deflated', async (t) => {
    const path = scratchFolder(t)('a.npz');
    for (const compress of [false, true]) {
      const writer = await createWriter(path, { compress });
      const parts = [
        ['big', rowsOf(0, 1)],
        ['big', rowsOf(1, 2000)],
        ['big', rowsOf(2000, 3000)],
        ['words', ['abc']],
        ['words', ['d']],
        ['one', { data: [1], shape: [] }],
      ];
      await Promise.all([
        ...parts.map(([name, array]) => writer.write(array, { name })),
        writer.close(),
      ]);
      const arrays = await loadAll(path);
      assert.deepEqual(
        [arrays.get('big').data, toList(arrays.get('words')), toList(arrays.get('one'))],
        [large.data, ['abc', 'd'], 1],
      );
    }
  });

  test('a stream needs the shape first', async () => {
    for (const options of [{}, { format: 'npz' }, { format: 'npz', compress: true }]) {
      const stream = webStream();
      const writer = await createWriter(stream, { ...options, shape: [3000, 400] });
      for (const rows of [rowsOf(0, 1000), rowsOf(1000, 3000)]) await writer.write(rows);
      await writer.close();
      assert.deepEqual(parse(stream.bytes).data, large.data);
    }
    const unshaped = await createWriter(webStream());
    await unshaped.write([1]);
    await assert.rejects(unshaped.write([2]), npyError('argument', /give the whole `shape`/));
    const short = await createWriter(webStream(), { shape: [2] });
    await short.write([1]);
    await assert.rejects(short.close(), npyError('argument', /1 of the 2 rows/));
  });

  test('after a refused write, close() fails too, and leaves the old file', async (t) => {
    const inFolder = scratchFolder(t);
    const first = [[[1, 2]], { name: 'a' }];
    for (const [file, message, ...writes] of [
      ['a.npz', /not the start/, [[[1]], { shape: [2, 2] }]],
      ['a.npz', /unknown option/, [[1], { typo: 1 }]],
      ['a.npz', /must have \[n, 2\]/, first, [[[1]], { name: 'a' }]],
      ['a.npz', /are bool/, first, [[[true, false]], { name: 'a' }]],
      ['a.npz', /already/, first, [[3], { name: 'b' }], first],
      ['a.npy', /first write/, [[1]], [[1], { shape: [9] }]],
      ['a.npy', /holds one array/, [[1]], [[1], { name: 'b' }]],
    ]) {
      fs.writeFileSync(inFolder(file), 'old');
      const writer = await createWriter(inFolder(file));
      for (const write of writes.slice(0, -1)) await writer.write(...write);
      await assert.rejects(writer.write(...writes.at(-1)), npyError('argument', message));
      await assert.rejects(writer.close(), npyError('argument', message));
      assert.equal(fs.readFileSync(inFolder(file), 'utf8'), 'old');
    }
    assert.deepEqual(fs.readdirSync(inFolder()).sort(), ['a.npy', 'a.npz']);
  });

  test('an abort, a signal or a failed write leaves the old file', async (t) => {
    const inFolder = scratchFolder(t);
    fs.writeFileSync(inFolder('a.npy'), 'old');
    const ends = [
      (writer) => writer.abort(),
      (writer, controller) => controller.abort(),
      (writer) => assert.rejects(writer.write([1e9]), npyError('range')),
    ];
    for (const end of ends) {
      const controller = new AbortController();
      const writer = await createWriter(inFolder('a.npy'), {
        dtype: 'int8',
        signal: controller.signal,
      });
      await writer.write([1]);
      await end(writer, controller);
      await assert.rejects(writer.close());
      await writer.abort();
      assert.deepEqual(
        [fs.readdirSync(inFolder()), fs.readFileSync(inFolder('a.npy'), 'utf8')],
        [['a.npy'], 'old'],
      );
    }
  });
});

describe('append', () => {
  test('rows are added in place, to give the file that np.save would', async (t) => {
    const inFolder = scratchFolder(t);
    await append(inFolder('a.npy'), rowsOf(0, 9));
    const { ino } = fs.statSync(inFolder('a.npy'));
    await append(
      inFolder('a.npy'),
      parse(encode(rowsOf(9, 3000), { order: 'F' }), { order: 'keep' }),
    );
    assertHolds(inFolder('a.npy'), encode(large));
    assert.deepEqual(
      [fs.statSync(inFolder('a.npy')).ino, fs.readdirSync(inFolder())],
      [ino, ['a.npy']],
    );
  });

  test("rows take the file's byte order and string width", async (t) => {
    const path = scratchFolder(t)('a.npy');
    for (const [name, rows, last] of [
      ['big-endian', [7], 7],
      ['unicode', [['a', 'b']], ['a', 'b']],
      ['records-packed', parse(fixture('records-packed.npy')), { n: 2, x: 1.5, s: 'bc' }],
    ]) {
      fs.writeFileSync(path, fixture(`${name}.npy`));
      await append(path, rows);
      assert.deepEqual(toList(await load(path)).at(-1), last);
    }
  });

  test('what append creates, it can add to', async (t) => {
    const inFolder = scratchFolder(t);
    for (const [dtype, first, second] of [
      ['float8_e4m3fn', 1, 2],
      ['S', 'abc', 'd'],
    ]) {
      for (const value of [first, second]) await append(inFolder(dtype), [value], { dtype });
      assertHolds(inFolder(dtype), encode([first, second], { dtype }));
    }
  });

  test('a header with no room to grow is rewritten', async (t) => {
    const path = scratchFolder(t)('a.npy');
    fs.writeFileSync(path, npy(dict('|u1', '(9,)'), new Uint8Array(9)));
    await append(path, Uint8Array.of(1));
    assertHolds(path, encode(new Uint8Array(10).with(9, 1)));
  });

  test('members are added, to give the archive that save would', async (t) => {
    const path = scratchFolder(t)('a.npz');
    await append(path, { a: [1] });
    await append(path, { b: large, c: [2] });
    await append(path, [3]);
    await append(path, [4]);
    assertHolds(path, encode({ a: [1], b: large, c: [2], arr_0: [3], arr_1: [4] }));
  });

  test("another writer's archive keeps its members and comment", async (t) => {
    const path = scratchFolder(t)('a.npz');
    for (const old of [
      fixture('nothing.npz'),
      fixture('pair-deflated.npz'),
      zip([{ name: 'note', data: pack('hi'), descriptor: true }], { comment: 'kept', zip64: true }),
    ]) {
      fs.writeFileSync(path, old);
      await append(path, { large }, { compress: true });
      assert.deepEqual(
        await loadAll(path),
        new Map([...parseAll(old), ['large', parse(encode(large))]]),
      );
    }
    assert.ok(fs.readFileSync(path, 'latin1').endsWith('kept'));
  });

  for (const [old, arrays, code, message] of [
    [fixture('matrix.npy'), [[1, 2, 3, 4]], 'argument', /are float64, and the array is float32/],
    [fixture('matrix.npy'), new Float32Array(4), 'argument', /must have \[n, 4\]/],
    [fixture('fortran.npy'), { data: new Int16Array(12), shape: [1, 3, 4] }, 'argument', /Fortran/],
    [fixture('scalar.npy'), [1n], 'argument', /0-d/],
    [fixture('unicode.npy'), [['too long', '']], 'range', /U5/],
    [fixture('records.npy'), parse(fixture('records-packed.npy')), 'argument', /other fields/],
    [fixture('ragged.npy'), [1], 'unsupported', /object/],
    [pack(fixture('big-endian.npy'), fixture('scalar.npy')), [1], 'format', /would overwrite/],
    [fixture('big-endian.npy').subarray(0, -1), [1], 'truncated', /truncated/],
    [pack(fixture('pair.npz'), 'notes'), { z: [1] }, 'format', /5 bytes follow the archive/],
    [fixture('pair.npz'), { z: [1], y: [1] }, 'argument', /"y" already/],
    [fixture('pair.npz'), { z: large, w: { data: [300], dtype: 'uint8' } }, 'range', /300/],
    [fixture('model.safetensors'), [1], 'format', /not a whole .npy or .npz/],
  ]) {
    test(`refuses ${message}, and leaves the file untouched`, async (t) => {
      const inFolder = scratchFolder(t);
      fs.writeFileSync(inFolder('file'), old);
      await assert.rejects(append(inFolder('file'), arrays), npyError(code, message));
      assertHolds(inFolder('file'), old);
      assert.deepEqual(fs.readdirSync(inFolder()), ['file']);
    });
  }
});
