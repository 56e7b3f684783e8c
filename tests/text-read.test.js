import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { encode, parse, parseText, toList } from 'npy-wasm';
import { npyError } from './support/helpers.js';
import { seeded } from './support/random.js';

const TABLE = [
  [1, 2.5],
  [-3, 40],
];

function assertTable(text, rows, columns, options) {
  const array = parseText(text, options);
  assert.deepEqual(toList(array), rows);
  assert.deepEqual(array.columns, columns);
}

const assertRefused = (text, code, message, options) =>
  assert.throws(() => parseText(text, options), npyError(code, message));

describe('the same table, however it was saved', () => {
  const forms = {
    spaces: '1 2.5\n-3 40\n',
    aligned: '   1\t 2.5  \n  -3   40\n',
    tabs: '1\t2.5\n-3\t40',
    commas: '1,2.5\n-3,40\n',
    'padded commas': '1 , 2.5\n-3,\t40\n',
    bars: '1|2.5\n-3|40\n',
    semicolons: '1;2.5\n-3;40\n',
    'semicolons and decimal commas': '1;2,5\n-3;40\n',
    'tabs and decimal commas': '1\t2,5\n-3\t40\n',
    'quoted decimal commas': '1,"2,5"\n-3,40\n',
    quotes: '"1","2.5"\n-3," 40 "\n',
    exponents: '+1.0e0 25E-1\n-3. .4e+02\n',
    'a BOM and CRLF': '\ufeff1,2.5\r\n-3,40\r\n',
    CR: '1,2.5\r-3,40\r',
    'blank rows': '\n1,2.5\n\n  \n-3,40\n\n \n',
    comments: '# a note\n1,2.5\n  # 7,8\n-3,40\n#end\n',
    'comments among spaces': '#note\n1 2.5 # one\n#7 8\n-3 40 #two\n',
    'a delimiter after each row': '1,2.5,\n-3,40,\n',
    'a title': 'Trial results for 2024\n\n1,2.5\n-3,40\n',
    'a padded title and gap': 'Results,\n,\n1,2.5\n-3,40\n',
    'a title full of numbers': 'Run 1 of 2 in lab 3 on day 4\n\n1,2.5\n-3,40\n',
  };
  for (const [name, text] of Object.entries(forms)) test(name, () => assertTable(text, TABLE));

  const headers = {
    'a header': 'x,y\n1,2.5\n-3,40\n',
    'a header and spaces': 'x y\n1 2.5\n-3 40\n',
    'a quoted header': '"x";"y"\n1;2,5\n-3;40\n',
    'a title and a header': '2024 results\nx,y\n1,2.5\n-3,40\n',
    'a padded title': 'Results,\n,\nx,y\n1,2.5\n-3,40\n',
    'a title as wide as the header': 'My results\n\nx y\n1 2.5\n-3 40\n',
    'export details': 'Device,A7,v2\nSamples: 2\n\nx,y\n1,2.5\n-3,40\n',
    'a sep line': 'sep=;\nx;y\n1;2,5\n-3;40\n',
    'double spacing': 'x,y\r\r\n1,2.5\r\r\n-3,40\r\r\n',
    'a delimiter after the header too': 'x,y,\n1,2.5,\n-3,40,\n',
    'a long preamble': `${'# note\n'.repeat(20000)}x,y\n1,2.5\n-3,40\n`,
  };
  for (const [name, text] of Object.entries(headers))
    test(name, () => assertTable(text, TABLE, ['x', 'y']));
});

test('a result is a 2-d float64 array, whatever the size', () => {
  assert.deepEqual(parseText(new TextEncoder().encode('1 2 3')), {
    data: new Float64Array([1, 2, 3]),
    shape: [1, 3],
    dtype: 'float64',
    order: 'C',
    strides: [3, 1],
  });
  const shapes = ['7', '1\n2\n', '', '# nothing\n', 'a,b\n'].map((text) =>
    parseText(text).shape.join(),
  );
  assert.deepEqual(shapes, ['1,1', '2,1', '0,0', '0,0', '0,2']);
});

