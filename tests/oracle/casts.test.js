// Every pair of numeric types, bit for bit against NumPy and ml_dtypes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parse } from 'npy-wasm';
import { npyError, scratchFolder } from '../support/helpers.js';
import { callPython } from './python.js';

const TARGETS = [
  'bool',
  'int8',
  'uint8',
  'int16',
  'uint16',
  'int32',
  'uint32',
  'int64',
  'uint64',
  'float8_e4m3fn',
  'float8_e5m2',
  'float8_e4m3fnuz',
  'float8_e5m2fnuz',
  'float8_e8m0fnu',
  'float4_e2m1fn',
  'float16',
  'bfloat16',
  'float32',
  'float64',
  'complex64',
  'complex128',
];
// NumPy's long double is x87 only on x86.
const SOURCES = process.arch === 'x64' ? [...TARGETS, 'float128', 'complex256'] : TARGETS;

const itemsOf = (bytes, count) => (i) =>
  bytes.subarray((i * bytes.length) / count, ((i + 1) * bytes.length) / count);

test('casts equal those of NumPy and ml_dtypes', async (t) => {
  const inFolder = scratchFolder(t);
  callPython('casts', [inFolder(), SOURCES, TARGETS], 'casts');

  for (const source of SOURCES) {
    await t.test(`from ${source}`, () => {
      const input = readFileSync(inFolder(source));
      for (const target of TARGETS) {
        const cast = (bytes, overflow) => {
          const { data } = parse(bytes, {
            format: 'raw',
            storedAs: source,
            dtype: target,
            bits: true,
            overflow,
          });
          return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
        };
        const fits = readFileSync(inFolder(`${source}-${target}-fits`));
        const [given, expected] = [input, readFileSync(inFolder(`${source}-${target}`))].map(
          (bytes) => itemsOf(bytes, fits.length),
        );
        const indices = [...fits.keys()];
        const check = (chosen, overflow) => {
          const result = cast(Buffer.concat(chosen.map(given)), overflow);
          if (result.equals(Buffer.concat(chosen.map(expected)))) return;
          const got = itemsOf(result, chosen.length);
          const k = chosen.findIndex((i, k) => !got(k).equals(expected(i)));
          const [from, to, wanted] = [given(chosen[k]), got(k), expected(chosen[k])].map((item) =>
            item.toReversed().reduce((hex, byte) => hex + byte.toString(16).padStart(2, '0'), ''),
          );
          assert.fail(`${source} ${from} to ${target} gave ${to}, not ${wanted}`);
        };
        const misfits = indices.filter((i) => !fits[i]);
        check(indices.filter((i) => fits[i]));
        check(indices, 'saturate');

        const stride = Math.ceil(misfits.length / 150);
        for (const i of misfits.filter((i, k) => k % stride === 0 || (fits[i - 1] && k < 3000))) {
          assert.throws(
            () => cast(given(i)),
            npyError('range'),
            `${source} ${given(i).toString('hex')} to ${target}`,
          );
        }
        if (misfits.length)
          assert.throws(
            () => cast(input),
            npyError('range', new RegExp(`index \\[${misfits[0]}\\]`)),
          );
      }
    });
  }
});
