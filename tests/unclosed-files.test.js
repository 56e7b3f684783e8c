// A file that is never closed releases its descriptor when it is garbage collected.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { save } from 'npy-wasm';
import { counting } from './support/build.js';
import { scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';

const needsProc = { skip: process.platform !== 'linux' };

/** Runs `body` in a process that collects garbage on request. Resolves to its output. */
async function runWithCollector(directory, body) {
  const script = `import fs from 'node:fs';
    import { setTimeout } from 'node:timers/promises';
    import { createWriter, encode, open } from 'npy-wasm';
    const directory = process.argv[1];
    const readTarget = (fd) => fs.promises.readlink('/proc/self/fd/' + fd).catch(() => '');
    async function countDescriptors() {
      const targets = await Promise.all(fs.readdirSync('/proc/self/fd').map(readTarget));
      return targets.filter((target) => target.startsWith(directory)).length;
    }
    async function collectGarbage() {
      gc();
      await setTimeout(5);
    }
    ${body}`;
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    ['--expose-gc', '--input-type=module', '-e', script, directory],
    { cwd: ROOT, env: { ...process.env, TMPDIR: directory } },
  );
  assert.equal(stderr, '');
  return stdout;
}

async function createInputs(t) {
  const getPath = scratchFolder(t);
  await save(getPath('a.npy'), counting(1000, 100));
  await save(getPath('b.npz'), { b: counting(1000, 1000) }, { compress: true });
  execFileSync('mkfifo', [getPath('pipe')]);
  return getPath();
}

/** Each gives an object that has a descriptor. */
const OWNERS = {
  'an open file': `const file = await open(directory + '/a.npy');
    await file.info();
    return file;`,
  'a batches loop': `const batches = (await open(directory + '/b.npz')).batches({ count: 10 });
    await batches.next();
    return batches;`,
  'an open list of files': `const file = await open([directory + '/a.npy', directory + '/b.npz']);
    await file.read({ name: 'a' });
    return file;`,
  'a named pipe that is read': `const writing = fs.promises.writeFile(directory + '/pipe', encode(new Uint8Array(9000)));
    return (await Promise.all([open(directory + '/pipe'), writing]))[0];`,
  'a named pipe that is written': `const fd = fs.openSync(directory + '/pipe', 'r+');
    const writer = await createWriter(directory + '/pipe', { format: 'npy', shape: [2] });
    await writer.write([1]);
    fs.closeSync(fd);
    return writer;`,
  'a scratch file': `return (await import('./js/io/node/scratch.js')).openScratch(100);`,
};

for (const [name, body] of Object.entries(OWNERS)) {
  test(`${name} keeps its descriptor only while it is reachable`, needsProc, async (t) => {
    const output = await runWithCollector(
      await createInputs(t),
      `await (async () => void (globalThis.owner = await (async () => { ${body} })()))();
      for (let i = 0; i < 3; i++) await collectGarbage();
      const countBefore = await countDescriptors();
      globalThis.owner = undefined;
      for (let i = 0; i < 500 && (await countDescriptors()); i++) await collectGarbage();
      process.stdout.write([countBefore > 0, await countDescriptors()].join());`,
    );
    assert.equal(output, 'true,0');
  });
}

test('a batches loop outlives the last reference to its file', needsProc, async (t) => {
  const output = await runWithCollector(
    await createInputs(t),
    `let rowCount = 0;
    for await (const { shape } of (await open(directory + '/a.npy')).batches({ count: 100 })) {
      rowCount += shape[0];
      await collectGarbage();
    }
    process.stdout.write(String(rowCount));`,
  );
  assert.equal(output, '1000');
});
