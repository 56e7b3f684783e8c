// bundle.js ENTRY.js [LINKED.js NAME...]: prints the module with all that it imports, and the
// licences of the libraries among that. LINKED.js stands in for each wasm module that is named.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const [entry, linked, ...names] = process.argv.slice(2);

/** The viewer saves only .npy and text, so it never asks for these. */
const UNUSED_WRITERS = /^\.\/(npz|safetensors)\/write[\w-]*\.js$/;

function setup(bundler) {
  const modules = new Set(names.map((name) => path.resolve(`wasm/${name}.js`)));
  bundler.onResolve({ filter: /\/wasm\/\w+\.js$/ }, ({ path: file, resolveDir }) =>
    modules.has(path.resolve(resolveDir, file)) ? { path: path.resolve(linked) } : undefined,
  );
  bundler.onResolve({ filter: UNUSED_WRITERS }, () => ({ path: 'unused', namespace: 'empty' }));
  bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'export {};' }));
}

const { outputFiles, metafile } = await build({
  entryPoints: [entry],
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2025',
  legalComments: 'inline',
  plugins: [{ name: 'viewer', setup }],
  metafile: true,
  write: false,
});

const [{ inputs }] = Object.values(metafile.outputs);
const libraries = Object.keys(inputs).flatMap((path) =>
  inputs[path].bytesInOutput ? (/node_modules\/([^/]+)/.exec(path)?.[1] ?? []) : [],
);
const notices = [...new Set(libraries)].sort().map((name) => {
  const { version } = JSON.parse(readFileSync(`node_modules/${name}/package.json`));
  return `/*! ${name} ${version}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}*/\n`;
});
process.stdout.write(
  `// Built from ${entry} by \`make\`. Do not edit.\n${outputFiles[0].text}${notices.join('')}`,
);
