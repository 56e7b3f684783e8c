// Seeking in deflated members: by our chunk index, and by restart points in other writers' files.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { constants, inflateRawSync } from 'node:zlib';
import { readFileSync } from 'node:fs';
import {
  append,
  convert,
  createWriter,
  encode,
  load,
  loadAll,
  open,
  parse,
  verify,
} from 'npy-wasm';
import { bytesOf, crc32, zip } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { seeded } from './support/random.js';
import './support/still-clock.js';

const CHUNK = 1 << 20;
const [ROWS, WIDTH] = [1500, 1000];
const random = seeded(1);
const array = {
  data: Int32Array.from({ length: ROWS * WIDTH }, () => Math.floor(50_000 ** random())),
  shape: [ROWS, WIDTH],
};
const rowsOf = (...rows) =>
  Int32Array.from(rows.flatMap((row) => [...array.data.subarray(row * WIDTH, (row + 1) * WIDTH)]));
const ours = bytesOf(encode({ 'set/a': array, b: [1] }, { compress: true }));
const name = 'set/a';

function counted(bytes) {
  const source = {
    bytesRead: 0,
    byteLength: bytes.length,
    slice: (start, end) => ((source.bytesRead += end - start), bytes.slice(start, end)),
  };
  return source;
}

/** Reads the first member's index as the SOZip specification lays it out. */
function indexOf(archive, indexName) {
  const header = archive.indexOf(indexName) - 30;
  const at = header + 30 + indexName.length + archive.readUInt16LE(header + 28);
  const [version, skip, chunkSize, offsetSize] = [0, 4, 8, 12].map((n) =>
    archive.readUInt32LE(at + n),
  );
  const [size, storedSize] = [16, 24].map((n) => Number(archive.readBigUInt64LE(at + n)));
  const offsetsAt = at + 32 + skip;
  const offsets = Array.from({ length: Math.floor((size - 1) / chunkSize) }, (_, i) =>
    Number(archive.readBigUInt64LE(offsetsAt + 8 * i)),
  );
  const start = 30 + archive.readUInt16LE(26) + archive.readUInt16LE(28);
  assert.deepEqual([version, offsetSize, archive.readUInt16LE(header + 8)], [1, 8, 0]);
  assert.equal(
    crc32(archive.subarray(at, offsetsAt + 8 * offsets.length)),
    archive.readUInt32LE(header + 14),
  );
  return { crcsAt: at + 36, offsetsAt, chunkSize, start, bounds: [0, ...offsets, storedSize] };
}

function assertIndexed(archive, indexName) {
  const { chunkSize, start, bounds } = indexOf(archive, indexName);
  const content = bytesOf(encode(array));
  assert.equal(bounds.length - 1, Math.ceil(content.length / CHUNK));
  bounds.slice(1).forEach((end, i) => {
    const chunk = archive.subarray(start + bounds[i], start + end);
    const inflated = inflateRawSync(chunk, { finishFlush: constants.Z_SYNC_FLUSH });
    assert.ok(inflated.equals(content.subarray(i * chunkSize, (i + 1) * chunkSize)), `chunk ${i}`);
  });
}

