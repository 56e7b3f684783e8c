// A conversion writes a pickle's values only on request, and reports all the metadata that it writes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { concat, convert, encode, open } from 'npy-wasm';
import { workspace } from './support/cli.js';
import { npyError, scratchFolder } from './support/helpers.js';

const SECRET = 'not-for-upload';
const getFixturePath = (name) => `${import.meta.dirname}/fixtures/private/${name}`;
const CHECKPOINT = getFixturePath('last.ckpt');

async function readMetadata(path) {
  await using file = await open(path);
  return { ...file.metadata };
}

function assertNoFileContains(directory, text) {
  const names = fs.readdirSync(directory);
  assert.ok(names.length);
  for (const name of names)
    assert.ok(!fs.readFileSync(`${directory}/${name}`).includes(text), name);
}

test('by default, no value is in a file, a shard or the index', async (t) => {
  const sources = ['last.ckpt', 'settings.pkl', 'settings.npy'].map(getFixturePath);
  for (const source of sources) {
    for (const options of [{}, { shardBytes: 8 }, { include: 'state_dict.*' }]) {
      const getPath = scratchFolder(t);
      const report = await convert(source, getPath('model.safetensors'), options);
      assertNoFileContains(getPath(), SECRET);
      assert.deepEqual(report.metadata, source === CHECKPOINT ? { format: 'pt' } : {});
      const reported = [...Object.keys(report.droppedMetadata), ...report.leftOut];
      assert.ok(reported.includes('settings.token'), source);
    }
  }
});

test('concat writes no value either', async (t) => {
  const getPath = scratchFolder(t);
  await concat([CHECKPOINT, CHECKPOINT], getPath('model.safetensors'));
  assertNoFileContains(getPath(), SECRET);
});

test('nor does a checkpoint that is listed beside another format', async (t) => {
  const getPath = scratchFolder(t);
  const other = encode({ x: [1] }, { format: 'safetensors', metadata: { by: 'me' } });
  const sources = [CHECKPOINT, new File([other], 'other.safetensors')];
  const report = await convert(sources, getPath('model.safetensors'));
  assertNoFileContains(getPath(), SECRET);
  assert.deepEqual(report.metadata, { by: 'me', format: 'pt' });
});

test('includeValues selects values, whatever include selects', async (t) => {
  const target = scratchFolder(t)('model.safetensors');
  for (const name of ['last.ckpt', 'settings.pkl', 'settings.npy']) {
    const options = { include: 'state_dict.*', includeValues: ['settings.name', /labels$/] };
    const { metadata } = await convert(getFixturePath(name), target, options);
    const expected = { 'settings.name': 'tiny', 'settings.labels': '["a","b"]', format: 'pt' };
    assert.deepEqual(metadata, expected, name);
    assert.deepEqual(await readMetadata(target), expected, name);
  }
});

test('includeValues: true writes no placeholder, no excluded value and no other format', async (t) => {
  const target = scratchFolder(t)('model.safetensors');
  const report = await convert(CHECKPOINT, target, { includeValues: true, exclude: '*.token' });
  assert.deepEqual(await readMetadata(target), {
    epoch: '3',
    'settings.name': 'tiny',
    'settings.labels': '["a","b"]',
    format: 'pt',
  });
  assert.deepEqual(Object.keys(report.droppedMetadata), ['format', 'vocabulary', 'key']);
  assert.deepEqual(report.leftOut, ['settings.token']);
});

test('includeValues fails if it can have no effect', async () => {
  const convertTo = (name, includeValues) =>
    convert(CHECKPOINT, name, { includeValues, dryRun: true });
  await assert.rejects(
    convertTo('a.safetensors', 'epoc'),
    npyError('not-found', /"epoc".*no value/),
  );
  await assert.rejects(convertTo('a.npz', true), npyError('argument', /for safetensors/));
  await assert.rejects(convertTo('a.safetensors', 1), npyError('argument', /includeValues/));
});

test('a format that the source or the caller gives is retained', async () => {
  const source = encode({ x: [1] }, { format: 'safetensors', metadata: { format: 'mlx' } });
  const getMetadata = async (metadata) =>
    (await convert(source, 'a.safetensors', { metadata, dryRun: true })).metadata;
  assert.deepEqual(await getMetadata(), { format: 'mlx' });
  assert.deepEqual(await getMetadata({ format: 'np' }), { format: 'np' });
});

test('the dry run lists every metadata entry, and the values that are not written', async (t) => {
  const { npy } = workspace(t);
  const flags = ['--include-values', 'epoch', '--metadata', 'by=me', '--dry-run'];
  const { out, err } = await npy(['convert', CHECKPOINT, 'a.safetensors', ...flags]);
  assert.deepEqual(out.match(/^metadata .*/gm), [
    'metadata epoch: 3',
    'metadata by: me',
    'metadata format: pt',
  ]);
  assert.match(err, /not written.*settings\.token.*--include-values/);
  assert.ok(!(out + err).includes(SECRET));
});

test("the command names a pickle's strings that become arrays", async (t) => {
  const { err } = await workspace(t).npy(['convert', getFixturePath('settings.npy'), 'a.npz']);
  assert.match(err, /the pickle's strings.*settings\.token/);
});
