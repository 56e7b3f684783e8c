// The parts of a single file that are not read as arrays are named, and never pass for a match.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { convert, encode, loadDiff, open, verify } from 'npy-wasm';
import { formatNote } from '../js/io/append-note.js';
import { zip } from './support/build.js';
import { scratchFolder } from './support/helpers.js';
import { attribute, field, floatField, initializer, node, onnx } from './support/models.js';

const createEntry = (value) => ({ name: 'a.npy', data: encode([value]) });

/** As two np.savez calls to one open file leave it: the last directory has absolute offsets. */
function createTwoArchives(value) {
  const [first, second] = [zip([createEntry(value)]), Buffer.from(zip([createEntry(0)]))];
  const directoryOffset = second.readUInt32LE(second.length - 6);
  second.writeUInt32LE(first.length, directoryOffset + 42);
  second.writeUInt32LE(first.length + directoryOffset, second.length - 6);
  return Buffer.concat([first, second]);
}

for (const [subject, createArchive, pattern] of [
  [
    'an earlier entry with the same name',
    (value) => zip([createEntry(value), createEntry(0)]),
    /a\.npy \(earlier entry\)$/,
  ],
  ['an earlier archive in the file', createTwoArchives, /\(first \d+ bytes\)$/],
  [
    'an array after the archive',
    (value) => Buffer.concat([zip([createEntry(0)]), createEntry(value).data]),
    /\(last \d+ bytes\)$/,
  ],
]) {
  test(`${subject} is named by convert, verify and diff`, async (t) => {
    const archive = createArchive(1);
    assert.match(`${(await convert(archive, 'a.npz', { dryRun: true })).skippedFiles}`, pattern);
    assert.match(`${(await verify(archive)).skipped}`, pattern);
    const { equal, notCompared } = await loadDiff(archive, createArchive(2));
    assert.equal(equal, false);
    assert.match(notCompared[0].name, pattern);
    assert.equal((await loadDiff(archive, createArchive(1))).equal, true);

    const getPath = scratchFolder(t);
    writeFileSync(getPath('x.npz'), archive);
    await using directory = await open(getPath());
    assert.match(`${directory.skipped}`, new RegExp(`^x\\.npz:${pattern.source}`));
  });
}

test('a directory entry at the start of an archive hides nothing', async () => {
  await using file = await open(zip([{ name: 'd/', data: new Uint8Array() }, createEntry(1)]));
  assert.deepEqual(file.skipped, []);
});

test('an ONNX graph prevents a match with strict, or if it is the whole model', async () => {
  const createModel = (value, ...tensors) =>
    new File(
      [
        onnx(
          node('LinearRegressor', 'y', attribute('intercepts', floatField(7, value))),
          ...tensors,
        ),
      ],
      'a.onnx',
    );
  const weight = initializer('w', 1, [1], field(9, Float32Array.of(1)));
  const isMatch = async (...args) => (await loadDiff(...args)).equal;
  assert.equal(await isMatch(createModel(1), createModel(2)), false);
  assert.equal(await isMatch(createModel(1), createModel(1), { strict: true }), true);
  const models = [createModel(1, weight), createModel(2, weight)];
  assert.equal(await isMatch(...models, { strict: true }), false);
  assert.partialDeepStrictEqual(await loadDiff(...models), {
    equal: true,
    notCompared: [{ name: 'graph', reason: 'program' }],
  });
});

test("TorchScript's code is named as not compared", async (t) => {
  const script = readFileSync(`${import.meta.dirname}/fixtures/checkpoints/script.pt`);
  const converted = scratchFolder(t)('a.safetensors');
  await convert(script, converted);
  assert.deepEqual((await loadDiff(script, converted)).notCompared, [
    { name: 'graph', reason: 'program' },
  ]);
  assert.equal((await loadDiff(script, script, { strict: true })).equal, true);
});

test("two tables' headers are compared as metadata", async () => {
  const tables = ['a,b', 'b,a'].map((header) => new File([`${header}\n1,2\n`], 'a.csv'));
  assert.partialDeepStrictEqual(await loadDiff(...tables), {
    equal: true,
    changedMetadata: ['arr_0.columns'],
  });
  assert.equal((await loadDiff(...tables, { strict: true })).equal, false);
});

test("padding or a killed append's note after an archive is not data", async () => {
  const torn = Buffer.concat([Buffer.alloc(4000), formatNote(1, 2), Buffer.from('PK\x01\x02')]);
  for (const trailing of [Buffer.alloc(100), Buffer.from('\r\n'), torn]) {
    const archive = zip([createEntry(0)]);
    assert.ok(
      (await loadDiff(archive, Buffer.concat([archive, trailing]), { strict: true })).equal,
    );
  }
});
