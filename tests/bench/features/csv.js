// Columns of mixed types to CSV, against plain JS and pandas. The argument is a seed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { encode, encodeText, parseAll } from 'npy-wasm';
import { seeded } from '../../support/random.js';
import { race } from '../measure.js';
import { PYTHON } from '../shared.js';

const PANDAS = `
import io, sys, timeit, numpy, pandas
frame = pandas.DataFrame(dict(numpy.load(io.BytesIO(sys.stdin.buffer.read()))))
print(1000 * min(timeit.repeat(lambda: frame.to_csv(index=False).encode(), number=1, repeat=3)))
`;

const random = seeded(Number(process.argv[2] ?? 1));

/** It quotes nothing and guards nothing. */
function plainJs({ id, value, when, site }) {
  const lines = ['id,value,when,site'];
  for (let row = 0; row < id.length; row++)
    lines.push(`${id[row]},${value[row]},${when[row].toISOString()},${site[row]}`);
  return new TextEncoder().encode(lines.join('\n'));
}

for (const length of [100, 200_000]) {
  const list = (make) => Array.from({ length }, make);
  const columns = {
    id: Int32Array.from(list(() => random.below(1e6))),
    value: Float64Array.from(list(random)),
    when: list(() => new Date(1.7e12 + random.below(1e9))),
    site: list(() => `site${random.below(1e4)}`),
  };
  const archive = encode(columns);
  const arrays = parseAll(archive);
  assert.ok(encodeText(arrays).length > 40 * length);
  const { ours, js } = await race({ ours: () => encodeText(arrays), js: () => plainJs(columns) });
  const pandas = Number(execFileSync(PYTHON, ['-c', PANDAS], { input: archive }));
  for (const [against, time] of [
    ['plain JS', js],
    ['pandas', pandas],
  ])
    console.log(
      `| ${length} rows of four types to CSV | ${against} | ${(time / ours).toPrecision(2)}x |`,
    );
}
