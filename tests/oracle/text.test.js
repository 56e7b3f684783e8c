import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { astype, convert, encodeText, parseText } from 'npy-wasm';
import { scratchFolder } from '../support/helpers.js';
import { seeded } from '../support/random.js';
import { callPython } from './python.js';

const python = (name, ...args) => callPython(name, args, 'text_tables');
const textOf = (array, options) => new TextDecoder().decode(encodeText(array, options));

/** With one bit pattern for NaN, as in text_tables.py. */
function hexOf(data) {
  const bytes = Buffer.from(data.slice().buffer);
  data.forEach((value, i) => Number.isNaN(value) && bytes.writeBigUInt64LE(0x7ff8n << 48n, 8 * i));
  return bytes.toString('hex');
}

test('what np.savetxt and pandas write reads bit for bit', () => {
  for (const { text, dtype, shape, hex, columns } of python('written_tables', 1)) {
    const array = parseText(text, { emptyRows: 'nan', ...(dtype.endsWith('int64') && { dtype }) });
    assert.deepEqual([array.dtype, array.shape, array.columns ?? null], [dtype, shape, columns]);
    assert.ok(hexOf(array.data) === hex, text.slice(0, 200));
  }
});

test("pandas' tables with labels lose and gain no row, or are rejected", () => {
  for (const { text, hex } of python('labelled_tables', 1)) {
    const read = (options) => hexOf(parseText(text, { columns: [-1], ...options }).data);
    assert.equal(read({ header: true, comment: '', emptyRows: 'nan' }), hex, text);
    let guessed = hex;
    try {
      guessed = read();
    } catch (error) {
      assert.equal(error.code, 'format', text);
    }
    assert.equal(guessed, hex, text);
  }
});

test('np.loadtxt reads what is written bit for bit', () => {
  const random = seeded(1);
  const of = (Class, dtype) => ({ data: new Class(random.bytes(4800).buffer), dtype });
  const cases = [
    [of(Float64Array), 'float64'],
    [of(Float32Array), 'float64'],
    [of(Int16Array), 'float64'],
    [{ data: random.bytes(600).map((byte) => byte & 1), dtype: 'bool' }, 'float64'],
    [{ data: BigInt64Array.of(0n, 1n, 2n, 7n, 8n, 9n) }, 'int64'],
    [of(BigInt64Array), 'int64'],
    [of(BigUint64Array), 'uint64'],
    [of(Float32Array, 'complex64'), 'complex128'],
  ].flatMap(([flat, dtype]) => {
    const shape = [flat.data.length / (flat.dtype === 'complex64' ? 6 : 3), 3];
    return [...' ,\t;'].map((delimiter) => ({
      table: { text: textOf({ ...flat, shape }, { delimiter }), delimiter, dtype },
      hex: hexOf(astype(flat, dtype).data),
    }));
  });
  const read = python(
    'read_tables',
    cases.map(({ table }) => table),
  );
  cases.forEach(({ table, hex }, i) => assert.ok(read[i] === hex, table.text.slice(0, 200)));
});

test("floats are written as Python's repr writes them", () => {
  const random = seeded(2);
  const values = Float64Array.from([
    ...new Float64Array(random.bytes(80000).buffer),
    ...Array.from({ length: 20000 }, () =>
      Number(`${random.below(10 ** random.below(10))}e${random.below(40) - 20}`),
    ),
    ...Array.from({ length: 2098 }, (_, i) => 2 ** (i - 1074)),
  ]);
  assert.deepEqual(textOf(values).trimEnd().split('\n'), python('reprs', hexOf(values)));
});

test('pandas reads back records, and an archive of columns', async (t) => {
  const path = scratchFolder(t);
  python('save_mixed', path());
  for (const [source, delimiter] of [
    ['records.npy', ','],
    ['columns.npz', ','],
    ['columns.npz', ' '],
  ]) {
    await convert(path(source), path('out.csv'), { delimiter });
    assert.equal(python('check_mixed', readFileSync(path('out.csv'), 'utf8'), delimiter), 5);
  }
});
