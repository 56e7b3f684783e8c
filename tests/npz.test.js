import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { constants, deflateRawSync, gzipSync } from 'node:zlib';
import { encode, load, open, parse, parseAll, toList } from 'npy-wasm';
import { counting, crc32, dict, npy, pack, zip } from './support/build.js';
import { fixture, npyError } from './support/helpers.js';
import { seeded } from './support/random.js';

const holding = (value) => npy(dict('|u1', '()'), Uint8Array.of(value));
const member = (name, value, rest) => ({ name, data: holding(value), ...rest });
const contents = (bytes, options) =>
  [...parseAll(bytes, options)].map(([name, array]) => [name, toList(array)]);

describe('archives as other writers make them', () => {
  const cases = {
    'data descriptors': [{ descriptor: true }],
    'deflated, with data descriptors': [{ descriptor: true, deflate: {} }],
    'zip64 in a tiny file': [{}, { zip64: true }],
    'a local extra field that the directory lacks': [{ localExtra: '\0'.repeat(13) }],
    'no CRC recorded': [{ crc: 0 }],
    'the longest comment': [{}, { comment: 'x'.repeat(65535), zip64: true }],
    'a comment that looks like an end record': [{}, { comment: `PK\x05\x06${'\0'.repeat(18)}` }],
  };
  for (const [title, [each, whole]] of Object.entries(cases)) {
    test(title, () =>
      assert.deepEqual(contents(zip([member('a.npy', 1, each), member('b.npy', 2, each)], whole)), [
        ['a', 1],
        ['b', 2],
      ]),
    );
  }

  test('an empty file that is marked as deflated', () =>
    assert.deepEqual(contents(zip([{ name: 'empty', data: pack(''), method: 8 }])), [
      ['empty', []],
    ]));

  test('clutter is not a member, and any other file is its bytes', () => {
    const clutter = ['d/', '__MACOSX/d/._a.npy', 'd/.DS_Store', 'Thumbs.db'].map((name) => ({
      name,
      data: pack(''),
    }));
    assert.deepEqual(
      contents(
        zip([
          ...clutter,
          member('d/a.npy', 1),
          { name: 'notes.txt', data: pack('hi'), deflate: {} },
        ]),
      ),
      [
        ['d/a', 1],
        ['notes.txt', [104, 105]],
      ],
    );
  });

  test('names keep their order, and the last of a repeated name wins', () => {
    const names = ['10', '2', '__proto__', '', '10'];
    assert.deepEqual(contents(zip(names.map((name, i) => member(`${name}.npy`, i)))), [
      ['10', 4],
      ['2', 1],
      ['__proto__', 2],
      ['', 3],
    ]);
  });

  test('names are UTF-8, or else code page 437, or in a Unicode path field', () => {
    const path = pack(
      [0x7075, 2],
      [12, 2],
      [1, 1],
      [crc32(pack('?.npy')), 4],
      Buffer.from('雪.npy'),
    );
    const members = [
      member('é.npy', 1, { flags: 2048 }),
      member('温.npy', 2),
      member(pack('\x80\xe1\xff.npy'), 3),
      member('?.npy', 4, { extra: path }),
    ];
    assert.deepEqual([...parseAll(zip(members)).keys()], ['é', '温', 'Çß\xa0', '雪']);
  });

  test('the exact name comes before the one with .npy, and neither is lost', () => {
    const bytes = zip([member('a.npy', 1), member('a', 2), member('b.npy', 3)]);
    assert.deepEqual(contents(bytes), [
      ['a.npy', 1],
      ['a', 2],
      ['b', 3],
    ]);
    assert.deepEqual(
      ['a', 'a.npy', 'b', 'b.npy'].map((name) => parse(bytes, { name }).data[0]),
      [2, 1, 3, 3],
    );
  });

  test('more than 65,535 members, with zip64 or with a count that wraps', () => {
    const [data, crc] = [holding(7), crc32(holding(7))];
    const members = Array.from({ length: 65540 }, (_, i) => ({ name: `${i}.npy`, data, crc }));
    const arrays = parseAll(zip(members));
    assert.equal(arrays.size, 65540);
    assert.deepEqual([...parseAll(encode(arrays)).keys()], [...arrays.keys()]);
  });
});

