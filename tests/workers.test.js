import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { host } from '../js/base/host.js';
import { encode, loadAll, parseAll, save } from '../js/node.js';
import { start } from '../js/io/node/threads.js';
import { freeWorker, wakeWorkers } from '../js/io/workers/pool.js';
import { counting, zip } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';

const arrays = Object.fromEntries(
  [300, 900, 100, 1, 700, 200, 200].map((rows, i) => [`a${i}`, counting(rows, 1000)]),
);
const archive = encode(arrays, { compress: true });

/** Two workers on any machine, whose successful answers are counted. */
let answers = 0;
host.threads = async () => ({
  cores: 3,
  start: (serve, onMessage, onError) =>
    start(serve, (answer) => onMessage(((answers += !!answer), answer)), onError),
});

async function withWorkers(action) {
  do {
    wakeWorkers();
    await setTimeout(5);
  } while (!freeWorker(1));
  answers = 0;
  await action();
  assert.ok(answers > 0);
}

test('workers write the same bytes as one thread', (t) =>
  withWorkers(async () => {
    const path = scratchFolder(t)('a.npz');
    await save(path, arrays, { compress: true });
    assert.ok(readFileSync(path).equals(archive));
  }));

test('workers read the same arrays, in the same order', () =>
  withWorkers(async () => {
    for (const { data } of (await loadAll(archive)).values())
      assert.equal(data.buffer.byteLength, data.byteLength);
    for (const options of [{}, { dtype: 'float64' }])
      assert.deepEqual([...(await loadAll(archive, options))], [...parseAll(archive, options)]);
  }));

test('damage and limits are reported as without them', () => {
  const damaged = zip(
    Object.entries(arrays).map(([name, array], i) => ({
      name: `${name}.npy`,
      data: encode(array),
      deflate: { level: 1 },
      crc: i ? undefined : 1,
    })),
  );
  return withWorkers(async () => {
    await assert.rejects(loadAll(damaged), npyError('checksum', /"a0"/));
    await assert.rejects(loadAll(archive, { limits: { decodedBytes: 9e6 } }), npyError('limit'));
    await loadAll(archive);
  });
});

test('idle workers do not keep a process alive', () => {
  const script = `import { save } from 'npy-wasm';
    for (let i = 0; i < 3; i++) await save(new WritableStream(), { a: new Float64Array(1e6).map((_, i) => i) }, { compress: true });
    console.log(process.getActiveResourcesInfo().filter((kind) => /Timeout|MessagePort/.test(kind)).length);`;
  assert.equal(
    execFileSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: ROOT,
      encoding: 'utf8',
    }),
    '0\n',
  );
});
