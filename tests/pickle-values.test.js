// The values that people pickle in a .npy, their dotted names, and what they may cost.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { field, load, open, parse, loadStats, toDense, toList, toSparse } from 'npy-wasm';
import { chunked, collect, pack, pickled, recording, zip } from './support/build.js';
import { byteArray, call, checkpoint, text } from './support/checkpoints.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';
import './support/still-clock.js';

const VALUES = checkpoint('values.npy');
const values = () => parse(VALUES).data[0];
const micros = (iso) => BigInt(Date.parse(iso)) * 1000n;

test('dates and durations are 0-d arrays, in UTC and to the last digit', () => {
  const found = ['date', 'repeated_hour', 'span', 'stamp'].map((key) => values().get(key));
  assert.deepEqual(
    found.map(({ dtype, shape, data }) => [dtype, shape.length, ...data]),
    [
      ['datetime64[D]', 0, 12649n],
      ['datetime64[us]', 0, micros('2021-10-31T01:30Z') + 6n],
      ['timedelta64[us]', 0, -86_397_999_997n],
      ['datetime64[ns]', 0, micros('2020-01-01T00:00Z') * 1000n + 1n],
    ],
  );
});

test("pytz's zones are respected, and a time in an unknown zone is not taken for UTC", () => {
  const string = (value) => `U${String.fromCharCode(value.length)}${value}`;
  const noonIn = (zone) =>
    parse(pickled(call('datetime', 'datetime', string('\x07\xe4\x06\x01\x0c\0\0\0\0\0'), zone)))
      .data[0];
  for (const [zone, utc] of [
    [call('pytz', '_UTC'), '12:00'],
    [call('pytz', '_p', string('Europe/Paris'), 'I3600\n', 'K\0', string('CET')), '11:00'],
    [call('pytz', '_p', string('Etc/GMT+2')), '14:00'],
    [call('pytz', 'FixedOffset', 'I-90\n'), '13:30'],
  ])
    assert.equal(noonIn(zone).data[0], micros(`2020-06-01T${utc}Z`));
  for (const zone of [call('mine', 'Zone', string('UTC')), call('pytz', '_p', string('Mars/Gale'))])
    assert.equal(noonIn(zone).pyClass, 'datetime.datetime');
});

test('the columns of records with text are typed', () => {
  const when = field(parse(checkpoint('records.npy')), 'when');
  assert.equal(when.dtype, 'datetime64[us]');
  assert.deepEqual(when.data, BigInt64Array.of(micros('2024-01-01T01:00Z'), -(2n ** 63n)));
});

test('a masked array has its data and its mask, and hidden values are not counted', async () => {
  const { data, mask } = values().get('masked');
  assert.deepEqual(data, BigInt64Array.of(0n, 2n, 4n, 1n, 3n, 5n));
  assert.deepEqual(mask, Uint8Array.of(0, 1, 0, 0, 0, 0));
  assert.deepEqual(
    (await load(VALUES, { name: 'masked' })).data,
    Float64Array.of(0, NaN, 4, 1, 3, 5),
  );
  assert.deepEqual((await load(VALUES, { name: 'masked.mask' })).data, mask);
  assert.equal((await loadStats(VALUES, { name: 'masked' })).mean, 13 / 5);

  const objects = checkpoint('masked-objects.npy');
  assert.deepEqual(parse(objects, { slice: '1:' }).mask, Uint8Array.of(1, 0));
  assert.deepEqual(parse(objects, { dtype: 'float32' }).data, Float32Array.of(1, NaN, 3));
});

test("SciPy's matrices and union dtypes are read", () => {
  assert.deepEqual(toDense(toSparse(values().get('sparse'))).data, Float64Array.of(0, 1.5, 2, 0));
  assert.deepEqual(values().get('union').data, Uint32Array.of(0x04030201));
});

test('an object array of numbers casts', async () => {
  const bytes = checkpoint('numbers.npy');
  const cast = (dtype, slice) => parse(bytes, { dtype, slice }).data;
  assert.deepEqual(cast('float64'), Float64Array.of(1, 2.5, NaN, 1, 2 ** 63, 4));
  assert.deepEqual(cast('int64', ':, :2'), BigInt64Array.of(1n, 2n, 1n, 2n ** 63n - 1n));
  assert.deepEqual(cast('complex64', '0, :2'), Float32Array.of(1, 0, 2.5, 0));
  assert.deepEqual(cast('bool', '0'), Uint8Array.of(1, 1, 0));
  assert.throws(() => cast('int64'), npyError('range', /NaN/i));
  assert.throws(() => parse(VALUES, { dtype: 'float64' }), npyError('unsupported', /not a number/));
  const batches = await collect((await open(bytes)).batches({ rows: 1, dtype: 'float32' }));
  assert.deepEqual(batches[0].data, Float32Array.of(1, 2.5, NaN));
});

