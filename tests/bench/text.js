// Text tables against NumPy and against plain JS.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { load, parseText, save } from 'npy-wasm';
import { race } from './measure.js';
import { PYTHON, inRoot, ratio, run, startTable } from './shared.js';

const KINDS = {
  default: "`%.18e`, np.savetxt's default",
  decimals: '`%.4f` with commas',
  integers: '`%d` with commas',
};

const decode = (bytes) => new TextDecoder().decode(bytes);
const isSeparator = (byte) => byte <= 32 || byte === 44;

/** Ways that round correctly. They check nothing, and are told how many values there are. */
const PLAIN_JS = {
  split: (bytes) =>
    new Float64Array(
      decode(bytes)
        .trimEnd()
        .split(/[ ,\n]/),
    ),
  'a scan with Number'(bytes, count) {
    const [text, values] = [decode(bytes), new Float64Array(count)];
    for (let at = 0, start = 0, index = 0; at < bytes.length; at++) {
      if (!isSeparator(bytes[at])) continue;
      values[index++] = Number(text.slice(start, at));
      start = at + 1;
    }
    return values;
  },
  'JSON.parse': (bytes) =>
    new Float64Array(
      JSON.parse(`[${decode(bytes).trimEnd().replaceAll('\n', ',').replaceAll(' ', ',')}]`),
    ),
};

const folder = inRoot('.build/bench/text');
mkdirSync(folder, { recursive: true });
const print = startTable('Text', [
  'A million numbers',
  '`load` against np.loadtxt',
  '`parseText` against plain JS',
  'Best JS way',
  '`save` against np.savetxt',
]);
for (const [kind, title] of Object.entries(KINDS)) {
  const [file, target] = [`${folder}/${kind}.txt`, `${folder}/out.txt`];
  const { savetxt, loadtxt, delimiter } = JSON.parse(
    run(PYTHON, [inRoot('tests/bench/text_side.py'), file, kind]),
  );
  const [bytes, array] = [readFileSync(file), await load(`${file}.npy`)];
  const reads = {
    load: async () => (await load(file)).data,
    parse: () => parseText(bytes).data,
    ...Object.fromEntries(
      Object.entries(PLAIN_JS).map(([name, parse]) => [
        name,
        () => parse(bytes, array.data.length),
      ]),
    ),
  };
  for (const [name, read] of Object.entries(reads))
    assert.ok(Buffer.from((await read()).buffer).equals(Buffer.from(array.data.buffer)), name);

  const times = await race({ ...reads, save: () => save(target, array, { delimiter }) });
  assert.deepEqual(await load(target), array);
  const [best] = Object.keys(PLAIN_JS).sort((a, b) => times[a] - times[b]);
  print([
    title,
    ratio(loadtxt, times.load),
    ratio(times[best], times.parse),
    best,
    ratio(savetxt, times.save),
  ]);
}
