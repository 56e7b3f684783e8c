import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  convert,
  encode,
  encodeText,
  load,
  loadAll,
  open,
  parse,
  parseText,
  toList,
} from 'npy-wasm';
import { collect } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { seeded } from './support/random.js';
import { folderHandler, serve } from './support/server.js';

const AS_TEXT = { format: 'text' };
const ROWS = 30000;
const rowAt = (row) => [row, row / 8, -1 - row];
const VALUES = encode(Array.from({ length: ROWS }, (_, row) => rowAt(row)));
const tableOf = (lineAt, count = ROWS) =>
  Buffer.from(Array.from({ length: count }, (_, row) => lineAt(row)).join(''));

const VARYING = tableOf(
  (row) => `${row ? '' : 'a,b,c\r\n'}${rowAt(row)}\r\n${row % 97 ? '' : '# note\r\n\r\n'}`,
);
const FIXED = tableOf(
  (row) =>
    `${rowAt(row)
      .map((value) => value.toFixed(3).padStart(11))
      .join(' ')}\n`,
);

async function* streamOf(bytes, size = 7001) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

function metered(bytes) {
  const source = { byteLength: bytes.length, read: 0 };
  source.slice = (start, end) => ((source.read += end - start), bytes.subarray(start, end));
  return source;
}

const SOURCES = {
  bytes: (bytes) => bytes,
  blob: (bytes) => new Blob([bytes]),
  stream: streamOf,
  gzip: (bytes) => gzipSync(bytes, { level: 1 }),
  'gzip stream': (bytes) => streamOf(gzipSync(bytes, { level: 1 })),
};

function assertSlice(array, slice) {
  const { data, shape } = parse(VALUES, { slice });
  assert.deepEqual(array.shape, shape, slice);
  assert.deepEqual(array.data, data, slice);
}

const SLICES = [
  undefined,
  '5:9',
  ':0',
  '20000:20010, 1:',
  '-10:',
  '-1',
  '-9000:-3:7',
  '-40000:',
  '29990:40000',
  '::-1',
  '::4001, 2',
  '7',
  '-5:29998',
  '3:-3',
  '..., 0',
];

for (const [name, sourceOf] of Object.entries(SOURCES)) {
  test(`slices and batches of ${name}`, async () => {
    for (const bytes of [VARYING, FIXED]) {
      for (const slice of SLICES)
        assertSlice(await load(sourceOf(bytes), { ...AS_TEXT, slice }), slice);
      for (const sizes of [{ rows: 7000 }, { count: 4 }, { rows: 7000, slice: ':' }]) {
        const file = await open(sourceOf(bytes), AS_TEXT);
        let row = 0;
        for await (const batch of file.batches(sizes)) {
          assertSlice(batch, `${row}:${(row += sizes.rows ?? ROWS / 4)}`);
          if (!sizes.slice)
            assert.deepEqual(batch.columns, bytes === FIXED ? undefined : ['a', 'b', 'c']);
        }
        assert.ok(row >= ROWS && row < ROWS + 7000);
        await file.close();
      }
    }
  });

  test(`reads at once from an open ${name}`, async () => {
    for (const bytes of [VARYING, FIXED]) {
      const file = await open(sourceOf(bytes), AS_TEXT);
      const [info, ...arrays] = await Promise.all([
        file.info(),
        ...SLICES.map((slice) => file.read({ slice })),
      ]);
      assert.equal(info.rows, ROWS);
      arrays.forEach((array, i) => assertSlice(array, SLICES[i]));
      await file.close();
    }
  });
}

test('a stream may be cut anywhere', async () => {
  const bytes = Buffer.from('\ufeffTitle\r\n"é";b\r\n1,5;2\r\r\n3;4\r5;6\nx;7');
  for (let size = 1; size < bytes.length; size++) {
    const good = bytes.subarray(0, -3);
    assert.deepEqual(await load(streamOf(good, size), AS_TEXT), parseText(good));
    await assert.rejects(
      load(streamOf(bytes, size), AS_TEXT),
      npyError('format', /line 7, column 1/),
    );
  }
  const long = Buffer.from(`${'1\r\n'.repeat(20000)}x`);
  await assert.rejects(load(streamOf(long, 101), AS_TEXT), npyError('format', /line 20001,/));
});

test('batches of a stream do not wait for its end', async () => {
  async function* unfinished() {
    yield FIXED;
    throw new Error('read too far');
  }
  const file = await open(unfinished(), AS_TEXT);
  for await (const batch of file.batches({ rows: 10 })) {
    assertSlice(batch, ':10');
    break;
  }
  await file.close();
});

