import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { ROOT } from '../support/server.js';

/** What a page downloads before it meets a file: the entry and its static chunks, gzipped. */
async function downloadOf(contents) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    splitting: true,
    format: 'esm',
    outdir: 'out',
    metafile: true,
    write: false,
  });
  const needed = new Set(['out/stdin.js']);
  for (const chunk of needed)
    for (const { kind, path } of metafile.outputs[chunk].imports)
      if (kind === 'import-statement') needed.add(path);
  return [...needed]
    .map((chunk) => outputFiles.find(({ path }) => path.endsWith(chunk)))
    .reduce((sum, { contents }) => sum + gzipSync(contents).length, 0);
}

for (const [names, maxBytes, more = ''] of [
  ['parse, parseAll', 60_000],
  ['load, loadAll, open', 65_000],
  ['stats', 75_000],
  ['load, save', 85_000],
  ['parse, encode', 115_000],
  ['load', 170_000, "export { view } from 'npy-wasm/viewer';"],
]) {
  test(`${names}${more && ' and view'}: at most ${maxBytes} bytes`, async (t) => {
    const size = await downloadOf(`export { ${names} } from 'npy-wasm'; ${more}`);
    t.diagnostic(`${names}${more && ', view'}: ${size}`);
    assert.ok(size <= maxBytes, `${size} bytes`);
  });
}

test('without splitting, the sync calls still leave out what only the async ones load', async () => {
  const stdin = { contents: "export { parse, encode, stats } from 'npy-wasm';", resolveDir: ROOT };
  const { metafile } = await build({
    stdin,
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  const bundled = Object.keys(inputs).filter((path) => inputs[path].bytesInOutput);
  assert.ok(bundled.includes('wasm/read.js'));
  assert.deepEqual(
    bundled.filter((path) => /torch|gguf|onnx|checkpoint|http|worker|wasm\/text/.test(path)),
    [],
  );
});
