import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { crashAtEveryStep } from '../support/crashes.js';
import { SCENARIOS } from '../support/faults.js';
import { scratchFolder } from '../support/helpers.js';
import { callPython } from './python.js';

for (const name of Object.keys(SCENARIOS)) {
  test(`${name}: after a kill at any step, np.load gives the old or the new content`, async (t) => {
    const { old, changed, crashed } = await crashAtEveryStep(name, scratchFolder(t));
    const [before, after, ...found] = callPython('load_plainly', [[old, changed, ...crashed]]);
    assert.ok(before.arrays && after.arrays && !isDeepStrictEqual(before, after));
    found.forEach((content, n) =>
      assert.ok(
        isDeepStrictEqual(content, before) || isDeepStrictEqual(content, after),
        `step ${n}: ${content.error}`,
      ),
    );
  });
}