test('info gives the columns, the rows and any fixed widths', async () => {
  const infoOf = async (text) => {
    const file = await open(Buffer.from(text), AS_TEXT);
    const { shape, rows, columns, bytesPerRow, bytesPerColumn } = await file.info();
    assert.equal(rows, shape[0]);
    return [shape, columns, bytesPerRow, bytesPerColumn];
  };
  assert.deepEqual(await infoOf(FIXED), [[ROWS, 3], undefined, 36, 12]);
  assert.deepEqual(await infoOf(VARYING), [[ROWS, 3], ['a', 'b', 'c'], undefined, undefined]);
  assert.deepEqual(await infoOf('a b\r\n10 20\r\n30 40'), [[2, 2], ['a', 'b'], 7, 3]);
  assert.deepEqual(await infoOf('10 20\n3 400\n# end\n'), [[2, 2], undefined, 6, undefined]);
  assert.deepEqual(await infoOf('10 20\n# 456\n30 40\n'), [
    [2, 2],
    undefined,
    undefined,
    undefined,
  ]);
  assert.deepEqual(await infoOf(`${'1.5\n'.repeat(99999)}-1.5\n`), [
    [1e5, 1],
    undefined,
    undefined,
    undefined,
  ]);
});

test('minus signs that add up to whole rows do not shift a slice', async () => {
  // Seven of them make the size a multiple of the width again, and keep later rows aligned.
  const valueAt = (row) => (row >= 50001 && row < 50008 ? -1 : 1) * (100000 + row);
  const bytes = tableOf((row) => `${valueAt(row)}\n`, 90000);
  const { data } = await load(metered(bytes), { ...AS_TEXT, slice: '70000:70002' });
  assert.deepEqual([...data], [170000, 170001]);
});

test('a slice costs what it must read', async () => {
  const cost = async (bytes, options) => {
    const source = metered(bytes);
    assertSlice(await load(source, { ...AS_TEXT, ...options }), options.slice);
    return source.read;
  };
  assert.ok((await cost(VARYING, { slice: '-10:' })) < 50000);
  assert.ok((await cost(FIXED, { slice: '100:110' })) < 100000);
  assert.ok((await cost(FIXED, { slice: '20000:20010', verify: false })) < 100000);
  await cost(VARYING, { slice: '20000:20010', verify: false });

  const source = metered(FIXED);
  const file = await open(source, AS_TEXT);
  await file.info();
  source.read = 0;
  assertSlice(await file.read({ slice: '20000:20010' }), '20000:20010');
  assert.equal(source.read, 360);
});

test('without verify, rows that are out of place are found by counting', async () => {
  const random = seeded(3);
  for (let round = 0; round < 10; round++) {
    const wide = 10000 + random.below(70000);
    const lineAt = (row) => (row === wide ? '-' : '') + (row === wide + 20 ? 12345 : 100000 + row);
    const bytes = tableOf((row) => `${lineAt(row)}\n`, 90000);
    const row = wide + 1 + random.below(18);
    const { data } = await load(metered(bytes), { ...AS_TEXT, slice: `${row}`, verify: false });
    assert.deepEqual([...data], [100000 + row]);
  }
});

test('an error among the last rows still gives its line', async () => {
  const bytes = Buffer.concat([FIXED, Buffer.from('1 x 3\n')]);
  await assert.rejects(
    load(bytes, { ...AS_TEXT, slice: '-2:' }),
    npyError('format', /line 30001, column 2/),
  );
});

test('empty rows count the same in slices, batches and streams', async () => {
  // The gap is longer than a window, so no one call sees both its start and the row after it.
  const gap = 100000;
  const bytes = Buffer.from(`a,b\n${'1,2\n'.repeat(ROWS)}${',\n'.repeat(gap)}3,4\n`);
  const doubt = npyError('format', /line 30002, column 1: .*emptyRows/);
  for (const sourceOf of Object.values(SOURCES)) {
    const read = async (options) => [
      ...(await load(sourceOf(bytes), { ...AS_TEXT, ...options })).data,
    ];
    for (const slice of [undefined, '-2:', `${ROWS}:${ROWS + 1}`])
      await assert.rejects(read({ slice }), doubt);
    for (const slice of ['-2:', `${ROWS + gap - 1}:`])
      assert.deepEqual(await read({ slice, emptyRows: 'nan' }), [NaN, NaN, 3, 4]);
    for (const slice of ['-2:', `${ROWS - 1}:`])
      assert.deepEqual(await read({ slice, emptyRows: 'skip' }), [1, 2, 3, 4]);
    const file = await open(sourceOf(bytes), AS_TEXT);
    await assert.rejects(collect(file.batches({ rows: ROWS })), doubt);
    await file.close();
  }
});

test('damaged gzip is an error', async () => {
  const bytes = gzipSync(FIXED);
  await assert.rejects(load(bytes.subarray(0, -100), AS_TEXT), npyError('truncated'));
  bytes[bytes.length - 6] ^= 1;
  await assert.rejects(load(bytes, AS_TEXT), npyError('checksum'));
});

