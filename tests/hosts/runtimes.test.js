import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { addMainJob, createProject, run } from '../package/project.js';
import { ROOT } from '../support/server.js';
import { BUNDLERS } from './bundlers.js';

const installed = (file) => fileURLToPath(new URL(`node_modules/${file}`, import.meta.url));
const node = (version) => [
  path.join(ROOT, 'wasm/toolchain/conda-run'),
  `nodejs=${version}`,
  'node',
];
// The `bun` package only works after its install script, which would copy this file.
const BUN = `@oven/bun-${process.platform}-${process.arch.replace('arm64', 'aarch64')}/bin/bun`;
const DENO = installed('.bin/deno');
const DENO_FILES = ['run', '--no-remote', '--allow-read', '--allow-write'];

const RUNTIMES = [
  { name: 'Node', program: node('26.1.0') },
  { name: 'Node', program: [process.execPath] },
  {
    name: 'Deno',
    program: [DENO],
    flags: [...DENO_FILES, '--allow-net=127.0.0.1'],
  },
  { name: 'Bun', program: [installed(BUN)], flags: ['--no-install'] },
];

test('runtimes', async (t) => {
  const folder = await createProject(t);
  const { expected, reportOf } = await addMainJob(t, folder);

  for (const { name, program, flags = [] } of RUNTIMES) {
    const [version] = /[\d.]+/.exec(await run(folder, ...program, '--version'));
    for (const script of ['import.js', 'require.cjs']) {
      await t.test(`${name} ${version}: ${script}`, async () => {
        assert.deepEqual(await reportOf(...program, ...flags, script), expected);
      });
    }
  }

  await t.test('in Deno, loading and saving paths need no other permission', async () => {
    await run(folder, DENO, ...DENO_FILES, 'copy.js', 'samples/half.npy', 'copy.npy');
    const bytesOf = (file) => readFileSync(path.join(folder, file));
    assert.ok(bytesOf('copy.npy').equals(bytesOf('samples/half.npy')));
  });

  for (const [name, bundle] of Object.entries(BUNDLERS)) {
    await t.test(`built for Node by ${name}`, async () => {
      const script = await bundle(folder, 'import.js', 'node');
      assert.deepEqual(await reportOf(process.execPath, script), expected);
    });
  }
});