test('names keep their spaces, quotes, line breaks and comment marks', () => {
  assertTable('Time (s)\n1\n', [[1]], ['Time (s)']);
  assertTable('Day 1\n1\n', [[1]], ['Day 1'], { header: true });
  assertTable('Title\n""\nv\n1\n', [[1]], ['v']);
  assertTable('a b\n100 200\n', [[100, 200]], ['a', 'b']);
  assertTable('first name\t°C\n1\t2\n', [[1, 2]], ['first name', '°C']);
  assertTable('"a ""b""","c\nd"\n1,2\n', [[1, 2]], ['a "b"', 'c\nd']);
  assertTable('Run #,2theta\n1,2\n', [[1, 2]], ['Run #', '2theta']);
  assertTable(',a\n0,2\n', [[0, 2]], ['', 'a']);
  assertRefused('"a\nb",c\n1,2\n3,x\n', 'format', /line 4, column 2/);
});

test('nan, inf and empty cells', () => {
  assertTable('nan -inf Infinity NaN 1e999 -0', [[NaN, -Infinity, Infinity, NaN, Infinity, -0]]);
  assertTable(',2,\n4,,6\n', [
    [NaN, 2, NaN],
    [4, NaN, 6],
  ]);
  assertTable('1\t\t3\n\t5\t6\n', [
    [1, NaN, 3],
    [NaN, 5, 6],
  ]);
  assertTable('a,b\n1,\n', [[1, NaN]], ['a', 'b']);
  assertTable('1\n""\n', [[1], [NaN]]);
});

test('a line of bare delimiters is NaN or a gap, as the caller says', () => {
  const [gap, first, second] = [[NaN, NaN], ...TABLE];
  const cases = [
    ['1,2.5\n,\n-3,40\n', 2, [first, gap, second]],
    ['x,y\n1,2.5\n-3,40\n,\n,\n', 4, [first, second, gap, gap], ['x', 'y']],
    [',\n1,2.5\n-3,40\n', 1, [gap, first, second]],
    ['1\t2.5\r\n\r\n\t\r\n\t\r\n-3\t40\r\n\t', 3, [first, gap, gap, second, gap]],
    ['1;2,5;\n ; ;\n-3;40;\n', 2, [first, gap, second]],
    ['Title,\n,\n"x\n,\nx",y\n\n,\n1,2.5\n-3,40\n', 7, [gap, first, second], ['x\n,\nx', 'y']],
  ];
  for (const [text, line, rows, columns] of cases) {
    assertRefused(text, 'format', new RegExp(`line ${line}, column 1: .*emptyRows`));
    assertTable(text, rows, columns, { emptyRows: 'nan' });
    assertTable(text, TABLE, columns, { emptyRows: 'skip' });
  }
  assertRefused(`1,2\n,\n${'1,2\n'.repeat(20)}`, 'format', /line 2,/, { slice: ':' });
  assertRefused(`skipped\n,\n${'1,2\n'.repeat(20)}`, 'format', /line 2,/, { skipRows: 1 });
  assertTable('x,y\n,\n', [gap], ['x', 'y'], { emptyRows: 'nan' });
  assertRefused('x,y\n,\n', 'format', /line 2, column 1: .*emptyRows/);
  assertTable('1\t2.5\n\t# note\n\t\t\t\n-3\t40\n', TABLE, undefined, { comment: '#' });
});