describe('inflating', () => {
  const random = seeded(1);
  const data = new Uint8Array(9e6);
  data.set(
    random.bytes(1.5e6).map((byte) => byte & 31),
    100,
  );
  data.set(random.bytes(3e5), 8.5e6);
  const file = npy(dict('|u1', `(${data.length},)`), data);
  const settings = {
    default: {},
    'stored blocks': { level: 0 },
    'tiny blocks': { memLevel: 1 },
    'fixed codes': { strategy: constants.Z_FIXED },
    'blocks too large for the fast path': { memLevel: 9, strategy: constants.Z_RLE },
  };
  for (const [title, deflate] of Object.entries(settings)) {
    test(title, () => {
      const bytes = zip([{ name: 'a.npy', data: file, deflate }]);
      assert.ok(Buffer.from(parse(bytes).data).equals(data));
      assert.deepEqual(
        parse(bytes, { slice: '8500000:8500009' }).data,
        data.slice(8.5e6, 8.5e6 + 9),
      );
    });
  }

  test('CRCs agree with zlib at every length around the folding sizes', () => {
    const bytes = random.bytes(300_000);
    for (const length of [
      0, 1, 9599, 9600, 9601, 9615, 21183, 21184, 21185, 131071, 131072, 131073, 300_000,
    ]) {
      const stored = bytes.subarray(0, length);
      assert.equal(parse(zip([{ name: 'a', data: stored }])).data.length, length);
      if (length)
        assert.throws(
          () => parse(zip([{ name: 'a', data: stored, crc: (crc32(stored) ^ 1) >>> 0 }])),
          npyError('checksum'),
        );
    }
  });
});

