// What the command prints of values: JSON, figures by axis and column, tables, and advice.
import assert from 'node:assert/strict';
import test from 'node:test';
import { encode, fromColumns } from 'npy-wasm';
import { workspace } from './support/cli.js';
import { objectNpy } from './support/object-npy.js';

const matrix = encode([
  [1, 2],
  [3, NaN],
  [5, 6],
]);
const records = encode(
  fromColumns({
    id: [2n ** 62n + 1n, 3n],
    pos: [
      [1, 2],
      [3, 4],
    ],
    when: { data: new BigInt64Array([1n, -(2n ** 63n)]), dtype: 'datetime64[us]' },
    site: ['a', 'b'],
  }),
);

const rowsOf = ({ out }) =>
  out
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((row) => row.replace(/ +/g, ' '));

test('show --json, and --take', async (t) => {
  const dict = objectNpy([{ w: new Float32Array([1]), seed: null }], true);
  const { npy } = workspace(t, { 'm.npy': matrix, 'r.npy': records, 'd.npy': dict });
  const json = async (line) => JSON.parse((await npy(`show --json ${line}`)).out);
  assert.deepEqual(await json('m.npy --take -1,1'), {
    file: 'm.npy',
    name: 'arr_0',
    dtype: 'float64',
    shape: [2, 2],
    data: [
      [5, 6],
      [3, 'NaN'],
    ],
  });
  assert.deepEqual((await json('r.npy')).data, [
    { id: '4611686018427387905', pos: [1, 2], when: '1970-01-01T00:00:00.000001', site: 'a' },
    { id: 3, pos: [3, 4], when: null, site: 'b' },
  ]);
  assert.deepEqual((await json('r.npy --slice 1')).data.pos, [3, 4]);
  assert.deepEqual((await json('d.npy')).data, { w: [1], seed: null });
  assert.deepEqual((await json('d.npy w')).data, [1]);
});

test('stats along an axis, and for each column or field', async (t) => {
  const { npy } = workspace(t, { 'm.npy': matrix, 'r.npy': records, 't.csv': 'x,y\n1,2\n3,6\n' });
  assert.deepEqual(rowsOf(await npy('stats m.npy --axis 0 --take 0,1')), [
    'arr_0[0] float64 2 1 3 2 1 0 0 0',
    'arr_0[1] float64 2 2 2 2 0 0 1 0',
  ]);
  const { shape, mean } = JSON.parse((await npy('stats m.npy --axis -1 --json')).out);
  assert.deepEqual([shape, mean], [[3], [1.5, 3, 5.5]]);
  assert.deepEqual(rowsOf(await npy('stats t.csv --per-column')).slice(0, 2), [
    'x float64 2 1 3 2 1 0',
    'y float64 2 2 6 4 2 0',
  ]);
  assert.match((await npy('stats r.npy')).out, /^id +int64 +2 +3 .*\npos +float64 +4 +1 +4 /m);
});

test('info gives no shape to a table that is not all numbers', async (t) => {
  const { npy } = workspace(t, {
    'a.csv': 'who,x\nann,1\n',
    'late.csv': `${'1\n'.repeat(50000)}?\n`,
  });
  const { status, out, err } = await npy('info a.csv');
  assert.equal(status, 1);
  assert.match(out, /1 row of 2 columns[^]*columns with text: who/);
  assert.match(err, /line 2, column 1: "ann" is not a number; use --columns .* --skip-rows/);
  assert.doesNotMatch(out + (await npy('info late.csv --json')).out, /float64/);
  assert.match((await npy('info a.csv --columns x')).out, /float64 +\(1, 1\)/);
});

test("advice is in the command's own spelling, and text from a file is not reworded", async (t) => {
  const { npy } = workspace(t, {
    'm.npy': matrix,
    'gap.csv': '1,2\n,\n',
    'labels.csv': '0,1\n5,6\n',
    'mark.csv': '1;1,234\n',
    'odd.csv': '1\n`dtype`\n',
    'big.csv': '9007199254740993\n',
    unknown: 'nonsense',
  });
  for (const [line, ending] of [
    ['show gap.csv', 'use --empty-rows nan or --empty-rows skip'],
    ['show labels.csv', 'use --header for names, or --no-header for a row'],
    ['show mark.csv', "use --decimal '.' or --decimal ',' to say"],
    ['show odd.csv', '"`dtype`" is not a number\n'],
    ['show big.csv', 'use --dtype int64 or --dtype uint64 to keep it'],
    ['info unknown', 'read a table with --from text, and raw bytes with --stored-as\n'],
    [
      'show m.npy --limit decodedBytes=1 --dtype f4',
      'with --slice, or raise it with --limit decodedBytes=N',
    ],
    ['convert m.npy a.npy --to-delimiter ,', '--to-delimiter is for text'],
  ]) {
    const { err } = await npy(line);
    assert.ok(err.includes(ending), `${line}: ${err}`);
  }
});
