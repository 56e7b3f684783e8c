// Runs each code block of two pages as a program of its own, in order, beside the real libraries.
import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createProject, run } from '../package/project.js';
import { launchChromium } from '../support/browser.js';
import { assertPrintsItsComments, codeBlocks } from '../support/docs.js';
import { ROOT, folderHandler, serve } from '../support/server.js';
import { doublingModel } from './onnx-model.js';

const PAGES = {
  'docs/recipes.md': {
    modules: 'tests/recipes/node_modules',
    libraries: [
      '@observablehq/plot',
      '@tensorflow/tfjs',
      'apache-arrow',
      'linkedom',
      'ndarray',
      'onnxruntime-web',
    ],
    files: { 'double32.onnx': doublingModel('float32'), 'double16.onnx': doublingModel('float16') },
  },
  'docs/migrating.md': { modules: 'node_modules', libraries: ['npyjs', 'numpy-ts'], files: {} },
};

/** Returns what block.js prints in a page, with a WebGPU that runs on the CPU. */
async function runInChromium(folder) {
  const imports = { 'npy-wasm': './node_modules/npy-wasm/js/index.js' };
  writeFileSync(
    path.join(folder, 'page.html'),
    `<script type="importmap">${JSON.stringify({ imports })}</script>`,
  );
  const server = await serve(folderHandler(folder));
  const browser = await launchChromium([
    '--enable-unsafe-webgpu',
    '--use-webgpu-adapter=swiftshader',
  ]);
  try {
    const page = await browser.newPage();
    await page.goto(new URL('page.html', server.url).href);
    return await page.evaluate(async () => {
      const lines = [];
      console.log = (...values) => lines.push(values.join(' '));
      await import('./block.js');
      return lines.join('\n');
    });
  } finally {
    await browser.close();
    await server.close();
  }
}

async function runBlock(folder, language, code) {
  if (language === 'python') return run(folder, path.join(ROOT, 'tests/oracle/python'), '-c', code);
  assert.equal(language, 'js');
  writeFileSync(path.join(folder, 'block.js'), code);
  const printed = code.includes('navigator.gpu')
    ? runInChromium(folder)
    : run(folder, process.execPath, 'block.js');
  assertPrintsItsComments(code, await printed);
}

for (const [page, { modules, libraries, files }] of Object.entries(PAGES)) {
  test(page, async (t) => {
    const folder = await createProject(t);
    for (const name of libraries) {
      const link = path.join(folder, 'node_modules', name);
      mkdirSync(path.dirname(link), { recursive: true });
      symlinkSync(path.join(ROOT, modules, name), link);
    }
    for (const name in files) writeFileSync(path.join(folder, name), files[name]);

    const blocks = codeBlocks(page);
    assert.ok(blocks.length > 0);
    for (const { language, code, line } of blocks) {
      await t.test(`the ${language} block at line ${line}`, () => runBlock(folder, language, code));
    }
  });
}
