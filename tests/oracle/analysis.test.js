import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import { fileURLToPath } from 'node:url';
import { diff, loadDiff, loadStats, open, stats } from 'npy-wasm';
import { scratchFolder } from '../support/helpers.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

function assertNear(found, expected, scale, label) {
  assert.ok(
    Math.abs(found - expected) <= 1e-13 * Math.abs(scale),
    `${label}: ${found}, not ${expected}`,
  );
}

/** Undefined for the types that JS cannot hold. */
async function loadExactly(path) {
  const file = await open(path, { order: 'keep' });
  try {
    return /float128|complex256/.test((await file.info()).dtype) ? undefined : await file.read();
  } finally {
    await file.close();
  }
}

test('statistics and comparisons agree with NumPy', async (t) => {
  const output = execFileSync(here('python'), [here('analysis.py'), scratchFolder(t)()], {
    maxBuffer: 1 << 26,
  });
  const cases = JSON.parse(output);
  assert.ok(cases.stats.length > 150 && cases.diffs.filter(({ first }) => first).length > 100);

  await t.test('stats', async () => {
    for (const { file, counts, ...expected } of cases.stats) {
      const array = await loadExactly(file);
      for (const { min, max, mean, std, ...found } of [
        await loadStats(file),
        ...(array ? [stats(array)] : []),
      ]) {
        assert.deepEqual(found, counts, file);
        if (!counts.finite) {
          assert.deepEqual([min, max, mean, std], [NaN, NaN, NaN, NaN]);
          continue;
        }
        if (typeof expected.min === 'string') {
          assert.deepEqual([`${min}`, `${max}`], [expected.min, expected.max], file);
        } else {
          assertNear(min, expected.min, expected.min, `min of ${file}`);
          assertNear(max, expected.max, expected.max, `max of ${file}`);
        }
        assertNear(
          mean,
          expected.mean,
          Math.max(Math.abs(expected.mean), expected.std),
          `mean of ${file}`,
        );
        assertNear(std, expected.std, expected.std, `std of ${file}`);
      }
    }
  });

  await t.test('diff', async () => {
    for (const { files, options, ...expected } of cases.diffs) {
      const arrays = await Promise.all(files.map(loadExactly));
      const streamed = (await loadDiff(...files, options)).arrays.get('arr_0');
      const label = `${files} ${streamed.dtypes} ${JSON.stringify(options)}`;
      assert.equal(streamed.mismatches, expected.mismatches, label);
      assert.equal(streamed.equal, !expected.mismatches, label);
      assert.deepEqual(streamed.first?.index ?? null, expected.first, label);
      assert.deepEqual(streamed.largest?.index ?? null, expected.largest, label);
      for (const key of ['maxAbsolute', 'maxRelative']) {
        if (expected[key] === 'Infinity') assert.equal(streamed[key], Infinity, label);
        else assertNear(streamed[key], expected[key], expected[key], `${key} of ${label}`);
      }
      if (arrays.every(Boolean)) assert.deepEqual(diff(...arrays, options), streamed, label);
    }
  });
});
