// A directory has one complete model, whatever happens to the call that replaces it.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import promises from 'node:fs/promises';
import path from 'node:path';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import { convert, encode, loadAll, pack, parseAll, save, unpack } from 'npy-wasm';
import { NPY, workspace } from './support/cli.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { getPermissionFlags, killAtStep, runScript } from './support/scripts.js';

const POSIX = { skip: process.platform === 'win32' };
const [FILE, INDEX] = ['model.safetensors', 'model.safetensors.index.json'];
/** Each tensor has 8 bytes. */
const createModel = (value, count = 3) =>
  encode(Object.fromEntries(Array.from({ length: count }, (_, i) => [`t${i}`, [value]])));
const getValues = (arrays) => Array.from(arrays.values(), ({ data }) => data[0]).join();
const listFiles = (directory) => fs.readdirSync(directory).sort();
const readFiles = (directory) =>
  listFiles(directory).map((name) => [name, fs.readFileSync(path.join(directory, name))]);

/** As transformers does: the single file, or else every tensor of each shard in the index. */
function readAsTransformers(directory) {
  const read = (name) => fs.readFileSync(path.join(directory, name));
  const shards = fs.existsSync(path.join(directory, FILE))
    ? [FILE]
    : new Set(Object.values(JSON.parse(read(INDEX)).weight_map));
  return getValues(new Map([...shards].flatMap((name) => [...parseAll(read(name))])));
}

describe(
  'a kill at any step leaves one model, and the next write deletes the rest',
  { concurrency: 2 },
  () => {
    const CONVERT = 'await convert(args[0], args[1], { shardBytes: Number(args[2]) || undefined })';
    for (const [name, oldShardBytes, shardBytes, nextShardBytes, isConfined] of [
      ['one file to shards', undefined, 16, undefined],
      ['shards to one file', 16, undefined, undefined],
      ['shards to shards of the same names', 16, 16, 8],
      ['shards to more shards', 16, 8, 16],
      ['the same names, under the permission model', 16, 16, 16, true],
    ]) {
      test(name, POSIX, async (t) => {
        const getPath = scratchFolder(t);
        fs.writeFileSync(getPath('new.npz'), createModel(2));
        const seen = new Set();
        for (let step = 0, isKilled = true; isKilled; step++) {
          const directory = getPath(`${step}`);
          const target = path.join(directory, FILE);
          fs.mkdirSync(directory);
          await convert(createModel(1), target, { shardBytes: oldShardBytes });
          for (const name of listFiles(directory)) fs.chmodSync(path.join(directory, name), 0o640);
          const flags = isConfined ? getPermissionFlags(directory) : [];
          isKilled = await killAtStep(
            step,
            CONVERT,
            [getPath('new.npz'), target, `${shardBytes}`],
            flags,
          );

          const values = readAsTransformers(directory);
          seen.add(values);
          assert.equal(getValues(await loadAll(directory)), values, `step ${step}`);
          for (const name of listFiles(directory).filter((name) => !name.startsWith('.')))
            assert.equal(fs.statSync(path.join(directory, name)).mode & 0o777, 0o640, name);

          const { files } = await convert(createModel(3), target, { shardBytes: nextShardBytes });
          assert.deepEqual(listFiles(directory), files, `step ${step}`);
          assert.equal(readAsTransformers(directory), '3,3,3');
        }
        assert.deepEqual([...seen], ['1,1,1', '2,2,2']);
      });
    }
  },
);

test('a failed rename leaves the old model', async (t) => {
  const { rename } = promises;
  for (const [oldShardBytes, shardBytes] of [
    [undefined, 8],
    [16, 8],
    [8, 8],
  ]) {
    for (let step = 0, hasFailed = true; hasFailed; step++) {
      const getPath = scratchFolder(t);
      const { files } = await convert(createModel(1), getPath(FILE), { shardBytes: oldShardBytes });
      let count = 0;
      const { mock } = t.mock.method(promises, 'rename', (...args) =>
        count++ === step ? Promise.reject(new Error('no space left')) : rename(...args),
      );
      hasFailed = await convert(createModel(2), getPath(FILE), { shardBytes }).then(
        () => false,
        npyError('io', /no space left/),
      );
      mock.restore();
      assert.equal(readAsTransformers(getPath()), hasFailed ? '1,1,1' : '2,2,2');
      if (hasFailed && oldShardBytes !== shardBytes) assert.deepEqual(listFiles(getPath()), files);
    }
  }
});