describe('a chunk index', () => {
  test('follows SOZip, and zlib inflates each chunk alone', () =>
    assertIndexed(ours, 'set/.a.npy.sozip.idx'));

  test('is written for rows that come in parts, and is kept by append', async (t) => {
    const path = scratchFolder(t)('a.npz');
    const writer = await createWriter(path, { compress: true });
    for (let row = 0; row < ROWS; row += 500)
      await writer.write(
        { data: array.data.subarray(row * WIDTH, (row + 500) * WIDTH), shape: [500, WIDTH] },
        { name: 'a' },
      );
    await writer.close();
    await append(path, { b: array }, { compress: true });
    const archive = readFileSync(path);
    assertIndexed(archive, '.a.npy.sozip.idx');
    for (const name of ['a', 'b']) {
      const source = counted(archive);
      assert.deepEqual((await load(source, { name, slice: '-1' })).data, rowsOf(ROWS - 1));
      assert.ok(source.bytesRead < CHUNK, `${source.bytesRead}`);
    }
  });

  test("makes rows cost their chunks, and the header's once", async () => {
    const { bounds } = indexOf(ours, 'set/.a.npy.sozip.idx');
    const source = counted(ours);
    await using file = await open(source);
    for (const chunkIndexes of [
      [0, 2, 5],
      [2, 5],
    ]) {
      source.bytesRead = 0;
      const { data } = await file.read({ name, take: [1400, 700, 1401] });
      assert.deepEqual(data, rowsOf(1400, 700, 1401));
      const expected = chunkIndexes.reduce((sum, i) => sum + bounds[i + 1] - bounds[i], 0);
      assert.ok(Math.abs(source.bytesRead - expected) < 10_000, `${source.bytesRead} ${expected}`);
    }
  });

  test('gives what inflating from the start gives', async () => {
    for (const options of [
      {},
      { slice: '::-1' },
      { slice: '261:263' },
      { slice: ':, 5', dtype: 'float64' },
    ])
      assert.deepEqual(await load(ours, { name, ...options }), parse(ours, { name, ...options }));
    assert.deepEqual([...(await loadAll(ours)).keys()], [name, 'b']);
  });

  test('that is wrong never gives wrong values', async () => {
    const { crcsAt, offsetsAt, bounds } = indexOf(ours, 'set/.a.npy.sozip.idx');
    const shift = (bytes, at, size) => bytes.copyWithin(at, at + size, at + 2 * size);
    const faults = [
      (bytes) => (bytes[offsetsAt + 8] ^= 1),
      (bytes) => (bytes[crcsAt + 8] ^= 1),
      (bytes) => bytes.writeUInt32LE(CHUNK - 4, crcsAt - 28),
      // Chunk 2 is given the bytes of chunk 3, without and with its CRC.
      ...[false, true].map((withCrc) => (bytes) => {
        [bounds[3], bounds[4], bounds[4] + 1].forEach((start, i) =>
          bytes.writeBigUInt64LE(BigInt(start), offsetsAt + 8 + 8 * i),
        );
        if (withCrc) shift(bytes, crcsAt + 8, 4);
      }),
    ];
    for (const fault of faults) {
      const bytes = Buffer.from(ours);
      fault(bytes);
      assert.deepEqual((await load(bytes, { name, slice: '600' })).data, rowsOf(600));
      assert.deepEqual((await load(bytes, { name })).data, array.data);
    }
  });

  test('lets a slice notice damage', async () => {
    const { start, bounds } = indexOf(ours, 'set/.a.npy.sozip.idx');
    const bytes = Buffer.from(ours);
    bytes[start + bounds[2] + 5000] ^= 16;
    assert.deepEqual((await load(bytes, { name, slice: '1400' })).data, rowsOf(1400));
    await assert.rejects(load(bytes, { name, slice: '700' }), ({ code }) =>
      ['checksum', 'format', 'truncated'].includes(code),
    );
    assert.equal((await verify(bytes)).ok, false);
  });

  test('does not hide damage to the header, which is in another chunk', async () => {
    const noise = { data: random.bytes(3 * CHUNK), shape: [3072, 1024] };
    for (const [text, damagedText] of [
      ['(3072, 1024)', '(3072, 1020)'],
      ['(3072, 1024)', '(1024, 3072)'],
      ["'|u1'", "'|i1'"],
    ]) {
      const bytes = bytesOf(encode({ noise }, { compress: 1 }));
      const offset = bytes.indexOf(text);
      assert.ok(offset > 0 && bytes.includes('sozip'));
      bytes.write(damagedText, offset);
      await using file = await open(bytes);
      await file.read({ slice: '-1', verify: false });
      for (const options of [{ slice: '-1' }, { take: [-1] }])
        await assert.rejects(file.read(options), npyError('checksum'));
      await assert.rejects(
        convert(bytes, new WritableStream(), { slice: '-1', read: { recover: false } }),
        npyError('checksum'),
      );
    }
  });

  test('is left out where independent chunks would cost much room', () => {
    const period = random.bytes(20_000);
    const data = new Uint8Array(5 * CHUNK).map((_, i) => period[i % period.length]);
    const archive = bytesOf(encode({ data: { data } }, { compress: true }));
    assert.ok(!archive.includes('sozip'));
    assert.deepEqual(parse(archive).data, data);
  });
});

describe('restart points', () => {
  const theirs = (crc) => zip([{ name: 'a.npy', data: encode(array), deflate: { level: 1 }, crc }]);

  test('make scattered reads of an open file cost little more than one pass', async () => {
    const source = counted(theirs());
    const file = await open(source);
    for (let i = 0; i < 20; i++) {
      const row = Math.floor(random() * ROWS);
      assert.deepEqual((await file.read({ slice: `${row}` })).data, rowsOf(row));
    }
    assert.ok(source.bytesRead < 3 * source.byteLength, `${source.bytesRead}`);
  });

  test('carry the checksum, whether or not earlier reads kept it', async () => {
    const [sound, damaged] = await Promise.all([open(theirs()), open(theirs(1))]);
    for (const file of [sound, damaged]) await file.read({ slice: '1300', verify: false });
    for (const row of [1300, ROWS - 1]) {
      assert.deepEqual((await sound.read({ slice: `${row}` })).data, rowsOf(row));
      await assert.rejects(damaged.read({ slice: `${row}` }), npyError('checksum'));
    }
  });

  test('let reversed batches run in little memory', async () => {
    for (const source of [theirs(), ours]) {
      const file = await open(source, { limits: { decodedBytes: 3e6 } });
      let row = ROWS - 1;
      for await (const { data } of file.batches({ name: file.names[0], slice: '::-1', rows: 50 })) {
        assert.deepEqual(data.subarray(0, WIDTH), rowsOf(row));
        row -= 50;
      }
      assert.equal(row, -1);
    }
  });
});