test('a row whose text starts with # is not dropped as a comment', () => {
  const columns = ['n'];
  for (const [text, line] of [
    ['colour,n\nred,1\n#ff0000,2\n', 3],
    ['rank,n\n#1,1\n#2,2\n', 2],
    ['id,n\n#1,1\n3,2\n', 2],
    ['id\tn\n7\t1\n#8\t2\n', 3],
    ['id;n\n7;1\n# 8;2\n', 3],
    ['id,n\n7,1\n ##,2\n', 3],
    ['id n\n7 1\n#8 2\n', 3],
  ]) {
    assertRefused(text, 'format', new RegExp(`line ${line}, column 1: .*comment`), { columns });
    assertTable(text, [[1], [2]], columns, { columns, comment: '' });
  }
  assertTable('colour,n\nred,1\n#blue,2\n', [[1]], columns, { columns, comment: '#' });
  assertTable('colour,n\nred,1\n# a,b,c\n#note\n#\n', [[1]], columns, { columns });
  assertRefused('colour,n\nred,1\n#ff0000,\n', 'format', /line 3.*comment/, { columns });
  for (const text of ['id,x\n#1,1\n#2,2\n3,3', '#1,1\n3,3', 'Title\n#1,1\n3,3', 'x\n#1\n3'])
    assertRefused(text, 'format', /column 1: "#1.*a row or a comment/);
  assertRefused('#\tx\n\t2\n#1\t1\n', 'format', /line 3, column 1: .*a row or a comment/);
  assertTable('# x,y\n1,2\n# min,max\n', [[1, 2]], ['x', 'y']);
  assertTable('x y\n1 2\n# end\n', [[1, 2]], ['x', 'y']);
});

test('a # within a cell is data, unless `comment` is given', () => {
  for (const row of ['1,2#3', '1;2 # note', '1\t2#3', '1 2#3']) {
    const text = `5${row[1]}6\n${row}\n`;
    assertRefused(text, 'format', /line 2, column 2: "2 ?#.*not a number.*comment: '#'/);
    assertTable(row, [[1, 2]], undefined, { comment: '#' });
    assertRefused(row, 'format', /line 1, column 2: "2 ?#.*not a number/);
  }
  assertTable('flat,n\nA,1\nApt #4,2\n', [[1], [2]], ['n'], { columns: ['n'] });
  assertTable('y,item #\n1,2\n', [[1, 2]], ['y', 'item #']);
  for (const header of [undefined, true])
    assertTable('#,x\n1,2\n', [[1, 2]], ['#', 'x'], { header });
});

test('a # that starts a cell after a delimiter is data, unless `comment` is given', () => {
  for (const delimiter of [',', ', ', ';', '\t', '|']) {
    const text = 'x,colour,y\n1,#ff0000,3\n2,#00ff00,4\n'.replaceAll(',', delimiter);
    assertRefused(text, 'format', /line 2, column 2: "#ff0000" is not a number/);
    assertTable(text, [[3], [4]], ['y'], { columns: ['y'] });
    const lastColumn = 'x,colour\n1,#ff0000\n,#00ff00\n'.replaceAll(',', delimiter);
    assertRefused(lastColumn, 'format', /line 2, column 2: "#ff0000" is not a number/);
    assertTable(lastColumn, [[1], [NaN]], ['x'], { columns: ['x'] });
    assertRefused(`1${delimiter}2\n3${delimiter}#4\n`, 'format', /line 2, column 2: "#4"/);
    assertTable(`x${delimiter}#y\n1${delimiter}2\n`, [[1, 2]], ['x', '#y']);
  }
  assertTable('1\t2\t# note\n', [[1, 2]], undefined, { comment: '#' });
  assertTable('1 2 # note\n\t# indented\n', [[1, 2]]);
});

test('tabs delimit a table whose labels hold numbers between spaces', () => {
  assertTable('day\tn\nDay 1\t5\nDay 2\t6\n', [[5], [6]], ['n'], { columns: ['n'] });
});

test('tabs delimit a table in which each line has one value', () => {
  assertTable('1\t\n\t2\n', [
    [1, NaN],
    [NaN, 2],
  ]);
  assertTable('\t1\n\t2\n', [[1], [2]]);
});

test('a table whose rows all start with # is not read as empty', () => {
  for (const [text, line] of [
    ['colour,n\n#ff0000,1\n#00ff00,2\n', 2],
    ['colour\n#ff0000\n', 2],
    ['#ff0000;1\n#00ff00;2\n', 1],
  ]) {
    assertRefused(text, 'format', new RegExp(`line ${line}, column 1: .*a row or a comment`));
    assert.equal(parseText(text, { comment: '#' }).shape[0], 0);
  }
  for (const label of ['', '7'])
    assertRefused(`id,n\n${label},1\n#ff0000,2\n`, 'format', /line 3.*comment/, { columns: ['n'] });
  assertRefused('#,n\nann,\nbob,1\n', 'format', /line 1.*comment/, { header: true, columns: [1] });
});

test('an empty line above a row of a single column is NaN or a gap, as the caller says', () => {
  for (const [text, line, rows] of [
    ['x\n1\n\n\n2\n', 3, [1, NaN, NaN, 2]],
    ['x\r\n\r\n1\r\n2', 2, [NaN, 1, 2]],
    [`\n1\n\n${'2\n'.repeat(40)}`, 3, [1, NaN, ...Array(40).fill(2)]],
  ]) {
    assertRefused(text, 'format', new RegExp(`line ${line}, column 1: .*emptyRows`));
    assert.deepEqual([...parseText(text, { emptyRows: 'nan' }).data], rows);
    assert.deepEqual(
      [...parseText(text, { emptyRows: 'skip' }).data],
      rows.filter(Number.isFinite),
    );
  }
  assertTable('\nx\n1\n2\n\n\n', [[1], [2]], ['x']);
});

test('a bad cell or a ragged row gives its line and column', () => {
  assertRefused('# c\n1 2\n\n3 4x\n', 'format', /line 4, column 2: "4x" is not a number/);
  assertRefused('1,2,3\r\n4,5\r\n', 'format', /line 2, column 3: the row has 2 cells.* 3 columns/);
  assertRefused('1 2\n3 4 5\n', 'format', /line 2, column 3: the row has 3 cells/);
  assertRefused('a,b\n1,2,3\n', 'format', /line 2, column 3/);
  assertRefused('a,b,c\n1,2\n', 'format', /line 2, column 3/);
  assertRefused('1,2\n3,"4\n5"\n', 'format', /line 2, column 2: a quote is not closed/);
  assertRefused('1,2\nTotal,3\n', 'format', /line 2, column 1: "Total"/);
  assertRefused('1\n\x1b[2J\n', 'format', /"\\u001b\[2J"/);
  for (const cell of [
    '0x10',
    '1_000',
    '1e',
    '--1',
    '+-1',
    '1.2.3',
    '\u22121',
    '(3)',
    '3-',
    '5%',
    '"1"2',
    '.',
  ])
    assertRefused(`1,2\n3,${cell}\n`, 'format', /line 2, column 2: .* is not a number/);
  assertRefused('a,b\n\u22121,2', 'format', /ASCII digits after a plain sign.*use `columns`/);
});

test('a message names the likely cause', () => {
  assertRefused('1,2\n```', 'format', /remove the code fence/);
  assertRefused(Buffer.from('1\n2°', 'latin1'), 'format', /nor UTF-8/);
  assertRefused('1\t2\n3\t\t4', 'format', /line 2, column 3.*delimiter: ' '/, { delimiter: '\t' });
});

test('a damaged first row is not taken for a title or a header', () => {
  const texts = [
    '1,2x\n3,4',
    'x,2\n3,4',
    '1.5x\n2',
    '<0.5,<0.5\n1,2',
    '$1,$2\n3,4',
    'about 2.5\n1\n2',
    'x 2\n1 2 3',
    '1;2\n3,4\n5,6',
    '.,.\n1,2',
    '\\N,\\N\n1,2',
    '—,—\n1,2',
    'none\n1',
    '１２,３４\n1,2',
  ];
  for (const text of texts) assertRefused(text, 'format', /line 1, column/);
  for (const text of ['a,b\nc,d\n1,2', 'a,b\noops\n1,2', 'x\nabc\n1', '1\n2,3,4', 'just\nwords'])
    assertRefused(text, 'format', /line 2, column/);
  assertRefused('a,b\n\nc,d\n\n1,2', 'format', /line 3, column 1/);
  assertRefused('bob,?\nann,1\n', 'format', /line 1, column 2/, { columns: [1], header: false });
});

test("R's, pandas', Excel's and Fortran's spellings", () => {
  const rows = [
    [1500, NaN, 1],
    [2, NaN, 0],
  ];
  assertTable('a,b,c\n1.5D+03,NA,True\n2,#N/A,False\n', rows, ['a', 'b', 'c']);
  assertTable('.15d4 N/A TRUE\n2.D0 <NA> false', rows);
  assertTable('NA;NA\n#N/A;2', [
    [NaN, NaN],
    [NaN, 2],
  ]);
  assertTable('True\tFalse\nFalse\tNA', [
    [1, 0],
    [0, NaN],
  ]);
  assertTable('bob,True\nann,False', [[1], [0]], undefined, { columns: [1], header: false });
  assertTable('True 1D2', [[1n, 100n]], undefined, { dtype: 'int64' });
  assertRefused('1\nNA', 'range', /line 2/, { dtype: 'int64' });
  for (const cell of ['1D', '1D+', '1d2d3', '2024-01', 'Truey', 'infd1'])
    assertRefused(`1,2\n3,${cell}`, 'format', /line 2, column 2/);
  assertTable('NA,EU\n1,2', [[1, 2]], ['NA', 'EU']);
  assertTable('True,False\n1,2', [[1, 2]], ['True', 'False']);
  assertTable('True,Predicted\nTrue,False', [[1, 0]], ['True', 'Predicted']);
});

test("np.savetxt's commented header names the columns", () => {
  for (const text of ['# x,y\n1,2', '# x y\n1 2', '# run 7\n#x, y\r\n1 2', '# x\ty\n1\t2'])
    assertTable(text, [[1, 2]], ['x', 'y']);
  assertTable('# x,y\n1,2', [[2]], ['y'], { columns: ['y'] });
  assertTable(
    '# x,y\n0,1\n5,6',
    [
      [0, 1],
      [5, 6],
    ],
    ['x', 'y'],
    { header: true },
  );
  assertTable('# x\n1', [[1]], ['x']);
  assertTable('# a,b\nx,y\n1,2', [[1, 2]], ['x', 'y']);
  assertTable('# x,y\n1,2', [[1, 2]], undefined, { header: false });
  for (const text of ['# 7,8\n1,2', '# x,y,z\n1,2', '# x,y\n\n1,2', '# "x,y\n1,2', '#\n1,2'])
    assertTable(text, [[1, 2]]);
  assertTable('# from the lab\n1', [[1]]);
});

test("a spreadsheet's error value is not a comment", () => {
  assertRefused('1,2\n#REF!,4\n', 'format', /line 2, column 1: "#REF!"/);
  assertRefused('1,2\n3,#DIV/0!\n', 'format', /line 2, column 2/);
  assertRefused('1\n1.#INF\n', 'format', /line 2, column 1/);
  for (const error of ['#ERROR!', '#ZAHL!', '#NOM?', '#¡DIV/0!', '#ЗНАЧ!', '#N/D', '#Н/Д', '#NA']) {
    for (const text of [`1\n${error}\n2`, `1;2\n${error};4`, `1,2\n3,${error}`])
      assertRefused(text, 'format', /line 2, column \d: "#.*" is not a number/);
  }
  assertTable('#!\n#INFO\n#NOTE! new probe\n#Why?\n#注意!\n#####\n1\n', [[1]], undefined, {
    comment: '#',
  });
});

test('what is ambiguous names the option that settles it', () => {
  const cases = [
    ['1;1,234', /line 1, column 2.*decimal/, { decimal: ',' }, 1.234, { decimal: '.' }, 1234],
    ['1;1.234', /line 1, column 2.*decimal/, { decimal: ',' }, 1234, { decimal: '.' }, 1.234],
    ['1,"1,234"', /line 1, column 2.*decimal/, { decimal: ',' }, 1.234, { decimal: '.' }, 1234],
    [
      'mass\n1,234',
      /line 2, column 1.*delimiter.*decimal/,
      { decimal: ',' },
      1.234,
      { delimiter: ',' },
      234,
    ],
    [
      '1,5\n2,05',
      /line 2, column 1.*delimiter.*decimal/,
      { decimal: ',' },
      2.05,
      { delimiter: ',' },
      5,
    ],
  ];
  for (const [text, message, one, oneValue, other, otherValue] of cases) {
    assertRefused(text, 'format', message);
    assert.equal(parseText(text, one).data.at(-1), oneValue);
    assert.equal(parseText(text, other).data.at(-1), otherValue);
  }
  assertTable('1,234;0,5', [[1.234, 0.5]]);
  assertTable('100,200', [[100, 200]]);
  assertRefused('1,5;2.5', 'format', /line 1, column 2.*decimal/);
  assertRefused(',0,1\n0,5,6', 'format', /line 1, column 1.*header/);
  assertTable(',0,1\n0,5,6', [[0, 5, 6]], ['', '0', '1'], { header: true });
});

test('thousands separators are read once the decimal mark is given', () => {
  assertRefused('1;1.234,5', 'format', /column 2.*decimal/);
  assertTable('-1.234,5;1\u00a0234\u00a0567', [[-1234.5, 1234567]], undefined, { decimal: ',' });
  assertTable('"1,234.5",2', [[1234.5, 2]], undefined, { decimal: '.' });
  assertTable("1'234.5;-1\u2019234;+12\u202f345;1 234", [[1234.5, -1234, 12345, 1234]], undefined, {
    decimal: '.',
  });
  for (const cell of ['0,123', '1234,567', '1,234 567', '1,234.5x', '1,234x', ',123'])
    assertRefused(`1;2\n3;${cell}`, 'format', /line 2, column 2/, { decimal: '.' });
  assertRefused('1;12,34', 'format', /column 2/, { decimal: '.', delimiter: ';' });
});

test('options override each guess', () => {
  assertTable('1:2', [[1, 2]], undefined, { delimiter: ':' });
  assertTable('1\t\t2', [[1, 2]], undefined, { delimiter: ' ' });
  assertTable('% 5\n1 % 6', [[1]], undefined, { comment: '%' });
  assertTable('#,x\n1,2', [[1, 2]], ['#', 'x'], { comment: '' });
  assertTable('2019,2020\n1,2', [[1, 2]], ['2019', '2020'], { header: true });
  assertTable('Sales\nid,2020\n1,2', [[1, 2]], ['id', '2020'], { header: true });
  assertRefused('a,b\n1,2', 'format', /line 1, column 1/, { header: false });
  assertTable('9 9 9\n\na,b\n1,2', [[1, 2]], ['a', 'b'], { skipRows: 2 });
  assertRefused('9\n9\n1\nx', 'format', /line 4/, { skipRows: 2 });
});

test('columns are chosen by name or position, and the rest may hold anything', () => {
  const text = 'when,who,x,y\n2024-01-02 10:00,"Lee, A",1,2.5\n2024-01-03 11:00,Kim,-3,40\n';
  assertTable(text, TABLE, ['x', 'y'], { columns: ['x', 'y'] });
  assertTable(
    text,
    [
      [2.5, 1, 2.5],
      [40, -3, 40],
    ],
    ['y', 'x', 'y'],
    { columns: [-1, 2, 'y'] },
  );
  assertRefused(text, 'format', /line 2, column 1.*columns/);
  assertRefused(text, 'argument', /no column "z".*"when", "who"/, { columns: ['z'] });
  for (const position of [4, -5])
    assertRefused(text, 'range', /no column .*has 4/, { columns: [position] });
  assertRefused('a,a\n1,2', 'argument', /two columns/, { columns: ['a'] });
  assertRefused('1,2\n3', 'format', /line 2/, { columns: [0] });
});

test('any number of columns can be chosen by name', () => {
  const positions = Array.from({ length: 50000 }, (_, i) => i);
  const names = positions.map((i) => `gene${i}`);
  const { data } = parseText(`${names}\n${positions}`, { columns: names.toReversed() });
  assert.deepEqual([...data], positions.toReversed());
  for (const name of ['a', 'gene', 'gene1x', 'z'])
    assertRefused(`${names}`, 'argument', /"gene7", \.\.\.$/, { columns: [name] });
  assertRefused('1,2', 'argument', /no header/, { columns: ['a'], header: false });
});

test('a last column that fills up late is not lost', () => {
  const text = `${'1,2,\n'.repeat(2000)}1,2,3\n`;
  assertRefused(text, 'format', /line 2001, column 3.*columns/);
  assert.deepEqual([...parseText(text, { columns: [0, 1, 2] }).data.slice(-4)], [NaN, 1, 2, 3]);
});

test('a slice keeps the names of its columns', () => {
  const text = 'a,b,c\n1,2,3\n4,5,6\n';
  assertTable(text, [[6, 4]], ['c', 'a'], { slice: '1:, ::-2' });
  assertTable(text, [2, 5], undefined, { slice: ':, 1' });
});

test('floats round correctly', () => {
  const random = seeded(1);
  const digits = (count) => Array.from({ length: count }, () => random.below(10)).join('');
  const texts = Array.from(
    { length: 5000 },
    () => `${digits(1)}.${digits(random.below(30))}e${random.below(640) - 330}`,
  );
  texts.push(
    '2.4703282292062327e-324',
    '2.4703282292062328e-324',
    '9007199254740993.0',
    `9007199254740993.${'0'.repeat(900)}1`,
  );
  const short = Array.from(
    { length: 20000 },
    () =>
      `${random.pick(['', '-'])}${digits(1 + random.below(10))}${random.pick(['', `.${digits(random.below(10))}`])}`,
  );
  for (const lines of [texts, ['1', ...short]])
    assert.deepEqual(
      [...parseText(lines.join('\n'), { dtype: 'float64' }).data],
      lines.map(Number),
    );
});

test('an integer that float64 cannot hold is an error, unless a dtype is given', () => {
  for (const text of [
    '9007199254740993',
    '-9007199254740993',
    '18446744073709551615',
    '9'.repeat(400),
  ])
    assertRefused(`0.5 ${text}`, 'range', /line 1, column 2.*int64/);
  assertTable(`9007199254740992 9007199254740994 ${BigInt(1e300)}`, [
    [2 ** 53, 2 ** 53 + 2, 1e300],
  ]);
  assertTable('9007199254740993.0 1e22 -inf 18446744073709551616', [
    [2 ** 53, 1e22, -Infinity, 2 ** 64],
  ]);
  assertTable('9007199254740993', [[2 ** 53]], undefined, { dtype: 'float64' });
});

test('int64 and uint64 are exact', () => {
  const read = (text, dtype, overflow) => [...parseText(text, { dtype, overflow }).data];
  assert.deepEqual(read('-9223372036854775808 9223372036854775807 -7', 'int64'), [
    -(2n ** 63n),
    2n ** 63n - 1n,
    -7n,
  ]);
  assert.deepEqual(read('18446744073709551615 -0', 'uint64'), [2n ** 64n - 1n, 0n]);
  assert.deepEqual(read('9.007199254740993000e+15 12.0 1200e-2 0e999999999999 1e18', 'int64'), [
    2n ** 53n + 1n,
    12n,
    12n,
    0n,
    10n ** 18n,
  ]);
  for (const text of [
    '9223372036854775808',
    '1e19',
    '1e99999999999999999999',
    'inf',
    '1.5',
    '1e-400',
    'nan',
    '""',
  ])
    assertRefused(`1\n${text}`, 'range', /line 2, column 1/, { dtype: 'int64' });
  for (const text of ['-1', '18446744073709551616'])
    assertRefused(text, 'range', /uint64/, { dtype: 'uint64' });
  assertRefused(`-1\n${'1\n'.repeat(20)}`, 'range', /line 1.*uint64/, { dtype: 'uint64' });
  assert.deepEqual(read('-1 1e30 nan', 'uint64', 'saturate'), [0n, 2n ** 64n - 1n, 0n]);
});

test('complex cells are those that np.savetxt writes', () => {
  assert.deepEqual([...parseText('(1+-2j) (-1e3-infj)').data], [1, -2, -1000, -Infinity]);
  for (const cell of ['(', '(1', '(j)', '(1j)', '(1+j)', '(1+2)', '(1+2j', '(1+2j)x'])
    assertRefused(`(0+0j)\n${cell}`, 'format', /line 2, column 1: .* is not a number/);
});

test('other dtypes are casts', () => {
  assert.deepEqual(parseText('0.1 2', { dtype: 'float32' }).data, new Float32Array([0.1, 2]));
  assert.deepEqual(parseText('1 2.0', { dtype: 'uint8' }).data, new Uint8Array([1, 2]));
  assertRefused('1 300', 'range', /300 at index \[0, 1\]/, { dtype: 'uint8' });
  assertRefused('1 2.5', 'range', /column 2.*not an integer/, { dtype: 'int32' });
});

test('only UTF-8 is read', () => {
  assertRefused(Buffer.from('\ufeff1,2', 'utf16le'), 'unsupported', /UTF-16.*UTF-8/);
  assertRefused(Buffer.from('1,2', 'utf16le'), 'format', /UTF-16/);
  assertRefused(Buffer.from('t,°C\n1,2', 'latin1'), 'format', /line 1, column 2.*UTF-8/);
  assertRefused(encode([1]), 'format', /npy, not text/);
  assert.throws(() => parse(Buffer.from('1,2')), npyError('format', /parseText/));
});

test('limits', () => {
  const line = '1 '.repeat(200000);
  assert.deepEqual(parseText(`${line}\n${line}`).shape, [2, 200000]);
  assertRefused(line, 'limit', /lineBytes/, { limits: { lineBytes: 1000 } });
  assertTable('1 2 3\r\n', [[1, 2, 3]], undefined, { limits: { lineBytes: 5 } });
  assertRefused('1 2 3\n', 'limit', /lineBytes/, { limits: { lineBytes: 4 } });
  assertRefused('a,b,c\n1,2,3', 'limit', /limits.values/, { limits: { values: 2 } });
  for (const text of ['a,b,c\n1,2,3', '1,2,3', '1 2 3', 'a;b;c', ',,3\n,,4', 'a,b,c\n1,,\n']) {
    assertRefused(text, 'limit', /number of columns is 3, over the limit of 2.*limits.members/, {
      limits: { members: 2 },
      columns: [0],
    });
    assert.equal(parseText(text, { limits: { members: 3 } }).shape[1], 3);
  }
  assertTable('A title of many words\n1,2,\n', [[1, 2]], undefined, { limits: { members: 2 } });
  assertRefused('1,'.repeat(2 ** 21 + 1), 'limit', /number of columns/);
  assertRefused('1 '.repeat(2e6), 'limit', /held at once/, { limits: { decodedBytes: 1e7 } });
  assertRefused('1 2 3', 'limit', /decodedBytes/, { limits: { decodedBytes: 23 } });
  assertRefused(`${line}\n${'1\n'.repeat(100000)}`, 'format', /line 2, column 2/);
});

test('wrong arguments', () => {
  const wrong = [
    { delimiter: ', ' },
    { delimiter: '.' },
    { delimiter: '#' },
    { comment: '-' },
    { decimal: ';' },
    { skipRows: -1 },
    { emptyRows: true },
    { columns: [] },
    { columns: [0.5] },
    { header: 1 },
    { shape: [1] },
    { format: 'npy' },
  ];
  for (const options of wrong) assertRefused('1', 'argument', /option|`shape`/, options);
  assertRefused(5, 'argument', /expected a string/);
});
