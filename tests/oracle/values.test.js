import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { astype, diff, loadAll, loadStats, parse, stats, toStrings, transpose } from 'npy-wasm';
import { scratchFolder } from '../support/helpers.js';
import { callPython } from './python.js';

test("casts between units of time equal NumPy's", () => {
  const cases = callPython('time_casts', [1], 'values');
  assert.ok(cases.length > 350);
  for (const [dtype, target, ticks, expected] of cases) {
    const { data } = astype({ data: BigInt64Array.from(ticks), dtype }, target);
    assert.deepEqual(Array.from(data, String), expected, `${dtype} to ${target}`);
  }
});

test('numbers are spelt as NumPy and ml_dtypes spell them', (t) => {
  const inFolder = scratchFolder(t);
  for (const [storedAs, expected] of Object.entries(
    callPython('number_texts', [inFolder()], 'values'),
  )) {
    const texts = toStrings(parse(readFileSync(inFolder(storedAs)), { format: 'raw', storedAs }));
    const wrong = expected.flatMap((text, i) =>
      text === texts[i] ? [] : [`${texts[i]} for ${text}`],
    );
    assert.deepEqual(wrong.slice(0, 10), [], storedAs);
  }
});

test("transposes and statistics along axes equal NumPy's", async (t) => {
  for (const { path, order, axis } of callPython(
    'axes_cases',
    [scratchFolder(t)(), 1, 80],
    'values',
  )) {
    const arrays = await loadAll(path, { order: 'keep' });
    assert.ok(diff(transpose(arrays.get('array'), order), arrays.get('moved')).equal, path);
    for (const found of [
      stats(arrays.get('array'), { axis }),
      await loadStats(path, { name: 'array', axis }),
    ]) {
      for (const figure of ['min', 'max', 'mean', 'std']) {
        const given = { data: found[figure], shape: found.shape };
        assert.ok(
          diff(given, arrays.get(figure), { rtol: 1e-11, atol: 1e-12 }).equal,
          `${figure} of ${path}`,
        );
      }
    }
  }
});
