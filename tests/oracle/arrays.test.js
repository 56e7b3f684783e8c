// Seeded dtypes, shapes, orders and slices, against live NumPy in both directions.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  convert,
  encode,
  field,
  load,
  open,
  parse,
  parseAll,
  save,
  toDense,
  toList,
  toSparse,
  toStrings,
} from 'npy-wasm';
import { assertAgrees, describe, digest } from '../support/canonical.js';
import { scratchFolder } from '../support/helpers.js';
import { callPython } from './python.js';

const bits = true;

function concatenated(batches) {
  const [first] = batches;
  const data = Array.isArray(first.data)
    ? batches.flatMap((batch) => batch.data)
    : Buffer.concat(
        batches.map(({ data }) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength)),
      );
  return {
    ...first,
    data,
    shape: first.shape.with(
      0,
      batches.reduce((rows, { shape }) => rows + shape[0], 0),
    ),
  };
}

async function checkReading({ stem, about, whole, slices, fields }) {
  for (const path of ['npy', 'stored', 'deflated'].map((suffix) => `${stem}.${suffix}`)) {
    const bytes = readFileSync(path);
    const file = await open(path, { bits });
    for (const [slice, expected] of [[undefined, whole], ...slices]) {
      const message = `${path} ${about} [${slice}]`;
      assertAgrees(describe(parse(bytes, { slice, bits })), expected, message);
      assertAgrees(describe(await file.read({ slice })), expected, message);
      const kept = parse(bytes, { slice, bits, order: 'keep' });
      assertAgrees(describe(parse(encode(kept), { bits })), expected, message);
      if (!expected.shape.length) continue;
      const batches = [];
      for await (const batch of file.batches({ slice, count: 3 })) batches.push(batch);
      assertAgrees(describe(concatenated(batches)), expected, message);
    }
    await file.close();
  }
  const array = await load(`${stem}.npy`, { order: 'keep' });
  for (const [name, expected] of fields) {
    const column = parse(encode(field(array, name)), { bits });
    assertAgrees(describe(column), expected, `${about} field ${name}`);
  }
}

async function checkWriting(cases, inFolder) {
  const paths = [];
  for (const { stem, about, descr, native } of cases) {
    const saved = readFileSync(`${stem}.npy`);
    const array = parse(saved, { order: 'keep' });
    assert.equal(digest(encode(array)), native, about);
    if (descr[0] === '>')
      assert.equal(digest(encode(array, { dtype: descr })), digest(saved), about);

    await convert(`${stem}.deflated`, inFolder('copy.npy'));
    assert.equal(digest(readFileSync(inFolder('copy.npy'))), digest(saved), about);
    await save(`${stem}.1.npz`, { a: array }, { order: 'C', compress: true });
    await save(`${stem}.2.npz`, { a: parse(saved) }, { order: 'F' });
    await convert(`${stem}.deflated`, `${stem}.3.npz`, { order: array.order === 'C' ? 'F' : 'C' });
    paths.push(...[1, 2, 3].map((n) => `${stem}.${n}.npz`));
  }
  callPython('describe_files', [paths]).forEach((answer, i) => {
    const { whole, about } = cases[Math.floor(i / 3)];
    assertAgrees(answer, { arrays: [['a', whole]] }, `${paths[i]} ${about}`);
  });
  execFileSync('unzip', ['-tq', inFolder('*.npz')], { stdio: 'pipe' });
}

for (const [title, seed, count, elements] of [
  ['small', 1, 400, 0],
  ['several windows', 2, 40, 150_000],
  ['several slabs', 5, 4, 6_000_000],
]) {
  test(`random arrays agree with NumPy: ${title}`, async (t) => {
    const inFolder = scratchFolder(t);
    const cases = callPython('random_files', [
      inFolder(),
      seed + Number(process.env.SEED ?? 0),
      count,
      elements,
    ]);
    for (const each of cases) await checkReading(each);
    await checkWriting(cases, inFolder);
  });
}

test('dates and durations read and write as in NumPy, in every unit', () => {
  for (const { unit, ticks, dates, durations, milliseconds, floored } of callPython('dates', [1])) {
    const data = BigInt64Array.from(ticks, BigInt);
    const dtype = `datetime64[${unit}]`;
    assert.deepEqual(toStrings({ data, shape: [data.length], dtype }), dates);
    assert.deepEqual(
      toStrings({ data, shape: [data.length], dtype: `timedelta64[${unit}]` }),
      durations,
    );
    if (!floored) continue;
    const written = parse(
      encode(
        milliseconds.map((time) => new Date(time)),
        { dtype },
      ),
    );
    assert.deepEqual(Array.from(written.data, String), floored, unit);
    if (['us', 'ns'].includes(unit)) continue;
    const iso = toStrings(written).map((text) =>
      text.includes('T') ? `${text.replace(/T\d+$/, '$&:00')}Z` : text,
    );
    assert.deepEqual(
      toList(written),
      iso.map((text) => new Date(text)),
    );
  }
});

test('toDense agrees with SciPy on every layout', (t) => {
  for (const { path, format, dense } of callPython('sparse_files', [scratchFolder(t)(), 1, 100])) {
    const sparse = toSparse(parseAll(readFileSync(path)));
    assert.equal(sparse.format, format);
    assertAgrees(describe(toDense(sparse)), dense, path);
  }
});

test('safetensors are read as the reference writes them, and written to the same bytes', (t) => {
  for (const { path, metadata, arrays } of callPython('safetensors_files', [
    scratchFolder(t)(),
    1,
    60,
  ])) {
    const bytes = readFileSync(path);
    const read = parseAll(bytes, { bits });
    assertAgrees(
      Object.fromEntries([...read].map(([name, array]) => [name, describe(array)])),
      arrays,
    );
    const reversed = new Map([...parseAll(bytes)].reverse());
    assert.equal(
      digest(encode(reversed, { format: 'safetensors', metadata: metadata ?? undefined })),
      digest(bytes),
    );
  }
});

test("compressed output is within 5% of NumPy's size, whatever the data", (t) => {
  const inFolder = scratchFolder(t);
  const names = callPython('compressed_sizes', [inFolder(), 1]);
  const sizes = names.map((name) => {
    const path = inFolder(`${name}.npz`);
    const ours = encode(parseAll(readFileSync(path)), { compress: true });
    writeFileSync(inFolder(`${name}.ours`), ours);
    return [name, ours.length / statSync(path).size];
  });
  const [theirs, ours] = ['npz', 'ours'].map((suffix) =>
    callPython('load_plainly', [names.map((name) => inFolder(`${name}.${suffix}`))]),
  );
  assert.deepEqual(ours, theirs);
  t.diagnostic(sizes.map(([name, ratio]) => `${name} ${ratio.toFixed(3)}`).join(', '));
  assert.deepEqual(
    sizes.filter(([, ratio]) => ratio > 1.05),
    [],
  );
});
