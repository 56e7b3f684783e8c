// bundle-node.js FOLDER: writes js/node.js there as a few modules, which Node loads several times
// faster than the sources. They stay readable, for stack traces. What is imported on first need
// stays so, and the wasm modules stay files of their own.
import { readFileSync, rmSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { build } from 'esbuild';

const wasmApart = {
  name: 'wasm-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /wasm\/\w+\.js$/ }, ({ path, resolveDir }) =>
      dirname(resolve(resolveDir, path)) === resolve('wasm')
        ? { path: `../../wasm/${basename(path)}`, external: true }
        : undefined,
    ),
};

const outdir = process.argv[2];
const options = {
  entryPoints: ['js/node.js'],
  bundle: true,
  splitting: true,
  platform: 'node',
  format: 'esm',
  banner: { js: '// Built from js/node.js by `make`. Do not edit.' },
  logOverride: { 'ignored-bare-import': 'silent' },
  outdir,
};

// esbuild joins only the files that the same lazily loaded modules reach. If each of those reaches
// the whole API, then all that Node loads at the start is one chunk.
const { metafile } = await build({
  ...options,
  plugins: [wasmApart],
  metafile: true,
  write: false,
});
const entries = Object.values(metafile.outputs).flatMap(({ entryPoint }) => entryPoint ?? []);
const reachingAll = {
  name: 'reaching-all',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) =>
      entries.some((entry) => resolve(entry) === path)
        ? {
            contents: `${readFileSync(path, 'utf8')}import ${JSON.stringify(resolve('js/index.js'))};`,
          }
        : undefined,
    ),
};

rmSync(outdir, { recursive: true, force: true });
await build({ ...options, plugins: [wasmApart, reachingAll] });
