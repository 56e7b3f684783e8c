// Writing past the classic zip fields, without writing gigabytes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { append, createWriter, encode, load, toList } from 'npy-wasm';
import { formatZipEnd, formatZipRecords } from '../js/wasm/writers.js';
import { pack, zip } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';

/** Says that the value is in the zip64 record. */
const ELSEWHERE = [2 ** 32 - 1, 4];
const zip64Field = (...values) =>
  pack([1, 2], [8 * values.length, 2], ...values.map((value) => [value, 8]));
const assertBytes = (found, ...expected) => assert.deepEqual(Buffer.from(found), pack(...expected));

const MEMBER = { fileName: 'a', deflated: true, hasDescriptor: true, crc: 7 };

test('sizes and offsets widen at 2 GiB, each by itself', () => {
  const [narrow, wide] = [2 ** 31 - 1, 2 ** 31];
  for (const [size, storedSize, offset, version, fields, extra] of [
    [
      narrow,
      9,
      narrow,
      20,
      [
        [9, 4],
        [narrow, 4],
        [narrow, 4],
      ],
      '',
    ],
    [wide, 9, 0, 45, [ELSEWHERE, ELSEWHERE, [0, 4]], zip64Field(wide, 9)],
    [narrow, wide, 0, 45, [ELSEWHERE, ELSEWHERE, [0, 4]], zip64Field(narrow, wide)],
    [8, 9, wide, 45, [[9, 4], [8, 4], ELSEWHERE], zip64Field(wide)],
    [2 ** 40, 9, 2 ** 41, 45, Array(3).fill(ELSEWHERE), zip64Field(2 ** 40, 9, 2 ** 41)],
  ]) {
    const maxSize = Math.max(size, storedSize);
    const { descriptor, central } = formatZipRecords({
      ...MEMBER,
      size,
      storedSize,
      offset,
      maxSize,
    });
    const width = maxSize < wide ? 4 : 8;
    assertBytes(descriptor, 'PK\x07\x08', [7, 4], [storedSize, width], [size, width]);
    assertBytes(central.subarray(6, 8), [version, 2]);
    assertBytes(central.subarray(20, 32), fields[0], fields[1], [1, 2], [extra.length, 2]);
    assertBytes(central.subarray(42), fields[2], 'a', extra);
  }
});

test('the end record widens at 65,535 members, or at 2 GiB', () => {
  const comment = pack('hi');
  for (const [count, offset, isWide, classic] of [
    [65_534, 2 ** 31 - 100, false, [65_534, 2 ** 31 - 100]],
    [65_535, 0, true, [65_535, 0]],
    [70_000, 0, true, [65_535, 0]],
    [1, 2 ** 31 - 99, true, [1, 2 ** 31 - 99]],
    [1, 2 ** 40, true, [1, 2 ** 32 - 1]],
  ]) {
    const record = pack('PK\x06\x06', [44, 8], [0x32d, 2], [45, 2], [0, 8]);
    const totals = pack([count, 8], [count, 8], [99, 8], [offset, 8]);
    const locator = pack('PK\x06\x07', [0, 4], [offset + 99, 8], [1, 4]);
    assertBytes(
      formatZipEnd({ offset, size: 99, count, comment }),
      isWide ? pack(record, totals, locator) : '',
      pack('PK\x05\x06', [0, 4], [classic[0], 2], [classic[0], 2], [99, 4], [classic[1], 4]),
      [2, 2],
      comment,
    );
  }
});

test('a member that will pass 4 GiB says so before its data, which stays aligned', async () => {
  const { readable, writable } = new TransformStream();
  const reader = readable.getReader();
  const writer = await createWriter(writable, { format: 'npz', shape: [2 ** 33] });
  const writing = writer.write(new Uint8Array(4 << 20), { name: 'a' });
  const local = Buffer.from((await reader.read()).value);
  await Promise.allSettled([reader.cancel(), writing, writer.abort()]);

  assertBytes(local.subarray(0, 8), 'PK\x03\x04', [45, 2], [0x808, 2]);
  assertBytes(local.subarray(18, 26), ELSEWHERE, ELSEWHERE);
  assertBytes(local.subarray(30, 55), 'a.npy', zip64Field(0, 0));
  assert.equal((35 + local.readUInt16LE(28)) % 64, 0);
});

test(
  'members are appended beyond 4 GiB',
  { skip: process.platform === 'win32' && 'needs a sparse file' },
  async (t) => {
    const path = scratchFolder(t)('a.npz');
    const old = zip([{ name: 'a.npy', data: encode([1]) }], { zip64: true });
    const start = old.indexOf('PK\x01\x02');
    const [end, locator] = [old.indexOf('PK\x06\x06'), old.indexOf('PK\x06\x07')];
    old.writeBigUInt64LE(2n ** 32n, end + 48);
    old.writeBigUInt64LE(BigInt(2 ** 32 + end - start), locator + 8);
    fs.writeFileSync(path, old.subarray(0, start));
    fs.truncateSync(path, 2 ** 32);
    fs.appendFileSync(path, old.subarray(start));

    await append(path, { b: [2] });
    await append(path, { c: [3] }, { compress: true });
    for (const [name, value] of Object.entries({ a: 1, b: 2, c: 3 }))
      assert.deepEqual(toList(await load(path, { name })), [value]);
  },
);

test('stored data is aligned after a name of any length, with or without a zip64 field', () => {
  for (const maxSize of [0, 2 ** 31]) {
    for (let length = 1; length <= 64; length++) {
      const sizes = { offset: 0, size: 0, storedSize: 0, maxSize };
      const fileName = 'n'.repeat(length);
      const { local } = formatZipRecords({ ...MEMBER, ...sizes, fileName, deflated: false });
      assert.equal(local.length % 64, 0, fileName);
    }
  }
});

test('a file name may take 65,535 bytes, and no NUL or lone surrogate', async () => {
  const longest = 'n'.repeat(65_535 - '.npy'.length);
  assert.deepEqual(toList(await load(encode({ [longest]: [1] }), { name: longest })), [1]);
  assert.throws(() => encode({ [`${longest}n`]: [1] }), npyError('argument', /65,535 bytes/));
  for (const name of ['a\0b', '\ud800'])
    assert.throws(() => encode({ [name]: [1] }), npyError('argument', /NUL or a lone surrogate/));
});
