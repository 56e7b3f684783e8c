// Whether a table's first line is a header or a row.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { astype, load, parseText, reshape, save, toList } from 'npy-wasm';
import { npyError, scratchFolder } from './support/helpers.js';

/** Reads the last column, which holds numbers in each of these tables. */
const getRowCount = (text, header) => parseText(text, { columns: [-1], header }).shape[0];
const countLines = (text) => text.split('\n').length;

function assertAmbiguous(text, message) {
  assert.throws(() => getRowCount(text), npyError('format', message), text);
  assert.equal(getRowCount(text, true), countLines(text) - 1, text);
  assert.equal(getRowCount(text, false), countLines(text), text);
}

test('a line of names is a header, even if some start with a digit', () => {
  for (const text of [
    'label,1stFlrSF,LotArea\ncat,20,10\ndog,21,11',
    'label,1st,2nd,total\ncat,1,2,3',
    'label,,x\ncat,1,2',
    ',label,x\n0,cat,\n1,dog,2',
    ',True,False\n0,1,2',
  ]) {
    for (const header of [undefined, true]) {
      const { columns, shape } = parseText(text, { columns: [-1], header });
      assert.deepEqual(columns, [text.split('\n')[0].split(',').at(-1)]);
      assert.equal(shape[0], countLines(text) - 1);
    }
  }
});

test('a line with both text and numbers needs `header`', () => {
  for (const text of [
    'country,2019,2020\nNorway,5,6',
    'bob,1,2\nann,3,4',
    'time,400,410\n0,5,6',
    'id,0,1\nx,0.5,1.5',
    '2theta,100\n10,5',
    '5.1,setosa,3.5\n4.9,setosa,3',
    'sex,False,True\nf,3,4',
    'bob,york,\nann,bath,1',
    'bob,,york,NA\nann,1,bath,2',
  ])
    assertAmbiguous(text, /line 1, column \d: .* is not a number.*header: true.*header: false/);
  assert.deepEqual(parseText('<5,5-10,>10\n1,2,3', { header: true }).shape, [1, 3]);
});

test('a line of 0 to n - 1 needs `header` in CSV, whatever the rows are', () => {
  for (const text of [
    '0,1,2\n0.5,1.5,2.5',
    '0,1,2\n3,4,5\n6,7,8',
    '0,1,2',
    '0;1\n5;6',
    '0\t1\n0\t1\n2\t3',
    '0\n5\n6\n7',
    '0\n1\n2',
    '0\n0.25\n1.5',
    '0,1\nnan,5\nword,6',
    '0,1\n1.5,2\n3,4.5',
    '0,1\n1.5,nan\n3.0,4.5',
    '"0","1"\n1,2.5\n3,4',
    '0|1\n5|nan',
    '0\n0.5\n1',
    ',0\n0,5',
  ])
    assertAmbiguous(text, /line 1, column 1: .*pandas' column numbers.*header: true/);
  for (const text of ['0 1\n1.0 2.0', '0 1\n5 6', '0.0,1\n5,6', '00\n1', '0,2\n5,6'])
    assert.equal(getRowCount(text), countLines(text), text);
});

test('a single column is not CSV in a .txt', async () => {
  const labels = (name) => new File(['0\n1\n\n1\n'], name);
  assert.deepEqual(toList(await load(labels('labels.txt'))), [[0], [1], [1]]);
  assert.deepEqual(toList(await load(new File(['0\n0.25\n'], 'a.txt'))), [[0], [0.25]]);
  await assert.rejects(load(labels('labels.csv')), npyError('format', /header/));
});

test('a saved array that counts from 0 reads back with no option', async (t) => {
  const getPath = scratchFolder(t);
  for (const name of ['a.csv', 'a.tsv', 'a.txt']) {
    for (const dtype of ['int32', 'uint64', 'float16', 'float64']) {
      for (const shape of [
        [1, 1],
        [6, 1],
        [1, 6],
        [2, 3],
      ]) {
        const values = [...Array(shape[0] * shape[1]).keys()];
        await save(getPath(name), reshape(astype(values, dtype), shape));
        const array = await load(getPath(name));
        assert.deepEqual([array.shape, [...array.data]], [shape, values]);
      }
    }
    await save(getPath(name), astype([[0, 1]], 'bool'));
    assert.deepEqual(toList(await load(getPath(name))), [[0, 1]]);
  }
});

test('one row of bad cells is an error, and not a header with no rows', () => {
  for (const text of [
    'np.float64(1.5) np.float64(2.0)\n',
    'np.int64(1),np.int64(2)\n',
    'np.float32(nan)\n',
    "b'1.5',b'2'\n",
    'x=1.5 y=2\n',
    '1.5kg 2kg\n',
    'a,1\n',
  ])
    assert.throws(() => parseText(text), npyError('format', /line 1, column 1: .*not a number/));
  assert.deepEqual(parseText('f(1),f(2)\n', { header: true }).shape, [0, 2]);
  assert.deepEqual(parseText('x1,pos[0],mass(kg)\n').shape, [0, 3]);
});

test('a row of bad cells above a row of numbers needs `header`', () => {
  for (const text of [
    'np.float64(1.5) np.float64(2.0)\n1.0 2.0',
    'tensor(1.5),tensor(2.)\n1,2',
    'tensor([1.5]),tensor([2.])\n1,2',
    'tensor(1.5)\n1',
    '****,****\n1,2',
    '****,?\n1,2',
    '?,?\n1,2',
    'bob,np.float64(1.5)\nann,2',
  ]) {
    assert.throws(() => getRowCount(text), npyError('format', /line 1, .*header: true/), text);
    assert.equal(getRowCount(text, true), 1, text);
  }
  for (const line of ['Day 1,Day 2', 'pos[0],pos[1]', 'time,k=1', 'n,%', '"f(1)","%"', '温度,湿度'])
    assert.deepEqual(parseText(`${line}\n1,2`).columns, line.replaceAll('"', '').split(','));
});

test('`header: true` never takes a row for the header, and `header: false` drops no line', () => {
  for (const [text, columns, rowCount] of [
    ['label,1st,2nd\ncat,1,2\ndog,3,4', ['2nd'], 2],
    ['name,city,x\nann,york,\n\nbob,bath,\nkim,hull,1', ['x'], 3],
    ['#id,2020\n1,2\n3,4', ['2020'], 2],
    ['#id,x\nbob,1\nann,2', ['x'], 2],
    ['Sales\n\nname,2020\nbob,1', ['2020'], 1],
    ['Sales,\nname,2020\nbob,1', ['2020'], 1],
  ])
    assert.equal(parseText(text, { header: true, columns }).shape[0], rowCount, text);
  // R leaves the column of row names out of the header.
  for (const text of ['x y\nr1 1 2\nr2 3 4', 'x\nr1,1\nr2,2'])
    assert.throws(() => getRowCount(text, true), npyError('format', /line 2, /));
  assert.throws(() => parseText('Title\n1\n', { header: false }), npyError('format', /line 1/));
});
