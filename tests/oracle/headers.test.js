import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { NpyError, parseAll } from 'npy-wasm';
import { dict, npy } from '../support/build.js';
import { assertAgrees, describeAll } from '../support/canonical.js';
import { scratchFolder } from '../support/helpers.js';
import { seeded } from '../support/random.js';
import { callPython } from './python.js';

const HEADERS = [
  dict('<f4', '(2, 3)'),
  dict('>i2', '(3, 2, 2)', 'True'),
  dict('<M8[15ms]', '(2,)'),
  dict('|S3', '(4,)'),
  dict("[('a', '<u2'), (('t', 'b'), '>f4', (2,)), ('c', [('d', '|b1')])]", '(2,)'),
];
const PIECES = [
  ...`0123489_ ,()[]'"\\#\n+-<>=|.LxbeijfcuSaVMmsDhlr?`,
  'True',
  'False',
  "''",
  '\\x31',
  '\\N',
  '\\\n',
  "'shape': (1,), ",
];

test('where NumPy and we both accept a mutated header, the values agree', (t) => {
  const inFolder = scratchFolder(t);
  const random = seeded(Number(process.env.SEED ?? 1));
  const data = random.bytes(4000);
  const files = Array.from({ length: 12_000 }, (_, i) => {
    let header = random.pick(HEADERS);
    for (let n = random.below(3); n >= 0; n--) {
      const at = 9 + random.below(header.length - 9);
      header =
        header.slice(0, at) +
        (random() < 0.8 ? random.pick(PIECES) : '') +
        header.slice(at + random.below(2));
    }
    writeFileSync(inFolder(`${i}`), npy(header, data));
    return { header, path: inFolder(`${i}`) };
  });

  const counts = { both: 0, onlyNumpy: 0, onlyUs: 0 };
  callPython('describe_files', [files.map(({ path }) => path)]).forEach(({ arrays }, i) => {
    let ours;
    try {
      ours = describeAll(parseAll(npy(files[i].header, data), { bits: true }));
    } catch (error) {
      assert.ok(error instanceof NpyError, error);
    }
    if (ours && arrays) assertAgrees(ours, arrays, files[i].header);
    if (ours || arrays) counts[!ours ? 'onlyNumpy' : !arrays ? 'onlyUs' : 'both']++;
  });
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.both > 500 && counts.onlyNumpy < counts.both / 10);
});