test("a dict's values have dotted names and their own types, and None hides nothing", async () => {
  const file = await open(VALUES);
  const { names, metadata } = await file.parts();
  const dtypes = {};
  for (const name of names) dtypes[name] = (await file.info(name)).dtype;
  const { date, lr, sizes, title, 'ragged.1': ragged, 'sparse.indptr': indptr } = dtypes;
  assert.deepEqual(
    [date, lr, sizes, title, ragged, indptr],
    ['datetime64[D]', 'float32', 'int64', 'U1', 'float64', 'int32'],
  );
  assert.deepEqual([metadata.seed, metadata.gaps], [null, [1, null, null]]);
  assert.deepEqual((await (await open(checkpoint('numbers.npy'))).parts()).names, []);
});

test('a dotted name reaches into a stream, a gzip file and a member of a .npz', async () => {
  const npz = (more) => zip([{ name: 'run.npy', data: VALUES, ...more }]);
  for (const [source, name] of [
    [chunked(VALUES, 50), 'ragged.1'],
    [gzipSync(VALUES), 'ragged.1'],
    [npz(), 'run.ragged.1'],
    [npz({ deflate: {} }), 'run.ragged.1'],
  ])
    assert.deepEqual(toList(await load(source, { name })), [2, 3.5]);
  await assert.rejects(load(npz({ crc: 1 }), { name: 'run.lr' }), npyError('checksum'));
  await assert.rejects(load(VALUES, { name: 'nothing' }), npyError('not-found', /"date"/));
  assert.throws(() => parse(VALUES, { name: 'lr' }), npyError('not-found', /load\(\)/));
  assert.deepEqual(parse(pack(VALUES, checkpoint('numbers.npy')), { name: 'arr_1' }).shape, [2, 3]);
});

test('one array of a saved dict costs its own bytes', async () => {
  const [large, small] = [new Uint8Array(8e6), new Uint8Array(999).fill(7)];
  const source = recording(
    pickled(pack('(', text('a'), byteArray(large), text('b'), byteArray(small), 'd')),
  );
  assert.deepEqual((await load(source, { name: 'b' })).data, small);
  assert.ok(source.bytesRead < 2e6, `${source.bytesRead} bytes`);
});

test('a limit on values bounds the heap, whatever they are', (t) => {
  const path = scratchFolder(t);
  // 1.2 million values stand for 38 MB. Each kind is read in ever larger numbers until it is refused.
  const kinds = {
    dicts: '}',
    sets: '\x8f',
    lists: 'N\x85',
    bytes: 'C\0',
    strings: `X\x2d\x01\0\0\xc4\x80${'a'.repeat(299)}`,
    integers: `\x8a\x40${'7'.repeat(64)}`,
    instances: 'h\x01)R',
    dates: 'h\x02h\x03R',
    arrays: 'h\x04h\x05R',
  };
  const dtype = `${call('numpy', 'dtype', 'U\x02u1')}(K\x03U\x01|NNNK\0K\0K\0tb`;
  const shared = `cm\nC\nq\x010cdatetime\ndate\nq\x020C\x04\x07\xe4\x01\x01\x85q\x030cnumpy\n_frombuffer\nq\x040(C\x01a${dtype}K\x01\x85U\x01Ctq\x050`;
  const [head, tail] = pickled('@').toString('latin1').split('@');
  writeFileSync(path('input.json'), JSON.stringify({ kinds, head: head + shared, tail }));
  const script = `
    import { readFileSync } from 'node:fs';
    import { parse } from 'npy-wasm';
    const { kinds, head, tail } = JSON.parse(readFileSync(process.argv[1]));
    for (const [kind, opcodes] of Object.entries(kinds))
      try {
        for (let count = 12000; ; count = Math.ceil(1.7 * count)) {
          const items = Buffer.alloc(count * opcodes.length, opcodes, 'latin1');
          const parts = [Buffer.from(head + '(', 'latin1'), items, Buffer.from('t' + tail, 'latin1')];
          parse(Buffer.concat(parts), { limits: { values: 1.2e6 } });
        }
      } catch (error) {
        console.log(kind, error.code);
      }`;
  const args = ['--max-old-space-size=64', '--input-type=module', '-e', script, path('input.json')];
  assert.deepEqual(
    execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' }).trim().split('\n'),
    Object.keys(kinds).map((kind) => `${kind} limit`),
  );
});

test('a pickle that is larger than decodedBytes is refused before it is inflated', async () => {
  const source = zip([
    { name: 'a.npy', data: pickled(pack('B', [3e6, 4], new Uint8Array(3e6))), deflate: {} },
  ]);
  const limits = { decodedBytes: 1e6 };
  await assert.rejects(load(source, { limits }), npyError('limit', /pickle's size.*decodedBytes/));
});
