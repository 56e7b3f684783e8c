// `make hosts` runs workerd itself. This quick test catches a module that js/workerd.js misses.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { ROOT } from '../support/server.js';

const bundle = (contents) =>
  build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    format: 'esm',
    target: 'es2023',
    conditions: ['workerd'],
    loader: { '.wasm': 'binary' },
    metafile: true,
    write: false,
  });

test('the workerd entry gives every module of the API its own .wasm file', async () => {
  const { inputs } = (await bundle(`export * from './js/index.js'`)).metafile;
  const files = Object.keys(inputs).filter((file) => /^wasm\/(?!worker)/.test(file));
  assert.ok(files.length > 5);
  const { outputFiles } = await bundle(
    `import 'npy-wasm'; export { Module } from './js/wasm/runtime.js'`,
  );
  const { Module } = await import(
    `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
  );
  for (const file of files) {
    const { default: embedded } = await import(path.join(ROOT, file));
    // The loader above gives a file's bytes where workerd gives a compiled module.
    const given = new Module(embedded).compile();
    assert.ok(readFileSync(path.join(ROOT, file.replace(/js$/, 'wasm'))).equals(given), file);
  }
});