test('concurrent conversions leave one complete model', async (t) => {
  const getPath = scratchFolder(t);
  const check = async () => {
    const values = readAsTransformers(getPath('out'));
    assert.match(values, /^(\d)(,\1){11}$/);
    assert.equal(getValues(await loadAll(getPath('out'))), values);
    const names = listFiles(getPath('out'));
    assert.ok([1, 7, 13].includes(names.length), `${names}`);
  };
  const target = getPath(`out/${FILE}`);
  for (const sizes of [
    [8, 8, 8],
    [8, 8, 16],
    [96, 8, 16],
  ]) {
    await Promise.all(
      sizes.map((shardBytes, i) => convert(createModel(i, 12), target, { shardBytes })),
    );
    await check();
  }
  const body = 'for (let i = 0; i < 3; i++) await convert(args[0], args[1], { shardBytes: 8 })';
  for (const i of [1, 2]) fs.writeFileSync(getPath(`${i}.npz`), createModel(i, 12));
  await Promise.all([1, 2].map((i) => runScript(body, [getPath(`${i}.npz`), target])));
  await check();
});

test('with overwrite: false, one of two concurrent conversions fails', async (t) => {
  const getPath = scratchFolder(t);
  const results = await Promise.allSettled(
    [0, 1].map((i) =>
      convert(createModel(i), getPath(FILE), { shardBytes: 8 + 8 * i, overwrite: false }),
    ),
  );
  const winner = results.findIndex(({ value }) => value);
  npyError('io', /exists; use overwrite: true/)(results[1 - winner].reason);
  assert.deepEqual(listFiles(getPath()), results[winner].value.files);
  assert.equal(readAsTransformers(getPath()), `${winner},${winner},${winner}`);
});

test('symbolic and hard links are replaced, and their targets are unchanged', POSIX, async (t) => {
  for (const createLink of [fs.symlinkSync, fs.linkSync]) {
    for (const [oldShardBytes, shardBytes] of [
      [8, 8],
      [8, 16],
      [8, undefined],
      [24, 8],
      [24, 24],
    ]) {
      const getPath = scratchFolder(t);
      await convert(createModel(1), getPath(`cache/${FILE}`), { shardBytes: oldShardBytes });
      fs.mkdirSync(getPath('links'));
      const before = readFiles(getPath('cache'));
      for (const [name] of before) createLink(getPath(`cache/${name}`), getPath(`links/${name}`));
      const { files } = await convert(createModel(2), getPath(`links/${FILE}`), { shardBytes });
      assert.deepEqual(readFiles(getPath('cache')), before);
      assert.deepEqual(listFiles(getPath('links')), files);
      assert.equal(readAsTransformers(getPath('links')), '2,2,2');
    }
  }
});

test('a target that is a link to its only shard keeps the new content', POSIX, async (t) => {
  const getPath = scratchFolder(t);
  const { files } = await convert(createModel(1), getPath(INDEX), { shardBytes: 24 });
  fs.symlinkSync(files[0], getPath(FILE));
  const { removedFiles } = await convert(createModel(2), getPath(FILE));
  assert.deepEqual([removedFiles, readAsTransformers(getPath())], [[INDEX], '2,2,2']);
});

test('one file replaces a sharded model, from every writing call', async (t) => {
  const getPath = scratchFolder(t);
  for (const write of [
    (target) => convert(encode({ a: [2] }), target),
    (target) => save(target, { a: [2] }),
    (target) => pack({ 'a.npy': encode([2]) }, target),
  ]) {
    await convert(createModel(1), getPath(FILE), { shardBytes: 8 });
    await write(getPath(FILE));
    assert.deepEqual([listFiles(getPath()), readAsTransformers(getPath())], [[FILE], '2']);
  }
});

