// Compiles every JS example of the manual as strict TypeScript, beside the real libraries' types.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { codeBlocks } from '../support/docs.js';
import { scratchFolder } from '../support/helpers.js';
import { ROOT } from '../support/server.js';
import { checkTypes } from '../support/typescript.js';

const PAGES = [
  'README.md',
  ...readdirSync(path.join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const OBSERVABLE_GLOBALS = `
  declare function display(value: unknown): void;
  declare function FileAttachment(name: string): {
    name: string;
    url(): Promise<string>;
    blob(): Promise<Blob>;
    stream(): Promise<ReadableStream<Uint8Array>>;
  };`;

test("the manual's examples compile under strict", async (t) => {
  const inFolder = scratchFolder(t);
  writeFileSync(inFolder('package.json'), '{ "type": "module" }');
  mkdirSync(inFolder('examples/node_modules'), { recursive: true });
  symlinkSync(path.join(ROOT, 'tests/recipes/node_modules'), inFolder('node_modules'));
  symlinkSync(ROOT, inFolder('examples/node_modules/npy-wasm'));
  for (const peer of ['npyjs', 'numpy-ts'])
    symlinkSync(path.join(ROOT, 'node_modules', peer), inFolder(`examples/node_modules/${peer}`));

  const files = PAGES.flatMap((page) =>
    codeBlocks(page)
      .filter(({ language }) => language === 'js' || language === 'ts')
      .map(({ code, line }) => {
        const file = inFolder(`examples/${path.basename(page)}-${line}.ts`);
        writeFileSync(file, code);
        return file;
      }),
  );
  assert.ok(files.length > 20);
  files.push(inFolder('observable.d.ts'));
  writeFileSync(files.at(-1), OBSERVABLE_GLOBALS);
  const options = {
    strict: true,
    target: 'es2025',
    module: 'preserve',
    moduleDetection: 'force',
    skipLibCheck: true,
    types: [path.join(ROOT, 'node_modules/@types/node'), '@webgpu/types'],
  };
  assert.equal(await checkTypes(inFolder(), files, options), '');
});
