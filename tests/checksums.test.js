// No part of damaged deflated data is returned, and no damage passes into a converted file.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { convert, encode, load, loadStats, open, parse, verify } from 'npy-wasm';
import { bytesOf, zip } from './support/build.js';
import { npyError } from './support/helpers.js';
import { seeded } from './support/random.js';

const ROW_LENGTH = 1000;
const isChecksumError = npyError('checksum');
const createSink = () => new WritableStream();

function createNpy(rowCount) {
  const random = seeded(1);
  const data = Int32Array.from({ length: rowCount * ROW_LENGTH }, () => 1000 * random());
  return bytesOf(encode({ data, shape: [rowCount, ROW_LENGTH] }));
}

/** Level 0 stores its input, so that a flipped bit changes one value and nothing else. */
const COMPRESSORS = {
  '.npz': (npy) => zip([{ name: 'a.npy', data: npy, deflate: { level: 0 } }]),
  '.npy.gz': (npy) => gzipSync(npy, { level: 0 }),
};

function flipBit(bytes, offset) {
  const copy = Buffer.from(bytes);
  copy[offset] ^= 1;
  return copy;
}

function countReads(bytes) {
  const source = {
    bytesRead: 0,
    byteLength: bytes.length,
    slice: (start, end) => ((source.bytesRead += end - start), bytes.subarray(start, end)),
  };
  return source;
}

for (const [extension, compress] of Object.entries(COMPRESSORS)) {
  for (const rowCount of [100, 1000]) {
    const npy = createNpy(rowCount);
    const sound = compress(npy);
    const damaged = flipBit(sound, 1000);
    const firstRow = parse(npy, { slice: '0' }).data;

    test(`a part of a damaged ${extension} of ${rowCount} rows is an error`, async () => {
      for (const options of [{ slice: '0' }, { slice: ':2, :5' }, { take: [1, 0] }]) {
        assert.throws(() => parse(damaged, options), isChecksumError);
        await assert.rejects(load(damaged, options), isChecksumError);
        await assert.rejects(load(new Blob([damaged]).stream(), options), isChecksumError);
        await assert.rejects(loadStats(damaged, options), isChecksumError);
      }
      assert.notDeepEqual((await load(damaged, { slice: '0', verify: false })).data, firstRow);
    });

    test(`so is its first batch, every time (${extension}, ${rowCount} rows)`, async () => {
      for (const source of [damaged, new Blob([damaged]).stream()]) {
        await using file = await open(source);
        await assert.rejects(file.read({ slice: '0' }), isChecksumError);
        await file.read({ slice: '-1', verify: false });
        for (const options of [{}, { slice: ':4' }, { shuffle: 1 }, {}])
          await assert.rejects(file.batches({ rows: 2, ...options }).next(), isChecksumError);
      }
    });

    test(`an open ${extension} of ${rowCount} rows is checked once`, async () => {
      const source = countReads(sound);
      await using file = await open(source);
      assert.deepEqual((await file.read({ slice: '0' })).data, firstRow);
      assert.ok(source.bytesRead >= sound.length - 1000);
      source.bytesRead = 0;
      assert.deepEqual((await file.read({ slice: '0' })).data, firstRow);
      assert.deepEqual((await file.batches({ rows: 1, slice: ':1' }).next()).value.data, firstRow);
      assert.ok(source.bytesRead < sound.length / 2, `${source.bytesRead}`);
    });
  }
}

test('the first of several arrays in a damaged .npy.gz is an error', async () => {
  const bytes = COMPRESSORS['.npy.gz'](Buffer.concat([createNpy(100), createNpy(100)]));
  await assert.rejects(load(flipBit(bytes, 1000)), isChecksumError);
});

test('an open .npy.gz stream gives one slice after another', async () => {
  const npy = createNpy(1000);
  await using file = await open(new Blob([gzipSync(npy)]).stream());
  for (const slice of ['0', '500'])
    assert.deepEqual((await file.read({ slice })).data, parse(npy, { slice }).data);
});

test('with verify: false, an open gzip stream gives batches as it arrives', async () => {
  const bytes = COMPRESSORS['.npy.gz'](createNpy(1000));
  let byteCount = 0;
  async function* createStream() {
    while (byteCount < bytes.length) yield bytes.subarray(byteCount, (byteCount += 65536));
  }
  await using file = await open(createStream(), { verify: false });
  const batches = file.batches({ rows: 10 });
  await batches.next();
  assert.ok(byteCount < bytes.length / 4, `${byteCount}`);
  assert.equal((await Array.fromAsync(batches)).length, 99);
});

test('convert checks all of a member that it takes a slice from', async () => {
  const npy = createNpy(100);
  for (const deflate of [undefined, { level: 0 }]) {
    const damaged = flipBit(zip([{ name: 'a.npy', data: npy, deflate }]), 1000);
    const options = { slice: ':1', format: 'npz' };
    await assert.rejects(convert(damaged, createSink(), options), isChecksumError);
    await convert(damaged, createSink(), { ...options, read: { verify: false } });
  }
});

test('verify counts a member with a chunk index as checked', async () => {
  const archive = bytesOf(encode({ a: parse(createNpy(1000)) }, { compress: true }));
  assert.ok(archive.includes('sozip'));
  assert.deepEqual((await verify(archive)).checked, ['a']);
});
