// Whatever a file holds, the outcome is a right result or an NpyError, and the module works after.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import {
  NpyError,
  convert,
  encode,
  format,
  load,
  loadAll,
  open,
  parse,
  parseAll,
  toList,
} from 'npy-wasm';
import { chunked, counting, dict, npy, pickled, zip } from './support/build.js';
import { fixture, fixturePath, npyError, scratchFolder } from './support/helpers.js';
import { seeded } from './support/random.js';
import { ROOT } from './support/server.js';

const SAMPLES = [
  'fortran.npy',
  'records.npy',
  'unicode.npy',
  'dates.npy',
  'pickle-2.npy',
  'pickle-5.npy',
  'data-frame.npy',
  'pair.npz',
  'pair-deflated.npz',
  'model.safetensors',
];

describe('damage', () => {
  test('a file cut at any offset is reported as such', async () => {
    for (const name of SAMPLES) {
      const bytes = fixture(name);
      // Eight bytes of safetensors are only a number.
      for (let end = name.endsWith('safetensors') ? 9 : 0; end < bytes.length; end++) {
        assert.throws(
          () => parseAll(bytes.subarray(0, end)),
          npyError('truncated'),
          `${name} at ${end}`,
        );
        if (end % 5 === 0)
          await assert.rejects(
            loadAll(chunked(bytes.subarray(0, end), 64)),
            npyError('truncated'),
            `${name} at ${end}`,
          );
      }
    }
  });

  test('random changes never get past an NpyError, nor past a CRC', () => {
    const random = seeded(1);
    for (const name of SAMPLES) {
      const original = fixture(name);
      const values = [...parseAll(original).values()];
      for (let round = 0; round < 600; round++) {
        const bytes = original.slice();
        for (let n = random.below(3); n >= 0; n--)
          bytes[random.below(bytes.length)] = random.pick([
            random.below(256),
            0,
            255,
            48 + random.below(10),
          ]);
        try {
          for (const array of parseAll(bytes).values()) {
            format(array);
            toList(array);
            if (name.endsWith('npz'))
              assert.ok(values.some((value) => `${value.data}` === `${array.data}`));
          }
        } catch (error) {
          assert.ok(error instanceof NpyError, `${name}, round ${round}: ${error.stack}`);
        }
      }
      assert.deepEqual([...parseAll(original).values()], values);
    }
  });

  test('a read that fails at any point is an io error', async () => {
    const array = counting(1500, 500);
    for (const bytes of [
      encode(array, { order: 'F' }),
      encode({ a: array, b: [1] }),
      encode({ a: array }, { compress: true }),
    ]) {
      for (const run of [loadAll, (source) => convert(source, new WritableStream())]) {
        for (let n = 0, isPastEnd = false; !isPastEnd; n++) {
          let reads = 0;
          const slice = async (start, end) =>
            reads++ === n ? Promise.reject(new Error('bad sector')) : bytes.subarray(start, end);
          const result = await run({ byteLength: bytes.length, slice }).catch((error) => error);
          isPastEnd = reads <= n;
          if (isPastEnd) assert.ok(!(result instanceof Error), result);
          else npyError('io', /bad sector/)(result);
        }
      }
    }
  });

  test(
    'no file stays open after a failure',
    { skip: !fs.existsSync('/proc/self/fd') },
    async (t) => {
      const inFolder = scratchFolder(t);
      fs.writeFileSync(inFolder('cut'), fixture('pair.npz').subarray(0, 99));
      const openFiles = () => fs.readdirSync('/proc/self/fd').length;
      const before = openFiles();
      await assert.rejects(open(inFolder('cut')));
      await assert.rejects(load(fixturePath('pair.npz')));
      await assert.rejects(load(fixturePath('matrix.npy'), { signal: AbortSignal.abort() }));
      await assert.rejects(convert(fixturePath('pair.npz'), inFolder('a.npy')));
      assert.equal(openFiles(), before);
    },
  );
});