test('only shards that the index names, and that are named after the model, are deleted', async (t) => {
  const getPath = scratchFolder(t);
  fs.mkdirSync(getPath('d'));
  const unrelated = ['../model-00001-of-00002.safetensors', 'config.json'];
  const shards = ['./model-1-of-2.safetensors', 'model.safetensors-00002-of-00002.safetensors'];
  const unindexed = 'model-00001-of-00009.safetensors';
  for (const name of [...unrelated, ...shards, unindexed])
    fs.writeFileSync(getPath(`d/${name}`), '');
  const index = { weight_map: { ...[...unrelated, ...shards] } };
  fs.writeFileSync(getPath(`d/${INDEX}`), JSON.stringify(index));
  const { removedFiles } = await convert(createModel(1), getPath(`d/${FILE}`));
  assert.deepEqual(removedFiles, [INDEX, ...shards.map((name) => path.basename(name))]);
  for (const name of [...unrelated, unindexed])
    assert.ok(fs.existsSync(getPath(`d/${name}`)), name);
});

test('an index that lists a shard with another name is an error, and nothing changes', async (t) => {
  for (const name of ['layers-1.safetensors', 'model-00001-of-00002.fp16.safetensors']) {
    const getPath = scratchFolder(t);
    await convert(createModel(1), getPath(name));
    fs.writeFileSync(getPath(INDEX), JSON.stringify({ weight_map: { t0: name } }));
    const before = readFiles(getPath());
    for (const shardBytes of [undefined, 16])
      await assert.rejects(
        convert(createModel(2), getPath(FILE), { shardBytes }),
        npyError('io', /lists the shard/),
      );
    assert.deepEqual(readFiles(getPath()), before);
  }
});

test('".." after a symbolic link is resolved as the system resolves it', POSIX, async (t) => {
  const getPath = scratchFolder(t);
  fs.mkdirSync(getPath('real/deep'), { recursive: true });
  fs.symlinkSync('real/deep', getPath('link'));
  await convert(createModel(1), getPath(FILE));
  await convert(createModel(2), `${getPath('link')}/../${FILE}`, { shardBytes: 16 });
  await unpack(createModel(3), `${getPath('link')}/../new/unpacked`);
  assert.deepEqual(listFiles(getPath()), ['link', FILE, 'real']);
  assert.equal(readAsTransformers(getPath('real')), '2,2,2');
  assert.equal(listFiles(getPath('real/new/unpacked')).length, 3);
});

test('a shard that cannot be opened for writing is not deleted', async (t) => {
  const getPath = scratchFolder(t);
  await convert(createModel(1), getPath(FILE), { shardBytes: 16 });
  const before = readFiles(getPath());
  const { open } = promises;
  t.mock.method(promises, 'open', async (file, flags, mode) => {
    if (!/-of-/.test(file) || flags !== fs.constants.O_WRONLY) return open(file, flags, mode);
    throw Object.assign(new Error('EACCES: permission denied'), { code: 'EACCES' });
  });
  await assert.rejects(convert(createModel(2), getPath(FILE)), npyError('io', /EACCES/));
  assert.deepEqual(readFiles(getPath()), before);
});

test('a dry run reports what the conversion replaces and deletes, and changes nothing', async (t) => {
  const getPath = scratchFolder(t);
  const target = getPath(`new/${FILE}`);
  await convert(createModel(1), target, { shardBytes: 8, dryRun: true });
  assert.deepEqual(listFiles(getPath()), []);
  const { files } = await convert(createModel(1), target, { shardBytes: 8 });
  const before = readFiles(getPath('new'));
  const report = await convert(createModel(2), target, { shardBytes: 16, dryRun: true });
  assert.deepEqual([report.replacedFiles, report.removedFiles], [[INDEX], files.slice(0, -1)]);
  assert.deepEqual(readFiles(getPath('new')), before);
  assert.deepEqual(await convert(createModel(2), target, { shardBytes: 16 }), report);
});