describe('damage', () => {
  const good = member('good.npy', 1);
  const data = encode(counting(50, 50));
  const stored = deflateRawSync(data);
  for (const [title, bad, code, message] of [
    ['a wrong CRC', { crc: 1 }, 'checksum', /"bad".*CRC-32/],
    ['a wrong CRC, deflated', { crc: 1, deflate: {} }, 'checksum', /"bad".*CRC-32/],
    [
      'a stream that is cut short',
      { method: 8, stored: stored.subarray(0, -9) },
      'truncated',
      /truncated/,
    ],
    [
      'a stream that is not deflate',
      { method: 8, stored: pack('\x07'.repeat(99)) },
      'format',
      /corrupt after giving 0 bytes/,
    ],
    [
      'more data than stated',
      { deflate: {}, data: pack(data, 'x'), size: data.length },
      'format',
      /more than its stated/,
    ],
    [
      'less data than stated',
      { deflate: {}, size: data.length + 1 },
      'truncated',
      /truncated after/,
    ],
    ['an impossible size', { deflate: {}, size: 4e9 }, 'format', /cannot give/],
    [
      'a shape that needs more than the member has',
      { data: data.subarray(0, -1) },
      'truncated',
      /shape needs/,
    ],
    ['another name in the local header', { localName: 'dab.npy' }, 'format', /another name/],
    ['encryption', { flags: 1 }, 'unsupported', /encrypted/],
    ['strong encryption', { flags: 64 }, 'unsupported', /encrypted/],
    ['a patch', { flags: 32 }, 'unsupported', /patch/],
    ['a CRC of 0 with a descriptor', { descriptor: true, crc: 0 }, 'checksum', /CRC/],
    ['bzip2', { method: 12 }, 'unsupported', /method 12 \(bzip2\)/],
    ['a .npy member that is not one', { data: pack('hello') }, 'format', /named .npy/],
  ]) {
    test(`${title} fails that member alone`, async () => {
      const bytes = zip([{ name: 'bad.npy', data, ...bad }, good]);
      assert.throws(() => parseAll(bytes), npyError(code, message));
      assert.equal(parse(bytes, { name: 'good' }).data[0], 1);
      assert.deepEqual((await open(bytes)).names, ['bad', 'good']);
    });
  }

  test('the CRC is checked however the member is decoded, unless verify is off', () => {
    const bytes = zip([{ name: 'a.npy', data: fixture('fortran.npy'), crc: 1 }]);
    for (const options of [{}, { order: 'keep' }, { dtype: 'f8' }, { slice: '::-1' }])
      assert.throws(() => parse(bytes, options), npyError('checksum'));
    assert.equal(parse(bytes, { verify: false }).data[23], 23);
  });

  test('members that overlap are refused', () => {
    assert.throws(
      () => parseAll(zip([good, member('good.npy', 1, { offset: 0 })])),
      npyError('format', /overlaps/),
    );
    const hidden = zip([
      member('a.npy', 1, { localExtra: 'xxxx', size: 70, storedSize: 70 }),
      good,
    ]);
    assert.throws(() => parse(hidden, { name: 'a' }), npyError('format', /overlaps/));
  });

  test('a damaged directory is named', () => {
    const bytes = zip([good]);
    const at = bytes.indexOf('PK\x01\x02', 'latin1');
    for (const [position, message] of [
      [at, /no signature/],
      [at + 29, /overruns/],
      [bytes.length - 12, /number of entries/],
      [bytes.length - 6, /not where/],
    ]) {
      assert.throws(
        () => parseAll(Uint8Array.from(bytes).with(position, 9)),
        npyError('format', message),
      );
    }
    assert.throws(() => parseAll(bytes.subarray(0, -1)), npyError('truncated'));
  });

  test('archives that are joined end to end are refused', () => {
    assert.throws(
      () => parseAll(pack(zip([good]), zip([member('good.npy', 2)]))),
      npyError('format', /joined/),
    );
  });

  test('a PyTorch checkpoint is named', () => {
    assert.throws(
      () =>
        parseAll(
          zip(['model/data.pkl', 'model/version'].map((name) => ({ name, data: pack('3') }))),
        ),
      npyError('unsupported', /a torch file; use load/),
    );
  });

  test('a file called data.pkl does not make an archive a checkpoint', () => {
    const files = [
      { name: 'run/data.pkl', data: pack('\x80\x02') },
      { name: 'run/x.npy', data: fixture('matrix.npy') },
    ];
    assert.deepEqual([...parseAll(zip(files)).keys()], ['run/data.pkl', 'run/x']);
    assert.throws(
      () => parseAll(zip(files.slice(0, 1))),
      npyError('unsupported', /pickle file inside a zip/),
    );
  });

  test('a missing or unnamed member lists what there is', () => {
    assert.throws(() => parse(fixture('pair.npz')), npyError('argument', /"x", "y".*`name`/));
    assert.throws(
      () => parse(fixture('pair.npz'), { name: 'z' }),
      npyError('not-found', /"z".*"x", "y"/),
    );
    assert.throws(() => parse(fixture('nothing.npz')), npyError('not-found', /no arrays/));
  });
});

test('inflates what zlib writes, however its blocks and the input are cut', async () => {
  const random = seeded(3);
  const data = Uint8Array.from({ length: 900_000 }, (_, i) =>
    i % 300_000 < 90_000 ? 256 * random() : i % 300_000 < 200_000 ? 9 * random() ** 4 : 0,
  );
  const content = encode(data);
  for (const deflate of [
    { level: 0 },
    { level: 1, memLevel: 1 },
    { level: 9, memLevel: 9 },
    { strategy: 2 },
    { strategy: 4 },
  ]) {
    assert.deepEqual(parse(zip([{ name: 'a.npy', data: content, deflate }])).data, data);
    assert.deepEqual((await load(new Blob([gzipSync(content, deflate)]).stream())).data, data);
  }
});