test('a part of damaged gzip is not returned', async () => {
  const bytes = gzipSync(FIXED);
  bytes[bytes.length - 6] ^= 1;
  for (const sourceOf of [SOURCES.bytes, streamOf]) {
    const options = { ...AS_TEXT, slice: '5:9' };
    await assert.rejects(load(sourceOf(bytes), options), npyError('checksum'));
    assertSlice(await load(sourceOf(bytes), { ...options, verify: false }), '5:9');
    await using file = await open(sourceOf(bytes), AS_TEXT);
    await assert.rejects(file.batches({ rows: 10 }).next(), npyError('checksum'));
    await assert.rejects(file.read({ slice: ':2' }), npyError('checksum'));
  }
});

test('the lines of a quoted cell are not rows, even to a slice of the last rows', async () => {
  const text = `x,note\n1,a\n2,"${'7,b\n'.repeat(5000)}7,c"\n`;
  await assert.rejects(
    load(new Blob([text]), { ...AS_TEXT, columns: ['x'], slice: '-2:' }),
    npyError('format', /line 3, column 2: .*cannot hold a line break/),
  );
});

test('paths and URLs are text by their extension, unless the content says otherwise', async (t) => {
  const path = scratchFolder(t);
  const files = { 'a.CSV': VARYING, 'b.txt': FIXED, 'c.tsv.gz': gzipSync(FIXED), 'd.txt': VALUES };
  const server = await serve(folderHandler(path()));
  t.after(server.close);
  for (const [name, bytes] of Object.entries(files)) {
    writeFileSync(path(name), bytes);
    for (const source of [path(name), `${server.url}/${name}?v=1`]) {
      for (const slice of ['-10:', '20000:20010'])
        assertSlice(await load(source, { slice }), slice);
      assertSlice((await loadAll(source)).get('arr_0'));
    }
  }
  await assert.rejects(load(path('d.txt'), { header: true }), npyError('argument', /for text/));
  await assert.rejects(load(FIXED), npyError('format', /format: 'text'/));
});

test('progress ends at its total, and a signal stops the read', async () => {
  for (const sourceOf of Object.values(SOURCES)) {
    const reports = [];
    await load(sourceOf(FIXED), { ...AS_TEXT, onProgress: (report) => reports.push(report) });
    assert.ok(
      reports.length > 1 && reports.every(({ done }, i) => !i || done >= reports[i - 1].done),
    );
    assert.equal(reports.at(-1).done, reports.at(-1).total);
    const stop = new AbortController();
    const options = { ...AS_TEXT, signal: stop.signal, onProgress: () => stop.abort() };
    await assert.rejects(load(sourceOf(FIXED), options), { name: 'AbortError' });
  }
});

test('convert reads text from any source', async (t) => {
  const path = scratchFolder(t);
  for (const sourceOf of Object.values(SOURCES)) {
    await convert(sourceOf(VARYING), path('a.npy'), { read: AS_TEXT });
    assertSlice(await load(path('a.npy')));
  }
});

test('convert keeps large integers and column names', async (t) => {
  const path = scratchFolder(t);
  writeFileSync(path('ids.csv'), 'who;id\nann;9007199254740993\n');
  await convert(path('ids.csv'), path('ids.tsv'), { dtype: 'int64', read: { columns: ['id'] } });
  const { data, columns } = await load(path('ids.tsv'), { dtype: 'int64' });
  assert.deepEqual([data[0], columns], [2n ** 53n + 1n, ['id']]);
});

test('info says what was guessed, also of a table that is not all numbers', async () => {
  const text = new Blob(['who;x;ok;note\nann;1,5;True;\nbob;NA;False;5%\n']);
  const file = await open(text, { format: 'text', columns: ['x'] });
  const { columns, dialect } = await file.info();
  const names = ['who', 'x', 'ok', 'note'];
  assert.deepEqual(columns, ['x']);
  assert.deepEqual(dialect, { delimiter: ';', decimal: ',', width: 4, names, textColumns: [0, 3] });
  await file.close();
});

test('a slice selects the same rows, whichever end of the table it is read from', async () => {
  const rows = Array.from({ length: 3000 }, (_, row) => [row * 7, -row]);
  const [text, npy] = [new Blob([encodeText(rows)]), encode(rows)];
  const ends = ['', 0, 9, -9, -1, 5000, -5000];
  const ranges = ends.flatMap((a) => ends.flatMap((b) => [1, 4, -4].map((c) => `${a}:${b}:${c}`)));
  for (const slice of [...ranges, '+7', '-7, 1', 'None, -3:', '..., 1', '-2:, ...'])
    assert.deepEqual(
      toList(await load(text, { format: 'text', slice })),
      toList(await load(npy, { slice })),
      slice,
    );
});