test('a failure leaves no directory that the conversion created', async (t) => {
  const getPath = scratchFolder(t);
  const options = { shardBytes: 2, dtype: 'float16' };
  await assert.rejects(
    convert(createModel(1e9), getPath(`a/b/${FILE}`), options),
    npyError('range'),
  );
  assert.deepEqual(listFiles(getPath()), []);
});

test("a source's dtype entry stays out of the index, where transformers would obey it", async (t) => {
  const getPath = scratchFolder(t);
  const source = encode({ a: [1] }, { format: 'safetensors', metadata: { dtype: 'float64' } });
  for (const metadata of [undefined, { dtype: 'float16' }]) {
    await convert(source, getPath(INDEX), { shardBytes: 8, dtype: 'float16', metadata });
    assert.equal(JSON.parse(fs.readFileSync(getPath(INDEX))).metadata.dtype, metadata?.dtype);
  }
});

describe('the command', () => {
  test('deletes nothing without --force', async (t) => {
    const { npy, list } = workspace(t, { 'x.npz': createModel(1), 'a.safetensors': 'old' });
    const toShards = 'convert x.npz a.safetensors.index.json --to safetensors --shard-bytes 16';
    const { status, err } = await npy(toShards);
    assert.deepEqual([status, list()], [1, ['a.safetensors', 'x.npz']]);
    assert.match(err, /"a.safetensors" exists; use --force/);
    assert.match(
      (await npy(`${toShards} --dry-run`)).out,
      /^would delete, with --force: a.safetensors$/m,
    );
    assert.match((await npy(`${toShards} --force`)).err, /removed .*: a.safetensors\n/);

    const toFile = 'convert x.npz a.safetensors';
    for (const line of [toFile, 'pack a.safetensors v=-'])
      assert.match((await npy(line, encode([1]))).err, /index.json" exists; use --force/);
    assert.equal(list().length, 4);
    await npy(`${toFile} --force`);
    assert.deepEqual(list(), ['a.safetensors', 'x.npz']);
    assert.match((await npy(`${toFile} --dry-run --force`)).out, /^would replace: a.safetensors$/m);
  });

  test('pack names the files of the model that it deletes', async (t) => {
    const { npy, list } = workspace(t, { 'x.npz': createModel(1), 'v.npy': encode([1]) });
    await npy('convert x.npz a.safetensors --shard-bytes 16');
    const { err } = await npy('pack a.safetensors v.npy --force');
    assert.match(err, /removed .*: a.safetensors.index.json, a-00001-of-00002.*a-00002-of-00002/);
    assert.deepEqual(list(), ['a.safetensors', 'v.npy', 'x.npz']);
  });

  test('rejects a directory as the output, and leaves no file', async (t) => {
    const { npy, list, path } = workspace(t, { 'x.npz': createModel(1) });
    for (const flags of ['', ' --to safetensors', ' --to safetensors --shard-bytes 8'])
      assert.match((await npy(`convert x.npz out/${flags}`)).err, /"out\/" is a folder; expected/);
    await assert.rejects(save(`${path('out')}/`, [1]), npyError('io', /is a directory/));
    await assert.rejects(
      convert(createModel(1), `${path('out')}/`),
      npyError('io', /is a directory/),
    );
    assert.deepEqual(list(), ['x.npz']);
  });

  test('writes more shards than it may have open files', POSIX, async (t) => {
    const { list, path } = workspace(t, { 'x.npz': createModel(1, 150) });
    const command = [
      process.execPath,
      NPY,
      'convert',
      'x.npz',
      `out/${FILE}`,
      '--shard-bytes',
      '8',
    ];
    await promisify(execFile)('sh', ['-c', 'ulimit -n 128 && exec "$@"', 'sh', ...command], {
      cwd: path(),
    });
    assert.equal(list('out').length, 151);
  });
});
