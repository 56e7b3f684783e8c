// A result comes from one version of a local file, and every wait on one can be aborted.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { append, encode, load, open, save, toList } from 'npy-wasm';
import { collect, counting } from './support/build.js';
import { npyError, scratchFolder } from './support/helpers.js';
import { seeded } from './support/random.js';
import { ROOT } from './support/server.js';

const filled = (rows, value) => ({
  data: new Int32Array(100 * rows).fill(value),
  shape: [rows, 100],
});
const posix = { skip: process.platform === 'win32' };

describe('an open file', () => {
  const changes = {
    overwritten: (path) => fs.writeFileSync(path, encode(filled(9000, 2))),
    'overwritten by a longer one': (path) => fs.writeFileSync(path, encode(filled(9500, 2))),
    truncated: (path) => fs.truncateSync(path, 100_000),
    'changed in place': (path) => fs.writeFileSync(path, encode(filled(9000, 2)), { flag: 'r+' }),
    'overwritten, and given its old time': (path) => {
      fs.writeFileSync(path, encode(filled(9000, 2)));
      fs.utimesSync(path, 1e9, 1e9);
    },
    'changed in its middle, and given its old time': (path) => {
      const fd = fs.openSync(path, 'r+');
      fs.writeSync(fd, 'x', 2_000_000);
      fs.closeSync(fd);
      fs.utimesSync(path, 1e9, 1e9);
    },
    'overwritten, and given its old time and a new mode': (path) => {
      fs.writeFileSync(path, encode(filled(9000, 2)));
      fs.utimesSync(path, 1e9, 1e9);
      fs.chmodSync(path, 0o604);
    },
    'appended to': (path) => append(path, filled(1, 3)),
    'overwritten, then appended to': (path) => {
      fs.writeFileSync(path, encode(filled(9000, 2)));
      return append(path, filled(1, 3));
    },
  };
  for (const [name, change] of Object.entries(changes)) {
    test(`that is ${name} gives an io error`, async (t) => {
      const path = scratchFolder(t)('a.npy');
      await save(path, filled(9000, 1));
      fs.utimesSync(path, 1e9, 1e9);
      const file = await open(path);
      t.after(() => file.close());
      await change(path);
      for (const options of [
        {},
        { slice: '0' },
        { slice: '-1' },
        { slice: '5000' },
        { take: [700, 5000] },
        { dtype: 'int64' },
      ])
        await assert.rejects(file.read(options), npyError('io', /changed while.*reopen/));
    });
  }

  test('that is a table is not read as far as it was cut', async (t) => {
    const path = scratchFolder(t)('a.csv');
    fs.writeFileSync(path, '1050000\n'.repeat(400_000));
    const file = await open(path);
    fs.truncateSync(path, 8 * 300_000 + 3);
    await assert.rejects(file.read(), npyError('io', /changed while/));
    await file.close();
  });

  for (const rowCount of [1, 9000]) {
    test(`of ${rowCount} rows survives a new mode, a new name and a save`, posix, async (t) => {
      const getPath = scratchFolder(t);
      const path = getPath('a.npy');
      await save(path, filled(rowCount, 1));
      const file = await open(path);
      t.after(() => file.close());
      for (const change of [
        () => fs.chmodSync(path, 0o640),
        () => fs.renameSync(path, getPath('moved.npy')),
        () => save(getPath('moved.npy'), [3]),
        () => save(path, [4]),
        () => save(path, [5]),
        () => append(path, [6]),
      ]) {
        await change();
        assert.deepEqual((await file.read()).data, filled(rowCount, 1).data);
      }
    });

    test(`of ${rowCount} rows must be reopened after an append of a member`, async (t) => {
      const path = scratchFolder(t)('a.npz');
      await save(path, { a: filled(rowCount, 1) });
      await using file = await open(path);
      await append(path, { b: [2] });
      await assert.rejects(file.read({ name: 'a' }), npyError('io', /reopen/));
      await using reopened = await open(path);
      assert.deepEqual(toList(await reopened.read({ name: 'b' })), [2]);
    });
  }
});

test('scattered rows are right from the cache, and from a disk that is slow', async (t) => {
  const path = scratchFolder(t)('a.npy');
  for (const width of [3, 5000, 40_000]) {
    const length = (2e6 / width) | 0;
    const array = counting(length, width);
    await save(path, array);
    const take = [...new Uint32Array(seeded(width).bytes(4 * 600).buffer)].map((x) => x % length);
    for (const step of [0, 5]) {
      let now = performance.now() + 1e9 * width;
      const clock = t.mock.method(performance, 'now', () => (now += step));
      const file = await open(path);
      const { data } = await file.read({ take: take.slice(0, length) });
      assert.ok(data.every((x, i) => x === take[(i / width) | 0] * width + (i % width)));
      const batches = await collect(file.batches({ count: 7, dtype: 'float64' }));
      let next = 0;
      assert.ok(batches.every(({ data }) => data.every((x) => x === next++)));
      await file.close();
      clock.mock.restore();
    }
  }
});

describe('a named pipe', posix, () => {
  const fifoIn = (t) => {
    const path = scratchFolder(t)('pipe');
    execFileSync('mkfifo', [path]);
    return path;
  };

  test('is written and read, and one that gets no data is empty', async (t) => {
    const fifo = fifoIn(t);
    const array = counting(1000, 300);
    const [, read] = await Promise.all([save(fifo, array), load(fifo)]);
    assert.deepEqual(read.data, array.data);
    await Promise.all([
      assert.rejects(load(fifo), npyError('truncated', /empty/)),
      fs.promises.writeFile(fifo, ''),
    ]);
  });

  test('is not waited for after an abort, and does not keep the process alive', async (t) => {
    const script = `import fs from 'node:fs';
      import { load, save } from 'npy-wasm';
      const [, fifo] = process.argv;
      const stalled = [(signal) => load(fifo, { signal }), (signal) => save(fifo, new Uint8Array(1e6), { signal })];
      for (const hasOtherEnd of [false, true]) {
        if (hasOtherEnd) fs.openSync(fifo, 'r+');
        for (const call of stalled) {
          const controller = new AbortController();
          setTimeout(() => controller.abort('stopped'), 60);
          console.log(await call(controller.signal).catch(String));
          await new Promise((resolve) => setTimeout(resolve, 20));
        }
      }`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', script, fifoIn(t)], {
      cwd: ROOT,
    });
    t.after(() => child.kill());
    const [output] = await Promise.all([child.stdout.toArray(), once(child, 'exit')]);
    assert.equal(output.join(''), 'stopped\n'.repeat(4));
  });
});