describe('limits', () => {
  for (const [name, file, needed] of [
    ['headerBytes', 'matrix.npy', 128],
    ['directoryBytes', 'pair.npz', 102],
    ['members', 'pair.npz', 2],
    ['members', 'model.safetensors', 6],
    ['rank', 'fortran.npy', 3],
    ['depth', 'records.npy', 5],
    ['pickleBytes', 'ragged.npy', fixture('ragged.npy').length - 128],
    ['values', 'unicode.npy', 20],
    ['decodedBytes', 'pair-deflated.npz', 56],
  ]) {
    test(`${name} holds on both sides of its value, in ${file}`, () => {
      assert.ok(parseAll(fixture(file), { limits: { [name]: needed } }).size);
      assert.throws(
        () => parseAll(fixture(file), { limits: { [name]: needed - 1 } }),
        npyError('limit', new RegExp(`limits.${name}`)),
      );
    });
  }

  test('an unknown or impossible limit is an error', () => {
    for (const limits of [{ bytes: 1 }, { members: -1 }, { depth: Infinity }])
      assert.throws(() => parse(fixture('matrix.npy'), { limits }), npyError('argument'));
  });

  test('the deepest nesting that can be allowed fits the stack', () => {
    const limits = { depth: 1000 };
    assert.ok(parse(pickled(`N${'\x85'.repeat(998)}`), { limits }));
    assert.ok(
      encode(
        parse(npy(dict(`${"[('a',".repeat(499)}'u1'${')]'.repeat(499)}`, '(0,)')), { limits }),
      ),
    );
  });

  test('an array too large for the runtime points to slices and batches', async () => {
    const header = npy(dict('|u1', `(${2 ** 50},)`));
    const source = {
      byteLength: header.length + 2 ** 50,
      slice: (start, end) => Buffer.concat([header.subarray(start)], end - start),
    };
    for (const limits of [{}, { decodedBytes: Infinity }])
      await assert.rejects(load(source, { limits }), npyError('limit', /`slice` or batches/));
    assert.deepEqual(toList(await load(source, { slice: '-2:' })), [0, 0]);
  });

  test('what expands out of nothing is refused within 64 MB of heap and a few seconds', (t) => {
    const inFolder = scratchFolder(t);
    const huge = npy(dict('|u1', `(${2 ** 35},)`));
    const bombs = {
      deflate: zip(
        [
          {
            name: 'a.npy',
            data: huge,
            size: huge.length + 2 ** 35,
            method: 8,
            stored: Buffer.concat([Uint8Array.of(0, 255, 255, 0, 0), huge], 2 ** 25),
          },
        ],
        { zip64: true },
      ),
      strings: npy(dict('<U0', `(${2 ** 50},)`)),
      void: npy(dict('|V0', `(${2 ** 50},)`)),
      records: npy(dict('[]', `(${2 ** 50},)`)),
      subarrays: npy(
        dict(`[('a', 'u1'), ('b', '<f8', (${2 ** 50}, 0))]`, '(1,)'),
        Uint8Array.of(1),
      ),
      lists: npy(dict('<f8', `(${2 ** 50}, 0)`)),
      nesting: npy('['.repeat(1e6), undefined, 2),
    };
    for (const [name, bytes] of Object.entries(bombs)) fs.writeFileSync(inFolder(name), bytes);
    const script = `import { load, toList } from 'npy-wasm';
      for (const path of process.argv.slice(1)) console.log(await load(path).then(toList).catch((error) => error.code));
      console.log(process.resourceUsage().maxRSS < 400_000);`;
    const args = [
      '--max-old-space-size=64',
      '--input-type=module',
      '-e',
      script,
      ...Object.keys(bombs).map(inFolder),
    ];
    assert.equal(
      execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8', timeout: 60_000 }),
      `${'limit\n'.repeat(7)}true\n`,
    );
  });
});

describe('memory', () => {
  test('is flat over 100,000 mixed calls, good and bad', (t) => {
    const script = `import { readFileSync } from 'node:fs';
      const memories = [], { Instance } = WebAssembly;
      WebAssembly.Instance = function (...args) { const made = new Instance(...args); memories.push(made.exports.memory); return made; };
      const { encode, parseAll } = await import('npy-wasm');
      const files = process.argv.slice(1).map((path) => readFileSync(path));
      const calls = files.flatMap((bytes) => [() => encode(parseAll(bytes)), () => parseAll(bytes.subarray(0, -9)), () => parseAll(bytes, { dtype: 'int8', slice: '::-1' })]);
      calls.push(() => encode({ a: ['x'] }, { compress: true }));
      const run = (count) => {
        for (let i = 0; i < count; i++) try { calls[i % calls.length](); } catch (error) { if (error.name !== 'NpyError') throw error; }
        gc();
        return [memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0), process.memoryUsage().heapUsed];
      };
      console.log(JSON.stringify([run(10_000), run(100_000)]));`;
    const paths = [
      'fortran.npy',
      'records.npy',
      'ragged.npy',
      'pair-deflated.npz',
      'model.safetensors',
    ].map(fixturePath);
    const memories = JSON.parse(
      execFileSync(
        process.execPath,
        ['--expose-gc', '--input-type=module', '-e', script, ...paths],
        { cwd: ROOT },
      ),
    );
    const [[wasmBefore, heapBefore], [wasmAfter, heapAfter]] = memories;
    t.diagnostic(`wasm ${wasmBefore} to ${wasmAfter}, heap ${heapBefore} to ${heapAfter}`);
    assert.equal(wasmAfter, wasmBefore);
    assert.ok(heapAfter < heapBefore + 2e6);
  });

  test('no output holds bytes from an earlier call', () => {
    const outputs = () => [
      encode(
        { a: ['x', 'longer'], b: parse(fixture('records.npy')), c: [1.5] },
        { compress: true },
      ),
      encode({ é: [true] }),
      encode({ a: [1] }, { format: 'safetensors', dtype: 'complex64' }),
      parse(fixture('fortran.npy'), { dtype: 'complex128', slice: '::-1' }).data,
    ];
    const first = outputs();
    const secret = { data: new Uint8Array(400_000).fill(0xa5), shape: [500, 800] };
    parseAll(encode({ secret, text: ['\ua5a5'.repeat(9999)] }, { compress: true, order: 'F' }));
    assert.deepEqual(outputs(), first);
  });
});
